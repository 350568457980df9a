#!/usr/bin/env python3
"""Trains a small Battleship shooter on one CPU, and rates it against the built-in levels.

    pip install "./python[gymnasium]"
    python3 examples/train_shooter.py

A network with one hidden layer looks at the cells round a target and at the ships afloat, and learns
from its own shots how likely a hit is. The shooter takes the likeliest cell.
"""

import argparse
from typing import Any

import cannonade
import numpy as np
from cannonade.envs import BattleshipVectorEnv
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Array = NDArray[Any]

REACH = 3
HIDDEN = 32
GAMES_AT_ONCE = 128
EXPLORATION = 0.05
LEARNING_RATE = 0.004


def features(observations: Array, ships: int) -> Array:
    """For each board and cell: the water and the wounds nearby, the ships afloat, and a constant."""
    boards, _, height, width = observations.shape
    padded = np.zeros((boards, height + 2 * REACH, width + 2 * REACH, 2), np.float32)
    padded[..., 0] = 1  # No ship lies off the board either.
    inner = padded[:, REACH:-REACH, REACH:-REACH]
    inner[..., 0], inner[..., 1] = observations[:, 0] + observations[:, 2], observations[:, 1]
    windows = sliding_window_view(padded, (2 * REACH + 1, 2 * REACH + 1), axis=(1, 2))
    near = windows.transpose(0, 1, 2, 4, 5, 3).reshape(boards, height * width, -1)
    afloat = np.ones((boards, height * width, ships + 1), np.float32)
    afloat[..., :ships] = observations[:, 3].reshape(boards, 1, -1)[..., :ships]
    return np.concatenate([near, afloat], axis=2)


class Shooter:
    def __init__(self, ships: int, luck: np.random.Generator) -> None:
        inputs = 2 * (2 * REACH + 1) ** 2 + ships + 1
        self.ships = ships
        self.weights = [luck.normal(0, 0.1, shape).astype(np.float32) for shape in [[inputs, HIDDEN], [HIDDEN]]]
        self.means = [np.zeros_like(weights) for weights in self.weights]
        self.squares = [np.zeros_like(weights) for weights in self.weights]

    def log_odds(self, cells: Array) -> Array:
        odds: Array = np.maximum(cells @ self.weights[0], 0) @ self.weights[1]
        return odds

    def learn(self, cells: Array, hits: Array, rate: float) -> None:
        """One step of Adam on the cross-entropy of these shots."""
        hidden = np.maximum(cells @ self.weights[0], 0)
        errors = (1 / (1 + np.exp(-(hidden @ self.weights[1]))) - hits) / len(hits)
        slopes = [cells.T @ (np.outer(errors, self.weights[1]) * (hidden > 0)), hidden.T @ errors]
        for weights, mean, square, slope in zip(self.weights, self.means, self.squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)

    def __call__(self, observation: Array, action_mask: Array) -> int:
        """The policy, as a tournament calls it."""
        odds = self.log_odds(features(observation[None], self.ships)[0])
        return int(np.where(action_mask, odds, -np.inf).argmax())


def train(steps: int) -> Shooter:
    env, luck = BattleshipVectorEnv(GAMES_AT_ONCE, rules="classic"), np.random.default_rng(0)
    shooter, each = Shooter(len(env.fleet), luck), np.arange(GAMES_AT_ONCE)
    # The tournament's seed is 1, so it meets other fleets than these.
    observations, info = env.reset(seed=2)
    shots = games = 0
    for step in range(1, steps + 1):
        cells = features(observations, shooter.ships)
        scores = shooter.log_odds(cells)
        explores = luck.random(GAMES_AT_ONCE) < EXPLORATION
        scores[explores] = luck.random(scores[explores].shape)
        actions = np.where(info["action_mask"], scores, -np.inf).argmax(axis=1)
        observations, rewards, sunk, _, info = env.step(actions)
        hits = 1 - observations[:, 0].reshape(GAMES_AT_ONCE, -1)[each, actions]
        fired = rewards < 0  # The other steps only began a game.
        if fired.any():
            shooter.learn(cells[each, actions][fired], hits[fired], LEARNING_RATE * (1 - step / steps))
        shots, games = shots + fired.sum(), games + sunk.sum()
        if step % 1000 == 0:
            print(f"step {step}: {shots / games:.1f} shots a game", flush=True)
            shots = games = 0
    return shooter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=6000, help="of training")
    parser.add_argument("--games", type=int, default=2000, help="for each matchup of the tournament")
    options = parser.parse_args()
    shooter = train(options.steps)
    tournament = {"game": "naval", "mode": "duel", "ais": ["learnt", "sailor", "captain", "admiral"]}
    print(cannonade.run(tournament, games=options.games, policies={"learnt": shooter}).text())


if __name__ == "__main__":
    main()
