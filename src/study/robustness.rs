//! `--robust`: every matchup again, under each pair of a panel of strategies and on each of its maps.

use serde::{Deserialize, Serialize};

use super::evaluator::Evaluator;
use super::{Findings, Study};
use crate::arena::plan::{Plan, Player, Schedule, Strategy};
use crate::arena::stats::Estimate;
use crate::arena::stats::equilibrium::equilibrium;
use crate::arena::{ExternalPlayers, Lineup, Run};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::scenario::Panel;

/// Each becomes over a hundred matchups.
const MAX_MATCHUPS: usize = 500;
/// The default games of a plain run, over those of one pair of strategies on one map.
const FEWER_GAMES: u64 = 20;

/// What the panel has found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Robustness {
    /// One for each matchup that has been played on every map.
    pub matchups: Vec<PanelScores>,
    pub complete: bool,
}

/// One matchup under the panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PanelScores {
    /// The labels of what each side tried.
    pub strategies: BySide<Vec<String>>,
    /// Each map's name, and its results by `a`'s strategy and then by `b`'s.
    maps: Vec<(String, Vec<Results>)>,
}

/// Side `a`'s wins, the draws, and the games.
type Results = [u64; 3];

/// One pair of strategies on one map.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub strategies: BySide<&'a str>,
    pub map: &'a str,
    results: Results,
}

impl Cell<'_> {
    pub fn games(&self) -> u64 {
        self.results[2]
    }

    pub fn score(&self, side: Side) -> Option<Estimate> {
        let [wins, draws, games] = self.results;
        match side {
            Side::A => Estimate::score(wins, draws, games),
            Side::B => Estimate::score(games.saturating_sub(wins + draws), draws, games),
        }
    }
}

impl PanelScores {
    /// For each map, its name and a row of cells for each of `a`'s strategies.
    pub fn by_map(&self) -> impl Iterator<Item = (&str, Vec<Vec<Cell<'_>>>)> {
        self.maps.iter().map(|(map, results)| {
            let (BySide { a: ours, b: theirs }, mut results) = (&self.strategies, results.iter());
            let mut rows = Vec::new();
            for a in ours {
                let cells = theirs.iter().zip(&mut results).map(|(b, &results)| Cell {
                    strategies: BySide { a, b },
                    map,
                    results,
                });
                rows.push(cells.collect());
            }
            (map.as_str(), rows)
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.by_map().flat_map(|(_, rows)| rows).flatten()
    }

    /// The cells in which a side does worst and best, with its scores.
    pub fn extremes(&self, side: Side) -> Option<[(Cell<'_>, Estimate); 2]> {
        let scored = || {
            self.cells()
                .filter_map(|cell| Some((cell, cell.score(side)?)))
        };
        let order = |x: &(Cell, Estimate), y: &(Cell, Estimate)| x.1.value.total_cmp(&y.1.value);
        Some([scored().min_by(order)?, scored().max_by(order)?])
    }

    /// On each map, a side's score when both pick their best mix of the strategies.
    pub fn equilibria(&self, side: Side) -> Option<Vec<(&str, Estimate)>> {
        let solved = self.by_map().map(|(map, rows)| {
            // The rows keep the figure down, so it is `b`'s score that is solved for.
            let scores = rows
                .iter()
                .map(|row| row.iter().map(|it| it.score(Side::B)).collect());
            let of_b = equilibrium(&scores.collect::<Option<Vec<_>>>()?)?.value;
            let value = if side == Side::B {
                of_b.value
            } else {
                1.0 - of_b.value
            };
            let score = Estimate::around(value.clamp(0.0, 1.0), of_b.margin().unwrap_or(0.0));
            Some((map, score.within(0.0, 1.0)))
        });
        solved.collect()
    }

    /// The mean of those over the maps.
    pub fn equilibrium(&self, side: Side) -> Option<f64> {
        let scores = self.equilibria(side)?;
        Some(scores.iter().map(|it| it.1.value).sum::<f64>() / scores.len() as f64)
    }
}

pub struct RobustnessStudy {
    plan: Plan,
    panel: Panel,
}

impl RobustnessStudy {
    /// `games` are for each matchup of `plan`, and again for each pair of strategies on each map.
    pub fn new(
        mut plan: Plan,
        panel: Panel,
        games: Option<u64>,
        external: &ExternalPlayers,
    ) -> Result<RobustnessStudy, Problem> {
        plan.games = games.unwrap_or((plan.default_games() / FEWER_GAMES).max(20));
        plan.check()?;
        let matchups = plan.pairings().len();
        if matchups > MAX_MATCHUPS {
            return Err(Problem::new(format!(
                "`--robust` takes up to {MAX_MATCHUPS} matchups, not {matchups}: name fewer players, or one opponent with `--against`"
            )));
        }
        for (name, setting) in &panel.maps {
            Lineup::new(&plan.clone().with_setting(setting.clone()), external)
                .map_err(|problem| problem.about(format!("on the map {name}")))?;
        }
        Ok(RobustnessStudy { plan, panel })
    }

    /// The player's own strategy first, so that the plain result is among those of the panel.
    fn strategies<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a Strategy> {
        let others = self
            .panel
            .strategies
            .iter()
            .filter(|it| it.spec != player.strategy.spec);
        [&player.strategy].into_iter().chain(others)
    }

    /// `None` once interrupted.
    fn try_panel(
        &self,
        pairing: BySide<usize>,
        evaluator: &mut Evaluator,
    ) -> Result<Option<PanelScores>, Problem> {
        let variants = BySide::from_fn(|side| {
            let player = &self.plan.players[pairing[side]];
            let variant = |it: &Strategy| Player {
                strategy: it.clone(),
                ..player.clone()
            };
            self.strategies(player).map(variant).collect::<Vec<_>>()
        });
        let mut maps = Vec::new();
        for (name, setting) in &self.panel.maps {
            let plan = Plan {
                schedule: Schedule::Challengers(variants.a.len()),
                players: [&variants.a[..], &variants.b].concat(),
                setting: setting.clone(),
                ..self.plan
            };
            let results = |run: &Run| {
                let results = run
                    .tallies
                    .iter()
                    .map(|it| [it.sides.a.wins, it.draws(), it.games]);
                Ok(results.collect::<Vec<Results>>())
            };
            match evaluator.ask(plan, results)? {
                Some(results) => maps.push((name.clone(), results)),
                None => return Ok(None),
            }
        }
        let labels = |side| {
            variants[side]
                .iter()
                .map(|it: &Player| it.strategy.label.clone())
                .collect()
        };
        Ok(Some(PanelScores {
            strategies: BySide::from_fn(labels),
            maps,
        }))
    }

    /// Over all matchups and maps.
    fn cells(&self) -> u64 {
        let count = |player: usize| self.strategies(&self.plan.players[player]).count() as u64;
        let pairs = self
            .plan
            .pairings()
            .into_iter()
            .map(|it| count(it.a) * count(it.b));
        pairs.sum::<u64>() * self.panel.maps.len() as u64
    }
}

impl Study for RobustnessStudy {
    fn opening(&self) -> &Plan {
        &self.plan
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        let maps: Vec<&str> = self.panel.maps.iter().map(|it| it.0.as_str()).collect();
        vec![("panel", format!("{:?} {maps:?}", self.panel.strategies))]
    }

    fn max_games(&self) -> u64 {
        let matchups = self.plan.pairings().len() as u64;
        self.plan.games.saturating_mul(matchups + self.cells())
    }

    fn announcement(&self) -> String {
        let cells = counted(self.cells(), "variant");
        let matchups = counted(self.plan.pairings().len() as u64, "matchup");
        format!(
            "Playing {matchups} and {cells}, {} each",
            counted(self.plan.games, "game")
        )
    }

    fn conduct(&self, evaluator: &mut Evaluator) -> Result<(Run, Findings), Problem> {
        let (run, mut matchups) = (evaluator.run(self.plan.clone())?, Vec::new());
        for pairing in self.plan.pairings() {
            matchups.extend(self.try_panel(pairing, evaluator)?);
        }
        let complete = matchups.len() == run.tallies.len();
        let robustness = Some(Robustness { matchups, complete });
        Ok((
            run,
            Findings {
                robustness,
                ..Findings::default()
            },
        ))
    }
}

#[cfg(test)]
impl PanelScores {
    /// Of two strategies a side, from `a`'s wins in 10,000 games.
    pub fn of(maps: &[(&str, [u64; 4])]) -> PanelScores {
        let results = |wins: &[u64; 4]| wins.map(|wins| [wins, 0, 10_000]).into();
        PanelScores {
            strategies: BySide::from_fn(|_| vec!["near".to_owned(), "far".to_owned()]),
            maps: maps
                .iter()
                .map(|(map, wins)| (map.to_string(), results(wins)))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_picks_its_best_mix_on_each_map() {
        let scores = PanelScores::of(&[
            ("plain", [7000, 6000, 3000, 2000]),
            ("wood", [8000, 2000, 2000, 4000]),
        ]);
        let [(worst, least), (best, most)] = scores.extremes(Side::B).unwrap();
        assert_eq!(
            (worst.map, worst.strategies.a, best.games()),
            ("wood", "near", 10_000)
        );
        assert_eq!((least.value, most.value), (0.2, 0.8));
        // A saddle point at 0.6, and a mix of 1 to 3 that is worth 0.35.
        for (side, mean) in [(Side::A, 0.475), (Side::B, 0.525)] {
            assert!((scores.equilibrium(side).unwrap() - mean).abs() < 1e-9);
        }
    }
}
