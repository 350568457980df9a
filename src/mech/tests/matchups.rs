//! The figures that many games must give.

use super::files::table;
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
