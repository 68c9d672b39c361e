"""Checks that every local link in the Markdown and in the built site leads somewhere."""

import sys
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from docs.site.course import all_pages, links_in, sections_of

# On some pages these lead nowhere, and there the stylesheet hides them.
HIDDEN_LINKS = ("#sidebar", "#nested-classes")


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.links: list[str] = []
        self.anchors: set[str] = set()
        self.feed(path.read_text())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links += [value for name, value in attrs if name in ("href", "src") and value]
        self.anchors |= {value for name, value in attrs if name in ("id", "name") and value}


page_at = cache(Page)


def anchors_of(path: Path) -> set[str]:
    if path.suffix == ".md":
        return {section.slug for section in sections_of(path)}
    return page_at(path).anchors


def is_broken(page: Path, link: str) -> bool:
    parts = urlsplit(link)
    if parts.scheme or link in HIDDEN_LINKS:
        return False
    target = page.parent / unquote(parts.path) if parts.path else page
    # Doxygen 1.18 leaves out some anchors of its own alphabetical index.
    if parts.fragment and not parts.fragment.startswith("index_") and target.is_file():
        return parts.fragment not in anchors_of(target)
    return not target.exists()


def main() -> int:
    site = Path(sys.argv[1])
    links = [(page, link) for page in site.glob("*.html") for link in page_at(page).links]
    if not links:
        sys.exit(f"There is no site in {site}")
    links += [(page, link) for page in all_pages() for link in links_in(page)]
    broken = [f"{page}: {link}" for page, link in links if is_broken(page, link)]
    print("\n".join([*broken, f"{len(links)} links, {len(broken)} broken"]))
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
