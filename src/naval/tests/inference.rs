//! The posterior against brute force.

use super::*;
use crate::naval::ai::v1::posterior::Posterior;
use crate::naval::board::SMALL;

const EXACT: u32 = 10_000_000;

/// Each open cell's chance of holding a ship.
fn chances<const N: usize>(
    known: &Knowledge<N>,
    posterior: &mut Posterior<N>,
) -> impl Fn(Cell) -> f64 + use<N> {
    posterior.update(known, &mut random_stream(0));
    let chances = posterior.chances().clone();
    move |cell| chances.values()[Bitboard::<N>::of_cell(cell).first_index()].into()
}

/// Fires at random, and before each shot hands over the knowledge and the layouts that still fit.
fn follow_games<const N: usize>(
    rules: &Rules,
    games: u64,
    mut check: impl FnMut(&Knowledge<N>, &[Vec<Ship>]),
) {
    let all = all_layouts(rules);
    for game in 0..games {
        let random = &mut random_stream(game);
        let truth = all[random.below(all.len() as u32) as usize].clone();
        let mut known = Knowledge::new(rules, Deduction::Thorough);
        let mut fleet = hidden::<N>(&Layout::new(truth.clone(), rules).unwrap(), rules);
        let (mut layouts, mut shots) = (all.clone(), Vec::new());
        while !fleet.is_sunk() {
            check(&known, &layouts);
            // Leaning towards the ships makes for many wounds at once, and so for ambiguous sinkings.
            let ships = Bitboard::of_ships(&truth) & known.open;
            let cell = if random.chance(0.4) {
                ships
            } else {
                known.open
            }
            .pick(random)
            .first();
            shots.push(cell);
            known.record(fleet.answer(cell, rules));
            let told = answer(&truth, &shots, rules);
            layouts.retain(|ships| answer(ships, &shots, rules) == told);
        }
    }
}

fn check_exact<const N: usize>(rules: &Rules, games: u64) {
    let mut posterior = Posterior::<N>::new(rules, None, EXACT);
    follow_games(rules, games, |known, layouts| {
        let chance = chances(known, &mut posterior);
        assert!(posterior.layouts.is_some());
        for cell in known.open.cells() {
            let (found, expected) = (chance(cell), share_on(layouts, cell));
            assert!(
                (found - expected).abs() < 1e-5,
                "{cell}: {found}, not {expected}; {known:?}"
            );
        }
    });
}

#[test]
fn bayes_equals_brute_force_under_every_mix_of_rules() {
    for touching in [false, true] {
        for sunk in [Sunk::Cells, Sunk::Length, Sunk::None] {
            check_exact::<SMALL>(&rules((5, 4), &[3, 2, 1], touching, sunk), 25);
            check_exact::<SMALL>(&rules((3, 6), &[2, 2, 2, 1], touching, sunk), 25);
            check_exact::<SMALL>(&rules((3, 5), &[3, 3], touching, sunk), 25);
            check_exact::<LARGE>(&rules((12, 1), &[3, 2, 2], touching, sunk), 50);
        }
    }
    check_exact::<SMALL>(&rules((4, 3), &[3, 3, 2, 2], true, Sunk::Length), 300);
}

#[test]
fn the_estimate_stays_near_the_exact_chances() {
    for (rules, allowed) in [
        (rules((6, 5), &[3, 3, 2], true, Sunk::Length), 0.02),
        (rules((6, 6), &[3, 2, 1], false, Sunk::Cells), 0.02),
    ] {
        let mut posterior = Posterior::<SMALL>::new(&rules, None, 0);
        let (mut error, mut cells) = (0.0, 0.0);
        follow_games(&rules, 10, |known, layouts| {
            if known.last.is_none() {
                posterior.reset();
            }
            let chance = chances(known, &mut posterior);
            assert!(posterior.layouts.is_none());
            for cell in known.open.cells() {
                error += (chance(cell) - share_on(layouts, cell)).abs();
                cells += 1.0;
            }
        });
        assert!(error / cells < allowed, "{}", error / cells);
    }
}

#[test]
fn the_estimate_of_the_classic_opening_is_near_the_exact_chances() {
    let rules = preset("classic");
    let known = Knowledge::<SMALL>::new(&rules, Deduction::Thorough);
    let chance = chances(&known, &mut Posterior::new(&rules, None, 1));
    for (name, expected) in super::placements::CLASSIC_CHANCES {
        assert!(
            (chance(cell(name)) - expected).abs() < 0.006,
            "{name}: {}",
            chance(cell(name))
        );
    }
}

#[test]
fn layouts_are_counted_exactly() {
    let classic = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
    for (size, fleet, touching, expected) in [
        ((4, 4), &[3, 2][..], true, 264.0),
        ((5, 5), &[4, 3, 2], true, 9_024.0),
        ((7, 7), &classic, false, 406_664.0),
    ] {
        let rules = rules(size, fleet, touching, Sunk::Cells);
        let known = Knowledge::<SMALL>::new(&rules, Deduction::Thorough);
        assert_eq!(
            Posterior::new(&rules, None, 0).count(&known, &mut ()),
            expected
        );
    }
}

#[test]
fn one_row_of_six_has_six_layouts() {
    let rules = rules((6, 1), &[2, 3], true, Sunk::Length);
    let mut posterior = Posterior::<SMALL>::new(&rules, None, EXACT);
    let chance = chances(&Knowledge::new(&rules, Deduction::Thorough), &mut posterior);
    assert_eq!(posterior.layouts, Some(6.0));
    let counts = [0, 1, 2, 3, 4, 5].map(|column| (6.0 * chance(Cell::at(column, 0))).round());
    assert_eq!(counts, [4.0, 6.0, 5.0, 5.0, 6.0, 4.0]);
}

#[test]
fn both_readings_of_a_sinking_stay_open() {
    let rules = rules((10, 10), &[4, 2], true, Sunk::Length);
    let known = knowledge_after(&rules, "B5-B6 B7-E7", "B5 B7 B6", Deduction::Thorough);
    assert_eq!(names(known.wounded), "B5 B7");
    for effort in [0, EXACT] {
        let chance = chances(&known, &mut Posterior::new(&rules, None, effort));
        // The other ship has two spots across either wound, and one leading away from it.
        for (name, expected) in [
            ("C5", 2.0 / 6.0),
            ("C7", 2.0 / 6.0),
            ("B4", 1.0 / 6.0),
            ("B8", 1.0 / 6.0),
        ] {
            assert!(
                (chance(cell(name)) - expected).abs() < 1e-3,
                "{name}: {}",
                chance(cell(name))
            );
        }
    }
}

#[test]
fn a_sample_of_explanations_stays_near_their_whole() {
    // Six wounds, no two in line, and six ships to give them to: 720 explanations, each in six steps.
    let rules = rules((26, 26), &[7, 6, 5, 4, 3, 2], true, Sunk::Length);
    let fleet = "G7-M7 J10-O10 L12-P12 O15-R15 Q17-S17 T20-U20";
    let known = knowledge_after(&rules, fleet, "G7 J10 L12 O15 Q17 T20", Deduction::Thorough);
    let chance = chances(&known, &mut Posterior::new(&rules, None, 0));
    // By symmetry a neighbour has the mean, over the lengths L, of (L - 1) / 2L.
    let expected = (2..=7)
        .map(|length| f64::from(length - 1) / f64::from(2 * length))
        .sum::<f64>()
        / 6.0;
    for name in ["F7", "J9", "L13", "P15", "Q18", "T21"] {
        assert!(
            (chance(cell(name)) - expected).abs() < 0.03,
            "{name}: {}",
            chance(cell(name))
        );
    }
}
