//! The program as users meet it: each test runs the real binary in a folder of its own.
//!
//! No test here pins a game or the figures of a seed. They hold the results to each other, and to
//! what is true of any seed.

mod bad_input;
mod help;
#[cfg(unix)]
mod long_runs;
mod questions;
mod replays;
mod results;
mod sandbox;
mod saved_files;
mod seeds;
mod shards;
