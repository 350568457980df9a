//! MegaMek's kinds of file, on the fixtures in `tests/fixtures`.

use std::io::Write;

use crate::sandbox::{Sandbox, assert_has, column, records};

const DRAYMAN: &str = "units/Drayman DRM-1.mtf";

fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::new();
    let root = crate::sandbox::in_project("tests/fixtures");
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
            sandbox.write(name, std::fs::read(entry.path()).unwrap());
        }
    }
    sandbox
}

fn names_played(sandbox: &Sandbox, side: &str) -> Vec<String> {
    sandbox.ok(&format!(
        "mech {side} 'Locust LCT-1V' --games 2 --out r --force"
    ));
    let units = sandbox.csv("r/units.csv");
    let names = column(&units[..units.len() - 1], "unit");
    names.into_iter().map(str::to_owned).collect()
}

#[test]
fn a_unit_is_found_by_any_name_that_megamek_has_given_it() {
    let sandbox = with_fixtures();
    let plus = sandbox.read(DRAYMAN).replace("DRM-1", "DRM-1+");
    sandbox.write("units/plus.mtf", plus);
    for (side, names) in [
        ("'bollard (Standard)'", &["Bollard"][..]),
        ("'Carter  CRT-1'", &["Drayman DRM-1"]),
        ("'Sea Swallow Prime+Bollard'", &["Tern Prime", "Bollard"]),
        (
            "'Drayman DRM-1++Bollard +Atlas AS7-D'",
            &["Drayman DRM-1+", "Bollard", "Atlas AS7-D"],
        ),
    ] {
        assert_eq!(
            names_played(&sandbox, &format!("{side} --units units")),
            names
        );
    }
    sandbox.refuses(
        "mech 'Dodo DD-1' Bollard --units units",
        "calls it `Dodo DD-2`",
    );
    let ended = sandbox.run("mech 'Nemo+Bollard' Nullus --units units");
    assert!(
        ended.stderr.contains("`Nemo`") && ended.stderr.contains("`Nullus`"),
        "{ended:?}"
    );
}

#[test]
fn a_library_of_design_files_alone_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/x.toml", "base = 'Jenner JR7-D'\nmodel = 'X'");
    let ended = sandbox.run("mech mine/x.toml 'Jenner JR7-D' --units mine --games 2");
    assert_has(&ended.stderr, "`mine` holds only design files");
}

#[test]
fn a_zip_of_units_takes_the_changes_of_name_beside_it() {
    let sandbox = with_fixtures();
    sandbox.write(
        "data/name_changes.txt",
        "\u{feff}Old OL-1|Drayman DRM-1\r\n",
    );
    let file = std::fs::File::create(sandbox.path("data/unit_files.zip")).unwrap();
    let mut zip = zip::ZipWriter::new(file);
    (zip.start_file(
        "meks/any name.MTF",
        zip::write::SimpleFileOptions::default(),
    ))
    .unwrap();
    zip.write_all(sandbox.read(DRAYMAN).as_bytes()).unwrap();
    zip.finish().unwrap();
    assert_eq!(
        names_played(&sandbox, "'Old OL-1' --units data/unit_files.zip"),
        ["Drayman DRM-1"]
    );
}

#[test]
fn check_reads_every_kind_of_file_in_a_folder() {
    let sandbox = with_fixtures();
    let rows = records(&sandbox.ok("check boards forces scenarios units --units units --csv"));
    assert_eq!(
        column(&rows, "name"),
        [
            "crossing",
            "patrol",
            "skirmish",
            "Drayman DRM-1",
            "Tern Prime",
            "Bollard"
        ]
    );
    assert_has(
        &rows[1]["message"],
        "Drayman DRM-1 3/4, Tern Prime 1/2, Bollard 4/5, Drayman DRM-1 4/5",
    );
    assert_has(&rows[3]["message"], "; 6.5 tons free");
}

#[test]
fn a_refused_unit_has_its_name_and_its_items_plain_names() {
    let sandbox = with_fixtures();
    sandbox.write(
        "x.mtf",
        sandbox
            .read(DRAYMAN)
            .replace("Large Laser\nLarge Laser", "ISBombastLaser"),
    );
    let rows = records(&sandbox.run("check x.mtf --csv").stdout);
    assert_eq!(
        (&rows[0]["status"], &rows[0]["name"]),
        ("unsupported", "Drayman DRM-1")
    );
    assert!(rows[0]["message"].ends_with("not supported: Bombast Laser"));
}

#[test]
fn a_count_that_the_slots_contradict_is_named_in_a_check_and_in_a_run() {
    let sandbox = with_fixtures();
    sandbox.write(
        "x.mtf",
        sandbox.read(DRAYMAN).replace("12 Single", "40 Single"),
    );
    let warning = "x.mtf:15: `heat sinks` says 40, but only 12 are mounted";
    let checked = sandbox.ok("check x.mtf");
    assert_has(&checked, warning);
    assert_has(&checked, "21.5 tons overweight");
    assert_has(
        &sandbox.run("mech x.mtf 'Atlas AS7-D' --games 2").stderr,
        warning,
    );
}

#[test]
fn another_programs_file_is_named_with_the_way_out() {
    let sandbox = Sandbox::new();
    let design =
        "<?xml version='1.0'?>\n<mech><ssw_savefile_version>3</ssw_savefile_version></mech>";
    sandbox.write("mine/a.SSW", design);
    sandbox.write("a.xml", design);
    sandbox.write("a.hmp", b"V5.0\0\0\x01");
    for file in ["mine/a.SSW", "mine", "a.xml", "a.hmp"] {
        let checked = sandbox.run(&format!("check {file}"));
        assert_eq!(checked.status, Some(2));
        assert_has(&checked.stdout, "export it from that program as .mtf");
        sandbox.refuses(
            &format!("mech {file} 'Atlas AS7-D'"),
            "export it from that program as .mtf",
        );
    }
}

#[test]
fn each_flag_of_check_has_its_effect_or_is_refused() {
    let sandbox = with_fixtures();
    sandbox.refuses(
        "check mech-duel --skill 0/0",
        "`--skill` does not apply here",
    );
    sandbox.refuses(
        "check naval-duel --approximate",
        "`--approximate` does not apply",
    );
    sandbox.refuses("check boards --units units", "`--units` does not apply");
    sandbox.refuses("check mech-duel --width 5", "`--width` does not apply");
    sandbox.refuses("check boards --bot a=true", "`--bot` does not apply");
    assert_has(&sandbox.ok("check naval-levels --width 12"), "12x10");
    assert_has(
        &sandbox.ok("check forces --units units --skill 0/1"),
        "Tern Prime 0/1",
    );
}

#[test]
fn a_scenario_fills_its_sheets_column_by_column() {
    let sandbox = with_fixtures();
    for name in ["a", "b", "c", "d", "e", "f"] {
        sandbox.write(
            &format!("boards/{name}.board"),
            sandbox.read("boards/Set 1/crossing.board"),
        );
    }
    let units = "Factions=A,B\nUnit_A_1=Atlas AS7-D,Ann,3,4\nUnit_B_1=Atlas AS7-D,Bo,3,4";
    sandbox.write(
        "s.mms",
        format!("MMSVersion=1\nBoardWidth=3\nBoardHeight=2\nMaps=a,b,c\nMaps=d,e,f\n{units}"),
    );
    let converted: toml::Table = sandbox.ok("convert s.mms").parse().unwrap();
    let letter = |sheet: &toml::Value| {
        sheet
            .as_str()
            .unwrap()
            .strip_suffix(".board")
            .unwrap()
            .chars()
            .last()
    };
    let row = |row: &toml::Value| row.as_array().unwrap().iter().flat_map(letter).collect();
    let rows: Vec<String> = converted["map"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect();
    assert_eq!(rows, ["ace", "bdf"]);
}

#[test]
fn convert_passes_over_what_has_no_bearing_and_says_all_that_run_would() {
    let sandbox = with_fixtures();
    let convert = "convert scenarios/skirmish.mms --units units";
    sandbox.write("converted.toml", sandbox.ok(convert));
    sandbox.ok("run converted.toml --games 2");

    let scenario = sandbox.read("scenarios/skirmish.mms");
    let more = "PlanetaryConditionsFog=2\nUnit_Red_1_Hidden=5\nLocation_Red=UP";
    sandbox.write("scenarios/skirmish.mms", format!("{scenario}{more}"));
    for obstacle in [
        "mms:18: not supported: PlanetaryConditionsFog",
        "mms:19: not supported: Unit_Red_1_Hidden",
        "unknown zone `UP`",
    ] {
        sandbox.refuses(convert, obstacle);
    }
    sandbox.write("scenarios/skirmish.mms", &scenario);
    let board = "boards/Set 1/crossing.board";
    sandbox.write(board, sandbox.read(board).replace("rough:1", "geyser:1"));
    for obstacle in [
        "not supported: geyser",
        "unknown unit `Waggoner WGN-1`",
        "unknown unit `Bollard (Standard)`",
    ] {
        sandbox.refuses("convert scenarios/skirmish.mms", obstacle);
    }
    let approximated = sandbox.run(&format!("{convert} --approximate"));
    assert_has(
        &approximated.stderr,
        "geyser in 1 hex is played as if it were not there",
    );
    assert_has(
        &sandbox.ok("check scenarios --units units --approximate"),
        "played as if it were not there",
    );
}
