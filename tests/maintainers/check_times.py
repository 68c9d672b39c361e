"""Times every step's check against a bare compile, and prints a Markdown table.

It times the command that a student types, after an edit. Run it on a quiet machine.
"""

import argparse
import os
import re
import statistics
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tests.maintainers.course import ROOT, STEPS, copy_step, step_named
from tests.maintainers.sandbox import output_of

HOME = ROOT / "build" / "times"
WORK = HOME / "work"
BUILD = HOME / "build"
SAMPLES = 3
# Verdicts that do not come from a case of the step's own subject, or that wait for a time limit.
OTHER_VERDICTS = re.compile(
    "broke something|does not compile|was stopped because|main.cpp differs|Everything passes"
)


def timed(*command: str | Path) -> tuple[float, str]:
    """Gives the seconds that a command takes, and what it printed."""
    start = time.perf_counter()
    output = output_of(*command).stdout
    return time.perf_counter() - start, output


def check(step: str) -> tuple[float, str]:
    """A copy with other file names is configured first, as an edit of one file would not be."""
    output_of("cmake", "--build", BUILD, "-t", f"{step}_fingerprint")
    return timed("cmake", "--build", BUILD, "-t", f"check-{step[:2]}")


def bare_compile(step: str) -> float:
    sources = sorted((ROOT / "steps" / step).glob("*.cpp"))
    command = [os.environ.get("CXX", "g++"), "-std=c++20", "-o", str(HOME / "bare")]
    return statistics.median(timed(*command, *sources)[0] for _ in range(SAMPLES))


def own_mistakes(step: str) -> Iterator[float]:
    for patch in sorted((ROOT / "tests" / step / "mistakes").glob("*.patch")):
        if OTHER_VERDICTS.search(patch.read_text()):
            continue
        copy_step(step, WORK / step, [patch])
        seconds, verdict = check(step)
        if "FAILED: " in verdict and not OTHER_VERDICTS.search(verdict):
            yield seconds


def whole_pass(step: str) -> float:
    copy_step(step, WORK / step)
    seconds, verdict = check(step)
    if "PASSED: " not in verdict:
        raise RuntimeError(verdict)
    return seconds


def row_of(step: str) -> str:
    bare = bare_compile(step)
    mistake = statistics.median(islice(own_mistakes(step), SAMPLES))
    whole = whole_pass(step)
    figures = (bare, mistake, mistake / bare, whole, whole / bare)
    return f"| {step[:2]} | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", type=step_named, default=STEPS)
    steps = parser.parse_args().steps
    for step in STEPS:
        copy_step(step, WORK / step)
    output_of("cmake", f"-S{ROOT}", f"-B{BUILD}", f"-DWORK_DIR={WORK}").check_returncode()
    whole_pass(step_named("awaitable_sleep"))  # Builds what all checks share.

    print("| Step | Bare compile, s | Own mistake, s | Ratio | Whole pass, s | Ratio |")
    print("|---|---|---|---|---|---|")
    for step in steps:
        print(row_of(step), flush=True)


if __name__ == "__main__":
    main()
