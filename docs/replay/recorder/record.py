"""Runs inside gdb: stops the program on every line of the step, and writes down the events."""

import json
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any

import gdb  # type: ignore

from docs.replay.recorder import stack
from docs.replay.recorder.follower import Follower
from docs.replay.recorder.frames import Frame
from docs.replay.recorder.functions import Functions, ask
from docs.replay.recorder.loop import Loop
from docs.replay.recorder.protocol import Protocol
from docs.replay.recorder.values import page_at, virtual_seconds

MOST_EVENTS = 10_000
MOST_STOPS = 10_000  # In a row, with no event: a loop on one line.
MOST_CALLS = 300
MOST_FRAMES = 60


class Stop(gdb.Breakpoint):  # type: ignore
    def __init__(self, where: str, recorder: "Recorder", action: Callable[[], None]) -> None:
        super().__init__(where, internal=True, qualified=True)
        self.recorder, self.action = recorder, action
        if where != "_exit":
            self.thread = 1  # There is one copy of one stack.

    def stop(self) -> bool:
        return self.recorder.handle(self.action)


class Recorder:
    def __init__(self, folder: Path) -> None:
        self.events: list[dict[str, Any]] = []
        self.parts: list[Any] = []  # Calls and frames recur, so each is written down once.
        self.numbers: dict[str, int] = {}
        self.ending: dict[str, Any] = {}
        self.failure: Exception | None = None
        self.idle_stops = 0
        functions = Functions(folder)
        self.protocol = Protocol(self.add_event)
        self.follower = Follower(functions, self.protocol)
        names = {function.name for function in functions.by_start.values()}
        self.loop = Loop(self.protocol.frames, holds_chains="EventLoop::wake" not in names)
        self.stops: set[int] = set()
        self.stop_at(set(functions.stops()))
        Stop("_Unwind_RaiseException", self, self.throw)
        Stop("__cxa_begin_catch", self, self.catch)
        Stop("write", self, partial(self.act, "print"))
        for name in ("block_for", "nanosleep"):
            Stop(name, self, partial(self.act, "wait"))
        Stop("_exit", self, self.exit)

    def stop_at(self, addresses: set[int]) -> None:
        for address in addresses - self.stops:
            Stop(f"*{address}", self, self.follower.catch_up)
        self.stops |= addresses

    def handle(self, action: Callable[[], None]) -> bool:
        """Says whether gdb has to stop in earnest, which is slow: to end, or to add breakpoints."""
        self.idle_stops += 1
        page_at.cache_clear()
        try:
            action()
        except Exception as failure:  # gdb would only print it, and go on.
            self.failure = failure
        self.ending = self.ending or self.reason_to_end()
        return bool(self.failure or self.ending or self.follower.return_addresses - self.stops)

    def reason_to_end(self) -> dict[str, Any]:
        if self.protocol.misuse:
            return {"kind": "misuse", **self.protocol.misuse}
        for count, most, what in (
            (len(self.events), MOST_EVENTS, "events"),
            (self.idle_stops, MOST_STOPS, "turns of a loop on one line"),
            (len(self.follower.stack), MOST_CALLS, "calls on the stack"),
            (len(self.protocol.frames.live), MOST_FRAMES, "frames at once"),
        ):
            if count >= most:
                return {"kind": "limit", "limit": f"{most:,} {what}"}
        return {}

    def throw(self) -> None:
        self.follower.catch_up()
        self.follower.exceptions += 1
        if not self.events or self.events[-1]["kind"] != "throw":
            self.protocol.event("throw")

    def catch(self) -> None:
        self.follower.catch_up()
        self.follower.exceptions -= 1

    def act(self, kind: str) -> None:
        """The program is about to print, or to block. The event is on the line that does it."""
        self.follower.catch_up()
        if self.follower.top:
            self.follower.top.make_call()
        self.protocol.event(kind)

    def exit(self) -> None:
        self.follower.catch_up()
        self.ending = {"kind": "exit"}

    def number_of(self, part: Any) -> int:
        number = self.numbers.setdefault(repr(part), len(self.parts))
        if number == len(self.parts):
            self.parts.append(part)
        return number

    def add_event(self, kind: str, about: Frame | None) -> None:
        visible = stack.visible(self.follower.stack)
        calls = [self.number_of(call.shown()) for call in visible]
        if kind in ("line", "back") and self.events and calls == self.events[-1]["stack"]:
            return
        self.idle_stops = 0
        frames = self.protocol.frames
        for call in filter(stack.Call.is_ordinary, visible):
            closing = call.function.text(call.line).startswith("}")
            call.variables.read(frames.name_of, running=True, closing=closing)
        event: dict[str, Any] = {
            "kind": kind,
            "stack": calls,
            "variables": [self.number_of(call.variables.shown()) for call in visible],
            "frames": [self.number_of(frame) for frame in frames.shown()],
            "seconds": virtual_seconds(),
            "written": [os.path.getsize("output"), os.path.getsize("errors")],
        }
        self.add_loop(event)
        if about:
            event["about"] = about.number
        if self.follower.exceptions > 0:
            event["unwinding"] = True
        self.events.append(event)

    def add_loop(self, event: dict[str, Any]) -> None:
        calls = self.follower.stack
        bottom = list(takewhile(stack.Call.is_ordinary, calls))
        # What main holds has not been given to the loop yet.
        trees = [[variable.tree for variable in call.variables] for call in bottom[1:]]
        self.loop.read(trees, event["seconds"])
        above = calls[len(bottom) :]
        if event["kind"] == "call" and len(above) == 1 and above[0].protocol == "resume":
            resumed = above[0].frame
            if resumed and self.loop.begins_turn(resumed, bottom[-1:]):
                event["turn"] = True
        event["loop"] = self.number_of(self.loop.shown(event["seconds"], is_in_turn=bool(above)))

    def note_signal(self, stop: Any) -> None:
        if hasattr(stop, "stop_signal"):
            self.handle(self.follower.catch_up)
            self.ending = {"kind": "signal", "signal": stop.stop_signal}

    def run(self) -> dict[str, Any]:
        gdb.events.stop.connect(self.note_signal)
        while not self.ending and not self.failure:
            self.stop_at(self.follower.return_addresses)
            ask("continue")
        if self.failure:
            raise self.failure
        self.add_event("end", None)
        if self.ending["kind"] == "exit":
            ask("continue")
            self.ending["status"] = int(gdb.convenience_variable("_exitcode"))
        return {
            "events": self.events,
            "parts": self.parts,
            "coroutines": self.protocol.frames.coroutines,
            "ending": self.ending,
        }


def load_printers() -> None:
    """gdb loads these only for the system's libstdc++, and a compiler may bring its own."""
    for folder in sorted(Path("/usr/share").glob("gcc*/python/libstdcxx"))[-1:]:
        sys.path.append(str(folder.parent))
        import_module("libstdcxx.v6").register_libstdcxx_printers(None)


def main() -> None:
    load_printers()
    ask("set breakpoint pending on")
    ask("set breakpoint always-inserted on")
    ask("set displaced-stepping off")
    ask("tbreak __libc_start_main")  # The libraries are loaded, and no constructor of ours has run.
    ask("run < /dev/null > output 2> errors")
    for owner in (gdb, *gdb.objfiles()):
        owner.type_printers.clear()  # They only shorten names, as we do ourselves, and are slow.
    Path("pid").write_text(str(gdb.selected_inferior().pid))
    recording = Recorder(Path(os.environ["REPLAY_FOLDER"])).run()
    Path("recording.json").write_text(json.dumps(recording))
