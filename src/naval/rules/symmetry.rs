//! The rotations and reflections of a board.

use super::Rules;
use crate::base::rng::Random;
use crate::naval::board::{Cell, Heading, Ship};

/// Its bits mirror the columns, mirror the rows, and swap the two.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    fn count(rules: &Rules) -> u8 {
        if rules.width() == rules.height() {
            8
        } else {
            4
        }
    }

    /// Any of the board's symmetries, with equal chance.
    pub fn draw(rules: &Rules, random: &mut Random) -> Symmetry {
        Symmetry(random.below(Symmetry::count(rules).into()) as u8)
    }

    pub fn all(rules: &Rules) -> impl Iterator<Item = Symmetry> + use<> {
        (0..Symmetry::count(rules)).map(Symmetry)
    }

    #[inline]
    pub fn apply(self, ship: Ship, rules: &Rules) -> Ship {
        let mirror = |bit: u8, at: u8, size: u8| if self.0 & bit == 0 { at } else { size - 1 - at };
        let image = |cell: Cell| {
            let column = mirror(1, cell.column(), rules.width());
            let row = mirror(2, cell.row(), rules.height());
            match self.0 & 4 {
                0 => Cell::at(column, row),
                _ => Cell::at(row, column),
            }
        };
        let (one, other) = (image(ship.bow), image(ship.stern()));
        Ship {
            bow: one.min(other),
            heading: Heading::BOTH[usize::from(one.row() != other.row())],
            length: ship.length,
        }
    }
}
