//! Machine words that hold one game or several, and the choice of CPU instructions at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub(crate) mod cpu;
#[cfg(target_arch = "aarch64")]
mod neon;
mod vector;
mod word;

pub(crate) use vector::Lanes;
pub(crate) use word::{Chance, Draws, Word, mask};
