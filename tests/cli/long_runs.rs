//! Runs that are stopped, killed, starved of disk or extended lose nothing.
//!
//! No test races a run to its end: each starts one that is endless, and resumes it to a size just
//! past what it had played.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::background::{Running, wait_until};
use crate::sandbox::{Ended, JOBS, PROGRAM, Sandbox, assert_has};

const JOB: &str = "naval --mode duel --per-game";
const ENDLESS: &str = "--games 1e11 --threads 1 --out out";
/// A little over the time between two saves.
const SAVE_INTERVAL: Duration = Duration::from_millis(3100);

impl Running {
    /// Returns once the run has written rows of its own to `out`.
    fn start(sandbox: &Sandbox, mut command: Command) -> Running {
        let before = rows_length(sandbox);
        let running = Running::spawn(&mut command);
        wait_until(|| rows_length(sandbox) > before + 200);
        running
    }
}

fn rows_length(sandbox: &Sandbox) -> u64 {
    sandbox
        .path("out/games.csv")
        .metadata()
        .map_or(0, |file| file.len())
}

/// The program, started by a shell after `preparation`.
fn in_shell(sandbox: &Sandbox, preparation: &str, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!("{preparation}; exec \"$0\" {arguments}");
    command
        .args(["-c", &script, PROGRAM])
        .current_dir(sandbox.path(""));
    command
}

fn saved_games(sandbox: &Sandbox) -> u64 {
    sandbox.run_json("out")["tallies"][0]["games"]
        .as_u64()
        .unwrap()
}

fn assert_resumes_to_an_unbroken_run(sandbox: &Sandbox) {
    let games = saved_games(sandbox) + 100;
    sandbox.ok(&format!("{JOB} --games {games} --out out --resume"));
    sandbox.ok(&format!("{JOB} --games {games} --out unbroken"));
    sandbox.assert_same_csv("out", "unbroken");
    assert_eq!(sandbox.files("out"), sandbox.files("unbroken"));
    assert_eq!(sandbox.run_json("out")["complete"], true);
}

#[test]
fn an_interrupted_run_leaves_partial_results_and_says_how_to_go_on() {
    // Under `nohup` the program inherits an ignored SIGHUP, and rightly plays on.
    let probe = Command::new("sh").args(["-c", "kill -HUP $$"]).status();
    let hang_up = (!probe.unwrap().success()).then_some("HUP");
    if hang_up.is_none() {
        eprintln!("skipped SIGHUP, which is being ignored");
    }
    for signal in ["INT", "TERM"].into_iter().chain(hang_up) {
        let sandbox = Sandbox::new();
        let ended =
            Running::start(&sandbox, sandbox.command(&format!("{JOB} {ENDLESS}"))).stop(signal);
        assert_eq!(ended.status, Some(130), "{ended:?}");
        assert_has(&ended.stderr, " run out --resume\n");
        assert_has(&ended.stdout, "partial");
        assert_has(&sandbox.read("out/report.html"), "partial");
        assert_eq!(sandbox.run_json("out")["complete"], false);
        let rows = sandbox.read("out/games.csv").lines().count() - 1;
        assert_eq!(
            sandbox.csv("out/summary.csv")[0].number("games"),
            rows as f64
        );
        assert_resumes_to_an_unbroken_run(&sandbox);
    }
}

#[test]
fn a_run_without_rows_resumes_from_uneven_matchups() {
    let sandbox = Sandbox::new();
    let job = "naval --mode duel";
    let mut command = sandbox.command(&format!("{job} {ENDLESS}"));
    let running = Running::spawn(&mut command);
    wait_until(|| sandbox.path("out/run.json").exists());
    sleep(Duration::from_millis(30));
    assert_eq!(running.stop("INT").status, Some(130));
    let games = saved_games(&sandbox) + 100;
    sandbox.ok(&format!("run out --resume --games {games}"));
    sandbox.ok(&format!("{job} --games {games} --out unbroken"));
    sandbox.assert_same_csv("out", "unbroken");
}

#[test]
fn a_run_that_is_killed_before_its_first_save_resumes() {
    let sandbox = Sandbox::new();
    let ended = Running::start(&sandbox, sandbox.command(&format!("{JOB} {ENDLESS}"))).stop("KILL");
    assert_eq!(ended.status, None);
    assert_resumes_to_an_unbroken_run(&sandbox);
}

#[test]
fn an_extension_that_is_killed_between_two_saves_resumes() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{JOB} --games 500 --out out"));
    let running = Running::start(
        &sandbox,
        sandbox.command(&format!("run out --resume {ENDLESS}")),
    );
    // Time passes for a suspended run too, and costs nothing.
    running.signal("STOP");
    sleep(SAVE_INTERVAL);
    running.signal("CONT");
    wait_until(|| saved_games(&sandbox) > 500);
    let saved = sandbox.run_json("out")["notes"]["games_csv_bytes"]
        .as_u64()
        .unwrap();
    wait_until(|| rows_length(&sandbox) > saved);
    running.stop("KILL");
    assert_resumes_to_an_unbroken_run(&sandbox);
}

#[test]
fn a_run_that_cannot_write_any_more_fails_and_resumes() {
    let sandbox = Sandbox::new();
    // A limit on the size of a file cuts a write short just as a full disk does.
    let mut cramped = in_shell(
        &sandbox,
        "trap '' XFSZ; ulimit -f 100",
        &format!("{JOB} {ENDLESS}"),
    );
    let ended = Ended::from(cramped.output().unwrap());
    assert_eq!(ended.status, Some(1), "{ended:?}");
    assert_has(&ended.stderr, "cannot write `out/games.csv`");
    assert_has(&ended.stderr, " run out --resume\n");
    assert_resumes_to_an_unbroken_run(&sandbox);
}

#[test]
fn a_run_under_nohup_outlives_its_terminal() {
    let sandbox = Sandbox::new();
    let running = Running::start(
        &sandbox,
        in_shell(&sandbox, "trap '' HUP", &format!("{JOB} {ENDLESS}")),
    );
    running.signal("HUP");
    let at_hang_up = rows_length(&sandbox);
    // More than the rows that can be under way when a run stops.
    wait_until(|| rows_length(&sandbox) > at_hang_up + (3 << 20));
    assert_eq!(running.stop("KILL").status, None);
}

#[test]
fn two_runs_cannot_write_one_folder() {
    let sandbox = Sandbox::new();
    let running = Running::start(&sandbox, sandbox.command(&format!("{JOB} {ENDLESS}")));
    running.signal("STOP");
    for second in ["naval --out out --force", "run out --resume", "report out"] {
        sandbox.refuses(second, "another run is writing to `out`");
    }
}

#[test]
fn an_extended_run_is_the_bytes_of_a_longer_one() {
    let precise = ("naval --precision 0.3", 700, 9000);
    for (job, short, long) in JOBS.map(|job| (job, 7, 20)).into_iter().chain([precise]) {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!(
            "{job} --per-game --games {short} --out out --resume"
        ));
        sandbox.ok(&format!("run out --resume --games {long}"));
        sandbox.ok(&format!("{job} --per-game --out out --resume"));
        sandbox.ok(&format!("{job} --per-game --games {long} --out unbroken"));
        sandbox.assert_same_csv("out", "unbroken");
    }
}

#[test]
fn resume_refuses_a_changed_scenario_and_keeps_the_results() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --games 50 --out out");
    let stored = sandbox.read("out/run.json");
    for (change, words) in [
        ("--seed 2", "the seed differs"),
        (
            "--ai sailor:focus=0.3,captain,admiral",
            "the list of players differs",
        ),
        ("--width 11", "rules or map differs"),
        ("--per-game", "`--per-game` differs"),
        ("--games 49", "already played 50 games"),
    ] {
        sandbox.refuses(&format!("naval {change} --out out --resume"), words);
    }
    sandbox.refuses("naval --resume", "needs `--out DIR`");
    assert_eq!(sandbox.read("out/run.json"), stored);
}

#[test]
fn force_replaces_our_files_and_leaves_the_users() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{} --games 2 --per-game --out out", JOBS[2]));
    sandbox.refuses("naval --out out", "already holds results");
    sandbox.write("out/notes.txt", "mine");
    sandbox.write("out/trials.csv", "also mine");
    for job in [
        "compare --a admiral --b sailor",
        "naval --placement random,edge",
        "naval",
    ] {
        sandbox.ok(&format!("{job} --games 20 --out out --force"));
    }
    let expected = [
        "histogram.csv",
        "notes.txt",
        "report.html",
        "run.json",
        "summary.csv",
        "trials.csv",
    ];
    assert_eq!(sandbox.files("out"), expected);
    assert_eq!(sandbox.read("out/trials.csv"), "also mine");

    sandbox.ok("tune naval-levels --param focus=0..1 --games 16 --out tuned");
    sandbox.refuses("naval --ai nobody --out tuned --force", "unknown AI");
    sandbox.ok("run tuned/best.toml --games 2 --out tuned --force");
    assert_eq!(
        sandbox.files("tuned"),
        [
            "best.toml",
            "histogram.csv",
            "report.html",
            "run.json",
            "summary.csv"
        ]
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let sandbox = Sandbox::new();
    for arguments in [
        "naval --games 9 -q",
        "layouts --count 1e9",
        "replay mech-duel --game 0",
        "list",
        "manual",
        "naval --games 9 --per-game --format json -q",
        &format!("check {} --csv", "mech-duel ".repeat(200)),
        "completions zsh",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = sandbox
            .command(arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stderr = String::new();
        child
            .stderr
            .take()
            .unwrap()
            .read_to_string(&mut stderr)
            .unwrap();
        assert_eq!(
            (child.wait().unwrap().code(), &*stderr),
            (Some(0), ""),
            "{arguments}"
        );
    }
}

#[test]
fn a_run_whose_folder_is_taken_away_stops_and_leaves_its_successor_alone() {
    let sandbox = Sandbox::new();
    let running = Running::start(&sandbox, sandbox.command(&format!("{JOB} {ENDLESS}")));
    running.signal("STOP");
    fs::remove_dir_all(sandbox.path("out")).unwrap();
    sandbox.ok("naval --games 5 --out out");
    let second = sandbox.contents("out");
    sleep(SAVE_INTERVAL);
    let ended = running.stop("CONT");
    assert_eq!(ended.status, Some(1), "{ended:?}");
    assert_has(&ended.stderr, "`out` was removed or moved");
    assert!(!ended.stderr.contains("--resume") && second == sandbox.contents("out"));
}

#[test]
fn a_games_csv_that_is_saved_again_during_a_run_stops_it() {
    let sandbox = Sandbox::new();
    let running = Running::start(&sandbox, sandbox.command(&format!("{JOB} {ENDLESS}")));
    sandbox.write("copy.csv", "matchup,game,seed,mine\n");
    fs::rename(sandbox.path("copy.csv"), sandbox.path("out/games.csv")).unwrap();
    let ended = running.stop("INT");
    assert_eq!(ended.status, Some(1), "{ended:?}");
    assert_has(&ended.stderr, "another program has changed or removed it");
    assert_eq!(sandbox.read("out/games.csv"), "matchup,game,seed,mine\n");
}

#[test]
fn a_study_that_is_stopped_again_and_again_ends_as_an_unbroken_one() {
    for study in [
        "compare --a admiral --b admiral:blunder=0.01 --precision 1e-9 --games 150k",
        "tune --param focus=0..1 --games 6k",
        "tune --param heat_limit=0..9 --max-turns 4 --games 30",
        "balance 'Locust LCT-1V' 'Jenner JR7-D' --tactic veteran@1 --games 60",
        "pick --bv 2000 --size 1..2 --from built-in --max-turns 6 --games 24",
    ] {
        let (sandbox, study) = (Sandbox::new(), format!("{study} --threads 1"));
        let mut last = None;
        for pause in [0, 40, 150] {
            let mut running =
                Running::spawn(&mut sandbox.command(&format!("{study} --out out --resume")));
            running.wait_for_line("on 1 thread");
            sleep(Duration::from_millis(pause));
            // A quick machine may finish before the later stops.
            last = Some(running.stop("INT"))
                .filter(|it| it.status == Some(130))
                .or(last);
        }
        let stopped = last.expect("the study was stopped at least once");
        assert_has(&stopped.stdout, "partial");
        sandbox.paste(&stopped.stderr, "To go on:");
        sandbox.ok(&format!("{study} --out unbroken"));
        sandbox.assert_same_csv("out", "unbroken");
        assert_eq!(sandbox.files("out"), sandbox.files("unbroken"));
        assert_has(
            &sandbox.ok(&format!("{study} --out out --resume")),
            "Played:  0 games",
        );
        sandbox.assert_same_csv("out", "unbroken");
    }
}

#[test]
fn a_study_that_is_killed_goes_on_from_its_last_save() {
    let sandbox = Sandbox::new();
    let study = "compare --a admiral --b captain --precision 1e-9 --seed random --threads 1";
    let mut running =
        Running::spawn(&mut sandbox.command(&format!("{study} --games 1e11 --out out")));
    running.wait_for_line("Comparing");
    wait_until(|| sandbox.path("out/run.json").exists());
    sleep(Duration::from_millis(50));
    running.signal("STOP");
    sleep(SAVE_INTERVAL);
    running.signal("CONT");
    let saved = || {
        sandbox.run_json("out")["study"]["steps"][0][1]["played"]["difference"]["games"].as_u64()
    };
    wait_until(|| saved() > Some(0));
    running.stop("KILL");
    let before = saved();
    let mut again = Running::spawn(&mut sandbox.command(&format!("{study} --out out --resume")));
    again.wait_for_line("Comparing on up to 100,000,000,000 games");
    assert_eq!(again.stop("INT").status, Some(130));
    assert!(saved() >= before);
}

#[test]
fn a_comparison_can_be_extended_but_no_study_can_be_changed() {
    let sandbox = Sandbox::new();
    let compare = "compare --a admiral --b admiral:blunder=0.01";
    sandbox.ok(&format!("{compare} --games 300 --out compared"));
    sandbox.ok(&format!("{compare} --games 900 --out compared --resume"));
    sandbox.ok(&format!("{compare} --games 900 --out unbroken"));
    sandbox.assert_same_csv("compared", "unbroken");
    let tune = "tune --param focus=0..1";
    sandbox.ok(&format!("{tune} --games 2 --out tuned"));
    sandbox.ok("naval --games 2 --out plain");
    for (command, folder, words) in [
        (
            &*format!("{compare} --margin 1"),
            "compared",
            "`--margin` differs",
        ),
        (
            &format!("{compare} --games 500"),
            "compared",
            "number of games differs",
        ),
        (&format!("{compare} --seed 2"), "compared", "seed differs"),
        (
            "compare --a admiral --b captain",
            "compared",
            "list of players differs",
        ),
        (tune, "compared", "command differs"),
        (
            &format!("{tune} --games 4"),
            "tuned",
            "number of games differs",
        ),
        (
            &format!("{tune} --target shots_mean=70"),
            "tuned",
            "`--target` differs",
        ),
        ("run tuned", "tuned", "it began as `cannonade tune --param"),
        (compare, "plain", "a plain run"),
    ] {
        sandbox.refuses_and_keeps(&format!("{command} --out {folder} --resume"), words, folder);
    }
}
