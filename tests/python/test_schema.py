"""The JSON Schema and the program accept and refuse the same scenarios."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

SCENARIOS = Path(__file__).parents[2] / "scenarios"
SCHEMA = json.loads((SCENARIOS / "scenario.schema.json").read_text(encoding="utf-8"))
NAVAL = 'game = "naval"\n'
MECH = 'game = "mech"\nside = [{ units = "Atlas AS7-D" }, { units = "Locust LCT-1V" }]\n'
UNIT = 'game = "mech"\nside = [{ units = "Atlas AS7-D" }, { units = { unit = "Atlas AS7-D", %s } }]'

GOOD = [
    *(file.read_text(encoding="utf-8") for file in sorted(SCENARIOS.glob("naval-*.toml"))),
    NAVAL + 'games = "1M"\nseed = "random"\nais = "admiral"\nper_game = true',
    NAVAL + "games = 1e6\nsweep = { focus = [0, 0.5] }",
    NAVAL + "rules = { width = 26, height = 26, fleet = 1, touching = true }",
    MECH + 'max_turns = 1000\nskill = "0/8"\nmap = [["open"], ["woods"]]',
    UNIT % 'gunnery = 8, at = "0101", facing = "SE"',
]
BAD = [
    "games = 5",
    'game = "chess"',
    NAVAL + "gmaes = 5",
    NAVAL + "games = 0",
    NAVAL + "games = 1e13",
    NAVAL + "seed = -1",
    NAVAL + "precision = 0",
    NAVAL + "ais = []",
    NAVAL + 'map = "open"',
    NAVAL + 'rules = "primer"',
    NAVAL + "rules = { width = 27 }",
    NAVAL + 'player = [{ name = "No AI" }]',
    NAVAL + 'player = [{ ai = "sailor" }, { ai = "captain" }]\nais = ["admiral"]',
    'game = "mech"',
    'game = "mech"\nside = [{ name = "Nobody" }, { units = "Atlas AS7-D" }]',
    MECH + "max_turns = 1001",
    MECH + 'skill = "9/5"',
    MECH + 'rules = "classic"',
    UNIT % "piloting = 9",
    UNIT % 'facing = "E"',
]


def is_valid(text):
    return jsonschema.Draft7Validator(SCHEMA).is_valid(tomllib.loads(text))


def test_the_schema_is_a_schema_and_fits_every_example():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    examples = list(SCENARIOS.glob("*.toml"))
    assert examples
    assert [file.name for file in examples if not is_valid(file.read_text("utf-8"))] == []


@pytest.mark.parametrize("text", GOOD + BAD)
def test_the_schema_and_the_program_agree(cannonade, tmp_path, text):
    (tmp_path / "scenario.toml").write_text(text, encoding="utf-8")
    bot = ["--bot", "mine=true"] if "mine" in text else []
    checked = cannonade("check", "scenario.toml", *bot)
    assert checked.returncode == (0 if text in GOOD else 2), checked.stdout
    assert is_valid(text) == (text in GOOD)


@pytest.mark.parametrize(
    ("definition", "key", "template"),
    [
        ("naval", "mode", NAVAL + "%s"),
        ("naval_rules", "preset", NAVAL + "[rules]\n%s"),
        ("naval_rules", "sunk", NAVAL + "[rules]\n%s"),
        ("mech", "rules", MECH + "%s"),
        ("mech", "victory", MECH + "%s"),
        ("unit", "facing", UNIT),
    ],
)
def test_the_program_takes_every_word_that_the_schema_offers(
    cannonade, tmp_path, definition, key, template
):
    for word in SCHEMA["definitions"][definition]["properties"][key]["enum"]:
        (tmp_path / "scenario.toml").write_text(template % f'{key} = "{word}"')
        assert cannonade("check", "scenario.toml").returncode == 0, word
