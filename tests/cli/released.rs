//! What users stored with a release opens, whole, in every later one.
//!
//! `tests/released/` has a folder for each format version. Add to it; never regenerate it.

use std::fs;

use crate::play::{play, sure_win};
use crate::sandbox::{Sandbox, assert_has};

const FORMAT_1: &str = "tests/released/format-1";

fn with_copies(folders: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in folders {
        sandbox.copy_in(&format!("{FORMAT_1}/{folder}"), folder);
    }
    sandbox
}

/// The first release took these from the normal distribution, which made them too narrow.
fn is_interval_of_a_mean(column: &str) -> bool {
    let figure = column.strip_suffix("_lo").or(column.strip_suffix("_hi"));
    column == "shots_ci95"
        || matches!(
            figure,
            Some("accuracy" | "shots_to_win_mean" | "equilibrium_shots")
        )
}

/// A later release may add columns and files, so only what was stored is compared.
fn assert_holds(sandbox: &Sandbox, stored: &str, fresh: &str) {
    for name in sandbox
        .files(stored)
        .iter()
        .filter(|name| name.ends_with(".csv"))
    {
        let [old, new] = [stored, fresh].map(|folder| sandbox.csv(&format!("{folder}/{name}")));
        assert_eq!(old.len(), new.len(), "{stored}/{name}");
        for (old, new) in old.iter().zip(&new) {
            for (column, value) in &old.0 {
                if is_interval_of_a_mean(column) && !value.is_empty() {
                    let widening = new.number(column) - old.number(column);
                    let is_wider = if column.ends_with("_lo") {
                        widening <= 0.0
                    } else {
                        widening >= 0.0
                    };
                    assert!(is_wider, "{stored}/{name}: {column}");
                } else {
                    assert_eq!(value, &new[column], "{stored}/{name}: {column}");
                }
            }
        }
    }
}

#[test]
fn every_kind_of_folder_reports_and_replays() {
    for folder in ["solo", "duel", "mech", "compare", "tune", "bot", "shard-1"] {
        let sandbox = with_copies(&[folder]);
        let output = sandbox.ok(&format!("report {folder}"));
        assert_has(&sandbox.read(&format!("{folder}/report.html")), "</html>");
        let label = if output.contains("Replay A:") {
            "Replay A:"
        } else {
            "Replay:"
        };
        assert_has(&sandbox.paste(&output, label), "Matchup 1");
    }
}

#[test]
fn a_stored_run_plays_to_the_same_figures() {
    for folder in ["solo", "duel", "mech"] {
        let sandbox = with_copies(&[folder]);
        sandbox.ok(&format!("run {folder} --out fresh"));
        assert_holds(&sandbox, folder, "fresh");
    }
}

#[test]
fn a_stored_run_can_be_extended() {
    for folder in ["solo", "duel", "mech"] {
        let sandbox = with_copies(&[folder]);
        sandbox.ok(&format!("run {folder} --games 30 --out fresh"));
        sandbox.ok(&format!("run {folder} --games 30 --resume"));
        sandbox.assert_same_csv(folder, "fresh");
    }
}

#[test]
fn a_stored_tuned_scenario_runs() {
    assert_has(
        &with_copies(&["tune"]).ok("run tune/best.toml --games 20"),
        "sailor:focus=0.432",
    );
}

#[test]
fn stored_shards_merge() {
    let sandbox = with_copies(&["shard-1", "shard-2", "duel"]);
    sandbox.ok("merge shard-1 shard-2 --out merged");
    assert_holds(&sandbox, "duel", "merged");
}

#[test]
fn a_stored_play_record_is_added_to() {
    let sandbox = Sandbox::new();
    let stored = fs::read(crate::sandbox::in_project(FORMAT_1).join("record.json")).unwrap();
    sandbox.write("record.json", stored);
    let (flags, script) = sure_win(&sandbox, "hard");
    let output = play(&sandbox, &flags, &script).stdout;
    assert_has(&output, "against admiral: won 2, lost 0");
    assert_has(&output, "against bayes: won 0, lost 1");
}
