//! What the games of one matchup add up to. Everything is an integer, so that tallies from any
//! threads or shards merge to the same bytes; floating point begins with the figures derived here.

mod bot_record;
mod counts;
mod game_data;
mod notable;
mod series;

use serde::{Deserialize, Serialize};

pub use self::bot_record::BotRecord;
pub use self::counts::{Histogram, Merge, Ratio, grown_to};
pub use self::game_data::{Data, Details, GameData};
pub use self::notable::{Forfeited, Forfeits, Notable, Notables};
use self::series::SeriesTally;
use super::stats::Estimate;
use super::stats::rating::{GROUPS, MIN_GROUPS, Points};
use crate::base::game::{BySide, Side};
pub(crate) use counts::merge_fields;

/// One matchup's totals. What its game does not count stays empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub games: u64,
    /// In the game's own unit, such as shots or turns.
    pub lengths: Histogram,
    pub notable: Notables,
    pub timeouts: u64,
    pub groups: Vec<Points>,
    pub sides: BySide<SideTally>,
    pub forfeited: Forfeits,
    #[serde(skip_serializing_if = "SeriesTally::is_empty")]
    pub series: SeriesTally,
}
merge_fields!(Tally {
    games,
    lengths,
    notable,
    timeouts,
    groups,
    sides,
    forfeited,
    series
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
    #[serde(rename = "force", skip_serializing_if = "Details::is_empty")]
    pub details: Details,
}
merge_fields!(SideTally {
    wins,
    games_opening,
    wins_opening,
    forfeits,
    accuracy,
    shots_to_win,
    details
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

    /// Counts a game that `side` forfeited. `moves` gives what the game needs to replay it.
    #[cold]
    pub fn add_forfeit(&mut self, game: u64, side: Side, reason: &str, moves: &impl Serialize) {
        self.sides[side].forfeits += 1;
        self.forfeited.add(|| Forfeited {
            game,
            side,
            reason: reason.to_owned(),
            moves: serde_json::to_value(moves).expect("moves are plain data"),
        });
    }

    pub fn draws(&self) -> u64 {
        self.games - self.sides.a.wins - self.sides.b.wins
    }

    pub fn win_rate(&self, side: Side) -> Option<Estimate> {
        self.share(
            self.sides[side].wins,
            self.games,
            &self.series.sides[side].wins,
        )
    }

    pub fn score(&self, side: Side) -> Option<Estimate> {
        match self.series.is_empty() {
            true => Estimate::score(self.sides[side].wins, self.draws(), self.games),
            false => self.series.sides[side].score.share_of_series(self.games),
        }
    }

    /// Side `a`'s score, where this pools so many matchups on the same seeds. Their luck may go
    /// together, so the interval is that of the groups of seeds wherever that is the wider.
    pub fn score_over(&self, matchups: usize) -> Option<Estimate> {
        let plain = self.score(Side::A)?;
        let groups = self.groups.iter().filter(|it| it.games > 0);
        let count = groups.clone().count();
        if matchups == 1 || count < MIN_GROUPS {
            return Some(plain.over_shared_seeds(matchups).within(0.0, 1.0));
        }
        let miss = |it: &Points| {
            (it.halves as f64 / 2.0 - plain.value * it.games as f64) / self.games as f64
        };
        let variance =
            groups.map(|it| miss(it) * miss(it)).sum::<f64>() * count as f64 / (count - 1) as f64;
        let grouped = Estimate::sampled(plain.value, variance, count as u64).within(0.0, 1.0);
        Some(if grouped.margin() > plain.margin() {
            grouped
        } else {
            plain
        })
    }

    /// Side `a`'s results in all the games.
    pub fn points(&self) -> Points {
        Points {
            games: self.games,
            halves: 2 * self.sides.a.wins + self.draws(),
        }
    }

    /// The share of games won by whichever side opened.
    pub fn opener_win_rate(&self) -> Option<Estimate> {
        let wins = self.sides.a.wins_opening + self.sides.b.wins_opening;
        self.share(wins, self.games, &self.series.opener_wins)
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
