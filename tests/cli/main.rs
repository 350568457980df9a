//! The program as users meet it: each test runs the real binary in a folder of its own.
//!
//! Only `readme`, `reference` and `released` pin the figures of a seed. The others hold the results
//! to each other, and to what is true of any seed.

mod analysis;
#[cfg(unix)]
mod background;
mod bad_input;
#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod contests;
#[cfg(unix)]
mod flags;
mod forces;
mod formats;
mod further_rules;
mod help;
mod layers;
#[cfg(unix)]
mod long_runs;
#[cfg(unix)]
mod mech_bots;
mod megamek_files;
mod megamek_samples;
mod own_files;
mod play;
mod questions;
mod readme;
mod reference;
mod released;
mod replays;
mod results;
mod sandbox;
mod saved_files;
mod seeds;
mod shards;
#[path = "../../src/shared_files.rs"]
mod shared_files;
mod tactics;
mod vehicles;
mod weaknesses;
#[cfg(windows)]
mod windows;
mod wording;
mod worn_forces;
