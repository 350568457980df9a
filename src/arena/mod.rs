//! Plays the games: what to play, on how many threads, and what the results add up to. It names no
//! game: each comes in through [`Setting`].

#[cfg(test)]
mod coverage;
pub mod plan;
mod play;
mod run;
pub mod stats;
pub mod tally;

pub use self::plan::Lineup;
pub use self::play::{
    Ending, ExternalPlayers, Field, Fields, Matchup, Outcome, PerGame, Pool, Quota, Replay,
    RowFormat, Total, Watcher,
};
pub use self::run::{Run, Standing};
