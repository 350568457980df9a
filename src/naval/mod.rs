//! Battleship: the rules, the shooters and the placements.
//!
//! A strategy written outside the crate implements [`Shooter`] or [`Placer`].

mod ai;
mod battle;
mod bitboard;
mod cell;
mod chart;
mod cpu;
mod event;
mod field;
mod lanes;
mod layout;
mod matchup;
mod packing;
mod placement;
mod posterior;
mod rules;
mod script;
mod ship;
mod spots;
#[cfg(test)]
mod tests;
mod view;
mod word;
mod wrecks;

pub use ai::Shooter;
pub use cell::Cell;
pub use event::ShotResult;
pub use placement::Placer;
pub use rules::Rules;
pub use ship::Ship;
pub use view::{Shot, View};

pub(crate) use ai::{AIS, Ai};
pub(crate) use event::Event;
pub(crate) use layout::Layout;
pub(crate) use matchup::{Duel, DuelRecord, Player, Solo, SoloRecord};
pub(crate) use placement::{PLACEMENTS, Placement, read_ships};
pub(crate) use rules::{PRESETS, Settings, Sunk};
pub(crate) use script::Forfeit;
