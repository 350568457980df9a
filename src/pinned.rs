//! The games of a release, kept in `tests/pinned` as a table of cases and the hashes of their events.
//!
//! Nothing writes those tables again: a changed hash means that a recorded seed gives another game.

use serde::Serialize;

use crate::base::rng::{Seed, mix};

/// Plays each case of `table` and fails with all those whose hash has changed. A line is the
/// case's fields, the number of games and the hash, with ` | ` between them.
pub fn check<E: Serialize>(table: &str, mut play: impl FnMut(&[&str], &[Seed]) -> Vec<Vec<E>>) {
    let mut changed = Vec::new();
    let cases = table.lines().filter(|line| !line.starts_with('#'));
    for (number, line) in (0..).zip(cases) {
        let fields: Vec<&str> = line.split(" | ").collect();
        let [case @ .., games, expected] = &fields[..] else {
            panic!("`{line}` has no hash");
        };
        let games = 0..games.parse().unwrap();
        let seeds: Vec<Seed> = games.map(|game| Seed(number).of_game(game)).collect();
        let bytes = serde_json::to_vec(&play(case, &seeds)).unwrap();
        let hash = (bytes.iter()).fold(0, |hash, &byte| mix(hash ^ u64::from(byte)));
        if format!("{hash:016x}") != *expected {
            changed.push(format!("{line} is now {hash:016x}"));
        }
    }
    assert!(changed.is_empty(), "changed games:\n{}", changed.join("\n"));
}
