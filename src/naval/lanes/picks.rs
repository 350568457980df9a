//! [`Bitboard::nth`] for all the groups at once, so that its middle step can run in a loop of its own.

use super::GROUPS;
use crate::naval::board::{Bitboard, Rank};
use crate::naval::simd::Lanes;

#[derive(Clone, Copy)]
pub(super) struct Picks<const N: usize, W> {
    words: [W; GROUPS],
    ranks: [W; GROUPS],
    earlier: [[W; N]; GROUPS],
}

impl<const N: usize, W: Lanes> Picks<N, W> {
    #[inline(always)]
    pub fn new() -> Self {
        let zeros = [W::splat(0); GROUPS];
        Picks {
            words: zeros,
            ranks: zeros,
            earlier: [[W::splat(0); N]; GROUPS],
        }
    }

    #[inline(always)]
    pub fn ask(&mut self, group: usize, cells: Bitboard<N, W>, n: W) {
        let Rank {
            word,
            rank,
            earlier,
        } = cells.rank(n);
        (self.words[group], self.ranks[group]) = (word, rank.prepared_rank());
        // Nothing lies before the first word.
        self.earlier[group][1..].copy_from_slice(&earlier[1..]);
    }

    #[inline(always)]
    pub fn find(&mut self) {
        W::nth_ones(&mut self.words, &self.ranks);
    }

    /// [`Picks::find`] for one group.
    #[inline(always)]
    pub fn find_for(&mut self, group: usize) {
        W::nth_one_in_place(&mut self.words[group], &self.ranks[group]);
    }

    #[inline(always)]
    pub fn cell(&self, group: usize) -> Bitboard<N, W> {
        Bitboard::of_bit(self.words[group], self.earlier[group])
    }

    /// The cell where `mask` says yes, and none elsewhere.
    #[inline(always)]
    pub fn cell_when(&self, group: usize, mask: W) -> Bitboard<N, W> {
        Bitboard::of_bit(self.words[group] & mask, self.earlier[group])
    }
}
