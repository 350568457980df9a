//! Where placements put their ships and where AIs shoot early, from a sample of a run's games.
//! Counting this in the batch itself would slow every game for the sake of a picture.

use super::guests::Guests;
use super::matchup::{Events, Lineup};
use super::plan::{Plan, Player, Schedule, Setting, Strategy};
use super::run::Run;
use crate::base::game::BySide;
use crate::naval::{Cell, Event, Rules};

pub const EARLY_SHOTS: usize = 15;
const MOST_MAPS: usize = 12;
const MOST_GAMES: u64 = 2000;
/// For all AIs together, in games of a simple one: a few hundredths of a second.
const WORK: u64 = 60_000;

/// How often each cell was counted.
pub struct CellShares {
    pub label: String,
    pub games: u64,
    /// By row, then column.
    pub counts: Vec<Vec<u64>>,
}

#[derive(Default)]
pub struct Survey {
    pub ships: Vec<CellShares>,
    pub early_shots: Vec<CellShares>,
}

impl Run {
    /// Empty for BattleTech, and for a run that was stopped. Guests are left out.
    pub fn survey(&self) -> Survey {
        self.try_survey().unwrap_or_default()
    }

    fn try_survey(&self) -> Option<Survey> {
        let plan = &self.plan;
        let Setting::Naval(setting) = &plan.setting else {
            return None;
        };
        let played = self.tallies.iter().map(|tally| tally.games).min()?;
        let rules = Rules::new(setting.rules.clone())
            .ok()
            .filter(|_| self.is_complete())?;
        let sample = |label: &str, games: u64, cells: &dyn Fn(u64) -> Option<Vec<Cell>>| {
            let mut counts = vec![vec![0; rules.width().into()]; rules.height().into()];
            for game in 0..games {
                for cell in cells(game)? {
                    counts[usize::from(cell.row())][usize::from(cell.column())] += 1;
                }
            }
            (games > 0).then(|| CellShares {
                label: label.to_owned(),
                games,
                counts,
            })
        };
        let ships = |(_, placement): (usize, &Strategy)| {
            let built = setting.placement(placement.spec.as_ref()?, &rules).ok()?;
            let fleet = |game| {
                Some(
                    built
                        .layout(&rules, plan.seed.of_game(game))
                        .ok()?
                        .cells()
                        .collect(),
                )
            };
            sample(&placement.label, played.min(MOST_GAMES), &fleet)
        };
        let ais = distinct(&plan.players, |player| Some(&player.strategy));
        // An AI shoots the same whether or not anyone shoots back.
        let solo = Plan {
            schedule: Schedule::Solo,
            ..plan.clone()
        };
        let work_for_each = WORK / ais.len().max(1) as u64;
        let early_shots = |(player, ai): (usize, &Strategy)| {
            let alone = [BySide::from_fn(|_| player)];
            let lineup = Lineup::of(&solo, &alone, &Guests::default()).ok()?;
            // A slow AI gets a sample in proportion to the time that its run took anyway.
            let affordable =
                (work_for_each / plan.players[player].cost(&plan.setting)).max(played / 200);
            let shots = |game| match lineup.replay(0, plan.seed.of_game(game)).ok()?.events {
                Events::Naval(events) => {
                    Some(events.iter().filter_map(shot).take(EARLY_SHOTS).collect())
                }
                Events::Mech(_) => None,
            };
            sample(&ai.label, affordable.min(played).min(MOST_GAMES), &shots)
        };
        let placements = distinct(&plan.players, |player| player.placement.as_ref());
        Some(Survey {
            ships: placements.into_iter().filter_map(ships).collect(),
            early_shots: ais.into_iter().filter_map(early_shots).collect(),
        })
    }
}

fn shot(event: &Event) -> Option<Cell> {
    match *event {
        Event::Shot { cell, .. } => Some(cell),
        _ => None,
    }
}

/// The first few different built-in strategies, each with the first player who has it.
fn distinct(players: &[Player], part: fn(&Player) -> Option<&Strategy>) -> Vec<(usize, &Strategy)> {
    let mut found: Vec<(usize, &Strategy)> = Vec::new();
    for (index, strategy) in players
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, part(it)?)))
    {
        if strategy.spec.is_some()
            && found.len() < MOST_MAPS
            && found.iter().all(|it| it.1 != strategy)
        {
            found.push((index, strategy));
        }
    }
    found
}
