//! A search for the best parameters under noise, by the cross-entropy method.
//!
//! Each round tries a spread of settings on one set of seeds, so that luck cancels between them,
//! then moves to the mean of the best few and narrows. Later rounds get more games, since their
//! settings differ less. Averaging the best few keeps one lucky trial from steering the search.

use serde::{Deserialize, Serialize};

use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};

pub const ROUNDS: u32 = 14;
/// No round narrows a range to less than this share of it, so that noise cannot end the search.
const FASTEST_NARROWING: f64 = 0.6;
const SLOWEST_NARROWING: f64 = 0.9;

/// One parameter, and the range in which it is searched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchRange {
    pub name: String,
    pub low: f64,
    pub high: f64,
    pub whole: bool,
    /// Its value in the scenario.
    pub start: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    Highest,
    Lowest,
    Target(f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// From 1.
    pub round: u32,
    pub values: Vec<f64>,
    /// For each matchup.
    pub games: u64,
    /// `None` where the games gave no such figure, as for accuracy without shots.
    pub figure: Option<f64>,
}

/// A search, and what it has found so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    #[serde(rename = "dials")]
    pub ranges: Vec<SearchRange>,
    /// A column of `summary.csv`.
    pub metric: String,
    pub goal: Goal,
    pub trials: Vec<Trial>,
    pub best: Vec<f64>,
}

/// The settings of one round, and the games on which to try them.
pub struct Round<'a> {
    pub settings: &'a [Vec<f64>],
    pub seed: Seed,
    pub games: u64,
}

impl Goal {
    /// Lower is better.
    pub fn loss(self, figure: f64) -> f64 {
        match self {
            Goal::Highest => -figure,
            Goal::Lowest => figure,
            Goal::Target(target) => (figure - target).abs(),
        }
    }
}

impl SearchRange {
    /// The nearest value in range that is short to write: about four digits of the range.
    fn snap(&self, value: f64) -> f64 {
        let decimals = (3.0 - libm::floor(libm::log10(self.high - self.low))).max(0.0);
        let scale = if self.whole {
            1.0
        } else {
            libm::pow(10.0, decimals)
        };
        ((value * scale).round() / scale).clamp(self.low, self.high)
    }
}

impl Tuning {
    /// Whether the metric lies between 0 and 1.
    pub fn is_of_a_fraction(&self) -> bool {
        ["_rate", "accuracy", "score"]
            .iter()
            .any(|it| self.metric.contains(it))
    }

    pub fn trials_in_a_round(&self) -> usize {
        8 + 4 * self.ranges.len()
    }

    /// Games for each trial of a round: a sixteenth of `most`, and towards the end doubling every
    /// second round.
    pub fn games_in_round(round: u32, most: u64) -> u64 {
        (most >> ((ROUNDS - round) / 2).min(4)).max(most.min(16))
    }

    /// Searches, calling `play` for the figure of each setting of each round. `play` gives `None`
    /// to stop, which leaves the best so far.
    pub fn search(
        &mut self,
        seed: Seed,
        most_games: u64,
        mut play: impl FnMut(&Round) -> Result<Option<Vec<Option<f64>>>, Problem>,
    ) -> Result<(), Problem> {
        let mut random = seed.stream(Stream::Dice);
        let mut bounds: Vec<_> = self
            .ranges
            .iter()
            .map(|range| (range.low, range.high))
            .collect();
        self.best = self.ranges.iter().map(|range| range.start).collect();
        for round in 1..=ROUNDS {
            let settings = self.spread(&bounds, &mut random);
            let games = Tuning::games_in_round(round, most_games);
            let seed = seed.of_round(round.into());
            let Some(figures) = play(&Round {
                settings: &settings,
                seed,
                games,
            })?
            else {
                break;
            };
            let trial = |(values, figure)| Trial {
                round,
                values,
                games,
                figure,
            };
            let mut trials: Vec<Trial> = settings.into_iter().zip(figures).map(trial).collect();
            self.trials.extend_from_slice(&trials);
            let loss = |trial: &Trial| trial.figure.map_or(f64::INFINITY, |it| self.goal.loss(it));
            trials.sort_by(|x, y| loss(x).total_cmp(&loss(y)));
            self.move_to(&trials[..trials.len() / 4], &mut bounds);
        }
        Ok(())
    }

    /// Moves the best setting to where a plane through the later trials meets the target. That draws
    /// on the games of many rounds, where the best trial had only its own.
    pub fn fit_to_target(&mut self) {
        let later = self.trials.iter().filter(|it| it.round > ROUNDS / 2);
        let later: Vec<(&Trial, f64)> = later.filter_map(|it| Some((it, it.figure?))).collect();
        let (Goal::Target(target), false) = (self.goal, later.is_empty()) else {
            return;
        };
        let games: f64 = later.iter().map(|it| it.0.games as f64).sum();
        let mean = |of: &dyn Fn(&Trial, f64) -> f64| {
            later
                .iter()
                .map(|&(trial, figure)| trial.games as f64 * of(trial, figure))
                .sum::<f64>()
                / games
        };
        let level = mean(&|_, figure| figure);
        // For each parameter: its mean, its variance, and how it varies with the figure.
        let moments = |index: usize| {
            let centre = mean(&|trial, _| trial.values[index]);
            let gap = |trial: &Trial| trial.values[index] - centre;
            (
                centre,
                mean(&|trial, _| gap(trial) * gap(trial)),
                mean(&|trial, figure| gap(trial) * (figure - level)),
            )
        };
        let moments: Vec<_> = (0..self.ranges.len()).map(moments).collect();
        let explained: f64 = moments
            .iter()
            .filter(|it| it.1 > 0.0)
            .map(|it| it.2 * it.2 / it.1)
            .sum();
        // Beyond the trials the plane is only a guess.
        if explained > 0.0 && (target - level) * (target - level) <= 4.0 * explained {
            for ((best, range), (centre, _, covariance)) in
                self.best.iter_mut().zip(&self.ranges).zip(moments)
            {
                *best = range.snap(centre + covariance * (target - level) / explained);
            }
        }
    }

    /// A Latin hypercube: each parameter takes one value from each equal slice of its range.
    fn spread(&self, bounds: &[(f64, f64)], random: &mut Random) -> Vec<Vec<f64>> {
        let count = self.trials_in_a_round();
        let mut settings = vec![Vec::new(); count];
        for (range, &(low, high)) in self.ranges.iter().zip(bounds) {
            let mut slices: Vec<usize> = (0..count).collect();
            for setting in &mut settings {
                let slice = slices.swap_remove(random.below(slices.len() as u32) as usize);
                let share = slice as f64 / (count - 1) as f64;
                setting.push(range.snap(low + share * (high - low)));
            }
        }
        settings
    }

    fn move_to(&mut self, best_few: &[Trial], bounds: &mut [(f64, f64)]) {
        let count = best_few.len() as f64;
        for (index, (range, bound)) in self.ranges.iter().zip(bounds).enumerate() {
            let values = || best_few.iter().map(|trial| trial.values[index]);
            let mean = values().sum::<f64>() / count;
            // Many far-apart settings can meet one target, and their mean need not.
            let centre = match self.goal {
                Goal::Target(_) => best_few[0].values[index],
                Goal::Highest | Goal::Lowest => mean,
            };
            // The spread is measured from the old middle, so a search that is still moving stays wide.
            let (middle, old_reach) = (bound.0.midpoint(bound.1), (bound.1 - bound.0) / 2.0);
            let variance = values()
                .map(|it| (it - middle) * (it - middle))
                .sum::<f64>()
                / count;
            let reach = (2.0 * variance.sqrt())
                .clamp(old_reach * FASTEST_NARROWING, old_reach * SLOWEST_NARROWING);
            *bound = (
                (centre - reach).max(range.low),
                (centre + reach).min(range.high),
            );
            self.best[index] = range.snap(centre);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tunes three parameters from 0 to 10 on a figure with noise of up to ±20 in one game,
    /// and gives the true figure of the winner.
    fn tuned(seed: u64, goal: Goal, figure: fn(&[f64]) -> f64) -> f64 {
        let range = |name: &str| SearchRange {
            name: name.into(),
            low: 0.0,
            high: 10.0,
            whole: false,
            start: 0.0,
        };
        let mut tuning = Tuning {
            ranges: ["x", "y", "z"].map(range).into(),
            metric: String::new(),
            goal,
            trials: Vec::new(),
            best: Vec::new(),
        };
        let play = |round: &Round| {
            let mut random = round.seed.stream(Stream::Dice);
            let mut noise = || (f64::from(random.below(41)) - 20.0) / (round.games as f64).sqrt();
            Ok(Some(
                round
                    .settings
                    .iter()
                    .map(|values| Some(figure(values) + noise()))
                    .collect(),
            ))
        };
        tuning.search(Seed::from(seed), 10_000, play).unwrap();
        figure(&tuning.best)
    }

    #[test]
    fn a_noisy_optimum_is_found_even_at_the_end_of_a_range() {
        let bowl = |at: &[f64]| (at[0] - 7.0).powi(2) + (at[1] - 2.0).powi(2) - at[2];
        let near = (0..50).filter(|&seed| tuned(seed, Goal::Lowest, bowl) < -9.7);
        assert!(near.count() >= 47);
    }

    #[test]
    fn a_target_is_met_though_many_settings_meet_it() {
        let product = |at: &[f64]| at[0] * at[1] + at[2];
        let is_near = |&seed: &u64| (tuned(seed, Goal::Target(20.0), product) - 20.0).abs() < 0.6;
        assert!((0..50).filter(is_near).count() >= 47);
    }
}
