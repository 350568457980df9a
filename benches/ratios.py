#!/usr/bin/env python3
"""Prints cannonade's speeds as ratios to a yardstick, both measured in this run.

    cargo build --release && benches/ratios.py YARDSTICK

YARDSTICK is a program that plays `solo RULES AI PLACEMENT GAMES` in a bare loop. Each figure is a
whole process on one thread. The two programs take turns, and the table has the median round and
the range of all the rounds. With --earlier, each row is timed against an earlier build instead.
"""

import argparse
import csv
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Job:
    arguments: str
    games: int


ADMIRAL = Job("classic admiral random", 1_000_000)
DENSITY = Job("hasbro density random", 10_000)
NAVAL = Job("naval --ai admiral", 6_000_000)
DUEL = "'Hunchback HBK-4G' 'Catapult CPLT-C1' --map woods"
FIRST_VETERAN = "--rules standard --tactic veteran@1"
MECHS = Job(f"mech {DUEL} {FIRST_VETERAN}", 20_000)
LANCES = (
    "'Phoenix Hawk PXH-1 + Hunchback HBK-4G + Jenner JR7-D + Marauder MAD-3R' "
    "'Awesome AWS-8Q + Catapult CPLT-C1 + Rifleman RFL-3N + Panther PNT-9R'"
)
HASBRO = "naval --rules hasbro --placement uniform --ai"
CLASSIC = "naval --placement uniform --ai"

# What is measured, our job, and the yardstick's.
RATIOS = [
    ("classic admiral", NAVAL, ADMIRAL),
    ("classic admiral, --per-game", Job("naval --ai admiral --per-game", 4_000_000), ADMIRAL),
    ("classic admiral, uniform", Job(f"{CLASSIC} admiral", 800_000), Job("classic admiral uniform", 3_000)),
    ("classic admiral, 12x12", Job("naval --ai admiral --width 12 --height 12", 3_000_000), ADMIRAL),
    ("classic admiral, 16x16", Job("naval --ai admiral --width 16 --height 16", 1_000_000), ADMIRAL),
    ("classic admiral, 20x20", Job("naval --ai admiral --width 20 --height 20", 50_000), ADMIRAL),
    ("classic density", Job("naval --ai density", 1_000_000), Job("classic density random", 10_000)),
    ("hasbro density", Job("naval --rules hasbro --ai density", 1_000_000), DENSITY),
    ("hasbro bayes, uniform", Job(f"{HASBRO} bayes", 20_000), DENSITY),
    ("hasbro grand-admiral@1, uniform", Job(f"{HASBRO} grand-admiral@1", 4_000), DENSITY),
    ("hasbro grand-admiral, uniform", Job(f"{HASBRO} grand-admiral", 4_000), DENSITY),
    ("classic grand-admiral, uniform", Job(f"{CLASSIC} grand-admiral", 6_000), DENSITY),
    ("veteran@1 duel", MECHS, ADMIRAL),
    ("veteran@1 lances, 4 against 4", Job(f"mech {LANCES} --map woods {FIRST_VETERAN}", 2_000), ADMIRAL),
]
# Better play makes longer games, so tactics are compared by the turn.
TACTICS = [("veteran@1", 10_000), ("veteran@2", 6_000), ("ace@1", 300), ("ace@2", 200)]


def measure(command: list[str]) -> tuple[float, float]:
    """The seconds that a command takes, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{shlex.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def ours(program: str, job: Job, threads: int = 1, in_turns: bool = False) -> tuple[float, float]:
    """Games or turns a second, and peak memory."""
    with tempfile.TemporaryDirectory() as out:
        flags = ["--games", str(job.games), "--threads", str(threads), "--quiet", "--out", out]
        seconds, megabytes = measure([program, *shlex.split(job.arguments), *flags])
        with Path(out, "summary.csv").open(encoding="utf-8") as summary:
            rows = csv.DictReader(summary)
            counts = {row["matchup"]: float(row["turns_mean"]) if in_turns else 1.0 for row in rows}
    return sum(counts.values()) * job.games / seconds, megabytes


def theirs(yardstick: str, job: Job) -> float:
    return job.games / measure([yardstick, "solo", *job.arguments.split(), str(job.games)])[0]


def report(name: str, pairs: list[tuple[float, float]]) -> None:
    ratios = [own / other for own, other in pairs]
    own, other = (statistics.median(speeds) for speeds in zip(*pairs))
    ratio = f"{statistics.median(ratios):.3g} ({min(ratios):.3g} to {max(ratios):.3g})"
    print(f"| {name} | {own:,.0f} | {other:,.0f} | {ratio} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("yardstick")
    parser.add_argument("--program", default=str(ROOT / "target/release/cannonade"))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--duel", default=DUEL, help="the units and the map of the rows that count turns")
    parser.add_argument("--earlier", metavar="PROGRAM")
    options = parser.parse_args()
    program, rounds = options.program, range(options.rounds)

    print("| Work | Games a second | Compared with | Ratio |\n|---|---|---|---|")
    if options.earlier:
        for name, job, _ in RATIOS:
            report(name, [(ours(program, job)[0], ours(options.earlier, job)[0]) for _ in rounds])
        return
    for tactic, games in TACTICS:
        job = Job(f"mech {options.duel} --rules standard --tactic {tactic}", games)
        turns = [(ours(program, job, in_turns=True)[0], theirs(options.yardstick, ADMIRAL)) for _ in rounds]
        report(f"{tactic}, in turns", turns)
    for name, job, baseline in RATIOS:
        report(name, [(ours(program, job)[0], theirs(options.yardstick, baseline)) for _ in rounds])
    for name, job in [("classic admiral", NAVAL), ("veteran@1 duel", MECHS)]:
        longer = Job(job.arguments, 2 * job.games)
        pairs = [(ours(program, longer, 2)[0], ours(program, longer)[0]) for _ in rounds]
        report(f"{name}, two threads against one", pairs)
    megabytes = ours(program, Job(NAVAL.arguments, 100_000_000), 2)[1]
    print(f"\n100 million naval games on two threads take at most {megabytes:.0f} MB.")


if __name__ == "__main__":
    main()
