//! Tries laid out for SIMD words, and the two steps that are taken in them.

use crate::naval::board::{Bitboard, SMALL, Spots};
use crate::naval::simd::cpu::{self, LaneWork};
use crate::naval::simd::{Lanes, Word};

/// The tries that one game makes side by side. The first that places every ship is taken.
pub(super) const ROUND: usize = 8;

/// As many tries as a round has, and as the widest word holds.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block<const N: usize> {
    free: [[u64; ROUND]; N],
    /// The count of the current ship's spots, and then the number of the one that was drawn.
    pub numbers: [u64; ROUND],
    pub tickets: [Ticket; ROUND],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    /// [`ROUND`] times its game's number, plus its place in the game's round.
    pub slot: u32,
    /// The bound of the first ship of the current length. Each equal ship's is one less.
    pub bound: u32,
}

impl Ticket {
    #[inline(always)]
    pub fn game(self) -> usize {
        self.slot as usize / ROUND
    }
}

impl<const N: usize> Block<N> {
    pub const EMPTY: Self = Block {
        free: [[0; ROUND]; N],
        numbers: [0; ROUND],
        tickets: [Ticket { slot: 0, bound: 0 }; ROUND],
    };

    /// The free cells of as many tries as a word holds, from the one in place `first`.
    #[inline(always)]
    pub fn free<W: Word>(&self, first: usize) -> Bitboard<N, W> {
        let mut free = Bitboard::empty();
        for word in 0..N {
            free.0[word] = W::load(&self.free[word][first..]);
        }
        free
    }

    #[inline(always)]
    pub fn set_free<W: Word>(&mut self, first: usize, free: Bitboard<N, W>) {
        for word in 0..N {
            free.0[word].store(&mut self.free[word][first..]);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Count,
    /// Puts a ship on the spot that was drawn.
    Place {
        touching: bool,
    },
}

impl Step {
    /// For a ship of this length, in each try of the blocks.
    pub fn take<const N: usize>(self, blocks: &mut [Block<N>], length: u8) {
        if cpu::in_lanes(Work(self, blocks, length)).is_none() {
            self.take_in::<N, u64>(blocks, length);
        }
    }

    #[inline(always)]
    fn take_in<const N: usize, W: Word>(self, blocks: &mut [Block<N>], length: u8) {
        for block in blocks {
            for first in (0..ROUND).step_by(W::LANES) {
                let free = block.free::<W>(first);
                let spots = Spots::within(free, length);
                match self {
                    Step::Count if length == 1 => free.size().store(&mut block.numbers[first..]),
                    Step::Count => spots.size().store(&mut block.numbers[first..]),
                    Step::Place { touching } => {
                        let ship = spots.nth(W::load(&block.numbers[first..])).covered();
                        block.set_free(first, free - ship.exclusion_zone(touching));
                    }
                }
            }
        }
    }
}

struct Work<'a, const N: usize>(Step, &'a mut [Block<N>], u8);

impl<const N: usize> LaneWork for Work<'_, N> {
    type Output = ();

    #[inline(always)]
    fn run<W: Lanes>(self) {
        let Work(step, blocks, length) = self;
        // The shortest ships are the most, and a constant length saves them their loops.
        match length {
            1 if N == SMALL => step.take_in::<N, W>(blocks, 1),
            2 if N == SMALL => step.take_in::<N, W>(blocks, 2),
            _ => step.take_in::<N, W>(blocks, length),
        }
    }
}
