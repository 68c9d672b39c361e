"""A class of hand-ins, each with the row that grading has to give it."""

import io
import shutil
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from tests.maintainers.course import PART_ONE, ROOT, STEPS, copy_step, step_named

FIRST, SECOND, THIRD, FOURTH, FIFTH = PART_ONE
EMPTY = "Empty: it holds no copy of an assigned step."
TOO_LARGE = "is over the limit of 200 MB and 10000 files for a hand-in"


@dataclass
class Row:
    name: str
    cells: dict[str, str] = field(default_factory=dict)  # All others are "not started".
    remark: str = ""
    shown_as: str = ""  # If the sheet has to guard the name.
    told: str = ""  # Part of the student's text file.


def copy(folder: Path, step: str, *patches: str) -> Path:
    """Takes patterns for the patches, such as solutions/*."""
    tests = ROOT / "tests" / step
    copy_step(step, folder, [path for each in patches for path in sorted(tests.glob(each))])
    return folder


def files_of(step: str, *patches: str, under: str = "") -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = copy(Path(scratch) / step, step, *patches)
        return {under + path.name: path.read_bytes() for path in folder.iterdir()}


def zip_of(files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tar_of(files: dict[str, bytes], *first: tuple[str, bytes, str]) -> bytes:
    """Each entry of `first` is a name, a type such as tarfile.SYMTYPE, and where it leads."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, kind, target in first:
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname, entry.mode = kind, target, 0
            archive.addfile(entry)
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def good(home: Path, steps: list[str]) -> list[Row]:
    name = "Étudiant 07, groupe [B]"
    cells = {}
    for step in steps:
        copy(home / name / "work" / step, step, "solutions/*")
        cells[f"check-{step[:2]}"] = "passed"
        cells |= {f"exercise-{step[:2]}{letter}": "passed" for letter in "abc"}
    return [Row(name, cells, told="ok: ")]


def idle(home: Path) -> list[Row]:
    for step in STEPS:
        copy(home / "=1+1" / step, step)

    copy(home / "+challenge, untouched" / SECOND, FIRST)  # An archive drops the empty mark.
    (copy(home / "+challenge, untouched" / THIRD, SECOND) / ".challenge").mkdir()

    copied = copy(home / "@challenge, copied" / step_named("ready_queue"), FIFTH)
    shutil.copytree(ROOT / "steps" / copied.name, copied, dirs_exist_ok=True)
    (copied / ".challenge").mkdir()
    copy(home / "@challenge, copied" / FIFTH, copied.name)  # It has the name that 05c asks for.

    for file in copy(home / "-saved on Windows" / FIRST, FIRST).iterdir():
        file.write_text(f"\ufeff{file.read_text()} \n", newline="\r\n")

    (home / "007").mkdir()
    (home / "学生 12").mkdir()
    (home / "学生 12" / "report.pdf").touch()

    guarded = {
        "=1+1": [step[:2] for step in STEPS],
        "+challenge, untouched": ["02", "03"],
        "@challenge, copied": ["05", "06"],
        "-saved on Windows": ["01"],
    }
    return [
        *(
            Row(name, {f"check-{number}": "unchanged" for number in numbers}, shown_as=f"'{name}")
            for name, numbers in guarded.items()
        ),
        Row("007", remark=EMPTY, shown_as="'007"),
        Row("学生 12", remark=EMPTY, told=EMPTY),
    ]


def broken(home: Path) -> list[Row]:
    typo = copy(home / "A: does not compile" / FIRST, FIRST) / "bomb.hpp"
    typo.write_text(f"{typo.read_text()}std::vector<int> half an edit &\n")
    copy(home / "B hangs; :]" / SECOND, SECOND, "mistakes/spins.patch")
    (copy(home / "C odd file" / FIRST, FIRST) / "notes;1.cpp").touch()
    (copy(home / 'D "no main"' / FIRST, FIRST) / "main.cpp").unlink()
    failed = {"check-01": "failed"}
    odd = (
        "Could not be judged: CMake fails on its files. "
        "Is there a semicolon, a quote or a lone bracket in a name?"
    )
    return [
        Row("A: does not compile", failed, told="std::vector<int> half an edit &"),
        Row("B hangs; :]", {"check-02": "failed"}, told="because it spins"),
        Row("C odd file", failed, odd),
        Row('D "no main"', failed, told="There is no main.cpp"),
    ]


def packed(home: Path) -> list[Row]:
    moodle = "Group 3_1234_assignsubmission_file_"
    solved = files_of(FIRST, "solutions/a.patch", under=f"Zoë's work/{FIRST}/")
    forks = files_of(SECOND, under=f"__MACOSX/{SECOND}/")
    backup = {"backup.zip": zip_of({"old.hpp": b"half an edit"})}
    canvas = "1207_ada_04_nested_bomb-1.zip"
    files = {
        f"{moodle}/work.ZIP": zip_of(solved | forks),
        "late.tar.gz": tar_of(files_of(SECOND, under=f"{SECOND}/"), (SECOND, tarfile.DIRTYPE, "")),
        f"flat/{THIRD}.zip": zip_of(files_of(THIRD) | backup),
        "flat/step5.zip": zip_of(files_of(FIFTH, under=".\\")),
        canvas: zip_of(files_of(FOURTH)),
        "3.zip": zip_of(files_of(THIRD)),
        "zip in a zip.zip": zip_of({f"{SECOND}.zip": zip_of(files_of(SECOND))}),
    }
    write(home, files)
    return [
        Row(moodle, {"check-01": "passed", "exercise-01a": "passed"}, told=f"Zoë's work/{FIRST}"),
        Row("late.tar.gz", {"check-02": "unchanged"}),
        Row("flat", {"check-03": "unchanged", "check-05": "unchanged"}, f"Took step5 for {FIFTH}."),
        Row(canvas, {"check-04": "unchanged"}, f"Took {canvas[:-4]} for {FOURTH}."),
        Row("3.zip", remark="Ambiguous: no step's folder holds main.cpp."),
        Row("zip in a zip.zip", {"check-02": "unchanged"}),
    ]


def badly_packed(home: Path) -> list[Row]:
    """What tries to get out aims at the class's own folder, which the test watches."""
    step = files_of(FIRST, under=f"{FIRST}/")
    upwards = "../" * 20 + str(home).lstrip("/")
    leaves, link = "has a path that leaves its folder", "holds a link or a special file"
    damaged = "is damaged, or has a password"
    true_size, false_size = (size.to_bytes(4, "little") for size in (1_000_003, 100))
    faults = {
        "upwards.zip": (zip_of(step | {f"{upwards}/escaped": b"1"}), leaves),
        "absolute.zip": (zip_of(step | {f"{home}/escaped": b"2"}), leaves),
        "soft.tgz": (tar_of({"out/escaped": b"3"}, ("out", tarfile.SYMTYPE, str(home))), link),
        "hard.tgz": (tar_of({}, ("out", tarfile.LNKTYPE, f"{home}/absolute.zip")), link),
        "pipe.tgz": (tar_of({}, (f"{FIRST}/main.cpp", tarfile.FIFOTYPE, "")), link),
        "huge.zip": (zip_of(step | dict.fromkeys("abc", bytes(70_000_000))), TOO_LARGE),
        "many.zip": (zip_of({str(number): b"" for number in range(10_001)}), TOO_LARGE),
        "understated.zip": (
            zip_of({"a": bytes(1_000_003)}).replace(true_size, false_size),
            damaged,
        ),
        "cut short.zip": (zip_of(step)[:500], damaged),
        "no archive.zip": (b"<html>Please sign in.</html>", damaged),
        "code page.zip": (
            zip_of({"Zo##/main.cpp": b""}).replace(b"Zo##", b"Zo\x89\x89"),
            "has a name in it that is not UTF-8",
        ),
    }
    write(home, {name: content for name, (content, _) in faults.items()})

    half = zip_of({"film.mp4": bytes(110_000_000)})
    dolls = zip_of(step)
    for name in "dcb":
        dolls = zip_of({f"{name}.zip": dolls})
    write(home, {"halves/1.zip": half, "halves/2.zip": half, "dolls/a.zip": dolls})
    return [
        *(Row(name, remark=f"Not unpacked: {name} {why}.") for name, (_, why) in faults.items()),
        Row("halves", remark=f"Not unpacked: 2.zip {TOO_LARGE}."),
        Row("dolls", remark="Not unpacked: d.zip is inside 3 other archives."),
    ]


def misplaced(home: Path) -> list[Row]:
    copy(home / "4", FOURTH)
    (home / "linked").mkdir()
    (home / "linked" / FIRST).symlink_to(ROOT / "steps" / FIRST)
    write(home, {"bo_1234_bomb.hpp": b"", "one header/bomb.hpp": b""})
    answer = copy(home / "misnamed" / FIRST, FIRST, "solutions/a.patch") / "bomb.hpp"
    answer.write_text(answer.read_text().replace("countdown", "count_down"))
    loose = "Loose file: a step has to be handed in as a folder or an archive."
    return [
        Row("4", remark="Ambiguous: no step's folder holds main.cpp."),
        Row("linked", remark=f"Links are not followed: {FIRST}."),
        Row("bo_1234_bomb.hpp", remark=loose, told=loose),
        Row("one header", remark="Loose file: no step's folder holds bomb.hpp."),
        Row(
            "misnamed",
            {"check-01": "passed", "exercise-01a": "failed"},
            "Misnamed: is count_down meant for exercise-01a?",
            told="did you mean 'count_down'?",
        ),
    ]


def nested(home: Path) -> list[Row]:
    course = home / "whole course (1)" / "a" / "b [2]" / "ticking-bombs"
    shutil.copytree(ROOT / "steps", course / "steps")
    shutil.copytree(ROOT / "tests", course / "tests")
    copy(course / "steps" / FIRST, FIRST, "solutions/a.patch")
    copy(course / "work" / SECOND, SECOND)
    copy(course / "build" / FOURTH, FOURTH)
    (course / "build" / "CMakeCache.txt").touch()

    copy(home / "renamed" / "14-OS-Events (1)", step_named("os_events"))
    copy(home / "renamed" / "__MACOSX" / FIRST, FIRST)
    copy(home / "renamed" / "kitchen_timer", FIFTH)
    (home / "renamed.zip").touch()

    copy(home / "twice unpacked" / THIRD / THIRD, THIRD)
    copy(home / "twice unpacked" / "backup" / THIRD, THIRD)

    copy(home / "two tries" / FIRST, FIRST, "mistakes/spare_main.patch")
    copy(home / "two tries" / "old" / FIRST, FIRST, "solutions/a.patch")

    copy(home / "wrong answer 100% #1 $5" / FIRST, FIRST, "solutions/a.patch")
    answer = home / "wrong answer 100% #1 $5" / FIRST / "bomb.hpp"
    answer.write_text(answer.read_text().replace("liftoff", "fizzle"))

    passed = {"check-01": "passed", "exercise-01a": "passed"}
    return [
        Row("whole course (1)", passed | {"check-02": "unchanged"}, told=f"bombs/steps/{FIRST}"),
        Row(
            "renamed",
            {"check-14": "unchanged"},
            "Took 14-OS-Events (1) for 14_os_events. "
            "Not graded, in no step's folder: kitchen_timer/main.cpp.",
        ),
        Row("twice unpacked", {"check-03": "unchanged"}),
        Row(
            "two tries", {"check-01": "failed"}, f"Ambiguous: judged {FIRST}, and not old/{FIRST}."
        ),
        Row("wrong answer 100% #1 $5", passed | {"exercise-01a": "failed"}, told="fizzle"),
    ]


def make_class(home: Path, solved: list[str]) -> list[Row]:
    """Writes the hand-ins, of which the best has these steps solved. Gives the rows in order."""
    kinds = (idle, broken, packed, badly_packed, misplaced, nested)
    rows = good(home, solved) + [row for kind in kinds for row in kind(home)]
    return sorted(rows, key=lambda row: row.name)
