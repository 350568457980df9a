//! Forces with damage, networks and orders, from scenarios of our own and of MegaMek's.

use crate::sandbox::{Sandbox, assert_has, column, flat_board, in_project};
use crate::shared_files;

#[test]
fn the_manuals_damaged_force_plays_as_written() {
    let page = std::fs::read_to_string(in_project("docs/mech-forces.md")).unwrap();
    let scenario = page.split("```").nth(1).unwrap().trim_start_matches("toml");
    let sandbox = Sandbox::new();
    sandbox.write("worn.toml", scenario);
    sandbox.ok("run worn.toml --games 60 --out worn");
    let units = sandbox.csv("worn/units.csv");
    assert!(units[0].number("withdrew") > 0.0 && units[2].number("withdrew") == 0.0);
    let replay = sandbox.ok("replay worn --game 0");
    let second_turn = replay.find("Turn 2").unwrap();
    assert!(replay.find("arrives at").unwrap() > second_turn, "{replay}");
}

#[test]
fn a_fault_in_a_units_state_names_its_line() {
    let sandbox = Sandbox::new();
    for (key, words) in [
        ("armour = { LA = 99 }", "LA"),
        ("armour = { XX = 1 }", "unknown location"),
        ("hits = { LA = ['PPC'] }", "PPC"),
        ("ammunition = { 'LRM 20' = 3 }", "LRM 20"),
        ("wounds = 6", "0 to 5"),
        ("deploy = 'up'", "unknown zone"),
        ("network = 'alpha'", "C3"),
    ] {
        let sides = format!(
            "[[side]]\n[[side.units]]\n{key}\nunit = 'Hunchback HBK-4G'\n[[side]]\nunits = 'Jenner JR7-D'"
        );
        sandbox.write("bad.toml", format!("game = 'mech'\n{sides}"));
        sandbox.refuses("run  bad.toml", words);
        sandbox.refuses("run  bad.toml", "bad.toml:4");
    }
}

#[test]
fn the_rest_of_a_force_plays_when_asked_to() {
    let sandbox = Sandbox::new();
    sandbox.write("mixed.mul", "<unit><entity chassis='Locust' model='LCT-1V'/>\n<entity chassis='Squad' type='Leg'/></unit>");
    let call = "mech mixed.mul 'Jenner JR7-D' --games 2 --out rest";
    sandbox.refuses(call, "--skip-unsupported");
    let ended = sandbox.run(&format!("{call} --skip-unsupported"));
    assert_has(&ended.stderr, "Squad");
    assert_eq!(
        column(&sandbox.csv("rest/units.csv"), "unit"),
        ["Locust LCT-1V", "Jenner JR7-D"]
    );
    assert_eq!(sandbox.run("check mixed.mul").status, Some(2));
    assert_has(&sandbox.ok("check mixed.mul --skip-unsupported"), "Locust");
    for study in [
        "balance mixed.mul 'Commando COM-2D' --by skill",
        "pick --bv 600 --size 1 --from built-in --against mixed.mul",
    ] {
        let call = format!("{study} --tactic veteran@1 --games 4");
        sandbox.refuses(&call, "--skip-unsupported");
        let ended = sandbox.run(&format!("{call} --skip-unsupported"));
        assert_has(&ended.stderr, "skipping");
        assert_has(&ended.stdout, "Results:");
    }
}

const DUEL: &str = "MMSVersion: 2
name: Duel
map: flat.board
factions:
  - name: North
    units:
      - {fullname: Hunchback HBK-4G, at: [2, 2], crew: {gunnery: 3, piloting: 4}}
  - name: South
    deploy: S
    units:
      - fullname: Catapult CPLT-C1
end:
  - trigger: {type: roundend, round: 9}
";

#[test]
fn a_yaml_scenario_plays_the_same_games_as_its_conversion() {
    let sandbox = Sandbox::new();
    sandbox.write("flat.board", flat_board(""));
    sandbox.write("duel.mms", DUEL);
    sandbox.write("duel.toml", sandbox.ok("convert duel.mms"));
    assert_has(
        &sandbox.ok("run duel.mms --games 9 --out direct"),
        "9 turns",
    );
    sandbox.ok("run duel.toml --games 9 --out converted");
    sandbox.assert_same_csv("direct", "converted");
    assert_eq!(
        column(&sandbox.csv("direct/units.csv"), "gunnery"),
        ["3", "4"]
    );

    let whole_path = format!("'{}'", sandbox.path("flat.board").display());
    sandbox.write("far/duel.mms", DUEL.replace("flat.board", &whole_path));
    assert_has(&sandbox.ok("check far/duel.mms"), "map flat");

    sandbox.write(
        "foggy.mms",
        format!("{DUEL}planetaryconditions:\n  fog: heavy\n"),
    );
    sandbox.refuses("run foggy.mms", "foggy.mms:15");
    sandbox.refuses("convert foggy.mms", "fog");
}

#[test]
fn aliases_that_multiply_are_refused() {
    let sandbox = Sandbox::new();
    let level = |n: u32| {
        format!(
            "a{n}: &a{n} [{}]\n",
            vec![format!("*a{}", n - 1); 9].join(", ")
        )
    };
    let levels: String = (1..30).map(level).collect();
    sandbox.write(
        "large.mms",
        format!("MMSVersion: 2\na0: &a0 [text]\n{levels}"),
    );
    sandbox.refuses("run  large.mms", "aliases");
}

#[test]
fn the_known_cases_play_as_written() {
    let Some(cases) = shared_files::shared("cases") else {
        return;
    };
    let sandbox = Sandbox::new();
    let path = |it: &str| {
        shlex::try_quote(cases.join(it).to_str().unwrap())
            .unwrap()
            .into_owned()
    };
    let replay = |force: &str| {
        let (force, units) = (path(&format!("forces/{force}.mul")), path("units"));
        let call =
            format!("mech {force} 'Jenner JR7-D' --units {units} --rules standard --tactic cadet");
        String::from_iter((0..6).map(|seed| sandbox.ok(&format!("{call} --replay {seed}"))))
    };
    assert_has(&replay("c3-network"), "C3 network");
    assert_has(&replay("inferno").to_lowercase(), "inferno");
    assert_ne!(replay("one-round-spent"), replay("damaged"));
    assert_has(
        &sandbox.ok(&format!("check {}", path("units/semi-guided.mtf"))),
        "Testbed TB-2",
    );
    sandbox.ok(&format!(
        "run {} --games 2 --out two",
        path("scenarios/version-2.mms")
    ));
    assert_eq!(
        column(&sandbox.csv("two/summary.csv"), "player"),
        ["North", "South"]
    );
}
