//! `--format` and `--replay`: results for programs, and one game with no results folder.

use serde_json::Value;

use crate::sandbox::{JOBS, Sandbox, assert_has};

const STUDIES: [&str; 2] = ["compare --a admiral --b captain", "tune --param focus=0..1"];

#[test]
fn csv_is_the_main_table_and_nothing_else() {
    let tables = ["summary", "summary", "summary", "comparison", "summary"];
    for (job, table) in JOBS.into_iter().chain(STUDIES).zip(tables) {
        let sandbox = Sandbox::new();
        let ended = sandbox.run(&format!("{job} --games 4 --format csv --out out"));
        assert_eq!(ended.stdout, sandbox.read(&format!("out/{table}.csv")));
        assert_has(&ended.stderr, "Results: out");
    }
}

#[test]
fn json_has_the_typed_rows_of_every_csv_file() {
    let jobs = JOBS.map(|job| format!("{job} --per-game"));
    for job in jobs.iter().map(String::as_str).chain(STUDIES) {
        let sandbox = Sandbox::new();
        let json = sandbox.ok(&format!("{job} --games 4 --format json --out out"));
        let Ok(Value::Object(mut tables)) = serde_json::from_str(&json) else {
            panic!("{json}");
        };
        for stem in sandbox
            .files("out")
            .iter()
            .filter_map(|it| it.strip_suffix(".csv"))
        {
            let (records, rows) = (
                sandbox.csv(&format!("out/{stem}.csv")),
                tables.remove(stem).unwrap(),
            );
            assert_eq!(rows.as_array().unwrap().len(), records.len());
            for (index, record) in records.iter().enumerate() {
                assert_eq!(rows[index].as_object().unwrap().len(), record.0.len());
                for (column, field) in &record.0 {
                    let value = &rows[index][column];
                    match field.parse::<f64>() {
                        Ok(number) => assert_eq!(value.as_f64(), Some(number)),
                        Err(_) if field.is_empty() => assert!(value.is_null()),
                        Err(_) => assert_eq!(value, field.as_str()),
                    }
                }
            }
        }
        assert!(tables.is_empty());
    }
}

#[test]
fn the_replay_line_gives_the_stored_game_to_someone_with_no_results() {
    let further = [
        "run mech-heat-study --seed random",
        "naval --fleet '3 2' --sweep focus=0,1 --seed 9",
    ];
    for job in JOBS.into_iter().chain(further) {
        let (sender, receiver) = (Sandbox::new(), Sandbox::new());
        let table = sender.ok(&format!("{job} --games 3 --per-game --threads 1 --out out"));
        assert_eq!(
            receiver.paste(&table, "Replay:"),
            sender.ok("replay out --game 0")
        );
        assert_eq!(receiver.files(""), [""; 0]);
    }
}

#[test]
fn any_game_of_a_command_replays_in_any_format() {
    for job in JOBS {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("{job} --games 5 --per-game --out out"));
        let last = sandbox.csv("out/games.csv").pop().unwrap();
        for format in ["text", "jsonl", "html"] {
            let flags = format!("--matchup 3 --format {format}");
            let stored = sandbox.ok(&format!("replay out --game 4 {flags}"));
            for command in [job, "run out"] {
                assert_eq!(
                    sandbox.ok(&format!("{command} --replay {} {flags}", &last["seed"])),
                    stored
                );
            }
        }
        assert_eq!(sandbox.files(""), ["out"]);
    }
}

#[test]
fn a_games_seed_given_as_the_runs_gets_a_hint() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --games 3 --seed 7 --per-game --out out");
    let seed = &sandbox.csv("out/games.csv")[2]["seed"];
    let hint = format!("give `--replay {seed}`");
    assert_has(
        &sandbox
            .run(&format!("naval --seed {seed} --games 1"))
            .stderr,
        &hint,
    );
    assert!(
        !sandbox
            .run("naval --seed 7 --games 1")
            .stderr
            .contains("--replay")
    );
}

#[test]
fn a_format_or_a_folder_that_cannot_be_had_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("naval --format html", "with `--replay`"),
        (
            "compare --a admiral --b captain --format jsonl",
            "text, csv or json",
        ),
        ("naval --replay 5 --format csv", "text, jsonl or html"),
        ("naval --replay 5 --matchup 4", "there is no matchup 4"),
        ("naval --out -", "use `--format csv`"),
    ] {
        sandbox.refuses(arguments, words);
    }
    assert_eq!(sandbox.files(""), [""; 0]);
}
