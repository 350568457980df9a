//! How far a BattleTech result hangs on the tactics: `--robust`, a unit's own tactic, and the fire
//! that heat holds back.

use crate::sandbox::{Record, Sandbox, assert_has};

const DUEL: &str = "mech 'Jenner JR7-D' 'Commando COM-2D' --games 8";

#[test]
fn robust_plays_every_pair_of_the_panel_on_every_map() {
    let sandbox = Sandbox::new();
    let output = sandbox.ok(&format!("{DUEL} --robust --out robust"));
    assert_has(&output, "with the best tactics.");
    assert_has(
        &sandbox.read("robust/report.html"),
        "How far the result holds",
    );
    let header = "matchup,tactic_a,tactic_b,map,games,score,score_lo,score_hi\n";
    assert!(sandbox.read("robust/robustness.csv").starts_with(header));
    let (cells, summary) = (
        sandbox.csv("robust/robustness.csv"),
        sandbox.csv("robust/summary.csv"),
    );
    assert_eq!(cells.len(), 5 * 5 * 5);
    let scores = || cells.iter().map(|it| it.number("score"));
    let (least, most) = (scores().fold(1.0, f64::min), scores().fold(0.0, f64::max));
    let range = |row: &Record| ["score_min", "score_max"].map(|it| row.number(it));
    assert_eq!(
        [range(&summary[0]), range(&summary[1])],
        [[least, most], [1.0 - most, 1.0 - least]]
    );
    let [a, b] = [0, 1].map(|side| summary[side].number("score_equilibrium"));
    assert!((least..=most).contains(&a) && (a + b - 1.0).abs() < 1e-5);

    // Any row is what a plain run of its tactics and map gives.
    for (number, cell) in cells.iter().enumerate().step_by(31) {
        let (a, b, map) = (&cell["tactic_a"], &cell["tactic_b"], &cell["map"]);
        let plain = sandbox.ok(&format!(
            "{DUEL} --tactic {a},{b} --map {map} --out plain{number}"
        ));
        assert_eq!(
            sandbox.csv(&format!("plain{number}/summary.csv"))[0]["score"],
            cell["score"]
        );
        assert!(!plain.contains("best tactics"));
    }
    assert_has(&sandbox.ok("report robust"), "with the best tactics.");
    sandbox.paste(&output, "Replay:  ");
    let before = sandbox.read("robust/robustness.csv");
    assert_has(
        &sandbox.ok(&format!("{DUEL} --robust --out robust --resume")),
        "Played:  0 games",
    );
    assert_eq!(sandbox.read("robust/robustness.csv"), before);
}

#[test]
fn robust_keeps_a_given_map_and_adds_a_given_tactic() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "{DUEL} --robust --map river --tactic cadet,sniper --out robust"
    ));
    let cells = sandbox.csv("robust/robustness.csv");
    assert!(cells.len() == 6 * 5 && cells.iter().all(|it| &it["map"] == "river"));
    assert_eq!(
        [&cells[0]["tactic_a"], &cells[0]["tactic_b"]],
        ["cadet", "sniper"]
    );
    sandbox.refuses(
        "run naval-duel --robust",
        "`--robust` varies tactics and maps",
    );
    sandbox.refuses("run robust --robust", "`--robust` does not apply here");
    sandbox.refuses(
        "mech built-in built-in built-in --robust",
        "up to 500 matchups, not 630",
    );
}

#[test]
fn a_plain_run_says_what_its_interval_covers() {
    let output = Sandbox::new().ok("mech 'Jenner JR7-D' 'Commando COM-2D' --games 20");
    assert_has(&output, "The intervals cover only the dice");
}

#[test]
fn a_unit_may_have_a_tactic_of_its_own() {
    let sandbox = Sandbox::new();
    let scenario = |tactic: &str| {
        let pair = format!("['Jenner JR7-D', {{ unit = 'Panther PNT-9R', tactic = '{tactic}' }}]");
        format!(
            "game = 'mech'\ngames = 10\n[[side]]\nunits = {pair}\n[[side]]\nunits = 'Atlas AS7-D'"
        )
    };
    sandbox.write("own.toml", scenario("Dummy"));
    sandbox.paste(&sandbox.ok("run own.toml --out own"), "Replay:  ");
    let units = sandbox.csv("own/units.csv");
    assert_eq!(
        [&units[0]["tactic"], &units[1]["tactic"]],
        ["veteran", "dummy"]
    );
    assert!(
        units[0].number("damage_dealt_mean") > 0.0 && units[1].number("damage_dealt_mean") == 0.0
    );
    assert_has(&sandbox.read("own/run.json"), "dummy@1");
    sandbox.ok("run own --out again");
    sandbox.assert_same_csv("own", "again");
    sandbox.ok("run own.toml --tactic cadet --out all");
    assert!(
        sandbox
            .csv("all/units.csv")
            .iter()
            .all(|it| &it["tactic"] == "cadet")
    );
    sandbox.write("own.toml", scenario("snipper"));
    sandbox.refuses("run own.toml", "own.toml:4");
}

#[test]
fn heat_withholds_the_fire_of_a_careful_pilot_alone() {
    let sandbox = Sandbox::new();
    let sides = "'Marauder MAD-3R + Rifleman RFL-3N' 'Awesome AWS-8Q'";
    sandbox.ok(&format!(
        "mech {sides} --tactic veteran:heat_limit=0,turret --games 20 --out heat"
    ));
    let withheld = |file: &str| -> Vec<f64> {
        sandbox
            .csv(file)
            .iter()
            .map(|it| it.number("damage_withheld_mean"))
            .collect()
    };
    let (sides, units) = (withheld("heat/summary.csv"), withheld("heat/units.csv"));
    assert!(units[0] > 5.0 && units[1] > 5.0 && (sides[0] - units[0] - units[1]).abs() < 1e-5);
    assert_eq!((sides[1], units[2]), (0.0, 0.0));
}
