//! MegaMek's files as a player brings them to the command line.

use std::io::Write;

use crate::sandbox::{Sandbox, assert_has, column, records};
use crate::shared_files;

/// The quoted path of a sample, if the samples are there.
fn samples() -> Option<impl Fn(&str) -> String> {
    let root = shared_files::shared("mech/megamek")?;
    Some(move |path: &str| {
        shlex::try_quote(root.join(path).to_str().unwrap())
            .unwrap()
            .into_owned()
    })
}

fn library(sample: &impl Fn(&str) -> String) -> String {
    let flag = |folder| format!("--units {} ", sample(&format!("units/{folder}")));
    ["introductory", "standard", "quads"].map(flag).concat()
}

#[test]
fn every_sample_scenario_converts_and_plays() {
    let Some(sample) = samples() else { return };
    let (sandbox, units) = (Sandbox::new(), library(&sample));
    for (name, players, map) in [
        ("1-FirstRun", ["TraineeA", "TraineeB"], "(32x17)"),
        ("2-FinalExam", ["TraineeA", "TraineeB"], "(turned) (32x17)"),
        ("4-DivideAndConquer", ["Defender", "Attacker"], "(16x34)"),
    ] {
        let file = sample(&format!("scenarios/{name}.mms"));
        sandbox.write(
            "converted.toml",
            sandbox.ok(&format!("convert {file} {units}")),
        );
        assert_has(
            &sandbox.ok(&format!("run converted.toml --games 6 --out {name}")),
            map,
        );
        assert_eq!(
            column(&sandbox.csv(&format!("{name}/summary.csv")), "player"),
            players
        );
    }
    let units = sandbox.csv("4-DivideAndConquer/units.csv");
    assert_eq!(column(&units, "gunnery"), ["3", "4", "3", "4"]);
}

#[test]
fn sample_forces_fight_each_other_or_are_refused_by_name() {
    let Some(sample) = samples() else { return };
    let (sandbox, units) = (Sandbox::new(), library(&sample));
    let [clan, terra, brawl, tank] = [
        "Clan Boxset RS all",
        "FallOfTerra_0912_WoB_BlakesVisionII-Alpha",
        "MercBrawl",
        "Goblin Medium Tank",
    ]
    .map(|name| sample(&format!("forces/{name}.mul")));
    sandbox.ok(&format!(
        "mech {clan} {terra} {brawl} {units} --games 2 --out out"
    ));
    assert_eq!(sandbox.csv("out/units.csv").len(), 2 * (24 + 6 + 4));
    sandbox.refuses(
        &format!("mech {tank} {brawl} {units}"),
        "Foot Squad (Rifle) is a Leg unit",
    );
    sandbox.refuses(
        &format!("mech {brawl} 'Atlas AS7-D'"),
        "unknown unit `Orion ON1-VA`",
    );
    let twins = format!("mech {terra} 'Jenner JR7-D' --units {}", sample("units"));
    sandbox.refuses(&twins, "two different files are named `Locust LCT-1V`");
}

#[test]
fn a_folder_is_narrowed_and_ranked_against_one_mech_and_lists_what_it_skips() {
    let Some(sample) = samples() else { return };
    let sandbox = Sandbox::new();
    let filter = "--tons 100 --tech inner-sphere --year ..3025 --against 'Hunchback HBK-4P'";
    sandbox.ok(&format!(
        "mech {} {filter} --games 4 --out out",
        sample("units")
    ));
    let summary = sandbox.csv("out/summary.csv");
    let (rivals, ranked): (Vec<_>, Vec<_>) = summary.iter().partition(|row| &row["side"] == "b");
    assert!(
        rivals
            .iter()
            .all(|row| &row["player"] == "Hunchback HBK-4P")
    );
    assert!(ranked.len() >= 3 && ranked.iter().all(|row| &row["tons"] == "100"));
    assert_eq!(sandbox.csv("out/skipped.csv").len(), 7);
}

#[test]
fn under_the_first_revisions_a_board_with_buildings_plays_only_on_the_users_word() {
    let Some(sample) = samples() else { return };
    let (sandbox, city) = (
        Sandbox::new(),
        sample("boards/MapSet6/16x17 City (Suburbs).board"),
    );
    let duel = format!("mech 'Jenner JR7-D' 'Panther PNT-9R' --games 4 --map {city}");
    sandbox.ok(&duel);
    let duel = format!("{duel} --rules standard@1");
    sandbox.refuses(&duel, "not supported: building");
    let ended = sandbox.run(&format!("{duel} --approximate"));
    assert_eq!(ended.status, Some(0));
    assert_has(&ended.stderr, "is played as an impassable block");
}

#[test]
fn units_are_found_by_name_inside_a_zip() {
    let Some(root) = shared_files::shared("mech/megamek/units/standard") else {
        return;
    };
    let sandbox = Sandbox::new();
    let mut zip =
        zip::ZipWriter::new(std::fs::File::create(sandbox.path("unit_files.zip")).unwrap());
    zip.start_file(
        "meks/3050/any name.MTF",
        zip::write::SimpleFileOptions::default(),
    )
    .unwrap();
    zip.write_all(&std::fs::read(root.join("Mad Cat (Timber Wolf) Prime.mtf")).unwrap())
        .unwrap();
    zip.finish().unwrap();
    sandbox.ok("mech 'timber wolf prime' 'Atlas AS7-D' --units unit_files.zip --games 4 --out out");
    assert_eq!(
        column(&sandbox.csv("out/summary.csv"), "bv"),
        ["2737", "1897"]
    );
}

#[test]
fn check_names_gear_that_has_no_effect() {
    let sandbox = Sandbox::new();
    let design = "base = 'Jenner JR7-D'\nmodel = 'X'\nremove = { LA = ['Medium Laser'] }\nadd = { LA = ['A-Pod'] }";
    sandbox.write("spotter.toml", design);
    assert_has(
        &records(&sandbox.ok("check spotter.toml --csv"))[0]["message"],
        "no effect in play: A-Pod",
    );
}

#[test]
fn what_a_scenario_asks_for_beyond_our_rules_is_refused_by_key() {
    let sandbox = Sandbox::new();
    let hexes = "hex 0101 0 \"\" \"\"\n".repeat(16);
    sandbox.write("boards/Set 1/flat.board", format!("size 4 4\n{hexes}end"));
    let scenario = "MMSVersion=1\nMaps=Set1\\flat,\nFactions=A,B\nUnit_A_1=Atlas AS7-D,Ann,3,4,1,SE,2,3\n\
        Unit_B_1=Locust LCT-1V,Bo,4,5\n";
    sandbox.write("a.mms", scenario);
    assert_has(
        &sandbox.ok("convert a.mms"),
        "at = \"0203\", facing = \"SE\"",
    );
    for (more, refusal) in [
        (
            "Unit_A_1_Hidden=20",
            "a.mms:6: not supported: Unit_A_1_Hidden",
        ),
        ("Unit_B_3=Atlas AS7-D,Cy,4,5", "not supported: Unit_B_3"),
        ("Location_A=UP", "a.mms:6: Location_A: unknown zone `UP`"),
        (
            "BoardWidth=2",
            "a.mms:2: boards picked at random are not supported",
        ),
        ("Unit_B_2=Atlas AS7-D,Cy,4", "a.mms:6: a unit is written"),
    ] {
        sandbox.write("a.mms", format!("{scenario}{more}"));
        sandbox.refuses("convert a.mms", refusal);
    }
}

#[test]
fn the_heat_study_shows_failures_rise_and_accuracy_fall_with_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.ok("run mech-heat-study --games 200 --out out");
    let mut rows = sandbox.csv("out/summary.csv");
    rows.retain(|row| &row["side"] == "a");
    let ends = |name| [&rows[0], &rows[rows.len() - 1]].map(|row| row.number(name));
    assert_eq!(ends("heat_limit"), [0.0, 24.0]);
    let ([cool, hot], [steady, shaky]) = (ends("heat_failure_rate"), ends("accuracy"));
    assert!(
        cool < 0.05 && hot > 0.5 && shaky < steady,
        "{cool} {hot} {steady} {shaky}"
    );
}
