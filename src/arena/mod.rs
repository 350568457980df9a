//! Plays the games: what to play, on how many threads, and what the results add up to.

mod batch;
pub mod compare;
mod guests;
mod matchup;
mod matrix;
mod outcome;
pub mod plan;
mod run;
pub mod stats;
pub mod survey;
pub mod tally;
pub mod tune;

pub use batch::{Ending, Pool, Watcher};
pub use guests::Guests;
pub use matchup::{Events, Lineup, Replay};
pub use matrix::Matrix;
pub use outcome::Field;
pub use run::{Findings, Run, Standing};
