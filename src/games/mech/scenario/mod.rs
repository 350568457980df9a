//! The scenario keys of BattleTech, and how they become a plan.

mod change;
mod draft;
mod keys;
mod library;
pub mod maps;
pub mod mech_values;
pub mod mms;
mod pool;
mod sides;
mod unit_state;
mod write;

pub use self::change::{Change, Newcomer};
pub use self::draft::{Filter, MechDraft, Roster, SideDraft};
pub use self::keys::{MECH_KEYS, read_mech};
pub use self::library::Library;
pub use self::pool::UnitPool;
pub use self::write::scenario_keys;
