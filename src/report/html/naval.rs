//! The pictures of Battleship runs.

use maud::{Markup, html};

use super::curves::{Curves, spread, thinned};
use super::{Colour, figure, shading};
use crate::arena::plan::Kind;
use crate::arena::stats::equilibrium::Choice;
use crate::arena::survey::EARLY_SHOTS;
use crate::arena::{Matrix, Run};
use crate::report::text::{fixed, mean, share};

const MOST_DISTRIBUTIONS: usize = 8;
const MOST_MATRIX_CELLS: usize = 2000;

pub fn sections(run: &Run) -> Markup {
    let survey = run.survey();
    let fits = |it: &Matrix| it.ais.len() * it.placements.len() <= MOST_MATRIX_CELLS;
    html! {
        @if let Some(picture) = run.matrix().filter(fits).and_then(|it| matrix(&it)) { (picture) }
        (distributions(run))
        @if !survey.ships.is_empty() {
            (figure("ships", "Where the ships are", "How often each cell holds a ship.", &shading::boards(&survey.ships)))
        }
        @if !survey.early_shots.is_empty() {
            @let note = format!("How often each cell is among an AI's first {EARLY_SHOTS} shots.");
            (figure("shots", "Where the first shots go", &note, &shading::boards(&survey.early_shots)))
        }
    }
}

fn distributions(run: &Run) -> Markup {
    let players = &run.plan.players;
    let sides = run.by_player();
    let solo = |keep: &dyn Fn(usize) -> bool, name: &dyn Fn(usize) -> String| -> Curves {
        let rows = thinned((0..players.len()).filter(|&it| keep(it)).collect());
        rows.into_iter()
            .zip(0..)
            .map(|(row, at)| (name(row), Colour::Player(at), &run.tallies[row].lengths))
            .collect()
    };
    let groups: Vec<(String, Curves)> = match run.matrix() {
        Some(matrix) if matrix.ais.len() > 1 => (matrix.placements.iter().take(MOST_DISTRIBUTIONS))
            .map(|&placement| {
                let faces = |row: usize| players[row].placement_label() == placement;
                (
                    format!("Against {placement}"),
                    solo(&faces, &|row| players[row].strategy.label.clone()),
                )
            })
            .collect(),
        _ if run.plan.kind() == Kind::Solo => vec![(
            String::new(),
            solo(&|_| true, &|row| players[row].name.clone()),
        )],
        _ => {
            let curve = |(player, at): (usize, usize)| {
                (
                    players[player].name.clone(),
                    Colour::Player(at),
                    &sides[player].shots_to_win,
                )
            };
            vec![(
                String::new(),
                thinned((0..players.len()).collect())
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
    let note = "How the won games spread, and the share that is won within so many shots.";
    figure("distribution", "Shots to win", note, &picture)
}

fn matrix(matrix: &Matrix) -> Option<Markup> {
    let found = matrix.equilibrium()?;
    let all = || matrix.shots.iter().flatten().map(|mean| mean.value);
    let (low, high) = (all().reduce(f64::min)?, all().reduce(f64::max)?);
    let weight = |choice: &Choice| share(Some(choice.weight));
    let gap = |choice: &Choice| fixed(choice.exploitability, 2);
    let picture = html! { .scroll { table.matrix {
        tr { th {} @for placement in &matrix.placements { th { (placement) } } th { "in the mix" } th { "exploitable by" } }
        @for ((ai, row), choice) in matrix.ais.iter().zip(&matrix.shots).zip(&found.shooters) { tr {
            th { (ai) }
            @for &shots in row { td class=(shading::depth(shots.value, low, high)) title=(mean(Some(shots))) { (fixed(shots.value, 2)) } }
            td { (weight(choice)) } td { (gap(choice)) }
        } }
        tr { th { "in the mix" } @for choice in &found.placements { td { (weight(choice)) } } }
        tr { th { "exploitable by" } @for choice in &found.placements { td { (gap(choice)) } } }
    } } };
    let note = format!(
        "Mean shots. The mixes are the equilibrium, at which a fleet lasts {} shots; a choice is \
         exploitable by the shots that its best answer gains over that.",
        mean(Some(found.shots))
    );
    Some(figure("matrix", "AIs against placements", &note, &picture))
}
