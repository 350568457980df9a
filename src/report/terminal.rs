//! The closing table of a run.

use std::fmt::Write;

use comfy_table::{CellAlignment, presets};

use super::finding::findings;
use super::overview::{self, Column, Grid};
use super::text::plain;
use crate::arena::plan::{Kind, Schedule};
use crate::arena::{Run, Standing};

/// More rows than this would push the finding off the screen.
const MOST_ROWS: usize = 40;

pub fn summary(run: &Run, standings: &[Standing]) -> String {
    let mut text = format!(
        "{}\n{}\n\n",
        overview::setting(&run.plan),
        overview::size(run)
    );
    let is_round_robin = run.plan.schedule == Schedule::RoundRobin;
    let is_long = run.tallies.len() > if is_round_robin { 10 } else { MOST_ROWS };
    if !is_long || standings.is_empty() {
        let mut grid = overview::matchups(run);
        grid.columns.extend(histograms(run));
        text += &abridged(grid, "summary.csv");
    }
    if !standings.is_empty() && (is_long || is_round_robin) {
        text += &abridged(overview::ratings(run, standings), "ratings.csv");
    }
    for sentence in findings(run, standings) {
        let _ = writeln!(text, "{sentence}");
    }
    text
}

fn histograms(run: &Run) -> Option<Column> {
    let all = run.pooled().lengths;
    let (least, most) = (all.min()?, all.max()?);
    let lines = run
        .tallies
        .iter()
        .map(|tally| overview::sparkline(&tally.lengths, least, most));
    (run.plan.kind() == Kind::Solo).then(|| Column {
        heading: "fewer shots … more",
        is_number: false,
        cells: lines.collect(),
    })
}

fn abridged(mut grid: Grid, file: &str) -> String {
    let hidden = grid.rows().saturating_sub(MOST_ROWS);
    grid.columns
        .iter_mut()
        .for_each(|column| column.cells.truncate(MOST_ROWS));
    match hidden {
        0 => format!("{}\n", render(&grid)),
        _ => format!("{} and {hidden} more in {file}\n\n", render(&grid)),
    }
}

pub(super) fn render(grid: &Grid) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(grid.columns.iter().map(|column| column.heading));
    for row in 0..grid.rows() {
        table.add_row(grid.columns.iter().map(|column| plain(&column.cells[row])));
    }
    for (shown, column) in table.column_iter_mut().zip(&grid.columns) {
        if column.is_number {
            shown.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}
