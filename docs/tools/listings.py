"""Cuts listings out of the steps."""

import re
import subprocess
import tempfile
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tests.maintainers.course import ROOT, STEPS, copy_step, step_of

LONGEST = 45


@dataclass
class Row:
    """A line of a diff. The sign is a plus, a minus or a space."""

    sign: str
    text: str

    @property
    def code(self) -> str:
        return "" if self.sign == "-" else self.text.split("//")[0].strip()


def fenced(language: str, text: str) -> str:
    lines = [line.rstrip() for line in text.strip("\n").splitlines()]
    return "\n".join([f"```{language}", *lines, "```"])


def file_before(step: str, name: str) -> Path | None:
    """The same file in the step before, if it has one."""
    index = STEPS.index(step)
    path = ROOT / "steps" / STEPS[index - 1] / name
    return path if index > 0 and path.exists() else None


def all_rows(sign: str, path: Path) -> list[Row]:
    return [Row(sign, line) for line in path.read_text().splitlines()]


def rows_of(step: str, name: str) -> list[Row]:
    """The whole file, as a diff against the step before."""
    new, old = ROOT / "steps" / step / name, file_before(step, name)
    if not old:
        return all_rows("+", new)
    command = ["git", "diff", "--no-index", "--no-color", "--patience", "-U9999"]
    command += [str(old), str(new)]
    lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.splitlines()
    return [Row(line[0], line[1:]) for line in lines[5:]] or all_rows(" ", new)


def cut(rows: list[Row], first: str = "", last: str = "", extra: str = "") -> list[Row]:
    """From the line with `first`, and its comment, to the end of the statement with `last`.

    With `extra`, it ends that many lines after `last` instead. With no `first`, it is every row.
    """
    if not first:
        return rows

    def find(text: str, start: int) -> int:
        for index in range(start, len(rows)):
            if text in rows[index].code:
                return index
        raise ValueError(f"no line of code has {text!r} in it")

    start = find(first, 0)
    end = find(last or first, start)
    introduction = re.compile(r"\s*(//|template <|public:|private:)")
    while start > 0 and (rows[start - 1].sign == "-" or introduction.match(rows[start - 1].text)):
        start -= 1
    if extra:
        return rows[start : end + int(extra) + 1]

    depth = 0
    while True:
        depth += rows[end].code.count("{") - rows[end].code.count("}")
        if depth <= 0 and rows[end].code.endswith((";", "}")):
            break
        end += 1
    while end + 1 < len(rows) and rows[end + 1].text.strip() == "};":
        end += 1
    return rows[start : end + 1]


def show(name: str, rows: list[Row], as_diff: bool) -> str:
    if (length := sum(row.sign != "-" for row in rows)) > LONGEST:
        raise ValueError(f"the listing has {length} lines of the step, and {LONGEST} is the most")
    lines = textwrap.dedent("\n".join(row.text for row in rows)).split("\n")
    if as_diff:
        lines = [f"{row.sign} {line}" for row, line in zip(rows, lines, strict=True)]
    return f"*{name}*\n\n" + fenced("diff" if as_diff else "cpp", "\n".join(lines))


def change(step: str, name: str, *anchors: str) -> str:
    """A piece of a step's file, with what it replaces."""
    return show(name, cut(rows_of(step, name), *anchors), as_diff=True)


def piece_of(step: str, name: str, *anchors: str) -> list[Row]:
    return cut([row for row in rows_of(step, name) if row.sign != "-"], *anchors)


def code(step: str, name: str, *anchors: str) -> str:
    """A piece of a step's file as it now stands."""
    return show(name, piece_of(step, name, *anchors), as_diff=False)


def rewrite(step: str, name: str, *anchors: str) -> str:
    """The old piece whole, if there was one, then the new: for where a diff would shuffle them."""
    new, old = piece_of(step, name, *anchors), []
    if before := file_before(step, name):
        with suppress(ValueError):
            old = cut(all_rows(" ", before), *anchors)
    rows = [Row("-", row.text) for row in old] + [Row("+", row.text) for row in new]
    return show(name, rows, as_diff=True)


def excerpt(path: str, *anchors: str) -> str:
    """A piece of any other file."""
    return show(path, cut(all_rows(" ", ROOT / path), *anchors), as_diff=False)


def patched(patch: Path, name: str, *anchors: str) -> str:
    """A piece of a step's file as it is with a patch applied."""
    with tempfile.TemporaryDirectory() as scratch:
        copy_step(step_of(patch), Path(scratch), [patch])
        return show(name, cut(all_rows(" ", Path(scratch) / name), *anchors), as_diff=False)


def patch_body(patch: Path) -> str:
    """The hunks of a patch, each file's under its name."""
    parts = re.split(r"^--- .*\n\+\+\+ b/(.*)\n", patch.read_text(), flags=re.MULTILINE)
    blocks = []
    for name, hunks in zip(parts[1::2], parts[2::2], strict=True):
        text = re.sub(r"^@@.*", " ...", hunks.split("\n", 1)[1], flags=re.MULTILINE)
        spaced = re.sub(r"^(.)", r"\1 ", text, flags=re.MULTILINE)
        blocks.append(f"*{name}*\n\n" + fenced("diff", spaced))
    return "\n\n".join(blocks)
