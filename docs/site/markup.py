"""The pieces of HTML that Doxygen cannot make well by itself."""

import base64
import re
from html import escape
from pathlib import Path

WIDEST = 100  # A longer line of output is wrapped, and a shorter one keeps its columns.
SMALLEST_SCALE = 0.75  # Below this a picture's labels cannot be read, so it scrolls instead.
TOKENS = re.compile(
    r"(?P<comment>//.*|/\*.*?\*/|(?<= )# .*)|(?P<stringliteral>\"(?:\\.|[^\"\\])*\")"
    r"|(?P<preprocessor>#(?:include|pragma)\b)"
    r"|\b(?P<keywordflow>co_await|co_yield|co_return|return|if|else|for|while|do|try|catch|throw"
    r"|switch|case|break|continue)\b"
    r"|\b(?P<keyword>class|struct|enum|template|using|inline|static|const|constexpr|explicit|virtual"
    r"|override|noexcept|public|private|auto|void|bool|int|long|this|true|false|nullptr)\b|[<>&]"
)


def raw_line(markup: str) -> str:
    """Passes HTML through Doxygen, which even there looks for comments and commands."""
    for letter in "*@\\`|":
        markup = markup.replace(letter, f"&#{ord(letter)};")
    return f"\\htmlonly {markup}\\endhtmlonly"


def raw(markup: str) -> str:
    """The same, for HTML that is not part of a paragraph."""
    return "\n" + raw_line(f"\n{markup}\n").replace(" ", "[block]", 1) + "\n"


def data_address(kind: str, data: bytes) -> str:
    """In base 64 Doxygen finds nothing of its own. The lines are short, or they overflow it."""
    return f"data:{kind};base64,{base64.encodebytes(data).decode().strip()}"


def link(text: str, address: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def coloured(match: re.Match[str]) -> str:
    text = escape(match[0])
    return f'<span class="{match.lastgroup}">{text}</span>' if match.lastgroup else text


def row(line: str, language: str) -> str:
    if language in ("text", ""):
        kind, text = "long" if len(line) > WIDEST else "", escape(line)
    else:
        signs = {"+": "added", "-": "removed"} if language == "diff" else {}
        kind, text = signs.get(line[:1], ""), TOKENS.sub(coloured, line)
    return f'<span class="row {kind}">{text} </span>'


def listing(caption: str | None, language: str, text: str) -> str:
    """Doxygen gives diffs no colour, and would link a listing's names to the wrong step."""
    rows = "".join(row(line, language) for line in text.splitlines())
    heading = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
    return f'<figure class="listing">{heading}<pre>{rows}</pre></figure>'


def picture(description: str, path: Path) -> str:
    """The picture goes into the page itself, so Doxygen has no file to find and copy."""
    width, unit = re.findall(r'<svg[^>]*? width="([\d.]+)(pt)?', path.read_text())[0]
    least = float(width) * (4 / 3 if unit else 1) * SMALLEST_SCALE
    source = data_address("image/svg+xml", path.read_bytes())
    image = f'<img alt="{escape(description)}" style="min-width: {least:.0f}px" src="{source}">'
    return raw(f'<div class="picture">{image}</div>')
