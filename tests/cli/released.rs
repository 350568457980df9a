//! What users stored with a release opens, whole, in every later one.
//!
//! `tests/released/` has a folder for each format version. Add to it; never regenerate it.

use std::fs;
use std::process::Command;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::play::{play, sure_win};
use crate::sandbox::{Sandbox, assert_has};
use crate::shared_files::shared;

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
                    // Pinning shows in the names, as in `sailor@1/random@1`.
                    let bare = |name: &str| name.replace("/random@1", "").replace("@1", "");
                    assert_eq!(bare(value), bare(&new[column]), "{stored}/{name}: {column}");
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
        // The stored games did not count kills or the damage withheld, so those means are of the new ones.
        for name in sandbox
            .files("fresh")
            .iter()
            .filter(|it| it.ends_with(".csv"))
        {
            let [extended, fresh] = [folder, "fresh"].map(|it| {
                let mut rows = sandbox.csv(&format!("{it}/{name}"));
                let is_new =
                    |column: &str| ["damage_withheld_mean", "kills_mean"].contains(&column);
                rows.iter_mut()
                    .for_each(|row| row.0.retain(|column, _| !is_new(column)));
                rows
            });
            assert_eq!(extended, fresh, "{folder}/{name}");
        }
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

/// Only the play record has a format 2, for games with salvos or unannounced sinkings.
#[test]
fn a_play_record_with_further_rules_keeps_them() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("tests/released/format-2", ".");
    let levels =
        || serde_json::from_str::<Value>(&sandbox.read("record.json")).unwrap()["levels"].take();
    let before = levels();
    let (flags, script) = sure_win(&sandbox, "hard");
    play(&sandbox, &flags, &script);
    assert_eq!(
        (&levels()[0], &levels()[1]["wins"]),
        (&before[0], &1.into())
    );
}

/// Unpacks the larger results folders of the first release, and gives the entries of their manifest.
fn unpack_first_release(sandbox: &Sandbox) -> Option<Vec<Value>> {
    let mut tar = Command::new("tar");
    tar.arg("xzf")
        .arg(shared("released/c783ffb.tar.gz")?)
        .arg("--strip-components=1");
    assert!(
        tar.current_dir(sandbox.path(""))
            .status()
            .unwrap()
            .success()
    );
    serde_json::from_str(&sandbox.read("manifest.json")).unwrap()
}

/// As Python's `json.dumps` writes it with sorted keys, which is what the manifest hashes.
fn canonical(value: &Value) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match value {
        Value::Array(items) => format!("[{}]", join(items.iter().map(canonical).collect())),
        Value::Object(object) => {
            let mut entries: Vec<_> = object.iter().collect();
            entries.sort_by_key(|entry| entry.0);
            let entry =
                |(key, value): (&String, &Value)| format!("\"{key}\": {}", canonical(value));
            format!("{{{}}}", join(entries.into_iter().map(entry).collect()))
        }
        other => other.to_string(),
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine has no `tar`")]
fn the_first_releases_folders_open_and_replay_alike() {
    let sandbox = Sandbox::new();
    for entry in unpack_first_release(&sandbox).unwrap_or_default() {
        let folder = entry["name"].as_str().unwrap();
        assert_has(&sandbox.ok(&format!("report {folder}")), "Replay:");
        for (game, expected) in entry["replays"].as_object().unwrap() {
            let game = game.replace(' ', " --game ");
            let lines = sandbox.ok(&format!("replay {folder} --matchup {game} --format jsonl"));
            // Later releases may add events and keys.
            let released_part = |line: &str| {
                let mut event: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
                let keys = entry["keys"][event["event"].as_str().unwrap()].as_array()?;
                event.retain(|key, _| keys.iter().any(|it| it == key));
                Some(Value::Object(event))
            };
            let digest = Sha256::digest(canonical(
                &lines.lines().filter_map(released_part).collect(),
            ));
            let found: String = digest[..8]
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect();
            assert_eq!(expected, &found, "{folder} --matchup {game}");
        }
    }
}

/// A stored command with every strategy and rule set at its first revision, less its `--out`.
fn pinned_call(command: &[String]) -> String {
    let defaults = match command[0].as_str() {
        "naval" => [("--rules", "classic"), ("--placement", "random")],
        _ => [("--rules", "primer"), ("--tactic", "veteran")],
    };
    let mut words = command[..command.len() - 2].to_vec();
    for (flag, value) in defaults
        .into_iter()
        .filter(|it| !command.iter().any(|word| word == it.0))
    {
        words.extend([flag, value].map(str::to_owned));
    }
    let pin = |spec: &str| {
        let (name, settings) = spec.split_at(spec.find(':').unwrap_or(spec.len()));
        format!("{}@1{settings}", name.trim_end_matches("@1"))
    };
    let megamek = shared("mech/megamek").unwrap().display().to_string();
    for index in 1..words.len() {
        words[index] = match words[index - 1].as_str() {
            "--rules" | "--ai" | "--placement" | "--tactic" => words[index]
                .split(',')
                .map(pin)
                .collect::<Vec<_>>()
                .join(","),
            _ => words[index].replace("mech/megamek", &megamek),
        };
    }
    shlex::try_join(words.iter().map(String::as_str)).unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "Wine has no `tar`")]
fn the_first_releases_own_calls_give_the_same_figures_when_pinned() {
    let sandbox = Sandbox::new();
    for entry in unpack_first_release(&sandbox).unwrap_or_default() {
        let folder = entry["name"].as_str().unwrap();
        let command: Vec<String> =
            serde_json::from_value(sandbox.run_json(folder)["notes"]["command"].take()).unwrap();
        sandbox.ok(&format!("{} --out fresh --force", pinned_call(&command)));
        assert_holds(&sandbox, folder, "fresh");
    }
}
