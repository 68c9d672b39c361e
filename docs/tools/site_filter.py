"""Doxygen's input filter. It prints a file as Doxygen needs it, and leaves the file alone."""

import base64
import html
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOKENS = re.compile(
    r"(?P<comment>//.*|(?<= )# .*)|(?P<stringliteral>\"(?:\\.|[^\"\\])*\")"
    r"|(?P<preprocessor>^\s*#\w+)"
    r"|\b(?P<keywordflow>co_await|co_yield|co_return|return|if|else|for|while|do|try|catch|throw)\b"
    r"|\b(?P<keyword>class|struct|template|using|inline|static|const|constexpr|explicit|virtual"
    r"|override|noexcept|public|private|auto|void|bool|int|long|this|true|false|nullptr)\b|[<>&]"
)


def source(path: Path) -> str:
    """Steps share their names. A namespace each keeps them apart, with every line in its place."""
    step = path.parent.name
    lines = path.read_text().splitlines()
    last_include = max(
        n for n, line in enumerate(lines) if line.startswith(("#include", "#pragma"))
    )
    lines[last_include + 1] = f"/** The names of step {step}. */ namespace step_{step} {{"
    return "\n".join([*lines, "}"])


def raw(markup: str) -> str:
    markup = markup.replace("*", "&#42;")  # Even here, Doxygen looks for comments.
    return f"\n\\htmlonly[block]\n{markup}\n\\endhtmlonly\n"


def coloured(match: re.Match[str]) -> str:
    text = html.escape(match[0])
    return f'<span class="{match.lastgroup}">{text}</span>' if match.lastgroup else text


def listing(match: re.Match[str]) -> str:
    """Doxygen gives diffs no colour, and would link a listing's names to the wrong step."""
    caption, language, rows = match[1], match[2], []
    for line in match[3].splitlines():
        kind = {"+": "added", "-": "removed"}.get(line[:1], "") if language == "diff" else ""
        text = html.escape(line) if language == "text" else TOKENS.sub(coloured, line)
        rows.append(f'<span class="row {kind}">{text} </span>')
    heading = f"<figcaption>{html.escape(caption)}</figcaption>" if caption else ""
    return raw(f'<figure class="listing">{heading}<pre>{"".join(rows)}</pre></figure>')


def picture(match: re.Match[str]) -> str:
    """The picture goes into the page itself, so Doxygen has no file to find and copy."""
    data = base64.b64encode((ROOT / "docs" / "pictures" / match[2]).read_bytes()).decode()
    address = f"data:image/svg+xml;base64,{data}"
    return raw(f'<img class="picture" alt="{html.escape(match[1])}" src="{address}">')


def page(path: Path) -> str:
    """Doxygen 1.9 mishandles folds, relative pictures and links. Each becomes what it can take."""
    text = re.sub(r"^<!--.*-->\n", "", path.read_text(), flags=re.MULTILINE)
    for pattern, replacement in [
        (r"^<details>\n<summary>.*</summary>$|^</details>$", lambda match: raw(match[0])),
        (r"^!\[(.*)\]\(.*/(.*)\)$", picture),
        (
            r"\[([^]]*)\]\((?!http)(?:[^)]*/)?([^/)]*)\.md\)",
            lambda m: f'<a href="page_{m[2]}.html">{m[1]}</a>',
        ),
        (r"^(?:\*(\S+)\*\n\n)?```(\w+)\n((?s:.*?))\n```$", listing),
    ]:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)

    title, body = text.split("\n", 1)
    title = title.replace(". ", ": ", 1)  # Or "10." would start a numbered list.
    replay = f"replay-{path.stem[:2]}.html"
    if (ROOT / "build" / "site" / replay).exists():
        link = raw(f'<p><a class="replay" href="{replay}">Open the replay of this step</a></p>')
        body = body.replace("\n## The picture\n", f"\n## The picture\n{link}")
    return text if path.name == "README.md" else f"{title} {{#page_{path.stem}}}\n{body}"


if __name__ == "__main__":
    given = Path(sys.argv[1])
    print(page(given) if given.suffix == ".md" else source(given))
