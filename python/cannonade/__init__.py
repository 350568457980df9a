"""Seeded Battleship and BattleTech tournaments.

>>> results = run({"game": "naval", "ais": ["admiral"], "games": 1000})
>>> results.tables["summary"][0]["games"]
1000

`cannonade.envs` has environments for Gymnasium and PettingZoo.
"""

from . import _native
from ._command import Policy
from ._errors import CannonadeError, CannonadeWarning, InputError
from ._results import Results, Row
from ._runs import compare, run, study, tune
from ._scenario import Scenario

__version__ = _native.VERSION
__all__ = [
    "CannonadeError",
    "CannonadeWarning",
    "InputError",
    "Policy",
    "Results",
    "Row",
    "Scenario",
    "compare",
    "run",
    "study",
    "tune",
]
