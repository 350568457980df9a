//! The scenario keys of Battleship, and how they become a plan.

mod draft;
mod keys;
pub mod naval_values;
mod players;

pub use self::draft::{Mode, NavalDraft, RulesDraft};
pub use self::keys::{NAVAL_KEYS, read_naval};
pub use self::players::{OwnFleet, resolve_ai, typed_placement};
