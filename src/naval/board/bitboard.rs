//! A set of cells, one bit each.
//!
//! Rows are dealt out to the `N` words in turn, so a step north or south renames the words and
//! shifts only one. Each row ends in spare bits, which stop a run from wrapping into the next row.
//! The two sizes that only the lanes use keep their rows in order instead, for [`Bitboard::nth`].
//! A step may leave bits outside the board: intersect with a real set before the next use.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::{Cell, Heading, Ship};
use crate::naval::simd::{Lanes, Word};

/// The words of a board of up to 10x10, five rows to each.
pub(crate) const SMALL: usize = 2;
/// The words of a board of up to 12x12 in the lanes, four rows to each.
pub(crate) const TWELVE: usize = 3;
/// The words of a board of up to 16x16 in the lanes, three rows to each.
pub(crate) const SIXTEEN: usize = 6;
/// The words of a board of up to 26x26, two rows to each.
pub(crate) const LARGE: usize = 13;

/// The most columns or rows that a board of `words` words holds.
pub(crate) const fn side(words: usize) -> usize {
    match words {
        SMALL => 10,
        TWELVE => 12,
        SIXTEEN => 16,
        _ => 26,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard<const N: usize, W = u64>(pub [W; N]);

impl<const N: usize, W: Word> Bitboard<N, W> {
    pub(super) const STRIDE: u32 = side(N) as u32 + 1;
    const ROWS_A_WORD: usize = side(N).div_ceil(N);
    pub(super) const HAS_ROWS_IN_ORDER: bool = N == TWELVE || N == SIXTEEN;
    /// The first bit of a word's last row.
    const LAST_ROW: u32 = (Self::ROWS_A_WORD as u32 - 1) * Self::STRIDE;
    const ALL_ROWS: u64 = (1 << (Self::LAST_ROW + Self::STRIDE)) - 1;

    /// A row's word, and its first bit there.
    #[inline(always)]
    fn row_place(row: usize) -> (usize, u32) {
        let (word, place) = match Self::HAS_ROWS_IN_ORDER {
            true => (row / Self::ROWS_A_WORD, row % Self::ROWS_A_WORD),
            false => (row % N, row / N),
        };
        (word, place as u32 * Self::STRIDE)
    }

    #[inline(always)]
    pub fn empty() -> Self {
        Bitboard([W::splat(0); N])
    }

    /// The same set in every game.
    #[inline(always)]
    pub fn splat(set: Bitboard<N>) -> Self {
        let mut board = Self::empty();
        for word in 0..N {
            board.0[word] = W::splat(set.0[word]);
        }
        board
    }

    /// Every cell moved one step along `heading`.
    #[inline(always)]
    pub fn ahead(self, heading: Heading) -> Self {
        let mut moved = self;
        for word in 0..N {
            moved.0[word] = match heading {
                Heading::Across => self.0[word] << 1,
                Heading::Down if Self::HAS_ROWS_IN_ORDER => {
                    let above = if word == 0 {
                        W::splat(0)
                    } else {
                        self.0[word - 1]
                    };
                    self.0[word] << Self::STRIDE & W::splat(Self::ALL_ROWS)
                        | above >> Self::LAST_ROW
                }
                Heading::Down if word == 0 => self.0[N - 1] << Self::STRIDE,
                Heading::Down => self.0[word - 1],
            };
        }
        moved
    }

    /// Every cell moved one step against `heading`.
    #[inline(always)]
    pub fn back(self, heading: Heading) -> Self {
        let mut moved = self;
        for word in 0..N {
            moved.0[word] = match heading {
                Heading::Across => self.0[word] >> 1,
                Heading::Down if Self::HAS_ROWS_IN_ORDER => {
                    let below = if word == N - 1 {
                        W::splat(0)
                    } else {
                        self.0[word + 1]
                    };
                    self.0[word] >> Self::STRIDE
                        | below << Self::LAST_ROW & W::splat(Self::ALL_ROWS)
                }
                Heading::Down if word == N - 1 => self.0[0] >> Self::STRIDE,
                Heading::Down => self.0[word + 1],
            };
        }
        moved
    }

    /// The cells one step either way along `heading`.
    #[inline(always)]
    pub fn beside(self, heading: Heading) -> Self {
        self.ahead(heading) | self.back(heading)
    }

    /// The cells that share a side with one of these.
    #[inline(always)]
    pub fn sides(self) -> Self {
        self.beside(Heading::Across) | self.beside(Heading::Down)
    }

    /// The cells diagonally next to one of these.
    #[inline(always)]
    pub fn corners(self) -> Self {
        self.beside(Heading::Across).beside(Heading::Down)
    }

    /// These cells and all that touch them, even at a corner.
    #[inline(always)]
    pub fn halo(self) -> Self {
        let wide = self | self.beside(Heading::Across);
        wide | wide.beside(Heading::Down)
    }

    /// The cells that a ship on these denies to the other ships.
    #[inline(always)]
    pub fn exclusion_zone(self, touching: bool) -> Self {
        if touching { self } else { self.halo() }
    }

    /// A mask: the set is empty.
    #[inline(always)]
    pub fn none(self) -> W {
        let mut all = self.0[0];
        for word in 1..N {
            all = all | self.0[word];
        }
        all.is_zero()
    }

    /// This set where `mask` says yes, and nothing elsewhere.
    #[inline(always)]
    pub fn when(self, mask: W) -> Self {
        self & Bitboard([mask; N])
    }

    /// This set, or `fallback` if it is empty.
    #[inline(always)]
    pub fn or_else(self, fallback: Self) -> Self {
        if W::LANES == 1 && N == LARGE {
            // On so many words, a branch costs less than working out both.
            return if self.none().any() { fallback } else { self };
        }
        self | fallback.when(self.none())
    }

    #[inline(always)]
    pub fn size(self) -> W {
        let mut size = self.0[0].ones();
        for word in 1..N {
            size = size.plus(self.0[word].ones());
        }
        size
    }
}

impl<const N: usize, W: Lanes> Bitboard<N, W> {
    /// One game's set.
    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Bitboard<N> {
        let mut set = Bitboard::EMPTY;
        for word in 0..N {
            set.0[word] = self.0[word].lanes()[lane];
        }
        set
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, set: Bitboard<N>) {
        for word in 0..N {
            self.0[word].lanes_mut()[lane] = set.0[word];
        }
    }
}

impl<const N: usize> Bitboard<N> {
    pub const EMPTY: Self = Bitboard([0; N]);

    pub fn rectangle(width: u8, height: u8) -> Self {
        Self::of_rows(height, |_| (1 << width) - 1)
    }

    /// The cells of A1's colour on a chessboard of any size.
    pub fn chequer() -> Self {
        let even_columns = 0x5555_5555 & ((1 << side(N)) - 1);
        Self::of_rows(side(N) as u8, |row| even_columns << (row % 2))
    }

    fn of_rows(height: u8, columns: impl Fn(u8) -> u64) -> Self {
        let mut board = Self::EMPTY;
        for row in 0..height {
            let (word, bit) = Self::locate(Cell::at(0, row));
            board.0[word] |= columns(row) << bit;
        }
        board
    }

    #[inline(always)]
    fn locate(cell: Cell) -> (usize, u32) {
        let (word, bit) = Self::row_place(cell.row().into());
        (word, bit + u32::from(cell.column()))
    }

    #[inline(always)]
    pub(super) fn cell_at(word: usize, bit: u32) -> Cell {
        let place = (bit / Self::STRIDE) as usize;
        let row = match Self::HAS_ROWS_IN_ORDER {
            true => word * Self::ROWS_A_WORD + place,
            false => place * N + word,
        };
        Cell::at((bit % Self::STRIDE) as u8, row as u8)
    }

    #[inline(always)]
    pub fn of_cell(cell: Cell) -> Self {
        let (home, bit) = Self::locate(cell);
        let mut board = Self::EMPTY;
        for word in 0..N {
            board.0[word] = u64::from(word == home) << bit;
        }
        board
    }

    /// Touches only the cell's word, which matters on a large board.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) {
        let (word, bit) = Self::locate(cell);
        self.0[word] |= 1 << bit;
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) {
        let (word, bit) = Self::locate(cell);
        self.0[word] &= !(1 << bit);
    }

    #[inline(always)]
    pub fn of_ship(ship: Ship) -> Self {
        let mut board = Self::EMPTY;
        for cell in ship.cells() {
            board |= Self::of_cell(cell);
        }
        board
    }

    #[inline(always)]
    pub fn of_ships(ships: &[Ship]) -> Self {
        let add = |cells, &ship| cells | Self::of_ship(ship);
        ships.iter().fold(Self::EMPTY, add)
    }

    /// The cells of the set that lack a neighbour in it on some side.
    #[inline(always)]
    pub fn rim(self) -> Self {
        let [across, down] = Heading::BOTH;
        self - (self.ahead(across) & self.back(across) & self.ahead(down) & self.back(down))
    }

    /// Whether the set holds `cell`, which may lie anywhere.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        usize::from(cell.column().max(cell.row())) < side(N) && self.0[word] >> bit & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.none() != 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.size() as u32
    }

    /// The first cell in the order of the bits. The set is not empty.
    #[inline(always)]
    pub fn first(self) -> Cell {
        let (word, bit) = self.first_bit();
        Self::cell_at(word, bit)
    }

    #[inline(always)]
    fn first_bit(self) -> (usize, u32) {
        let (mut home, mut bits) = (0, 0);
        for word in (0..N).rev() {
            let found = self.0[word] != 0;
            (home, bits) =
                std::hint::select_unpredictable(found, (word, self.0[word]), (home, bits));
        }
        (home, bits.trailing_zeros())
    }

    /// Takes out the first cell in the order of the bits.
    #[inline(always)]
    pub fn pop(&mut self) -> Self {
        let (mut first, mut searching) = (Self::EMPTY, u64::MAX);
        for word in 0..N {
            first.0[word] = self.0[word] & self.0[word].wrapping_neg() & searching;
            searching &= self.0[word].is_zero();
        }
        *self -= first;
        first
    }

    /// A bit for each column of one row.
    #[inline(always)]
    pub fn row(&self, row: usize) -> u32 {
        let (word, bit) = Self::row_place(row);
        (self.0[word] >> bit) as u32 & ((1 << side(N)) - 1)
    }

    /// The index in a [`Grid`](super::Grid) of the cell of this word and bit.
    #[inline(always)]
    fn index(word: usize, bit: u32) -> usize {
        const { assert!(!Self::HAS_ROWS_IN_ORDER) };
        let rows_in_other_words = (bit / Self::STRIDE) as usize * (N - 1) + word;
        bit as usize + rows_in_other_words * Self::STRIDE as usize
    }

    /// The grid index of [`Bitboard::first`].
    #[inline(always)]
    pub fn first_index(self) -> usize {
        let (word, bit) = self.first_bit();
        Self::index(word, bit)
    }

    #[inline(always)]
    pub fn for_each_index(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(Self::index(word, bits.trailing_zeros()));
                bits &= bits - 1;
            }
        }
    }

    #[inline(always)]
    pub fn cells(self) -> Cells<N> {
        Cells {
            rest: self,
            word: 0,
        }
    }
}

/// The cells of a set, in the order of the bits.
#[derive(Clone)]
pub(crate) struct Cells<const N: usize> {
    rest: Bitboard<N>,
    word: usize,
}

impl<const N: usize> Iterator for Cells<N> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        while let Some(bits) = self.rest.0.get_mut(self.word) {
            if *bits != 0 {
                let bit = bits.trailing_zeros();
                *bits &= *bits - 1;
                return Some(Bitboard::<N>::cell_at(self.word, bit));
            }
            self.word += 1;
        }
        None
    }
}

macro_rules! set_operator {
    ($trait:ident::$method:ident $(, $assign:ident::$assign_method:ident)?, |$a:ident, $b:ident| $value:expr) => {
        impl<const N: usize, W: Word> $trait for Bitboard<N, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..N {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $value;
                }
                self
            }
        }
        $(impl<const N: usize, W: Word> $assign for Bitboard<N, W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = (*self).$method(other);
            }
        })?
    };
}

set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
set_operator!(BitXor::bitxor, |a, b| a ^ b);

#[cfg(test)]
mod tests {
    use super::*;

    fn check_neighbourhoods<const N: usize>() {
        let board = Bitboard::<N>::rectangle(side(N) as u8, side(N) as u8);
        assert_eq!(board.len() as usize, side(N) * side(N));
        let mut cells: Vec<Cell> = board.cells().collect();
        if N != SMALL {
            cells.sort_by_key(|&cell| Bitboard::<LARGE>::locate(cell));
        }
        for (n, cell) in (0..).zip(cells) {
            let one = Bitboard::<N>::of_cell(cell);
            assert_eq!((board.nth(n), one.first()), (one, cell));
            let dark = (cell.column() + cell.row()) % 2 == 0;
            assert_eq!(Bitboard::<N>::chequer().contains(cell), dark);
            for other in board.cells() {
                let columns = cell.column().abs_diff(other.column());
                let rows = cell.row().abs_diff(other.row());
                assert_eq!(one.sides().contains(other), columns + rows == 1);
                assert_eq!(one.corners().contains(other), (columns, rows) == (1, 1));
                assert_eq!(one.halo().contains(other), columns.max(rows) <= 1);
            }
        }
    }

    #[test]
    fn steps_never_wrap_round_the_board() {
        check_neighbourhoods::<SMALL>();
        check_neighbourhoods::<TWELVE>();
        check_neighbourhoods::<SIXTEEN>();
        check_neighbourhoods::<LARGE>();
    }
}
