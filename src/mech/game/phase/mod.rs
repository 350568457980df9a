//! The phases of a turn: who may act in each, and the checks on their orders.

mod end;
mod fire;
mod fire_control;
mod heat;
mod initiative;
mod move_checks;
mod movement;
mod physical;
mod start;

pub(super) use self::movement::Progress;
