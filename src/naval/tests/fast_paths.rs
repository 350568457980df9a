//! Every fast path plays the games of the plain, portable loop.

use std::fmt::Debug;

use super::*;
use crate::base::cpu::{LIMIT, Limit};
use crate::base::game::Unobserved;
use crate::naval::simd::cpu::{self};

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

/// Whether this CPU has lanes. If not, the test would compare the plain loop with itself.
fn has_lanes() -> bool {
    if !cpu::has_lanes() {
        crate::shared_files::report_skip("this CPU has no AVX2");
    }
    cpu::has_lanes()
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
    if !has_lanes() {
        return;
    }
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
    if !has_lanes() {
        return;
    }
    let random = &mut random_stream(5);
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

/// Without this, the tests above would still pass if no batch reached the lanes.
#[test]
fn lanes_take_the_matchups_that_they_cover_and_no_others() {
    use crate::base::game::Side;
    use crate::naval::lanes::{Attack, Detail};

    if !has_lanes() {
        return;
    }
    let is_in_lanes = |shooter: &str, rules: &Rules| {
        let (ai, target) = (ai(shooter, rules), placement("edge", rules));
        let attack = Attack::new(Side::A, &ai, &target, rules);
        attack.is_some_and(|it| it.play(&seeds(1, 40), Detail::Count).is_some())
    };
    let classic = preset("classic");
    assert!(IN_LANES.iter().all(|it| is_in_lanes(it, &classic)));
    assert!(!is_in_lanes("bayes", &classic));
    assert!(!is_in_lanes(
        "admiral",
        &rules((11, 10), &[3], true, Sunk::Cells)
    ));
    assert!(!is_in_lanes(
        "admiral",
        &rules((10, 10), &[1; 16], true, Sunk::Cells)
    ));
}
