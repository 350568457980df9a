//! What a seed means. A change here breaks every recorded seed, so only a corrected wrong result
//! may make one; a stronger strategy is a new revision, with rows of its own.

use std::fmt::Write;

use super::*;
use crate::base::rng::mix;

#[test]
fn a_classic_duel() {
    let game = duel(
        &preset("classic"),
        ["admiral@1", "random@1"],
        ["sailor@1", "edge@1"],
    );
    let lines = events(&game, Seed(0x00c0_ffee_1234_5678)).into_iter();
    let lines: Vec<String> = lines
        .map(|event| serde_json::to_string(&event).unwrap())
        .collect();
    insta::assert_snapshot!(lines.join("\n"));
}

/// For each strategy, the shots of a few games and a fingerprint of all their events.
#[test]
fn every_strategy_under_several_rules() {
    let pinned = |entry: &crate::base::spec::Entry| format!("{}@{}", entry.name, entry.revision);
    let extras = [
        "admiral@1:blunder=0.2",
        "density@1:prior=edge",
        "bayes@1:blunder=0.6",
        "grand-admiral@1:prior=perelman",
    ];
    let shooters = AIS
        .entries
        .iter()
        .map(pinned)
        .chain(extras.map(str::to_owned));
    let placers = PLACEMENTS
        .entries
        .iter()
        .filter(|entry| entry.name != "file")
        .map(pinned);
    let matchups: Vec<[String; 2]> = (shooters.map(|shooter| [shooter, "random@1".to_owned()]))
        .chain(placers.map(|placer| ["admiral@1".to_owned(), placer]))
        .collect();
    let mut table = String::new();
    for (name, rules) in [
        ("classic", preset("classic")),
        ("hasbro", preset("hasbro")),
        (
            "13x11",
            rules((13, 11), &[6, 4, 3, 3, 1], true, Sunk::Cells),
        ),
    ] {
        for [shooter, placer] in &matchups {
            let (game, seeds) = (solo(&rules, shooter, placer), seeds(1, 8));
            let shots: Vec<u16> = records(&game, &seeds).iter().map(|it| it.shots).collect();
            let told = seeds
                .iter()
                .flat_map(|&seed| serde_json::to_vec(&events(&game, seed)).unwrap());
            let fingerprint = told.fold(0, |hash, byte| mix(hash ^ u64::from(byte)));
            writeln!(
                table,
                "{name} {shooter} {placer} {shots:?} {fingerprint:016x}"
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!(table);
}
