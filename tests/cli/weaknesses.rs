//! `exploit`, the prior that answers it, and ladders.

use crate::sandbox::{Sandbox, assert_has, column, records};

#[test]
fn the_found_fleets_beat_every_placement_until_they_are_expected() {
    let sandbox = Sandbox::new();
    let exploit = "exploit --ai density --rules hasbro --games 4000 --count 2";
    sandbox.ok(&format!("{exploit} --out x"));
    let rows = sandbox.csv("x/summary.csv");
    assert_eq!(&rows[0]["placement"], "file:path=layouts.txt");
    let found = rows[0].number("shots_mean");
    assert!(
        rows.len() == 8
            && rows[1..]
                .iter()
                .all(|it| it.number("shots_mean") < found - 3.0)
    );
    sandbox.ok(&format!("{exploit} --threads 1 --out again"));
    assert_eq!(
        sandbox.read("x/layouts.txt"),
        sandbox.read("again/layouts.txt")
    );

    let ais = "density,density:prior_file=x/layouts.txt";
    sandbox.ok(&format!("naval --rules hasbro --ai {ais} --placement file:path=x/layouts.txt --games 300 --seed 8 --out y"));
    let rows = sandbox.csv("y/summary.csv");
    assert!(
        (rows[0].number("shots_mean") - found).abs() < 2.0 && rows[1].number("shots_mean") < 30.0
    );
    sandbox.ok("naval --rules hasbro --against density:prior_file=x/layouts.txt/edge --games 2");
    sandbox.refuses_and_keeps(
        "exploit --ai density:prior_file=x/layouts.txt --rules hasbro --out x --force",
        "layouts.txt",
        "x",
    );
    assert_eq!(&rows[1]["ai"], "density:prior_file=layouts.txt");
    sandbox.ok("tune --rules hasbro --ai density:prior_file=x/layouts.txt --param blunder=0..1 --games 2 --out t");
    sandbox.ok("run t/best.toml --games 2");
    // The results hold the file.
    std::fs::remove_file(sandbox.path("x/layouts.txt")).unwrap();
    sandbox.ok("replay y --matchup 2 --game 0");
    sandbox.refuses("naval --ai bayes:prior_file=x/layouts.txt", "x/layouts.txt");
    sandbox.refuses(
        "naval --rules hasbro --ai bayes:prior=edge:prior_file=again/layouts.txt",
        "not both",
    );
}

#[test]
fn adaptive_outside_a_series_is_pointed_out() {
    let ended = Sandbox::new().run("naval --placement adaptive --games 2");
    assert_has(&ended.stderr, "`adaptive` learns only through a series");
}

#[test]
fn each_rung_of_a_ladder_meets_its_target_on_other_seeds() {
    let sandbox = Sandbox::new();
    let tune =
        "tune --ai admiral --against captain --param blunder=0..1 --target win_rate=0.3,45%,0.6";
    let rungs = records(&sandbox.ok(&format!("{tune} --games 2000 --out l --format csv")));
    let players = column(&rungs, "player").join(",");
    let check = sandbox.ok(&format!(
        "naval --ai {players} --against captain --games 10k --seed 9 --format csv"
    ));
    for (rung, row) in rungs.iter().zip(records(&check).iter().step_by(2)) {
        assert_eq!(&rung["player"], &row["player"]);
        assert!((rung.number("target") - row.number("win_rate")).abs() < 0.025);
        assert!(rung.number("win_rate_lo") < rung.number("win_rate_hi"));
    }
    assert_eq!(rungs.len(), 3);
    sandbox.refuses(
        "tune --param blunder=0..1 --target shots_mean=68,5",
        "write decimals with a point",
    );
    assert_has(
        &sandbox.ok("run l/best.toml --games 20"),
        &rungs[2]["player"],
    );
    assert_has(&sandbox.ok("report l"), "report.html");

    sandbox.ok("tune mech-mirror --param heat_limit=0..20 --target score=0.3,0.5 --games 2 --max-turns 2 --out m");
    assert_eq!(
        sandbox.read("m/best.toml").matches(":heat_limit=").count(),
        2
    );
}
