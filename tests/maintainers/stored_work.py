"""Judges copies that were made from version 2.0, with its solutions in. A maintainers' check.

A copy of Part I has to pass its check. A later one may fail only new promises, which the changelog
has to list. The exercises have to pass.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.maintainers.course import PART_ONE, ROOT, STEPS, apply_patch, step_named
from tests.maintainers.sandbox import Sandbox, in_sandboxes, output_of

RELEASE = "5c0f3a2"
# The last step has the lasting cases of all others, and one in the middle has code that it lacks.
SAMPLE = ["multi_bomb_loop", "cancellation", "million_bombs"]
ONLY_NEW_PROMISES = re.compile(r"Everything passes but \d+ cases? of a promise that is new")


def gaps_in_the_changelog() -> list[str]:
    table = (ROOT / "CHANGELOG.md").read_text().split("### New promises")[1].split("\n#")[0]
    listed = set(re.findall(r"\d\d", " ".join(re.findall(r"(?m)^\|([^|]*)\|", table))))
    sources = ROOT.glob("tests/[0-9][0-9]_*/*pp")
    marked = {path.parent.name[:2] for path in sources if "new_promise" in path.read_text()}
    return [
        f"Step {number} has a new promise, and no row for it in CHANGELOG.md"
        for number in sorted(marked - listed)
    ]


def problems_of(release: Path, sandbox: Sandbox, step: str) -> list[str]:
    copy = sandbox.work / step
    shutil.rmtree(copy)
    shutil.copytree(release / "steps" / step, copy)
    solutions = sorted(release.glob(f"tests/{step}/solutions/*.patch"))
    for solution in solutions:
        apply_patch(solution, copy)

    problems = []
    for target in (f"check-{step[:2]}", *(f"exercise-{step[:2]}{it.stem}" for it in solutions)):
        passed, text = sandbox.verdict(target, likely_to_fail=False)
        excuse = None if step in PART_ONE else ONLY_NEW_PROMISES.search(text)
        if passed or excuse:
            print(f"ok     {target} {excuse[0] if excuse else ''}", flush=True)
        else:
            problems.append(f"FAILED {target}\n{text}\n")
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", type=step_named, help="instead of a sample of three")
    parser.add_argument("--all", action="store_true", help="every step")
    options = parser.parse_args()
    steps = STEPS if options.all else options.steps or [step_named(name) for name in SAMPLE]

    problems = gaps_in_the_changelog()
    if output_of("git", "-C", ROOT, "cat-file", "-e", RELEASE).returncode != 0:
        print("No copy is judged, since this checkout lacks the history.")
    else:
        with tempfile.TemporaryDirectory() as release:
            files = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
            subprocess.run(["tar", "x", "-C", release], input=files, check=True)
            for found in in_sandboxes(partial(problems_of, Path(release)), steps):
                problems += found
    print("\n".join([*problems, f"{len(problems)} problems"]))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
