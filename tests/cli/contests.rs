//! Fair contests: series, fresh seeds, and what a teacher needs for a folder of bots.

use crate::sandbox::{Sandbox, assert_has, column};

const RULES: &str = "--width 3 --height 3 --fleet 2 --touching true --move-time 30";

/// Places at A1-B1 and shoots in reading order. It runs `on_line` for each line that it reads.
fn script(greeting: &str, on_line: &str) -> String {
    format!(
        "while read -r word rest; do
    {on_line}
    case $word in
    cannonade) echo ready {greeting} ;;
    game) set -- A1 B1 C1 A2 B2 C2 A3 B3 C3 ;;
    place) echo A1-B1 ;;
    shoot) echo $1; shift ;;
    esac
done
"
    )
}

/// Keeps each fleet in a file, under its game's seed, and shoots there first if it meets that again.
const REMEMBERER: &str = r#"while read -r word cell rest; do
    case $word in
    cannonade) echo ready shoot ;;
    game) memory=$cell; known=; [ -f $memory ] && read -r known < $memory
          set -- $known A1 B1 C1 A2 B2 C2 A3 B3 C3; hits= ;;
    shoot) echo $1; shift ;;
    hit) hits=$cell ;;
    sunk) echo $hits $cell > $memory ;;
    esac
done
"#;

#[test]
fn a_bot_that_remembers_fleets_gains_nothing_under_fresh_seeds() {
    let means = |flags: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("bot.sh", REMEMBERER);
        let output = sandbox.ok(&format!(
            "naval {RULES} --bot 'm=sh bot.sh' --ai m,m --games 200 --threads 1 --per-game --out r {flags}"
        ));
        let games = sandbox.csv("r/games.csv");
        // The first matchup ends before the second begins.
        let mean = |rows: &[crate::sandbox::Record]| {
            rows.iter().map(|row| row.number("shots")).sum::<f64>() / 200.0
        };
        assert_eq!(output.contains("fresh"), !flags.is_empty());
        [mean(&games[..200]), mean(&games[200..])]
    };
    assert_eq!(means("")[1], 2.0);
    for flags in ["--fresh-seeds", "--series 50"] {
        let [first, second] = means(flags);
        assert!(second > 5.0 && (first - second).abs() < 0.8, "{flags}");
    }
}

#[test]
fn a_series_has_one_new_process_which_hears_what_it_asked_for() {
    let sandbox = Sandbox::new();
    let listen = "echo $word $rest >> heard.$$";
    sandbox.write("bot.sh", script("place shoot enemy result", listen));
    sandbox.write("old.sh", script("place shoot", "echo $word >> old"));
    let bots = "--bot 'm=exec sh bot.sh' --bot 'old=sh old.sh'";
    sandbox.ok(&format!(
        "naval {RULES} {bots} --mode duel --ai m,old --games 6 --series 3 --threads 1 --out r"
    ));
    let mut heard = sandbox.files(".");
    heard.retain(|name| name.starts_with("heard."));
    assert_eq!(heard.len(), 2);
    let heard: Vec<String> = heard.iter().map(|name| sandbox.read(name)).collect();
    for lines in &heard {
        assert!(lines.starts_with("cannonade 1\nseries games=3\ngame "));
        assert_eq!(lines.matches("\nresult ").count(), 3);
        // Whoever opens sinks the other's fleet with two shots in a row.
        assert_has(
            lines,
            "end\nenemy A1 B1\nresult lost shots=0 enemy_shots=2\n",
        );
        assert_has(lines, "end\nenemy\nresult won shots=2 enemy_shots=0\n");
    }
    assert!(!sandbox.read("old").contains("enemy"));
    assert_has(
        &sandbox.ok(&format!("check-bot 'sh bot.sh' {RULES}")),
        "ok      plays a series",
    );
}

#[test]
fn series_give_the_same_results_on_any_threads_or_shards_and_replay() {
    let sandbox = Sandbox::new();
    // From the second game of a series on, it shoots in the opposite order.
    let learner = script("shoot", "[ $word = end ] && turned=1").replace(
        "C3 ;;",
        "C3; [ $turned ] && set -- C3 B3 A3 C2 B2 A2 C1 B1 A1 ;;",
    );
    sandbox.write("bot.sh", learner);
    let bot = "--bot 'm=sh bot.sh'";
    let run =
        format!("naval {RULES} {bot} --mode duel --ai m,sailor,captain --series 5 --per-game");
    sandbox.ok(&format!("{run} --games 35 --threads 3 --out whole"));
    sandbox.ok(&format!("{run} --games 10 --threads 1 --out grown"));
    sandbox.ok(&format!("{run} --games 35 --out grown --resume"));
    sandbox.assert_same_csv("whole", "grown");
    for shard in [1, 2] {
        sandbox.ok(&format!("{run} --games 35 --shard {shard}/2 --out {shard}"));
    }
    sandbox.ok("merge 1 2 --out merged");
    sandbox.assert_same_csv("whole", "merged");
    for (game, first_shot) in [(5, "A1"), (6, "C3"), (8, "C3")] {
        let replay = format!("replay whole --matchup 2 --game {game} --format jsonl {bot}");
        let ended = sandbox.run(&replay);
        assert_eq!((ended.status, &*ended.stderr), (Some(0), ""));
        let shot = ended
            .stdout
            .lines()
            .find(|it| it.contains(r#""shot","side":"a""#));
        assert!(
            shot.is_none_or(|it| it.contains(first_shot)),
            "{game}: {shot:?}"
        );
    }
    sandbox.refuses(&format!("{run} --games 12"), "whole number of series of 5");
    sandbox.refuses("naval --series 0", "--series");
}

#[test]
fn a_teacher_gets_each_bots_forfeits_times_and_errors_and_enters_one_late() {
    let sandbox = Sandbox::new();
    let counting = script("place shoot", "[ $word = place ] && echo >> games");
    sandbox.write("class/ada.sh", counting);
    sandbox.write("class/cy.sh", "echo no such module >&2; exit 1");
    let run = format!("naval {RULES} --bots class --mode duel --games 20 --fresh-seeds");
    assert_has(&sandbox.ok(&format!("{run} --out r")), "time a move");
    let bots = sandbox.csv("r/bots.csv");
    assert_eq!(column(&bots, "player"), ["ada", "cy"]);
    assert_eq!(column(&bots, "games"), ["80", "80"]);
    assert_eq!(column(&bots, "disqualified"), ["false", "true"]);
    assert!(bots[0].number("forfeits") == 0.0 && bots[1].number("forfeits") > 40.0);
    assert_has(&sandbox.read("r/bots/cy.log"), "no such module");
    let times = &sandbox.run_json("r")["notes"]["bot_records"]["ada"];
    assert!(times["microseconds"].as_u64() > Some(0));

    let chatty = "[ $word = cannonade ] && { yes chat | head -n 99999; echo last words; } >&2";
    sandbox.write("class/bo.sh", script("shoot", chatty));
    let late = sandbox.run(&format!("{run} --out r --resume"));
    assert!(!late.stderr.contains("mix"), "{}", late.stderr);
    assert_eq!(sandbox.read("games").len(), 80 + 20);
    let log = sandbox.read("r/bots/bo.log");
    assert!(log.len() < 70_000 && log.ends_with("last words\n"));
    sandbox.ok(&format!("{run} --out again"));
    sandbox.assert_same_csv("r", "again");

    let checked = sandbox.run(&format!("check-bot --bots class {RULES}"));
    assert_eq!(checked.status, Some(1));
    assert_has(&checked.stdout, "3 bots checked, and 1 failed: cy.sh");
}
