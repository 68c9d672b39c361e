"""Shares out what the program wrote among the events."""

import codecs
from typing import Any

BUFFER_HINT = (
    "Text waits in a buffer until something flushes it, such as std::endl,"
    " and gets the second of the flush."
)


def pieces_of(events: list[dict[str, Any]], streams: list[bytes]) -> list[dict[str, Any]]:
    """A piece is a line, or a part of one, with its event."""
    pieces: list[dict[str, Any]] = []
    decoders = [codecs.getincrementaldecoder("utf-8")("replace") for _ in streams]
    sizes = [event.pop("written") for event in events]  # Of the streams, as each event begins.
    for index, event in enumerate(events):
        spans = zip(decoders, streams, sizes[index], sizes[index : index + 2][-1], strict=True)
        output, errors = (decoder.decode(stream[a:b]) for decoder, stream, a, b in spans)
        new = [("output", line) for line in output.splitlines(keepends=True)]
        if was_held_back(output, event, pieces):
            new.append(("hint", BUFFER_HINT))
        new += [("errors", line) for line in errors.splitlines(keepends=True)]
        pieces += [
            {"event": index, "seconds": event["seconds"], "stream": stream, "text": text}
            for stream, text in new
        ]
    return pieces


def was_held_back(output: str, event: dict[str, Any], pieces: list[dict[str, Any]]) -> bool:
    """Time has passed, and now several lines come at once, or main has returned."""
    latest = pieces[-1]["seconds"] if pieces else 0
    is_late = output.count("\n") > 1 or (output != "" and not event["stack"])
    return is_late and bool(event["seconds"] > latest)
