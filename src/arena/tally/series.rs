//! Intervals for games that come in series. Players who remember make the games of a series depend
//! on each other, so the series is the observation, and every figure a ratio of its totals.

use serde::{Deserialize, Serialize};

use super::{Histogram, Ratio, Tally, grown_to, merge_fields};
use crate::arena::stats::Estimate;
use crate::arena::stats::rating::{GROUPS, Points};
use crate::base::game::{BySide, Side};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeriesTally {
    pub length: Ratio,
    pub opener_wins: Ratio,
    pub sides: BySide<SideSeries>,
}
merge_fields!(SeriesTally {
    length,
    opener_wins,
    sides
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SideSeries {
    pub wins: Ratio,
    /// Half-points, out of two a game.
    pub score: Ratio,
    pub wins_opening: Ratio,
    pub accuracy: Ratio,
    pub shots_to_win: Ratio,
}
merge_fields!(SideSeries {
    wins,
    score,
    wins_opening,
    accuracy,
    shots_to_win
});

impl SeriesTally {
    pub fn is_empty(&self) -> bool {
        self.length.games == 0
    }
}

impl Tally {
    /// Makes one observation of these games, which are the whole of series number `series`.
    pub fn into_series(mut self, series: u64) -> Tally {
        let mean = |values: &Histogram| Ratio::of(values.total(), values.games());
        let opener_wins = self.sides.a.wins_opening + self.sides.b.wins_opening;
        self.series = SeriesTally {
            length: mean(&self.lengths),
            opener_wins: Ratio::of(opener_wins, self.games),
            sides: BySide::from_fn(|side| {
                let own = &self.sides[side];
                SideSeries {
                    wins: Ratio::of(own.wins, self.games),
                    score: Ratio::of(2 * own.wins + self.draws(), 2 * self.games),
                    wins_opening: Ratio::of(own.wins_opening, own.games_opening),
                    accuracy: Ratio::of(own.accuracy.hits, own.accuracy.shots),
                    shots_to_win: mean(&own.shots_to_win),
                }
            }),
        };
        // The jackknife of the ratings must leave out whole series.
        for Points { games, halves } in std::mem::take(&mut self.groups) {
            let group = grown_to(&mut self.groups, (series % GROUPS as u64) as usize);
            group.games += games;
            group.halves += halves;
        }
        self
    }

    /// The series, or if there are none the games.
    pub fn observations(&self) -> u64 {
        match self.series.length.games {
            0 => self.games,
            series => series,
        }
    }

    pub fn mean_length(&self) -> Option<Estimate> {
        self.mean(&self.lengths, &self.series.length)
    }

    pub fn mean_shots_to_win(&self, side: Side) -> Option<Estimate> {
        let by_series = &self.series.sides[side].shots_to_win;
        self.mean(&self.sides[side].shots_to_win, by_series)
    }

    pub fn accuracy(&self, side: Side) -> Option<Estimate> {
        match self.series.is_empty() {
            true => self.sides[side].accuracy.estimate(),
            false => self.series.sides[side].accuracy.estimate(),
        }
    }

    /// The share that `side` won of the games that it opened.
    pub fn win_rate_opening(&self, side: Side) -> Option<Estimate> {
        let own = &self.sides[side];
        let by_series = &self.series.sides[side].wins_opening;
        self.share(own.wins_opening, own.games_opening, by_series)
    }

    /// For a share that is not counted by series, and whose interval took each game on its own. The
    /// games of a series may all go alike, so it is widened to what one game of each would give.
    pub fn widened(&self, share: Option<Estimate>) -> Option<Estimate> {
        match self.series.is_empty() {
            true => share,
            false => {
                let length = self.games / self.observations();
                Some(share?.over_shared_seeds(length as usize).within(0.0, 1.0))
            }
        }
    }

    pub(super) fn share(&self, count: u64, games: u64, by_series: &Ratio) -> Option<Estimate> {
        match self.series.is_empty() {
            true => Estimate::share(count, games),
            false => by_series.share_of_series(games),
        }
    }

    fn mean(&self, by_game: &Histogram, by_series: &Ratio) -> Option<Estimate> {
        match self.series.is_empty() {
            true => by_game.mean(),
            false => Some(by_series.unbounded()?.within(0.0, f64::INFINITY)),
        }
    }
}
