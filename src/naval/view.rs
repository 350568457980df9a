//! The game as a [`Shooter`](super::Shooter) sees it.

use super::ai::{Ai, Gunner};
use super::bitboard::{Bitboard, Cells, LARGE, SMALL};
use super::cell::Cell;
use super::chart::Chart;
use super::event::ShotResult;
use super::rules::Rules;
use super::ship::Ship;
use crate::base::problem::Problem;
use crate::base::rng::Random;

/// A shot, and all that the shooter was told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// Where it fell.
    pub cell: Cell,
    /// What it did.
    pub result: ShotResult,
    /// The length of the ship that it sank.
    pub sunk_length: Option<u8>,
    /// The ship that it sank, unless ships may touch and a sinking tells only the length.
    pub sunk_ship: Option<Ship>,
}

/// What a shooter knows of the enemy's waters. It does not hold the enemy's fleet.
///
/// A cell is *open* if it is on the board and neither shot nor marked as water, and *wounded* if
/// it is a hit not known to belong to a sunk ship.
#[derive(Clone, Copy, Debug)]
pub struct View<'a>(BySize<&'a Chart<SMALL>, &'a Chart<LARGE>>);

#[derive(Clone, Copy, Debug)]
enum BySize<S, L> {
    Small(S),
    Large(L),
}

macro_rules! either_size {
    ($value:expr, $name:ident => $body:expr) => {
        match $value {
            BySize::Small($name) => $body,
            BySize::Large($name) => $body,
        }
    };
}

impl Iterator for BySize<Cells<SMALL>, Cells<LARGE>> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        either_size!(self, cells => cells.next())
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn of<const N: usize>(chart: &'a Chart<N>) -> View<'a> {
        let chart: &dyn std::any::Any = chart;
        let small = chart.downcast_ref().map(BySize::Small);
        let sized = small.or_else(|| chart.downcast_ref().map(BySize::Large));
        View(sized.expect("boards come in two sizes"))
    }

    /// The rules of the game.
    #[must_use]
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        either_size!(self.0, chart => &chart.rules)
    }

    /// This shooter's previous shot in this game.
    #[must_use]
    #[inline]
    pub fn last_shot(&self) -> Option<Shot> {
        either_size!(self.0, chart => chart.last)
    }

    /// Whether `cell` may be shot.
    #[must_use]
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        either_size!(self.0, chart => chart.open.contains(cell))
    }

    /// Whether `cell` is a hit not known to belong to a sunk ship.
    #[must_use]
    #[inline]
    pub fn is_wounded(&self, cell: Cell) -> bool {
        either_size!(self.0, chart => chart.wounded.contains(cell))
    }

    /// The open cells, in a fixed order. There is at least one.
    #[inline]
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        match self.0 {
            BySize::Small(chart) => BySize::Small(chart.open.cells()),
            BySize::Large(chart) => BySize::Large(chart.open.cells()),
        }
    }

    /// The wounded cells, in a fixed order.
    #[inline]
    pub fn wounded_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        match self.0 {
            BySize::Small(chart) => BySize::Small(chart.wounded.cells()),
            BySize::Large(chart) => BySize::Large(chart.wounded.cells()),
        }
    }

    /// Any open cell, at random.
    #[inline]
    pub fn random_open_cell(&self, random: &mut Random) -> Cell {
        either_size!(self.0, chart => Bitboard::pick(chart.open, random).first())
    }

    /// Where a built-in AI would shoot.
    pub(crate) fn advice(&self, ai: &Ai, random: &mut Random) -> Result<Cell, Problem> {
        either_size!(self.0, chart => {
            let mut gunner = Gunner::new(ai, &chart.rules);
            gunner.reset(random);
            // An AI refines its estimate a little with each shot, and this one has seen none.
            for _ in 0..2 * chart.rules.classes().len() {
                gunner.aim(chart, random)?;
            }
            gunner.aim(chart, random)
        })
    }

    /// The lengths of the ships afloat, longest first.
    pub fn afloat(&self) -> impl Iterator<Item = u8> + use<'a> {
        let chart = self.0;
        self.rules().classes().iter().flat_map(move |class| {
            let ships = either_size!(chart, chart => chart.afloat(class.length));
            std::iter::repeat_n(class.length, ships.into())
        })
    }
}
