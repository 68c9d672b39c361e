"""The sidebar and the rows of links.

They are plain HTML. Doxygen's own tree scrolls the text in a box, where a browser can neither
restore the reader's place nor take PageDown.
"""

from html import escape
from pathlib import Path

from docs.site.course import (
    LESSONS,
    README,
    SITE,
    address,
    look_up_pages,
    parts,
    reference_of,
    title_of,
)
from docs.site.markup import link, raw


def sidebar(current: Path | None) -> str:
    def item(path: Path) -> str:
        mark = ' class="current"' if path == current else ""
        return f"<li{mark}>{link(title_of(path), address(path))}</li>"

    groups = {"Start": [README], **parts(), "Look-up pages": look_up_pages()}
    lists = [
        f"<b>{escape(name)}</b><ul>{''.join(map(item, paths))}</ul>"
        for name, paths in groups.items()
    ]
    return raw(f'<nav id="sidebar" aria-label="All pages">{"".join(lists)}</nav>')


def row_of(links: list[str]) -> str:
    return raw(f'<nav class="links">{" ".join(links)}</nav>')


def views_of(lesson: Path) -> str:
    """The pages about one step, which all link to each other."""
    step = lesson.stem
    views = {
        "Lesson": address(lesson),
        "Whole diff": f"diff_{step}.html",
        "Reference and source": reference_of(step),
    }
    if (SITE / (replay := f"replay-{step[:2]}.html")).exists():
        views["Replay"] = replay
    return row_of([link(text, target) for text, target in views.items()])


def neighbours_of(lesson: Path) -> str:
    index = LESSONS.index(lesson)
    beside = {"Previous": LESSONS[:index][-1:], "Next": LESSONS[index + 1 :][:1]}
    return row_of(
        [
            link(f"{word}: {title_of(path)}", address(path))
            for word, paths in beside.items()
            for path in paths
        ]
    )
