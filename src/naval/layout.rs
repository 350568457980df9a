//! A whole fleet in its places, and the board's symmetries.

use std::cmp::Reverse;
use std::fmt;

use super::cell::Cell;
use super::rules::Rules;
use super::ship::{Heading, Ship};
use crate::base::problem::Problem;
use crate::base::rng::Random;

/// A legal fleet, longest ship first. It displays as `A1-D1 F3-F5 J10`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(super) ships: Vec<Ship>,
}

impl Layout {
    /// Checks that `ships`, in any order, are the fleet of `rules` in legal places.
    pub fn new(ships: Vec<Ship>, rules: &Rules) -> Result<Layout, Problem> {
        let layout = Layout::longest_first(ships);
        let lengths: Vec<u8> = layout.ships.iter().map(|ship| ship.length).collect();
        if lengths != rules.fleet() {
            let count = |fleet: &[u8], length| fleet.iter().filter(|&&ship| ship == length).count();
            let counts = |length| {
                (
                    length,
                    count(&lengths, length),
                    count(rules.fleet(), length),
                )
            };
            let mut all = (1..=u8::MAX).rev().map(counts);
            if let Some((length, found, wanted)) = all.find(|counts| counts.1 != counts.2) {
                return Err(Problem::new(format!(
                    "the fleet must have {wanted} of length {length}, not {found}"
                )));
            }
        }
        for (placed, &ship) in layout.ships.iter().enumerate() {
            Layout::check_spot(ship, &layout.ships[..placed], rules)?;
        }
        Ok(layout)
    }

    /// Says why `ship` may not join `others`, if it may not.
    pub fn check_spot(ship: Ship, others: &[Ship], rules: &Rules) -> Result<(), Problem> {
        if !rules.holds(ship.stern()) {
            let (width, height) = (rules.width(), rules.height());
            let message = format!("{ship} lies off the {width}x{height} board");
            return Err(Problem::new(message));
        }
        let nearest = others.iter().map(|&other| (ship.distance(other), other));
        match nearest.min() {
            Some((0, other)) => Err(Problem::new(format!("{ship} overlaps {other}"))),
            Some((1, other)) if !rules.touching() => Err(Problem::new(format!(
                "{ship} touches {other}: ships may not touch, even at a corner"
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn longest_first(mut ships: Vec<Ship>) -> Layout {
        ships.sort_by_key(|ship| Reverse(ship.length));
        Layout { ships }
    }

    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Every cell that holds a ship.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.ships.iter().flat_map(|ship| ship.cells())
    }

    /// Turns and mirrors the fleet, in any of the board's ways with equal chance.
    pub(super) fn reorient(&mut self, rules: &Rules, random: &mut Random) {
        let symmetry = Symmetry(random.below(Symmetry::count(rules).into()) as u8);
        for ship in &mut self.ships {
            *ship = symmetry.apply(*ship, rules);
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, ship) in self.ships.iter().enumerate() {
            write!(f, "{}{ship}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

/// A way to lay the board on itself. Its bits mirror the columns, mirror the rows, and swap the two.
#[derive(Clone, Copy)]
pub(super) struct Symmetry(u8);

impl Symmetry {
    fn count(rules: &Rules) -> u8 {
        if rules.width() == rules.height() {
            8
        } else {
            4
        }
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
