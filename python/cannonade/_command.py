"""Runs one of the program's commands within this process."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsIndex

from . import _native
from ._errors import CannonadeError, CannonadeWarning, InputError
from ._scenario import without_place

Policy = Callable[[Any, Any], SupportsIndex]
"""Takes an environment's observation and action mask, as NumPy arrays, and gives a legal action."""

_BAD_INPUT = 2
# The flags that take `true` or `false` as a value. Any other is given or not.
_TRUE_OR_FALSE = ("touching", "extra_shot")


def flags(options: Mapping[str, object]) -> list[str]:
    """`per_game=True` is `--per-game`; a list or a dictionary gives the flag once for each item."""
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is None:
            continue
        if isinstance(value, bool) and name not in _TRUE_OR_FALSE:
            words += [flag] if value else []
        elif isinstance(value, Mapping):
            words += [f"{flag}={key}={_text(item)}" for key, item in value.items()]
        elif isinstance(value, list | tuple):
            words += [f"{flag}={_text(item)}" for item in value]
        else:
            words.append(f"{flag}={_text(value)}")
    return words


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list | tuple | range) else str(value)


def command(arguments: Sequence[str], policies: Mapping[str, Policy], hidden_file: str = "") -> str:
    """Gives what the command prints, and turns its warnings and errors into Python's."""
    entered = [(name, _checked(name, policy)) for name, policy in policies.items()]
    status, output, notes = _native.command(["cannonade", *arguments], entered)
    errors = []
    for note in notes:
        kind, _, message = note.partition(": ")
        message = without_place(message, hidden_file) if hidden_file else message
        if kind == "warning":
            warnings.warn(message, CannonadeWarning, stacklevel=4)
        elif kind == "error":
            errors.append(message.split("\n\nUsage:")[0].split("\n\nFor more information")[0])
    if status != 0:
        raise (InputError if status == _BAD_INPUT else CannonadeError)("\n".join(errors or notes))
    return output


def _checked(name: str, policy: Policy) -> Callable[[bytearray, list[int] | None, bytearray], int]:
    import numpy as np

    if not callable(policy):
        raise InputError(f"the policy `{name}` must be a function of an observation and an action mask")

    def ask(values: bytearray, shape: list[int] | None, mask: bytearray) -> int:
        observation = (
            np.frombuffer(values, np.int8).reshape(shape) if shape else np.frombuffer(values, np.float32)
        )
        action = operator.index(policy(observation, np.array(mask, np.int8)))
        if not (0 <= action < len(mask) and mask[action]):
            raise CannonadeError(f"the policy `{name}` chose action {action}, which its mask rules out")
        return action

    return ask
