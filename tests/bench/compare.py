"""Runs the contenders in turn, a fresh process for each sample, and prints Markdown tables."""

import argparse
import json
import random
import re
import resource
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).parents[2]
Sample = dict[str, float]
Results = dict[str, list[Sample]]  # By contender.
OURS = ("spawn", "gather")
RIVALS = ("Asio", "libuv")


@dataclass(frozen=True)
class Work:
    """The arguments of a contender, before they are varied: see main.cpp."""

    kind: str
    tasks: int
    repeats: int
    shortest_ms: int = 1
    longest_ms: int = 1

    def samples(self, asked: int) -> int:
        """A run of slow bombs lasts for seconds, so they get one sample fewer."""
        slow = self.kind.startswith("tick") and self.longest_ms >= 100
        return max(1, asked - 1) if slow else asked


BUSY = Work("tick", 2_000, 200, 1, 4)
MANY = Work("tick", 100_000, 8, 100, 400)
MILLION = Work("tick", 1_000_000, 8, 100, 400)
DOOMED = Work("cancel", 100_000, 1, 2_000, 30_000)
CLIENTS = 10_000

# Each row shows one field of one work's samples.
ROWS = [
    ("Tick, 2,000 busy bombs", BUSY, "cpu"),
    ("Lateness there, µs", BUSY, "lateness"),
    ("Tick, 100,000 bombs", MANY, "cpu"),
    ("Lateness there, µs", MANY, "lateness"),
    ("Tick, 1,000,000 bombs", MILLION, "cpu"),
    ("Lateness there, µs", MILLION, "lateness"),
    ("Bytes a bomb", MILLION, "bytes"),
    ("Coarse tick, 2,000", replace(BUSY, kind="tick_coarsely"), "cpu"),
    ("Coarse tick, 100,000", replace(MANY, kind="tick_coarsely"), "cpu"),
    ("Task switch", Work("switch", 100, 30_000), "cpu"),
    ("Switch, no timeout", Work("switch_with_no_timer", 100, 30_000), "cpu"),
    ("Child", Work("child", 1, 10_000_000), "cpu"),
    ("Cancel, 100,000 sleepers", DOOMED, "after_set_up"),
    ("Start, sleep and cancel", DOOMED, "cpu"),
    ("Channel, awaited", Work("channel", 1, 1_500_000), "cpu"),
    ("Channel, tried first", Work("channel_tried_first", 1, 3_000_000), "cpu"),
    ("Round trip", Work("echo", 1, 20_000), "cpu"),
    ("Round trip, 400 idle", Work("echo_beside_idle", 400, 20_000), "cpu"),
    ("Round trip, 10,000 idle", Work("echo_beside_idle", 10_000, 60_000), "cpu"),
    ("Round trip, 1,000 in turn", Work("echo_timed", 1_000, 30), "cpu"),
]


def draw_arguments(work: Work, scale: float, dice: random.Random) -> list[str]:
    """Varies the size and the periods by up to a fifth, so that no loop can be tuned to them."""
    size, stretch = scale * dice.uniform(0.8, 1.2), dice.uniform(0.8, 1.2)
    tasks, repeats = work.tasks * size, float(work.repeats)
    if work.tasks == 1 or work.kind == "echo_beside_idle":
        tasks, repeats = work.tasks * min(1, scale), repeats * size
    numbers = [tasks, repeats, work.shortest_ms * stretch, work.longest_ms * stretch]
    seed = dice.randrange(1_000_000)
    return [work.kind, *(str(max(1, round(number))) for number in numbers), str(seed)]


def measure(programs: dict[str, Path], draws: list[list[str]]) -> Results:
    """The contenders take turns on each draw, so that noise hits all alike."""
    results: Results = {name: [] for name in programs}
    for arguments in draws:
        for name, program in programs.items():
            results[name].append(json.loads(subprocess.check_output([program, *arguments])))
    return results


def cell(results: Results, name: str, field: str) -> str:
    """The median. A rival also gets its ratio to the worse of ours: the median and the range."""
    if not results[name][0]:
        return "-"
    figures = [sample[field] for sample in results[name]]
    median = statistics.median(figures)
    text = f"{median:.1f}" if field != "lateness" and median < 100 else f"{median:,.0f}"
    if name in OURS or field == "lateness":
        return text
    ratios = [
        figure / max(1, *(results[ours][index][field] for ours in OURS))
        for index, figure in enumerate(figures)
    ]
    return f"{text}, **{statistics.median(ratios):.1f}x** ({min(ratios):.1f}-{max(ratios):.1f})"


def table(
    programs: dict[str, Path], chosen: set[Work], options: argparse.Namespace
) -> Iterator[str]:
    titles = [f"by {name}" if name in OURS else name for name in programs]
    yield "| Work | " + " | ".join(titles) + " |"
    yield "|---" * (len(programs) + 1) + "|"
    results: dict[Work, Results] = {}
    for title, work, field in (row for row in ROWS if row[1] in chosen):
        if work not in results:
            dice = random.Random(f"{options.seed} {work}")
            samples = work.samples(options.samples)
            draws = [draw_arguments(work, options.scale, dice) for _ in range(samples)]
            results[work] = measure(programs, draws)
        cells = [cell(results[work], name, field) for name in programs]
        yield f"| {title} | " + " | ".join(cells) + " |"


def servers_table(servers: dict[str, Path], scale: float) -> Iterator[str]:
    """One run of the load trial with many clients, on each server."""
    clients = max(1, round(CLIENTS * min(1, scale)))
    trial = [sys.executable, str(next(ROOT.glob("tests/*/server_load.py"))), f"--clients={clients}"]
    yield f"| Server, {clients:,} clients | CPU, s | Memory, MB | Late, ms | At worst |"
    yield "|---" * 5 + "|"
    for name, server in servers.items():
        report = subprocess.check_output([*trial, str(server), "many_clients"], text=True)
        yield f"| {name} | " + " | ".join(re.findall(r"\d+\.\d+", report)) + " |"


def publish(tables: list[list[str]], options: argparse.Namespace) -> None:
    """Replaces the tables of docs/performance.md, and the options that they were measured with."""
    page = ROOT / "docs" / "performance.md"
    text = page.read_text()
    for lines in tables:
        first_word = lines[0].split()[1]
        old_table = re.compile(rf"^\| {first_word} .*\n\|---.*\n(.+\n)+", re.MULTILINE)
        text = old_table.sub("\n".join(lines) + "\n", text, count=1)
    draw = f"--seed={options.seed} --samples={options.samples}"
    page.write_text(re.sub(r"--seed=\d+ --samples=\d+", draw, text))
    subprocess.run([sys.executable, "-m", "docs.tools.refresh", "bench.svg"], cwd=ROOT, check=True)


def printed(lines: Iterator[str]) -> list[str]:
    """Prints each line as soon as it has been measured."""
    print()
    kept = []
    for line in lines:
        print(line, flush=True)
        kept.append(line)
    return kept


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--server", type=Path, required=True, help="the step's own program")
    parser.add_argument("--asio-server", type=Path)
    parser.add_argument("--samples", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--scale", type=float, default=1, help="multiplies every size")
    parser.add_argument("--seed", type=int, default=random.randrange(1000), help="repeats a draw")
    parser.add_argument("--only", default="", help="runs the work with this in a row's title")
    parser.add_argument("--publish", action="store_true", help="rewrites docs/performance.md")
    options = parser.parse_args()
    whole = len(options.programs) == len(OURS + RIVALS) and options.scale == 1 and not options.only
    if options.publish and not whole:
        parser.error("--publish needs every contender and every row, at full size")
    if not 0 < options.scale <= 10:
        parser.error("--scale has to be above 0, and at most 10")
    options.only = options.only.lower()
    if not any(options.only in title.lower() for title in ["server", *(row[0] for row in ROWS)]):
        parser.error(f"no row has {options.only!r} in its title")
    return options


def main() -> None:
    options = read_options()
    programs = {
        program.name.removeprefix("bench_"): program.resolve() for program in options.programs
    }
    for rival in RIVALS:
        if rival not in programs:
            print(f"Skipping {rival}, which was not found: see docs/performance.md")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))  # For the idle connections.

    print(f"--seed={options.seed} --scale={options.scale:g}. Times are nanoseconds of CPU.")
    tables = []
    if chosen := {work for title, work, _ in ROWS if options.only in title.lower()}:
        tables.append(printed(table(programs, chosen, options)))
    if options.only in "server":
        servers = {"ours": options.server}
        if options.asio_server:
            servers["Asio"] = options.asio_server
        tables.append(printed(servers_table(servers, options.scale)))
    if options.publish:
        publish(tables, options)


if __name__ == "__main__":
    main()
