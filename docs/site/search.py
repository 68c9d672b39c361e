"""The search page. lunr searches in the browser, and this gives it the text of each section."""

import json
import os
import re
from pathlib import Path

from docs.site.course import (
    CODE_SPAN,
    FENCED,
    LINK,
    ROOT,
    address,
    all_pages,
    sections_of,
    title_of,
)
from docs.site.markup import data_address, raw

LUNR = Path(os.environ.get("LUNR") or "/usr/share/javascript/lunr/lunr.min.js")
WITHOUT_LUNR = """<p id="without-lunr">This site was built without lunr, so the box above finds only
the names in the code. To search the text too, run <code>sudo apt install libjs-lunr</code>, or set
<code>LUNR</code> to the path of <code>lunr.js</code>. Then build the site again.</p>"""


def searchable(markdown: str) -> str:
    """The text without its marks. A fold may hide an answer, so only its summary is kept."""

    def unmarked(match: re.Match[str]) -> str:
        if match["label"]:
            return match["label"].replace("`", "")
        if match["listing"]:
            return re.sub(r"^ *```.*|^[+-]( |$)", "", match[0], flags=re.MULTILINE)
        return match["code"] or ""

    text = re.sub(r"(?s)<details>\s*<summary>(.*?)</summary>.*?</details>", r"\1", markdown)
    marks = rf"(?P<listing>{FENCED})|{CODE_SPAN}|!?{LINK}|</?code>|\*|\|[-:|]*|^ *- "
    return " ".join(re.sub(marks, unmarked, text, flags=re.MULTILINE).split())


def sections() -> list[dict[str, object]]:
    return [
        {
            "title": section.title,
            "place": title_of(path),
            "file": path.relative_to(ROOT).as_posix(),
            "address": address(path, section.slug),
            "defines": re.findall(r"\*\*(.*?)\*\*", section.text),
            "text": searchable(section.text),
        }
        for path in all_pages()
        for section in sections_of(path)
    ]


def script(code: str) -> str:
    source = data_address("text/javascript;charset=utf-8", code.encode())
    return f'<script src="{source}"></script>'


def page() -> str:
    if not LUNR.exists():
        return raw(WITHOUT_LUNR)
    return raw(
        '<p id="search-summary" role="status"></p><dl id="search-results"></dl>'
        + script(LUNR.read_text())
        + script(f"const sections = {json.dumps(sections())};")
        + '<script src="search_page.js"></script>'
    )
