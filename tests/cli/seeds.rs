//! A game depends on its matchup and its seed, and on nothing else.

use crate::sandbox::{JOBS, Sandbox, column};

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    for (job, games) in JOBS.into_iter().zip([5000, 3000, 130]) {
        let sandbox = Sandbox::new();
        for threads in [1, 2, 7] {
            sandbox.ok(&format!(
                "{job} --games {games} --per-game --threads {threads} --out {threads}"
            ));
        }
        sandbox.assert_same_csv("1", "2");
        sandbox.assert_same_csv("1", "7");
        // Without rows to keep in order, the games are played in another.
        sandbox.ok(&format!("{job} --games {games} --out no-rows"));
        std::fs::remove_file(sandbox.path("1/games.csv")).unwrap();
        sandbox.assert_same_csv("1", "no-rows");
    }
}

#[test]
fn early_stopping_ends_on_the_same_game_on_any_number_of_threads() {
    for job in [
        "naval --precision 0.2 --per-game",
        "compare --a admiral --b admiral:blunder=0.2",
        "tune naval-levels --param focus=0..1 --games 200",
    ] {
        let sandbox = Sandbox::new();
        for threads in [1, 2, 7] {
            sandbox.ok(&format!("{job} --threads {threads} --out {threads}"));
        }
        sandbox.assert_same_csv("1", "2");
        sandbox.assert_same_csv("1", "7");
    }
}

#[test]
fn a_longer_run_with_more_players_holds_the_games_of_a_shorter_one() {
    let sandbox = Sandbox::new();
    sandbox.ok("naval --mode duel --ai sailor,admiral --games 50 --per-game --out short");
    sandbox.ok("naval --mode duel --ai sailor,admiral,captain --games 80 --per-game --out long");
    let (short, long) = (
        sandbox.csv("short/games.csv"),
        sandbox.csv("long/games.csv"),
    );
    assert_eq!(short, long[..50]);
    assert_eq!(column(&long[..80], "seed"), column(&long[160..], "seed"));
    for (number, game) in short.iter().enumerate() {
        let seed = u64::from_str_radix(&game["seed"][1..], 16).unwrap();
        assert_eq!((game["seed"].len(), seed % 2), (17, number as u64 % 2));
        assert_eq!(&game["first"], ["a", "b"][number % 2]);
    }
}

#[test]
fn a_seed_is_the_same_however_it_is_given_and_a_flag_overrides_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("ff.toml", "game = 'naval'\ngames = 40\nseed = 255");
    sandbox.write(
        "other.toml",
        "game = 'naval'\ngames = '1k'\nseed = 's0000000000000007'",
    );
    sandbox.ok("run ff.toml --out file");
    sandbox.ok("naval --games 4e1 --seed s00000000000000ff --out flags");
    sandbox.ok("run other.toml --games 40 --seed 255 --out overridden");
    sandbox.ok("run other.toml --games 40 --out other");
    sandbox.assert_same_csv("file", "flags");
    sandbox.assert_same_csv("file", "overridden");
    assert_ne!(
        sandbox.read("file/summary.csv"),
        sandbox.read("other/summary.csv")
    );
}

#[test]
fn a_random_seed_is_recorded_and_gives_the_run_again() {
    let sandbox = Sandbox::new();
    let seeds = ["one", "two"].map(|out| {
        sandbox.ok(&format!("naval --games 40 --seed random --out {out}"));
        sandbox.run_json(out)["scenario"]["seed"]
            .as_str()
            .unwrap()
            .to_owned()
    });
    assert_ne!(seeds[0], seeds[1]);
    sandbox.ok(&format!(
        "naval --games 40 --seed {} --out by-seed",
        seeds[0]
    ));
    sandbox.ok("run one");
    sandbox.assert_same_csv("one", "by-seed");
    sandbox.assert_same_csv("one", "results/one-again-1");
}
