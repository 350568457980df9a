//! Nothing of the user's is lost, and nothing is built on a file that has changed.

use std::fs;

use crate::sandbox::{JOBS, Sandbox, assert_has};

/// What spreadsheets, editors and people do to a `games.csv`.
const EDITS: [fn(&str) -> String; 7] = [
    |rows| rows.replace('\n', "\r\n"),
    |rows| format!("\u{feff}{rows}"),
    |rows| rows.replace(',', ";"),
    |rows| format!("{rows}total,,,123,45\n"),
    |rows| rows[..rows.len() - 9].to_owned(),
    |rows| rows.replacen("\n1,1,s", "\n1,2,s", 1),
    |rows| {
        let mut lines: Vec<&str> = rows.lines().collect();
        lines.swap(1, 2);
        lines.join("\n") + "\n"
    },
];

#[test]
fn a_changed_games_csv_is_neither_resumed_nor_merged_nor_touched() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --games 60 --per-game --out own");
    for index in [1, 2] {
        sandbox.ok(&format!(
            "naval --games 60 --per-game --shard {index}/2 --out shard-{index}"
        ));
    }
    // The first release kept no checksum of the rows.
    sandbox.copy_in("tests/released/format-1/solo", "released");
    for (folder, command) in [
        ("own", "run own --resume"),
        ("own", "naval --games 90 --per-game --out own --resume"),
        ("released", "run released --resume --games 90"),
        ("shard-1", "merge shard-1 shard-2 --out whole"),
    ] {
        let path = format!("{folder}/games.csv");
        let rows = sandbox.read(&path);
        for edit in EDITS {
            sandbox.write(&path, edit(&rows));
            sandbox.refuses_and_keeps(command, "games.csv", folder);
        }
        sandbox.write(&path, rows);
    }
    let rows = sandbox.read("own/games.csv");
    sandbox.write("own/games.csv", rows.replacen(",20\n", ",21\n", 1));
    sandbox.refuses_and_keeps("run own --resume", "has been changed", "own");
}

#[test]
fn a_run_whose_games_csv_is_gone_stays_finished_and_can_be_played_again() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --games 50 --per-game --out d");
    let rows = sandbox.read("d/games.csv");
    fs::remove_file(sandbox.path("d/games.csv")).unwrap();
    sandbox.refuses_and_keeps(
        "run d --resume --games 200",
        "cannonade run d --out NEW-FOLDER",
        "d",
    );
    sandbox.ok("run d --out NEW-FOLDER");
    assert_eq!(sandbox.read("NEW-FOLDER/games.csv"), rows);
}

#[test]
fn a_games_csv_with_fewer_columns_is_extended_with_just_those() {
    let sandbox = Sandbox::new();
    let without_last = |rows: String| -> String {
        rows.lines()
            .map(|row| row.rsplit_once(',').unwrap().0.to_owned() + "\n")
            .collect()
    };
    sandbox.ok("naval --games 20 --per-game --out old");
    let rows = without_last(sandbox.read("old/games.csv"));
    sandbox.rewrite_run_json("old", |run| {
        run["notes"]["games_csv_bytes"] = rows.len().into();
        run["notes"]["games_csv_crc32"] = crc32fast::hash(rows.as_bytes()).into();
    });
    sandbox.write("old/games.csv", rows);
    sandbox.ok("run old --resume --games 30");
    sandbox.ok("naval --games 30 --per-game --out new");
    assert_eq!(
        sandbox.read("old/games.csv"),
        without_last(sandbox.read("new/games.csv"))
    );
}

#[test]
fn no_command_replaces_a_users_file_of_one_of_our_names() {
    let mech = format!("{} --games 2 --per-game --out mine", JOBS[2]);
    let tune = "tune naval-levels --param focus=0..1 --games 2 --out mine";
    let merge = "merge shard --out mine";
    for (command, file) in [
        (&*mech, "units.csv"),
        (&mech, "games.csv"),
        (&mech, "ratings.csv"),
        (&mech, "report.html"),
        (&mech, "run.json"),
        (
            "naval --placement random,edge --games 2 --out mine",
            "equilibrium.csv",
        ),
        (
            "compare --a admiral --b sailor --out mine",
            "comparison.csv",
        ),
        (tune, "best.toml"),
        (merge, "summary.csv"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.ok("naval --games 2 --shard 1/1 --out shard");
        sandbox.ok(command);
        sandbox.write(&format!("mine/{file}"), "matchup,my notes\n1,good\n");
        let words = format!("`mine/{file}` was not written by an earlier run");
        sandbox.refuses_and_keeps(&format!("{command} --force"), &words, "mine");
        if command != merge && !["run.json", "games.csv"].contains(&file) {
            sandbox.refuses_and_keeps(&format!("{command} --resume"), &words, "mine");
        }
        if file == "report.html" {
            sandbox.refuses_and_keeps("report mine", &words, "mine");
        }
    }
}

#[test]
fn a_saved_replay_is_not_taken_for_a_runs_report() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine/report.html",
        sandbox.ok("naval --replay 1 --format html"),
    );
    sandbox.refuses_and_keeps(
        "naval --games 2 --out mine --force",
        "was not written by an earlier run",
        "mine",
    );
}

#[test]
fn force_never_replaces_what_the_run_reads() {
    let sandbox = Sandbox::new();
    let tune = "--param focus=0..1 --games 2 --out tuned";
    sandbox.ok(&format!("tune naval-levels {tune}"));
    for command in [
        &format!("tune tuned/best.toml {tune} --force"),
        "run tuned --out tuned --force",
    ] {
        sandbox.refuses_and_keeps(command, "is read by this run", "tuned");
    }
}

#[test]
fn a_users_file_that_is_not_in_the_way_needs_no_force() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/units.csv", "file,status\n");
    assert_has(&sandbox.ok("naval --games 2 --out mine"), "Results: mine");
    assert_eq!(sandbox.read("mine/units.csv"), "file,status\n");
}
