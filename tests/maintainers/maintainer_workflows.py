"""What docs/maintaining.md promises: inserting a step, carrying a fix, and writing a patch."""

import re
import unittest
from pathlib import Path

from tests.maintainers.clone import CLONE, InAFreshWorkFolder, edit, make, number, sh
from tests.maintainers.course import STEPS, step_named

TOOL = "python3 -m tests.maintainers"


def renumbered(step):
    return f"{int(step[:2]) + 1:02}{step[2:]}"


def inherited_cases(step):
    return "".join(sh(f"build/checks/{step}/inherited_{part} --list-test-cases") for part in (1, 2))


class Maintaining(InAFreshWorkFolder):
    def tearDown(self):
        sh("git reset -q --hard && git clean -qfd && cmake -B build")

    def test_inserting_a_step_renames_the_later_ones_and_edits_nothing(self):
        before, after = step_named("awaitable_sleep"), step_named("nested_bomb")
        for step in STEPS[STEPS.index(after) :]:
            for pattern in (f"steps/{step}", f"tests/{step}", f"docs/lessons/{step}.md"):
                for path in list(CLONE.glob(pattern)):
                    path.rename(path.with_stem(renumbered(step)))
        trial = f"{after[:2]}_trial"
        sh(f"cp -r steps/{before} steps/{trial} && mkdir tests/{trial}")
        (CLONE / "tests" / trial / "cases.hpp").write_text(
            '#include "tasks.hpp"\nTEST_CASE("a promise of the trial") { CHECK(true); }\n'
        )
        sh("cmake -B build")

        # With no line of its own for them, the new step has every earlier case.
        make(f"check-{trial[:2]}")
        self.assertIn("each Sleep carries", inherited_cases(trial))
        moved = renumbered(after)
        sh(f"patch -p1 -d steps/{moved} < tests/{moved}/mistakes/resumes_outermost.patch")
        verdict = make(f"check-{moved[:2]}", succeeds=False)
        self.assertIn(f'See "Who gets resumed" in docs/lessons/{moved}.md', verdict)
        sh(f"patch -R -p1 -d steps/{moved} < tests/{moved}/mistakes/resumes_outermost.patch")
        make(f"check-{moved[:2]}")
        self.assertIn("promise of the trial", inherited_cases(moved))

    def test_each_guard_names_a_step(self):
        guards = set(sh("git grep -ohE 'SINCE_[a-z_]+' -- '*pp'").split())
        self.assertTrue(guards)
        self.assertLessEqual(guards, {f"SINCE_{step[3:]}" for step in STEPS})

    def test_a_fix_is_carried_past_the_lines_that_later_steps_changed(self):
        first = CLONE / "steps" / step_named("nested_bomb")
        edit(first / "coroutine.hpp", "innermost.resume();", "innermost.resume(); // A fix.")
        edit(first / "clock.hpp", "as the loop counts it", "as the fixed loop counts it")

        # The trampoline goes at some step, so that edit has to end there, by the maintainer's say.
        log = sh(f"{TOOL}.carry nested_bomb", succeeds=False)
        conflict = re.search(r"(\S+): CONFLICT", log)[1]
        self.assertGreater(conflict[6:8], number("multi_bomb_loop"))
        again = re.search("then run: (.*)", log)[1]
        self.assertIn("still has a conflict", sh(again, succeeds=False))
        sh(f"git checkout -q {conflict} && {again}")

        self.assertIn("// A fix.", sh(f"cat steps/{step_named('multi_bomb_loop')}/coroutine.hpp"))
        self.assertIn("the fixed loop", sh(f"cat steps/{STEPS[-1]}/clock.hpp"))

    def test_a_patch_opens_as_it_was_saved(self):
        patch = f"tests/{STEPS[0]}/wrong_answers/a_trial.patch"
        sh(f"{TOOL}.patch save {patch} -m 'A trial.' -e words -r bomb.hpp '\"liftoff\"' '\"up\"'")
        copy = Path(sh(f"{TOOL}.patch open {patch}").strip())
        edit(copy / "bomb.hpp", '"up"', '"away"')
        sh(f"{TOOL}.patch save {patch}")
        text = (CLONE / patch).read_text()
        self.assertTrue(text.startswith("A trial.\nExpect: words\n\n--- a/bomb.hpp"))
        self.assertIn('-    co_yield "liftoff";\n+    co_yield "away";', text)


if __name__ == "__main__":
    unittest.main(verbosity=2)
