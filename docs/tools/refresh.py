"""Rewrites the generated parts of the docs from the real files and real runs.

In a page, a generated part stands between a comment such as <!-- code bomb.hpp | Task bang -->
and <!-- end -->. docs/maintaining.md lists the kinds.
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from subprocess import CalledProcessError

from docs.tools import listings, pictures, runs
from docs.tools.listings import fenced
from docs.tools.runs import Timeline
from tests.maintainers.course import ROOT, STEPS, step_named, step_of
from tests.maintainers.sandbox import Sandbox, in_sandboxes

DOCS = ROOT / "docs"
PICTURES = DOCS / "pictures"
PART = re.compile(r"^<!-- (\w+) ?(.*?) -->\n(?s:.*?)^<!-- end -->$", re.MULTILINE)
RUN_KINDS = ("output", "verdict", "example")
TIMELINES = {
    "05_timeline.svg": "multi_bomb_loop",
    "14_timeline.svg": "os_events typing 1500 click chick",
}


@dataclass(frozen=True)
class Part:
    step: str  # That of the lesson. Other pages name theirs in the argument.
    kind: str
    argument: str


def fold(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"


def patch_named(step: str, name: str) -> Path:
    """Takes mistakes/x for this step, or nested_bomb/mistakes/x for another."""
    if name.count("/") == 2:
        other, name = name.split("/", 1)
        step = step_named(other)
    return ROOT / "tests" / step / f"{name}.patch"


def record(sandbox: Sandbox, part: Part) -> Timeline:
    step, words, patches = part.step, part.argument.split(), []
    if words and "/" in words[0]:
        patches = [patch_named(step, words.pop(0))]
        step = step_of(patches[0])
    elif not step:
        step = step_named(words.pop(0))
    return runs.run_step(sandbox, step, patches, words)


def run(sandbox: Sandbox, part: Part) -> str:
    """Makes a part that needs something to be built."""
    if part.kind == "timeline":
        return pictures.timeline(record(sandbox, part))
    if part.kind == "output":
        return fenced("text", runs.as_text(record(sandbox, part)))
    if part.kind == "example":
        return fenced("text", runs.run_example(sandbox, part.argument))
    patch = patch_named(part.step, part.argument)
    return fenced("text", runs.failing_verdict(sandbox, step_of(patch), patch))


def run_all(parts: list[Part], problems: list[str]) -> dict[Part, str]:
    """A part that fails is left out, so that the work on the others is not lost."""
    ran = {}

    def attempt(sandbox: Sandbox, part: Part) -> None:
        try:
            ran[part] = run(sandbox, part)
        except (ValueError, OSError, CalledProcessError) as error:
            output = getattr(error, "stdout", None) or ""
            problems.append(f"{part.step} <!-- {part.kind} {part.argument} -->: {error}\n{output}")

    in_sandboxes(attempt, parts)
    return ran


def quote(part: Part) -> str:
    """Makes a part that only quotes a file."""
    anchors = [anchor.strip() for anchor in part.argument.split("|")]
    match part.kind:
        case "code":
            return listings.code(part.step, *anchors)
        case "change":
            return listings.change(part.step, *anchors)
        case "rewrite":
            return listings.rewrite(part.step, *anchors)
        case "file":
            return listings.excerpt(*anchors)
        case "patched":
            return listings.patched(patch_named(part.step, anchors[0]), *anchors[1:])
        case "patch":
            return listings.patch_body(patch_named(part.step, part.argument))
        case "solution":
            patch = patch_named(part.step, f"solutions/{part.argument}")
            return fold(
                "Solution", patch.read_text().split("\n\n")[0] + "\n\n" + listings.patch_body(patch)
            )
        case "exercise":
            statement = (ROOT / "tests" / part.step / f"exercise_{part.argument}.md").read_text()
            return f"**Exercise {part.step[:2]}{part.argument}.** {statement.strip()}"
        case "challenge":
            return (ROOT / "tests" / part.step / "challenge.md").read_text().strip()
    raise ValueError("there is no such kind of part")


def part_in(page: Path, match: re.Match[str]) -> Part:
    return Part(page.stem if page.stem in STEPS else "", match[1], match[2])


def refreshed(page: Path, ran: dict[Part, str], problems: list[str]) -> str:
    def fill(match: re.Match[str]) -> str:
        part, heading = part_in(page, match), match[0].split("\n")[0]
        if part.kind in RUN_KINDS and part not in ran:
            return match[0]
        try:
            return f"{heading}\n{ran[part] if part in ran else quote(part)}\n<!-- end -->"
        except (ValueError, OSError) as error:
            problems.append(f"{page.name}: {heading}: {error}")
            return match[0]

    return PART.sub(fill, page.read_text())


def gaps_in_lessons(steps: list[str]) -> list[str]:
    """What the tests point to, and the lessons lack."""
    gaps = []
    for step in steps:
        exercises = [path.stem[-1] for path in (ROOT / "tests" / step).glob("exercise_?.cpp")]
        wanted = [f"{kind} {letter}" for letter in exercises for kind in ("exercise", "solution")]
        lesson = (DOCS / "lessons" / f"{step}.md").read_text()
        gaps += [
            f"{step}.md lacks <!-- {part} -->"
            for part in wanted
            if f"<!-- {part} -->" not in lesson
        ]
        gaps += broken_pointers(step)
    return gaps


def broken_pointers(step: str) -> list[str]:
    """The places that a step's cases and symptoms send the student to, and that do not exist."""
    broken = []
    folder = ROOT / "tests" / step
    for source in (*folder.glob("*pp"), *folder.glob("symptoms.txt")):
        text = re.sub(r'"\s+"', "", source.read_text())  # Joins a string that was wrapped.
        for place in re.findall(r'see\(\s*"(.*?)"\)', text) + re.findall(r"^See: (.*)", text, re.M):
            match = re.fullmatch(r"([a-z_]+)(?:: (.*))?", place)
            name, section = match.groups() if match else (step[3:], place)
            lessons = [path.read_text() for path in DOCS.glob(f"lessons/??_{name}.md")]
            if not lessons or (section and f"## {section}\n" not in lessons[0]):
                broken.append(
                    f"{source.relative_to(ROOT)} points to {place!r}, which no lesson has"
                )
    return broken


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if stale")
    parser.add_argument("--no-build", action="store_true", help="skip outputs and verdicts")
    parser.add_argument("only", nargs="*", default=[""], help="parts of paths, such as nested_bomb")
    options = parser.parse_args()

    def is_named(path: Path) -> bool:
        return any(words in str(path.relative_to(ROOT)) for words in options.only)

    pages = sorted(filter(is_named, [ROOT / "README.md", *DOCS.rglob("*.md")]))
    texts = "".join(page.read_text() for page in pages)

    def is_wanted(picture: Path) -> bool:
        return is_named(picture) or f"pictures/{picture.stem}.svg" in texts

    parts = [part_in(page, match) for page in pages for match in PART.finditer(page.read_text())]
    timelines = {
        PICTURES / name: Part("", "timeline", argument)
        for name, argument in TIMELINES.items()
        if is_wanted(PICTURES / name)
    }
    to_run = [*dict.fromkeys(part for part in parts if part.kind in RUN_KINDS), *timelines.values()]
    problems = gaps_in_lessons([page.stem for page in pages if page.stem in STEPS])
    ran = {} if options.no_build else run_all(to_run, problems)

    fresh = {page: refreshed(page, ran, problems) for page in pages}
    fresh |= {path: ran[part] for path, part in timelines.items() if part in ran}
    for dot in filter(is_wanted, PICTURES.glob("*.dot")):
        fresh[dot.with_suffix(".svg")] = pictures.graph(dot)
    if is_wanted(chart := PICTURES / "bench.svg"):
        fresh[chart] = pictures.chart((DOCS / "performance.md").read_text())
    if not fresh:
        problems.append("no page or picture has that in its path")
    for path, text in fresh.items():
        if path.exists() and path.read_text() == text:
            continue
        if options.check:
            problems.append(f"{path.relative_to(ROOT)} is stale: run python3 -m docs.tools.refresh")
        else:
            path.write_text(text)
    done = sum(part in ran or part.kind not in RUN_KINDS for part in parts)
    print("\n".join(problems) or f"{done} of {len(parts)} generated parts are up to date")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
