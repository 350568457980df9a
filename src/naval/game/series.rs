//! What a strategy is told beyond its own shots: where it sits, and how a game went.

use crate::base::game::Side;
use crate::naval::board::Cell;

/// The place of a strategy in the games that it is about to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub(crate) side: Side,
    pub(crate) series: Option<u64>,
}

impl Seat {
    /// The number of games, if they are one series against one opponent. Only then may the
    /// strategy remember them.
    #[must_use]
    pub fn series(self) -> Option<u64> {
        self.series
    }
}

/// A finished game, as one side may know it. The enemy's fleet is not in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Debrief<'a> {
    /// Whether this side won. In a solo game the shooter does, unless it forfeits.
    pub won: bool,
    /// This side's shots, in order.
    pub shots: &'a [Cell],
    /// The enemy's shots at this side's fleet, in order.
    pub enemy_shots: &'a [Cell],
}
