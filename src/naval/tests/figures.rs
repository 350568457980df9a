//! Known means and win rates, from independent simulations and from arithmetic.

use super::*;
use crate::base::game::Side;

fn check_means(rules: &Rules, placer: &str, expected: &[f64], good_to: f64) {
    let shooters = ["random", "sailor", "captain", "admiral", "density"];
    for (shooter, expected) in shooters.into_iter().zip(expected) {
        let good_to = if shooter == "density" { 0.1 } else { good_to };
        let (mean, error) = mean_shots(&solo(rules, shooter, placer), 60_000);
        assert!(
            (mean - expected).abs() < good_to + 3.0 * error,
            "{shooter} on {placer}: {mean}, not {expected}"
        );
    }
}

#[test]
fn classic_means() {
    let rules = preset("classic");
    check_means(&rules, "random", &[75.02, 67.88, 62.11, 57.00, 55.13], 0.02);
    check_means(&rules, "uniform", &[75.47, 68.38, 63.16, 58.43, 57.50], 0.1);
}

#[test]
fn hasbro_means() {
    let (rules, blind) = (preset("hasbro"), 17.0 * 101.0 / 18.0);
    check_means(&rules, "random", &[blind, 77.31, 62.25, 51.40], 0.02);
    check_means(
        &rules,
        "uniform",
        &[blind, 77.21, 62.19, 51.39, 44.81],
        0.02,
    );
}

#[test]
fn hasbro_means_with_wrecks_shown() {
    let rules = rules((10, 10), &[5, 4, 3, 3, 2], true, Sunk::Cells);
    check_means(&rules, "random", &[95.39, 77.19, 62.25, 51.40, 44.70], 0.02);
    check_means(
        &rules,
        "uniform",
        &[95.39, 77.09, 62.18, 51.39, 44.80],
        0.02,
    );
}

#[test]
fn the_openers_share_of_classic_duels() {
    const GAMES: u64 = 100_000;
    let rules = preset("classic");
    for (a, b, expected) in [
        ("sailor", "captain", BySide { a: 0.291, b: 0.744 }),
        ("sailor", "admiral", BySide { a: 0.139, b: 0.883 }),
        ("captain", "admiral", BySide { a: 0.315, b: 0.721 }),
        ("admiral", "admiral", BySide { a: 0.520, b: 0.520 }),
    ] {
        let records = records(
            &duel(&rules, [a, "random"], [b, "random"]),
            &seeds(21, GAMES),
        );
        for side in Side::BOTH {
            let wins = records
                .iter()
                .filter(|it| it.first == side && it.winner == side);
            let share = wins.count() as f64 / (GAMES / 2) as f64;
            assert!(
                (share - expected[side]).abs() < 0.007,
                "{a} against {b}, {side} opens: {share}"
            );
        }
    }
}

#[test]
fn one_ship_of_three_on_four_by_four() {
    let rules = rules((4, 4), &[3], true, Sunk::Length);
    // Always the likeliest cell, and the best play that there is.
    for (shooter, expected) in [("bayes", 5.75), ("grand-admiral@1:effort=10000", 5.625)] {
        let (mean, error) = mean_shots(&solo(&rules, shooter, "uniform"), 10_000);
        assert!((mean - expected).abs() < 3.0 * error, "{shooter}: {mean}");
    }
}

#[test]
fn the_second_grand_admiral_plays_tiny_boards_perfectly() {
    for (size, fleet, optimum) in [
        ((3, 3), &[2][..], 4.5),
        ((4, 3), &[2], 5.118),
        ((4, 4), &[2], 6.083),
        ((4, 4), &[3], 5.625),
        ((5, 4), &[3], 6.227),
        ((4, 4), &[2, 2], 8.670),
        ((4, 4), &[3, 2], 8.754),
    ] {
        let rules = rules(size, fleet, true, Sunk::Length);
        let (shooter, layouts) = (ai("grand-admiral@2", &rules), all_layouts(&rules));
        let shots = |ships: &Vec<Ship>| {
            let fleet =
                Placement::from_layouts(&Layout::longest_first(ships.clone()).to_string(), &rules);
            f64::from(
                records(
                    &Solo::new(&rules, shooter.clone(), fleet.unwrap()),
                    &[Seed(1)],
                )[0]
                .shots,
            )
        };
        let mean = layouts.iter().map(shots).sum::<f64>() / layouts.len() as f64;
        assert!(
            (mean - optimum).abs() < 0.0006,
            "{size:?} {fleet:?}: {mean}"
        );
    }
}

#[test]
fn each_ai_needs_fewer_shots_than_the_one_below() {
    let rules = preset("classic");
    let mean = |shooter| mean_shots(&solo(&rules, shooter, "uniform"), 1_500).0;
    let [density, bayes, best] = ["density", "bayes", "grand-admiral"].map(mean);
    assert!(
        bayes < density - 1.0 && best < density - 1.5,
        "{density} {bayes} {best}"
    );
}

#[test]
fn the_grand_admiral_keeps_up_with_bayes_on_crowded_boards() {
    for rules in [
        rules((10, 10), &[4, 4, 3, 3, 3, 2, 2, 2], false, Sunk::Cells),
        rules((10, 10), &[3; 14], true, Sunk::Length),
    ] {
        let mean = |shooter| mean_shots(&solo(&rules, shooter, "random"), 150).0;
        let [bayes, best] = ["bayes", "grand-admiral"].map(mean);
        assert!(best < bayes + 1.2, "{bayes} {best}");
    }
}

#[test]
fn blunders_slide_an_ai_down_to_random() {
    let rules = preset("classic");
    let mean = |shooter| mean_shots(&solo(&rules, shooter, "random"), 20_000).0;
    let means = [
        "admiral",
        "admiral:blunder=0.3",
        "admiral:blunder=0.6",
        "admiral:blunder=1",
    ]
    .map(mean);
    assert!(
        means.windows(2).all(|pair| pair[1] > pair[0] + 1.0),
        "{means:?}"
    );
    assert!((means[3] - 75.02).abs() < 0.2);
}

#[test]
fn a_true_prior_saves_shots() {
    let rules = preset("hasbro");
    for shooter in ["density", "bayes", "grand-admiral"] {
        let mean = |spec: &str| mean_shots(&solo(&rules, spec, "edge:strength=2"), 300).0;
        let (plain, expecting) = (
            mean(shooter),
            mean(&format!("{shooter}:prior=edge:prior_strength=2")),
        );
        assert!(expecting < plain - 5.0, "{shooter}: {plain}, {expecting}");
    }
}
