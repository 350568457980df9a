//! The closing table of a run.

use std::fmt::Write;

use super::finding::findings;
use super::grid::{Grid, render};
use super::overview;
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
    text += &match run.game.answer_table(run) {
        Some(grid) if grid.rows() == 0 => String::new(),
        Some(grid) => render(&grid) + "\n",
        None => matchups_and_ratings(run),
    };
    for (title, grid) in run.game.further_tables(run) {
        let _ = writeln!(text, "{}:\n{}", one_line(&title), render(&grid));
    }
    for sentence in findings(run) {
        let _ = writeln!(text, "{sentence}");
    }
    text
}

fn matchups_and_ratings(run: &Results) -> String {
    let (mut text, is_tournament) = (String::new(), run.plan.schedule.is_tournament());
    let is_long = run.tallies.len() > if is_tournament { 10 } else { MAX_ROWS };
    if !is_long || run.standings.is_empty() {
        let mut grid = overview::matchups(run);
        grid.columns.extend(run.game.terminal_column(run));
        text += &abridged(grid, "summary.csv");
    }
    if !run.standings.is_empty() && (is_long || is_tournament) {
        text += &abridged(overview::ratings(run), "ratings.csv");
    }
    let bots = bot_grid(run);
    if bots.rows() > 0 {
        let _ = writeln!(text, "{}", render(&bots));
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
