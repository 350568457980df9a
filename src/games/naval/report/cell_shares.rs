//! Where placements put their ships and where AIs shoot early, from a sample of a run's games.
//!
//! The sample is played again for the report. The batch's fastest loop keeps no cells, and folders
//! from earlier releases hold no counts, so counting while playing would not replace this.

use crate::arena::ExternalPlayers;
use crate::arena::plan::Setting;
use crate::arena::plan::{Plan, Player, Schedule, Strategy};
use crate::base::game::BySide;
use crate::games::naval::setting::NavalSetting;
use crate::naval::{Cell, Event, Rules};
use crate::report::Results;

pub const EARLY_SHOTS: usize = 15;
const MAX_MAPS: usize = 12;
const MAX_SAMPLE: u64 = 2000;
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
pub struct CellMaps {
    pub ships: Vec<CellShares>,
    pub early_shots: Vec<CellShares>,
}

impl CellMaps {
    /// `None` for a run that was stopped. External players are left out, and so is `adaptive`,
    /// whose games depend on those before them.
    pub fn sample(run: &Results) -> Option<CellMaps> {
        let (plan, setting) = (&run.plan, run.plan.setting::<NavalSetting>());
        let played = run.tallies.iter().map(|tally| tally.games).min()?;
        let rules = Rules::new(setting.rules.clone())
            .ok()
            .filter(|_| run.complete)?;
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
            sample(&placement.label, played.min(MAX_SAMPLE), &fleet)
        };
        let ais = distinct(&plan.players, |player| Some(&player.strategy));
        // An AI shoots the same whether or not anyone shoots back.
        let solo = Plan {
            schedule: Schedule::Solo,
            ..plan.clone()
        };
        let work_for_each = WORK / ais.len().max(1) as u64;
        let early_shots = |(player, ai): (usize, &Strategy)| {
            let matchup = solo
                .matchup(BySide::from_fn(|_| player), &ExternalPlayers::default())
                .ok()?;
            // A slow AI gets a sample in proportion to the time that its run took anyway.
            let affordable =
                (work_for_each / setting.cost(&plan.players[player])).max(played / 200);
            let shots = |game| {
                let replay = matchup.replay(plan.seed.of_game(game)).ok()?;
                Some(
                    replay
                        .events()
                        .iter()
                        .filter_map(shot)
                        .take(EARLY_SHOTS)
                        .collect(),
                )
            };
            sample(&ai.label, affordable.min(played).min(MAX_SAMPLE), &shots)
        };
        let placements = distinct(&plan.players, |player| player.placement.as_ref());
        Some(CellMaps {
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
        if strategy.built_in_name().is_some_and(|it| it != "adaptive")
            && found.len() < MAX_MAPS
            && found.iter().all(|it| it.1 != strategy)
        {
            found.push((index, strategy));
        }
    }
    found
}
