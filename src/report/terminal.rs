//! The closing table of a run.

use std::fmt::Write;

use super::finding::findings;
use super::grid::{Column, Grid, render};
use super::overview;
use super::setting::setting_in_words;
use crate::arena::plan::{Kind, Schedule};
use crate::arena::tally::Histogram;
use crate::arena::{Run, Standing};

/// More rows than this would push the finding off the screen.
const MOST_ROWS: usize = 40;

pub fn summary(run: &Run, standings: &[Standing]) -> String {
    let mut text = format!(
        "{}\n{}\n\n",
        setting_in_words(&run.plan),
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
        .map(|tally| sparkline(&tally.lengths, least, most));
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

/// A histogram in one line of block characters, over `least..=most`.
fn sparkline(histogram: &Histogram, least: u64, most: u64) -> String {
    const WIDEST: u64 = 24;
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values_in_a_bin = (most - least + 1).div_ceil(WIDEST);
    let mut bins = vec![0; ((most - least) / values_in_a_bin + 1) as usize];
    for (value, games) in histogram.bars() {
        bins[((value - least) / values_in_a_bin) as usize] += games;
    }
    let tallest = bins.iter().copied().max().unwrap_or(0).max(1);
    // A bin too thin to see at full height stays blank, or every tail would look like a floor.
    let block = |games: &u64| BLOCKS[((games * 8 + tallest * 9 / 10) / tallest) as usize];
    bins.iter().map(block).collect()
}
