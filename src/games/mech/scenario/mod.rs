//! The scenario keys of BattleTech, and how they become a plan.

mod draft;
mod keys;
mod library;
pub mod maps;
pub mod mech_values;
pub mod mms;
mod sides;
mod unit_state;
mod write;

pub use self::draft::{Filter, MechDraft, Roster, SideDraft};
pub use self::keys::{MECH_KEYS, read_mech};
pub use self::library::Library;
