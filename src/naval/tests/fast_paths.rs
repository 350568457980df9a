//! Every fast path plays the games of the plain, portable loop.

use std::fmt::Debug;

use super::cpu::{LIMIT, Limit};
use super::*;
use crate::base::game::Unobserved;

fn check<G: Game<Record: Clone + PartialEq + Debug>>(game: &G, seeds: &[Seed]) {
    LIMIT.set(Limit::Portable);
    let plain: Vec<_> = seeds
        .iter()
        .map(|&seed| game.play(seed, &mut Unobserved).unwrap())
        .collect();
    for limit in [Limit::Portable, Limit::Vectors, Limit::None] {
        LIMIT.set(limit);
        let fast = records(game, seeds);
        assert_eq!(fast.len(), plain.len());
        for ((fast, plain), seed) in fast.iter().zip(&plain).zip(seeds) {
            assert_eq!(fast, plain, "{limit:?}, {seed}");
        }
    }
}

const IN_LANES: &[&str] = &[
    "random",
    "sailor",
    "captain",
    "admiral",
    "density",
    "sailor:blunder=0.1",
    "admiral:blunder=0.2",
    "density:blunder=0.4",
];

#[test]
fn lanes_play_the_plain_games_under_the_presets() {
    for rules in [preset("classic"), preset("hasbro")] {
        for shooter in IN_LANES {
            println!("{shooter}, {:?}", rules.settings());
            check(&solo(&rules, shooter, "random"), &seeds(3, 500));
            check(
                &duel(&rules, [shooter, "uniform"], ["admiral", "random"]),
                &seeds(4, 150),
            );
        }
    }
}

#[test]
fn lanes_play_the_plain_games_under_random_rules() {
    let random = &mut luck(5);
    for matchup in 0..300 {
        let rules = any_rules(10, random);
        let [a, b] = [(); 2].map(|()| [any(IN_LANES, random), any_placement(&rules, random)]);
        println!("{:?}: {a:?} against {b:?}", rules.settings());
        let seeds = seeds(matchup, 10 + u64::from(random.below(60)));
        check(&solo(&rules, a[0], b[1]), &seeds);
        check(&duel(&rules, a, b), &seeds);
    }
}

/// A batch reuses its buffers, so this also shows that nothing carries over between games.
#[test]
fn the_reasoning_ais_play_the_same_games_on_any_cpu_and_in_any_batch() {
    let large = rules((12, 13), &[5, 4, 3, 2, 2, 1], false, Sunk::Length);
    for (rules, games) in [(preset("classic"), 30), (preset("hasbro"), 30), (large, 4)] {
        for shooter in [
            "density:prior=edge",
            "bayes:blunder=0.5",
            "bayes:prior=centre",
            "grand-admiral",
        ] {
            check(&solo(&rules, shooter, "random"), &seeds(6, games));
        }
    }
}
