//! The analysis of a position against brute force.

use super::*;
use crate::naval::position::sampled;

fn chances(position: &Position, effort: Effort) -> Chances {
    match position.analyse(position.shots().len(), effort) {
        Verdict::Possible(chances) => chances,
        _ => panic!("{:?}", position.shots()),
    }
}

fn tell(
    position: &mut Position,
    cell: Cell,
    (is_hit, length, ship): (bool, Option<u8>, Option<Ship>),
) {
    let result = match (is_hit, length) {
        (false, _) => ShotResult::Miss,
        (true, None) => ShotResult::Hit,
        (true, Some(_)) => ShotResult::Sunk,
    };
    position.add(cell, result, length, ship).unwrap();
}

/// Fires at random, and now and then gives the answer of some other layout.
fn check_games(rules: &Rules, games: u64) -> u64 {
    let (all, mut impossible) = (all_layouts(rules), 0);
    for game in 0..games {
        let random = &mut random_stream(game);
        let (mut position, mut layouts, mut shots) =
            (Position::new(rules), all.clone(), Vec::new());
        let mut open: Vec<Cell> = rules.cells().collect();
        while !open.is_empty() && !layouts.is_empty() {
            let found = chances(&position, Effort::Quick);
            assert!(
                found.is_exact() && found.layouts == layouts.len() as f64,
                "{:?}",
                position.shots()
            );
            for &cell in &open {
                assert!(
                    (found.of(cell) - share_on(&layouts, cell)).abs() < 1e-8,
                    "{cell}: {:?}",
                    position.shots()
                );
            }
            let likely = found
                .cells
                .first()
                .and_then(|it| open.iter().position(|&cell| cell == it.0));
            let index = likely
                .filter(|_| random.chance(0.4))
                .unwrap_or(random.below(open.len() as u32) as usize);
            shots.push(open.swap_remove(index));
            let tellers = if random.chance(0.15) { &all } else { &layouts };
            let told = answer(
                &tellers[random.below(tellers.len() as u32) as usize],
                &shots,
                rules,
            );
            tell(&mut position, shots[shots.len() - 1], told);
            layouts.retain(|ships| answer(ships, &shots, rules) == told);
        }
        if layouts.is_empty() {
            impossible += 1;
            open.iter()
                .take(2)
                .for_each(|&cell| tell(&mut position, cell, (false, None, None)));
            let verdict = position.analyse(position.shots().len(), Effort::Quick);
            assert!(
                matches!(verdict, Verdict::Impossible(index) if index == shots.len() - 1),
                "{:?}",
                position.shots()
            );
        }
    }
    impossible
}

#[test]
fn the_analysis_equals_brute_force_under_every_mix_of_rules() {
    for touching in [false, true] {
        for sunk in [Sunk::Cells, Sunk::Length, Sunk::None] {
            for (size, fleet) in [
                ((5, 4), &[3, 2, 1][..]),
                ((3, 6), &[2, 2, 2, 1]),
                ((3, 5), &[3, 3]),
                ((12, 1), &[3, 2, 2]),
            ] {
                let impossible = check_games(&rules(size, fleet, touching, sunk), 20);
                assert!((1..20).contains(&impossible), "{impossible}");
            }
        }
    }
    check_games(&rules((4, 3), &[3, 3, 2, 2], true, Sunk::Length), 200);
}

#[test]
fn the_order_of_shots_matters_where_a_sinking_tells_only_the_length() {
    let rules = rules((6, 1), &[2, 3], true, Sunk::Length);
    let after = |order: [&str; 3]| {
        let mut position = Position::new(&rules);
        for name in order {
            tell(
                &mut position,
                cell(name),
                (true, (name == "C1").then_some(2), None),
            );
        }
        position.analyse(3, Effort::Quick)
    };
    assert!(matches!(after(["B1", "C1", "D1"]), Verdict::Possible(it) if it.layouts == 1.0));
    // With the 2-ship on C1-D1, no room is left for the other.
    assert!(matches!(after(["D1", "C1", "B1"]), Verdict::Impossible(1)));
}

#[test]
fn the_known_numbers_of_layouts_are_counted() {
    let classic = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
    for (size, expected) in [((7, 7), 406_664.0), ((8, 8), 20_774_262_284.0)] {
        let found = chances(
            &Position::new(&rules(size, &classic, false, Sunk::Cells)),
            Effort::Thorough,
        );
        assert_eq!((found.layouts, found.is_exact()), (expected, true));
    }
}

#[test]
fn a_sample_is_near_the_count() {
    let opening = chances(&Position::new(&preset("classic")), Effort::Quick);
    assert!(!opening.is_exact() && (opening.layouts / 1_855_545_978_831_780.0 - 1.0).abs() < 0.01);
    for (name, expected) in super::placements::CLASSIC_CHANCES {
        assert!((opening.of(cell(name)) - expected).abs() < 0.005, "{name}");
    }
    let mut position = Position::new(&rules((7, 7), &[4, 3, 3, 2], true, Sunk::Length));
    for (name, length) in [("C3", None), ("C5", None), ("F6", None), ("C4", Some(2))] {
        tell(&mut position, cell(name), (true, length, None));
    }
    let (exact, estimate) = (chances(&position, Effort::Quick), sampled(&position));
    assert!(exact.is_exact() && (estimate.layouts / exact.layouts - 1.0).abs() < 0.01);
    assert!(
        exact
            .cells
            .iter()
            .all(|&(cell, chance)| (estimate.of(cell) - chance).abs() < 0.01)
    );
}

#[test]
fn a_sample_that_a_few_layouts_outweigh_is_not_trusted() {
    let crowded = rules(
        (10, 10),
        &[5, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2],
        false,
        Sunk::Cells,
    );
    assert!(matches!(
        Position::new(&crowded).analyse(0, Effort::Quick),
        Verdict::Unknown
    ));
}
