//! One square of the board, written as a column letter and a row number: `B4`.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::base::problem::{Problem, excerpt};

/// The most columns or rows of a board: one for each letter.
pub(crate) const MAX_SIDE: u8 = 26;

/// A square of the board. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a column and a row, both from 0; `None` beyond the largest board, 26x26.
    #[must_use]
    pub const fn new(column: u8, row: u8) -> Option<Cell> {
        if column < MAX_SIDE && row < MAX_SIDE {
            Some(Cell { row, column })
        } else {
            None
        }
    }

    #[inline(always)]
    pub(crate) const fn at(column: u8, row: u8) -> Cell {
        debug_assert!(column < MAX_SIDE && row < MAX_SIDE);
        Cell { row, column }
    }

    /// The column, from 0 for `A`.
    #[must_use]
    #[inline(always)]
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, from 0 for `1`.
    #[must_use]
    #[inline(always)]
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The cells that share a side with this one. They may lie beyond a small board's edge.
    #[inline]
    pub fn neighbours(self) -> impl Iterator<Item = Cell> {
        let Cell { row, column } = self;
        let sides = [
            Cell::new(column, row.wrapping_sub(1)),
            Cell::new(column.wrapping_sub(1), row),
            Cell::new(column + 1, row),
            Cell::new(column, row + 1),
        ];
        sides.into_iter().flatten()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'A' + self.column), self.row + 1)
    }
}

impl FromStr for Cell {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Cell, Problem> {
        let text = text.trim();
        let read = || {
            let (letter, digits) = text.split_at_checked(1)?;
            let column = letter.as_bytes()[0]
                .to_ascii_uppercase()
                .checked_sub(b'A')?;
            let number: u8 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
            Cell::new(column, number.checked_sub(1)?)
        };
        read().ok_or_else(|| {
            Problem::new(format!(
                "`{}` is not a cell: write a column letter and a row number, such as B4",
                excerpt(text)
            ))
        })
    }
}

/// Cells with blanks or commas between them.
pub(crate) fn read_cells(line: &str) -> Result<Vec<Cell>, Problem> {
    let words = line.split(|letter: char| letter.is_whitespace() || letter == ',');
    words
        .filter(|word| !word.is_empty())
        .map(str::parse)
        .collect()
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_read_as_they_are_written() {
        assert_eq!(Cell::at(1, 3).to_string(), "B4");
        assert_eq!(" z26 ".parse(), Ok(Cell::at(25, 25)));
        for bad in ["", "B", "4", "B0", "A27", "B+4", "[1", "É1", "B4x", "B256"] {
            assert!(bad.parse::<Cell>().is_err(), "{bad}");
        }
    }
}
