"""A clone of the course outside the checkout, for the workflows to use as a student would.

It has what is committed. Its folder has a space and brackets in its name.
"""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.maintainers.course import ROOT, step_named
from tests.maintainers.sandbox import JOBS

SCRATCH = tempfile.TemporaryDirectory()
CLONE = Path(SCRATCH.name) / "cpp [2027]"
WORK = CLONE / "work"


def sh(command: str, cwd: Path | str = CLONE, succeeds: bool = True) -> str:
    result = subprocess.run(
        command, shell=True, cwd=cwd, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert (result.returncode == 0) == succeeds, f"{command}\n{result.stdout}"
    return result.stdout


def make(targets: str, cwd: Path = CLONE, succeeds: bool = True) -> str:
    return sh(f"cmake --build build --parallel {JOBS} -t {targets}", cwd, succeeds)


def number(name: str) -> str:
    """Gives 04 for nested_bomb."""
    return step_named(name)[:2]


def start(name: str) -> Path:
    """Makes the student's copy of a step, and gives its folder."""
    make(f"start-{number(name)}")
    return WORK / step_named(name)


def edit(path: Path, old: str, new: str) -> None:
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def apply(name: str, patch: str) -> None:
    step = step_named(name)
    sh(f"patch -p1 -d work/{step} < tests/{step}/{patch}.patch")


class InAFreshWorkFolder(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        if not CLONE.exists():
            sh(f"git clone -q {ROOT.as_uri()} '{CLONE}'", cwd=SCRATCH.name)
            sh("cmake -B build")

    def tearDown(self) -> None:
        shutil.rmtree(WORK, ignore_errors=True)
