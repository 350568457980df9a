//! The AVX-512 word of eight games.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::avx2::LOWEST_BYTES;
use super::vector::{self, EACH_BYTE, instructions, lanes_in_memory, operators};
use super::{Lanes, Word};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx512(__m512i);

operators! {
    Avx512;
    BitAnd { fn bitand(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) } }
    BitOr { fn bitor(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) } }
    BitXor { fn bitxor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) } }
    Not { fn not(self) -> Self { self ^ Self::splat(u64::MAX) } }
    Shl<u32> { fn shl(self, by: u32) -> Self { Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(by as i32))) } }
    Shr<u32> { fn shr(self, by: u32) -> Self { Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(by as i32))) } }
}

impl Word for Avx512 {
    const LANES: usize = 8;

    lanes_in_memory!();

    instructions! {
        fn splat(value: u64) -> Self { Self(_mm512_set1_epi64(value as i64)) }
        fn plus(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi64(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Self(_mm512_mul_epu32(self.0, other.0)) }
        fn is_zero(self) -> Self { Self(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))) }
        fn exceeds(self, other: Self) -> Self { Self(_mm512_movm_epi64(_mm512_cmpgt_epi64_mask(self.0, other.0))) }
        fn ones(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
        fn any(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) != 0 }
        fn nth_one(self, n: Self) -> Self { vector::nth_one(self, n) }
    }
}

impl Lanes for Avx512 {
    #[cfg(test)]
    const NAME: &str = "AVX-512";

    instructions! {
        fn lane_bits(self) -> u32 { _mm512_movepi64_mask(self.0).into() }
        fn shifted_left(self, by: Self) -> Self { Self(_mm512_sllv_epi64(self.0, by.0)) }
        fn shifted_right(self, by: Self) -> Self { Self(_mm512_srlv_epi64(self.0, by.0)) }
        fn ones_by_byte(self) -> Self { Self(_mm512_popcnt_epi8(self.0)) }
        fn sum_of_bytes(self) -> Self { Self(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) }
        fn repeated_byte(self) -> Self {
            let places = _mm512_broadcast_i32x4(_mm_set_epi64x((LOWEST_BYTES >> 64) as i64, 0));
            Self(_mm512_shuffle_epi8(self.0, places))
        }
        fn bytes_exceed(self, other: Self) -> Self { Self(_mm512_movm_epi8(_mm512_cmpgt_epi8_mask(self.0, other.0))) }
        fn running_bytes(self) -> Self { self.wrapping_times(EACH_BYTE) }
        fn wrapping_times(self, factor: u64) -> Self { Self(_mm512_mullo_epi64(self.0, Self::splat(factor).0)) }
        fn rotated(self, by: Self) -> Self { Self(_mm512_maskz_rorv_epi32(0x5555, self.0, by.0)) }
    }
}
