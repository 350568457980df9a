"""Environments: Battleship for Gymnasium, and BattleTech for PettingZoo."""

from typing import TYPE_CHECKING

try:
    import gymnasium
except ImportError as error:
    raise ImportError("`cannonade.envs` needs Gymnasium: install `cannonade[gymnasium]`") from error

from .battleship import BattleshipEnv, BattleshipVectorEnv

if TYPE_CHECKING:
    from .mech import MechEnv

__all__ = ["BattleshipEnv", "BattleshipVectorEnv", "MechEnv"]

gymnasium.register(
    "cannonade/Battleship-v0",
    entry_point="cannonade.envs:BattleshipEnv",
    vector_entry_point="cannonade.envs:BattleshipVectorEnv",
)


def __getattr__(name: str) -> object:
    """Only those who use `MechEnv` need PettingZoo."""
    if name != "MechEnv":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        from .mech import MechEnv
    except ImportError as error:
        raise ImportError("`MechEnv` needs PettingZoo: install `cannonade[pettingzoo]`") from error
    return MechEnv
