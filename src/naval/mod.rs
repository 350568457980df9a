//! Battleship: the rules, the AIs and the placements.
//!
//! A strategy written outside the crate implements [`Shooter`] or [`Placer`].

// Each folder uses only those above it.
mod simd;

mod board;

mod rules;

mod game;

mod placement;

mod position;

mod ai;

mod lanes;

mod matchup;

#[cfg(feature = "embedding")]
pub(crate) mod environment;

#[cfg(any(test, feature = "training"))]
pub(crate) mod learning;

#[cfg(test)]
mod tests;

pub use ai::Shooter;
pub use board::{Cell, Ship};
pub use game::{Debrief, Seat, Shot, ShotResult, View};
pub use placement::Placer;
pub use rules::Rules;

pub(crate) use ai::{AIS, Ai, CUSTOM_AI, blunder_shot, fill_salvo};
pub(crate) use board::read_cells;
pub(crate) use game::Event;
pub(crate) use matchup::{Duel, DuelRecord, Forfeit, Player, Solo, SoloRecord};
pub(crate) use placement::{PLACEMENTS, Placement, read_ships};
pub(crate) use position::{Chances, Effort, Grade, GradedShot, Position, Verdict};
pub(crate) use rules::{Layout, PRESETS, Salvo, Settings, Sunk};
