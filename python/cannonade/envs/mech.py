"""BattleTech for PettingZoo: two sides, `"a"` and `"b"`, that act in turn.

An observation is a dictionary of `"observation"`, a flat vector, and `"action_mask"`, which is 1 for
each legal action. `MechEnv.split` and `MechEnv.split_actions` cut them into named arrays. A volley
takes a step for each weapon and ends with action 0, which always means "do nothing more". The reward
is 1 for a win and -1 for a loss, and the turn limit truncates a game.
"""

import math
import operator
import os
import threading
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .. import _native
from .._errors import CannonadeError, CannonadeWarning, InputError
from .._scenario import to_toml
from ._common import Games, check_render_mode, refusal

Unit = str | os.PathLike[str] | Mapping[str, Any]
Side = Sequence[Unit] | Mapping[str, Any]
"""A list of units, or the keys of a scenario's `side` table."""
Observation = dict[str, NDArray[Any]]
Parts = list[tuple[str, list[int]]]

_SIDES = ("a", "b")


class MechEnv(AECEnv[str, Observation, Any], EzPickle):
    """A battle between two forces.

    `tactics={"b": "veteran"}` leaves a side to a built-in tactic, and it is then no agent. `scenario` takes
    the other keys of a scenario file, such as `rules`, `map` and `max_turns`. Seeds count as in
    `BattleshipEnv`. An environment stays on the thread that made it.
    """

    metadata = {"name": "cannonade_mech_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012
    UNIT_FIELDS = tuple(_native.UNIT_FIELDS)
    """The names along the last axis of the observation's part `units`."""

    def __init__(
        self,
        a: Side,
        b: Side,
        *,
        tactics: Mapping[str, str] | None = None,
        render_mode: str | None = None,
        **scenario: Any,
    ):
        EzPickle.__init__(self, a, b, tactics=tactics, render_mode=render_mode, **scenario)
        check_render_mode(render_mode)
        sides = {
            name: dict(side) if isinstance(side, Mapping) else {"units": side}
            for name, side in [("a", a), ("b", b)]
        }
        for name, tactic in (tactics or {}).items():
            if name not in sides:
                raise InputError(f'the sides are "a" and "b", not {name!r}')
            sides[name]["tactic"] = tactic
        self.possible_agents = [name for name, side in sides.items() if side.get("tactic") is None]
        if not self.possible_agents:
            raise InputError("both sides have a tactic, so nobody is left to act: use `cannonade.run`")
        for key in {"game", "games", "seed", "side", "tactic", "series", "fresh_seeds"} & scenario.keys():
            raise InputError(
                f"`{key}` does not apply to an environment: see `tactics`, and `reset(seed=...)`"
            )
        text = to_toml({"game": "mech", **scenario, "side": sides.values()})
        try:
            battle = _native.Battle(
                text, [name in self.possible_agents for name in _SIDES], bool(render_mode)
            )
        except ValueError as error:
            raise refusal(error) from None
        for warning in battle.warnings:
            warnings.warn(warning, CannonadeWarning, stacklevel=2)
        self._own_battle, self._thread, self._games = battle, threading.get_ident(), Games()
        self._observation_parts, self._action_parts = battle.observation_parts(), battle.action_parts()
        self.render_mode, self.agents = render_mode, []
        self.action_spaces = {
            name: spaces.Discrete(_size(self._action_parts)) for name in self.possible_agents
        }
        self.observation_spaces = {name: self._new_observation_space() for name in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        game = self._games.take(1, seed, options)
        side = self._battle.start(self._games.seed_of(game))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: self._games.info(game) for agent in self.agents}
        self._turn_to(side)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ResetNeeded("there is no game under way: call `reset`")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            return self._was_dead_step(action)
        try:
            self._turn_to(self._battle.step(operator.index(action)))
        except (ValueError, OverflowError) as error:
            raise refusal(error) from None

    def observe(self, agent: str) -> Observation:
        values, mask = self._battle.observe(_SIDES.index(agent))
        return {"observation": np.frombuffer(values, np.float32), "action_mask": np.frombuffer(mask, np.int8)}

    def render(self) -> str | None:
        """With `render_mode="ansi"`: what has happened since the last call, and the map."""
        return self._battle.render()

    def close(self) -> None:
        """There is nothing to release."""

    def describe(self, action: int) -> str:
        """An action that is legal now, as the JSON that a bot is shown."""
        try:
            return self._battle.describe(operator.index(action))
        except (ValueError, OverflowError) as error:
            raise refusal(error) from None

    def split(self, observation: NDArray[Any]) -> Observation:
        """Views of the parts of an observation's vector, or of a batch of them."""
        return _split(observation, self._observation_parts)

    def split_actions(self, values: NDArray[Any]) -> Observation:
        """The same for a value for each action, such as the mask."""
        return _split(values, self._action_parts)

    @property
    def _battle(self) -> _native.Battle:
        if threading.get_ident() != self._thread:
            raise CannonadeError("a `MechEnv` stays on the thread that made it: make one in each thread")
        return self._own_battle

    def _new_observation_space(self) -> spaces.Space[Any]:
        vector = spaces.Box(-(2.0**16), 2.0**16, (_size(self._observation_parts),), np.float32)
        mask = spaces.Box(0, 1, (_size(self._action_parts),), np.int8)
        return spaces.Dict({"observation": vector, "action_mask": mask})

    def _turn_to(self, side: int | None) -> None:
        if side is not None:
            self.agent_selection = _SIDES[side]
            return
        winner, is_timeout, turns = self._battle.outcome()
        for agent in self.agents:
            self.rewards[agent] = 0.0 if winner is None else 1.0 if _SIDES[winner] == agent else -1.0
            self.terminations[agent], self.truncations[agent] = not is_timeout, is_timeout
            outcome = {"winner": "draw" if winner is None else _SIDES[winner], "turns": turns}
            self.infos[agent] = {**self.infos[agent], **outcome}
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]


def _size(parts: Parts) -> int:
    return sum(math.prod(shape) for _, shape in parts)


def _split(values: NDArray[Any], parts: Parts) -> Observation:
    named, start = {}, 0
    for name, shape in parts:
        end = start + math.prod(shape)
        named[name], start = values[..., start:end].reshape(*values.shape[:-1], *shape), end
    return named
