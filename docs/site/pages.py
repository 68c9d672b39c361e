"""Doxygen's filter for Markdown. It prints a page as Doxygen needs it."""

import re
import sys
import textwrap
from pathlib import Path

from docs.site import navigation
from docs.site.course import LESSONS, README, Section, anchor, page_name, sections_of, title_of
from docs.site.markup import listing, raw, raw_line
from docs.site.prose import prose

LISTING = re.compile(r"^(?:\*(\S+)\*\n\n)?( *)```(\w*)\n((?s:.*?))\n *```$", re.MULTILINE)


def literal(title: str) -> str:
    """A title goes into Doxygen's table of contents, so it cannot be HTML."""
    return re.sub(r"[\\@<>]|--", r"\\\g<0>", title)


def heading(section: Section, path: Path) -> str:
    return f"\n{'#' * section.level} {literal(section.title)} {{#{anchor(path, section.slug)}}}\n"


def converted(text: str, path: Path) -> str:
    result, done = "", 0
    for match in LISTING.finditer(text):
        caption, indent, language, code = match.groups()
        html = listing(caption, language, textwrap.dedent(code) if indent else code)
        result += prose(text[done : match.start()], path)
        result += f"\n{indent}{raw_line(html)}\n" if indent else raw(html)  # Indented, in a list.
        done = match.end()
    return result + prose(text[done:], path)


def page(path: Path) -> str:
    opening, *sections = sections_of(path)
    body = converted(opening.text, path)
    if path != README:
        body += "\n\\tableofcontents\n\n"
    for section in sections:
        text = re.sub(r"\nNext: \[.*\n\Z", "", section.text)  # The site has its own.
        body += heading(section, path) + converted(text, path)
    if path in LESSONS:
        body = navigation.views_of(path) + body + navigation.neighbours_of(path)
    title = literal(title_of(path)).replace(". ", ": ", 1)  # Or "10." would start a numbered list.
    label = "" if path == README else f" {{#{page_name(path)}}}"
    return f"# {title}{label}\n{body}{navigation.sidebar(path)}"


if __name__ == "__main__":
    print(page(Path(sys.argv[1]).resolve()))
