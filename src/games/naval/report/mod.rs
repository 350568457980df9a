//! The tables, pictures and replays of Battleship runs.

mod cell_shares;
pub mod chances;
mod duel;
mod finding;
mod log;
mod matrix;
mod narration;
pub mod review;
mod rules;
mod sections;
mod solo;
mod viewer;

pub use self::duel::DuelPresentation;
pub use self::log::{Sign, cells_in_words};
pub use self::rules::naval_rules_in_words;
pub use self::solo::{EQUILIBRIUM, SoloPresentation};
