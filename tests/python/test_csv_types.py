"""Every CSV file loads in pandas and DuckDB, with no options, as the right types."""

import re

import duckdb
import pandas as pd
import pytest

NAMES = ['=1+1, "the best"', "Città\nd'oro", "plain"]
DUEL = """
game = "naval"
player = [
    { name = '=1+1, "the best"', ai = "admiral" },
    { name = "Città\\nd'oro", ai = "captain" },
    { name = "plain", ai = "sailor" },
]
"""

TEXT = re.compile(
    r"ai|placement|side|player|opponent|tactic|metric|winner|first|unit|kind|weapon|location"
    r"|role|choice|best_answer|a|b|verdict|\w*seeds?"
)
REAL = re.compile(
    r"\w+_(mean|rate|lo|hi|ci95|sd)|accuracy|score|elo|difference|margin|weight"
    r"|exploitability|(worst_case|equilibrium)_shots|focus"
)

RUNS = {
    "naval --ai captain,admiral --placement random,edge --games 300 --per-game": (
        "equilibrium games histogram summary"
    ),
    "naval --ai sailor --sweep focus=0..1/0.5 --games 300": "histogram summary",
    "run duel.toml --games 300 --per-game": "games histogram ratings summary",
    "mech built-in --tons 45..50 --games 60 --per-game": (
        "games heat histogram ratings summary units weapons"
    ),
    "compare --a admiral --b captain": "comparison histogram summary",
    "tune naval-levels --param focus=0..1 --games 100": "comparison histogram summary trials",
}


def expected_types(column):
    """The kind of dtype in pandas, and the type in DuckDB."""
    if TEXT.fullmatch(column):
        return "O", "VARCHAR"
    return ("f", "DOUBLE") if REAL.fullmatch(column) else ("i", "BIGINT")


@pytest.mark.parametrize("command", RUNS)
def test_columns_have_their_types(cannonade, tmp_path, command):
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    assert cannonade(*command.split(), "--out", "out").returncode == 0
    files = sorted((tmp_path / "out").glob("*.csv"))
    assert [file.stem for file in files] == RUNS[command].split()
    for file in files:
        frame, relation = pd.read_csv(file), duckdb.read_csv(str(file))
        assert list(frame.columns) == relation.columns
        assert len(frame) == relation.shape[0] > 0
        for column, duck_type in zip(relation.columns, relation.types, strict=True):
            found = frame[column].dtype.kind, str(duck_type)
            assert found == expected_types(column), f"{file.name}: {column}"


def test_awkward_names_come_back_whole_and_are_no_formulas(cannonade, tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    assert cannonade("run", "duel.toml", "--games", "2000", "--out", "out").returncode == 0
    file = tmp_path / "out/ratings.csv"
    expected = ["'" + NAMES[0], *NAMES[1:]]
    assert list(pd.read_csv(file)["player"]) == expected
    assert [row[0] for row in duckdb.read_csv(str(file)).fetchall()] == expected
