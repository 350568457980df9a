//! The pictures of Battleship runs.

use maud::{Markup, html};

use super::cell_shares::{CellMaps, CellShares, EARLY_SHOTS};
use super::finding::shooter_name;
use super::matrix::Matrix;
use crate::arena::stats::Estimate;
use crate::arena::stats::equilibrium::Choice;
use crate::base::text::counted;
use crate::report::Results;
use crate::report::html::curves::{Curves, spread, thinned};
use crate::report::html::{Colour, breakable, figure, shading};
use crate::report::text::figures::{fixed, mean, share};

const MAX_DISTRIBUTIONS: usize = 8;
const MAX_MATRIX_CELLS: usize = 2000;

pub fn sections(run: &Results) -> Markup {
    let maps = CellMaps::sample(run).unwrap_or_default();
    html! {
        (distributions(run))
        @if !maps.ships.is_empty() {
            (figure("ships", "Where the ships are", "How often each cell holds a ship.", &boards(&maps.ships)))
        }
        @if !maps.early_shots.is_empty() {
            @let note = format!("How often each cell is among an AI's first {EARLY_SHOTS} shots.");
            (figure("shots", "Where the first shots go", &note, &boards(&maps.early_shots)))
        }
    }
}

/// Where to hide from each AI, if the run has several of each.
pub fn answer_sections(run: &Results) -> Markup {
    let fits = |it: &Matrix| it.ais.len() * it.placements.len() <= MAX_MATRIX_CELLS;
    Matrix::of(run)
        .filter(fits)
        .and_then(|it| matrix(&it))
        .unwrap_or_default()
}

fn distributions(run: &Results) -> Markup {
    let players = &run.plan.players;
    let sides = run.by_player();
    let is_swept = !players[0].swept.is_empty();
    let mean_shots = |player: usize| {
        run.tallies[player]
            .mean_length()
            .map_or(f64::INFINITY, |it| it.value)
    };
    // A sweep shows its whole range, and any other field its best.
    let shown = |mut all: Vec<usize>| {
        if is_swept || all.len() <= Colour::PLAYERS {
            return thinned(all);
        }
        match run.plan.is_solo() {
            true => all.sort_by(|&x, &y| mean_shots(x).total_cmp(&mean_shots(y))),
            false if run.standings.is_empty() => {}
            false => all = run.standings.iter().map(|it| it.player).collect(),
        }
        all.truncate(Colour::PLAYERS);
        all
    };
    let solo = |keep: &dyn Fn(usize) -> bool, name: &dyn Fn(usize) -> String| -> Curves {
        let rows = shown((0..players.len()).filter(|&it| keep(it)).collect());
        rows.into_iter()
            .zip(0..)
            .map(|(row, at)| (name(row), Colour::Player(at), &run.tallies[row].lengths))
            .collect()
    };
    let groups: Vec<(String, Curves)> = match Matrix::of(run) {
        Some(matrix) if matrix.ais.len() > 1 => (matrix.placements.iter().take(MAX_DISTRIBUTIONS))
            .map(|&placement| {
                let faces = |row: usize| players[row].placement_label() == placement;
                (
                    format!("Against {placement}"),
                    solo(&faces, &|row| shooter_name(run, row)),
                )
            })
            .collect(),
        _ if run.plan.is_solo() => vec![(
            String::new(),
            solo(&|_| true, &|row| run.name(row).to_owned()),
        )],
        _ => {
            let curve = |(player, at): (usize, usize)| {
                (
                    run.name(player).to_owned(),
                    Colour::Player(at),
                    &sides[player].shots_to_win,
                )
            };
            vec![(
                String::new(),
                shown((0..players.len()).collect())
                    .into_iter()
                    .zip(0..)
                    .map(curve)
                    .collect(),
            )]
        }
    };
    let picture = html! { @for (title, curves) in &groups {
        @if groups.len() > 1 { h3 { (title) } }
        .pair { (spread(curves, "shots", false)) (spread(curves, "shots", true)) }
    } };
    let mut note =
        "How the won games spread, and the share that is won within so many shots.".to_owned();
    if groups.iter().map(|it| it.1.len()).sum::<usize>() < players.len() {
        note += match is_swept {
            true => " Some settings from the whole range are shown; histogram.csv has them all.",
            false => " A picture has only the best eight; histogram.csv has them all.",
        };
    }
    figure("distribution", "Shots to win", &note, &picture)
}

fn matrix(matrix: &Matrix) -> Option<Markup> {
    let found = matrix.equilibrium()?;
    let all = || matrix.shots.iter().flatten().map(|mean| mean.value);
    let (low, high) = (all().reduce(f64::min)?, all().reduce(f64::max)?);
    let weight = |choice: &Choice| share(Some(choice.weight));
    let gap = |choice: &Choice| fixed(choice.exploitability, 2);
    let best =
        |row: &[Estimate]| (0..row.len()).max_by(|&x, &y| row[x].value.total_cmp(&row[y].value));
    let picture = html! { .scroll { table.matrix {
        tr { th {} @for placement in &matrix.placements { th { (placement) } } th { "in the mix" } th { "exploitable by" } }
        @for ((ai, row), choice) in matrix.ais.iter().zip(&matrix.shots).zip(&found.rows) { tr {
            th { (breakable(ai)) @if let Some(column) = best(row) { br; small { "hide by " (matrix.placements[column]) } } }
            @for (column, &shots) in row.iter().enumerate() { td class={ (shading::depth(shots.value, low, high)) @if best(row) == Some(column) { " best" } } title=(mean(Some(shots))) { (fixed(shots.value, 2)) } }
            td { (weight(choice)) } td { (gap(choice)) }
        } }
        tr { th { "in the mix" } @for choice in &found.columns { td { (weight(choice)) } } }
        tr { th { "exploitable by" } @for choice in &found.columns { td { (gap(choice)) } } }
    } } };
    let note = format!(
        "Mean shots; the framed cell is where a fleet lasts longest against that AI. The mixes are the equilibrium, at which a fleet lasts {} shots; a choice is \
         exploitable by the shots that its best answer gains over that.",
        mean(Some(found.value))
    );
    Some(figure(
        "matrix",
        "Where to hide from each AI",
        &note,
        &picture,
    ))
}

/// Boards side by side, on one scale so that they can be compared.
fn boards(maps: &[CellShares]) -> Markup {
    let shares = |map: &CellShares| -> Vec<f64> {
        map.counts
            .iter()
            .flatten()
            .map(|&count| count as f64 / map.games as f64)
            .collect()
    };
    let most = maps.iter().flat_map(shares).fold(0.0, f64::max);
    html! {
        .boards { @for map in maps {
            @let width = map.counts[0].len();
            figure {
                figcaption { (map.label) " " small { (counted(map.games, "game")) } }
                .board style={ "--columns:" (width) } {
                    span {}
                    @for letter in ('A'..='Z').take(width) { span { (letter) } }
                    @for (number, row) in (1..).zip(shares(map).chunks(width)) {
                        span { (number) }
                        @for &value in row { i class=(shading::depth(value, 0.0, most)) title=(share(Some(value))) {} }
                    }
                }
            }
        } }
        .ramp { "0%" @for step in 0..=8 { i class={ "d" (step) } {} } (share(Some(most))) " of games" }
    }
}
