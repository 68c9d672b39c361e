"""What the calls of the protocol do to the frames.

It relies on the names of the protocol and on what GCC and Clang add to a coroutine. It knows no
name of a step, so it follows a student's rewrite as well as the original.
"""

from collections.abc import Callable
from contextlib import suppress

from docs.replay.recorder import frames as states
from docs.replay.recorder.frames import Frame, Frames
from docs.replay.recorder.kinds import first_scalar, this_of, type_name
from docs.replay.recorder.stack import Call
from docs.replay.recorder.values import Reading, virtual_seconds

PROMISE_OFFSET = 16  # A frame begins with the addresses of its resume and destroy code.
BEGIN_AN_AWAIT = {"yield_value", "await_transform", "operator co_await", "await_ready"}
PROTOCOL = BEGIN_AN_AWAIT | {
    *("await_suspend", "await_resume", "get_return_object", "initial_suspend", "final_suspend"),
    *("return_void", "return_value", "unhandled_exception"),
}


def frame_address(body: Call, callee: Call, call_name: str) -> int | None:
    for name in ("frame_ptr", "_Coro_frameptr"):
        with suppress(ValueError):
            return int(body.place.read_var(name))
    with suppress(ValueError):
        return int(body.place.read_var("__promise").address) - PROMISE_OFFSET
    if call_name == "get_return_object":  # Clang 14 names no promise in a ramp.
        return int(callee.place.read_var("this")) - PROMISE_OFFSET
    return None


class Protocol:
    def __init__(self, emit: Callable[[str, Frame | None], None]) -> None:
        self.emit = emit
        self.frames = Frames()
        self.misuse: dict[str, str] = {}  # Set once the program's behaviour is undefined.
        # What has happened since the last event, for the next one to tell.
        self.suspended: Frame | None = None
        self.freed: Frame | None = None

    def event(self, kind: str, about: Frame | None = None) -> None:
        if kind in ("line", "back") and (self.freed or self.suspended):
            kind, about = ("freed", self.freed) if self.freed else ("left", self.suspended)
        self.suspended = self.freed = None
        self.emit(kind, about)

    def begin(self, body: Call, call: Call, name: str) -> None:
        """A coroutine makes one of the calls that the compiler adds to it."""
        address = frame_address(body, call, name)
        if address and name == "get_return_object":
            body.frame = self.frames.create(address, body.function, body.variables.parameters)
        elif address:
            body.frame = self.frames.by_address.get(address)
        if (frame := body.frame) is None:
            return
        call.frame, call.protocol = frame, name
        was_suspended = frame.state == states.SUSPENDED
        frame.follow(name)
        body.move(body.place.find_sal().line, in_call=True)
        body.has_left = name == "await_suspend"
        if name == "await_suspend":
            self.note_awaiter(frame, call)
        elif name == "await_resume" and was_suspended:
            self.wake(body, frame)

    def wake(self, body: Call, frame: Frame) -> None:
        """Stops on the co_await from which a coroutine goes on, and says how it got its turn."""
        if self.suspended is None:
            self.event("resumed", frame)
        elif self.suspended is frame:
            self.event("stayed", frame)
        else:
            body.taken_from = self.suspended
            self.event("handover", self.suspended)

    def note_awaiter(self, frame: Frame, await_suspend: Call) -> None:
        awaiter = None if await_suspend.function.is_bare else this_of(await_suspend.place)
        if awaiter is None or not frame.started or frame.state == states.FINISHED:
            return
        tree = Reading(awaiter.cast(awaiter.dynamic_type)).tree
        frame.child = self.frames.unstarted_in([tree])
        frame.awaiter = "" if frame.child else type_name(awaiter.dynamic_type)
        frame.since = virtual_seconds()
        frame.asks_for = next((duration.number for duration in tree.find("duration")), None)

    def use_handle(self, call: Call) -> None:
        """The program calls resume or destroy."""
        call.protocol = call.function.name.removeprefix("handle.")
        address = int(first_scalar(this_of(call.place)))
        frame = call.frame = self.frames.by_address.get(address)
        if not address:
            self.misuse = {"call": call.protocol, "state": "null"}
        elif frame and frame.allows(call.protocol):
            frame.follow(call.protocol)
        elif frame:
            self.misuse = {"call": call.protocol, "state": frame.state}

    def end(self, call: Call, caller: Call | None, has_thrown: bool) -> None:
        """A call has left the stack."""
        frame = call.frame
        if frame is None or call.has_left:
            return
        if call.protocol == "await_suspend" and has_thrown and caller:
            frame.follow("await_resume")  # The exception resumes the coroutine.
            caller.has_left = False
        elif call.protocol == "await_suspend":
            self.suspended = frame
        elif call.function.is_coroutine and frame.state == states.FINISHING:
            frame.state = states.FINISHED  # unhandled_exception has thrown.
        elif call.function.is_coroutine or call.protocol == "destroy":
            if frame.state in (states.CREATING, states.DESTROYING):
                self.frames.remove(frame)
                self.freed = frame
