//! Who did the work: each unit of a force, over all its side's games.

use maud::{Markup, html};

use crate::base::text::thousands;
use crate::games::mech::setting::{battle_values_of, units_of};
use crate::games::mech::tally::{ForceTally, UnitTally};
use crate::mech::Unit;
use crate::report::Results;
use crate::report::html::{figure, table};
use crate::report::text::figures::{fixed, share};
use crate::report::text::grid::Grid;

const TITLE: &str = "Who did the work";
/// More units than this are left to the report.
const MAX_IN_TERMINAL: usize = 24;
const MAX_IN_REPORT: usize = 400;

struct Worker<'a> {
    /// Only for a side's first unit.
    side: &'a str,
    unit: &'a Unit,
    price: u32,
    games: f64,
    tally: UnitTally,
}

/// Of the run's first so many players, if any of them has several units.
fn grid(run: &Results, players: usize) -> Option<Grid> {
    let players = &run.plan.players[..players.min(run.plan.players.len())];
    if players.iter().all(|it| units_of(it).len() < 2) {
        return None;
    }
    let mut workers = Vec::new();
    for (index, (player, side)) in players.iter().zip(run.by_player()).enumerate() {
        let units = units_of(player)
            .iter()
            .zip(battle_values_of(&run.plan, player));
        for (place, ((unit, price), tally)) in units.zip(&ForceTally::of(&side).units).enumerate() {
            workers.push(Worker {
                side: if place == 0 && players.len() > 1 {
                    run.name(index)
                } else {
                    ""
                },
                unit,
                price,
                games: side.accuracy.games.max(1) as f64,
                tally: tally.clone(),
            });
        }
    }
    let grid = Grid::default()
        .words("player", &workers, |it| it.side.to_owned())
        .words("unit", &workers, |it| {
            format!("{} {}", it.unit.design.name(), it.unit.skill)
        })
        .numbers("BV", &workers, |it| thousands(it.price.into()))
        .numbers("damage", &workers, |it| {
            fixed(it.tally.damage_dealt() as f64 / it.games, 1)
        })
        .numbers("kills", &workers, |it| {
            it.tally
                .kills_mean()
                .map(|it| fixed(it, 2))
                .unwrap_or_default()
        })
        .numbers("survives", &workers, |it| {
            share(Some(1.0 - it.tally.lost() as f64 / it.games))
        })
        .numbers("peak heat", &workers, |it| {
            fixed(it.tally.heat_peak_total as f64 / it.games, 1)
        });
    (!workers.is_empty()).then_some(grid)
}

/// For the terminal. A study that is not about units has enough to show without it.
pub fn short_table(run: &Results) -> Option<(String, Grid)> {
    let findings = &run.findings;
    let (title, players) = match findings.picking {
        Some(_) => (format!("{TITLE} in the best force, a game"), 1),
        None if findings.balancing.is_some() || findings.tuning.is_some() => return None,
        None => (format!("{TITLE}, a game"), usize::MAX),
    };
    Some((
        title,
        grid(run, players).filter(|it| players == 1 || it.rows() <= MAX_IN_TERMINAL)?,
    ))
}

pub fn section(run: &Results) -> Markup {
    let note = "Means for a game. A kill goes to the enemy that last hit the unit; peak heat is the most that it ended a turn on.";
    html! { @if let Some(grid) = grid(run, usize::MAX) { (figure("work", TITLE, note, &table(&grid, MAX_IN_REPORT))) } }
}
