"""What the environments share: which game comes next, and how they refuse their settings."""

import secrets
from collections.abc import Mapping
from typing import Any

from .. import _native
from .._errors import InputError
from .._scenario import without_place


class Games:
    """Counts through the games of a run, as the program does."""

    def __init__(self) -> None:
        self.run_seed = secrets.randbits(64)
        self._next = 0

    def take(self, count: int, seed: int | None, options: Mapping[str, Any] | None) -> int:
        """The number of the first of `count` games. A seed starts a run anew."""
        if seed is not None:
            self.run_seed, self._next = _whole("seed", seed), 0
        first = _whole("game", (options or {}).get("game", self._next))
        self._next = first + count
        return first

    def seed_of(self, game: int) -> int:
        return _native.seed_of_game(self.run_seed, game)

    def info(self, game: int) -> dict[str, Any]:
        return {"game": game, "seed": f"s{self.seed_of(game):016x}"}


def _whole(name: str, value: object) -> int:
    try:
        return _native.read_seed(str(value))
    except ValueError:
        raise InputError(f"`{name}` is a whole number from 0 to 2^64 - 1, not {value!r}") from None


def refusal(error: Exception) -> InputError:
    return InputError(without_place(str(error), "scenario"))


def check_render_mode(render_mode: str | None) -> None:
    if render_mode not in (None, "ansi"):
        raise InputError(f'`render_mode` is "ansi" or None, not {render_mode!r}')
