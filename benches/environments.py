#!/usr/bin/env python3
"""Prints the speed of the Python environments on one thread, in CPU time.

    pip install "./python[pettingzoo]" && benches/environments.py [YARDSTICK]

Every step is a legal action. The vector's actions are chosen beforehand, and the others' within the
timed loop. With a YARDSTICK (see ratios.py), the table also has the steps in the time in which it
sinks one fleet.
"""

import argparse
import resource
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from cannonade.envs import BattleshipEnv, BattleshipVectorEnv, MechEnv

DUEL = (["Hunchback HBK-4G"], ["Catapult CPLT-C1"])
LANCES = (
    ["Phoenix Hawk PXH-1", "Hunchback HBK-4G", "Jenner JR7-D", "Marauder MAD-3R"],
    ["Awesome AWS-8Q", "Catapult CPLT-C1", "Rifleman RFL-3N", "Panther PNT-9R"],
)


def vector(count: int = 1024, steps: int = 2000) -> float:
    """Plays legal shots at random once, then times the same games, so that no policy is timed."""
    env, luck = BattleshipVectorEnv(count), np.random.default_rng(1)
    order, played = luck.integers(1, 1 << 15, (count, 100), np.int16), []
    _, info = env.reset(seed=1)
    for _ in range(steps):
        played.append((order * info["action_mask"]).argmax(axis=1))
        info = env.step(played[-1])[-1]
    start = time.process_time()
    env.reset(seed=1)
    shots = sum(np.count_nonzero(env.step(actions)[1]) for actions in played)
    return float(shots / (time.process_time() - start))


def single(steps: int = 100_000) -> float:
    env, start = BattleshipEnv(), time.process_time()
    _, info = env.reset(seed=1)
    for _ in range(steps):
        _, _, is_sunk, _, info = env.step(info["action_mask"].argmax())
        if is_sunk:
            _, info = env.reset()
    return steps / (time.process_time() - start)


def mech(sides: tuple[list[str], list[str]], steps: int = 30_000, **options: Any) -> float:
    """Legal actions at random, with an observation for each."""
    env = MechEnv(*sides, rules="standard", map="woods", **options)
    draws, start = np.random.default_rng(1).random(steps).tolist(), time.process_time()
    env.reset(seed=1)
    while draws:
        observation, _, has_ended, is_cut_off, _ = env.last()
        if observation is None or has_ended or is_cut_off:
            env.reset()
            continue
        legal = observation["action_mask"].view(bool).nonzero()[0]
        env.step(legal[int(draws.pop() * len(legal))])
    return steps / (time.process_time() - start)


def fleets_a_second(yardstick: str, games: int = 500_000) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = spent()
    subprocess.run(
        [yardstick, "solo", "classic", "admiral", "random", str(games)], check=True, capture_output=True
    )
    return games / (spent() - start)


WORK: dict[str, Callable[[], float]] = {
    "`BattleshipVectorEnv(1024)`": vector,
    "`BattleshipEnv`": single,
    "`MechEnv`, duel": lambda: mech(DUEL),
    "`MechEnv`, duel against `veteran`": lambda: mech(DUEL, 10_000, tactics={"b": "veteran"}),
    "`MechEnv`, 4 against 4": lambda: mech(LANCES),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("yardstick", nargs="?")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    print("| Environment | Steps a second | Steps for each fleet of the yardstick |\n|---|---|---|")
    for name, work in WORK.items():
        speeds, ratios = [], []
        for _ in range(options.rounds):
            speeds.append(work())
            if options.yardstick:
                ratios.append(speeds[-1] / fleets_a_second(options.yardstick))
        ratio = f"{statistics.median(ratios):.3g} ({min(ratios):.3g} to {max(ratios):.3g})" if ratios else ""
        print(f"| {name} | {statistics.median(speeds):,.0f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
