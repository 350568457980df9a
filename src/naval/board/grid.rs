//! A number for each cell, laid out so that the compiler can work on many at once.
//!
//! Only additions, products and quotients are used, in a fixed order, so every CPU gets the same
//! bits. Rows end in a spare column, and margins of zeros lie before and after the board, so a
//! sum over the bows near a cell needs no test for the edges.

use std::ops::RangeInclusive;

use super::{Bitboard, Cell, Heading, LARGE, side};

/// Numbers that are worked on together, in registers.
const CHUNK: usize = 64;
const MAX_CHUNKS: usize = Grid::<LARGE>::LEN / CHUNK;
/// For each byte, a mask for each of its bits.
static BYTE_MASKS: [[u32; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        masks[index / 8][index % 8] = ((index / 8) as u32 >> (index % 8) & 1).wrapping_neg();
        index += 1;
    }
    masks
};
/// Scores this close, as a share of the best, differ only by rounding.
const TIE: f32 = 1e-5;

#[derive(Clone, Debug)]
pub(crate) struct Grid<const N: usize>(Box<[f32]>);

/// A number for each spot of one ship: by heading, at the bow.
pub(crate) type SpotGrid<const N: usize> = [Grid<N>; 2];

impl<const N: usize> Grid<N> {
    const STRIDE: usize = side(N) + 1;
    pub const LEN: usize = (Self::STRIDE * Self::STRIDE).next_multiple_of(CHUNK);
    const MARGIN: usize = Self::LEN + CHUNK;

    pub fn filled(value: f32) -> Self {
        let mut grid = Grid(vec![0.0; Self::LEN + 2 * Self::MARGIN].into());
        grid.values_mut().fill(value);
        grid
    }

    pub fn pair(value: f32) -> SpotGrid<N> {
        [Self::filled(value), Self::filled(value)]
    }

    #[inline(always)]
    pub fn values(&self) -> &[f32] {
        &self.0[Self::MARGIN..Self::MARGIN + Self::LEN]
    }

    #[inline(always)]
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.0[Self::MARGIN..Self::MARGIN + Self::LEN]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.values_mut().fill(0.0);
    }

    #[inline(always)]
    fn chunks(&self) -> &[[f32; CHUNK]] {
        self.values().as_chunks().0
    }

    #[inline(always)]
    fn chunks_mut(&mut self) -> &mut [[f32; CHUNK]] {
        self.values_mut().as_chunks_mut().0
    }

    /// Sets each number from itself and the same cell's number in `other`.
    #[inline(always)]
    pub fn merge(&mut self, other: &Self, merged: impl Fn(f32, f32) -> f32) {
        for (chunk, &others) in self.chunks_mut().iter_mut().zip(other.chunks()) {
            for lane in 0..CHUNK {
                chunk[lane] = merged(chunk[lane], others[lane]);
            }
        }
    }

    #[inline(always)]
    pub fn set_merged(&mut self, one: &Self, other: &Self, merged: impl Fn(f32, f32) -> f32) {
        for (index, chunk) in self.chunks_mut().iter_mut().enumerate() {
            let (ones, others) = (one.chunks()[index], other.chunks()[index]);
            for lane in 0..CHUNK {
                chunk[lane] = merged(ones[lane], others[lane]);
            }
        }
    }

    #[inline(always)]
    pub fn update(&mut self, updated: impl Fn(f32) -> f32) {
        for value in self.values_mut() {
            *value = updated(*value);
        }
    }

    /// Becomes `first` times each of `factors` to its power, but no less than `least`.
    #[inline(always)]
    pub fn set_product<'a>(
        &mut self,
        first: &Self,
        factors: impl Iterator<Item = (&'a Self, u16)> + Clone,
        least: f32,
    ) {
        for (index, chunk) in self.chunks_mut().iter_mut().enumerate() {
            let mut products = first.chunks()[index];
            for (factor, power) in factors.clone() {
                let factors = &factor.chunks()[index];
                for _ in 0..power {
                    for lane in 0..CHUNK {
                        products[lane] *= factors[lane];
                    }
                }
            }
            for lane in 0..CHUNK {
                chunk[lane] = at_least(products[lane], least);
            }
        }
    }

    /// Multiplies by about exp(-`clash` times the sum, over all pairs of events, of the product of
    /// their chances). Each of `complements` is one minus the chance of so many events.
    #[inline(always)]
    pub fn discount_clashes<'a>(
        &mut self,
        complements: impl Iterator<Item = (&'a Self, u16)> + Clone,
        clash: f32,
    ) {
        const PART: usize = CHUNK / 2;
        for (index, part) in self
            .values_mut()
            .as_chunks_mut::<PART>()
            .0
            .iter_mut()
            .enumerate()
        {
            let (mut sums, mut squares) = ([0.0; PART], [0.0; PART]);
            for (complement, events) in complements.clone() {
                let complement = complement.values().as_chunks::<PART>().0[index];
                for lane in 0..PART {
                    let chance = 1.0 - complement[lane];
                    sums[lane] += f32::from(events) * chance;
                    squares[lane] += f32::from(events) * chance * chance;
                }
            }
            for lane in 0..PART {
                let exponent = 0.5 * clash * (sums[lane] * sums[lane] - squares[lane]);
                part[lane] /= 1.0 + exponent + 0.5 * exponent * exponent;
            }
        }
    }

    /// Becomes `source` on `cells`, and zero elsewhere.
    #[inline(always)]
    pub fn set_masked(&mut self, source: &Self, cells: Bitboard<N>) {
        let indices = Self::indices(cells);
        let eights = self.values_mut().as_chunks_mut::<8>().0.iter_mut();
        for (index, (eight, &from)) in eights.zip(source.values().as_chunks::<8>().0).enumerate() {
            let masks = BYTE_MASKS[usize::from((indices[index / 8] >> (index % 8 * 8)) as u8)];
            for lane in 0..8 {
                eight[lane] = f32::from_bits(from[lane].to_bits() & masks[lane]);
            }
        }
    }

    /// A bit for each index.
    #[inline(always)]
    fn indices(cells: Bitboard<N>) -> [u64; MAX_CHUNKS + 1] {
        let mut words = [0; MAX_CHUNKS + 1];
        for row in 0..side(N) {
            let at = row * Self::STRIDE;
            let bits = u128::from(cells.row(row)) << (at % 64);
            words[at / 64] |= bits as u64;
            words[at / 64 + 1] |= (bits >> 64) as u64;
        }
        words
    }

    #[inline(always)]
    pub fn total(&self) -> f32 {
        let mut sums = [0.0; 16];
        for chunk in self.values().as_chunks::<16>().0 {
            for lane in 0..16 {
                sums[lane] += chunk[lane];
            }
        }
        for width in [8, 4, 2, 1] {
            for lane in 0..width {
                sums[lane] += sums[lane + width];
            }
        }
        sums[0]
    }

    /// Adds to each cell the sum of `source` over a box of offsets from it.
    #[inline(always)]
    pub fn add_box(&mut self, source: &Self, offsets: &Offsets, scratch: &mut Self) {
        let [columns, rows] = offsets;
        if columns.start() == columns.end() {
            self.slide::<true>(source, Self::STRIDE, rows);
        } else if rows.start() == rows.end() {
            self.slide::<true>(source, 1, columns);
        } else {
            scratch.slide::<false>(source, Self::STRIDE, rows);
            self.slide::<true>(scratch, 1, columns);
        }
    }

    #[inline(always)]
    fn slide<const ADD: bool>(&mut self, source: &Self, step: usize, steps: &RangeInclusive<i8>) {
        let first = Self::MARGIN.wrapping_add_signed(isize::from(*steps.start()) * step as isize);
        let count = (steps.end() - steps.start()) as usize + 1;
        for (index, chunk) in self.chunks_mut().iter_mut().enumerate() {
            let mut sums: [f32; CHUNK] = if ADD { *chunk } else { [0.0; CHUNK] };
            for term in 0..count {
                let terms = &source.0[first + index * CHUNK + term * step..][..CHUNK];
                for lane in 0..CHUNK {
                    sums[lane] += terms[lane];
                }
            }
            *chunk = sums;
        }
    }

    /// Adds to each cell the `spots` of this length that come within `reach` of it.
    #[inline(always)]
    pub fn add_spots(&mut self, spots: &SpotGrid<N>, length: u8, reach: u8, scratch: &mut Self) {
        for &heading in Heading::of_length(length) {
            let offsets = offsets([1, 1], heading.extent(length), reach);
            self.add_box(&spots[heading as usize], &offsets, scratch);
        }
    }

    /// Becomes `spots` times the product of `factors` over each spot's cells.
    #[inline(always)]
    pub fn set_spot_products(
        &mut self,
        spots: &Self,
        factors: &Self,
        heading: Heading,
        length: u8,
    ) {
        let step = [1, Self::STRIDE][heading as usize];
        for (index, chunk) in self.chunks_mut().iter_mut().enumerate() {
            let mut products = spots.chunks()[index];
            for cell in 0..usize::from(length) {
                let factors = &factors.0[Self::MARGIN + index * CHUNK + cell * step..][..CHUNK];
                for lane in 0..CHUNK {
                    products[lane] *= factors[lane];
                }
            }
            *chunk = products;
        }
    }

    /// The number that lies so many columns and rows from the grid index `at`; 0 off the board,
    /// if that is at most one column off.
    #[inline(always)]
    pub fn beside(&self, at: usize, [columns, rows]: [i8; 2]) -> f32 {
        let offset = isize::from(columns) + isize::from(rows) * Self::STRIDE as isize;
        self.0[(Self::MARGIN + at).wrapping_add_signed(offset)]
    }

    #[inline(always)]
    pub fn at(&self, cell: Cell) -> f32 {
        self.values()[Self::index(cell)]
    }

    #[inline(always)]
    pub fn index(cell: Cell) -> usize {
        usize::from(cell.row()) * Self::STRIDE + usize::from(cell.column())
    }

    /// The highest number, or 0, in each eighth index.
    #[inline(always)]
    fn tops(&self) -> [f32; 8] {
        let mut tops = [0.0; 8];
        for eight in self.values().as_chunks::<8>().0 {
            for lane in 0..8 {
                tops[lane] = at_least(eight[lane], tops[lane]);
            }
        }
        tops
    }

    #[inline(always)]
    pub fn top(&self) -> f32 {
        self.tops().into_iter().fold(0.0, at_least)
    }

    /// Those of `cells` that have the highest number, or all of them if none is positive.
    #[inline(always)]
    pub fn best(&self, cells: Bitboard<N>, scratch: &mut Self) -> Bitboard<N> {
        scratch.set_masked(self, cells);
        let (eights, tops) = (scratch.values().as_chunks::<8>().0, scratch.tops());
        let enough = tops.into_iter().fold(0.0, at_least) * (1.0 - TIE);
        let mut best = Bitboard::EMPTY;
        for lane in (0..8).filter(|&lane| tops[lane] > enough) {
            for (index, eight) in eights.iter().enumerate() {
                if eight[lane] > enough {
                    let at = 8 * index + lane;
                    let cell = Cell::at((at % Self::STRIDE) as u8, (at / Self::STRIDE) as u8);
                    best |= Bitboard::of_cell(cell);
                }
            }
        }
        best.or_else(cells)
    }

    #[inline(always)]
    pub fn add_on(&mut self, cells: Bitboard<N>, amount: f32) {
        let values = self.values_mut();
        cells.for_each_index(|at| values[at] += amount);
    }

    /// Adds to the cells of the ship whose bow has the grid index `at`.
    #[inline(always)]
    pub fn add_along(&mut self, at: usize, heading: Heading, length: u8, amount: f32) {
        let (step, values) = ([1, Self::STRIDE][heading as usize], self.values_mut());
        for cell in 0..usize::from(length) {
            values[at + cell * step] += amount;
        }
    }
}

/// Unlike `f32::max`, a single instruction.
#[inline(always)]
pub(crate) fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

/// A range of columns and one of rows. Both hold 0.
pub(crate) type Offsets = [RangeInclusive<i8>; 2];

/// From the top left of a box of extent `own`, the offsets of the top left of every box of extent
/// `other` that comes within `reach` of it.
#[inline(always)]
pub(crate) fn offsets(own: [u8; 2], other: [u8; 2], reach: u8) -> Offsets {
    let along = |axis: usize| 1 - (other[axis] + reach) as i8..=(own[axis] + reach) as i8 - 1;
    [along(0), along(1)]
}
