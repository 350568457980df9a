//! Trains the weights of `veteran@2` and `ace@2` from nothing.
//!
//!     cargo run --release --features training --example train_tactics -- weights.bin
//!
//! With the default seed and rounds it writes `src/mech/agent/v2/weights.bin` byte for byte,
//! and with `--mixed` the `mixed.bin` beside it.

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// The file to write; it is brought up to date every hundred rounds
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// [default: 6400, or 2400 with --mixed]
    #[arg(long)]
    rounds: Option<u64>,
    /// Go on from the built-in weights, with vehicles and every terrain
    #[arg(long)]
    mixed: bool,
}

fn main() -> std::io::Result<()> {
    let Options {
        out,
        seed,
        rounds,
        mixed,
    } = Options::parse();
    let rounds = rounds.unwrap_or(if mixed { 2400 } else { 6400 });
    // A path that cannot be written should fail before the work, not after it.
    std::fs::File::options()
        .create(true)
        .append(true)
        .open(&out)?;
    let weights = cannonade::training::mech::train(seed, rounds, mixed, |progress, weights| {
        eprintln!("{progress}");
        if let Err(error) = std::fs::write(&out, weights) {
            eprintln!("{}: {error}", out.display());
        }
    });
    std::fs::write(out, weights)
}
