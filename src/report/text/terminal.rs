//! The closing table of a run.

use std::fmt::Write;

use super::finding::findings;
use super::grid::{Grid, render};
use super::overview;
use crate::arena::plan::Schedule;
use crate::base::text::one_line;
use crate::report::bots::bot_grid;
use crate::report::results::Results;

/// More rows than this would push the finding off the screen.
const MAX_ROWS: usize = 40;

pub fn summary(run: &Results) -> String {
    let mut text = format!(
        "{}\n{}\n\n",
        one_line(&run.game.describe(&run.plan)),
        overview::size(run)
    );
    let is_round_robin = run.plan.schedule == Schedule::RoundRobin;
    let is_long = run.tallies.len() > if is_round_robin { 10 } else { MAX_ROWS };
    if !is_long || run.standings.is_empty() {
        let mut grid = overview::matchups(run);
        grid.columns.extend(run.game.terminal_column(run));
        text += &abridged(grid, "summary.csv");
    }
    if !run.standings.is_empty() && (is_long || is_round_robin) {
        text += &abridged(overview::ratings(run), "ratings.csv");
    }
    let bots = bot_grid(run);
    if bots.rows() > 0 {
        let _ = writeln!(text, "{}", render(&bots));
    }
    for sentence in findings(run) {
        let _ = writeln!(text, "{sentence}");
    }
    text
}

fn abridged(mut grid: Grid, file: &str) -> String {
    let hidden = grid.rows().saturating_sub(MAX_ROWS);
    grid.columns
        .iter_mut()
        .for_each(|column| column.cells.truncate(MAX_ROWS));
    match hidden {
        0 => format!("{}\n", render(&grid)),
        _ => format!("{} and {hidden} more in {file}\n\n", render(&grid)),
    }
}
