//! What `analyse` says of a position.

use std::fmt::Write;

use super::log::{Sign, cells_in_words};
use super::rules::naval_rules_in_words;
use crate::base::problem::Problem;
use crate::base::text::{counted, thousands};
use crate::naval::{AIS, Ai, Cell, Chances, Position, Shot, ShotResult};
use crate::report::text::figures::{share, two_digits};
use crate::report::{Row, Table};

const ADVISER: &str = "grand-admiral";
const LIKELIEST_SHOWN: usize = 5;
/// Up to here a floating-point number holds every whole one.
const MAX_WHOLE: f64 = (1_u64 << 53) as f64;

pub struct Analysis<'a> {
    position: &'a Position,
    chances: Chances,
    /// The strongest AI's next turn.
    advice: Vec<Cell>,
}

pub(super) fn sign_of(shot: &Shot) -> Sign {
    match shot.result {
        ShotResult::Miss => Sign::Miss,
        ShotResult::Hit => Sign::Hit,
        ShotResult::Sunk => Sign::Sunk,
    }
}

/// In whole per cent. Only a certainty is 0 or 100.
pub(super) fn per_cent(chance: f64) -> String {
    match chance {
        0.0 | 1.0 => (100.0 * chance).to_string(),
        _ => (100.0 * chance).round().clamp(1.0, 99.0).to_string(),
    }
}

/// The strongest AI's next so many shots.
pub fn advice(position: &Position, shots: usize) -> Result<Vec<Cell>, Problem> {
    match position.is_over() {
        true => Ok(Vec::new()),
        false => Ai::new(&AIS.parse(ADVISER)?, position.rules())?.advice(position, shots),
    }
}

/// Marked `~` if it is an estimate.
pub fn chance_in_words(chances: &Chances, chance: f64) -> String {
    format!(
        "{}{}",
        if chances.is_exact() { "" } else { "~" },
        share(Some(chance))
    )
}

pub fn chances_in_words(cells: &[Cell], chances: &Chances) -> String {
    let each: Vec<String> = cells
        .iter()
        .map(|&it| chance_in_words(chances, chances.of(it)))
        .collect();
    each.join(", ")
}

impl<'a> Analysis<'a> {
    /// `chances` are the position's, and the next turn has so many `shots`.
    pub fn new(position: &'a Position, chances: Chances, shots: usize) -> Result<Self, Problem> {
        let advice = advice(position, shots)?;
        Ok(Analysis {
            position,
            chances,
            advice,
        })
    }

    /// How many layouts fit, in a sentence.
    pub fn layouts(&self) -> String {
        let Chances {
            layouts, margin, ..
        } = self.chances;
        let after = match self.position.shots().len() {
            0 => "Before the first shot".to_owned(),
            shots => format!("After {}", counted(shots as u64, "shot")),
        };
        match margin {
            None if layouts == 1.0 => format!("{after}, exactly 1 layout fits."),
            None if layouts < MAX_WHOLE => format!(
                "{after}, exactly {} layouts fit.",
                thousands(layouts as u64)
            ),
            None => format!("{after}, {layouts:.9e} layouts fit, counted exactly."),
            Some(margin) => format!(
                "{after}, about {layouts:.2e} layouts fit. That is estimated from a sample, as are the chances, to within {} points.",
                two_digits(100.0 * margin)
            ),
        }
    }

    pub fn text(&self) -> String {
        let rules = naval_rules_in_words(self.position.rules().settings());
        let mut text = format!(
            "Battleship, {rules}\n{}\n\n{}\n",
            self.layouts(),
            self.board()
        );
        if self.position.is_over() {
            return text + "The whole fleet is sunk.\n";
        }
        let likeliest = self
            .chances
            .cells
            .iter()
            .filter(|it| it.1 > 0.0)
            .take(LIKELIEST_SHOWN);
        let likeliest: Vec<String> = likeliest
            .map(|&(cell, chance)| format!("{cell} {}", share(Some(chance))))
            .collect();
        let _ = writeln!(text, "Likeliest: {}", likeliest.join(", "));
        let turn = if self.advice.len() == 1 {
            "shot"
        } else {
            "salvo"
        };
        let _ = writeln!(
            text,
            "Best {turn}: {} ({}), as {ADVISER} would play",
            cells_in_words(&self.advice),
            chances_in_words(&self.advice, &self.chances)
        );
        text
    }

    fn board(&self) -> String {
        let rules = self.position.rules();
        let letters = ('A'..)
            .take(rules.width().into())
            .map(|it| format!("{it:>4}"));
        let mut text = format!("  {}", letters.collect::<String>());
        for cell in rules.cells() {
            if cell.column() == 0 {
                let _ = write!(text, "\n{:>2}", cell.row() + 1);
            }
            let shot = self.position.shots().iter().find(|it| it.cell == cell);
            let shown = match (shot, self.chances.cells.iter().find(|it| it.0 == cell)) {
                (Some(shot), _) => sign_of(shot).symbol().to_string(),
                (None, Some(&(_, chance))) => per_cent(chance),
                (None, None) => Sign::Marked.symbol().to_string(),
            };
            let _ = write!(text, "{shown:>4}");
        }
        text + "\nThe chance of a ship, in per cent.  • miss  × hit  ∅ sunk  · marked as water\n"
    }

    /// The open cells, likeliest first.
    pub fn cells(&self) -> Table<'_> {
        let row = |&(cell, chance): &(Cell, f64)| {
            Row::default()
                .literal("cell", cell)
                .real("chance", chance)
                .count("rank", self.chances.rank(chance) as u64)
        };
        Table::new(
            row(&(Cell::at(0, 0), 0.0)),
            self.chances.cells.iter().map(row),
        )
    }

    /// One row.
    pub fn summary(&self) -> Table<'_> {
        let row = Row::default()
            .count("shots", self.position.shots().len() as u64)
            .real("layouts", self.chances.layouts.round())
            .truth("exact", self.chances.is_exact())
            .literal("best", cells_in_words(&self.advice));
        Table::never_empty([row].into_iter())
    }
}
