"""What a student does with the targets. Part I's numbers are fixed, so they stand here as typed."""

import os
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.maintainers.clone import CLONE, WORK, InAFreshWorkFolder, apply, edit, make, sh, start
from tests.maintainers.course import ROOT, step_named

FIRST_RELEASE = "70927db"
HELLO = '#include <cstdio>\nint main() { std::puts("green light"); }\n'


class Copies(InAFreshWorkFolder):
    def test_homework_changes_no_diff_and_survives_a_second_start(self):
        before = make("diff-02").partition("diff --git")[2]
        self.assertIn("\x1b[32m", before)
        start("generator_scheduler")
        for letter in "abc":
            apply("generator_scheduler", f"solutions/{letter}")
        solved = {path: path.read_text() for path in WORK.glob("*/*")}
        second_start = make("start-01")
        self.assertIn("already exists", second_start)
        self.assertNotIn("mismatch", second_start)
        self.assertIn("already exists", make("challenge-01"))
        self.assertEqual(solved, {path: path.read_text() for path in WORK.glob("*/*")})
        self.assertEqual(before, make("diff-02").partition("diff --git")[2])
        self.assertIn("countdown", make("changes-01"))
        self.assertEqual("", sh("git status --porcelain"))

    def test_a_challenge_fails_until_the_change_is_made(self):
        self.assertIn(
            (CLONE / "tests/04_nested_bomb/challenge.md").read_text(), make("challenge-04")
        )
        self.assertIn("is the same as steps/03", make("changes-04"))
        self.assertRegex(make("progress"), "04_nested_bomb +unchanged")
        self.assertIn("A Task cannot be awaited yet", make("check-04", succeeds=False))
        sh("cp steps/04_nested_bomb/* work/04_nested_bomb")
        self.assertIn("Checking work/04_nested_bomb", make("check-04"))

    def test_new_text_under_an_old_date_is_rebuilt_in_any_subfolder_even_by_plain_ctest(self):
        copy = start("ticking_coroutine")
        apply("ticking_coroutine", "rewrites/subfolders")
        sh("ctest --test-dir build -R 02_")
        edit(copy / "parts/ticking.hpp", '"tick"', '"tock"')
        sh("touch -d 2001-01-01 work/02*/parts/*")
        verdict = sh("ctest --test-dir build -R 02_ --output-on-failure", succeeds=False)
        self.assertIn("tock", verdict)

    def test_files_may_come_and_go_and_a_broken_step_blocks_no_other(self):
        extra = start("ticking_coroutine") / "extra.cpp"
        extra.write_text("half an edit")
        self.assertIn("extra.cpp", make("check-02", succeeds=False))
        (WORK / step_named("generator_scheduler")).mkdir()
        self.assertIn("no main.cpp", make("check-01", succeeds=False))
        extra.unlink()
        make("check-02")

    def test_progress_and_junit_tell_the_states_apart(self):
        self.assertNotRegex(make("progress"), "passing|FAILING|unchanged")
        saved_on_windows = start("ticking_coroutine") / "bomb.hpp"
        saved_on_windows.write_text(saved_on_windows.read_text(), newline="\r\n")
        copy = start("generator_scheduler")
        apply("generator_scheduler", "solutions/a")
        (copy / "take.hpp").write_text(
            '#include "coroutine.hpp"\ninline Generator take(Generator all, int) { return all; }\n'
            "/* Next: begin() */"
        )
        table = make("progress")
        self.assertRegex(table, "01_\\w+ +passing +a: passing +b: FAILING +c: not started")
        self.assertRegex(table, "02_\\w+ +unchanged +a: not started")
        self.assertIn("Next: the target exercise-01b", table)
        report = (CLONE / "build/progress.xml").read_text()
        self.assertRegex(report, 'name="exercise-01b".*status="fail"')
        self.assertRegex(report, 'name="check-02".*status="notrun"')


class OwnPrograms(InAFreshWorkFolder):
    def test_any_other_folder_with_a_main_runs_and_is_not_graded(self):
        for name, text in (("traffic light", HELLO), ("05", HELLO), ("broken", "half an edit")):
            (WORK / name).mkdir(parents=True)
            (WORK / name / "main.cpp").write_text(text)
        sh("cmake -B build")
        self.assertIn("green light", make("run-traffic_light"))
        self.assertIn("green light", make("run-05_"))
        table = make("progress")
        self.assertRegex(table, "Not graded: work/traffic light, .* run-traffic_light")
        self.assertNotIn("FAILING", table)

    def test_a_work_folder_of_the_first_release_opens_whole(self):
        if subprocess.run(
            ["git", "cat-file", "-e", FIRST_RELEASE], cwd=ROOT, check=False
        ).returncode:
            self.skipTest("this checkout lacks the history")
        WORK.mkdir()
        sh(f"git -C '{ROOT}' archive {FIRST_RELEASE}:steps | tar x -C work")
        verdicts = make("check-01 check-02 check-03 check-04 check-05")
        self.assertEqual(5, verdicts.count("Checking work/"))
        self.assertIn("Running work/06_results", make("run-06_results"))
        later = sorted(folder.name for folder in WORK.iterdir())[5:]
        make(" ".join(f"own-{name}" for name in later))
        table = make("progress")
        for name in later:
            self.assertIn(f"for the target run-{name}", table)


class Verdicts(InAFreshWorkFolder):
    def add_cases(self, name: str, cases: str) -> None:
        path = CLONE / "tests" / name
        path.write_text(f'#include "tasks.hpp"\nnamespace checks {{\n{cases}\n}}\n')
        self.addCleanup(path.unlink, missing_ok=True)

    def test_the_idea_is_told_from_the_corners_and_a_new_promise_from_both(self):
        def verdict_with(condition: str) -> str:
            self.add_cases(
                "02_ticking_coroutine/corners.hpp",
                'TEST_CASE("fresh" * new_promise * at_random) { check_that(false, "unkept"); }\n'
                f'TEST_CASE("old") {{ record([] {{ check_that({condition}, "cut"); }}); }}',
            )
            return make("check-02", succeeds=False)

        self.assertRegex(
            verdict_with("false"),
            r"The idea works. Corners: 0 of 2.\s+You can go on .*\s+FAILED: old\ncut",
        )
        self.assertRegex(
            verdict_with("true"), "(?s)1 of 2.*Everything passes but.*CHANGELOG.md.*FAILED: fresh"
        )
        self.assertRegex(verdict_with("absent"), "(?s)The idea works.*needs `absent`")
        edit(start("ticking_coroutine") / "main.cpp", "BOOM!", "pop")
        self.assertNotIn("The idea works", verdict_with("false"))

    def test_the_case_that_lesson_05_adds_passes_and_can_fail(self):
        lesson = (CLONE / "docs/lessons/05_multi_bomb_loop.md").read_text()
        section = lesson.partition("## A case of your own")[2]
        path = CLONE / re.findall(r"`(tests/\S+\.cpp)`", section)[0]
        path.write_text(section.split("```")[1].removeprefix("cpp"))
        self.addCleanup(path.unlink)
        self.assertEqual("", sh("git status --porcelain"))
        make("check-05")
        edit(path, '{1s, "BOOM!"}', '{2s, "BOOM!"}')
        self.assertIn("FAILED: a short bomb", make("check-05", succeeds=False))

    def test_an_exercise_draws_other_inputs_from_another_seed(self):
        start("awaitable_sleep")
        apply("awaitable_sleep", "solutions/a")
        exercise = "cmake --build build -t exercise-03a"
        usual, other = sh(exercise), sh(f"SEED=77 {exercise}")
        self.assertIn("export SEED=77", other)
        self.assertNotEqual(re.findall(".*tick", usual), re.findall(".*tick", other))
        self.assertIn("SEED has to be a number", sh(f"SEED=x {exercise}", succeeds=False))


class Builds(InAFreshWorkFolder):
    """What goes wrong with a build through no fault of the code."""

    def with_assembler(self, script: str) -> str:
        """Gives the start of a command under which the compiler runs `script` to assemble."""
        WORK.mkdir(exist_ok=True)
        (WORK / "as").write_text(f"#!/bin/sh\n{script}\n")
        (WORK / "as").chmod(0o755)
        return f"COMPILER_PATH='{WORK}'"

    def test_a_check_keeps_to_the_limit_on_jobs(self):
        bomb = start("ticking_coroutine") / "bomb.hpp"
        for limit, option in (("CMAKE_BUILD_PARALLEL_LEVEL=1", ""), ("", "-j1")):
            bomb.write_text(bomb.read_text() + "// An edit.\n")
            watched = self.with_assembler(
                'mkdir "$0.busy" || touch "$0.crowded"; as "$@"; rm -rf "$0.busy"'
            )
            unlimited = "env -u CMAKE_BUILD_PARALLEL_LEVEL"
            sh(f"{unlimited} {watched} {limit} cmake --build build {option} -t check-02")
            self.assertFalse((WORK / "as.crowded").exists())

    def test_a_full_disk_is_named(self):
        make("check-01")  # The checker itself is there.
        start("ticking_coroutine")
        full = self.with_assembler("cat > /dev/full")
        verdict = sh(f"{full} cmake --build build -t check-02", succeeds=False)
        self.assertIn("The disk is full", verdict)
        self.assertNotIn("does not compile", verdict)

    def test_what_a_killed_build_left_empty_is_built_again(self):
        make("check-02")
        checks = CLONE / "build/checks" / step_named("ticking_coroutine")
        objects = (CLONE / "build/tests").glob("CMakeFiles/02_*_tests.dir/**/*.o")
        for path in (next(objects), checks / "inherited_1", checks / "program"):
            path.write_text("")
        self.assertIn("PASSED", make("check-02"))

    def test_a_name_that_make_misreads_does_no_lasting_harm(self):
        copy = start("ticking_coroutine")
        (copy / "100%.hpp").write_text("#pragma once\n")
        edit(copy / "main.cpp", "int main", '#include "100%.hpp"\nint main')
        make("check-02 run-02")
        make("check-02 run-02")  # Make learns of a header in the build after the one that read it.
        (copy / "100%.hpp").rename(copy / "all.hpp")
        edit(copy / "main.cpp", "100%", "all")
        make("check-02 run-02")


class Surroundings(InAFreshWorkFolder):
    def test_checks_at_once_take_turns(self):
        bomb = start("ticking_coroutine") / "bomb.hpp"
        bomb.write_text(bomb.read_text() + "// An edit.\n")
        (bomb.parent / "new.hpp").touch()  # Each of them has to configure,
        (CLONE / "build/checks/referee").unlink(missing_ok=True)  # and to build the referee.
        with ThreadPoolExecutor(4) as pool:
            verdicts = list(pool.map(make, ["check-02"] * 4))
        self.assertTrue(all("PASSED" in verdict for verdict in verdicts))

    def test_a_limit_on_memory_is_named(self):
        verdict = sh("ulimit -v 8000000; cmake --build build -t check-02", succeeds=False)
        self.assertIn("`ulimit -v`", verdict)

    def test_waiting_for_a_core_does_not_count_against_a_case(self):
        core = min(os.sched_getaffinity(0))
        main = start("ticking_coroutine") / "main.cpp"
        starve = f"""
            cpu_set_t cores{{}};
            CPU_SET({core}, &cores);
            if (sched_setaffinity(0, sizeof cores, &cores) != 0 || nice(19) < 0) return 1;
            for (auto end = std::time(nullptr) + 7; std::time(nullptr) < end;) {{}}"""
        headers = "#include <ctime>\n#include <sched.h>\n#include <unistd.h>\n"
        edit(main, "int main() {", headers + "int main() {" + starve)
        make("build-check-02")
        hog = subprocess.Popen(["taskset", "-c", str(core), "sh", "-c", "while :; do :; done"])
        self.addCleanup(hog.wait)
        self.addCleanup(hog.kill)
        self.assertIn("PASSED", make("check-02"))

    def test_without_doctest_the_steps_build_and_no_check_passes(self):
        hidden = "-DCMAKE_IGNORE_PATH='/usr/include;/include' -DDOCTEST_URL=file:///nowhere"
        sh(f"cmake -B build/bare {hidden}")
        self.assertIn("BOOM!", sh("cmake --build build/bare -t run-02"))
        refusal = sh("cmake --build build/bare -t check-02", succeeds=False)
        self.assertIn("apt install doctest-dev", refusal)
        sh("ctest --test-dir build/bare", succeeds=False)

    def test_sanitizers_that_hang_or_fail_before_main_are_left_out(self):
        for fault, said in (("pause()", "did not end within"), ("_exit(1)", "with them fails")):
            with self.subTest(fault), tempfile.TemporaryDirectory() as scratch:
                Path(scratch, "fault.hpp").write_text(
                    "#ifdef __SANITIZE_ADDRESS__\n#include <unistd.h>\n"
                    f"static int before_main = ({fault}, 0);\n#endif\n"
                )
                log = sh(f"cmake -B {scratch} -DCMAKE_CXX_FLAGS=-include{scratch}/fault.hpp")
                self.assertRegex(log, f"{said}.*\n.*will run without sanitizers")
                self.assertNotIn("-fsanitize=address", sh(f"cat {scratch}/compile_commands.json"))
                again = sh(f"cmake -B {scratch} -DCMAKE_CXX_FLAGS= -UHAVE_SANITIZERS")
                self.assertIn("they work", again)

    def test_without_posix_the_steps_that_need_it_are_skipped(self):
        log = sh("cmake -B build/plain -DHAVE_POLL=OFF")
        self.assertIn(f"Skipping {step_named('os_events')}", log)
        self.assertNotIn(step_named("channels"), log)


if __name__ == "__main__":
    unittest.main(verbosity=2)
