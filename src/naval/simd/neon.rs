//! The NEON word of two games.

#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::vector::{self, EACH_BYTE, instructions, lanes_in_memory, operators};
use super::{Lanes, Word};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Neon(uint64x2_t);

operators! {
    Neon;
    BitAnd { fn bitand(self, other: Self) -> Self { Self(vandq_u64(self.0, other.0)) } }
    BitOr { fn bitor(self, other: Self) -> Self { Self(vorrq_u64(self.0, other.0)) } }
    BitXor { fn bitxor(self, other: Self) -> Self { Self(veorq_u64(self.0, other.0)) } }
    Not { fn not(self) -> Self { self ^ Self::splat(u64::MAX) } }
    Shl<u32> { fn shl(self, by: u32) -> Self { self.shifted_left(Self::splat(by.into())) } }
    Shr<u32> { fn shr(self, by: u32) -> Self { self.shifted_right(Self::splat(by.into())) } }
}

impl Neon {
    instructions! {
        fn bytes(self) -> uint8x16_t { vreinterpretq_u8_u64(self.0) }
        fn of_bytes(bytes: uint8x16_t) -> Self { Self(vreinterpretq_u64_u8(bytes)) }
    }
}

impl Word for Neon {
    const LANES: usize = 2;

    lanes_in_memory!();

    instructions! {
        fn splat(value: u64) -> Self { Self(vdupq_n_u64(value)) }
        fn plus(self, other: Self) -> Self { Self(vaddq_u64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(vsubq_u64(self.0, other.0)) }
        fn times(self, other: Self) -> Self { Self(vmull_u32(vmovn_u64(self.0), vmovn_u64(other.0))) }
        fn is_zero(self) -> Self { Self(vceqzq_u64(self.0)) }
        fn exceeds(self, other: Self) -> Self { Self(vcgtq_u64(self.0, other.0)) }
        fn ones(self) -> Self { self.ones_by_byte().sum_of_bytes() }
        fn any(self) -> bool { vmaxvq_u32(vreinterpretq_u32_u64(self.0)) != 0 }
        fn nth_one(self, n: Self) -> Self { vector::nth_one(self, n) }
    }
}

impl Lanes for Neon {
    #[cfg(test)]
    const NAME: &str = "NEON";

    instructions! {
        fn lane_bits(self) -> u32 { vaddvq_u64(vandq_u64(self.0, vcombine_u64(vcreate_u64(1), vcreate_u64(2)))) as u32 }
        fn shifted_left(self, by: Self) -> Self { Self(vshlq_u64(self.0, vreinterpretq_s64_u64(by.0))) }
        fn shifted_right(self, by: Self) -> Self { Self(vshlq_u64(self.0, vnegq_s64(vreinterpretq_s64_u64(by.0)))) }
        fn ones_by_byte(self) -> Self { Self::of_bytes(vcntq_u8(self.bytes())) }
        fn sum_of_bytes(self) -> Self { Self(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(self.bytes())))) }
        fn repeated_byte(self) -> Self {
            let places = Self(vcombine_u64(vcreate_u64(0), vcreate_u64(8 * EACH_BYTE)));
            Self::of_bytes(vqtbl1q_u8(self.bytes(), places.bytes()))
        }
        fn bytes_exceed(self, other: Self) -> Self { Self::of_bytes(vcgtq_u8(self.bytes(), other.bytes())) }
    }
}
