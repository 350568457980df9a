"""Battleship for Gymnasium: sink a hidden fleet in as few shots as possible.

An action is a cell: `row * width + column`. An observation is four planes of the board's shape, each
of 0 and 1:

0. water: the misses, and the cells that the rules mark round a wreck;
1. hits that are not known to belong to a sunk ship;
2. the cells of sunk ships;
3. in its first cells, 1 for each ship of `fleet` that is afloat.

Each shot gives the reward -1. `info["action_mask"]` is 1 for the cells that may be shot. A shot at
any other is wasted, and a game is truncated after as many steps as the board has cells.
"""

import operator
import struct
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._errors import InputError
from .._scenario import to_toml
from ._common import Games, check_render_mode, refusal

Cells = NDArray[np.int8]
Flags = NDArray[np.bool_]
Info = dict[str, Any]
Rules = str | Mapping[str, Any]
"""A rule set's name, or the keys of a scenario's `rules` table."""


def _fleets(count: int, rules: Rules, placement: str, render_mode: str | None) -> _native.Fleets:
    check_render_mode(render_mode)
    scenario = {"game": "naval", "rules": rules, "ais": ["random"], "placements": [placement]}
    try:
        return _native.Fleets(to_toml(scenario), max(count, 0))
    except ValueError as error:
        raise refusal(error) from None


def _draw(observation: Cells, fleet: tuple[int, ...]) -> str:
    water, wounded, sunk, ships = observation
    lines = ["    " + " ".join(chr(ord("A") + column) for column in range(water.shape[1]))]
    for number, row in enumerate(water + 2 * wounded + 3 * sunk, 1):
        lines.append(f"{number:>2}| {' '.join(' •×∅'[sign] for sign in row)} |")
    afloat = [str(length) for length, is_afloat in zip(fleet, ships.flat, strict=False) if is_afloat]
    return "\n".join([*lines, f"afloat: {' '.join(afloat) or 'none'}\n"])


class BattleshipEnv(gymnasium.Env[Cells, np.int64]):
    """One game at a time.

    `reset(seed=S)` begins game 0 of the program's run with `--seed S`, and each further `reset()` the
    next game; `options={"game": K}` picks one.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, rules: Rules = "classic", placement: str = "random", render_mode: str | None = None):
        self._fleets, self._games = _fleets(1, rules, placement, render_mode), Games()
        self._shape = self._fleets.shape()
        self._has_ended = True
        self.render_mode = render_mode
        self.fleet = tuple(self._fleets.fleet())
        """The ships' lengths, longest first."""
        self.observation_space = spaces.Box(0, 1, self._shape, np.int8)
        self.action_space = spaces.Discrete(self._shape[1] * self._shape[2])

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Cells, Info]:
        game = self._games.take(1, seed, options)
        super().reset(seed=None if seed is None else self._games.run_seed)
        self._fleets.start(self._games.run_seed, game)
        self._has_ended = False
        return self._observation(), {"action_mask": self.action_masks(), **self._games.info(game)}

    def step(self, action: np.int64 | int) -> tuple[Cells, float, bool, bool, Info]:
        if self._has_ended:
            raise ResetNeeded("there is no game under way: call `reset`")
        try:
            self._fleets.step(struct.pack("q", operator.index(action)))
        except (ValueError, struct.error) as error:
            raise refusal(error) from None
        planes, mask, _, (is_sunk,), (is_cut_off,) = self._fleets.read()
        self._has_ended = bool(is_sunk or is_cut_off)
        observation = np.frombuffer(planes, np.int8).reshape(self._shape)
        return (
            observation,
            -1.0,
            bool(is_sunk),
            bool(is_cut_off),
            {"action_mask": np.frombuffer(mask, np.int8)},
        )

    def action_masks(self) -> Cells:
        """The action mask, for libraries that ask for it by this name."""
        return np.frombuffer(self._fleets.read()[1], np.int8)

    def render(self) -> Any:
        """The board as text, with `render_mode="ansi"`."""
        return _draw(self._observation(), self.fleet) if self.render_mode else None

    def _observation(self) -> Cells:
        return np.frombuffer(self._fleets.read()[0], np.int8).reshape(self._shape)


class BattleshipVectorEnv(VectorEnv[Cells, Any, Any]):
    """Many games, all stepped by one call.

    After `reset(seed=S)`, environment `i` plays the games `i`, `i + num_envs` and so on of the program's
    run with `--seed S`. The step after a game's last ignores its action and begins the next, with reward 0.
    """

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules = "classic",
        placement: str = "random",
        render_mode: str | None = None,
    ):
        self._fleets, self._games = _fleets(num_envs, rules, placement, render_mode), Games()
        shape = self._fleets.shape()
        self._shape = (num_envs, *shape)
        self._has_begun = False
        self._rounds = np.zeros(num_envs, np.int64)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = {**BattleshipEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.fleet = tuple(self._fleets.fleet())
        """The ships' lengths, longest first."""
        self.single_observation_space = spaces.Box(0, 1, shape, np.int8)
        self.single_action_space = spaces.Discrete(shape[1] * shape[2])
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Cells, Info]:
        if options and "reset_mask" in options:
            raise InputError(
                "`reset_mask` does not apply: a game that has ended is replaced by the next step"
            )
        # A reset without a seed goes on to games that none of the environments has begun.
        self._games.take(int(self._rounds.max()) * self.num_envs, None, None)
        first = self._games.take(self.num_envs, seed, options)
        super().reset(seed=None if seed is None else self._games.run_seed)
        self._fleets.start(self._games.run_seed, first)
        self._has_begun = True
        self._rounds.fill(0)
        return self._observed(*self._fleets.read()[:2])

    def step(self, actions: ArrayLike) -> tuple[Cells, NDArray[np.float32], Flags, Flags, Info]:
        if not self._has_begun:
            raise ResetNeeded("there are no games under way: call `reset`")
        try:
            self._fleets.step(np.asarray(actions).astype(np.int64, casting="same_kind", copy=False).tobytes())
        except (TypeError, ValueError) as error:
            raise refusal(error) from None
        planes, masks, *flags = self._fleets.read()
        has_shot, is_sunk, is_cut_off = (np.frombuffer(flag, np.bool_) for flag in flags)
        self._rounds += ~has_shot
        observations, info = self._observed(planes, masks)
        return observations, np.subtract(0, has_shot, dtype=np.float32), is_sunk, is_cut_off, info

    def render(self) -> Any:
        """Each board as text, with `render_mode="ansi"`."""
        observations, _ = self._observed(*self._fleets.read()[:2])
        return tuple(_draw(one, self.fleet) for one in observations) if self.render_mode else None

    def _observed(self, planes: bytearray, masks: bytearray) -> tuple[Cells, Info]:
        info = {
            "action_mask": np.frombuffer(masks, np.int8).reshape(self.num_envs, -1),
            "_action_mask": np.ones(self.num_envs, np.bool_),
        }
        return np.frombuffer(planes, np.int8).reshape(self._shape), info
