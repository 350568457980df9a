//! The figures that many games must give.

use super::*;

#[test]
fn the_firing_range_agrees_with_an_independent_simulation() {
    const GAMES: u64 = 40_000;
    let Some(rows) = table("firing-range.csv") else {
        return;
    };
    let open = field("open");
    let mut faults = Vec::new();
    for row in &rows {
        let post = |tactic: &str, y, facing| {
            let mut force = solo(&built_in(&row[tactic]), tactic);
            (force.units[0].at, force.units[0].facing) = (Some(Hex::new(7, y)), Some(facing));
            force
        };
        let set = if row["rules"] == "primer" {
            PRIMER
        } else {
            STANDARD
        };
        let rules = Rules {
            max_turns: row["max_turns"].parse().unwrap(),
            ..set
        };
        let dummy = post(
            "dummy",
            15 - row["range"].parse::<u8>().unwrap(),
            Facing::South,
        );
        let mut sums = [0.0; 9];
        let add = |record: &Record| {
            let (turret, loss) = (&record.sides.a.units[0], record.sides.b.units[0].loss);
            let failures = turret.shutdowns + turret.heat_ammo_explosions + turret.heat_pilot_hits;
            let figures: [u32; 9] = [
                turret.weapons.iter().map(|weapon| weapon.hits).sum(),
                turret.weapons.iter().map(|weapon| weapon.shots).sum(),
                record.turns.into(),
                loss.is_some().into(),
                (loss == Some(Loss::Ammunition)).into(),
                (loss == Some(Loss::Head)).into(),
                turret.shutdowns.into(),
                turret.heat_ammo_explosions.into(),
                (failures > 0).into(),
            ];
            for (sum, figure) in sums.iter_mut().zip(figures) {
                *sum += f64::from(figure);
            }
        };
        let range = battle(rules, &open, post("turret", 15, Facing::North), dummy);
        range.play_each(&seeds(1, GAMES), add).unwrap();
        let mut figures = sums.map(|sum| sum / GAMES as f64);
        figures[0] = sums[0] / sums[1];
        let columns = [
            "accuracy",
            "shots_per_game",
            "turns_mean",
            "dummy_destroyed",
            "by_ammunition",
            "by_head",
            "shutdowns_per_game",
            "heat_ammo_explosions_per_game",
            "heat_failure_rate",
        ];
        for (column, figure) in columns.into_iter().zip(figures) {
            let expected: f64 = row[column].parse().unwrap();
            let tolerance = if expected > 1.0 {
                0.02 * expected
            } else {
                0.01
            };
            if (figure - expected).abs() > tolerance {
                faults.push(format!(
                    "{} at {}: {column} is {figure}, not {expected}",
                    row["turret"], row["dummy"]
                ));
            }
        }
    }
    assert_eq!((rows.len(), faults), (10, Vec::new()));
}

/// The results of two tactics, summed over mirror games of every built-in mech.
fn mirrored(a: &str, b: &str, rules: Rules, games: u64) -> [f64; 4] {
    let (woods, mut sums) = (field("woods"), [0.0; 4]);
    for (run, design) in (0..).zip(built_in_designs()) {
        let mirror = battle(rules, &woods, solo(design, a), solo(design, b));
        for (sum, count) in sums.iter_mut().zip(results(&mirror, &seeds(run, games))) {
            *sum += count;
        }
    }
    sums
}

#[test]
fn a_mirror_match_is_even() {
    for rules in [PRIMER, STANDARD] {
        let [wins, losses, ..] = mirrored("veteran", "veteran", rules, 150);
        assert!(
            (wins - losses).abs() < 1.96 * (wins + losses).sqrt(),
            "{wins} to {losses}"
        );
    }
}

#[test]
fn a_veteran_beats_a_cadet() {
    for rules in [PRIMER, STANDARD] {
        let [wins, losses, draws, _] = mirrored("veteran", "cadet", rules, 100);
        assert!(wins >= 0.7 * (wins + losses + draws), "{wins} to {losses}");
    }
}

#[test]
fn each_ace_beats_the_first_veteran() {
    for ace in ["ace@1", "ace@2"] {
        let [wins, losses, ..] = mirrored(ace, "veteran@1", STANDARD, 25);
        assert!(wins >= 0.6 * (wins + losses), "{ace}: {wins} to {losses}");
    }
}

#[test]
fn the_second_veteran_beats_the_first() {
    for rules in [PRIMER, STANDARD] {
        let [wins, losses, ..] = mirrored("veteran@2", "veteran@1", rules, 100);
        assert!(wins >= 0.55 * (wins + losses), "{wins} to {losses}");
    }
}

#[test]
fn introductory_mechs_finish_their_games_and_rank_as_their_battle_value() {
    const GAMES: u64 = 2;
    let Some(designs) = sample_designs(&["introductory"]) else {
        return;
    };
    let (woods, count) = (field("woods"), designs.len());
    let (mut margins, mut games, mut timeouts) = (vec![0.0; count], 0.0, 0.0);
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let [first, second] = [a, b].map(|it| solo(&designs[it], "veteran"));
        let seeds = seeds((a * count + b) as u64, GAMES);
        let [wins, losses, _, unfinished] =
            results(&battle(STANDARD, &woods, first, second), &seeds);
        margins[a] += wins - losses;
        margins[b] -= wins - losses;
        (games, timeouts) = (games + GAMES as f64, timeouts + unfinished);
    }
    let values = designs
        .iter()
        .map(|it| f64::from(it.battle_value(Skill::default())));
    let values: Vec<f64> = values.collect();
    let rank = |all: &[f64], it: usize| all.iter().filter(|&&other| other < all[it]).count() as f64;
    let gaps = (0..count).map(|it| (rank(&margins, it) - rank(&values, it)).powi(2));
    let correlation = 1.0 - 6.0 * gaps.sum::<f64>() / (count.pow(3) - count) as f64;
    assert_eq!(count, 97);
    assert!(
        timeouts < 0.03 * games && correlation >= 0.85,
        "{timeouts}, {correlation}"
    );
}

#[test]
fn every_sample_mech_fights_on_every_sample_board() {
    let (Some(designs), Some(boards)) = (sample_designs(&PLAYABLE), samples("boards")) else {
        return;
    };
    for (run, (path, text)) in (0..).zip(boards) {
        let map = Map::from_board(&text, RuleSet::STANDARD_1, true).unwrap().0;
        let field = Arc::new(Battlefield::new(vec![map]).unwrap());
        let mut timeouts = 0.0;
        for (design, seed) in designs.iter().zip(seeds(run, designs.len() as u64)) {
            let mirror = battle(
                STANDARD,
                &field,
                solo(design, "veteran"),
                solo(design, "veteran"),
            );
            timeouts += results(&mirror, &[seed])[3];
        }
        assert!(
            timeouts < 0.06 * designs.len() as f64,
            "{path:?}: {timeouts}"
        );
    }
}

#[test]
fn a_hunchback_fires_its_cannon_but_never_more_than_ten_times() {
    let design = built_in("Hunchback");
    let cannon = design
        .weapon_labels()
        .iter()
        .position(|it| it.0 == "AC/20")
        .unwrap();
    let mut shots = Vec::new();
    for enemy in ["dummy", "veteran"] {
        let duel = battle(
            STANDARD,
            &field("woods"),
            solo(&design, "veteran"),
            solo(&built_in("Awesome"), enemy),
        );
        let count = |record: &Record| shots.push(record.sides.a.units[0].weapons[cannon].shots);
        duel.play_each(&seeds(1, 100), count).unwrap();
    }
    assert_eq!(shots.iter().max(), Some(&10));
    assert!(shots.iter().filter(|&&shots| shots == 0).count() < 10);
}

#[test]
fn sides_start_on_opposite_edges_and_swap_every_game() {
    let lance = || force(&built_in_designs()[..4], agent("dummy"));
    let rules = Rules {
        max_turns: 1,
        ..STANDARD
    };
    let battle = battle(rules, &field("woods"), lance(), lance());
    for (game, seed) in seeds(1, 6).into_iter().enumerate() {
        let Event::Start { units, .. } = &events(&battle, seed)[0] else {
            panic!("the game has no start");
        };
        for unit in units {
            let start = [(16, Facing::North), (0, Facing::South)][(game + unit.side as usize) % 2];
            assert_eq!((unit.hex.y, unit.facing), start);
        }
    }
}

#[test]
fn sides_start_on_cut_off_edges_only_if_they_can_meet_from_there() {
    let start = |rules, north_half: &str, [a, b]: [&str; 2]| {
        let rows = [[north_half; 4].as_slice(), &["."; 6]].concat();
        let rows: Vec<String> = rows.iter().map(|&tile| [tile; 6].join(" ")).collect();
        let maps = vec![rows.try_into().unwrap()];
        let [a, b] = [a, b].map(|name| solo(&built_in(name), "dummy"));
        let field = Arc::new(Battlefield::new(maps).unwrap());
        let warning = Battle::start_warning(rules, field.clone(), vec![&a.units, &b.units]);
        let battle = battle(rules, &field, a, b);
        let north_rows = seeds(1, 2)
            .into_iter()
            .map(|seed| match &events(&battle, seed)[0] {
                Event::Start { units, .. } => units[0].hex.y.min(units[1].hex.y) + 1,
                _ => panic!("the game has no start"),
            });
        (north_rows.collect::<Vec<_>>(), warning.is_some())
    };
    let (walkers, one_jumps) = (["Hunchback", "Atlas"], ["Catapult", "Atlas"]);
    assert_eq!(start(STANDARD, "3", one_jumps), (vec![1, 1], false));
    assert_eq!(start(STANDARD, "3", walkers), (vec![5, 5], true));
    assert_eq!(start(STANDARD_1, "3", one_jumps), (vec![5, 5], true));
    // Four jets come down from level 5, and cannot get up there.
    assert_eq!(start(STANDARD, "5", one_jumps), (vec![5, 1], true));
    assert_eq!(start(STANDARD, "~1", walkers), (vec![1, 1], false));
    assert_eq!(start(STANDARD, "~2", walkers), (vec![5, 5], true));
}

#[test]
fn a_battle_that_cannot_start_is_an_error() {
    let refusal = |units: &[Option<&str>]| {
        let mut a = force(&vec![built_in("Locust"); units.len()], agent("veteran"));
        for (unit, at) in a.units.iter_mut().zip(units) {
            unit.at = at.map(hex);
        }
        let b = solo(&built_in("Atlas"), "veteran");
        message(Battle::new(STANDARD, field("open"), BySide { a, b }))
    };
    assert_eq!(refusal(&[]), "a side has from 1 to 36 units, not 0");
    assert!(refusal(&[None; 37]).ends_with("not 37"));
    assert!(refusal(&[Some("1701")]).ends_with("cannot start at 1701: the map is 16 by 17"));
    assert!(refusal(&[Some("0101"); 2]).ends_with("another unit starts there"));
}
