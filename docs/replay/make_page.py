"""Has gdb record a program that runs on the virtual clock, and writes that as one HTML page."""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from docs.replay.endings import ending_of
from docs.replay.moments import moments_of
from docs.replay.output import pieces_of

ROOT = Path(__file__).resolve().parents[2]
VIEWER = Path(__file__).resolve().parent / "viewer"
SCRIPTS = "recording tasks captions source values loop frames panels timeline viewer"
# A coroutine in one of these files is a helper, which the page folds into the task that it serves.
LIBRARY = {path.name for path in ROOT.glob("steps/*/*.hpp")} - {"bomb.hpp", "fetch.hpp"}
MOST_OUTPUT = 200_000


def run_gdb(program: Path, folder: Path, scratch: Path, seconds: int) -> None:
    script = "python from docs.replay.recorder.record import main; main()"
    settings = {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1", "SHELL": "/bin/sh"}
    settings |= {"REPLAY_FOLDER": str(folder), "DEBUGINFOD_URLS": ""}
    with subprocess.Popen(
        ["gdb", "-nx", "-batch", "-ex", script, program],
        cwd=scratch,
        env=os.environ | settings,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as debugger:
        complaints = None
        while complaints is None:
            try:
                complaints = debugger.communicate(timeout=seconds)[1]
            except subprocess.TimeoutExpired:
                interrupt(scratch / "pid")
    if not (scratch / "recording.json").exists():
        sys.exit(f"gdb could not record the program:\n{complaints.decode(errors='replace')}")


def interrupt(pid: Path) -> None:
    with suppress(FileNotFoundError, ProcessLookupError):  # It has not started, or it has ended.
        os.kill(int(pid.read_text()), signal.SIGINT)


def beginning_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_OUTPUT)


def sources_of(recording: dict[str, Any], folder: Path) -> dict[str, str]:
    """The files that the run goes through. Their names become relative to the folder."""
    places = [part for part in recording["parts"] + recording["coroutines"] if "file" in part]
    for place in places:
        place["file"] = Path(place["file"]).relative_to(folder).as_posix()
    return {
        name: (folder / name).read_text(encoding="utf-8-sig", errors="replace")
        for name in sorted({place["file"] for place in places})
    }


def record(program: Path, folder: Path, seconds: int) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run_gdb(program, folder, scratch, seconds)
        recording: dict[str, Any] = json.loads((scratch / "recording.json").read_text())
        streams = [beginning_of(scratch / "output"), beginning_of(scratch / "errors")]
    recording["ending"] = ending_of(recording, streams[1].decode(errors="replace"), seconds)
    recording["output"] = pieces_of(recording["events"], streams)
    recording["sources"] = sources_of(recording, folder)
    for coroutine in recording["coroutines"]:
        coroutine["isHelper"] = coroutine["file"] in LIBRARY
    return recording


def page_of(recording: dict[str, Any]) -> str:
    fillings = {
        "style": (VIEWER / "viewer.css").read_text(encoding="utf-8"),
        "script": "".join((VIEWER / f"{name}.js").read_text("utf-8") for name in SCRIPTS.split()),
        # With every < escaped, no source or output can end the script element or start another.
        "recording": json.dumps(recording, separators=(",", ":")).replace("<", "\\u003c"),
        "moments": "".join(
            f'<a id="{escape(name)}" data-event="{index}"></a>'
            for name, index in moments_of(recording)
        ),
    }
    page = (VIEWER / "viewer.html").read_text(encoding="utf-8")
    return re.sub(r"/\* (\w+) \*/", lambda gap: fillings[gap[1]], page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path, help="where its sources are")
    parser.add_argument("page", type=Path)
    parser.add_argument("--lesson", help="the address of the lesson, from the page")
    parser.add_argument("--seconds", type=int, default=60, help="the limit in real time")
    options = parser.parse_args()

    folder = options.folder.resolve()
    print(f"Recording {str(folder).removeprefix(f'{ROOT}/')}", flush=True)
    recording = record(options.program.resolve(), folder, options.seconds)
    recording |= {"title": "/".join(folder.parts[-2:]), "lesson": options.lesson}
    options.page.parent.mkdir(parents=True, exist_ok=True)
    options.page.write_text(page_of(recording), encoding="utf-8")
    print(f"{len(recording['events'])} events. {recording['ending']}")
    print(f"Open {options.page.resolve().as_uri()}")


if __name__ == "__main__":
    main()
