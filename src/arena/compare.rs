//! Two players on the same seeds, until one is shown better or the two equal.
//!
//! The plan's first half of matchups are A's and its second half B's, against the same
//! opposition. One observation is A's figure minus B's on one seed, averaged over that opposition.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::batch::{Ending, Pool, Quota, Total, Watcher};
use super::matchup::{Extra, Lineup};
use super::plan::Kind;
use super::run::Run;
use super::stats::{Estimate, sequential};
use super::tally::{Merge, Tally, merge_fields};
use crate::base::problem::Problem;
use crate::base::rng::Seed;

const WIDEST_KEPT: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub a: String,
    pub b: String,
    /// A difference within this, either way, counts as none.
    pub margin: f64,
    pub higher_is_better: bool,
    pub difference: Difference,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    A,
    B,
    Equal,
    Undecided,
}

/// When a comparison ends, short of its plan's games.
#[derive(Clone, Copy)]
pub enum Stop {
    Never,
    /// Once there is a verdict, and the difference is known to `precision` if that is given.
    AtVerdict {
        precision: Option<f64>,
    },
}

/// The paired differences, as whole numbers: each is doubled, and summed over the opposition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    opponents: u64,
    pub games: u64,
    sum: i64,
    squares: u128,
    /// Game numbers with their differences, widest first.
    widest: Vec<(u64, i64)>,
}

/// The running total of a comparison.
#[derive(Default)]
pub struct Paired {
    tallies: Vec<Tally>,
    difference: Difference,
}
merge_fields!(Paired {
    tallies,
    difference
});

impl Total for Paired {
    fn games(&self) -> u64 {
        self.difference.games
    }
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Verdict::A => "a",
            Verdict::B => "b",
            Verdict::Equal => "equal",
            Verdict::Undecided => "undecided",
        }
    }
}

impl Difference {
    pub fn new(opponents: u64) -> Difference {
        Difference {
            opponents,
            ..Difference::default()
        }
    }

    pub fn add(&mut self, game: u64, difference: i64) {
        self.games += 1;
        self.sum += difference;
        self.squares += u128::from(difference.unsigned_abs()).pow(2);
        let to_beat = self.widest.get(WIDEST_KEPT - 1).map_or(0, |last| last.1);
        if difference.abs() > to_beat.abs() {
            self.keep_widest(&[(game, difference)]);
        }
    }

    fn keep_widest(&mut self, more: &[(u64, i64)]) {
        self.widest.extend(more);
        self.widest
            .sort_by_key(|&(game, difference)| (Reverse(difference.abs()), game));
        self.widest.truncate(WIDEST_KEPT);
    }

    /// How many stored units make one shot, or one win.
    fn scale(&self) -> f64 {
        2.0 * self.opponents as f64
    }

    /// The numbers of the games in which A and B differed most, and by how much.
    pub fn widest(&self) -> impl Iterator<Item = (u64, f64)> {
        self.widest
            .iter()
            .map(|&(game, difference)| (game, difference as f64 / self.scale()))
    }

    /// A minus B, with an interval that holds however often it is looked at.
    pub fn estimate(&self) -> Option<Estimate> {
        let games = self.games as f64;
        let mean = self.sum as f64 / self.scale() / games;
        let squares = self.squares as f64 / (self.scale() * self.scale()) - games * mean * mean;
        // One imagined game that differs by a whole unit: players who have agreed so far may
        // still differ now and then.
        let variance = (squares.max(0.0) + 1.0) / (games - 1.0);
        (self.games > 0)
            .then(|| Estimate::around(mean, sequential::half_width(self.games, variance)))
    }

    pub fn verdict(&self, margin: f64, higher_is_better: bool) -> Verdict {
        match self.estimate().and_then(|estimate| estimate.interval) {
            Some((lo, hi)) if -margin <= lo && hi <= margin => Verdict::Equal,
            Some((lo, hi)) if lo > 0.0 || hi < 0.0 => {
                if (lo > 0.0) == higher_is_better {
                    Verdict::A
                } else {
                    Verdict::B
                }
            }
            _ => Verdict::Undecided,
        }
    }
}

impl Merge for Difference {
    fn merge(&mut self, other: &Difference) {
        self.opponents = other.opponents;
        self.games += other.games;
        self.sum += other.sum;
        self.squares += other.squares;
        self.keep_widest(&other.widest);
    }
}

impl Comparison {
    /// Well below what anyone would act on: a twentieth of a shot, or half a point in a hundred.
    pub fn default_margin(kind: Kind) -> f64 {
        if kind == Kind::Solo { 0.05 } else { 0.005 }
    }

    pub fn verdict(&self) -> Verdict {
        self.difference.verdict(self.margin, self.higher_is_better)
    }

    /// Plays `run`'s plan, and leaves the tallies and the comparison in it.
    pub fn play(
        mut self,
        run: &mut Run,
        lineup: Lineup,
        stop: Stop,
        pool: &Pool,
        watcher: &mut dyn Watcher<Paired>,
    ) -> Result<Ending, Problem> {
        let settled = |Paired { difference, .. }: &Paired| {
            let Stop::AtVerdict { precision } = stop else {
                return false;
            };
            let margin = difference.estimate().and_then(|it| it.margin());
            difference.verdict(self.margin, self.higher_is_better) != Verdict::Undecided
                && (precision.is_none() || margin <= precision)
        };
        let quota = Quota {
            games: run.plan.game_numbers(),
            settled: Some(&settled),
        };
        let seed = run.plan.seed;
        let play = move |_, games| Ok((play_paired(&lineup, seed, games)?, Vec::new()));
        let mut totals = [Paired::default()];
        let ending = pool.play(&mut totals, &quota, Arc::new(play), watcher)?;
        let [paired] = totals;
        run.tallies.merge(&paired.tallies);
        if ending == Ending::Finished {
            run.plan.games = paired.difference.games;
        }
        self.difference = paired.difference;
        run.findings.comparison = Some(self);
        Ok(ending)
    }
}

fn play_paired(lineup: &Lineup, seed: Seed, games: Range<u64>) -> Result<Paired, Problem> {
    let opponents = lineup.len() / 2;
    let mut differences = vec![0_i64; (games.end - games.start) as usize];
    let mut tallies = Vec::new();
    for matchup in 0..lineup.len() {
        let mut figures = Vec::with_capacity(differences.len());
        tallies.push(lineup.play(matchup, seed, games.clone(), Extra::Figures(&mut figures))?);
        let sign = if matchup < opponents { 1 } else { -1 };
        for (difference, figure) in differences.iter_mut().zip(figures) {
            *difference += sign * i64::from(figure);
        }
    }
    let mut difference = Difference::new(opponents as u64);
    games
        .zip(differences)
        .for_each(|(game, by)| difference.add(game, by));
    Ok(Paired {
        tallies,
        difference,
    })
}
