//! BattleTech bots: tournaments, forfeits, replays and series.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has, column};

const DUEL: &str = "mech 'Jenner JR7-D' --max-turns 6 --move-time 30";

/// Runs `on_decision` for each decision that it has asked for, and `on_line` for every line.
fn script(decisions: &str, on_decision: &str, on_line: &str) -> String {
    format!(
        r#"read -r greeting; echo ready mech {decisions}
while read -r line; do
    {on_line}
    case $line in '{{"type":"decide"'*) {on_decision} ;; esac
done
"#
    )
}

fn choosing(choice: &str) -> String {
    format!(r#"echo '{{"choose": {choice}}}'"#)
}

#[test]
fn a_folder_of_bots_plays_a_tournament_that_replays_and_takes_a_late_entry() {
    let sandbox = Sandbox::new();
    sandbox.write("class/sniper.sh", script("fire", &choosing("[]"), ""));
    sandbox.write(
        "class/ships.sh",
        "read -r line; echo ready shoot; cat > /dev/null",
    );
    let run = format!("{DUEL} --bots class --games 10 --fresh-seeds");
    let ended = sandbox.run(&format!("{run} --out r"));
    assert_has(
        &ended.stderr,
        "`ships` does not play: it plays only Battleship",
    );
    let summary = sandbox.csv("r/summary.csv");
    assert_eq!(column(&summary, "player"), ["sniper.sh", "veteran"]);
    assert_eq!(column(&summary, "forfeits"), ["0", "0"]);
    let weapons = sandbox.csv("r/weapons.csv");
    let fired = |side: &str| {
        let rows = weapons
            .iter()
            .zip(column(&weapons, "side"))
            .zip(column(&weapons, "kind"));
        let own = rows.filter(|((_, of), kind)| *of == side && *kind == "weapon");
        own.map(|((row, _), _)| row.number("shots")).sum::<f64>()
    };
    assert!(fired("a") == 0.0 && fired("b") > 0.0);
    assert_eq!(column(&sandbox.csv("r/bots.csv"), "player"), ["sniper.sh"]);
    assert_has(&sandbox.paste(&ended.stdout, "Replay:"), "Turn 2");
    assert_has(&sandbox.ok("replay r --game 7 --bots class"), "Turn 2");
    sandbox.refuses("replay r --game 7", "--bot");

    sandbox.write("class/ada.sh", script("fire", &choosing("[1, 2, 1]"), ""));
    sandbox.ok(&format!("{run} --out r --resume"));
    sandbox.ok(&format!("{run} --out again --threads 1"));
    sandbox.assert_same_csv("r", "again");
}

#[test]
fn each_fault_forfeits_and_the_game_replays_without_the_bot() {
    for (fault, reason) in [
        ("exit 3".to_owned(), "exited with status 3"),
        ("echo fire".to_owned(), "answered `fire`, not JSON"),
        (
            choosing("9"),
            "chose 9 for a `stance` whose choices were 0 to ",
        ),
        (choosing("[0, 1]"), "made 2 choices for a `stance`"),
        ("sleep 60".to_owned(), "gave no answer within"),
    ] {
        let sandbox = Sandbox::new();
        let fails_in_turn_3 = format!(
            r#"case $line in *'"turn":3,'*) {fault} ;; *) {} ;; esac"#,
            choosing("1")
        );
        sandbox.write("bot.sh", script("stance", &fails_in_turn_3, ""));
        let limit = if fault == "sleep 60" { "2" } else { "30" };
        let output = sandbox.ok(&format!(
            "{} --bot 'm=sh bot.sh' --games 1 --out r",
            DUEL.replace("30", limit)
        ));
        assert_has(&output, "m forfeited 1 game");
        assert_has(column(&sandbox.csv("r/forfeits.csv"), "reason")[0], reason);
        assert_eq!(column(&sandbox.csv("r/summary.csv"), "wins"), ["0", "1"]);
        sandbox.write("bot.sh", "exit 1");
        let replay = sandbox.paste(&output, "Replay:");
        assert_has(&replay, &format!("Side A forfeits: {reason}"));
        assert_has(&replay, "Side B wins after 3 turns.");
        assert_has(&sandbox.ok("replay r --game 0 --format html"), "forfeits");
    }
}

#[test]
fn a_bot_that_never_starts_is_disqualified_and_the_others_play_on() {
    let sandbox = Sandbox::new();
    sandbox.write("class/cy.sh", "echo no such module >&2; exit 1");
    sandbox.ok(&format!(
        "{DUEL} --bots class --tactic cy,cadet,veteran --games 20 --out r"
    ));
    let bots = sandbox.csv("r/bots.csv");
    assert_eq!(column(&bots, "forfeits"), ["40"]);
    assert_eq!(column(&bots, "disqualified"), ["true"]);
    assert_has(&sandbox.read("r/bots/cy.log"), "no such module");
}

#[test]
fn a_series_has_one_new_process_which_is_shown_the_game() {
    let sandbox = Sandbox::new();
    let listen = r#"printf '%s\n' "$line" >> heard.$$"#;
    sandbox.write("bot.sh", script("fire", &choosing(r#""veteran""#), listen));
    sandbox.ok(
        "mech 'Jenner JR7-D' --max-turns 12 --move-time 30 --bot 'm=exec sh bot.sh' \
         --games 4 --series 2 --threads 1 --out r",
    );
    let mut heard = sandbox.files(".");
    heard.retain(|name| name.starts_with("heard."));
    assert_eq!(heard.len(), 2);
    let lines = sandbox.read(&heard[0]);
    let message = |line| serde_json::from_str(line).unwrap();
    let messages: Vec<Value> = lines.lines().map(message).collect();
    let mut types: Vec<&str> = messages.iter().flat_map(|it| it["type"].as_str()).collect();
    types.dedup();
    assert_eq!(
        types,
        ["series", "game", "decide", "end", "game", "decide", "end"]
    );
    let (game, decision) = (&messages[1], &messages[2]);
    assert_eq!(game["map"]["hexes"].as_object().unwrap().len(), 16 * 17);
    assert_eq!(game["units"][1]["kind"], "mech");
    let (shot, jenner) = (&decision["choices"][1], &game["units"][0]);
    let weapon = &jenner["weapons"][shot["weapon"].as_u64().unwrap() as usize];
    assert_eq!(
        (&shot["heat"], &shot["target"]),
        (&weapon["heat"], &1.into())
    );
    assert_eq!(decision["units"][0]["structure"]["CT"], 11);
}

#[test]
fn a_bot_is_checked_and_refused_for_the_game_that_it_plays() {
    let sandbox = Sandbox::new();
    sandbox.write("mech.sh", script("strike", &choosing("1"), ""));
    sandbox.write(
        "moody.sh",
        script("stance", r#"echo "{\"choose\": $((n = n < 1))}""#, ""),
    );
    sandbox.write("typo.sh", script("shots", "", ""));
    sandbox.write(
        "ships.sh",
        "read -r line; echo ready shoot; cat > /dev/null",
    );
    let check = |arguments: &str| sandbox.run(&format!("check-bot --move-time 30 {arguments}"));
    let passed = check("'sh mech.sh' --game mech --rules core");
    assert_eq!(passed.status, Some(0));
    assert_has(
        &passed.stdout,
        "ok      fights with two units under core rules",
    );
    for (arguments, words) in [
        ("'sh moody.sh'", "played one seed in two ways"),
        (
            "'sh typo.sh'",
            "any of stealth, mover, move, stance, fire, strike",
        ),
        ("'sh ships.sh' --game mech", "plays only Battleship"),
        ("'sh mech.sh' --game naval", "plays only BattleTech"),
    ] {
        let ended = check(arguments);
        assert_eq!(ended.status, Some(1), "{arguments}");
        assert_has(&ended.stdout, words);
    }
    sandbox.refuses("check-bot 'sh mech.sh' --game mech --width 5", "--width");
    sandbox.refuses("naval --bot 'm=sh mech.sh'", "plays only BattleTech");
    sandbox.refuses(
        &format!("{DUEL} --bot 'm=sh ships.sh' --tactic m,ace"),
        "only Battleship",
    );
    sandbox.refuses(
        &format!("{DUEL} --bot 'ace=sh mech.sh' --tactic ace,cadet"),
        "another name",
    );
}
