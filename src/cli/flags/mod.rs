//! Flags that several commands share. A flag overrides the scenario file.

mod any_game;
pub mod bots;
mod mech;
mod naval;
mod play;

pub use self::any_game::{GameFlags, open_scenario};
pub use self::mech::{BattleFlags, FilterFlags, UnitFlags};
pub use self::naval::{NavalRuleFlags, PlayerFlags};
pub use self::play::{BatchFlags, Format, PlayFlags};
