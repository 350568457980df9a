//! The strategies that learn: from a series, or from a file of layouts.

use super::*;
use crate::base::game::Unobserved;

/// The mean shots over some series of 25.
fn in_series(game: &Solo, series: u64) -> f64 {
    let mut shots = 0;
    for seeds in seeds(9, 25 * series).chunks(25) {
        game.play_series(seeds, 25, &mut Unobserved, |it| {
            shots += u64::from(it.shots)
        })
        .unwrap();
    }
    shots as f64 / (25 * series) as f64
}

#[test]
fn the_adaptive_ai_gains_most_of_what_being_told_would() {
    for (rules, placer) in [("classic", "edge"), ("hasbro", "perelman")] {
        let mean = |shooter: &str| in_series(&solo(&preset(rules), shooter, placer), 4);
        let (plain, told) = (
            mean("grand-admiral"),
            mean(&format!("grand-admiral:prior={placer}")),
        );
        let adaptive = mean("adaptive");
        assert!(
            told < plain - 3.0 && plain - adaptive > 0.66 * (plain - told),
            "{plain} {adaptive} {told}"
        );
    }
}

#[test]
fn the_adaptive_ai_learns_a_fleet_that_never_moves() {
    for rules in [
        preset("hasbro"),
        unannounced(&preset("hasbro")),
        with_salvo(&preset("hasbro"), 3),
    ] {
        let fleet = Placement::from_layouts("B2-F2 H3-H6 A9-C9 E5-E7 I9-J9", &rules).unwrap();
        let mean = in_series(&Solo::new(&rules, ai("adaptive", &rules), fleet), 1);
        assert!(mean < 24.0, "{mean}");
    }
}

#[test]
fn outside_a_series_nothing_is_learnt() {
    let (rules, seeds) = (preset("hasbro"), seeds(2, 12));
    assert_eq!(
        records(&solo(&rules, "adaptive", "edge"), &seeds),
        records(&solo(&rules, "grand-admiral@2", "edge"), &seeds)
    );
    assert_eq!(
        records(&solo(&rules, "bayes", "adaptive"), &seeds),
        records(&solo(&rules, "bayes", "random"), &seeds)
    );
}

#[test]
fn the_adaptive_placement_hides_from_a_habit_and_loses_little_without_one() {
    let rules = preset("hasbro");
    let gain = |shooter, series| {
        let [adaptive, random] =
            ["adaptive", "random"].map(|it| in_series(&solo(&rules, shooter, it), series));
        adaptive - random
    };
    assert!(gain("density", 20) > 4.0 && gain("density:prior=edge", 20) > 4.0);
    assert!(gain("captain", 80) > -0.7);
}

#[test]
fn a_prior_from_a_file_knows_its_fleets_and_those_like_them() {
    let rules = preset("hasbro");
    let edge = placement("edge", &rules);
    let text: String = seeds(5, 20)
        .iter()
        .map(|&it| format!("{}\n", edge.layout(&rules, it).unwrap()))
        .collect();
    let listed = Placement::from_layouts(&text, &rules).unwrap();
    for name in ["density", "bayes"] {
        let spec = AIS.parse(&format!("{name}:prior_file=fleets.txt")).unwrap();
        let expecting = Ai::expecting(&spec, &rules, Some(&text)).unwrap();
        let mean = |ai: &Ai, fleets: &Placement| {
            mean_shots(&Solo::new(&rules, ai.clone(), fleets.clone()), 200).0
        };
        let means = [
            mean(&expecting, &listed),
            mean(&expecting, &edge),
            mean(&ai(name, &rules), &edge),
        ];
        assert!(
            means[0] < means[1] - 1.0 && means[1] < means[2] - 8.0,
            "{means:?}"
        );
    }
}
