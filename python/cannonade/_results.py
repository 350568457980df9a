"""What a run or a study came to."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._command import Policy, command, flags
from ._errors import InputError

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]
"""By column: an `int`, a `float`, a `str`, a `bool`, or `None` where the CSV field is empty."""


class Results:
    """The tables of a run or a study, and its games."""

    tables: dict[str, list[Row]]
    """The rows of each CSV file, under its name without `.csv`."""
    folder: Path
    """The results folder. Unless `out` named it, it is removed together with this object."""

    def __init__(
        self, tables: dict[str, list[Row]], folder: Path, policies: Mapping[str, Policy], bot_flags: list[str]
    ) -> None:
        self.tables, self.folder = tables, folder
        self._policies, self._bot_flags = policies, bot_flags

    def to_pandas(self, table: str = "summary") -> pandas.DataFrame:
        """One table as a data frame."""
        if table not in self.tables:
            raise InputError(f"there is no table `{table}`; choose from {', '.join(self.tables)}")
        try:
            import pandas
        except ImportError as error:
            raise ImportError("`to_pandas` needs pandas: install `cannonade[pandas]`") from error
        return pandas.DataFrame(self.tables[table])

    def replay(
        self, game: int | None = None, *, seed: str | int | None = None, matchup: int = 1
    ) -> list[Row]:
        """The events of one game, by its number (from 0) or its seed. Matchups count from 1."""
        return [json.loads(line) for line in self._replay(game, seed, matchup, "jsonl").split("\n") if line]

    def narrate(self, game: int | None = None, *, seed: str | int | None = None, matchup: int = 1) -> str:
        """The same game, told for people."""
        return self._replay(game, seed, matchup, "text")

    def text(self) -> str:
        """The table and the findings, as the program prints them."""
        return command(["report", "--", str(self.folder)], {}).rpartition("\nReport: ")[0]

    def _replay(self, game: int | None, seed: str | int | None, matchup: int, form: str) -> str:
        if (game is None) == (seed is None):
            raise InputError("give either the game's number or its seed")
        which = flags({"game": game, "seed": seed, "matchup": matchup, "format": form})
        return command(["replay", *which, *self._bot_flags, "--", str(self.folder)], self._policies)

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name}: {len(rows)}" for name, rows in self.tables.items())
        return f"<Results with rows in {sizes}>"
