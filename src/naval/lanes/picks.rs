//! [`Bitboard::nth`] for all the groups at once, so that its middle step can run in a loop of its own.

use super::GROUPS;
use super::group::Board;
use crate::naval::board::{Bitboard, Rank};
use crate::naval::simd::Lanes;

pub(super) struct Picks<W> {
    words: [W; GROUPS],
    ranks: [W; GROUPS],
    in_first_word: [W; GROUPS],
}

impl<W: Lanes> Picks<W> {
    #[inline(always)]
    pub fn new() -> Self {
        let zeros = [W::splat(0); GROUPS];
        Picks {
            words: zeros,
            ranks: zeros,
            in_first_word: zeros,
        }
    }

    #[inline(always)]
    pub fn ask(&mut self, group: usize, cells: Board<W>, n: W) {
        let Rank {
            word,
            rank,
            earlier: [_, in_first_word],
        } = cells.rank(n);
        (self.words[group], self.ranks[group]) = (word, rank);
        self.in_first_word[group] = in_first_word;
    }

    #[inline(always)]
    pub fn find(&mut self) {
        W::nth_ones(&mut self.words, &self.ranks);
    }

    #[inline(always)]
    pub fn cell(&self, group: usize) -> Board<W> {
        Bitboard::of_bit(self.words[group], [W::splat(0), self.in_first_word[group]])
    }
}
