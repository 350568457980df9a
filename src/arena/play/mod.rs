//! Plays games: the threads, the matchups, and what is kept of each finished game.

mod external;
mod matchup;
mod outcome;
mod pool;

pub use self::external::ExternalPlayers;
pub use self::matchup::{Matchup, PerGame, Replay, RowFormat};
pub use self::outcome::{Field, Fields, Outcome};
pub use self::pool::{Ending, Pool, Quota, Total, Watcher};
