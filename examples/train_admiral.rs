//! Trains the weights of `grand-admiral@2` for one rule set, from nothing.
//!
//!     cargo run --release --features training --example train_admiral -- hasbro hasbro.bin
//!
//! With the default seed and rounds it writes that file of `src/naval/ai/v2` byte for byte.

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Options {
    #[arg(value_parser = ["classic", "hasbro"])]
    rules: String,
    /// The file to write
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 36_000)]
    rounds: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options {
        rules,
        out,
        seed,
        rounds,
    } = Options::parse();
    // A path that cannot be written should fail before the work, not after it.
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(&out)?;
    let weights =
        cannonade::training::naval::train(&rules, seed, rounds, |line| eprintln!("{line}"))?;
    Ok(std::fs::write(out, weights)?)
}
