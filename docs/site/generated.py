"""Doxygen's filter for generated.dox. It prints the pages that have no Markdown file."""

import difflib
from pathlib import Path

from docs.site import navigation, search
from docs.site.course import LESSONS, ROOT, STEPS, linked_files, page_name
from docs.site.markup import link, listing, raw


def files_of(step: str) -> dict[str, list[str]]:
    paths = sorted(ROOT.glob(f"steps/{step}/*pp"))
    return {path.name: path.read_text().splitlines() for path in paths}


def diff_of(old: list[str], new: list[str]) -> str:
    lines = list(difflib.unified_diff(old, new, n=4))[3:]  # Less the names and the first @@.
    return "\n".join("  ..." if line[0] == "@" else f"{line[0]} {line[1:]}" for line in lines)


def diff_page(lesson: Path) -> str:
    step, index = lesson.stem, STEPS.index(lesson.stem)
    old, new = files_of(STEPS[index - 1]) if index else {}, files_of(step)
    same = [f"`{name}`" for name in new if old.get(name) == new[name]]
    text = f"\\page diff_{step} What step {step[:2]} changes\n{navigation.views_of(lesson)}\n"
    text += f"\\tableofcontents\n\nUnchanged: {', '.join(same) or 'nothing'}.\n"
    for name in sorted(old | new):
        if old.get(name) != new.get(name):
            note = " (new)" if name not in old else " (removed)" if name not in new else ""
            text += f"\n\\section diff_{step}-{name.replace('.', '_')} {name}{note}\n"
            text += raw(listing(None, "diff", diff_of(old.get(name, []), new.get(name, []))))
    return text + navigation.sidebar(lesson)


def source_address(step: str, name: str) -> str:
    """Doxygen names a file's page for its folder too, if another file has the same name."""
    shared = len(list(ROOT.glob(f"steps/*/{name}"))) > 1
    path = f"{step}/{name}" if shared else name
    return path.replace("_", "__").replace("/", "_2").replace(".", "_8") + "_source.html"


def reference_page(lesson: Path) -> str:
    step = lesson.stem
    files = ", ".join(link(name, source_address(step, name)) for name in files_of(step))
    brief = navigation.views_of(lesson).strip() + raw(f"<p>Source: {files}</p>").rstrip()
    title = f"step{step[:2]} Reference for step {step[:2]}"
    return f"\\defgroup {title}\n\\brief {brief}\n\\details {navigation.sidebar(lesson)}"


def file_page(path: Path) -> str:
    lesson = next((lesson for lesson in LESSONS if lesson.stem in path.parts), None)
    text = f"\\page {page_name(path)} {path.relative_to(ROOT).as_posix()}\n"
    text += navigation.views_of(lesson) if lesson else ""
    text += raw(listing(None, "cpp" if path.suffix.endswith("pp") else "text", path.read_text()))
    return text + navigation.sidebar(lesson)


def main() -> None:
    pages = [*map(diff_page, LESSONS), *map(reference_page, LESSONS)]
    pages += map(file_page, linked_files())
    pages.append(f"\\page search Search\n{search.page()}{navigation.sidebar(None)}")
    print("\n".join(f"/** {page}\n*/" for page in pages))


if __name__ == "__main__":
    main()
