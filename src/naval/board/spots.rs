//! The places where a ship of one length could lie, as the sets of their bows.

use super::{Bitboard, Heading, Ship, SpotGrid};
use crate::naval::simd::{Word, mask};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spots<const N: usize, W = u64> {
    pub across: Bitboard<N, W>,
    /// Empty for a ship of one cell, which would otherwise be counted twice.
    pub down: Bitboard<N, W>,
    pub length: u8,
}

impl<const N: usize, W: Word> Spots<N, W> {
    /// The spots that lie wholly on `free`.
    #[inline(always)]
    pub fn within(free: Bitboard<N, W>, length: u8) -> Self {
        let (mut across, mut down) = (free, free);
        for _ in 1..length {
            across = free & across.back(Heading::Across);
            down = free & down.back(Heading::Down);
        }
        if length == 1 {
            down = Bitboard::empty();
        }
        Spots {
            across,
            down,
            length,
        }
    }

    /// Those of the spots that cover one of `cells`.
    #[inline(always)]
    pub fn through(mut self, cells: Bitboard<N, W>) -> Self {
        let (mut across, mut down) = (cells, cells);
        for _ in 1..self.length {
            across |= across.back(Heading::Across);
            down |= down.back(Heading::Down);
        }
        self.across &= across;
        self.down &= down;
        self
    }

    #[inline(always)]
    pub fn without(mut self, other: Self) -> Self {
        self.across -= other.across;
        self.down -= other.down;
        self
    }

    /// Those of the spots that cover none of `cells`.
    #[inline(always)]
    pub fn avoiding(self, cells: Bitboard<N, W>) -> Self {
        self.without(self.through(cells))
    }

    #[inline(always)]
    pub fn with(mut self, other: Self) -> Self {
        self.across |= other.across;
        self.down |= other.down;
        self
    }

    #[inline(always)]
    pub fn size(self) -> W {
        self.across.size().plus(self.down.size())
    }

    /// Only the spot that has `n` before it, those across first. `n` is below the size.
    #[inline(always)]
    pub fn nth(self, n: W) -> Self {
        let (is_across, bows, rank) = self.rank(n);
        Self::of_bow(bows.nth(rank), is_across, self.length)
    }

    /// The first half of [`Spots::nth`]: the heading as a mask, its bows, and the rank among them.
    #[inline(always)]
    pub fn rank(self, n: W) -> (W, Bitboard<N, W>, W) {
        if self.length == 1 {
            return (W::splat(u64::MAX), self.across, n);
        }
        let before = self.across.size();
        let is_across = before.exceeds(n);
        let bows = self.across.when(is_across) | self.down.when(!is_across);
        (is_across, bows, n.minus(before & !is_across))
    }

    #[inline(always)]
    pub fn of_bow(bow: Bitboard<N, W>, is_across: W, length: u8) -> Self {
        Spots {
            across: bow.when(is_across),
            down: bow.when(!is_across),
            length,
        }
    }

    /// Every cell that one of the spots covers.
    #[inline(always)]
    pub fn covered(self) -> Bitboard<N, W> {
        let (mut across, mut down) = (self.across, self.down);
        for _ in 1..self.length {
            across |= across.ahead(Heading::Across);
            down |= down.ahead(Heading::Down);
        }
        across | down
    }
}

impl<const N: usize> Spots<N> {
    /// The one spot of a ship.
    #[inline(always)]
    pub fn of_ship(ship: Ship) -> Self {
        let is_across = mask(ship.heading == Heading::Across);
        Spots::of_bow(Bitboard::of_cell(ship.bow), is_across, ship.length)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.size() as u32
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.bows().is_empty()
    }

    #[inline(always)]
    pub fn bows(self) -> Bitboard<N> {
        self.across | self.down
    }

    #[inline(always)]
    pub fn along(self, heading: Heading) -> Bitboard<N> {
        match heading {
            Heading::Across => self.across,
            Heading::Down => self.down,
        }
    }

    /// The heading of the only spot.
    #[inline(always)]
    pub fn heading(self) -> Heading {
        Heading::BOTH[usize::from(self.across.is_empty())]
    }

    /// The ship on the only spot.
    #[inline(always)]
    pub fn ship(self) -> Ship {
        Ship {
            bow: self.bows().first(),
            heading: self.heading(),
            length: self.length,
        }
    }

    /// The number that `grids` give the only spot.
    #[inline(always)]
    pub fn value_in(self, grids: &SpotGrid<N>) -> f32 {
        grids[self.heading() as usize].values()[self.bows().first_index()]
    }

    /// Takes out the first spot, in the order of [`Spots::nth`].
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Self> {
        let mut first = Spots::within(Bitboard::EMPTY, self.length);
        if !self.across.is_empty() {
            first.across = self.across.pop();
        } else if !self.down.is_empty() {
            first.down = self.down.pop();
        } else {
            return None;
        }
        Some(first)
    }

    /// Each spot on its own.
    #[inline(always)]
    pub fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(
            #[inline(always)]
            move || self.pop(),
        )
    }
}
