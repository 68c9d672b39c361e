"""Names the events that a lesson may link to, as in "print-2" or "fetch.return_value-1".

The number of an event depends on the compiler and on every line of the library. These do not.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any


def kinds_of(index: int, recording: dict[str, Any]) -> Iterator[str]:
    """The first is the one that the page's address shows."""
    event, after = recording["events"][index], recording["events"][index : index + 2][-1]
    if after["seconds"] > event["seconds"]:
        yield "wait"
    if event.get("turn"):
        yield "turn"
    if event["kind"] == "call":
        call = recording["parts"][event["stack"][0]]
        name = call["protocol"].replace(" ", "_")
        if "frame" in call:
            yield f"{recording['coroutines'][call['frame']]['name'].split('::')[-1]}.{name}"
        yield name
    elif event["kind"] == "freed":
        coroutine = recording["coroutines"][event["about"]]
        if coroutine["cutShort"] and not coroutine["isHelper"]:
            yield "cut_short"
    elif event["kind"] in ("handover", "throw", "end"):
        yield event["kind"]


def moments_of(recording: dict[str, Any]) -> list[tuple[str, int]]:
    """Each name with the index of its event."""
    indexes = range(len(recording["events"]))
    found = [(kind, index) for index in indexes for kind in kinds_of(index, recording)]
    printed = [piece for piece in recording["output"] if piece["stream"] != "hint"]
    found += [("print", piece["event"]) for piece in printed]
    counts: Counter[str] = Counter()
    moments = []
    for kind, index in found:
        counts[kind] += 1
        moments.append((f"{kind}-{counts[kind]}", index))
    return moments
