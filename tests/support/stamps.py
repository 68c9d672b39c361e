"""Reads the output of a program that ran on the virtual clock. See virtual_clock.hpp."""

import re

STAMP = re.compile("\x1e(\\d+)\x1f")
Timeline = list[tuple[float, str]]


def seconds_after(output: str) -> float:
    """The virtual time at the end of this much output."""
    stamps = STAMP.findall(output)
    return int(stamps[-1]) / 1e9 if stamps else 0.0


def timeline_of(output: str) -> Timeline:
    """Each whole line, with the second at which it was finished."""
    timeline = []
    seconds = 0.0
    for line in output.split("\n")[:-1]:
        seconds = max(seconds, seconds_after(line))
        timeline.append((seconds, STAMP.sub("", line)))
    return timeline
