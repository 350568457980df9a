//! Salvos and unannounced sinkings, in runs and for bots.

use crate::sandbox::{Sandbox, assert_has};

#[test]
fn a_solo_run_with_salvos_counts_its_turns() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        "game = 'naval'\ngames = 300\nrules = { preset = 'hasbro', salvo = 'ships' }",
    );
    sandbox.ok("run s.toml --out whole");
    for row in sandbox.csv("whole/summary.csv") {
        let spare = row.number("turns_mean") - row.number("shots_mean") / 5.0;
        assert!((0.2..0.8).contains(&spare), "{spare}");
    }
    for part in [1, 2] {
        sandbox.ok(&format!("run s.toml --shard {part}/2 --out part-{part}"));
    }
    sandbox.ok("merge part-1 part-2 --out merged");
    sandbox.assert_same_csv("whole", "merged");
    assert_has(&sandbox.ok("replay whole --game 0"), "a fires a salvo at");
    sandbox.ok("run s.toml --salvo none --out plain");
    assert!(!sandbox.read("plain/summary.csv").contains("turns"));
    sandbox.refuses("naval --salvo 0", "a number of shots from 1");
}

#[test]
fn an_unannounced_sinking_is_a_hit_and_marks_nothing() {
    let sandbox = Sandbox::new();
    let events = sandbox.ok("naval --sunk none --replay 5 --format jsonl");
    assert_eq!(events.matches("\"hit\"").count(), 20);
    assert!(!events.contains("sunk") && !events.contains("mark"));
}

#[cfg(unix)]
#[test]
fn a_bot_plays_the_rules_that_it_claims_and_is_refused_under_others() {
    let sandbox = Sandbox::new();
    let bot = "while read -r word rest; do echo $word $rest >> heard; case $word in
        cannonade) echo ready shoot $1 ;; game) next='A1 B1' ;; salvo) echo $next; next='C1 D1' ;; esac; done";
    sandbox.write("bot.sh", bot);
    let run = |claims: &str, rules: &str| {
        format!(
            "naval --bot \"b=sh bot.sh '{claims}'\" --ai b --width 4 --height 1 --fleet 4 {rules} --games 2 --threads 1 --out r --force"
        )
    };
    sandbox.refuses(&run("", "--salvo 2"), "the bot `b` does not play `salvo`");
    sandbox.refuses(
        &run("salvo", "--salvo 2 --sunk none"),
        "adds `unannounced` to its `ready`",
    );
    sandbox.ok(&run("salvo unannounced", "--salvo 2 --sunk none"));
    let row = &sandbox.csv("r/summary.csv")[0];
    assert_eq!(
        (row.number("turns_mean"), row.number("forfeits")),
        (2.0, 0.0)
    );
    assert_has(
        &sandbox.read("heard"),
        "sunk=none salvo=2\nsalvo 2\nhit A1\nhit B1\nsalvo 2\nhit C1\nhit D1\nend\n",
    );
    sandbox.ok(&run("salvo", "--salvo 3"));
    assert_has(
        &sandbox.ok("replay r --game 0"),
        "forfeits: named 2 cells for a salvo of 3",
    );
}
