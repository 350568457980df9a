//! What the games of one matchup add up to. Everything is an integer, so that tallies from any
//! threads or shards merge to the same bytes; floating point begins with the figures derived here.

mod counts;
mod mech;
mod notable;

use serde::{Deserialize, Serialize};

pub(crate) use counts::merge_fields;
pub use counts::{Histogram, Merge, Points, Ratio};
pub use mech::{ForceTally, TurnTally, UnitTally, WeaponTally};
pub use notable::{Forfeited, Forfeits, Notable, Notables};

use super::stats::Estimate;
use crate::base::game::{BySide, Side};

/// Results are also kept for this many groups of games, for the intervals of ratings.
pub const GROUPS: usize = 40;

/// One matchup's totals. What its kind of game does not count stays empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub games: u64,
    /// Shots (solo), both sides' shots (duel) or turns (mech).
    pub lengths: Histogram,
    pub notable: Notables,
    pub timeouts: u64,
    pub groups: Vec<Points>,
    pub sides: BySide<SideTally>,
    pub forfeited: Forfeits,
}
merge_fields!(Tally {
    games,
    lengths,
    notable,
    timeouts,
    groups,
    sides,
    forfeited
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SideTally {
    pub wins: u64,
    pub games_opening: u64,
    pub wins_opening: u64,
    pub forfeits: u64,
    pub accuracy: Ratio,
    pub shots_to_win: Histogram,
    #[serde(skip_serializing_if = "ForceTally::is_empty")]
    pub force: ForceTally,
}
merge_fields!(SideTally {
    wins,
    games_opening,
    wins_opening,
    forfeits,
    accuracy,
    shots_to_win,
    force
});

impl<T: Merge> Merge for BySide<T> {
    fn merge(&mut self, other: &Self) {
        self.a.merge(&other.a);
        self.b.merge(&other.b);
    }
}

impl Tally {
    /// The games of several matchups together.
    pub fn pooled(tallies: &[Tally]) -> Tally {
        let mut pooled = Tally::default();
        tallies.iter().for_each(|tally| pooled.merge(tally));
        pooled
    }

    /// Counts the result of game number `game` of a two-sided matchup.
    #[inline]
    pub fn add_result(&mut self, game: u64, winner: Option<Side>) {
        // Games 2k and 2k + 1 stay together, so that both sides open equally often in a group.
        let group = counts::grown_to(&mut self.groups, (game / 2 % GROUPS as u64) as usize);
        group.games += 1;
        group.halves += u64::from(halves(winner));
        if let Some(winner) = winner {
            self.sides[winner].wins += 1;
        }
    }

    pub fn draws(&self) -> u64 {
        self.games - self.sides.a.wins - self.sides.b.wins
    }

    pub fn win_rate(&self, side: Side) -> Option<Estimate> {
        Estimate::share(self.sides[side].wins, self.games)
    }

    pub fn score(&self, side: Side) -> Option<Estimate> {
        Estimate::score(self.sides[side].wins, self.draws(), self.games)
    }

    /// The share of games won by whichever side opened.
    pub fn opener_win_rate(&self) -> Option<Estimate> {
        let wins = self.sides.a.wins_opening + self.sides.b.wins_opening;
        Estimate::share(wins, self.games)
    }

    pub fn heat_failure_rate(&self, side: Side) -> Option<Estimate> {
        Estimate::share(self.sides[side].force.heat_failure_games, self.games)
    }

    /// A total as a mean for each game.
    pub fn per_game(&self, total: u64) -> Option<f64> {
        (self.games > 0).then(|| total as f64 / self.games as f64)
    }
}

/// Side `a`'s half-points for a result.
#[inline]
pub fn halves(winner: Option<Side>) -> u32 {
    match winner {
        Some(Side::A) => 2,
        None => 1,
        Some(Side::B) => 0,
    }
}
