"""Says how a recording ends, and why."""

import re
from typing import Any

SIGNALS = {
    "SIGSEGV": "it used memory that is not its own",
    "SIGBUS": "it used memory that is not its own",
    "SIGILL": "it reached code that the compiler took to be unreachable",
    "SIGFPE": "it divided by zero",
    "SIGABRT": "it was aborted",
}
# What libstdc++ and libc++ write before they abort.
UNCAUGHT = re.compile(
    r"throwing an instance of '(.*)'\n(?:  what\(\):  (.*))?"
    r"|uncaught exception of type (\S+?)(?:: (.*))?\n"
)


def frame_name(recording: dict[str, Any], number: int) -> str:
    return f"{recording['coroutines'][number]['name']} #{number + 1}"


def misuse(recording: dict[str, Any], stack: list[dict[str, Any]]) -> str:
    ending = recording["ending"]
    verb = {"resume": "resumes", "destroy": "destroys"}[ending["call"]]
    if ending["state"] == "null":
        what = "a null handle"
    else:
        state = {"finished": "has already finished", "destroyed": "has already been destroyed"}
        which = state.get(ending["state"], f"is {ending['state']}, not suspended")
        what = f"{frame_name(recording, stack[0]['frame'])}, which {which}"
    return (
        f"{stack[1]['name']} {verb} {what}. That is undefined behaviour, and most often a crash,"
        " so the recording stops here."
    )


def crash(signal: str, errors: str, seconds: int) -> str:
    if signal == "SIGINT":
        return (
            f"The recording stops here: the program was still going after {seconds} s of real time."
        )
    if signal == "SIGABRT" and (uncaught := UNCAUGHT.search(errors)):
        kind, message = uncaught[1] or uncaught[3], uncaught[2] or uncaught[4]
        said = f': "{message}"' if message else "."
        return f"The program was terminated, because nothing caught a {kind}{said}"
    why = f": {SIGNALS[signal]}" if signal in SIGNALS else ""
    last_words = f' Its last words were "{errors.splitlines()[-1]}"' if errors.strip() else ""
    return f"The program crashed here{why} ({signal}).{last_words}"


def departure(recording: dict[str, Any], stack: list[dict[str, Any]], errors: str) -> str:
    status = recording["ending"]["status"]
    if errors.endswith("virtual clock: asleep for ever\n"):
        return "The program goes to sleep here for ever, so the recording stops."
    if stack:
        return f"{stack[0]['name']} has made the program exit here, with status {status}."
    frames = [recording["parts"][part] for part in recording["events"][-1]["frames"]]
    leaked = ", ".join(frame_name(recording, frame["number"]) for frame in frames)
    fate = f"Never destroyed, and so leaked: {leaked}." if leaked else "No frame is left."
    return f"The program has ended: main returned {status}. {fate}"


def ending_of(recording: dict[str, Any], errors: str, seconds: int) -> str:
    ending = recording["ending"]
    stack = [recording["parts"][part] for part in recording["events"][-1]["stack"]]
    if ending["kind"] == "limit":
        return f"The recording stops here, at its limit of {ending['limit']}."
    if ending["kind"] == "misuse":
        return misuse(recording, stack)
    if ending["kind"] == "signal":
        return crash(ending["signal"], errors, seconds)
    return departure(recording, stack, errors)
