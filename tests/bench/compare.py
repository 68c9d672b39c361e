"""Runs the contenders in turn, a fresh process for each sample, and prints a Markdown table."""

import argparse
import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

Sample = dict[str, float]
SUBJECT = "step_10"
PEERS = {"asio": "libasio-dev", "libuv": "libuv1-dev"}


@dataclass(frozen=True)
class Work:
    """The arguments of a contender: see main.cpp."""

    kind: str
    tasks: int
    repeats: int
    shortest_ms: int = 1
    longest_ms: int = 1
    step_us: int = 1_000


MANY = Work("tick", 100_000, 10, 100, 500)
MILLION = Work("tick", 1_000_000, 10, 100, 500)
WAKING = Work("wake", 200, 20, 1, 20)
CROWDED = Work("wake", 5_000, 20, 1, 20, step_us=1)

# Each row shows one field of one work's samples. CPU times are in nanoseconds.
ROWS = [
    ("Task switch", Work("switch", 100, 100_000), "cpu"),
    ("Child that returns at once", Work("child", 1, 30_000_000), "cpu"),
    ("Tick, 1,000 bombs, 1-4 ms", Work("tick", 1_000, 300, 1, 4), "cpu"),
    ("Tick, 1,000 bombs, 1-20 ms", Work("tick", 1_000, 100, 1, 20), "cpu"),
    ("Tick, 1,000 bombs, 100-500 ms", Work("tick", 1_000, 10, 100, 500), "cpu"),
    ("Tick, 10,000 bombs", Work("tick", 10_000, 10, 100, 500), "cpu"),
    ("Tick, 100,000 bombs", MANY, "cpu"),
    ("Tick, 1,000,000 bombs", MILLION, "cpu"),
    ("Tick with set-up, 100,000", MANY, "whole"),
    ("Tick with set-up, 1,000,000", MILLION, "whole"),
    ("Cancel, 100,000 of 2-5 s", Work("cancel", 100_000, 1, 2_000, 5_000), "cpu"),
    ("Cancel, 100,000 of 1-60 s", Work("cancel", 100_000, 1, 1_000, 60_000), "cpu"),
    ("Bytes a bomb, 100,000", MANY, "bytes"),
    ("Bytes a bomb, 1,000,000", MILLION, "bytes"),
    ("Median lateness, µs", WAKING, "lateness"),
    ("Median lateness in a crowd, µs", CROWDED, "lateness"),
    ("Earliest waking, µs", WAKING, "earliest"),
]


def take_sample(program: Path, work: Work, scale: float, stretch: float, seed: int) -> Sample:
    """Gives nothing for work that the contender cannot do, or would need hours for."""
    if program.name == "bench_step_05" and work.tasks > 1_000:
        return {}
    tasks, repeats = work.tasks, work.repeats
    if work.kind == "child":
        repeats = max(1, round(repeats * scale))
    else:
        tasks = max(1, round(tasks * scale))
    limits = [1_000 * max(1, round(ms * stretch)) for ms in (work.shortest_ms, work.longest_ms)]
    numbers = [tasks, repeats, *limits, work.step_us, seed]
    output = subprocess.check_output([str(program), work.kind, *map(str, numbers)])
    sample: Sample = json.loads(output)
    return sample


def cell(samples: list[Sample], subject: list[Sample], field: str) -> str:
    """The median, and for a rival its ratio to the subject's, with the range over the samples."""
    if not samples[0]:
        return "-"
    median = statistics.median(sample[field] for sample in samples)
    text = f"{median:.1f}" if 0 < median < 20 else f"{median:.0f}"
    if samples is subject or field in ("lateness", "earliest"):
        return text
    ratios = [
        theirs[field] / max(ours[field], 0.1) for theirs, ours in zip(samples, subject, strict=True)
    ]
    ratio = median / max(statistics.median(sample[field] for sample in subject), 0.1)
    return f"{text}, **{ratio:.1f}x** ({min(ratios):.1f}-{max(ratios):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--samples", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    parser.add_argument("--stretch", type=float, default=1, help="multiplies every period")
    parser.add_argument("--seed", type=int, default=1, help="picks the periods")
    parser.add_argument("--only", default="", help="runs the rows whose title has this in it")
    options = parser.parse_args()

    found = {program.name.removeprefix("bench_"): program for program in options.programs}
    programs = {SUBJECT: found.pop(SUBJECT), **found}
    for peer, package in PEERS.items():
        if peer not in programs:
            print(f"Skipping {peer}: install {package} and run cmake -B build", file=sys.stderr)
    rows = [row for row in ROWS if options.only.lower() in row[0].lower()]
    if not rows:
        parser.error(f"no row has {options.only!r} in its title")

    for what, factor in (("size", options.scale), ("period", options.stretch)):
        if factor != 1:
            print(f"Every {what} is {factor:g} times what its row says.")
    print("Times are nanoseconds of CPU. A ratio above 1 means that step 10 needs less.\n")
    print("| Work | " + " | ".join(name.replace("_", " ") for name in programs) + " |")
    print("|---" * (len(programs) + 1) + "|", flush=True)
    results: dict[Work, dict[str, list[Sample]]] = {}
    for title, work, field in rows:
        if work not in results:
            results[work] = {name: [] for name in programs}
            for number in range(options.samples):  # Interleaved, so that noise hits all alike.
                for name, program in programs.items():
                    seed = options.seed + number
                    sample = take_sample(program, work, options.scale, options.stretch, seed)
                    results[work][name].append(sample)
        cells = [cell(samples, results[work][SUBJECT], field) for samples in results[work].values()]
        print(f"| {title} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
