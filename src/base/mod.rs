//! What every layer uses: the error type, seeds, strategy names, and the traits of a game.

pub mod cpu;
pub mod game;
pub mod layer;
#[cfg(feature = "embedding")]
pub mod policy;
pub mod problem;
pub mod rng;
pub mod spec;
pub mod text;
