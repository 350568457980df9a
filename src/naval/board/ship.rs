//! A ship in its place, written as its end cells: `A1-D1`, or `J10` if it has only one.

use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::base::problem::Problem;

/// Which way a ship runs from its bow. A ship of one cell runs across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Heading {
    Across,
    Down,
}

impl Heading {
    pub const BOTH: [Heading; 2] = [Heading::Across, Heading::Down];

    /// The ways that a ship of this length can lie.
    #[inline(always)]
    pub fn of_length(length: u8) -> &'static [Heading] {
        &Heading::BOTH[..if length == 1 { 1 } else { 2 }]
    }

    /// The cell one step against this heading, unless that is off the top or the left.
    #[inline(always)]
    pub fn before(self, cell: Cell) -> Option<Cell> {
        let down = self as u8;
        Cell::new(
            cell.column().wrapping_sub(1 - down),
            cell.row().wrapping_sub(down),
        )
    }

    /// The columns and the rows that a ship of this length spans.
    #[inline(always)]
    pub fn extent(self, length: u8) -> [u8; 2] {
        match self {
            Heading::Across => [length, 1],
            Heading::Down => [1, length],
        }
    }
}

/// A straight run of cells, horizontal or vertical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ship {
    /// The top or left end.
    pub(crate) bow: Cell,
    pub(crate) heading: Heading,
    pub(crate) length: u8,
}

impl Ship {
    /// The ship with these two ends, in either order; `None` if they share no row or column.
    #[must_use]
    pub fn between(one: Cell, other: Cell) -> Option<Ship> {
        let (bow, stern) = (one.min(other), one.max(other));
        let (heading, span) = if bow.row() == stern.row() {
            (Heading::Across, stern.column() - bow.column())
        } else if bow.column() == stern.column() {
            (Heading::Down, stern.row() - bow.row())
        } else {
            return None;
        };
        Some(Ship {
            bow,
            heading,
            length: span + 1,
        })
    }

    /// How many cells it has.
    #[must_use]
    #[inline(always)]
    pub const fn length(self) -> u8 {
        self.length
    }

    /// Its cells, from the top or the left.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).map(move |step| self.cell(step))
    }

    /// The bottom or right end.
    #[inline(always)]
    pub(crate) fn stern(self) -> Cell {
        self.cell(self.length - 1)
    }

    #[inline(always)]
    fn cell(self, step: u8) -> Cell {
        let down = step * self.heading as u8;
        Cell::at(self.bow.column() + step - down, self.bow.row() + down)
    }

    pub(crate) fn steps_to(self, cell: Cell) -> u8 {
        self.distance(Ship {
            bow: cell,
            heading: Heading::Across,
            length: 1,
        })
    }

    /// The steps, diagonal ones too, between the nearest cells of two ships: 0 if they overlap.
    pub(crate) fn distance(self, other: Ship) -> u8 {
        let gap = |axis: fn(Cell) -> u8| {
            let first = axis(self.bow).max(axis(other.bow));
            first.saturating_sub(axis(self.stern()).min(axis(other.stern())))
        };
        gap(Cell::column).max(gap(Cell::row))
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length {
            1 => self.bow.fmt(f),
            _ => write!(f, "{}-{}", self.bow, self.stern()),
        }
    }
}

impl FromStr for Ship {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Ship, Problem> {
        let (one, other) = text.split_once('-').unwrap_or((text, text));
        let (one, other) = (one.parse()?, other.parse()?);
        Ship::between(one, other).ok_or_else(|| {
            Problem::new(format!(
                "{one}-{other} is not straight: a ship lies in one row or one column"
            ))
        })
    }
}
