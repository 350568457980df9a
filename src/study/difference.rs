//! The difference between two players on the same seeds.
//!
//! One observation is A's figure minus B's on one seed, averaged over the opposition.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::arena::stats::{Estimate, sequential};
use crate::arena::tally::Merge;

const WIDEST_KEPT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    A,
    B,
    Equal,
    Undecided,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::stats::sequential::is_look;
    use crate::base::rng::{Random, Seed, Stream};

    const RUNS: u64 = 3000;

    fn runs() -> impl Iterator<Item = Random> {
        (0..RUNS).map(|run| Seed(2026).of_game(run).stream(Stream::Dice))
    }

    /// The verdicts of many comparisons of up to 20,000 games, in which fewer is better and
    /// `difference` draws A's figure minus B's.
    fn verdicts(margin: f64, difference: impl Fn(&mut Random) -> i64) -> Vec<Verdict> {
        let compare = |mut random: Random| {
            let mut paired = Difference::new(1);
            for game in 0..20_000 {
                paired.add(game, 2 * difference(&mut random));
                if is_look(game + 1) && paired.verdict(margin, false) != Verdict::Undecided {
                    break;
                }
            }
            paired.verdict(margin, false)
        };
        runs().map(compare).collect()
    }

    fn luck(random: &mut Random) -> i64 {
        i64::from(random.below(11)) - i64::from(random.below(11))
    }

    fn rate(verdicts: &[Verdict], wanted: &[Verdict]) -> f64 {
        let count = verdicts
            .iter()
            .filter(|found| wanted.contains(found))
            .count();
        let rate = count as f64 / RUNS as f64;
        println!("{wanted:?}: {rate:.3}");
        rate
    }

    const WINNERS: &[Verdict] = &[Verdict::A, Verdict::B];

    #[test]
    fn a_comparison_of_equals_finds_them_equal() {
        let verdicts = verdicts(0.2, luck);
        assert!(rate(&verdicts, WINNERS) <= 0.05);
        assert!(rate(&verdicts, &[Verdict::Equal]) >= 0.9);
    }

    /// With no margin nothing but an error can end it, so it has every look in which to make one.
    #[test]
    fn a_comparison_of_equals_names_a_winner_at_most_one_time_in_twenty() {
        let seldom =
            |random: &mut Random| i64::from(random.chance(0.01)) - i64::from(random.chance(0.01));
        assert!(rate(&verdicts(0.0, luck), WINNERS) <= 0.05);
        assert!(rate(&verdicts(0.0, seldom), WINNERS) <= 0.05);
    }

    #[test]
    fn a_difference_just_past_the_margin_is_missed_at_most_one_time_in_twenty() {
        let verdicts = verdicts(0.2, |random| luck(random) + i64::from(random.chance(0.21)));
        assert!(rate(&verdicts, &[Verdict::B]) >= 0.95);
    }
}
