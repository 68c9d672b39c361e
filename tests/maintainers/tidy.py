"""Runs clang-tidy on all the C++, or on one step and its tests.

An exercise compiles only once it is solved, so the steps are checked with their solutions in. Most
of the time goes on the standard headers, so a step's main.cpp and its tests are checked as one.
"""

import argparse
import hashlib
import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tests.maintainers.course import ROOT, STEPS, copy_step, step_named
from tests.maintainers.sandbox import JOBS

HOME = ROOT / "build" / "tidy"
# The analyzer takes minutes over doctest's macros, and those files run under the sanitizers anyway.
FOR_TESTS = "-clang-analyzer-*,-bugprone-suspicious-include"
# Once every task has an owner, a coroutine may refer to what outlives that owner.
FOR_OWNED_TASKS = "-cppcoreguidelines-avoid-*-coroutine*"


@dataclass
class Unit:
    file: Path
    flags: list[str]


def configure() -> dict[Path, list[str]]:
    """Gives the flags of each file that CMake would compile."""
    for step in STEPS:
        copy_step(step, HOME / "work" / step, sorted(ROOT.glob(f"tests/{step}/solutions/*.patch")))
    options = [
        f"-DWORK_DIR={HOME / 'work'}",
        "-DCMAKE_CXX_COMPILER=clang++-19",
        "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON",
        "-DSTRICT_CHECKS=ON",
        f"-DCMAKE_PREFIX_PATH={ROOT / 'build' / 'tools-peers'}",  # For the benchmark's Asio.
    ]
    subprocess.run(["cmake", f"-S{ROOT}", f"-B{HOME}", *options], check=True, capture_output=True)
    entries = json.loads((HOME / "compile_commands.json").read_text())
    # A command starts with the compiler, and ends with -o OBJECT -c FILE.
    return {Path(entry["file"]): shlex.split(entry["command"])[1:-4] for entry in entries[::-1]}


def bundle(step: str, tests: list[Path], flags: list[str]) -> Unit:
    """The step's main.cpp, with the tests included first. The analyzer follows only main.cpp."""
    header = HOME / f"{step}.hpp"
    header.write_text("".join(f'#include "{file}" // NOLINT(*-include)\n' for file in tests))
    return Unit(HOME / "work" / step / "main.cpp", [*flags, f"-include{header}"])


def units_of(step: str, flags: dict[Path, list[str]]) -> list[Unit]:
    patterns = ("cases*.hpp", "corners*.hpp", "test*.cpp", "exercise_?.cpp")
    tests = [file for each in patterns for file in sorted((ROOT / "tests" / step).glob(each))]
    main = bundle(step, tests, flags[HOME / "checks" / step / "tests.cpp"])
    homes = (HOME / "work" / step, ROOT / "tests" / step)
    others = [file for file in flags if file not in (*tests, main.file) and file.parent in homes]
    return [main, *(Unit(file, flags[file]) for file in others)]


def units_of_no_step(flags: dict[Path, list[str]]) -> list[Unit]:
    homes = [HOME / "work", HOME / "checks", ROOT / "steps"]
    homes += [ROOT / "tests" / step for step in STEPS]
    files = [file for file in flags if not any(file.is_relative_to(home) for home in homes)]
    examples = [Unit(file, ["-std=c++20"]) for file in ROOT.glob("docs/examples/*.cpp")]
    for_windows = ["-std=c++20", "--target=x86_64-w64-mingw32"]
    twins = [Unit(file, for_windows) for file in ROOT.glob("tests/*/*_windows.cpp")]
    with_asio = ["-std=c++20", f"-isystem{ROOT / 'build/tools-peers/include'}"]
    with_asio += [f"-iquote{ROOT / 'steps' / step_named('sockets')}"]
    ports = [Unit(file, with_asio) for file in ROOT.glob("docs/libraries/asio_*.cpp")]
    return examples + twins + ports + [Unit(file, flags[file]) for file in files]


def digest_of(unit: Unit) -> bytes:
    """The same for two files that are alike, with all that they include."""
    command = ["clang++-19", "-E", "-P", "-C", *unit.flags, str(unit.file)]
    return hashlib.sha1(subprocess.check_output(command)).digest()


def complaints_about(unit: Unit) -> str:
    is_lesson_code = unit.file.is_relative_to(HOME / "work") or "examples" in unit.file.parts
    checks = [] if is_lesson_code else [FOR_TESTS]
    paths = " ".join([str(unit.file), *unit.flags])
    if any(step in paths for step in STEPS[STEPS.index(step_named("spawn")) :]):
        checks.append(FOR_OWNED_TASKS)
    options = ["--quiet", f"--checks={','.join(checks)}"]
    command = ["clang-tidy-19", *options, str(unit.file), "--", *unit.flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return (result.stdout or result.stderr) if result.returncode else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", type=step_named)
    parser.add_argument("--no-step", action="store_true", help="only the code outside the steps")
    options = parser.parse_args()

    flags = configure()
    units = [] if options.steps else units_of_no_step(flags)
    for step in [] if options.no_step else options.steps or STEPS:
        units += units_of(step, flags)
    with ThreadPoolExecutor(JOBS) as pool:
        distinct = dict(zip(pool.map(digest_of, units), units, strict=True)).values()
        complaints = "".join(pool.map(complaints_about, distinct))
    print(complaints or f"{len(distinct)} units are clean")
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
