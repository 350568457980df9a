//! Vector instructions that not every CPU has, chosen at run time. None changes a result.
//!
//! Running an instruction that the CPU lacks is undefined, so each use stands behind a test of the
//! CPU's features.

#![allow(unsafe_code)]

use std::sync::LazyLock;

use super::problem::{Problem, excerpt};

const VARIABLE: &str = "CANNONADE_VECTORS";

/// Sets of instructions, each of which includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Portable,
    /// AVX2 with the bit-counting instructions, or NEON.
    Vectors,
    /// With a `pdep` that is worth using.
    FastPdep,
    Avx512,
}

static LEVEL: LazyLock<Level> = LazyLock::new(|| detect().min(allowed().unwrap_or(Level::Avx512)));

#[cfg(test)]
thread_local! {
    /// Restricts the instructions that a test's thread uses, so that one CPU can imitate older ones.
    pub(crate) static LIMIT: std::cell::Cell<Level> = const { std::cell::Cell::new(Level::Avx512) };
}

/// The instructions in use. The CPU has them.
#[inline(always)]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    return LIMIT.get().min(*LEVEL);
    #[cfg(not(test))]
    *LEVEL
}

/// The most that the user allows.
pub(crate) fn allowed() -> Result<Level, Problem> {
    let value = std::env::var_os(VARIABLE).unwrap_or_default();
    match value.to_string_lossy().to_lowercase().trim() {
        "none" => Ok(Level::Portable),
        "avx2" | "neon" => Ok(Level::FastPdep),
        "avx512" | "" => Ok(Level::Avx512),
        other => Err(Problem::new(format!(
            "{VARIABLE} is `{}`, but must be `none`, `neon`, `avx2` or `avx512`",
            excerpt(other)
        ))),
    }
}

#[cfg(target_arch = "x86_64")]
fn detect() -> Level {
    macro_rules! has {
        ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
    }
    if !has!("avx2" "bmi1" "bmi2" "popcnt") {
        Level::Portable
    } else if x86::has_slow_pdep() {
        Level::Vectors
    } else if has!("avx512f" "avx512vl" "avx512bw" "avx512dq" "avx512vpopcntdq" "avx512bitalg") {
        Level::Avx512
    } else {
        Level::FastPdep
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn detect() -> Level {
    match cfg!(all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    )) {
        true => Level::Vectors,
        false => Level::Portable,
    }
}

/// Runs `work`, compiled for AVX2 and bit-counting instructions if the CPU has them. Only code
/// that is inlined into `work` gains, so the closure and its callees are `#[inline(always)]`.
/// On Arm, all code is compiled for NEON anyway.
#[inline(always)]
pub(crate) fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if level() >= Level::Vectors {
        // SAFETY: the CPU has AVX2.
        return unsafe { x86::with_avx2(work) };
    }
    portably(work)
}

/// The same with a further copy for AVX-512, for work on rows of 16 numbers or more.
#[inline(always)]
pub(crate) fn widely_accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if level() == Level::Avx512 {
        // SAFETY: the CPU has AVX-512.
        return unsafe { x86::with_avx512(work) };
    }
    accelerated(work)
}

/// Kept out of line, so that callers do not each hold a second copy of the work.
#[inline(never)]
fn portably<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
pub(crate) mod x86 {
    use std::arch::x86_64::__cpuid;

    /// AMD's CPUs before Zen 3 (family 19h) have `pdep`, but take up to 300 cycles over it.
    #[allow(unused_unsafe, reason = "`__cpuid` is safe only in newer compilers")]
    pub(super) fn has_slow_pdep() -> bool {
        // SAFETY: every x86-64 CPU has `cpuid`.
        let signature = unsafe { __cpuid(1) }.eax;
        let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
        is_x86_feature_detected!("sse4a") && family < 0x19
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq,avx512bitalg")]
    pub fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
