//! The AVX2 word of four games.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{Lanes, Word};

/// Four games in an AVX2 register.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Quad(__m256i);

/// Defines functions whose bodies use AVX2.
macro_rules! avx2 {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: only `in_lanes` names `Quad`, after it has found AVX2.
            unsafe { $body }
        }
    )*};
}

macro_rules! operator {
    ($trait:ty, $($function:tt)*) => {
        impl $trait for Quad {
            type Output = Quad;
            avx2! { $($function)* }
        }
    };
}

operator!(
    BitAnd,
    fn bitand(self, other: Quad) -> Quad {
        Quad(_mm256_and_si256(self.0, other.0))
    }
);
operator!(
    BitOr,
    fn bitor(self, other: Quad) -> Quad {
        Quad(_mm256_or_si256(self.0, other.0))
    }
);
operator!(
    BitXor,
    fn bitxor(self, other: Quad) -> Quad {
        Quad(_mm256_xor_si256(self.0, other.0))
    }
);
operator!(
    Not,
    fn not(self) -> Quad {
        self ^ Quad(_mm256_set1_epi8(-1))
    }
);
operator!(
    Shl<u32>,
    fn shl(self, by: u32) -> Quad {
        Quad(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(by as i32)))
    }
);
operator!(
    Shr<u32>,
    fn shr(self, by: u32) -> Quad {
        Quad(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(by as i32)))
    }
);

/// For each value of four bits: how many are set, and where, in two bits for each.
const NIBBLE_ONES: u128 = 0x0403_0302_0302_0201_0302_0201_0201_0100;
const NIBBLE_PLACES: u128 = 0xe439_380e_340d_0c03_2409_0802_0401_0000;

impl Quad {
    avx2! {
        fn look_up(self, table: u128) -> Quad {
            let table = _mm_set_epi64x((table >> 64) as i64, table as i64);
            Quad(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), self.0))
        }
        fn ones_by_byte(self) -> Quad {
            let nibbles = Quad::splat(0x0f0f_0f0f_0f0f_0f0f);
            let (low, high) = (self & nibbles, self >> 4 & nibbles);
            Quad(_mm256_add_epi8(low.look_up(NIBBLE_ONES).0, high.look_up(NIBBLE_ONES).0))
        }
        fn sum_of_bytes(self) -> Quad { Quad(_mm256_sad_epu8(self.0, _mm256_setzero_si256())) }
        fn shifted_right(self, by: Quad) -> Quad { Quad(_mm256_srlv_epi64(self.0, by.0)) }
    }
}

impl Word for Quad {
    const LANES: usize = 4;

    avx2! {
        fn splat(value: u64) -> Quad { Quad(_mm256_set1_epi64x(value as i64)) }
        fn plus(self, other: Quad) -> Quad { Quad(_mm256_add_epi64(self.0, other.0)) }
        fn minus(self, other: Quad) -> Quad { Quad(_mm256_sub_epi64(self.0, other.0)) }
        fn times(self, other: Quad) -> Quad { Quad(_mm256_mul_epu32(self.0, other.0)) }
        fn is_zero(self) -> Quad { Quad(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
        fn exceeds(self, other: Quad) -> Quad { Quad(_mm256_cmpgt_epi64(self.0, other.0)) }
        fn ones(self) -> Quad { Quad(_mm256_sad_epu8(self.ones_by_byte().0, _mm256_setzero_si256())) }
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }

        // Finds the byte from running counts, then its half, then the bit from a table.
        fn nth_one(self, n: Quad) -> Quad {
            let counts = self.ones_by_byte();
            let mut running = counts.plus(counts << 8);
            running = running.plus(running << 16);
            running = running.plus(running << 32);
            let first_bytes = _mm256_set_epi64x(0x0808_0808_0808_0808, 0, 0x0808_0808_0808_0808, 0);
            let passed = !Quad(_mm256_cmpgt_epi8(running.0, _mm256_shuffle_epi8(n.0, first_bytes)));
            let mut place = (passed & Quad::splat(0x0808_0808_0808_0808)).sum_of_bytes();
            let mut n = n.minus((passed & counts).sum_of_bytes());
            let low = (self.shifted_right(place) & Quad::splat(15)).look_up(NIBBLE_ONES);
            let is_high = !low.exceeds(n);
            n = n.minus(low & is_high);
            place = place.plus(Quad::splat(4) & is_high);
            let nibble = self.shifted_right(place) & Quad::splat(15);
            let within = nibble.look_up(NIBBLE_PLACES).shifted_right(n.plus(n));
            Quad::splat(1).shifted_left(place.plus(within & Quad::splat(3)))
        }
    }
}

impl Lanes for Quad {
    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        // SAFETY: the two types are of one size, and any bits are valid in both.
        unsafe { &*std::ptr::from_ref(self).cast::<[u64; 4]>() }
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u64] {
        // SAFETY: as for `lanes`.
        unsafe { &mut *std::ptr::from_mut(self).cast::<[u64; 4]>() }
    }

    #[inline(always)]
    fn nth_ones(words: &mut [Quad], ranks: &[Quad]) {
        let pairs = words.iter_mut().zip(ranks);
        if !crate::base::cpu::x86::features().fast_pdep {
            return pairs.for_each(
                #[inline(always)]
                |(word, &rank)| *word = word.nth_one(rank),
            );
        }
        // The integer units would otherwise idle.
        for (words, ranks) in pairs {
            for (word, &rank) in words.lanes_mut().iter_mut().zip(ranks.lanes()) {
                // SAFETY: the CPU has BMI2. The store is volatile only to keep the compiler
                // from moving each result into a vector, which costs more than memory does.
                unsafe {
                    std::ptr::write_volatile(
                        word,
                        _pdep_u64(1_u64.wrapping_shl(rank as u32), *word),
                    )
                };
            }
        }
    }

    avx2! {
        fn lane_bits(self) -> u32 { _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32 }
        fn shifted_left(self, by: Quad) -> Quad { Quad(_mm256_sllv_epi64(self.0, by.0)) }
        fn rotated(self, by: Quad) -> Quad {
            let doubled = Quad(_mm256_shuffle_epi32::<0b1010_0000>(self.0));
            doubled.shifted_right(by) & Quad::splat(u32::MAX.into())
        }
    }
}
