//! Input is read as it was meant, and results say what the reader needs.

use crate::sandbox::{Sandbox, assert_has, column, flat_board};

#[test]
fn players_of_one_name_are_named_by_what_tells_them_apart() {
    let lance = "Atlas AS7-D + Jenner JR7-D";
    let twins = "'Jenner JR7-D' 'Jenner JR7-D'";
    for (sides, names) in [
        (
            format!("'{lance} + Locust LCT-1V' '{lance} + Jenner JR7-D'"),
            [
                "Atlas AS7-D + 2 more (Locust LCT-1V)",
                "Atlas AS7-D + 2 more (Jenner JR7-D)",
            ],
        ),
        (
            format!("{twins} --skill 2/3,4/5"),
            ["Jenner JR7-D (2/3)", "Jenner JR7-D (4/5)"],
        ),
        (
            format!("{twins} --tactic cadet,turret"),
            ["Jenner JR7-D (cadet)", "Jenner JR7-D (turret)"],
        ),
        (twins.to_owned(), ["Jenner JR7-D ", "Jenner JR7-D (2)"]),
    ] {
        let sandbox = Sandbox::new();
        let output = sandbox.ok(&format!("mech {sides} --games 20 --out out"));
        let [_, table, finding, ..] = output.split("\n\n").collect::<Vec<_>>()[..] else {
            panic!("{output}");
        };
        for name in names {
            assert_has(table, name);
            assert_has(finding, name.trim());
            assert_has(&sandbox.read("out/report.html"), name.trim());
        }
        assert!(sandbox.csv("out/summary.csv")[1]["player"].ends_with(" (2)"));
    }
}

#[test]
fn solo_players_keep_their_names() {
    let sandbox = Sandbox::new();
    let players = "player = [{ name = 'Bob', ai = 'admiral' }, { name = 'Al', ai = 'sailor' }]";
    sandbox.write(
        "solo.toml",
        format!("game = 'naval'\nmode = 'solo'\n{players}"),
    );
    let output = sandbox.ok("run solo.toml --games 200 --out out");
    assert_has(&output, " Al ");
    assert_has(&output, "Bob sinks a fleet fastest");
    assert_has(&sandbox.paste(&output, "Replay:"), "Bob sinks the fleet");
    assert_eq!(
        column(&sandbox.csv("out/summary.csv"), "player"),
        ["Bob", "Al"]
    );
}

#[test]
fn no_name_or_path_can_start_a_line() {
    let sandbox = Sandbox::new();
    let forged = "a\\nReplay:  forged";
    let players =
        format!("player = [{{ name = \"{forged}\", ai = 'admiral' }}, {{ ai = 'sailor' }}]");
    sandbox.write("naval.toml", format!("game = 'naval'\n{players}"));
    let side = format!("[[side]]\nname = \"{forged}\"\nunits = 'Atlas AS7-D'\n");
    sandbox.write("mech.toml", format!("game = 'mech'\n{side}{side}"));
    sandbox.write(
        "own.toml",
        format!("base = 'Locust LCT-1V'\nmodel = \"{forged}\""),
    );
    for command in [
        "run naval.toml --games 30 --out 'b\nReplay:  forged'",
        "report 'b\nReplay:  forged'",
        "run naval.toml --replay 1",
        "run mech.toml --games 20",
        "mech own.toml 'Atlas AS7-D' --replay 1",
        "compare naval.toml --a admiral --b sailor",
        "run mech.toml --map 'a\nReplay:  forged'",
    ] {
        let ended = sandbox.run(command);
        let output = ended.stdout + &ended.stderr;
        assert_has(&output, "\\nReplay:  forged");
        assert!(!output.contains("\nReplay:  forged"), "{command}: {output}");
    }
}

#[test]
fn the_error_names_the_real_cause() {
    let sandbox = Sandbox::new();
    let sides = "[[side]]\nunits = 'Atlas AS7-D'\n[[side]]\nunits = 'Locust LCT-1V'";
    for (text, words) in [
        (
            format!("game = 'mech'\n{sides}\ngames = 5"),
            "bad.toml:6: `games` is a key of the whole scenario",
        ),
        (
            "game = 'naval'\n[sweep]\nfocus = '0,1'\nseed = 5".to_owned(),
            "bad.toml:4: `seed` is a key of the whole scenario",
        ),
        (
            "game = 'naval'\nwidth = 8".to_owned(),
            "it belongs in a `rules` table",
        ),
        (
            format!("game = 'mech'\nmap = \"boards\\new.board\"\n{sides}"),
            "bad.toml:2: `map`: between double quotes a backslash",
        ),
        (
            format!("game = 'mech'\nunit_paths = [\"my\\tanks\"]\n{sides}"),
            "write a Windows path in 'single quotes'",
        ),
        (
            "game = 'naval'\nais = 'sailor:focus=0,4'".to_owned(),
            "write decimals with a point",
        ),
    ] {
        sandbox.write("bad.toml", text);
        sandbox.refuses("run bad.toml", words);
    }
    for (arguments, words) in [
        (
            "naval --ai sailor:focus=0,4",
            "not `0,4`: write decimals with a point",
        ),
        ("naval --precision 0,05", "write decimals with a point"),
        (
            "naval --ai sailor:focus=0.3,blunder=0.2",
            "join parameters with `:`",
        ),
        (
            "run mech-duel --tactic veteran:heat_limit=4,aggression=2",
            "join parameters with `:`",
        ),
        (
            "tune naval-difficulty --param blunder=0..1 --target win_rate=35",
            "write 35% or 0.35",
        ),
        (
            "compare --a admiral --b captain --mode duel --margin 2",
            "write 2% or 0.02",
        ),
        (
            "run mech-duel --precision 1",
            "`score` is a fraction from 0 to 1",
        ),
        ("run mech-duel --max-turns 1.000", "without a point"),
    ] {
        sandbox.refuses(arguments, words);
    }
}

#[test]
fn a_scenario_reports_all_its_faults_at_once_and_no_others() {
    let sandbox = Sandbox::new();
    for (text, lines) in [
        (
            "game = 'naval'\ngames = 'many'\nais = ['admrial',\n'captian']\nmdoe = 'duel'\nplacements = 'egde'",
            &[2, 3, 4, 5, 6][..],
        ),
        (
            "game = 'naval'\nais = 'admrial'\nrules = { width = 2 }",
            &[2, 3],
        ),
        (
            "game = 'mech'\nmap = 'wods'\n[[side]]\nunits = ['Atlas AS7-X',\n'Nobody']\ntactic = 'vetran'\n[[side]]\nunit = 'Locust LCT-1V'",
            &[2, 4, 5, 6, 8],
        ),
    ] {
        sandbox.write("bad.toml", text);
        let errors = sandbox.run("run bad.toml").stderr;
        let line = |error: &str| {
            error
                .strip_prefix("error: bad.toml:")?
                .split(':')
                .next()?
                .parse()
                .ok()
        };
        assert_eq!(
            errors
                .lines()
                .map(line)
                .collect::<Option<Vec<u8>>>()
                .as_deref(),
            Some(lines),
            "{errors}"
        );
    }
}

#[test]
fn numbers_and_lists_are_read_as_they_were_meant() {
    let sandbox = Sandbox::new();
    sandbox.write("lists.toml", "game = 'naval'\nais = 'admiral, captain'\nplacements = 'edge,random'\nrules.fleet = '5, 4 3'");
    sandbox.write("sides.toml", "game = 'mech'\nmap = 'open, woods'\nside = [{ units = 'Atlas AS7-D, Locust LCT-1V' }, { units = 'Jenner JR7-D' }]");
    sandbox.write("a, b.txt", "A1-B1");
    sandbox.write(
        "comma.toml",
        "game = 'naval'\nplacements = ['file:path=a, b.txt']\nrules.fleet = 2",
    );
    let sides = "'Atlas AS7-D + Locust LCT-1V' 'Jenner JR7-D'";
    let tune = "tune naval-difficulty --param blunder=0..1 --target win_rate";
    for (written, meant) in [
        (
            "mech built-in --max-turns 1,000 --bv 1,000..1,300",
            "mech built-in --max-turns 1000 --bv 1000..1300",
        ),
        (
            "naval --fleet '5 4 3' --ai 'admiral, captain,'",
            "naval --fleet 5,4,3 --ai admiral,captain",
        ),
        (
            "run lists.toml",
            "naval --fleet 5,4,3 --ai admiral,captain --placement edge,random",
        ),
        (
            "run comma.toml --seed 1,000",
            "naval --fleet 2 --placement 'file:path=a, b.txt' --seed 1000",
        ),
        ("run sides.toml", &format!("mech {sides} --map open,woods")),
        (&format!("{tune}=35%"), &format!("{tune}=0.35")),
    ] {
        sandbox.ok(&format!("{written} --games 2 --out written --force"));
        sandbox.ok(&format!("{meant} --games 2 --out meant --force"));
        sandbox.assert_same_csv("written", "meant");
    }
}

#[test]
fn a_rule_set_flag_changes_only_the_preset() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "house.toml",
        "game = 'naval'\nrules = { width = 12, fleet = [6, 2] }",
    );
    let output = sandbox.ok("run house.toml --rules hasbro --games 2");
    assert_has(&output, "12x10, ships 6 2, may touch, one shot a turn");
}

#[test]
fn every_command_that_plays_takes_either_games_flags() {
    let sandbox = Sandbox::new();
    let mechs = "'Hunchback HBK-4G' 'Catapult CPLT-C1'";
    sandbox.ok("compare --a 'Hunchback HBK-4G' --b 'Catapult CPLT-C1' --against 'Jenner JR7-D' --map woods --games 6 --out flags");
    sandbox.ok(&format!(
        "mech {mechs} --against 'Jenner JR7-D' --map woods --games 6 --out plain"
    ));
    assert_eq!(
        sandbox.read("flags/summary.csv"),
        sandbox.read("plain/summary.csv")
    );

    sandbox.ok("run mech-mirror --tactic cadet,turret --skill 1/2 --games 2 --out mech");
    assert_eq!(
        column(&sandbox.csv("mech/summary.csv"), "tactic"),
        ["cadet", "turret"]
    );
    assert_eq!(
        column(&sandbox.csv("mech/units.csv"), "gunnery"),
        ["1", "1"]
    );
    sandbox.ok("run naval-levels --ai density --games 2 --out naval");
    assert_eq!(column(&sandbox.csv("naval/summary.csv"), "ai"), ["density"]);

    // What the flags said is in the tuned scenario.
    sandbox.write("fleets/own.txt", "A1-B1\nC3-C4");
    for flags in [
        "--param focus=0..1 --width 6 --fleet 2 --placement file:path=fleets/own.txt --seed 5",
        "--param heat_limit=0..9 --side 'Jenner JR7-D' --side 'Locust LCT-1V' --map rotate:woods --skill 2/3 --max-turns 3",
    ] {
        sandbox.ok(&format!("tune {flags} --games 1 --out tuned --force"));
        sandbox.ok("run tuned/best.toml --games 5 --out again --force");
        let [tuned, again] =
            ["tuned", "again"].map(|it| sandbox.csv(&format!("{it}/summary.csv")).remove(0));
        for column in ["accuracy", "longest_seed"] {
            assert_eq!(tuned[column], again[column], "{flags}");
        }
    }
    sandbox.refuses(
        "compare --a admiral --b captain --map woods --width 8",
        "the flags of one game",
    );
}

#[test]
fn megameks_files_under_the_default_rules_get_one_line_about_them() {
    let sandbox = Sandbox::new();
    sandbox.write("flat.board", flat_board(""));
    let job = "mech 'Jenner JR7-D' 'Locust LCT-1V' --games 1";
    let hints = |flags: &str| {
        sandbox
            .run(&format!("{job} {flags}"))
            .stderr
            .matches("`--rules standard`")
            .count()
    };
    assert_eq!(
        ["--map flat.board", "--map flat.board --rules primer", ""].map(hints),
        [1, 0, 0]
    );
}
