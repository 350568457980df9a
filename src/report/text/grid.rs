//! Tables for people, built column by column.

use comfy_table::{CellAlignment, presets};

use crate::arena::tally::Histogram;
use crate::base::text::one_line;

/// A table whose cells are ready to print.
#[derive(Default)]
pub struct Grid {
    pub columns: Vec<Column>,
}

pub struct Column {
    pub heading: &'static str,
    pub is_number: bool,
    pub cells: Vec<String>,
}

impl Grid {
    pub fn words<T>(self, heading: &'static str, rows: &[T], cell: impl Fn(&T) -> String) -> Grid {
        self.with(Column {
            heading,
            is_number: false,
            cells: rows.iter().map(cell).collect(),
        })
    }

    pub fn numbers<T>(
        self,
        heading: &'static str,
        rows: &[T],
        cell: impl Fn(&T) -> String,
    ) -> Grid {
        self.with(Column {
            heading,
            is_number: true,
            cells: rows.iter().map(cell).collect(),
        })
    }

    /// A column with nothing in it is left out.
    fn with(mut self, column: Column) -> Grid {
        if column.cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push(column);
        }
        self
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }
}

/// As text for a terminal.
pub fn render(grid: &Grid) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(grid.columns.iter().map(|column| column.heading));
    for row in 0..grid.rows() {
        table.add_row(
            grid.columns
                .iter()
                .map(|column| one_line(&column.cells[row])),
        );
    }
    for (shown, column) in table.column_iter_mut().zip(&grid.columns) {
        if column.is_number {
            shown.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

/// A histogram in one line of block characters, over `least..=most`.
pub fn sparkline(histogram: &Histogram, least: u64, most: u64) -> String {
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
