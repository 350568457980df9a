//! Machine words that hold one game or several, and the choice of CPU instructions at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod cpu;
mod word;

pub(crate) use word::{Chance, Draws, Lanes, Word, mask};
