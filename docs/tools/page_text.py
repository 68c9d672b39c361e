"""Compares the text of a page on the site with what GitHub's renderer makes of its Markdown."""

import difflib
import re
import subprocess
from html import unescape
from pathlib import Path

from docs.site.course import SITE, address

# The tags that change how a text reads. Each counts as a word.
TAGS = "ul|ol|li|tr|td|th|code|pre|em|strong|details|summary|blockquote|img"
PARAGRAPH_TAGS = r"p|h\d|div|figure|figcaption"


def words_of(html: str) -> list[str]:
    html = re.sub(rf"</?(?:{PARAGRAPH_TAGS})\b[^>]*>", " ", html)
    html = re.sub(rf"<(/?(?:{TAGS}))\b[^>]*>", r" [\1] ", html)
    return unescape(re.sub(r"<[^>]*>|&zwj;", "", html)).split()


def without_code_in_headings(html: str) -> str:
    return re.sub(r"<h\d>.*", lambda heading: re.sub("</?code>", "", heading[0]), html)


def expected_words(path: Path) -> list[str]:
    """Less the title and the link to the next lesson, which the site has elsewhere."""
    markdown = re.sub(r"\A.*|\nNext: \[.*\n\Z", "", path.read_text())
    command = ["cmark-gfm", "--unsafe", "--extension", "table"]
    html = subprocess.check_output(command, input=markdown, text=True)
    html = re.sub(r"(?s)<pre><code.*?>(.*?)</code>", r"<pre>\1", html)
    html = re.sub(r"<p><em>(\S+)</em></p>\n(?=<pre>)", r"\1", html)  # A listing's caption.
    return words_of(without_code_in_headings(re.sub(r"<!--.*-->", "", html)))


def shown_words(path: Path) -> list[str]:
    html = (SITE / address(path)).read_text().split('<div class="textblock">')[1]
    return words_of(re.sub(r"(?s)<nav .*?</nav>", "", html.split('<nav id="sidebar"')[0]))


def differences(path: Path) -> str:
    expected, shown = expected_words(path), shown_words(path)
    return "\n".join(difflib.unified_diff(expected, shown, path.name, address(path), lineterm=""))
