"""Tries every known mistake, wrong answer, correct rewrite and solution. A maintainers' check."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tests.maintainers.course import PART_ONE, ROOT, STEPS, copy_step, step_of
from tests.maintainers.sandbox import Sandbox, in_sandboxes

SCREEN = 40
# Beside all of Part I and every solution, the sample has these. Each is easy to misjudge, since an
# inherited case fails too, or since few inputs tell it from a right answer.
SAMPLED = (
    "ready_queue/mistakes/blocks_while_ready.patch",
    "ready_queue/mistakes/only_the_idea.patch",
    "events/mistakes/handle_not_stored.patch",
    "events/mistakes/local_waiter.patch",
    "events/wrong_answers/b_next_not_woken.patch",
    "events/wrong_answers/c_starts_when_made.patch",
    "spawn/mistakes/local_waiter.patch",
    "task_groups/mistakes/body_by_reference.patch",
    "channels/mistakes/if_for_while.patch",
)

# A trial gives what is wrong, if anything, and the text of the verdict.
Trial = Callable[[Sandbox, Path], tuple[str, str]]


def try_wrong_code(sandbox: Sandbox, patch: Path) -> tuple[str, str]:
    """Takes a mistake, or a wrong answer to the exercise whose letter its name starts with."""
    step = step_of(patch)
    is_answer = patch.parent.name == "wrong_answers"
    target = f"exercise-{step[:2]}{patch.name[0]}" if is_answer else f"check-{step[:2]}"
    sandbox.prepare(step, [patch])
    passed, text = sandbox.verdict(target)
    verdict = text[text.find("\nFAILED") :] if is_answer else text  # Not the cases that passed.
    lines = patch.read_text().splitlines()
    expected = [line.removeprefix("Expect: ") for line in lines if line.startswith("Expect: ")]
    missing = [words for words in expected if words not in " ".join(verdict.split())]
    if passed:
        return "the check passes", text
    if missing or not expected:
        return f"the verdict does not say {missing}", text
    return ("the verdict is longer than a screen" if verdict.count("\n") > SCREEN else ""), text


def try_solution(sandbox: Sandbox, patch: Path) -> tuple[str, str]:
    step = step_of(patch)
    target = f"exercise-{step[:2]}{patch.stem}"
    sandbox.prepare(step)
    passed, text = sandbox.verdict(target)
    if passed:
        return "the exercise passes unsolved", text
    sandbox.prepare(step, [patch])
    passed, text = sandbox.verdict(target)
    return ("" if passed else "the solution fails"), text


def try_correct_code(sandbox: Sandbox, *patches: Path) -> tuple[str, str]:
    """Applies the patches together, and saves the files with CRLF."""
    step = step_of(patches[0])
    sandbox.prepare(step, patches)
    for file in (sandbox.work / step).rglob("*.*"):
        file.write_text(file.read_text(), newline="\r\n")
    passed, text = sandbox.verdict(f"check-{step[:2]}", likely_to_fail=False)
    return ("" if passed else "the check fails on correct code"), text


def first_rewrite_beside(solutions: Path) -> list[Path]:
    return sorted(solutions.parent.glob("rewrites/*.patch"))[:1]


def try_all_solutions(sandbox: Sandbox, folder: Path) -> tuple[str, str]:
    """Also tries the step's first rewrite, in the same check if it can, since that is costly."""
    solutions, rewrite = sorted(folder.glob("*.patch")), first_rewrite_beside(folder)
    with suppress(ValueError):  # They change the same lines.
        problem, text = try_correct_code(sandbox, *solutions, *rewrite)
        if not problem:
            return "", text
    problem, text = try_correct_code(sandbox, *solutions)
    if problem or not rewrite:
        return problem, text
    problem, text = try_correct_code(sandbox, *rewrite)
    return (f"{problem}: rewrites/{rewrite[0].name}" if problem else ""), text


def try_step_before(sandbox: Sandbox, challenge: Path) -> tuple[str, str]:
    """A challenge starts from the step before, which must not pass as it is."""
    step = challenge.parent.name
    copy_step(STEPS[STEPS.index(step) - 1], sandbox.work / step)
    passed, text = sandbox.verdict(f"check-{step[:2]}")
    return ("the step before passes this step's check" if passed else ""), text


def try_applying(sandbox: Sandbox, patch: Path) -> tuple[str, str]:
    """All that is asked of a patch outside the sample. One that does not apply raises an error."""
    sandbox.prepare(step_of(patch), [patch])
    return "", ""


TRIALS: dict[str, Trial] = {
    "mistakes/*.patch": try_wrong_code,
    "wrong_answers/*.patch": try_wrong_code,
    "rewrites/*.patch": try_correct_code,
    "solutions/*.patch": try_solution,
    "solutions": try_all_solutions,
}


def entries_of(step: str) -> list[tuple[Trial, Path]]:
    folder = ROOT / "tests" / step
    entries = [
        (trial, path) for kind, trial in TRIALS.items() for path in sorted(folder.glob(kind))
    ]
    return entries if step == STEPS[0] else [*entries, (try_step_before, folder / "challenge")]


def sample_of(entries: list[tuple[Trial, Path]]) -> list[tuple[Trial, Path]]:
    def is_sampled(trial: Trial, path: Path) -> bool:
        in_part_one = any(step in path.parts for step in PART_ONE)
        return in_part_one or trial is try_solution or path.as_posix().endswith(SAMPLED)

    return [
        (trial if is_sampled(trial, path) else try_applying, path)
        for trial, path in entries
        if is_sampled(trial, path) or path.suffix == ".patch"
    ]


def try_one(show: bool, sandbox: Sandbox, entry: tuple[Trial, Path]) -> bool:
    trial, path = entry
    try:
        problem, text = trial(sandbox, path)
    except ValueError as error:
        problem, text = str(error), ""
    remark = problem or ("applies" if trial is try_applying else "")
    heading = f"{'FAILED' if problem else 'ok':6} {path.relative_to(ROOT)} {remark}"
    print(f"{heading}\n{text}\n" if problem or show else heading, flush=True)
    return not problem


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=[""], help="parts of paths, to try only those")
    parser.add_argument("--show", action="store_true", help="print every verdict")
    parser.add_argument("--sample", action="store_true", help="only apply most later patches")
    options = parser.parse_args()
    entries = [
        (trial, path)
        for step in STEPS
        for trial, path in entries_of(step)
        if any(part in str(path.relative_to(ROOT)) for part in options.parts)
    ]
    if options.sample:
        entries = sample_of(entries)
    folders = [path for trial, path in entries if trial is try_all_solutions]
    shared = [rewrite for folder in folders for rewrite in first_rewrite_beside(folder)]
    entries = [(trial, path) for trial, path in entries if path not in shared]
    results = in_sandboxes(partial(try_one, options.show), entries)
    applied = sum(trial is try_applying for trial, _ in entries)
    remark = f"; {applied} of them were only applied" if applied else ""
    print(f"{results.count(True)} passed, {results.count(False)} failed{remark}")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
