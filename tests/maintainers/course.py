"""The steps of the course, and copies of them with patches applied."""

import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STEPS = sorted(path.name for path in (ROOT / "steps").glob("[0-9][0-9]_*"))
PART_ONE = STEPS[:5]


def step_named(word: str) -> str:
    """Gives 04_nested_bomb for that, for nested_bomb or for 04."""
    for step in STEPS:
        if word in (step, step[3:], step[:2]):
            return step
    raise ValueError(f"there is no step called {word}")


def step_of(patch: Path) -> str:
    """A patch lives in tests/NN_name/KIND/."""
    return patch.parents[1].name


def groundwork_of(patch: Path) -> list[Path]:
    """What has to be applied first: a wrong answer is a change to its exercise's solution."""
    if patch.parent.name == "wrong_answers":
        return [patch.parents[1] / "solutions" / f"{patch.name[0]}.patch"]
    return []


def apply_patch(patch: Path, folder: Path) -> None:
    command = ["patch", "-p1", "--silent", "--force", "--no-backup-if-mismatch", "-i", str(patch)]
    if subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode != 0:
        raise ValueError(f"{Path(*patch.parts[-4:])} does not apply")


def copy_step(step: str, folder: Path, patches: Iterable[Path] = ()) -> None:
    """Replaces `folder` with a copy of the step, and applies the patches to it."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "steps" / step, folder)
    for patch in patches:
        for each in (*groundwork_of(patch), patch):
            apply_patch(each, folder)
