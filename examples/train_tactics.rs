//! Trains the weights of `veteran@2` and `ace@2` from nothing.
//!
//!     cargo run --release --features training --example train_tactics -- weights.bin
//!
//! With the default seed and rounds it writes `src/mech/agent/v2/weights.bin` byte for byte.

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// The file to write; it is brought up to date every hundred rounds
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 6400)]
    rounds: u64,
}

fn main() -> std::io::Result<()> {
    let Options { out, seed, rounds } = Options::parse();
    // A path that cannot be written should fail before the work, not after it.
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(&out)?;
    let weights = cannonade::training::mech::train(seed, rounds, |progress, weights| {
        eprintln!("{progress}");
        if let Err(error) = std::fs::write(&out, weights) {
            eprintln!("{}: {error}", out.display());
        }
    });
    std::fs::write(out, weights)
}
