//! `analyse`, and the hints and reviews of `play`.

use std::fs::File;

use crate::play::play;
use crate::sandbox::{Ended, Sandbox, assert_close, assert_has, column, records};

const ROW: &str = "--width 6 --height 1 --fleet 3,2 --touching true --sunk length";
const SMALL: &str = "--width 5 --height 5 --fleet 3,2";

#[test]
fn a_position_gives_each_open_cells_chance_and_the_layouts() {
    let sandbox = Sandbox::new();
    sandbox.write("position.txt", "\u{feff}# One row\r\n\r\nMISS a1\r\n");
    let text = sandbox.ok(&format!("analyse position.txt {ROW}"));
    assert_has(&text, "After 1 shot, exactly 2 layouts fit.");
    assert_has(&text, " 1   • 100 100 100 100 100");

    sandbox.write("position.txt", "hit B1");
    let mut command = sandbox.command(&format!("analyze - {ROW} --format csv"));
    let ended = Ended::from(
        command
            .stdin(File::open(sandbox.path("position.txt")).unwrap())
            .output()
            .unwrap(),
    );
    let cells = records(&ended.stdout);
    assert_eq!(column(&cells, "cell"), ["E1", "C1", "D1", "A1", "F1"]);
    assert_eq!(column(&cells, "rank"), ["1", "2", "2", "4", "4"]);
    assert_close(cells[1].number("chance"), 5.0 / 6.0);
    assert_has(&ended.stderr, "exactly 6 layouts");
}

#[test]
fn a_bots_log_reads_as_it_is() {
    let sandbox = Sandbox::new();
    let game = "cannonade 1\ngame seed=1 width=6 height=6 fleet=3,2,2 touching=true";
    sandbox.write(
        "log",
        format!("{game}\nmiss A1\nshoot\nmiss A1\nshoot\nhit C3\n"),
    );
    assert_has(&sandbox.ok("analyse log"), "After 2 shots");
    sandbox.write(
        "log",
        format!("{game} salvo=ships\nsalvo 2\nmiss A1\nmiss B2\nhit C3\nsalvo 1\n"),
    );
    assert_has(&sandbox.ok("analyse log"), "Best shot:");
}

#[test]
fn a_bad_position_names_its_line_and_the_cause() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        (
            "hit D1\n\nsunk C1 2\nhit B1",
            "p.txt:3: shot 2, `sunk C1 2`, makes the position impossible",
        ),
        ("miss A1\nmiss A1", "p.txt:2: A1 is shot twice"),
        ("miss A2", "p.txt:1: A2 is off the 6x1 board"),
        (
            "hit A1\nsunk B1",
            "p.txt:2: where ships may touch, a sinking needs its length",
        ),
        ("sunk B1 4", "no ship of length 4"),
        ("sunk B1 2 C1-D1", "is not a ship of length 2 through B1"),
        ("miss A1 B1", "a line holds one shot"),
        ("water C1", "write `miss C1`"),
        ("salvo 3", "these rules have no salvos"),
        ("A1 miss", "p.txt:1: `A1 miss` is not a shot"),
        ("game\nmiss A1\ngame", "it holds 2 games"),
        ("game wdith=4", "p.txt:1: unknown setting `wdith`"),
    ] {
        sandbox.write("p.txt", text);
        sandbox.refuses(&format!("analyse p.txt {ROW}"), cause);
    }
    sandbox.write("p.txt", "hit A1\nsunk B1 2");
    sandbox.refuses(
        "analyse p.txt --sunk none",
        "p.txt:2: these rules announce no sinking",
    );
}

#[test]
fn every_shot_of_a_stored_game_is_graded() {
    let sandbox = Sandbox::new();
    for rules in ["", "--salvo 3", "--sunk none --touching true"] {
        sandbox.ok(&format!("naval --mode duel --ai bayes:effort=100000,random {SMALL} {rules} --games 2 --per-game --out r --force"));
        let shots = records(&sandbox.ok("analyse r --game 1 --format csv"));
        let stored = &sandbox.csv("r/games.csv")[1];
        assert_eq!(
            shots.len() as f64,
            stored.number("shots_a") + stored.number("shots_b")
        );
        let all_best = |side| {
            shots
                .iter()
                .filter(|it| &it["side"] == side)
                .all(|it| &it["grade"] == "best")
        };
        assert!(
            (all_best("a") || rules.contains("salvo")) && !all_best("b"),
            "{rules}"
        );
        assert!(
            shots
                .iter()
                .all(|it| it.number("chance") <= it.number("best_chance"))
        );
    }
    assert_has(
        &sandbox.ok("analyse r --game 1 --format html"),
        "The shots of random (b)",
    );
    sandbox.refuses("analyse r", "say which game");
    sandbox.refuses("analyse r --game 0 --rules hasbro", "holds its own rules");
}

#[test]
fn a_played_game_is_hinted_reviewed_and_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("fleet.txt", "A1-C1 E4-E5");
    // The command that names this file is wider than the screen, and must still be one line.
    let saved = format!("{}games.txt", "saved-".repeat(12));
    let flags = format!(
        "{SMALL} --seed 2 --placement file:path=fleet.txt --record record.json --save {saved}"
    );
    let script = "random\nstart\na1\nb1\nhint\nreview\nc1\ne4\ne5\n";
    let output = play(&sandbox, &format!("{flags} --review"), script).stdout;
    for words in [
        "Try C1. The chance of a hit: ",
        "You: 2 shots",
        "You: 5 shots",
        "games.txt --game 0",
    ] {
        assert_has(&output, words);
    }
    let salvos = "random\nstart\na1 a1\na1\nb1 c1 e4\nb1,c1\ne4 e5 a5\n";
    let output = play(&sandbox, &format!("{flags} --salvo 3"), salvos).stdout;
    for words in [
        "A1 is already in this salvo",
        "Name 2 cells more",
        "too many",
        "You win",
    ] {
        assert_has(&output, words);
    }
    let review = sandbox.paste(&output, "Saved:");
    assert!(
        review.contains("salvos of 3") && review.contains("5 shots"),
        "{review}"
    );
    assert_has(&sandbox.read("record.json"), "\"format\": 2");
    sandbox.refuses("play --save fleet.txt", "fleet.txt:1");
    assert_eq!(sandbox.read("fleet.txt"), "A1-C1 E4-E5");
}
