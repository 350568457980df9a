//! The games in the lanes of one word: each one's knowledge and its hidden fleet.

use super::streams::Streams;
use super::{Detail, Focus, LOG_WORDS};
use crate::naval::board::Bitboard;
use crate::naval::simd::{Lanes, Word};

/// The binary digits of a ship's number.
pub(super) const PLANES: usize = 4;
/// The bits of [`Group::afloat`] for each length.
pub(super) const COUNT_BITS: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Fleet<const N: usize, W> {
    /// Ships are numbered from 1, and each cell has its ship's number: a digit in each plane.
    planes: [Bitboard<N, W>; PLANES],
    pub unhit: Bitboard<N, W>,
    /// The cells of the ships longer than one.
    long: Bitboard<N, W>,
}

impl<const N: usize, W: Word> Fleet<N, W> {
    #[inline(always)]
    pub fn empty() -> Self {
        Fleet {
            planes: [Bitboard::empty(); PLANES],
            unhit: Bitboard::empty(),
            long: Bitboard::empty(),
        }
    }

    /// Adds the fleet's ship of this index.
    #[inline(always)]
    pub fn add(&mut self, index: usize, length: u8, cells: Bitboard<N, W>) {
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
    pub fn ship_on(&self, cell: Bitboard<N, W>) -> Bitboard<N, W> {
        let mut cells = Bitboard([W::splat(u64::MAX); N]);
        for plane in self.planes {
            cells &= plane ^ Bitboard([(plane & cell).none(); N]);
        }
        cells
    }
}

impl<const N: usize, W: Lanes> Fleet<N, W> {
    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, fleet: &Fleet<N, u64>) {
        for plane in 0..PLANES {
            self.planes[plane].set_lane(lane, fleet.planes[plane]);
        }
        self.unhit.set_lane(lane, fleet.unhit);
        self.long.set_lane(lane, fleet.long);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Group<const N: usize, W> {
    pub fleet: Fleet<N, W>,
    pub open: Bitboard<N, W>,
    pub wounded: Bitboard<N, W>,
    pub colour: Bitboard<N, W>,
    /// The cells that the next shot is drawn from.
    pub targets: Bitboard<N, W>,
    /// For `density`: the ships afloat, as a count for each length.
    pub afloat: W,
    pub shots: W,
    /// For [`Detail::Order`]: the misses as one long number, from its low bits.
    pub misses: [W; N],
    pub draws: Streams<W>,
    /// For a focused game: [`Streams::look_ahead`] of `draws`.
    pub ahead: [W; 2],
}

impl<const N: usize, W: Lanes> Group<N, W> {
    /// Turns those of `cells` on which a ship lies into wounds.
    #[inline(always)]
    pub fn strike(&mut self, cells: Bitboard<N, W>) {
        self.wounded |= self.fleet.unhit & cells;
        self.fleet.unhit -= cells;
    }

    /// Counts a shot, in the games that fire one. Both words are masks.
    #[inline(always)]
    pub fn log(&mut self, is_fired: W, misses: W, detail: Detail) {
        self.shots = self.shots.minus(is_fired);
        if detail == Detail::Order {
            let mut carried = misses >> 63;
            for word in self.misses.iter_mut().take(LOG_WORDS) {
                (*word, carried) = (is_fired.choose(*word << 1 | carried, *word), *word >> 63);
            }
        }
    }

    /// Where a focused AI looks for its next ship, open or not.
    #[inline(always)]
    pub fn hunted(&self, focus: Focus) -> Bitboard<N, W> {
        match focus {
            Focus::Sides => Bitboard([W::splat(u64::MAX); N]),
            Focus::Line => self.colour | Bitboard([!self.fleet.has_long_ship(); N]),
        }
    }

    /// Takes into `lane` the game that is in lane `from` of `other`.
    #[inline(always)]
    pub fn adopt(&mut self, lane: usize, other: &Group<N, W>, from: usize) {
        self.adopt_focused(lane, other, from);
        for (plane, source) in self.fleet.planes.iter_mut().zip(&other.fleet.planes) {
            plane.set_lane(lane, source.lane(from));
        }
        self.wounded.set_lane(lane, other.wounded.lane(from));
        self.afloat.lanes_mut()[lane] = other.afloat.lanes()[from];
    }

    /// The same for a focused game, which tells no ships apart and ends with no wounds.
    #[inline(always)]
    pub fn adopt_focused(&mut self, lane: usize, other: &Group<N, W>, from: usize) {
        self.fleet
            .unhit
            .set_lane(lane, other.fleet.unhit.lane(from));
        self.fleet.long.set_lane(lane, other.fleet.long.lane(from));
        self.open.set_lane(lane, other.open.lane(from));
        self.colour.set_lane(lane, other.colour.lane(from));
        self.targets.set_lane(lane, other.targets.lane(from));
        self.shots.lanes_mut()[lane] = 0;
        for (state, source) in self.ahead.iter_mut().zip(&other.ahead) {
            state.lanes_mut()[lane] = source.lanes()[from];
        }
        self.draws.state.lanes_mut()[lane] = other.draws.state.lanes()[from];
        self.draws.increment.lanes_mut()[lane] = other.draws.increment.lanes()[from];
    }
}
