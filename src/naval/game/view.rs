//! The game as a [`Shooter`](crate::naval::Shooter) sees it.

use super::{Knowledge, Shot};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Cell, Cells, LARGE, SMALL};
use crate::naval::rules::Rules;

/// What a shooter knows of the enemy's board. It does not hold the enemy's fleet.
///
/// A cell is *open* if it is on the board and neither shot nor marked as water, and *wounded* if
/// it is a hit not known to belong to a sunk ship.
#[derive(Clone, Copy, Debug)]
pub struct View<'a>(BySize<&'a Knowledge<SMALL>, &'a Knowledge<LARGE>>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum BySize<S, L> {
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

pub(crate) use either_size;

impl Iterator for BySize<Cells<SMALL>, Cells<LARGE>> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        either_size!(self, cells => cells.next())
    }
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(crate) fn of<const N: usize>(known: &'a Knowledge<N>) -> View<'a> {
        let known: &dyn std::any::Any = known;
        let small = known.downcast_ref().map(BySize::Small);
        let sized = small.or_else(|| known.downcast_ref().map(BySize::Large));
        View(sized.expect("boards come in two sizes"))
    }

    /// The rules of the game.
    #[must_use]
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        either_size!(self.0, known => &known.rules)
    }

    /// This shooter's previous shot in this game.
    #[must_use]
    #[inline]
    pub fn last_shot(&self) -> Option<Shot> {
        either_size!(self.0, known => known.last)
    }

    /// This shooter's previous salvo in this game, in the order of its shots.
    #[must_use]
    #[inline]
    pub fn last_salvo(&self) -> &'a [Shot] {
        either_size!(self.0, known => &known.last_salvo)
    }

    /// The previous salvo, or else the previous shot.
    pub(crate) fn last_turn(&self) -> &'a [Shot] {
        match self.last_salvo() {
            [] => either_size!(self.0, known => known.last.as_slice()),
            salvo => salvo,
        }
    }

    /// Whether `cell` may be shot.
    #[must_use]
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        either_size!(self.0, known => known.open.contains(cell))
    }

    /// Whether `cell` is a hit not known to belong to a sunk ship.
    #[must_use]
    #[inline]
    pub fn is_wounded(&self, cell: Cell) -> bool {
        either_size!(self.0, known => known.wounded.contains(cell))
    }

    /// The open cells, in a fixed order. There is at least one.
    #[inline]
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        match self.0 {
            BySize::Small(known) => BySize::Small(known.open.cells()),
            BySize::Large(known) => BySize::Large(known.open.cells()),
        }
    }

    /// The wounded cells, in a fixed order.
    #[inline]
    pub fn wounded_cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        match self.0 {
            BySize::Small(known) => BySize::Small(known.wounded.cells()),
            BySize::Large(known) => BySize::Large(known.wounded.cells()),
        }
    }

    /// Any open cell, at random.
    #[inline]
    pub fn random_open_cell(&self, random: &mut Random) -> Cell {
        either_size!(self.0, known => Bitboard::pick(known.open, random).first())
    }

    pub(crate) fn check_shot(&self, cell: Cell) -> Result<(), Problem> {
        either_size!(self.0, known => known.check_shot(cell))
    }

    pub(crate) fn check_salvo(&self, cells: &[Cell], shots: usize) -> Result<(), Problem> {
        either_size!(self.0, known => known.check_salvo(cells, shots))
    }

    #[cfg(feature = "embedding")]
    pub(crate) fn knowledge(&self) -> BySize<&'a Knowledge<SMALL>, &'a Knowledge<LARGE>> {
        self.0
    }

    /// The lengths of the ships not announced as sunk, longest first.
    pub fn afloat(&self) -> impl Iterator<Item = u8> + use<'a> {
        let known = self.0;
        self.rules().classes().iter().flat_map(move |class| {
            let ships = either_size!(known, known => known.afloat(class.length));
            std::iter::repeat_n(class.length, ships.into())
        })
    }
}
