//! Finds the cell of a set that has so many before it, which is how a cell is picked at random.

use super::{Bitboard, Cell};
use crate::naval::simd::{Draws, Word};

impl<const N: usize, W: Word> Bitboard<N, W> {
    /// The one cell that has `n` cells before it, in the order of the bits. `n` is below the size.
    /// Boards above 10x10 all count in the order of [`LARGE`](super::LARGE), so that they pick the same cells.
    #[inline(always)]
    pub fn nth(self, n: W) -> Self {
        let Rank {
            word,
            rank,
            earlier,
        } = self.rank(n);
        Self::of_bit(word.nth_one(rank), earlier)
    }

    /// The second half of [`Bitboard::nth`]: puts the bit back in its word.
    #[inline(always)]
    pub fn of_bit(mut bit: W, earlier: [W; N]) -> Self {
        let mut cell = Bitboard([bit; N]);
        for word in (1..N).rev() {
            cell.0[word] = bit & !earlier[word];
            bit = bit & earlier[word];
        }
        cell.0[0] = bit;
        cell.out_of_counting_order()
    }

    /// The rows in the order of [`LARGE`](super::LARGE), which is 0, 13, 1, 14, 2, 15 and then 3 to 12. Only
    /// [`SIXTEEN`](super::SIXTEEN) has rows that must move.
    #[inline(always)]
    fn in_counting_order(mut self) -> Self {
        if let [first, second, third, fourth, fifth, sixth] = &mut self.0[..] {
            let ([r0, r1, r2], [r12, r13, r14], r15) =
                (Self::split(*first), Self::split(*fifth), *sixth);
            (*third, *fourth, *fifth, *sixth) = (*second, *third, *fourth, r12);
            (*first, *second) = (Self::join([r0, r13, r1]), Self::join([r14, r2, r15]));
        }
        self
    }

    #[inline(always)]
    fn out_of_counting_order(mut self) -> Self {
        if let [first, second, third, fourth, fifth, sixth] = &mut self.0[..] {
            let ([r0, r13, r1], [r14, r2, r15], r12) =
                (Self::split(*first), Self::split(*second), *sixth);
            (*second, *third, *fourth, *sixth) = (*third, *fourth, *fifth, r15);
            (*first, *fifth) = (Self::join([r0, r1, r2]), Self::join([r12, r13, r14]));
        }
        self
    }

    /// The rows of a word of three.
    #[inline(always)]
    fn split(word: W) -> [W; 3] {
        let row = W::splat((1 << Self::STRIDE) - 1);
        [
            word & row,
            word >> Self::STRIDE & row,
            word >> (2 * Self::STRIDE),
        ]
    }

    #[inline(always)]
    fn join([first, second, third]: [W; 3]) -> W {
        first | second << Self::STRIDE | third << (2 * Self::STRIDE)
    }

    /// The first half of [`Bitboard::nth`]: finds the word.
    #[inline(always)]
    pub fn rank(self, n: W) -> Rank<N, W> {
        let words = self.in_counting_order().0;
        let (mut word, mut rank, mut before) = (words[0], n, W::splat(0));
        let mut earlier = [W::splat(0); N];
        for (next, is_earlier) in earlier.iter_mut().enumerate().skip(1) {
            before = before.plus(words[next - 1].ones());
            *is_earlier = before.exceeds(n);
            word = is_earlier.choose(word, words[next]);
            rank = is_earlier.choose(rank, n.minus(before));
        }
        Rank {
            word,
            rank,
            earlier,
        }
    }

    /// One of the cells, at random. The set is not empty.
    #[inline(always)]
    pub fn pick(self, draws: &mut impl Draws<W>) -> Self {
        self.nth(draws.index(self.size()))
    }
}

impl<const N: usize> Bitboard<N> {
    /// The cell of [`Bitboard::pick`], found without a set being made of it.
    #[inline(always)]
    pub fn pick_cell(&self, draws: &mut impl Draws<u64>) -> Cell {
        const { assert!(!Self::HAS_ROWS_IN_ORDER) };
        let (mut before, mut size) = ([0; N], 0);
        for (before, word) in before.iter_mut().zip(&self.0) {
            (*before, size) = (size, size + word.ones());
        }
        let n = draws.index(size);
        let word = before[1..].iter().filter(|&&before| before <= n).count();
        let bit = self.0[word].nth_one(n - before[word]);
        Self::cell_at(word, bit.trailing_zeros())
    }
}

/// A cell, as its word and the number of that word's set bits below it.
#[derive(Clone, Copy)]
pub(crate) struct Rank<const N: usize, W> {
    pub word: W,
    pub rank: W,
    /// For each word, a mask: the cell lies in an earlier one.
    pub earlier: [W; N],
}
