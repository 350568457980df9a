//! Vector instructions that not every CPU has, chosen at run time. None changes a result.
//!
//! Running an instruction that the CPU lacks is undefined, so each use stands behind a test of the
//! CPU's features.

#![allow(unsafe_code)]

/// Runs `work`, compiled for AVX2 and bit-counting instructions if the CPU has them. Only code
/// that is inlined into `work` gains, so the closure and its callees are `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if x86::features().vectors {
        // SAFETY: the CPU has the features that `with_features` enables.
        return unsafe { x86::with_features(work) };
    }
    portably(work)
}

/// Kept out of line, so that callers do not each hold a second copy of the work.
#[inline(never)]
fn portably<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Restricts the instructions that a test's thread uses, so that one CPU can imitate older ones.
#[cfg(test)]
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Limit {
    Portable,
    Vectors,
    None,
}

#[cfg(test)]
thread_local! {
    pub(crate) static LIMIT: std::cell::Cell<Limit> = const { std::cell::Cell::new(Limit::None) };
}

#[cfg(target_arch = "x86_64")]
pub(crate) mod x86 {
    use std::arch::x86_64::__cpuid;
    use std::sync::LazyLock;

    #[derive(Clone, Copy)]
    pub struct Features {
        pub vectors: bool,
        pub fast_pdep: bool,
    }

    static FEATURES: LazyLock<Features> = LazyLock::new(|| {
        let vectors = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        Features {
            vectors,
            fast_pdep: vectors && !has_slow_pdep(),
        }
    });

    #[inline(always)]
    pub fn features() -> Features {
        #[cfg(test)]
        return Features {
            vectors: FEATURES.vectors && super::LIMIT.get() >= super::Limit::Vectors,
            fast_pdep: FEATURES.fast_pdep && super::LIMIT.get() == super::Limit::None,
        };
        #[cfg(not(test))]
        *FEATURES
    }

    /// AMD's CPUs before Zen 3 (family 19h) have `pdep`, but take up to 300 cycles over it.
    #[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer compilers")]
    fn has_slow_pdep() -> bool {
        // SAFETY: every x86-64 CPU has `cpuid`.
        let signature = unsafe { __cpuid(1) }.eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        is_x86_feature_detected!("sse4a") && family < 0x19
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_features<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
