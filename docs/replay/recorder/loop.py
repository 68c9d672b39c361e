"""Reads the event loop out of the program's memory: which frames are in its lists, and how.

From Part II on, the loop's lists are those in the EventLoop of a call at the bottom of the stack.
In Part I they are the variables of those calls. A list with a time in each entry holds sleepers,
and any other is a part of the ready queue. Only the present and the past are used, so a loop that
resumes the wrong task is seen to do so.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import inf
from typing import Any

from docs.replay.recorder.frames import SUSPENDED, Frame, Frames
from docs.replay.recorder.values import Node


@dataclass
class Entry:
    """A frame in a list, as it is in memory now."""

    frame: Frame
    list: int  # The list's address.
    item: Node
    time: Node | None


@dataclass
class Wait:
    """What is known of a frame from when it enters the loop's lists until its turn."""

    entry: Entry
    entered: int  # These two are tickets, so a smaller one is earlier.
    became_ready: float = inf
    until: float = 0
    is_listed: bool = True  # Or the loop has taken it out, to move it or to resume it.


class Loop:
    def __init__(self, frames: Frames, holds_chains: bool) -> None:
        self.frames = frames
        self.tickets = count()
        self.waits: dict[Frame, Wait] = {}
        self.ready: list[Frame] = []
        self.cancelled: set[Frame] = set()
        self.holds_chains = holds_chains  # As in Part I, an entry stands for a whole chain.
        self.entries: list[Entry] = []
        self.served: set[tuple[Frame, int]] = set()  # Entries that have outlasted their turn.
        self.owners: dict[Frame, set[int]] = {}  # The lists beside the loop that have held a frame.
        self.latest_turn: tuple[object, Frame] | None = None

    def entries_in(self, trees: list[Node], time: Node | None = None) -> Iterator[Entry]:
        lists = {found.address: found for tree in trees for found in tree.find("list")}
        for address, found in lists.items():
            for item in found.children:
                when = next(item.find("moment", "duration"), time)
                frames = (self.frames.by_address.get(int(h.number)) for h in item.find("handle"))
                if frame := next(filter(None, frames), None):
                    yield Entry(frame, address, item, when)
                elif when:  # Several sleepers may share a deadline.
                    yield from self.entries_in([item], when)

    def read(self, calls: list[list[Node]], now: float) -> None:
        """Takes the variables of each call at the bottom of the stack, outermost first."""
        trees = [tree for call in calls for tree in call]
        if not self.holds_chains:
            trees = [tree for tree in trees if tree.name == "EventLoop"][:1]
            for call in [call for call in calls if set(trees) & set(call)][:1]:
                self.note_owners([tree for tree in call if tree not in trees])
        self.entries = list(self.entries_in(trees))
        self.served &= {(entry.frame, entry.item.address) for entry in self.entries}
        self.waits = {f: wait for f, wait in self.waits.items() if f.state == SUSPENDED}
        self.cancelled &= set(self.frames.live)
        for wait in self.waits.values():
            wait.is_listed = False
        queues: dict[object, list[Frame]] = {}
        for entry in self.entries:
            if self.note(entry, now) and not entry.time:
                queues.setdefault(entry.list, []).append(entry.frame)
        for frame, wait in self.waits.items():
            if not wait.is_listed and not wait.entry.time:
                queues[frame] = [frame]
        # A queue may be in several lists. The one whose frames were ready first is its front.
        parts = sorted(queues.values(), key=lambda q: min(self.waits[f].became_ready for f in q))
        self.ready = [frame for part in parts for frame in part]

    def note_owners(self, trees: list[Node]) -> None:
        """A task enters a list of owners before it starts. It enters any other to be destroyed."""
        for entry in (entry for entry in self.entries_in(trees) if any(entry.item.find("Task"))):
            lists = self.owners.setdefault(entry.frame, set())
            if entry.list not in lists and (lists or entry.frame.started):
                self.cancelled.add(entry.frame)
            lists.add(entry.list)

    def note(self, entry: Entry, now: float) -> bool:
        """Says whether the entry stands for a turn that is to come."""
        frame, wait = entry.frame, self.waits.get(entry.frame)
        if frame.state != SUSPENDED or (frame, entry.item.address) in self.served:
            return False
        child_waits = frame.child and frame.child.state == SUSPENDED
        if wait is None and child_waits and not entry.time and not self.holds_chains:
            self.cancelled.add(frame)  # It cannot be resumed before its child.
            return False
        if wait and wait.is_listed:
            return False
        before = wait.entry.time if wait else None
        wait = self.waits.setdefault(frame, Wait(entry, next(self.tickets)))
        if entry.time is None:
            wait.became_ready = min(wait.became_ready, next(self.tickets))
        elif before is None or before.number != entry.time.number:
            # A duration is the time left if it counts down, or is just what the task asked for.
            is_left = before is not None or entry.time.number == frame.chain()[-1].asks_for
            start = now if entry.time.kind == "duration" and is_left else 0
            wait.until = round(start + entry.time.number, 9)
        wait.entry, wait.is_listed = entry, True
        return True

    def begins_turn(self, frame: Frame, caller: object) -> bool:
        """Called as the loop resumes a frame. In Part I, one turn can take several resumes."""
        root = self.frames.root_of(frame)
        turned = root.chain() if self.holds_chains else [frame]
        is_new = self.latest_turn != (caller, root) or any(f in self.waits for f in turned)
        self.latest_turn = caller, root
        self.served |= {(e.frame, e.item.address) for e in self.entries if e.frame in turned}
        self.waits = {f: wait for f, wait in self.waits.items() if wait.is_listed}
        for resumed in turned:
            self.waits.pop(resumed, None)
        return is_new

    def next_of(self, ready: list[Frame], due: list[Frame], is_in_turn: bool) -> Frame | None:
        """A sleeper that is due waits for the ready queue, unless it was ahead in that."""
        if not ready:  # A task that is running could still wake another.
            return due[0] if due and (self.holds_chains or not is_in_turn) else None
        return min([ready[0], *due[:1]], key=lambda frame: self.waits[frame].became_ready)

    def shown(self, now: float, is_in_turn: bool) -> dict[str, Any]:
        doomed = {frame for owned in self.cancelled for frame in owned.chain()}
        waits = {frame: wait for frame, wait in self.waits.items() if frame not in doomed}
        ready = [frame for frame in self.ready if frame in waits]
        sleepers = sorted(
            (wait for wait in waits.values() if wait.entry.time),
            key=lambda wait: (wait.until, wait.entered),
        )
        due = [wait.entry.frame for wait in sleepers if wait.until <= now]
        following = self.next_of(ready, due, is_in_turn)
        return {
            "ready": [frame.number for frame in ready],
            "asleep": [sleeper_shown(wait) for wait in sleepers],
            "cancelled": sorted(frame.number for frame in doomed if frame.state == SUSPENDED),
            "next": following and following.number,
            "holdsChains": self.holds_chains,
        }


def sleeper_shown(wait: Wait) -> dict[str, Any]:
    time = wait.entry.time
    is_named_duration = time and time.kind == "duration" and time.label
    stored = f"{time.label} = {time.number:g}s" if time and is_named_duration else ""
    return {"frame": wait.entry.frame.number, "until": wait.until, "stored": stored}
