"""What a teacher does: hand the course out, and judge what is handed in."""

import csv
import os
import re
import shlex
import shutil
import subprocess
import tarfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.maintainers.clone import CLONE, SCRATCH, WORK, InAFreshWorkFolder, make, sh, start
from tests.maintainers.course import PART_ONE, ROOT, STEPS, copy_step, step_named
from tests.maintainers.made_up_class import EMPTY, copy, make_class
from tests.maintainers.sandbox import JOBS

CLASS = Path(SCRATCH.name) / "class"
FIRST = STEPS[0]


def point_at(folder, succeeds=True):
    return sh(f"cmake -B build -DWORK_DIR={shlex.quote(str(folder))}", succeeds=succeeds)


def grade(folder, assignment="", succeeds=True):
    sh(shlex.join(["cmake", "-B", "build", f"-DHAND_INS={folder}", f"-DASSIGNMENT={assignment}"]))
    return make("grade", succeeds=succeeds)


def sheet():
    with (CLONE / "build/grades.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def packed_by(target, archive):
    make(target)
    with tarfile.open(CLONE / "build" / archive) as tar:
        files = [member for member in tar if member.isfile()]
        return {file.name.split("/", 1)[1]: tar.extractfile(file).read() for file in files}


def telling_lines(text):
    """The lines that are long enough to give something away, without the marks of a diff."""
    lines = {line.lstrip("+- ").strip() for line in text.splitlines()}
    return {line for line in lines if len(line) > 12 and not line.startswith("#")}


class Grading(InAFreshWorkFolder):
    def tearDown(self):
        super().tearDown()
        shutil.rmtree(CLASS, ignore_errors=True)

    def test_the_made_up_class_gets_the_predicted_sheet(self):
        folder = CLASS / "Klasse [3], März"
        rows = make_class(folder, PART_ONE if os.environ.get("FULL_HAND_IN") else PART_ONE[:1])
        start("nested_bomb")
        before = files_in(WORK) | files_in(folder)
        feedback = CLONE / "build/feedback"
        feedback.mkdir(exist_ok=True)
        (feedback / "last year.txt").touch()

        printed = grade(os.path.relpath(folder, CLONE))
        self.assertIn(f"[{len(rows)}/{len(rows)}] {rows[-1].name}: 0 passed", printed)
        self.assertEqual(before, files_in(WORK) | files_in(folder))
        self.assertIn(f"{WORK}\n", (CLONE / "build/checks/work_dir").read_text())
        self.assertEqual({row.name for row in rows}, {path.stem for path in feedback.iterdir()})

        columns = []
        for step in STEPS:
            exercises = sorted(ROOT.glob(f"tests/{step}/exercise_?.cpp"))
            columns += [f"check-{step[:2]}"]
            columns += [f"exercise-{step[:2]}{path.stem[-1]}" for path in exercises]
        head, *lines = sheet()
        self.assertEqual(["\ufeffname", *columns, "total", "remark"], head)
        for row, line in zip(rows, lines, strict=True):
            with self.subTest(row.name):
                cells = [row.cells.get(column, "not started") for column in columns]
                marks = [cell for name, cell in row.cells.items() if name.startswith("exercise")]
                total = str(marks.count("passed"))
                self.assertEqual([row.shown_as or row.name, *cells, total, row.remark], line)
                text = (feedback / f"{row.name}.txt").read_text()
                self.assertIn(row.told, text)
                self.assertNotIn("grading/copies", text)

    def test_only_the_assignment_is_judged_with_one_seed_that_no_student_has(self):
        third = step_named("awaitable_sleep")
        for name in ("Ada", "Bo"):
            copy(CLASS / name / third, third, "solutions/a.patch")
        copy(CLASS / "Ada" / "step1", FIRST, "solutions/a.patch")
        copy(CLASS / "Cy" / FIRST, FIRST, "solutions/a.patch")

        seed = re.search(r"from seed (\d+)", grade(CLASS, "3A"))[1]
        self.assertNotEqual("1", seed)
        passed, idle = ["passed", "1", ""], ["not started", "0", EMPTY]
        head = ["\ufeffname", "exercise-03a", "total", "remark"]
        self.assertEqual([head, ["Ada", *passed], ["Bo", *passed], ["Cy", *idle]], sheet())
        for name in ("Ada", "Bo"):
            text = (CLONE / f"build/feedback/{name}.txt").read_text()
            self.assertIn(f"SEED={seed}\n", text)
            self.assertEqual(["exercise-03a"], re.findall(r"== (\S+):", text))

        shutil.rmtree(CLASS / "Ada")
        self.assertIn(f"from seed {seed}.", grade(CLASS, "02, exercise-04b;check-01"))
        head, _, row = sheet()
        exercises = [f"exercise-{name}" for name in ("02a", "02b", "02c", "04b")]
        self.assertEqual(["check-01", *exercises], head[1:-2])
        self.assertEqual(["Cy", "passed", *["not started"] * 4, "1", ""], row)

        self.assertIn('ASSIGNMENT has "04z"', grade(CLASS, "04a 04z", succeeds=False))
        self.assertEqual(row, sheet()[-1])

    def test_a_name_that_is_too_long_for_its_text_file_costs_only_that(self):
        (CLASS / ("a" * 255)).mkdir(parents=True)
        (CLASS / "b").mkdir()
        self.assertRegex(grade(CLASS), r"No feedback was written.*\n\[2/2\] b")

    def test_a_class_that_is_not_named_not_there_or_empty_is_refused(self):
        self.assertIn("Name the folder", grade("", succeeds=False))
        self.assertIn("is not there", grade(CLASS, succeeds=False))
        CLASS.mkdir()
        self.assertIn("has no hand-ins", grade(CLASS, succeeds=False))


class HandIns(InAFreshWorkFolder):
    def tearDown(self):
        point_at("work")
        shutil.rmtree(CLASS, ignore_errors=True)

    def test_the_hand_in_is_judged_whatever_its_folder_is_called(self):
        mistake = ROOT / "tests" / FIRST / "mistakes/eager_start.patch"
        for name in ("Smith [12345]", "O'Brien, Zoë (2) & co", "100% #1 a=b $5 *final?"):
            with self.subTest(name):
                copy_step(FIRST, CLASS / name / FIRST, [mistake])
                point_at(f"{CLASS / name}/")
                verdict = make("check-01", succeeds=False)
                self.assertIn(f"Checking {CLASS / name / FIRST}", verdict)
                self.assertIn("Does initial_suspend suspend?", verdict)

    def test_a_file_name_that_would_spoil_the_build_folder_is_refused(self):
        copy_step(FIRST, CLASS / FIRST)
        (CLASS / FIRST / "notes: old.hpp").touch()
        point_at(CLASS)
        self.assertIn("has a colon in its name", make("check-01", succeeds=False))

    def test_a_folder_that_is_missing_or_cannot_be_built_in_is_refused(self):
        self.assertIn("is not there", point_at(CLASS / "nobody", succeeds=False))
        (CLASS / "Smith :]").mkdir(parents=True)
        self.assertIn("Rename the folder", point_at(CLASS / "Smith :]", succeeds=False))
        copy_step(FIRST, CLASS / "gone" / FIRST)
        point_at(CLASS / "gone")
        shutil.rmtree(CLASS / "gone")
        self.assertIn("is not there", make("check-01", succeeds=False))

    def test_misplaced_and_renamed_copies_are_named(self):
        found = {"01": f"work/{FIRST}", "02": "02-Ticking-Coroutine (1)", "03": "step3"}
        for number, path in found.items():
            copy_step(step_named(number), CLASS / path)
        copy_step(step_named("04"), CLASS / step_named("04") / "inner")
        (CLASS / "homework.zip").touch()
        point_at(CLASS)
        table = make("progress")
        for number, path in found.items():
            self.assertIn(f"Found {CLASS / path}. To count as step {number}", table)
        self.assertIn("homework.zip, an archive", table)
        self.assertIn(f"Found {CLASS / found['02']}", make("check-02"))
        self.assertIn("inner/main.cpp", make("check-04", succeeds=False))


class Shipping(InAFreshWorkFolder):
    def test_a_step_and_each_version_of_a_header_compile_alone(self):
        steps = [CLONE / "steps" / step for step in STEPS]
        versions = {path.read_text(): path for step in steps for path in step.glob("*.hpp")}
        # CMake compiles every step from the same files, and adds only warnings and the threads.
        linked = [CLONE / "steps" / step_named("nested_bomb"), steps[-1]]
        commands = [(f"g++ -std=c++20 *.cpp -o {SCRATCH.name}/{it.name}", it) for it in linked]
        commands += [
            (f"g++ -std=c++20 -fsyntax-only {path.name}", path.parent) for path in versions.values()
        ]
        with ThreadPoolExecutor(JOBS) as pool:
            list(pool.map(lambda command: sh(*command), commands))

        # Through a pipe, lines that were held back in a buffer would all arrive together.
        program = f"{SCRATCH.name}/{step_named('nested_bomb')}"
        with subprocess.Popen(program, stdout=subprocess.PIPE) as bomb:
            times = [time.monotonic() for _ in bomb.stdout]
        self.assertEqual(0, bomb.returncode)
        self.assertGreater(times[-1] - times[0], 2)

    def test_the_source_package_is_the_course_and_nothing_else(self):
        start("generator_scheduler")
        backup = CLONE / "docs/lessons" / f"{FIRST}.md~"
        backup.touch()
        self.addCleanup(backup.unlink)
        files = set(packed_by("package_source", "ticking-bombs.tar.gz"))
        tracked = set(sh("git ls-files").splitlines())
        self.assertLessEqual(files, tracked)
        self.assertIn(".devcontainer/Dockerfile", files)
        self.assertLessEqual({name for name in tracked if not name.startswith(".")}, files)

    def test_the_handout_lacks_only_the_solutions_and_the_maintainers_scripts(self):
        whole = packed_by("package_source", "ticking-bombs.tar.gz")
        handout = packed_by("handout", "ticking-bombs-students.tar.gz")
        solution = re.compile(rb"\n<!-- solution .*?<!-- end -->\n", re.DOTALL)
        for name, text in whole.items():
            if re.search(
                r"/(solutions|wrong_answers|rewrites|maintainers|tools)/|/maintainers.sh", name
            ):
                self.assertNotIn(name, handout)
            else:
                expected = solution.sub(b"", text) if name.endswith(".md") else text
                self.assertEqual(expected, handout[name], name)

        # Wherever it may come to be quoted, no file has half of what a solution adds to its step.
        lines = {
            name: telling_lines(text.decode(errors="replace")) for name, text in handout.items()
        }
        for patch in CLONE.glob("tests/*/solutions/*.patch"):
            step = f"steps/{patch.parts[-3]}/"
            added = telling_lines("\n".join(re.findall(r"(?m)^\+(?!\+\+).*", patch.read_text())))
            added = added.difference(*(lines[name] for name in lines if name.startswith(step)))
            quoting = [name for name in lines if 2 * len(added & lines[name]) >= len(added)]
            self.assertEqual([], quoting, patch)

    def test_the_handout_works_without_the_checkout(self):
        make("handout")
        sh(f"tar xf '{CLONE}/build/ticking-bombs-students.tar.gz'", cwd=SCRATCH.name)
        handout = Path(SCRATCH.name) / "ticking-bombs"
        bombs = sh("cmake --workflow --preset run", handout)
        self.assertEqual(3, bombs.count("BOOM!"))
        self.assertIn(f"docs/lessons/{FIRST}.md", bombs)
        make("diff-03 start-03", cwd=handout)
        make("changes-03", cwd=handout)
        self.assertIn("PASSED", make("check-03", cwd=handout))
        lessons = [path.read_text() for path in handout.glob("docs/lessons/*.md")]
        self.assertNotRegex("".join(lessons), r"tests[./]maintainers|docs[./]tools")
        sh("doxygen && cmake --install build --prefix installed", handout)
        self.assertTrue((handout / "installed/bin" / step_named("multi_bomb_loop")).exists())
        self.assertTrue((handout / "installed/share/doc/ticking-bombs/index.html").exists())


if __name__ == "__main__":
    unittest.main(verbosity=2)
