//! The games in the lanes of one word: each one's knowledge and its hidden fleet.

use super::Detail;
use super::streams::Streams;
use crate::naval::board::{Bitboard, SMALL};
use crate::naval::simd::{Lanes, Word};

/// The binary digits of a ship's number.
pub(super) const PLANES: usize = 4;
/// The bits of [`Group::afloat`] for each length.
pub(super) const COUNT_BITS: u32 = 4;

pub(super) type Board<W> = Bitboard<SMALL, W>;

#[derive(Clone, Copy)]
pub(super) struct Fleet<W> {
    /// Ships are numbered from 1, and each cell has its ship's number: a digit in each plane.
    planes: [Board<W>; PLANES],
    pub unhit: Board<W>,
    /// The cells of the ships longer than one.
    long: Board<W>,
}

impl<W: Word> Fleet<W> {
    #[inline(always)]
    pub fn empty() -> Self {
        Fleet {
            planes: [Board::empty(); PLANES],
            unhit: Board::empty(),
            long: Board::empty(),
        }
    }

    /// Adds the fleet's ship of this index.
    #[inline(always)]
    pub fn add(&mut self, index: usize, length: u8, cells: Board<W>) {
        for plane in 0..PLANES {
            if (index + 1) >> plane & 1 == 1 {
                self.planes[plane] |= cells;
            }
        }
        self.unhit |= cells;
        if length > 1 {
            self.long |= cells;
        }
    }

    /// A mask. The shooter knows as much from the sinkings.
    #[inline(always)]
    pub fn has_long_ship(&self) -> W {
        !(self.unhit & self.long).none()
    }

    /// The cells of the ship on `cell`, or all the water if there is none.
    #[inline(always)]
    pub fn ship_on(&self, cell: Board<W>) -> Board<W> {
        let mut cells = Bitboard([W::splat(u64::MAX); SMALL]);
        for plane in self.planes {
            cells &= plane ^ Bitboard([(plane & cell).none(); SMALL]);
        }
        cells
    }
}

impl<W: Lanes> Fleet<W> {
    #[inline(always)]
    fn lane(&self, lane: usize) -> Fleet<u64> {
        let mut fleet = Fleet::empty();
        for plane in 0..PLANES {
            fleet.planes[plane] = self.planes[plane].lane(lane);
        }
        (fleet.unhit, fleet.long) = (self.unhit.lane(lane), self.long.lane(lane));
        fleet
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, fleet: &Fleet<u64>) {
        for plane in 0..PLANES {
            self.planes[plane].set_lane(lane, fleet.planes[plane]);
        }
        self.unhit.set_lane(lane, fleet.unhit);
        self.long.set_lane(lane, fleet.long);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Group<W> {
    pub fleet: Fleet<W>,
    pub open: Board<W>,
    pub wounded: Board<W>,
    pub colour: Board<W>,
    /// The cells that the next shot is drawn from.
    pub targets: Board<W>,
    /// For `density`: the ships afloat, as a count for each length.
    pub afloat: W,
    /// For [`Detail::Order`]: the low and the high bits of the misses.
    pub misses: [W; 2],
    pub draws: Streams<W>,
}

impl<W: Lanes> Group<W> {
    /// Turns `cell` into a wound, if a ship lies there.
    #[inline(always)]
    pub fn strike(&mut self, cell: Board<W>, detail: Detail) {
        let hit = self.fleet.unhit & cell;
        self.fleet.unhit -= cell;
        self.wounded |= hit;
        if detail == Detail::Order {
            let [low, high] = self.misses;
            self.misses = [(low << 1).minus(hit.none()), high << 1 | low >> 63];
        }
    }

    /// Takes into `lane` the game that is in lane `from` of `other`.
    #[inline(always)]
    pub fn adopt(&mut self, lane: usize, other: &Group<W>, from: usize) {
        self.fleet.set_lane(lane, &other.fleet.lane(from));
        self.open.set_lane(lane, other.open.lane(from));
        self.wounded.set_lane(lane, other.wounded.lane(from));
        self.colour.set_lane(lane, other.colour.lane(from));
        for (word, source) in [
            (&mut self.afloat, &other.afloat),
            (&mut self.draws.state, &other.draws.state),
            (&mut self.draws.increment, &other.draws.increment),
        ] {
            word.lanes_mut()[lane] = source.lanes()[from];
        }
    }
}
