//! Instructions that not every CPU has, chosen at run time. All of Battleship's unsafe code is
//! in this folder.
//!
//! It is unsafe for one reason: running an instruction that the CPU lacks is undefined. Each use
//! therefore stands behind a test of the CPU's features. None changes a result.

#![allow(unsafe_code)]

use super::Lanes;
pub(crate) use crate::base::cpu::accelerated;
use crate::base::cpu::{Level, level};

/// Work that can be done on any kind of SIMD word.
pub(crate) trait LaneWork {
    type Output;

    /// Implementations and their callees are `#[inline(always)]`, as for [`accelerated`].
    fn run<W: Lanes>(self) -> Self::Output;
}

/// Does `work` in SIMD lanes, if the CPU has them.
pub(crate) fn in_lanes<J: LaneWork>(work: J) -> Option<J::Output> {
    #[cfg(target_arch = "x86_64")]
    use {super::avx2::Avx2, super::avx512::Avx512, crate::base::cpu::x86};

    match level() {
        // SAFETY: the CPU has the instructions of its level.
        #[cfg(target_arch = "x86_64")]
        Level::Avx512 => Some(unsafe {
            x86::with_avx512(
                #[inline(always)]
                || work.run::<Avx512>(),
            )
        }),
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Vectors | Level::FastPdep => Some(unsafe {
            x86::with_avx2(
                #[inline(always)]
                || work.run::<Avx2>(),
            )
        }),
        #[cfg(target_arch = "aarch64")]
        Level::Vectors => Some(work.run::<super::neon::Neon>()),
        _ => None,
    }
}

/// The instruction set in which [`in_lanes`] does its work on this CPU.
#[cfg(test)]
pub(crate) fn name_of_lanes() -> Option<&'static str> {
    struct Name;

    impl LaneWork for Name {
        type Output = &'static str;

        fn run<W: Lanes>(self) -> Self::Output {
            W::NAME
        }
    }

    in_lanes(Name)
}

/// Only the set bit of `word` that has `n` set bits below it.
#[inline(always)]
pub(crate) fn nth_one(word: u64, n: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if level() >= Level::FastPdep {
        // SAFETY: the CPU has BMI2.
        return unsafe { std::arch::x86_64::_pdep_u64(1_u64.wrapping_shl(n), word) };
    }
    portable_nth_one(word, n)
}

fn portable_nth_one(word: u64, mut n: u32) -> u64 {
    let mut position = 0;
    for width in [32, 16, 8, 4, 2, 1] {
        let below = (word >> position & ((1 << width) - 1)).count_ones();
        let beyond = u32::from(n >= below);
        n -= beyond * below;
        position += beyond * width;
    }
    word & 1 << position
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::mix;

    #[test]
    fn every_way_finds_the_same_bit() {
        for word in (0..2000).map(mix).chain([1, 1 << 63, u64::MAX]) {
            let bits = (0..64).map(|at| word & 1 << at).filter(|&bit| bit != 0);
            for (n, bit) in (0..).zip(bits) {
                assert_eq!((nth_one(word, n), portable_nth_one(word, n)), (bit, bit));
            }
        }
    }
}
