//! Is it fair, what should I bring, what is worth its price, and who did the work.

use std::collections::BTreeMap;

use crate::sandbox::{Record, Sandbox, assert_has, column};

/// The first revision plays several times as fast.
const QUICK: &str = "--tactic veteran@1";
const SHELF: &str =
    "# My shelf\nAtlas AS7-D\nLocust LCT-1V\n\nLocust LCT-1V\nPanther PNT-9R\nHunchback HBK-4G\n";

fn with_units() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/fixtures/units", "units");
    sandbox.write("shelf.txt", SHELF);
    sandbox
}

/// `balanced.toml` must play the very games of the first way: so nothing of the forces was lost.
fn assert_plays_the_first_way(sandbox: &Sandbox, folder: &str) {
    let first = &sandbox.csv(&format!("{folder}/balance.csv"))[0];
    sandbox.ok(&format!(
        "run {folder}/balanced.toml --games {} --out again --force",
        &first["games"]
    ));
    let figures = |row: &Record| {
        [
            "unit",
            "bv",
            "gunnery",
            "piloting",
            "tactic",
            "damage_dealt_mean",
            "damage_taken_mean",
        ]
        // The file names each tactic's revision, so that it plays alike in later releases.
        .map(|it| match it {
            "tactic" => row[it].trim_end_matches("@1").to_owned(),
            _ => row[it].to_owned(),
        })
    };
    let stored = sandbox.csv(&format!("{folder}/units.csv"));
    let stored: Vec<_> = stored
        .iter()
        .filter(|it| it["matchup"] == first["matchup"])
        .map(figures)
        .collect();
    assert_eq!(
        sandbox
            .csv("again/units.csv")
            .iter()
            .map(figures)
            .collect::<Vec<_>>(),
        stored
    );
    let again = sandbox.csv("again/summary.csv");
    assert_eq!(column(&again, "bv"), [&first["bv_a"], &first["bv_b"]]);
    assert_eq!(again[0]["score"], first["score"]);
}

#[test]
fn a_balanced_fight_is_even_on_other_seeds() {
    let sandbox = Sandbox::new();
    let output = sandbox.ok(&format!(
        "balance 'Hunchback HBK-4G' 'Awesome AWS-8Q' {QUICK} --margin 0.05 --games 500 --out out"
    ));
    assert_has(&output, "To make it even");
    assert!(sandbox.csv("out/summary.csv")[0].number("score") < 0.35);
    let ways = sandbox.csv("out/balance.csv");
    assert!(
        ways.len() > 1
            && ways
                .iter()
                .all(|it| (it.number("score") - 0.5).abs() < 0.0501)
    );
    assert_plays_the_first_way(&sandbox, "out");
    sandbox.ok("run out/balanced.toml --seed 9 --games 2000 --out other");
    let score = sandbox.csv("other/summary.csv")[0].number("score");
    assert!((score - 0.5).abs() < 0.08, "{score}");
    assert_has(&sandbox.ok("report out"), &ways[0]["change"]);
    sandbox.paste(&output, "Replay:");
}

#[test]
fn a_balanced_scenario_keeps_all_the_state_of_its_forces() {
    let sandbox = with_units();
    sandbox.write(
        "worn.mul",
        r#"<unit>
        <entity chassis="Drayman" model="DRM-1"><pilot gunnery="5" piloting="5" hits="1"/>
            <location index="1"><armor points="2"/></location></entity>
        <entity chassis="Locust" model="LCT-1V" deployment="2"/></unit>"#,
    );
    sandbox.write("tonight.toml", r#"game = "mech"
        rules = "standard"
        tactic = "veteran@1"
        unit_paths = "units"
        [[side]]
        force = "worn.mul"
        deploy = "W"
        [[side]]
        units = [{ unit = "Panther PNT-9R", heat = 6 }, "Jenner JR7-D", { unit = "Hunchback HBK-4G", tactic = "cadet" }]"#);
    for (flags, word) in [
        ("--by skill", " to "),
        ("--by unit --from shelf.txt", "side "),
    ] {
        sandbox.ok(&format!(
            "balance tonight.toml {flags} --margin 0.15 --games 40 --out out --force"
        ));
        assert_has(&sandbox.csv("out/balance.csv")[0]["change"], word);
        assert_plays_the_first_way(&sandbox, "out");
    }
}

#[test]
fn balance_says_when_nothing_is_needed_and_when_nothing_helps() {
    let sandbox = Sandbox::new();
    let even = sandbox.ok(&format!(
        "balance 'Jenner JR7-D' 'Jenner JR7-D' {QUICK} --margin 0.15 --games 200 --out even"
    ));
    assert_has(&even, "even as it is");
    assert_eq!(column(&sandbox.csv("even/balance.csv"), "change"), ["none"]);
    assert_plays_the_first_way(&sandbox, "even");
    let hopeless = sandbox.ok("balance 'Locust LCT-1V' 'Atlas AS7-D' --tactic dummy,veteran@1 --by skill --games 20 --out lost");
    assert_has(&hopeless, "Nothing within reach");
    assert!(
        sandbox
            .csv("lost/balance.csv")
            .iter()
            .all(|it| &it["even"] == "0")
    );
    assert!(!sandbox.path("lost/balanced.toml").exists());
}

#[test]
fn a_change_alters_a_side_as_if_it_had_been_written_so() {
    let sandbox = with_units();
    let scenario = |side: &str| {
        format!("game = 'mech'\ngames = 4\n[[side]]\n{side}\n[[side]]\nunits = 'Atlas AS7-D'")
    };
    sandbox.write("changed.toml", scenario(r#"units = ["Locust LCT-1V", { unit = "Jenner JR7-D", tactic = "cadet", heat = 9 }, "Commando COM-2D"]
        change = [{ piloting = 3 }, { number = 1, drop = true }, { number = 1, unit = "Panther PNT-9R" },
            { number = 2, gunnery = 2 }, { unit = "drayman drm-1", from = "units" }]"#));
    sandbox.write("written.toml", scenario(r#"skill = "4/3"
        units = [{ unit = "Panther PNT-9R", tactic = "cadet" }, { unit = "Commando COM-2D", gunnery = 2 }, "units/Drayman DRM-1.mtf"]"#));
    sandbox.ok("run changed.toml --out changed");
    sandbox.ok("run written.toml --out written");
    sandbox.assert_same_csv("changed", "written");
    for (change, words) in [
        (
            "{ number = 2, gunnery = 3 }",
            "bad.toml:5: the side has no unit number 2",
        ),
        ("{ number = 1, drop = true }", "cannot drop its only unit"),
        (
            "{ unit = 'Atlas AS7-D', gunnery = 3 }",
            "a change does one thing",
        ),
        (
            "{ unit = 'Jenner JR7-D', from = 'shelf.txt' }",
            "unknown unit of `shelf.txt`",
        ),
    ] {
        sandbox.write(
            "bad.toml",
            scenario(&format!("units = 'Locust LCT-1V'\nchange = {change}")),
        );
        sandbox.refuses("run bad.toml", words);
    }
}

#[test]
fn picks_keep_to_the_budget_and_the_shelf_and_the_best_is_a_force_file() {
    let sandbox = with_units();
    let pick = format!("pick --bv 2400 --size 2..3 {QUICK} --max-turns 15 --games 16");
    sandbox.ok(&format!("{pick} --from shelf.txt --out out"));
    let picks = sandbox.csv("out/picks.csv");
    assert!(picks.len() > 1 && picks.is_sorted_by(|x, y| x.number("score") >= y.number("score")));
    for row in &picks {
        let units: Vec<&str> = row["units"].split(" + ").collect();
        let is_owned = |name: &&str| {
            units.iter().filter(|it| *it == name).count() <= SHELF.matches(name).count()
        };
        assert!(
            row.number("bv") <= 2400.0
                && (2..=3).contains(&units.len())
                && units.iter().all(is_owned),
            "{row:?}"
        );
    }
    sandbox.ok("mech out/best.mul 'Atlas AS7-D' --games 2 --out best");
    assert_eq!(sandbox.csv("best/summary.csv")[0]["bv"], picks[0]["bv"]);

    let saved = format!(
        "\u{feff}{}",
        SHELF
            .to_uppercase()
            .replace("ATLAS AS7-D", "\"Atlas  AS7-D\",")
            .replace('\n', " \r\n")
    );
    sandbox.write("saved.txt", saved);
    sandbox.ok(&format!("{pick} --from saved.txt --threads 1 --out saved"));
    sandbox.assert_same_csv("out", "saved");
}

#[test]
fn pick_finds_the_mech_that_beats_the_given_sides() {
    let sandbox = Sandbox::new();
    sandbox.write("hangar/bare.toml", "base = 'Locust LCT-1V'\nmodel = 'Twin'");
    let against = "--against 'Hunchback HBK-4G' --against 'Phoenix Hawk PXH-1'";
    let output = sandbox.ok(&format!("pick --bv 1900 --size 1 --from built-in --skill 4/5 {against} {QUICK} --games 100 --out out"));
    assert_has(&output, "against the 2 given sides");
    let best = &sandbox.csv("out/picks.csv")[0];
    assert!(
        best.number("score") > 0.8 && best.number("bv") > 1500.0 && &best["skills"] == "4/5",
        "{best:?}"
    );
    let ended = sandbox.run("pick --bv 900 --from hangar --games 2 --max-turns 1");
    assert_has(&ended.stderr, "best.mul can only name Locust Twin");
}

#[test]
fn the_best_force_brings_its_files_and_its_damage_with_it() {
    let sandbox = with_units();
    let mtf = sandbox
        .read("units/Drayman DRM-1.mtf")
        .replace("DRM-1", "<\"R&D\">");
    sandbox.write("own/odd.mtf", mtf);
    sandbox.write("worn.mul", r#"<unit><entity chassis="Jenner" model="JR7-D"><pilot name="A &amp; B" gunnery="1" piloting="5" hits="2"/>
        <location index="1"><armor points="2"/></location></entity></unit>"#);
    for (pool, side) in [("own", "own/odd.mtf"), ("worn.mul", "worn.mul")] {
        let skill = if pool == "own" { "--skill 4/5" } else { "" };
        sandbox.ok(&format!("pick --bv 5000 --size 1 --from {pool} {skill} --games 2 --max-turns 1 --out out --force"));
        let played = [side, "out/best.mul"].map(|side| {
            sandbox.ok(&format!(
                "mech {side} 'Atlas AS7-D' --games 6 --out played --force"
            ));
            let row = &sandbox.csv("played/units.csv")[0];
            ["unit", "bv", "damage_dealt_mean", "damage_taken_mean"].map(|it| row[it].to_owned())
        });
        assert_eq!(played[0], played[1]);
    }
}

#[test]
fn a_pool_or_a_budget_that_allows_no_force_is_refused() {
    let sandbox = with_units();
    sandbox.write("typo.txt", "Atlas AS7-D\n\nLokust LCT-1V\n");
    sandbox.write("blank.txt", "# nothing yet\n");
    let duel = "balance 'Locust LCT-1V' 'Atlas AS7-D'";
    for (command, words) in [
        (
            "pick --bv 1000 --size 4 --from built-in",
            "1,000 BV buys no force of 4 units from `built-in`: the cheapest costs 1,488",
        ),
        (
            "pick --bv 9000 --size 6 --from shelf.txt",
            "has 5 units to pick from, each only once",
        ),
        (
            "pick --bv 9000 --from built-in --name zzz",
            "no unit of `built-in` passes the filter",
        ),
        (
            "pick --bv 9000 --from built-in --unit-bv ..100",
            "passes the filter",
        ),
        (
            "pick --bv 9000 --from typo.txt",
            "typo.txt:3: unknown unit `Lokust LCT-1V`; did you mean `Locust LCT-1V`?",
        ),
        ("pick --bv 9000 --from blank.txt", "names no unit"),
        ("pick --bv 9000 --from nowhere", "there is no `nowhere`"),
        ("pick --bv 9000 --from built-in --size 0", "from 1 to 36"),
        (&format!("{duel} --from typo.txt"), "typo.txt:3"),
        (
            &format!("{duel} --by skill --from shelf.txt"),
            "brings no new units",
        ),
        (&format!("{duel} --margin 3"), "such as 0.03 or 3%"),
        ("balance built-in 'Atlas AS7-D'", "not a folder of them"),
        ("balance 'Atlas AS7-D'", "takes two sides"),
        ("balance naval-duel", "another game"),
        (
            "mech 'Locust LCT-1V' 'Atlas AS7-D' --opponents 2",
            "at least three players",
        ),
    ] {
        sandbox.refuses(command, words);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_few_opponents_each_rate_a_field_and_price_it() {
    let sandbox = Sandbox::new();
    let rate = format!("mech built-in --opponents 4 {QUICK} --games 40");
    let output = sandbox.ok(&format!("{rate} --out out"));
    let mut meetings: BTreeMap<String, u32> = BTreeMap::new();
    for row in sandbox.csv("out/summary.csv") {
        *meetings.entry(row["player"].to_owned()).or_default() += 1;
    }
    assert_eq!(meetings.into_values().collect::<Vec<_>>(), [4; 12]);
    let mut ratings = sandbox.csv("out/ratings.csv");
    assert!(ratings.is_sorted_by(|x, y| x.number("fair_bv") >= y.number("fair_bv")));
    for row in &ratings {
        assert!(
            row.number("fair_bv_lo") < row.number("fair_bv")
                && row.number("fair_bv") < row.number("fair_bv_hi")
        );
        assert!((row.number("value") - row.number("fair_bv") / row.number("bv")).abs() < 1e-5);
    }
    let product: f64 = ratings.iter().map(|it| it.number("value")).product();
    assert!(
        (product - 1.0).abs() < 1e-3,
        "the field as a whole is fairly priced"
    );
    ratings.sort_by(|x, y| x.number("value").total_cmp(&y.number("value")));
    assert_has(
        &output,
        &format!("{} is the most overpriced", &ratings[0]["player"]),
    );
    assert_has(
        &output,
        &format!("{} is the most underpriced", &ratings[11]["player"]),
    );
    for shard in 1..=2 {
        sandbox.ok(&format!("{rate} --shard {shard}/2 --out part{shard}"));
    }
    sandbox.ok("merge part1 part2 --out merged");
    sandbox.assert_same_csv("out", "merged");
}

#[test]
fn a_field_of_one_price_gets_no_fair_values() {
    let sandbox = Sandbox::new();
    let output = sandbox.ok(&format!(
        "mech{} --opponents 2 {QUICK} --games 20 --out out",
        " 'Jenner JR7-D'".repeat(4)
    ));
    assert_has(&output, "no fair Battle Values");
    assert_eq!(column(&sandbox.csv("out/ratings.csv"), "fair_bv"), [""; 4]);
}

#[test]
fn a_sweep_of_gunnery_sets_its_worth_beside_its_price() {
    let sandbox = Sandbox::new();
    let output = sandbox.ok(&format!(
        "mech 'Hunchback HBK-4G' built-in --sweep gunnery=2,4,6 {QUICK} --games 30 --out out"
    ));
    assert_has(&output, "the rulebook charges x1.40");
    let pilots = sandbox.csv("out/pilots.csv");
    assert_eq!(column(&pilots, "bv"), ["1457", "1041", "885"]);
    assert!(
        pilots[0].number("worth_lo") > 1.0
            && pilots[1].number("worth") == 1.0
            && pilots[2].number("worth_hi") < 1.0
    );
    sandbox.refuses(
        "mech 'Jenner JR7-D' built-in --sweep piloting=9",
        "from 0 to 8",
    );

    sandbox.ok(&format!(
        "tune mech-mirror --param gunnery=1..6 {QUICK} --games 10 --out tuned"
    ));
    sandbox.ok("run tuned/best.toml --games 2 --out best");
    let [tuned, best] =
        ["tuned", "best"].map(|it| sandbox.csv(&format!("{it}/units.csv"))[0].number("gunnery"));
    assert!(tuned == best && best < 4.0, "{tuned} {best}");
}

#[test]
fn the_units_of_a_force_share_out_its_kills() {
    let sandbox = Sandbox::new();
    let output = sandbox.ok("mech 'Atlas AS7-D + Locust LCT-1V' 'Jenner JR7-D + Commando COM-2D' --tactic veteran@1,dummy --games 40 --out out");
    let units = sandbox.csv("out/units.csv");
    let kills: Vec<f64> = units.iter().map(|it| it.number("kills_mean")).collect();
    let lost = 2.0 - units[2].number("survival_rate") - units[3].number("survival_rate");
    assert!(
        kills[0] > kills[1] && (kills[0] + kills[1] - lost).abs() < 1e-5 && kills[2..] == [0.0; 2],
        "{kills:?} {lost}"
    );
    let row = output
        .lines()
        .find(|it| it.contains("Atlas AS7-D 4/5"))
        .unwrap();
    assert_has(row, &format!(" {:.2} ", kills[0]));
    assert_has(&sandbox.read("out/report.html"), "Who did the work");
}
