//! `--shard` and `merge`.

use crate::sandbox::{JOBS, Sandbox, assert_has};

fn play_shards(sandbox: &Sandbox, job: &str, count: u32) {
    for shard in 1..=count {
        let printed = sandbox.ok(&format!("{job} --shard {shard}/{count} --out {shard}"));
        assert_has(&printed, &format!("only shard {shard}/{count}"));
    }
}

#[test]
fn five_merged_shards_are_the_bytes_of_one_run() {
    let jobs = JOBS.into_iter().zip([1003, 503, 23]).chain([("naval", 3)]);
    let jobs = jobs.map(|(job, games)| format!("{job} --games {games} --per-game"));
    for job in jobs.chain(["naval --mode duel --games 3001".to_owned()]) {
        let sandbox = Sandbox::new();
        play_shards(&sandbox, &job, 5);
        let printed = sandbox.ok("merge 4 2 5 1 3 --out merged");
        sandbox.ok(&format!("{job} --out whole"));
        sandbox.assert_same_csv("merged", "whole");
        sandbox.paste(&printed, "Replay:");
    }
}

#[test]
fn a_merged_run_lists_the_units_that_were_left_out_and_can_be_extended() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "units/own.toml",
        include_str!("../../scenarios/designs/hunchback-lasers.toml"),
    );
    sandbox.write("units/broken.mtf", "chassis:Broken\n");
    let job = "mech units 'Jenner JR7-D' --tactic cadet --per-game";
    play_shards(&sandbox, &format!("{job} --games 6"), 2);
    sandbox.ok("merge 1 2 --out merged");
    sandbox.ok("run merged --resume --games 9");
    sandbox.ok(&format!("{job} --games 9 --out whole"));
    sandbox.assert_same_csv("merged", "whole");
    assert_eq!(&sandbox.csv("merged/skipped.csv")[0]["file"], "broken.mtf");
}

#[test]
fn merge_refuses_missing_overlapping_foreign_and_damaged_shards() {
    let sandbox = Sandbox::new();
    let job = "naval --games 40 --per-game";
    play_shards(&sandbox, job, 4);
    let refuses =
        |shards: &str, words| sandbox.refuses(&format!("merge {shards} --out merged"), words);
    refuses("1 3", "missing shards: 2/4, 4/4");
    refuses("1 2 3 4 2", "both are shard 2/4");
    refuses("1 2 3 nowhere", "`nowhere` is not a results folder");
    for (other, words) in [
        ("--shard 4/4 --seed 2", "the seed differs"),
        ("--shard 4/4 --ai density", "the list of players differs"),
        ("--shard 4/4 --rules hasbro", "rules or map differs"),
        ("--shard 4/5", "the number of shards differs"),
        ("", "is not a shard"),
    ] {
        sandbox.ok(&format!("{job} {other} --out other --force"));
        refuses("1 2 3 other", words);
    }
    sandbox.refuses(
        "merge 1 2 3 4 --out 4 --force",
        "`--out` is one of the shards",
    );
    sandbox.write(
        "4/games.csv",
        sandbox.read("4/games.csv").replace(",20\n", ",21\n"),
    );
    refuses("1 2 3 4", "`4` has a damaged or missing games.csv");
    sandbox.rewrite_run_json("3", |run| run["complete"] = false.into());
    refuses("1 2 3 4", "`3` is not finished");
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn merge_names_every_shard_at_fault_and_may_be_run_again() {
    let sandbox = Sandbox::new();
    for index in 1..=5 {
        sandbox.ok(&format!(
            "naval --games 50 --per-game --shard {index}/5 --out {index}"
        ));
    }
    sandbox.ok("merge 1 2 3 4 5 --out whole");
    crate::sandbox::assert_has(
        &sandbox.ok("merge 5 4 3 2 1 --out whole"),
        "already holds these shards",
    );
    sandbox.ok("naval --games 50 --per-game --seed 7 --out other");
    sandbox.refuses("merge 1 2 3 4 5 --out other", "already holds results");
    for folder in ["1", "3"] {
        sandbox.rewrite_run_json(folder, |run| run["complete"] = false.into());
    }
    std::fs::remove_file(sandbox.path("4/run.json")).unwrap();
    for fault in [
        "`1` is not finished",
        "`3` is not finished",
        "`4` is not a results folder",
        "missing shards: 4/5, 5/5",
    ] {
        sandbox.refuses("merge 1 2 3 4 --out part", fault);
    }
}
