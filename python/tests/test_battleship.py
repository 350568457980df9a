"""The Battleship environments, against Gymnasium's checks and the program's games."""

import importlib.util
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import cannonade
from cannonade.envs import BattleshipEnv, BattleshipVectorEnv

SETTINGS = [
    ("classic", "random"),
    ("hasbro", "uniform"),
    ({"width": 13, "height": 4, "fleet": [4, 2, 2], "touching": True, "sunk": "length"}, "edge"),
]


def by_checksum(observation, mask):
    """Any difference in what it is shown changes its game."""
    legal = np.flatnonzero(mask)
    return legal[zlib.crc32(observation.tobytes()) % len(legal)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("rules", "placement"), SETTINGS)
def test_gymnasiums_check(rules, placement):
    check_env(gymnasium.make("cannonade/Battleship-v0", rules=rules, placement=placement).unwrapped)


@pytest.mark.parametrize(("rules", "placement"), SETTINGS)
def test_a_policy_plays_the_same_games_alone_in_a_vector_and_in_a_tournament(rules, placement):
    scenario = {"game": "naval", "rules": rules, "ais": ["mine"], "placements": [placement]}
    results = cannonade.run(scenario, games=12, seed=5, per_game=True, policies={"mine": by_checksum})
    env = BattleshipEnv(rules, placement)
    for row in results.tables["games"]:
        observation, info = env.reset(seed=5 if row["game"] == 0 else None)
        assert info["seed"] == row["seed"]
        shots, is_sunk = 0, False
        while not is_sunk:
            observation, reward, is_sunk, _, info = env.step(by_checksum(observation, info["action_mask"]))
            shots -= reward
        assert shots == row["shots"]
        assert observation[1:3].sum() == sum(env.fleet) and not observation[3].any()

    vector = gymnasium.make_vec("cannonade/Battleship-v0", 4, rules=rules, placement=placement)
    vector = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector)
    (observations, info), returns = vector.reset(seed=5), [[], [], [], []]
    while min(map(len, returns)) < 3:
        boards = zip(observations, info["action_mask"], strict=True)
        actions = [by_checksum(board, mask) if mask.any() else 0 for board, mask in boards]
        observations, _, are_sunk, _, info = vector.step(actions)
        assert vector.observation_space.contains(observations)
        for index in np.flatnonzero(are_sunk):
            returns[index].append(-info["episode"]["r"][index])
    shots = [returns[game % 4][game // 4] for game in range(12)]
    assert shots == [row["shots"] for row in results.tables["games"]]


def test_an_observation_holds_the_answers_and_no_more(tmp_path):
    (tmp_path / "fleet.txt").write_text("A1-B1 D3")
    rules = {"width": 4, "height": 3, "fleet": [2, 1]}
    env = BattleshipEnv(rules, f"file:path={tmp_path / 'fleet.txt'}", render_mode="ansi")
    first, _ = env.reset(seed=1)
    assert first.sum() == first[3, 0, :2].sum() == 2
    assert np.argwhere(env.step(0)[0][:3]).tolist() == [[1, 0, 0]]
    env.step(1)
    assert env.render() == "    A B C D\n 1| ∅ ∅ •   |\n 2| • • •   |\n 3|         |\nafloat: 1\n"
    assert first.sum() == 2
    wasted = [env.step(0)[1:4] for _ in range(10)]
    assert wasted == [(-1, False, False)] * 9 + [(-1, False, True)]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(11)


def test_bad_input_is_refused():
    vector = BattleshipVectorEnv(2)
    vector.reset(seed=1)
    for attempt, words in [
        (lambda: BattleshipEnv(rules="clasic"), "did you mean `classic`"),
        (lambda: BattleshipEnv(placement="edge,random"), "one matchup"),
        (lambda: BattleshipVectorEnv(0), "from 1 to"),
        (lambda: vector.step([0]), "2 actions are needed"),
        (lambda: vector.step([0, 100]), "from 0 to 99"),
        (lambda: vector.step([0.5, 1]), "float"),
        (lambda: vector.reset(seed=-1), "whole number"),
    ]:
        with pytest.raises(cannonade.InputError, match=words):
            attempt()


def test_the_examples_shooter_beats_captain():
    spec = importlib.util.spec_from_file_location(
        "example", Path(__file__).parents[2] / "examples/train_shooter.py"
    )
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    duel = {"game": "naval", "mode": "duel", "ais": ["learnt", "captain"], "games": 300}
    results = cannonade.run(duel, policies={"learnt": example.train(600)})
    assert results.tables["summary"][0]["win_rate_lo"] > 0.5
