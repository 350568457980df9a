//! A whole fleet in its places.

use std::cmp::Reverse;
use std::fmt;

use super::{Rules, Symmetry};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::board::{Cell, Ship};

/// A legal fleet, longest ship first. It displays as `A1-D1 F3-F5 J10`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    pub(crate) ships: Vec<Ship>,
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

    pub(crate) fn longest_first(mut ships: Vec<Ship>) -> Layout {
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
    pub(crate) fn reorient(&mut self, rules: &Rules, random: &mut Random) {
        let symmetry = Symmetry::draw(rules, random);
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
