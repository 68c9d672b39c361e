"""Turns paragraphs and tables into HTML, and leaves only the nesting of lists to Doxygen.

Doxygen's Markdown is not GitHub's. It gives a meaning to quotes, backslashes and more, and then
misses the code spans among them.
"""

import re
from html import escape
from pathlib import Path

from docs.site.course import CODE_SPAN, LINK, link_address
from docs.site.markup import picture, raw, raw_line

MARKS = re.compile(
    rf"{CODE_SPAN}|{LINK}"
    r"|(?P<stars>\*\*?)(?![\s*])(?P<stressed>(?:`[^`]*`|[^`])+?)(?<![\s*])(?P=stars)"
    r"|\\(?P<escaped>[^\w\s])|(?P<html></?[a-z]+>|&\w+;)|[&<>]"
)
ITEM = r" *(?:[-*]|\d+\.) "


def inline(text: str, page: Path) -> str:
    def replace(match: re.Match[str]) -> str:
        if match["code"]:
            return f"<code>{escape(match['code'].strip())}</code>"
        if match["target"]:
            target = escape(link_address(page, match["target"], match["moment"]))
            return f'<a href="{target}">{inline(match["label"], page)}</a>'
        if match["stars"]:
            tag = "strong" if match["stars"] == "**" else "em"
            return f"<{tag}>{inline(match['stressed'], page)}</{tag}>"
        return match["html"] or escape(match["escaped"] or match[0])

    return MARKS.sub(replace, text)


def table(text: str, page: Path) -> str:
    """Each cell is labelled with its column's head, for a screen too narrow for columns."""

    def cells_of(line: str) -> list[str]:
        return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]

    heads, rules, *rows = map(cells_of, text.splitlines())

    def row(tag: str, cells: list[str]) -> str:
        html = ""
        for cell, head, rule in zip(cells, heads, rules, strict=True):
            label, side = escape(head.replace("`", "")), "right" if rule[-1] == ":" else "left"
            html += f'<{tag} class="{side}" data-head="{label}">{inline(cell, page)}</{tag}>'
        return f"<tr>{html}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return raw(f'<div class="table"><table>{row("th", heads)}{body}</table></div>')


def paragraph(text: str, page: Path) -> str:
    """Or a list, or a quotation. Only the mark at the start of an item is left for Doxygen."""
    # A number that happens to start a line does not start a list, unless it is 1.
    next_item = ITEM if re.match(ITEM, text) or text[0] == " " else r" *(?:[-*]|1\.) "
    lines = re.sub(rf"\n(?!{next_item})>? *", " ", text)
    return re.sub(
        rf"^({ITEM}|> | *)(.+)",
        lambda match: match[1] + raw_line(inline(match[2], page)),
        lines,
        flags=re.MULTILINE,
    )


def block(text: str, page: Path) -> str:
    if text.startswith(("<details", "</details>")):
        return raw(text)
    if text.startswith("|"):
        return table(text, page)
    if image := re.fullmatch(r"!\[(.*)\]\((.*)\)", text, flags=re.DOTALL):
        return picture(image[1], page.parent / image[2])
    return paragraph(text, page)


def prose(text: str, page: Path) -> str:
    """Takes Markdown that has no headings and no listings."""
    blocks = re.findall(r"^.+(?:\n.+)*", text, flags=re.MULTILINE)
    return "".join(f"\n{block(text, page)}\n" for text in blocks)
