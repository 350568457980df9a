"""The BattleTech environment, against PettingZoo's checks and the program's games."""

import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import cannonade
from cannonade.envs import MechEnv

DUEL = (["Hunchback HBK-4G"], ["Catapult CPLT-C1"])
LANCES = (["Hatchetman HCT-3F", "Jenner JR7-D", "Rifleman RFL-3N"], ["Atlas AS7-D", "Catapult CPLT-C1"])
# Advice that does not fit a game of two named sides whose observations are a dictionary.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


def play(env, policy, **reset):
    """Each agent's last reward and info."""
    env.reset(**reset)
    ends = {}
    for agent in env.agent_iter():
        observation, reward, has_ended, is_cut_off, info = env.last()
        if has_ended or is_cut_off:
            ends[agent] = reward, info
        env.step(None if agent in ends else policy(observation["observation"], observation["action_mask"]))
    return ends


@pytest.mark.parametrize(("sides", "tactics"), [(DUEL, {}), (LANCES, {}), (DUEL, {"a": "veteran"})])
def test_pettingzoos_checks(sides, tactics):
    def new():
        return MechEnv(*sides, tactics=tactics, rules="standard", map="woods", max_turns=12)

    api_test(new(), num_cycles=500)
    seed_test(new, num_cycles=200)


def test_a_policy_plays_the_same_games_here_and_in_a_tournament():
    def by_checksum(observation, mask):
        legal = np.flatnonzero(mask)
        return legal[zlib.crc32(observation.tobytes()) % len(legal)]

    setting = {"rules": "standard", "map": "random"}
    sides = [{"units": LANCES[0], "tactic": "veteran"}, {"units": LANCES[1], "tactic": "mine"}]
    scenario = {"game": "mech", "side": sides, "games": 6, "seed": 3, "per_game": True, **setting}
    env = MechEnv(*LANCES, tactics={"a": "veteran"}, **setting)
    for row in cannonade.run(scenario, policies={"mine": by_checksum}).tables["games"]:
        reward, info = play(env, by_checksum, seed=3, options={"game": row["game"]})["b"]
        assert info == {key: row[key] for key in ("game", "seed", "winner", "turns")}
        assert reward == {"a": -1, "draw": 0, "b": 1}[row["winner"]]


@pytest.mark.parametrize("rules", ["primer", "standard", "core"])
def test_the_rules_accept_every_action_that_the_mask_allows(rules):
    env = MechEnv(*LANCES, rules=rules, map="random:width=7:height=7")
    luck, taken = np.random.default_rng(1), set()
    numbers = env.split_actions(np.arange(env.action_space("a").n))

    def any_kind(_, mask):
        legal = {kind: actions[mask[actions] == 1] for kind, actions in numbers.items()}
        kind = luck.choice([kind for kind, actions in legal.items() if len(actions)])
        taken.add(kind)
        action = luck.choice(legal[kind])
        assert env.describe(action)
        return action

    for seed in range(15):
        play(env, any_kind, seed=seed)
    assert taken >= {"pass", "mover", "stance", "shot", "strike", "stand", "drop", "move"}
    assert ("ram" in taken) == (rules != "primer")


def test_a_mixed_battle_has_further_actions_and_observations():
    sides = (["Warrior Attack Helicopter H-7", "Manticore Heavy Tank"], ["Jenner JR7-D"])
    api_test(MechEnv(*sides, rules="standard", map="town", max_turns=6), num_cycles=200)
    env = MechEnv(*sides, rules="standard", map="town")
    env.reset(seed=1)
    seen = env.split(env.last()[0]["observation"])
    assert seen["terrain"].shape == (17, 16, 6) and seen["terrain"][:, :, 0].any()
    assert sorted(seen["vehicles"][:, :, 0].flat) == [0, 0, 1, 4]
    assert "move_above" in env.split_actions(env.last()[0]["action_mask"])


def test_an_observation_shows_both_sides_and_the_odds_of_each_shot():
    a = [{"unit": "Hunchback HBK-4G", "at": "0805", "facing": "N", "gunnery": 3}]
    b = [{"unit": "Catapult CPLT-C1", "at": "0802", "facing": "S"}]
    env = MechEnv(a, b, tactics={"b": "dummy"}, rules="standard", render_mode="ansi")
    env.reset(seed=1)
    while not env.split_actions(env.observe("a")["action_mask"])["shot"].any():
        env.step(0)
    parts = env.split(env.observe("a")["observation"])
    own, enemy = (dict(zip(env.UNIT_FIELDS, side[0], strict=True)) for side in parts["units"])
    assert [own[key] for key in ("deciding", "column", "row", "tons", "gunnery")] == [1, 7, 4, 50, 3]
    assert [enemy[key] for key in ("deciding", "row", "tons", "jump_mp")] == [0, 1, 65, 4]
    # At short range and standing still, the autocannon needs 3 or more on two dice.
    assert max(parts["odds"].tolist(), key=lambda odds: odds[1]) == pytest.approx([35 / 36, 20, 7])
    assert "A1↑" in env.render()
    with pytest.raises(cannonade.InputError, match="not legal now"):
        env.step(env.action_space("a").n - 1)
    with pytest.raises(cannonade.CannonadeError, match="thread"):
        ThreadPoolExecutor().submit(env.observe, "a").result()


@pytest.mark.parametrize(
    ("a", "options", "words"),
    [
        (["Hunchbak HBK-4G"], {}, "did you mean"),
        ([], {}, "empty"),
        (DUEL[0], {"tactics": {"c": "veteran"}}, "the sides are"),
        (DUEL[0], {"tactics": {"a": "veteran", "b": "ace"}}, "nobody is left"),
        (DUEL[0], {"mapp": "woods"}, "did you mean `map`"),
    ],
)
def test_bad_settings_are_refused(a, options, words):
    with pytest.raises(cannonade.InputError, match=words):
        MechEnv(a, DUEL[1], **options)
