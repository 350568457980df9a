"""Scenarios that are given as dictionaries."""

import json
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import InputError

Scenario = Mapping[str, Any] | str | os.PathLike[str]
"""The keys of a scenario file, the path of one or of a results folder, or an example's name."""


def to_toml(scenario: Mapping[str, Any]) -> str:
    """A key whose value is `None` is left out."""
    return "\n".join(_pairs(scenario))


def without_place(message: str, file: str) -> str:
    """The lines of a file that the user never saw would only mislead."""
    return re.sub(rf"(?m)^{re.escape(file)}(:\d+)?: ", "", message)


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_value(str(key))} = {_value(value)}" for key, value in table.items() if value is not None]


def _value(value: object) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Integral):
        # TOML has no integer as large as a seed can be.
        return str(value) if abs(int(value)) < 2**63 else f'"{value}"'
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, str | os.PathLike):
        return json.dumps(os.fspath(value), ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, Mapping):
        return "{" + ", ".join(_pairs(value)) + "}"
    if isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset):
        return "[" + ", ".join(map(_value, value)) + "]"
    raise InputError(f"a scenario holds text, numbers, lists and dictionaries, not {value!r}")
