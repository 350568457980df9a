//! Files as people save them give the results of clean ones.

use crate::sandbox::{Sandbox, column};

const SCENARIO: &str = r#"game = "naval"
games = 30
[[player]]
name = "Città"
ai = "admiral"
placement = "file:path=le flotte/però.txt"
[[player]]
ai = "sailor"
"#;

#[test]
fn encodings_and_line_ends_change_nothing() {
    let sandbox = Sandbox::new();
    let fleets = sandbox.ok("layouts --count 4");
    let savers: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', " \t\r").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ];
    for (number, save) in savers.iter().enumerate() {
        sandbox.write("più in là/duel.toml", save(SCENARIO));
        sandbox.write("più in là/le flotte/però.txt", save(&fleets));
        sandbox.ok(&format!("run 'più in là/duel.toml' --out {number}"));
        sandbox.assert_same_csv("0", &number.to_string());
    }
    assert_eq!(&sandbox.csv("0/summary.csv")[0]["player"], "Città");
}

#[test]
fn letter_case_stray_blanks_and_windows_paths_change_nothing() {
    let sandbox = Sandbox::new();
    let fleets = sandbox.ok("layouts --count 4");
    sandbox.write("le flotte/però.txt", &fleets);
    sandbox.write("clean.toml", SCENARIO);
    sandbox.ok("run clean.toml --out clean");
    sandbox.write(
        "le flotte/però.txt",
        format!("\n  {}\n", fleets.to_lowercase()),
    );
    let untidy = r#"Game = " NAVAL"
        GAMES = "30 "
        Player = [
            { Name = "Città ", AI = "Admiral", Placement = 'File: path = .\Le Flotte\PERÒ.TXT' },
            { ai = "EASY" },
        ]"#;
    sandbox.write("untidy.toml", untidy);
    sandbox.ok("run untidy.toml --out untidy");
    sandbox.assert_same_csv("clean", "untidy");
}

#[test]
fn layout_files_of_one_name_in_two_folders_stay_apart() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "old/fleets.txt",
        sandbox.ok("layouts --placement centre --count 9"),
    );
    sandbox.write(
        "new/fleets.txt",
        sandbox.ok("layouts --placement edge --count 9"),
    );
    sandbox.ok("naval --ai density --placement file:path=old/fleets.txt,file:path=new/fleets.txt --games 50 --out out");
    let summary = sandbox.csv("out/summary.csv");
    assert_eq!(
        column(&summary, "placement"),
        ["file:path=fleets.txt", "file:path=fleets.txt (2)"]
    );
    assert_ne!(summary[0]["shots_mean"], summary[1]["shots_mean"]);
}

#[test]
#[cfg(unix)]
fn an_unreadable_unit_is_listed_without_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("hangar/twin.toml", "base = 'Locust LCT-1V'\nmodel = 'Twin'");
    std::os::unix::fs::symlink("nowhere", sandbox.path("hangar/lost.mtf")).unwrap();
    sandbox.ok("mech hangar --against 'Jenner JR7-D' --games 2 --out out");
    let skipped = sandbox.csv("out/skipped.csv");
    assert!(
        skipped[0]["message"].starts_with("cannot read `lost.mtf`"),
        "{skipped:?}"
    );
}
