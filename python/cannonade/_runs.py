"""Runs and studies."""

import json
import os
import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path

from ._command import Policy, command, flags
from ._errors import InputError
from ._results import Results
from ._scenario import Scenario, to_toml

_BOT_OPTIONS = ("bot", "bots", "move_time", "start_time")


def run(scenario: Scenario, *, policies: Mapping[str, Policy] | None = None, **options: object) -> Results:
    """Plays a scenario. The options are the flags of `cannonade run`, such as `games`, `seed` and `out`.

    Each of `policies` may be named in the scenario, as a Battleship AI or as a BattleTech tactic.
    """
    return _play("run", [scenario], policies or {}, options)


def compare(
    a: str,
    b: str,
    scenario: Scenario | None = None,
    *,
    policies: Mapping[str, Policy] | None = None,
    **options: object,
) -> Results:
    """Plays A and B on the same seeds until it is clear which is better: see `tables["comparison"]`."""
    return _play(
        "compare", [] if scenario is None else [scenario], policies or {}, {"a": a, "b": b, **options}
    )


def tune(
    ranges: Mapping[str, tuple[float, float]],
    scenario: Scenario | None = None,
    *,
    policies: Mapping[str, Policy] | None = None,
    **options: object,
) -> Results:
    """Searches these ranges for the first player's best parameters, or for those that meet `target`."""
    param = {name: f"{low}..{high}" for name, (low, high) in ranges.items()}
    return _play("tune", [] if scenario is None else [scenario], policies or {}, {"param": param, **options})


def study(
    name: str, /, *arguments: Scenario, policies: Mapping[str, Policy] | None = None, **options: object
) -> Results:
    """Any command that plays games, with its arguments and its flags."""
    return _play(name, list(arguments), policies or {}, options)


def _play(
    name: str, arguments: list[Scenario], policies: Mapping[str, Policy], options: dict[str, object]
) -> Results:
    for option in {"format", "quiet", "replay"} & options.keys():
        raise InputError(f"`{option}` does not apply here: the results have `tables` and `replay`")
    if policies:
        # Only one thread at a time can run Python.
        options.setdefault("threads", 1)
    scratch = Path(tempfile.mkdtemp(prefix="cannonade-"))
    try:
        file = scratch / "scenario.toml"
        words = [_argument(argument, file) for argument in arguments]
        if options.get("out") is None and options.get("resume"):
            raise InputError("`resume` needs `out`, the results folder to go on with")
        folder = Path(str(options.pop("out", None) or scratch / "results")).absolute()
        given = flags({**options, "out": folder, "format": "json", "quiet": True})
        tables = json.loads(command([name, *given, "--", *words], policies, hidden_file=str(file)))
    except BaseException:
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    results = Results(tables, folder, dict(policies), flags({key: options.get(key) for key in _BOT_OPTIONS}))
    weakref.finalize(results, _remove, scratch, os.getpid())
    return results


def _argument(argument: Scenario, file: Path) -> str:
    if not isinstance(argument, Mapping):
        return os.fspath(argument)
    root = Path(argument.get("root") or "").absolute()
    file.write_text(to_toml({**argument, "root": root}), encoding="utf-8")
    return str(file)


def _remove(scratch: Path, owner: int) -> None:
    # A forked child inherits the finaliser, and must leave its parent's folder alone.
    if os.getpid() == owner:
        shutil.rmtree(scratch, ignore_errors=True)
