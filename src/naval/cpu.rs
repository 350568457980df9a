//! Instructions that not every CPU has, chosen at run time. All the unsafe code is here.
//!
//! It is unsafe for one reason: running an instruction that the CPU lacks is undefined. Each use
//! therefore stands behind a test of the CPU's features. None changes a result.

#![allow(unsafe_code)]

/// Runs `work`, compiled for AVX2 and bit-counting instructions if the CPU has them. Only code
/// that is inlined into `work` gains, so the closure and its callees are `#[inline(always)]`.
#[inline(always)]
pub(super) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::FEATURES.vectors {
        // SAFETY: the CPU has the features that `with_features` enables.
        return unsafe { x86::with_features(work) };
    }
    work()
}

/// Only the set bit of `word` that has `n` set bits below it.
#[inline(always)]
pub(super) fn nth_one(word: u64, n: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if x86::FEATURES.quick_deposit {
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

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::sync::LazyLock;

    pub struct Features {
        pub vectors: bool,
        pub quick_deposit: bool,
    }

    pub static FEATURES: LazyLock<Features> = LazyLock::new(|| {
        let vectors = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        Features {
            vectors,
            quick_deposit: vectors && !deposits_in_microcode(),
        }
    });

    /// AMD's CPUs before Zen 3 (family 19h) have `pdep`, but take up to 300 cycles over it.
    #[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer compilers")]
    fn deposits_in_microcode() -> bool {
        // SAFETY: every x86-64 CPU has `cpuid`.
        let signature = unsafe { __cpuid(1) }.eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        is_x86_feature_detected!("sse4a") && family < 0x19
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_features<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::mix;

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
