//! The phases of a turn: who may act in each, and the checks on their orders.

mod end;
mod fire;
mod heat;
mod initiative;
mod movement;
mod physical;
mod stealth;

pub(super) use self::movement::Progress;
