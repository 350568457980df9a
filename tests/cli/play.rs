//! `play`, scripted.

use std::fs::File;

use crate::sandbox::{Ended, Sandbox, assert_has};

const FLEET: &str = "A1-D1 F1-H1 A3-C3 E3-F3 H3-I3 A5-B5 D5 F5 H5 J5";

pub fn play(sandbox: &Sandbox, flags: &str, script: &str) -> Ended {
    sandbox.write("script", script);
    let mut command = sandbox.command(&format!("play {flags}"));
    command
        .env("HOME", sandbox.path("home"))
        .env("XDG_DATA_HOME", sandbox.path("data"));
    command
        .env_remove("CLICOLOR_FORCE")
        .stdin(File::open(sandbox.path("script")).unwrap());
    let ended = Ended::from(command.output().unwrap());
    assert_eq!(ended.status, Some(0), "{}", ended.stderr);
    ended
}

/// Flags and a script that win without a miss.
pub fn sure_win(sandbox: &Sandbox, ai: &str) -> (String, String) {
    sandbox.write("fleet.txt", FLEET);
    let shots = "a1 b1 c1 d1 f1 g1 h1 a3 b3 c3 e3 f3 h3 i3 a5 b5 d5 f5 h5 j5".replace(' ', "\n");
    (
        format!("--ai {ai} --seed 2 --placement file:path=fleet.txt --record record.json"),
        format!("random\nstart\n{shots}\n"),
    )
}

#[test]
fn a_whole_game_with_a_fleet_placed_by_hand() {
    let sandbox = Sandbox::new();
    let (flags, script) = sure_win(&sandbox, "hard");
    let by_hand = "\u{feff}Sottomarino J10\r\nsubmarine a10\nCORAZZATA A4 up\ncruiser E1 - C1\nincrociatore J1 verticale\n\
        destroyer C3 down\nmove C4 across\nmove C3 C5\ndestroyer F5 F6\nremove f6\ncacciatorpediniere H7 left\nC7-D7\n\nE10 G10\nstart";
    let slips = "a1\nA1\nK1\nB\nhint\n";
    let script = script
        .replace("random\nstart", by_hand)
        .replace("a1\n", slips);
    let output = play(&sandbox, &flags, &script).stdout;
    assert!(
        !output.contains("No:") && !output.contains('\u{1b}'),
        "{output}"
    );
    for words in [
        " 1| □   □ □ □         □ |",
        " 5|     □ □             |",
        " 7|     □ □     □ □     |",
        "A1 was already shot or marked as water",
        "K1 is off the board",
        "`b` is not a cell",
        "You fire at D1: battleship sunk!",
        " 1| ∅ ∅ ∅ ∅ · × ×       |",
        "You win against admiral!",
        "20 shots, 20 hits, accuracy 100.0%",
        "Seed:   s0000000000000002",
        "against admiral: won 1, lost 0",
    ] {
        assert_has(&output, words);
    }
    assert!(
        output.contains("Try B1.") || output.contains("Try A2."),
        "{output}"
    );
}

#[test]
fn cells_in_a_line_are_one_ship() {
    let sandbox = Sandbox::new();
    for order in ["A1 A4", "a4 to a1", "A1, A4", "A1 A2 A3 A4"] {
        let output = play(&sandbox, "", &format!("{order}\n")).stdout;
        assert_has(
            &output,
            "To place: 2 cruisers (3), 3 destroyers (2), 4 submarines (1)",
        );
    }
    assert_has(
        &play(&sandbox, "", "A1 A4\nC1 C4\n").stdout,
        "every battleship is placed",
    );
    assert_has(
        &play(&sandbox, "", "A1 A9\nC1 E3\n").stdout,
        "3 destroyers (2)\n",
    );
}

#[test]
fn every_line_fits_eighty_columns() {
    let sandbox = Sandbox::new();
    let script = "start\nrandom\nstart\nnonsense\nhelp\nA1\nquit\n";
    for flags in [
        "--rules hasbro",
        "--width 18",
        "--width 26 --fleet 9,8,7,6,5,4,3,2,1 --touching true",
    ] {
        let output = play(&sandbox, flags, script).stdout;
        assert_has(&output, "Enemy waters");
        assert!(
            output.lines().all(|line| line.chars().count() <= 80),
            "{output}"
        );
    }
}

#[test]
fn an_illegal_spot_is_explained_and_changes_nothing() {
    let sandbox = Sandbox::new();
    for (order, explanation) in [
        ("cruiser B1 down", "B1-B3 overlaps A1-D1"),
        ("cruiser E2 down", "E2-E4 touches A1-D1"),
        ("cruiser I5 across", "I5-K5 lies off the 10x10 board"),
        ("cruiser A5 left", "would leave the board"),
        ("cruiser A5-D5", "a cruiser has length 3, and A5-D5 has 4"),
        ("cruiser A5-C7", "not straight"),
        ("cruiser A5", "give a cell and a direction"),
        ("battleship A5 down", "every battleship is placed"),
        ("carrier A5 down", "the fleet has no carrier"),
        ("cruser A5 down", "did you mean `cruiser`?"),
        ("move A1 H1", "off the 10x10 board"),
        ("remove A5", "there is no ship on A5"),
        (
            "start",
            "first place 2 cruisers (3), 3 destroyers (2), 4 submarines (1)",
        ),
    ] {
        let output = play(&sandbox, "", &format!("A1-D1\n{order}\nshow\n")).stdout;
        let (_, after) = output.split_once("No: ").unwrap();
        assert_has(after.lines().next().unwrap(), explanation);
        assert_has(after, " 1| □ □ □ □             |");
        assert_eq!(after.matches('□').count(), 4);
        assert_has(after, "You left the game");
    }
    assert!(!sandbox.path("data").exists());
}

#[test]
#[cfg_attr(windows, ignore = "it would write to the user's own data folder")]
fn a_lost_game_goes_to_the_record_in_the_data_folder_and_repeats_from_its_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("fleet.txt", FLEET);
    let cells = (1..=10)
        .rev()
        .flat_map(|row| ('A'..='J').map(move |column| format!("{column}{row}\n")));
    let script = format!("random\nstart\n{}", cells.collect::<String>());
    let game = || {
        play(
            &sandbox,
            "--ai bayes --seed 5 --placement file:path=fleet.txt",
            &script,
        )
        .stdout
    };
    let (first, second) = (game(), game());
    assert_has(&first, "You lose");
    assert_eq!(first.split("Time:").next(), second.split("Time:").next());
    assert_has(&second, "against bayes: won 0, lost 2");
    assert_has(&second, "cannonade/record.json");
}

#[test]
fn misses_are_blue_and_hits_red_where_colour_is_wanted() {
    let sandbox = Sandbox::new();
    let (flags, _) = sure_win(&sandbox, "easy");
    sandbox.write("script", "random\nstart\nA1\nJ10\n");
    let mut command = sandbox.command(&format!("play {flags}"));
    command
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .stdin(File::open(sandbox.path("script")).unwrap());
    let output = Ended::from(command.output().unwrap()).stdout;
    assert_has(&output, "\u{1b}[94m•");
    assert_has(&output, "\u{1b}[31m×");
}

#[test]
fn a_record_that_cannot_be_read_is_reported_and_kept() {
    let sandbox = Sandbox::new();
    let (flags, script) = sure_win(&sandbox, "easy");
    for (record, words) in [
        (
            "{\"format\": 1,\n\"levels\": [{\"ai\"",
            "record.json:2: this record is damaged",
        ),
        ("", "this record is damaged"),
        ("{\"format\": 3}", "needs a later cannonade"),
    ] {
        sandbox.write("record.json", record);
        let ended = play(&sandbox, &flags, &script);
        assert_has(&ended.stderr, words);
        assert_has(&ended.stdout, "You win");
        assert_eq!(sandbox.read("record.json"), record);
    }
}
