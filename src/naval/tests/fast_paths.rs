//! Every fast path plays the games of the plain, portable loop.

use std::fmt::Debug;

use super::*;
use crate::base::cpu::{LIMIT, Level};
use crate::base::game::Unobserved;
use crate::naval::simd::cpu::{self};

fn check<G: Game<Record: Clone + PartialEq + Debug>>(game: &G, seeds: &[Seed]) {
    LIMIT.set(Level::Portable);
    let plain: Vec<_> = seeds
        .iter()
        .map(|&seed| game.play(seed, &mut Unobserved).unwrap())
        .collect();
    for limit in [
        Level::Portable,
        Level::Vectors,
        Level::FastPdep,
        Level::Avx512,
    ] {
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
    let name = cpu::name_of_lanes();
    if name.is_none() {
        crate::shared_files::report_skip("this CPU has neither AVX2 nor NEON");
    }
    name.is_some()
}

#[test]
fn the_lanes_are_the_widest_that_the_cpu_has() {
    let widest = match crate::base::cpu::level() {
        Level::Portable => None,
        _ if cfg!(target_arch = "aarch64") => Some("NEON"),
        Level::Avx512 => Some("AVX-512"),
        _ => Some("AVX2"),
    };
    println!("lanes: {}", widest.unwrap_or("none"));
    assert_eq!(cpu::name_of_lanes(), widest);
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
    let largest = Settings {
        width: 16,
        height: 16,
        ..preset("classic").settings().clone()
    };
    for rules in [
        preset("classic"),
        preset("hasbro"),
        Rules::new(largest).unwrap(),
    ] {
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
        let rules = any_rules([10, 12, 16][matchup as usize % 3], random);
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
    for (size, length, is_covered) in [
        ((11, 10), 3, true),
        ((16, 16), 15, true),
        ((16, 16), 16, false),
        ((10, 17), 3, false),
    ] {
        assert_eq!(
            is_in_lanes("admiral", &rules(size, &[length], true, Sunk::Cells)),
            is_covered
        );
    }
    assert!(!is_in_lanes(
        "admiral",
        &rules((10, 10), &[1; 16], true, Sunk::Cells)
    ));
}
