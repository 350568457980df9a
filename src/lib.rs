//! Seeded Battleship and BattleTech tournaments.

mod game;
pub mod mech;
pub mod naval;
mod problem;
mod rng;
#[cfg(test)]
mod shared_files;
mod spec;

pub use game::Side;
pub use problem::Problem;
pub use rng::{Random, Seed};
