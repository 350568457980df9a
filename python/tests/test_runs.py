"""The installed package against the program, which CANNONADE names."""

import gc
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import cannonade

PROGRAM = Path(os.environ.get("CANNONADE", "target/debug/cannonade")).resolve()
ADMIRAL = {"game": "naval", "ais": ["admiral"], "games": 1000}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*arguments, program=PROGRAM):
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=True).stdout


def tables(command):
    return json.loads(printed(*command.split(), "--format", "json"))


def test_runs_and_studies_give_the_programs_figures():
    assert cannonade.run(ADMIRAL, per_game=True).tables == tables(
        "naval --ai admiral --games 1000 --per-game"
    )
    assert cannonade.run("mech-duel", games=20, seed=7).tables == tables("run mech-duel --games 20 --seed 7")
    compared = cannonade.compare("admiral", "sailor", touching=True, fleet=[4, 3])
    assert compared.tables == tables("compare --a admiral --b sailor --touching true --fleet 4,3")
    tuned = cannonade.tune(
        {"blunder": (0, 1)}, ADMIRAL | {"games": None}, games=20, target={"shots_mean": 70}
    )
    assert tuned.tables == tables("tune --ai admiral --param blunder=0..1 --games 20 --target shots_mean=70")


def test_the_package_installs_the_program():
    installed = Path(sys.executable).with_name("cannonade")
    command = ["naval", "--games", "100", "--format", "csv"]
    assert printed(*command, program=installed) == printed(*command)
    assert (
        subprocess.run([installed, "naval", "--ai", "nobody"], capture_output=True, check=False).returncode
        == 2
    )


def test_results_replay_and_leave_nothing_behind_unless_asked():
    results = cannonade.run(ADMIRAL, per_game=True)
    row, events = results.tables["games"][3], results.replay(game=3)
    assert events[-1] == {"event": "end", **row}
    assert events == results.replay(seed=row["seed"])
    assert row["seed"] in results.narrate(game=3)
    assert "admiral" in results.text()
    assert results.to_pandas("games")["shots"].mean() == pytest.approx(
        results.tables["summary"][0]["shots_mean"]
    )
    folder = results.folder
    del results
    gc.collect()
    assert not folder.exists() and os.listdir() == []
    cannonade.run(ADMIRAL, out="-kept")
    assert cannonade.run(ADMIRAL, out="-kept", resume=True, games=2000).tables["summary"][0]["games"] == 2000


def test_a_dictionary_keeps_any_text_and_finds_files_from_the_working_folder():
    Path("fleet.txt").write_text("A1-B1")
    name = 'a "name"\n\\ of 🚢 \x7f.'
    player = {"name": name, "ai": "admiral", "placement": "file:path=fleet.txt"}
    scenario = {"game": "naval", "rules": {"fleet": (2,)}, "mode": "solo", "player": [player], "seed": 2**64 - 1}
    assert cannonade.run(scenario, games=2).tables["summary"][0]["player"] == name


@pytest.mark.parametrize(
    ("scenario", "options", "words"),
    [
        (ADMIRAL | {"ais": ["admirl"]}, {}, "^unknown AI `admirl`; did you mean `admiral`"),
        (ADMIRAL | {"ais": object()}, {}, "holds text"),
        ("nowhere.toml", {}, "nowhere.toml"),
        (ADMIRAL, {"gmes": 5}, "--gmes"),
        (ADMIRAL, {"games": -1}, "--games"),
        (ADMIRAL, {"format": "csv"}, "does not apply"),
    ],
)
def test_bad_input_raises_and_prints_nothing(scenario, options, words, capfd):
    with pytest.raises(cannonade.InputError, match=words):
        cannonade.run(scenario, **options)
    assert capfd.readouterr() == ("", "")


def test_a_warning_is_pythons():
    with pytest.warns(cannonade.CannonadeWarning, match="`games` does not apply") as caught:
        cannonade.compare("admiral", "sailor", ADMIRAL)
    assert caught[0].filename == __file__


def test_other_threads_run_meanwhile_and_ctrl_c_stops_a_run_that_can_go_on():
    def interrupt():
        while not Path("r/run.json").exists():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        cannonade.run(ADMIRAL, games=10**11, out="r")
    games = json.loads(Path("r/run.json").read_text())["tallies"][0].get("games", 0) + 10
    resumed = cannonade.run(ADMIRAL, games=games, out="r", resume=True)
    assert resumed.tables == cannonade.run(ADMIRAL, games=games).tables


@pytest.mark.parametrize("scenario", [ADMIRAL | {"ais": ["mine"]}, "mech-mirror"])
def test_a_policy_at_fault_stops_the_run(scenario):
    options = {"tactic": "mine"} if scenario == "mech-mirror" else {}
    with pytest.raises(ZeroDivisionError):
        cannonade.run(scenario, policies={"mine": lambda *_: 1 // 0}, **options)
    with pytest.raises(cannonade.CannonadeError, match="its mask rules out"):
        cannonade.run(scenario, policies={"mine": lambda *_: -1}, **options)


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    blocks = [part.partition("```")[0] for part in manual.split("```python\n")[1:]]
    Path("manual.py").write_text("\n".join(blocks), encoding="utf-8")
    output = printed("-X", "utf8", "manual.py", program=sys.executable)
    assert "afloat: 4 3 3" in output and "mine" in output
