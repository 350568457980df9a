//! A plan together with the tallies of the games played so far: the one source of every report.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use super::plan::{Lineup, Plan, Schedule};
use super::play::{Ending, PerGame, Pool, Quota, RowFormat, Watcher};
use super::stats::Estimate;
use super::stats::rating::{Basis, Meeting, ratings};
use super::tally::{Merge, SideTally, Tally};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub plan: Plan,
    /// One for each matchup.
    pub tallies: Vec<Tally>,
}

/// One player's results against all opponents.
pub struct Standing {
    pub player: usize,
    pub elo: Estimate,
    pub games: u64,
    pub score: f64,
}

impl Plan {
    /// Brings `tallies`, one for each matchup, up to this plan's games.
    pub fn play(
        &self,
        tallies: &mut [Tally],
        lineup: Lineup,
        pool: &Pool,
        row_format: Option<RowFormat>,
        watcher: &mut dyn Watcher,
    ) -> Result<Ending, Problem> {
        let seeds: Vec<_> = self.pairings().iter().map(|&it| self.seed_of(it)).collect();
        let series = self.series;
        let play = move |matchup: usize, numbers| {
            let mut rows = Vec::new();
            let kept = match row_format {
                Some(format) => PerGame::Rows(format, matchup, &mut rows),
                None => PerGame::Nothing,
            };
            let (matchup, seed) = (&lineup.matchups()[matchup], seeds[matchup]);
            let tally = match series {
                Some(length) => matchup.tally_series(seed, numbers, length, kept),
                None => matchup.tally(seed, numbers, kept),
            };
            Ok((tally?, rows))
        };
        let play = Arc::new(play);
        // Rows are written matchup by matchup, and with a precision the number of games is unknown.
        let in_one_pass = row_format.is_some() || self.precision.is_some();
        let watcher = &mut InGames(watcher, self.series_length());
        for games in passes(self.series_numbers(), in_one_pass) {
            let pass = |quota: &Quota<Tally>| pool.play(tallies, quota, play.clone(), watcher);
            if self.with_quota(games, pass)? == Ending::Interrupted {
                return Ok(Ending::Interrupted);
            }
        }
        Ok(Ending::Finished)
    }

    /// The most games that are still to be played.
    pub fn games_left(&self, tallies: &[Tally]) -> u64 {
        self.with_quota(self.series_numbers(), |quota| {
            let unmet = tallies.iter().filter(|tally| !quota.is_met(tally));
            unmet
                .map(|tally| {
                    (quota.games.end - quota.games.start) * self.series_length() - tally.games
                })
                .sum()
        })
    }

    pub fn is_precise(&self, tally: &Tally) -> bool {
        let margin = self.main_figure().of(tally).and_then(|it| it.margin());
        // A figure with no margin after the first look was the same in every game.
        self.precision
            .is_some_and(|precision| margin.unwrap_or(0.0) <= precision)
    }

    fn with_quota<R>(&self, games: Range<u64>, work: impl FnOnce(&Quota<Tally>) -> R) -> R {
        let is_precise = |tally: &Tally| self.is_precise(tally);
        work(&Quota {
            games,
            settled: self.precision.map(|_| &is_precise as _),
        })
    }
}

/// Passes on the pool's progress, which counts series of this length, in games.
struct InGames<'a>(&'a mut dyn Watcher, u64);

impl Watcher for InGames<'_> {
    fn advanced(&mut self, series: u64, rows: &[u8], tallies: &[Tally]) -> Result<(), Problem> {
        self.0.advanced(series * self.1, rows, tallies)
    }
}

/// Ranges that begin at the first game and grow until they cover `games`. Every matchup finishes
/// one range before any starts the next, so that a stopped run has figures for all of them.
fn passes(games: Range<u64>, in_one_pass: bool) -> impl Iterator<Item = Range<u64>> {
    const GROWTH: u64 = 4;
    const SHORTEST: u64 = 32;
    let shorter =
        |&length: &u64| Some(length / GROWTH).filter(|&it| it >= SHORTEST && !in_one_pass);
    let lengths: Vec<u64> = successors(Some(games.end - games.start), shorter).collect();
    lengths
        .into_iter()
        .rev()
        .map(move |length| games.start..games.start + length)
}

impl Run {
    pub fn new(plan: Plan) -> Run {
        Run {
            tallies: vec![Tally::default(); plan.pairings().len()],
            plan,
        }
    }

    pub fn games_played(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.games).sum()
    }

    pub fn is_complete(&self) -> bool {
        self.plan.games_left(&self.tallies) == 0
    }

    /// Each matchup's number (from 1), players and tally.
    pub fn matchups(&self) -> impl Iterator<Item = (usize, BySide<usize>, &Tally)> {
        let matchups = self.plan.pairings().into_iter().zip(&self.tallies);
        (1..)
            .zip(matchups)
            .map(|(number, (pairing, tally))| (number, pairing, tally))
    }

    /// The games of all matchups together.
    pub fn pooled(&self) -> Tally {
        Tally::pooled(&self.tallies)
    }

    /// Each player's side of all its matchups together.
    pub fn by_player(&self) -> Vec<SideTally> {
        let mut players = vec![SideTally::default(); self.plan.players.len()];
        for (_, pairing, tally) in self.matchups() {
            for side in Side::BOTH {
                players[pairing[side]].merge(&tally.sides[side]);
            }
        }
        players
    }

    /// Best first. Empty unless three or more players have met, and every matchup has begun.
    pub fn standings(&self) -> Vec<Standing> {
        match self.plan.schedule {
            Schedule::Opponents(_) => self.standings_from(Basis::SampledOpponents),
            _ => self.standings_from(Basis::Mean),
        }
    }

    pub fn standings_from(&self, basis: Basis) -> Vec<Standing> {
        let players = self.plan.players.len();
        let has_gaps = self.tallies.iter().any(|tally| tally.games == 0);
        if matches!(self.plan.schedule, Schedule::Solo | Schedule::Pairs) || players < 3 || has_gaps
        {
            return Vec::new();
        }
        let mut games_and_halves = vec![(0, 0); players];
        let mut meetings = Vec::new();
        for (_, pairing, tally) in self.matchups() {
            for side in Side::BOTH {
                let (games, halves) = &mut games_and_halves[pairing[side]];
                *games += tally.games;
                *halves += 2 * tally.sides[side].wins + tally.draws();
            }
            meetings.push(Meeting {
                a: pairing.a,
                b: pairing.b,
                groups: &tally.groups,
            });
        }
        let rated = ratings(players, &meetings, basis)
            .into_iter()
            .zip(games_and_halves);
        let standing =
            |(player, (elo, (games, halves))): (usize, (Estimate, (u64, u64)))| Standing {
                player,
                elo,
                games,
                score: halves as f64 / 2.0 / games as f64,
            };
        let mut standings: Vec<_> = rated.enumerate().map(standing).collect();
        standings.sort_by(|x, y| y.elo.value.total_cmp(&x.elo.value));
        standings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_grow_from_the_first_game_to_them_all() {
        assert!(passes(100..1100, false).eq([100..162, 100..350, 100..1100]));
        assert!(passes(100..1100, true).map(|pass| pass.end).eq([1100]));
    }
}
