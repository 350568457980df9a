//! Precision, sweeps, gauntlets, comparisons, tuning and the equilibrium.

use crate::sandbox::{Record, Sandbox, assert_close, assert_has, column};

#[test]
fn precision_stops_each_matchup_soon_after_it_is_reached_or_at_the_ceiling() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --precision 0.2 --out solo");
    for row in sandbox.csv("solo/summary.csv") {
        assert!((0.18..=0.2).contains(&row.number("shots_ci95")), "{row:?}");
    }
    sandbox.ok("naval --mode duel --precision 0.02 --out duel");
    for row in sandbox.csv("duel/summary.csv") {
        let half_width = (row.number("win_rate_hi") - row.number("win_rate_lo")) / 2.0;
        assert!((0.017..=0.02).contains(&half_width), "{row:?}");
    }
    assert_has(
        &sandbox.ok("naval --precision 0.01 --games 300 --out short"),
        "did not reach ±0.01",
    );
    assert_eq!(
        column(&sandbox.csv("short/summary.csv"), "games"),
        ["300"; 3]
    );
}

#[test]
fn a_sweep_gives_a_matchup_and_a_column_for_each_value() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("naval --ai sailor --sweep focus=0..1/0.5 --sweep blunder=0,0.1 --games 50 --out grid");
    let grid = sandbox.csv("grid/summary.csv");
    assert_eq!(column(&grid, "focus"), ["0", "0", "0.5", "0.5", "1", "1"]);
    assert_eq!(column(&grid, "blunder"), ["0", "0.1"].repeat(3));
    sandbox.ok("naval --ai sailor:focus=0.5:blunder=0.1 --games 50 --out one");
    assert_eq!(
        sandbox.csv("one/summary.csv")[0]["shots_mean"],
        grid[3]["shots_mean"]
    );

    sandbox.ok("run mech-mirror --sweep heat_limit=0,8 --games 2 --out mech");
    let mech = sandbox.csv("mech/summary.csv");
    assert_eq!(column(&mech, "heat_limit"), ["0", "0", "8", "8"]);
    assert_eq!(
        column(&mech, "tactic")[2..],
        ["veteran:heat_limit=8", "veteran"]
    );
}

#[test]
fn in_a_gauntlet_everyone_meets_only_the_one_player() {
    let sandbox = Sandbox::new();
    for (against, expected) in [
        ("captain", &["sailor", "captain", "admiral", "captain"][..]),
        (
            "density/edge",
            &[
                "sailor",
                "density/edge",
                "captain",
                "density/edge",
                "admiral",
                "density/edge",
            ],
        ),
    ] {
        sandbox.ok(&format!(
            "naval --against {against} --games 10 --out out --force"
        ));
        assert_eq!(column(&sandbox.csv("out/summary.csv"), "player"), expected);
    }
}

fn compare(sandbox: &Sandbox, arguments: &str) -> (String, Record) {
    let printed = sandbox.ok(&format!("compare {arguments} --out out --force"));
    (printed, sandbox.csv("out/comparison.csv").remove(0))
}

#[test]
fn a_clear_comparison_stops_at_once_with_the_paired_difference() {
    let sandbox = Sandbox::new();
    let (printed, found) = compare(&sandbox, "--a sailor --b admiral");
    assert_has(&printed, "admiral is better than sailor");
    assert_eq!(
        (&found["verdict"], &found["metric"], &found["games"]),
        ("b", "shots_mean", "256")
    );
    sandbox.ok("naval --ai sailor,admiral --games 256 --per-game --out plain");
    let games = sandbox.csv("plain/games.csv");
    let gap = |game: usize| games[game].number("shots") - games[256 + game].number("shots");
    assert_close(
        found.number("difference"),
        (0..256).map(gap).sum::<f64>() / 256.0,
    );
    let widest = (0..256)
        .rev()
        .max_by_key(|&game| gap(game).abs() as u32)
        .unwrap();
    assert!(found["widest_seeds"].starts_with(&games[widest]["seed"]));
    assert_has(
        &sandbox.paste(&printed, "Replay B:"),
        &format!(
            "admiral sinks the fleet in {} shots",
            &games[256 + widest]["shots"]
        ),
    );
}

#[test]
fn a_comparison_with_a_precision_plays_on_past_its_verdict() {
    let sandbox = Sandbox::new();
    let (printed, found) = compare(&sandbox, "--a sailor --b admiral --precision 0.5");
    assert!(!printed.contains("rough"));
    let margin = found.number("difference_hi") - found.number("difference");
    assert!((0.45..=0.5).contains(&margin), "{found:?}");
}

#[test]
fn the_better_one_is_the_one_that_its_player_would_choose() {
    let sandbox = Sandbox::new();
    for (arguments, metric) in [
        ("--a edge --b centre --ai density", "shots_mean"),
        ("--a admiral --b sailor --mode duel", "win_rate"),
        ("mech-mirror --a veteran --b turret --map open", "score"),
        ("mech-duel --a 'Atlas AS7-D' --b 'Locust LCT-1V'", "score"),
    ] {
        let (_, found) = compare(&sandbox, arguments);
        assert_eq!(
            (&found["verdict"], &found["metric"]),
            ("a", metric),
            "{arguments}"
        );
        assert!(found.number("difference_lo") > 0.0, "{arguments}");
    }
}

#[test]
fn a_comparison_can_end_equal_or_undecided_and_expect_makes_it_a_gate() {
    let sandbox = Sandbox::new();
    let (printed, found) = compare(&sandbox, "--a admiral --b hard --expect equal");
    assert_has(&printed, "equal within 0.05 shots");
    assert_eq!(found.number("difference"), 0.0);
    let (_, found) = compare(
        &sandbox,
        "--a admiral --b admiral:blunder=0.001 --margin 1e-6 --games 30",
    );
    assert_eq!((&found["verdict"], &found["games"]), ("undecided", "30"));
    let status = |expected| {
        sandbox
            .run(&format!(
                "compare --a admiral --b sailor --expect {expected}"
            ))
            .status
    };
    assert_eq!(
        ["a", "a,equal", "b", "equal"].map(status),
        [0, 0, 3, 3].map(Some)
    );
}

#[test]
fn tune_meets_a_target_on_fresh_seeds_and_writes_a_scenario_that_runs() {
    let sandbox = Sandbox::new();
    let printed = sandbox
        .ok("tune naval-levels --param focus=0..1 --target shots_mean=65 --games 5000 --out tuned");
    assert_has(&printed, "on fresh seeds");
    let trials = sandbox.csv("tuned/trials.csv");
    assert!(
        trials
            .iter()
            .all(|it| (0.0..=1.0).contains(&it.number("focus")) && it.number("shots_mean") > 20.0)
    );
    sandbox.ok("run tuned/best.toml --seed 77 --games 20k --out again");
    let again = &sandbox.csv("again/summary.csv")[0];
    assert_eq!(
        again["ai"],
        sandbox.csv("tuned/summary.csv")[0]["ai"].replace("sailor", "sailor@1")
    );
    assert!((again.number("shots_mean") - 65.0).abs() < 0.5, "{again:?}");
    let beyond =
        sandbox.ok("tune naval-levels --param focus=0..1 --target shots_mean=30 --games 100");
    assert_has(&beyond, "misses the target of 30");
}

#[test]
fn tune_climbs_from_a_bad_start_in_either_game() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "duel.toml",
        "game = 'naval'\nplayer = [{ ai = 'admiral:blunder=0.9' }, { ai = 'captain' }]",
    );
    sandbox.ok("tune duel.toml --param blunder=0..1 --games 1000 --out naval");
    assert_eq!(&sandbox.csv("naval/comparison.csv")[0]["verdict"], "a");
    assert!(sandbox.csv("naval/summary.csv")[0].number("blunder") < 0.35);

    sandbox.write(
        "in/own.toml",
        include_str!("../../scenarios/designs/hunchback-lasers.toml"),
    );
    let sides = "[{ units = 'own.toml', tactic = 'veteran:heat_limit=0' }, { units = 'Locust LCT-1V', tactic = 'turret' }]";
    sandbox.write(
        "in/mech.toml",
        format!("game = 'mech'\nmax_turns = 4\nside = {sides}"),
    );
    sandbox.ok("tune in/mech.toml --param heat_limit=0..12 --games 16 --out mech");
    sandbox.ok("run mech/best.toml --games 80 --out again");
    let [tuned, again] =
        ["mech", "again"].map(|it| sandbox.csv(&format!("{it}/summary.csv")).remove(0));
    assert_eq!(tuned["damage_mean"], again["damage_mean"]);
    let (name, setting) = again["tactic"].split_once(':').unwrap();
    assert!(
        name.starts_with("veteran@") && tuned["tactic"].ends_with(setting),
        "{again:?}"
    );
    assert_has(&sandbox.read("mech/best.toml"), "rules = \"primer@");
}

#[test]
fn neither_mix_of_the_equilibrium_can_be_improved_on() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --ai admiral,density --placement edge,centre,cluster --games 500 --out out");
    let (cells, choices) = (
        sandbox.csv("out/summary.csv"),
        sandbox.csv("out/equilibrium.csv"),
    );
    let weight = |name: &str| {
        choices
            .iter()
            .find(|it| &it["choice"] == name)
            .unwrap()
            .number("weight")
    };
    assert_eq!(choices.len(), 5);
    for choice in &choices {
        let (role, value) = (&choice["role"], choice.number("equilibrium_shots"));
        let (other, sign) = if role == "ai" {
            ("placement", 1.0)
        } else {
            ("ai", -1.0)
        };
        let line = || cells.iter().filter(|cell| cell[role] == choice["choice"]);
        let against_mix: f64 = line()
            .map(|it| weight(&it[other]) * it.number("shots_mean"))
            .sum();
        assert!(sign * (against_mix - value) > -1e-3, "{choice:?}");
        let losses = line().map(|it| sign * (it.number("shots_mean") - value));
        assert_close(choice.number("exploitability"), losses.fold(0.0, f64::max));
        assert!(choice.number("equilibrium_shots_lo") < value);
    }
}
