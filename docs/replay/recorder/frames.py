"""The coroutine frames, told apart by their addresses, and the states that they go through."""

from dataclasses import dataclass
from typing import Any

from docs.replay.recorder.functions import Function
from docs.replay.recorder.values import Node
from docs.replay.recorder.variables import Variable, Variables

CREATING = "being created"
RUNNING = "running"
SUSPENDED = "suspended"
FINISHING = "finishing"  # From the end of the body to the last await_suspend.
FINISHED = "finished"
DESTROYING = "being destroyed"
GONE = "destroyed"


@dataclass(eq=False)
class Frame:
    number: int
    function: Function
    variables: Variables
    line: int
    state: str = CREATING
    started: bool = False
    cut_short: bool = False  # Destroyed before its end.
    child: "Frame | None" = None  # The frame that it awaits.
    awaiter: str = ""  # The type of what it awaits, if that is no frame.
    operand: str = ""  # The variable that it awaits, or whose member function it awaits.
    asks_for: float | None = None  # The duration in its awaiter.
    since: float = 0  # The virtual second at which it last suspended.

    def chain(self) -> list["Frame"]:
        """This frame, the one that it awaits, and so on."""
        return [self, *(self.child.chain() if self.child else [])]

    def allows(self, call: str) -> bool:
        """Whether a resume or a destroy has a defined behaviour."""
        return self.state == SUSPENDED or (self.state, call) == (FINISHED, "destroy")

    def follow(self, call: str) -> None:
        """Moves on to the state that a call of the protocol stands for."""
        ended = self.state in (FINISHING, FINISHED)
        if call == "await_suspend":
            self.state = FINISHED if ended else SUSPENDED
        elif call == "await_resume":
            # Going on from the final suspension runs off the end, which frees the frame.
            self.state = DESTROYING if ended else RUNNING
            self.started, self.child, self.awaiter, self.operand = True, None, "", ""
            self.asks_for = None
        elif call in ("return_void", "return_value", "unhandled_exception", "final_suspend"):
            self.state = FINISHING
        elif call == "destroy":
            self.state, self.cut_short = DESTROYING, not ended
        if call == "final_suspend":
            self.variables.locals = {}

    def move(self, call: Any, function: Function, line: int, in_call: bool) -> int:
        """Gives the line to show. The compiler's own code stays on the line that it serves."""
        if self.state != DESTROYING:
            self.variables.find(call, function, line, in_call)
            if function.is_written(line) and self.started:
                self.line = line
            elif self.state in (FINISHING, FINISHED):
                self.line, self.variables.locals = function.last_line, {}
        return self.line

    def shown(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "state": self.state,
            "line": self.line,
            "started": self.started,
            "awaits": self.child.number if self.child else self.awaiter,
            "operand": self.operand,
            "asksFor": self.asks_for,
            "since": self.since,
            "cutShort": self.cut_short,
            **self.variables.shown(),
        }


class Frames:
    def __init__(self) -> None:
        self.live: list[Frame] = []
        self.by_address: dict[int, Frame] = {}  # A destroyed one stays until its memory is reused.
        self.coroutines: list[dict[str, Any]] = []

    def create(self, address: int, ramp: Function, arguments: dict[str, Variable]) -> Frame:
        frame = Frame(len(self.coroutines), ramp, Variables(arguments, address), ramp.first_line)
        self.live.append(frame)
        self.by_address[address] = frame
        texts = [argument.text for argument in arguments.values()]
        place = {"file": str(ramp.file), "line": ramp.first_line}
        given = self.unstarted_in([argument.tree for argument in arguments.values()])
        self.coroutines.append(
            {"name": ramp.name, **place, "arguments": texts, "given": given and given.number}
        )
        return frame

    def remove(self, frame: Frame) -> None:
        frame.state = GONE
        self.live.remove(frame)
        self.coroutines[frame.number]["cutShort"] = frame.cut_short
        for other in self.live:
            other.variables.refresh()
            other.child = None if other.child is frame else other.child

    def unstarted_in(self, trees: list[Node]) -> Frame | None:
        """An object that holds the handle of a frame that has not started stands for a task."""
        for handle in (handle for tree in trees for handle in tree.find("handle")):
            frame = self.by_address.get(int(handle.number))
            if frame and frame.state == SUSPENDED and not frame.started:
                return frame
        return None

    def root_of(self, frame: Frame) -> Frame:
        parent = next((other for other in self.live if other.child is frame), None)
        return self.root_of(parent) if parent else frame

    def name_of(self, address: int) -> str:
        """What a handle or a pointer with this address is shown as, if it is to a frame."""
        if frame := self.by_address.get(address):
            return f"#{frame.number + 1}" + (" (destroyed)" if frame.state == GONE else "")
        for frame in self.live:
            if any(member.contains(address) for member in frame.variables.promise.values()):
                return f"promise of #{frame.number + 1}"
        return ""

    def shown(self) -> list[dict[str, Any]]:
        for frame in self.live:
            closing = frame.state == FINISHING or frame.function.text(frame.line).startswith("}")
            if frame.state != DESTROYING:
                frame.variables.read(self.name_of, frame.state == RUNNING, closing)
        return [frame.shown() for frame in self.live]
