"""A copy of the call stack that holds only what a replay shows."""

from dataclasses import dataclass, field
from typing import Any

import gdb  # type: ignore

from docs.replay.recorder.frames import RUNNING, Frame
from docs.replay.recorder.functions import Function, Functions
from docs.replay.recorder.variables import Variables


@dataclass(eq=False)
class Call:
    function: Function
    place: Any  # gdb's own idea of this call.
    line: int = 0
    frame: Frame | None = None  # The frame that it runs in, or that it is a protocol call for.
    protocol: str | None = None  # Its name in the protocol, if it is called as a part of it.
    has_left: bool = False  # A coroutine that has suspended in this call.
    taken_from: Frame | None = None  # The coroutine that handed over to this one.
    variables: Variables = field(default_factory=lambda: Variables({}))  # Those on the stack.
    exceptions: int = 0  # How many were on their way up when it was called.

    def is_in_body(self) -> bool:
        """Whether this is a coroutine that is running the code between its braces."""
        is_running = self.frame is not None and self.frame.state == RUNNING
        return self.function.is_coroutine and is_running and not self.has_left

    def move(self, line: int, in_call: bool = False) -> None:
        if self.function.is_coroutine and self.frame:
            line = self.frame.move(self.place, self.function, line, in_call)
        elif self.is_ordinary():
            self.variables.find(self.place, self.function, line, in_call)
        self.line = line

    def make_call(self) -> None:
        """A for on one line has no other stop at which its variable has a value."""
        if self.function.text(self.line).startswith("for"):
            self.move(self.line, in_call=True)

    def is_ordinary(self) -> bool:
        return self.function.file is not None and not self.function.is_coroutine

    def shown(self) -> dict[str, Any]:
        shown = {
            "name": self.function.name,
            "file": self.function.file and str(self.function.file),
            "line": self.line if self.function.file else None,
            "coroutine": self.function.is_coroutine or None,
            "frame": self.frame and self.frame.number,
            "protocol": self.protocol,
            "returns": self.function.returns if self.protocol == "await_suspend" else None,
            "takenFrom": self.taken_from and self.taken_from.number,
        }
        return {key: value for key, value in shown.items() if value is not None}


def compare(stack: list[Call], functions: Functions) -> tuple[int, list[Call]]:
    """How many of the calls are still going on, and the new ones above them, outermost first."""
    new: list[Call] = []
    place = gdb.newest_frame()
    inside = 0  # A caller's address is that of the instruction after the call.
    while place is not None:
        is_real = place.type() != gdb.INLINE_FRAME
        if is_real and (function := functions.at(place.pc() - inside)):
            for depth in range(len(stack), 0, -1):
                if stack[depth - 1].function is function and stack[depth - 1].place == place:
                    return depth, new
            new.insert(0, Call(function, place))
        inside = 1 if is_real else inside
        place = place.older()
    return 0, new


def visible(stack: list[Call]) -> list[Call]:
    """Innermost first. GCC keeps a coroutine under the one that it has handed over to."""
    return [
        call
        for call, above in zip(stack, [*stack[1:], None], strict=False)
        if not (call.has_left and above and above.function.is_coroutine)
    ][::-1]
