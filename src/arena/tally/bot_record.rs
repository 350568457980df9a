//! How a bot behaved in a run. It holds times, so it stays out of the tallies.

use serde::{Deserialize, Serialize};

use super::Merge;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BotRecord {
    /// The moves that it was asked for.
    pub moves: u64,
    /// From each request to its answer, in all.
    pub microseconds: u64,
    pub slowest_microseconds: u64,
    /// Why it was disqualified, if it was.
    pub disqualified: Option<String>,
}

impl Merge for BotRecord {
    fn merge(&mut self, other: &BotRecord) {
        self.moves += other.moves;
        self.microseconds += other.microseconds;
        self.slowest_microseconds = self.slowest_microseconds.max(other.slowest_microseconds);
        self.disqualified = self.disqualified.take().or(other.disqualified.clone());
    }
}
