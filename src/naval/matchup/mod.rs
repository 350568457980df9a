//! The two kinds of matchup: one AI sinks a fleet, or two players take turns until one has.
//! A batch goes to the lanes where they cover it, and otherwise to the plain loop.

mod duel;
mod forfeit;
mod plain;
mod player;
mod solo;

pub(crate) use duel::{Duel, DuelRecord};
pub(crate) use forfeit::Forfeit;
pub(crate) use player::Player;
pub(crate) use solo::{Solo, SoloRecord};
