//! The machine word that boards are made of: one game's `u64`, or a SIMD vector of several.
//!
//! Code that is generic over [`Word`] has no branch that depends on a game, so the same code serves
//! the plain loop and the lanes. A *mask* is a word of all ones (yes) or all zeros (no).

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::cpu;
use crate::base::rng::Random;

pub(crate) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// How many games it holds.
    const LANES: usize;

    fn lanes(&self) -> &[u64];
    fn lanes_mut(&mut self) -> &mut [u64];
    fn splat(value: u64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The product of the low 32 bits of each.
    fn times(self, other: Self) -> Self;
    /// A mask.
    fn is_zero(self) -> Self;
    /// A mask. Both numbers are below 2^63.
    fn exceeds(self, other: Self) -> Self;
    fn ones(self) -> Self;
    /// Only the set bit that has `n` set bits below it. Any value, if there is no such bit.
    fn nth_one(self, n: Self) -> Self;
    /// Whether any bit of any game is set.
    fn any(self) -> bool;

    /// From the first numbers of a row.
    #[inline(always)]
    fn load(row: &[u64]) -> Self {
        let mut word = Self::splat(0);
        word.lanes_mut().copy_from_slice(&row[..Self::LANES]);
        word
    }

    #[inline(always)]
    fn store(self, row: &mut [u64]) {
        row[..Self::LANES].copy_from_slice(self.lanes());
    }

    /// `yes` where this mask says so, else `no`.
    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        no ^ ((yes ^ no) & self)
    }
}

impl Word for u64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn splat(value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn plus(self, other: u64) -> u64 {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn minus(self, other: u64) -> u64 {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn times(self, other: u64) -> u64 {
        u64::from(self as u32) * u64::from(other as u32)
    }

    #[inline(always)]
    fn is_zero(self) -> u64 {
        mask(self == 0)
    }

    #[inline(always)]
    fn exceeds(self, other: u64) -> u64 {
        mask(self > other)
    }

    #[inline(always)]
    fn ones(self) -> u64 {
        self.count_ones().into()
    }

    #[inline(always)]
    fn nth_one(self, n: u64) -> u64 {
        cpu::nth_one(self, n as u32)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}

#[inline(always)]
pub(crate) fn mask(yes: bool) -> u64 {
    u64::from(yes).wrapping_neg()
}

/// A random stream for each game of a word. Every draw takes exactly one number from it, which
/// is what lets games advance in step.
pub(crate) trait Draws<W: Word> {
    /// 32 random bits.
    fn next(&mut self) -> W;

    /// A number below `bound`. No number's chance is off by more than 2^-32.
    #[inline(always)]
    fn index(&mut self, bound: W) -> W {
        self.next().times(bound) >> 32
    }

    /// A mask.
    #[inline(always)]
    fn happens(&mut self, chance: Chance) -> W {
        W::splat(chance.0).exceeds(self.next())
    }
}

impl Draws<u64> for Random {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.word().into()
    }
}

/// A probability, in units of 2^-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chance(u64);

impl Chance {
    pub const NEVER: Chance = Chance(0);
    pub const EVEN: Chance = Chance(1 << 31);

    pub fn new(probability: f64) -> Chance {
        Chance((probability * 4_294_967_296.0) as u64)
    }
}
