//! `replay` plays the batch's own games, from the results folder alone.

use serde_json::{Value, json};

use crate::sandbox::{JOBS, Sandbox, assert_has};

fn events(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let lines = sandbox.ok(&format!("replay {arguments} --format jsonl"));
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_replay_ends_with_its_games_row_by_number_or_by_seed() {
    for job in JOBS {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{job} --games 3 --seed 9 --per-game --out out"));
        for row in sandbox.csv("out/games.csv").iter().step_by(2) {
            let matchup = format!("out --matchup {}", &row["matchup"]);
            let by_number = events(&sandbox, &format!("{matchup} --game {}", &row["game"]));
            assert_eq!(
                by_number,
                events(&sandbox, &format!("{matchup} --seed {}", &row["seed"]))
            );
            assert!(by_number.iter().all(|event| event["event"].is_string()));
            let end = by_number.last().unwrap();
            assert_eq!(end["event"], "end");
            for (column, value) in &row.0 {
                assert_eq!(
                    end[column].to_string().trim_matches('"'),
                    value,
                    "{job}: {column}"
                );
            }
        }
    }
}

#[test]
fn every_ai_faces_the_fleets_that_layouts_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("edge.toml", "game = 'naval'\nplacements = 'edge'\nseed = 5");
    let layouts = sandbox.ok("layouts --placement edge --count 3 --seed 5");
    for matchup in 1..=3 {
        let events = events(&sandbox, &format!("edge.toml --matchup {matchup} --game 2"));
        let ships = events
            .iter()
            .filter(|event| event["event"] == "place")
            .map(|ship| {
                assert_eq!(ship["side"], "b");
                match &ship["cells"].as_array().unwrap()[..] {
                    [first, .., last] => format!("{first}-{last}"),
                    only => only[0].to_string(),
                }
            });
        assert_eq!(
            ships.collect::<Vec<_>>().join(" ").replace('"', ""),
            layouts.lines().last().unwrap()
        );
    }
}

#[test]
fn a_results_folder_replays_after_it_has_moved_and_its_inputs_are_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("in/fleets.txt", sandbox.ok("layouts --count 5"));
    sandbox.write(
        "in/own.toml",
        include_str!("../../scenarios/designs/hunchback-lasers.toml"),
    );
    sandbox.ok("naval --placement file:path=in/fleets.txt --games 4 --out out/naval");
    sandbox.ok("mech in/own.toml 'Jenner JR7-D' --map random --games 4 --out out/mech");
    let replays = |folder: &str| {
        ["naval", "mech"].map(|it| sandbox.ok(&format!("replay {folder}/{it} --game 3")))
    };
    let before = replays("out");
    std::fs::remove_dir_all(sandbox.path("in")).unwrap();
    std::fs::rename(sandbox.path("out"), sandbox.path("moved")).unwrap();
    assert_eq!(replays("moved"), before);
    assert_has(&before[0], "A B C D E F G H I J");
    assert_has(&before[0], "∅ sinks a ship of 4");
    assert_has(&before[1], "01  02  03  04");
    assert_has(&before[1], "Turn 1");
}

#[test]
fn a_replay_that_no_longer_matches_its_stored_game_says_so() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --games 200 --out out");
    assert_eq!(sandbox.run("replay out --game 0").stderr, "");
    assert_has(
        &sandbox.run("replay out --game 200").stderr,
        "not one of those that the stored run played",
    );
    sandbox.rewrite_run_json("out", |run| {
        run["rules_version"] = json!(0);
        for notable in run["tallies"][0]["notable"]
            .as_object_mut()
            .unwrap()
            .values_mut()
        {
            notable["digest"] = json!(0);
        }
    });
    for game in [0, 77] {
        let ended = sandbox.run(&format!("replay out --game {game}"));
        assert_eq!(ended.status, Some(1));
        assert_has(&ended.stderr, "no longer ends as it did");
        assert_has(&ended.stderr, "a rule has been corrected");
    }
    sandbox.refuses(
        "run out --resume --games 300",
        "another version of the rules",
    );
}

#[test]
fn a_stored_run_that_is_damaged_or_from_a_later_release_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --games 10 --out out");
    let stored = sandbox.read("out/run.json");
    sandbox.write(
        "out/run.json",
        format!("\u{feff}{}", stored.replace('\n', "\r\n")),
    );
    sandbox.ok("replay out --game 0");
    sandbox.write("out/run.json", &stored);
    sandbox.rewrite_run_json("out", |run| run["format_version"] = json!(999));
    sandbox.refuses("report out", "upgrade");
    sandbox.write(
        "out/run.json",
        stored.replace("\"games\":10", "\"games\":9"),
    );
    sandbox.refuses("report out", "checksum");
    sandbox.write("out/run.json", &stored[..stored.len() / 2]);
    sandbox.refuses("replay out --game 0", "damaged");
}

#[cfg(unix)]
#[test]
fn a_bots_replay_is_checked_against_its_row_or_says_that_it_cannot_tell() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("examples", "examples");
    let (bot, job) = (
        "--bot 'mine=python3 examples/bot.py'",
        "naval --ai mine --games 12 --threads 1",
    );
    sandbox.ok(&format!("{job} {bot} --per-game --out rows"));
    sandbox.ok(&format!("{job} {bot} --out bare"));
    let notable = sandbox.run_json("rows")["tallies"][0]["notable"].clone();
    let has_digest = |game: &usize| {
        notable
            .as_object()
            .unwrap()
            .values()
            .any(|it| it["game"] == *game)
    };
    let game = (0..12).find(|game| !has_digest(game)).unwrap();
    let replay = |folder: &str| {
        sandbox.run(&format!(
            "replay {folder} --game {game} {bot} --format html"
        ))
    };

    let (checked, unchecked) = (replay("rows"), replay("bare"));
    assert_eq!((checked.status, &*checked.stderr), (Some(0), ""));
    assert_eq!(unchecked.status, Some(0));
    assert_has(
        &unchecked.stderr,
        "cannot tell whether this is the stored game",
    );

    // As if the bot had played another game, and a spreadsheet had saved the file.
    let row = &sandbox.csv("rows/games.csv")[game];
    let [old, new] = [&row["shots"], "1"].map(|shots| format!("{},{shots},", &row["seed"]));
    sandbox.write(
        "rows/games.csv",
        sandbox
            .read("rows/games.csv")
            .replace(&old, &new)
            .replace('\n', "\r\n"),
    );
    let failed = replay("rows");
    assert_eq!((failed.status, &*failed.stdout), (Some(1), ""));
    assert_has(&failed.stderr, "a bot may have changed");
}
