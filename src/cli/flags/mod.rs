//! Flags that several commands share. A flag overrides the scenario file.

mod any_game;
pub mod bots;
mod mech;
mod naval;
mod play;

pub use any_game::{GameFlags, open_scenario};
pub use mech::{BattleFlags, FilterFlags, UnitFlags};
pub use naval::{BoardFlags, NavalRuleFlags, PlayerFlags};
pub use play::{BatchFlags, Format, PlayFlags, matchup_number};
