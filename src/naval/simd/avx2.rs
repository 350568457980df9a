//! The AVX2 word of four games.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::vector::{self, EACH_BYTE, instructions, lanes_in_memory, operators};
use super::{Lanes, Word};
use crate::base::cpu::{Level, level};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx2(__m256i);

operators! {
    Avx2;
    BitAnd { fn bitand(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) } }
    BitOr { fn bitor(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) } }
    BitXor { fn bitxor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) } }
    Not { fn not(self) -> Self { self ^ Self::splat(u64::MAX) } }
    Shl<u32> { fn shl(self, by: u32) -> Self { Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(by as i32))) } }
    Shr<u32> { fn shr(self, by: u32) -> Self { Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(by as i32))) } }
}

/// For each value of four bits, how many are set.
const NIBBLE_ONES: u128 = 0x0403_0302_0302_0201_0302_0201_0201_0100;
/// For each byte of two lanes, the place of its lane's lowest.
pub(super) const LOWEST_BYTES: u128 = (8 * EACH_BYTE as u128) << 64;

/// This and [`write()`] take a lane through memory. They are volatile only to keep the compiler from
/// moving it between registers, which costs more.
#[inline(always)]
fn read(lane: &u64) -> u64 {
    // SAFETY: a reference is valid to read.
    unsafe { std::ptr::read_volatile(lane) }
}

#[inline(always)]
fn write(lane: &mut u64, value: u64) {
    // SAFETY: a unique reference is valid to write.
    unsafe { std::ptr::write_volatile(lane, value) }
}

impl Avx2 {
    instructions! {
        fn in_both_halves(bytes: u128) -> __m256i {
            _mm256_broadcastsi128_si256(_mm_set_epi64x((bytes >> 64) as i64, bytes as i64))
        }
    }
}

impl Word for Avx2 {
    const LANES: usize = 4;

    lanes_in_memory!();

    instructions! {
        fn splat(value: u64) -> Self { Self(_mm256_set1_epi64x(value as i64)) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi64(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Self(_mm256_mul_epu32(self.0, other.0)) }
        fn is_zero(self) -> Self { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
        fn exceeds(self, other: Self) -> Self { Self(_mm256_cmpgt_epi64(self.0, other.0)) }
        fn ones(self) -> Self { self.ones_by_byte().sum_of_bytes() }
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
        fn nth_one(self, n: Self) -> Self { vector::nth_one(self, n) }
    }
}

impl Lanes for Avx2 {
    #[cfg(test)]
    const NAME: &str = "AVX2";

    instructions! {
        fn lane_bits(self) -> u32 { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32 }
        fn shifted_left(self, by: Self) -> Self { Self(_mm256_sllv_epi64(self.0, by.0)) }
        fn shifted_right(self, by: Self) -> Self { Self(_mm256_srlv_epi64(self.0, by.0)) }
        fn ones_by_byte(self) -> Self {
            let (nibbles, table) = (Self::splat(15 * EACH_BYTE), Self::in_both_halves(NIBBLE_ONES));
            let (low, high) = (self & nibbles, self >> 4 & nibbles);
            Self(_mm256_add_epi8(_mm256_shuffle_epi8(table, low.0), _mm256_shuffle_epi8(table, high.0)))
        }
        fn sum_of_bytes(self) -> Self { Self(_mm256_sad_epu8(self.0, _mm256_setzero_si256())) }
        fn repeated_byte(self) -> Self { Self(_mm256_shuffle_epi8(self.0, Self::in_both_halves(LOWEST_BYTES))) }
        fn bytes_exceed(self, other: Self) -> Self { Self(_mm256_cmpgt_epi8(self.0, other.0)) }
        fn rotated(self, by: Self) -> Self {
            let doubled = Self(_mm256_shuffle_epi32::<0b1010_0000>(self.0));
            doubled.shifted_right(by) & Self::splat(u32::MAX.into())
        }
    }

    /// In the integer units, which would otherwise idle, and which have a 64-bit product.
    #[inline(always)]
    fn multiply_and_add_twice(start: &Self, factor: u64, addend: &Self, results: &mut [Self; 2]) {
        for lane in 0..Self::LANES {
            let (mut value, addend) = (read(&start.lanes()[lane]), read(&addend.lanes()[lane]));
            for result in results.iter_mut() {
                value = value.wrapping_mul(factor).wrapping_add(addend);
                write(&mut result.lanes_mut()[lane], value);
            }
        }
    }

    /// As the one bit that `pdep` deposits.
    #[inline(always)]
    fn prepared_rank(self) -> Self {
        Self::splat(1).shifted_left(self)
    }

    #[inline(always)]
    fn has_integer_nth_one() -> bool {
        level() >= Level::FastPdep
    }

    #[inline(always)]
    fn nth_one_in_place(word: &mut Self, rank: &Self) {
        for (word, rank) in word.lanes_mut().iter_mut().zip(rank.lanes()) {
            // SAFETY: the CPU has BMI2.
            let bit = unsafe { _pdep_u64(read(rank), *word) };
            write(word, bit);
        }
    }

    #[inline(always)]
    fn nth_ones<const COUNT: usize>(words: &mut [Self; COUNT], ranks: &[Self; COUNT]) {
        if Self::has_integer_nth_one() {
            for (word, rank) in words.iter_mut().zip(ranks) {
                Self::nth_one_in_place(word, rank);
            }
        } else {
            let mut plain = *ranks;
            for rank in &mut plain {
                *rank = rank.minus(Self::splat(1)).ones();
            }
            vector::nth_ones_by_bytes(words, &plain);
        }
    }
}
