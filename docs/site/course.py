"""What the site is made of, as the README and the folders tell it."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
STEPS = sorted(path.name for path in ROOT.glob("steps/[0-9][0-9]_*"))
LESSONS = [path for step in STEPS if (path := ROOT / "docs" / "lessons" / f"{step}.md").exists()]
SITE = ROOT / "build" / "site"

FENCED = r"^ *```(?s:.*?)^ *```$"
CODE_SPAN = r"(?P<ticks>`+)(?P<code>(?s:.+?))(?P=ticks)"
LINK = r"\[(?P<label>(?:`[^`]*`|[^][`])*)\]\((?P<target>[^()\s]+)(?:\s+\"(?P<moment>.*?)\")?\)"


@dataclass(frozen=True)
class Section:
    level: int  # The number of # signs in its heading.
    title: str
    slug: str  # Its anchor in rendered Markdown. Empty for the text under the page's title.
    text: str


def page_name(path: Path) -> str:
    """Doxygen's label for a file, which is also its page's name."""
    if path.suffix != ".md":
        return "file_" + re.sub(r"\W", "_", str(path.relative_to(ROOT)))
    return "index" if path == README else f"page_{path.stem}"


def slug(heading: str) -> str:
    """A heading's anchor in rendered Markdown."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def anchor(path: Path, heading: str) -> str:
    """Doxygen's labels hold for the whole site, so each begins with its page's name."""
    return f"{page_name(path)}-{slug(heading)}"


def address(path: Path, heading: str = "") -> str:
    return f"{page_name(path)}.html" + (f"#{anchor(path, heading)}" if heading else "")


def link_address(page: Path, target: str, moment: str | None) -> str:
    """Where a link in a Markdown page leads on the site.

    A link's title may name a moment of a replay. It leads there if that replay has been recorded.
    """
    if moment and (SITE / moment.split("#")[0]).is_file():
        return moment
    if "://" in target:
        return target
    file, _, fragment = target.partition("#")
    path = (page.parent / file).resolve() if file else page
    return address(path, fragment if path.suffix == ".md" else "")


def links_in(page: Path) -> list[str]:
    matches = re.finditer(f"{FENCED}|{CODE_SPAN}|{LINK}", page.read_text(), flags=re.MULTILINE)
    return [match["target"] for match in matches if match["target"]]


def linked_files() -> list[Path]:
    """The files other than pages and pictures that a page links to, such as tests."""
    links = [(page, link) for page in all_pages() for link in links_in(page)]
    paths = {(page.parent / link.split("#")[0]).resolve() for page, link in links}
    return sorted(path for path in paths if path.is_file() and path.suffix not in (".md", ".svg"))


def reference_of(step: str) -> str:
    return f"group__step{step[:2]}.html"


@cache
def title_of(path: Path) -> str:
    return path.read_text().split("\n")[0].removeprefix("# ").replace("`", "")


def sections_of(path: Path) -> list[Section]:
    """A section ends at the next heading of any level."""
    text = re.sub(r"^<!--.*-->$", "", path.read_text(), flags=re.MULTILINE)
    matches = re.finditer(f"{FENCED}|^(#+) (.*)", text, flags=re.MULTILINE)
    headings = [match for match in matches if match[1]]
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    sections: list[Section] = []
    for heading, end in zip(headings, ends, strict=True):
        title = heading[2].replace("`", "")
        namesakes = sum(slug(section.title) == slug(title) for section in sections[1:])
        name = slug(title) + (f"-{namesakes}" if namesakes else "") if sections else ""
        sections.append(Section(len(heading[1]), title, name, text[heading.end() : end]))
    return sections


def look_up_pages() -> list[Path]:
    """Those that the README's tables list come first, in their order."""
    listed = re.findall(r"^\| \[.*?\]\((docs/\w+\.md)\)", README.read_text(), flags=re.MULTILINE)
    others = [*sorted(ROOT.glob("docs/*.md")), *ROOT.glob("CHANGELOG.md")]
    return list(dict.fromkeys([*(ROOT / name for name in listed), *others]))


def all_pages() -> list[Path]:
    return [README, *LESSONS, *look_up_pages()]


def parts() -> dict[str, list[Path]]:
    """A lesson is in the last part that the README names above its row, in bold or a heading."""
    found: dict[str, list[Path]] = {}
    part = "Lessons"
    pattern = (
        r"(?:\*\*|^#+ )(Part [IVX]+\b(?:[,:] [^,.*]*?(?=[,.*]|$))?)|^\|.*?\((docs/lessons/.*?)\)"
    )
    for name, lesson in re.findall(pattern, README.read_text(), flags=re.MULTILINE):
        part = name or part
        if lesson and ROOT / lesson in LESSONS:
            found.setdefault(part, []).append(ROOT / lesson)
    return found
