//! The first release's games, over every AI, placement and rule that it had.

use super::*;

const TABLE: &str = include_str!("../../../tests/pinned/naval.txt");

/// `WIDTH HEIGHT TOUCHING EXTRA_SHOT SUNK` and the ships' lengths.
fn rules_from(text: &str) -> Rules {
    let words: Vec<&str> = text.split(' ').collect();
    let settings = Settings {
        width: words[0].parse().unwrap(),
        height: words[1].parse().unwrap(),
        touching: words[2] == "touching",
        extra_shot: words[3] == "again",
        sunk: serde_json::from_value(words[4].into()).unwrap(),
        salvo: None,
        fleet: words[5..]
            .iter()
            .map(|it| it.parse::<u8>().unwrap())
            .collect(),
    };
    Rules::new(settings).unwrap()
}

#[test]
fn the_first_releases_games_are_unchanged() {
    let mut known = std::collections::BTreeMap::new();
    crate::pinned::check(TABLE, |case, seeds| {
        let rules = (known.entry(case[0].to_owned())).or_insert_with(|| rules_from(case[0]));
        match case[1..] {
            [shooter, placer] => {
                let game = solo(rules, shooter, placer);
                seeds.iter().map(|&seed| events(&game, seed)).collect()
            }
            [ai_a, placer_a, ai_b, placer_b] => {
                let game = duel(rules, [ai_a, placer_a], [ai_b, placer_b]);
                seeds.iter().map(|&seed| events(&game, seed)).collect()
            }
            _ => panic!("{case:?}"),
        }
    });
}
