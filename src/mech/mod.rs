//! BattleTech.
