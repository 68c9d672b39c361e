"""Runs inside gdb: stops the program on every line of the step, and notes what it sees.

It relies on the names of the protocol and on the frame layout that GCC and Clang share, and on no
name of the step's own, so it records a student's rewrite as well as the original.
"""

import json
import os
import re
import signal
import threading
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import gdb  # type: ignore

FOLDER = Path(os.environ["REPLAY_FOLDER"])
MOST_EVENTS = 5000
MOST_SECONDS = 10
POINTER = 8
PROMISE_OFFSET = 2 * POINTER  # A frame begins with the addresses of its resume and destroy code.
AWAITER_CALLS = ("await_ready", "await_suspend", "await_resume")


@dataclass
class Frame:
    """A live coroutine frame. `awaits` is another frame's number, or the type of an awaiter."""

    number: int
    state: str = "being created"
    awaits: int | str | None = None


def word_at(address: int) -> int:
    return int.from_bytes(gdb.selected_inferior().read_memory(address, POINTER).tobytes(), "little")


def short_name(name: str) -> str:
    """Drops template arguments, parameters and the standard library's inner namespaces."""
    name = name.replace("operator()", "lambda").replace("(anonymous namespace)::", "")
    while (shorter := re.sub(r"<[^<>]*>|\[[^]]*\]|\([^()]*\)|::__\w+(?=::)", "", name)) != name:
        name = shorter
    return name.strip() if "operator" in name else name.split()[-1]


class Recording:
    def __init__(self) -> None:
        self.events: list[dict[str, Any]] = []
        self.names: list[str] = []
        self.frames: dict[int, Frame] = {}  # By address.
        self.ending = ""

    def read_stack(self) -> list[dict[str, Any]]:
        """The step's own calls and those on handles and standard awaiters, innermost first."""
        stack: list[dict[str, Any]] = []
        call: Any = gdb.newest_frame()
        while call is not None and len(stack) < 60:
            name, place = short_name(call.name() or "?"), call.find_sal()
            path = Path(place.symtab.fullname()) if place.symtab else Path()
            if path.parent == FOLDER:
                stack.append({"name": name, "file": path.name, "line": place.line})
            elif re.match(r"std::coroutine_handle::(resume|destroy|lambda)$", name):
                address = word_at(int(call.read_var("this")))
                stack.append(
                    {
                        "name": "handle." + name.split("::")[-1].replace("lambda", "resume"),
                        "address": address,
                    }
                )
            elif name.startswith("std::suspend_"):
                stack.append({"name": name})
            call = call.older()
        return stack

    def note_protocol_call(self, name: str, stack: list[dict[str, Any]]) -> None:
        call = gdb.newest_frame()
        if name == "get_return_object":
            address = int(call.read_var("this")) - PROMISE_OFFSET
            if address not in self.frames or self.frames[address].state != "being created":
                self.frames[address] = Frame(len(self.names))
                self.names.append(stack[1]["name"])
        frame = self.current_frame(stack)
        if frame and name == "await_suspend":
            # An awaiter that holds the address of a frame is a task.
            awaiter = call.read_var("this").dereference()
            words = [
                word_at(int(awaiter.address) + at)
                for at in range(0, awaiter.type.sizeof - 7, POINTER)
            ]
            child = next((self.frames[word] for word in words if word in self.frames), None)
            awaited = (
                "its start"
                if frame.state == "being created"
                else short_name(str(awaiter.dynamic_type))
            )
            frame.awaits = child.number if child else awaited
        elif frame and name == "await_resume":
            frame.awaits = None

    def current_frame(self, stack: list[dict[str, Any]]) -> Frame | None:
        """The frame of the coroutine that is nearest to the top of the stack."""
        for call in stack:
            if "address" in call:
                return self.frames.get(call["address"])
            for frame in self.frames.values():
                if frame.state == "being created" and call["name"] == self.names[frame.number]:
                    return frame
        return None

    def update_states(self, stack: list[dict[str, Any]]) -> None:
        doing = {call["address"]: call["name"] for call in stack if "address" in call}
        for address, frame in list(self.frames.items()):
            if doing.get(address) == "handle.destroy":
                frame.state = "being destroyed"
            elif frame.state == "being destroyed":
                del self.frames[address]
            elif frame.state == "being created" and frame is self.current_frame(stack):
                pass
            elif address in doing:
                frame.state = "running"
            else:
                frame.state = "suspended" if word_at(address) else "finished"

    def note(self) -> None:
        stack = self.read_stack()
        if not any("file" in call for call in stack):
            return
        self.note_protocol_call(stack[0]["name"].split("::")[-1], stack)
        self.update_states(stack)
        current = self.current_frame(stack)
        event = {
            "stack": [
                {key: value for key, value in call.items() if key != "address"} for call in stack
            ],
            "current": current.number if current else None,
            "frames": [asdict(frame) for frame in self.frames.values()],
            "written": os.path.getsize("output"),
        }
        if not self.events or event != self.events[-1]:
            self.events.append(event)


class Stop(gdb.Breakpoint):  # type: ignore
    def stop(self) -> bool:
        recording.note()
        if len(recording.events) >= MOST_EVENTS:
            recording.ending = f"The recording stops here, at its limit of {MOST_EVENTS} events."
        return bool(recording.ending)


def set_breakpoints() -> None:
    places = [
        "resume",
        "destroy",
        *(f"suspend_{kind}::{call}" for kind in ("always", "never") for call in AWAITER_CALLS),
    ]
    for place in places:
        Stop(function=place, internal=True)
    for path in FOLDER.glob("*pp"):
        for number, line in enumerate(path.read_text(errors="replace").splitlines(), 1):
            # A class's own line stands for the members that the compiler writes, which are noise.
            if re.search(r"\w", line.split("//")[0]) and not re.match(
                r"\s*(class|struct) .*\{$", line
            ):
                try:
                    found = gdb.decode_line(f"'{path}':{number}")[1] or ()
                except gdb.error:  # The program does not use this file, or the line has no code.
                    continue
                if any(place.line == number for place in found):
                    Stop(source=str(path), line=number, internal=True)


def on_stop(event: Any) -> None:
    if hasattr(event, "stop_signal"):
        recording.note()
        if not recording.ending:
            recording.ending = f"The program crashed here, with {event.stop_signal}."


def run_out_of_time(process: int) -> None:
    recording.ending = (
        f"The recording stops here: the program was still going after {MOST_SECONDS} seconds."
    )
    os.kill(process, signal.SIGINT)


recording = Recording()
gdb.execute("set breakpoint pending on")
gdb.execute("set breakpoint always-inserted on")
gdb.execute("starti < /dev/null > output 2> /dev/null")
set_breakpoints()
gdb.events.stop.connect(on_stop)
timer = threading.Timer(MOST_SECONDS, run_out_of_time, [gdb.selected_inferior().pid])
timer.start()
try:
    gdb.execute("continue")
finally:
    timer.cancel()
Path("recording.json").write_text(
    json.dumps({"events": recording.events, "names": recording.names, "ending": recording.ending})
)
