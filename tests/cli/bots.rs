//! Users' bots, as real child processes. The bots are shell scripts, so nothing else is needed.

use std::process::Command;

use crate::background::{Running, wait_until};
use crate::sandbox::{Sandbox, assert_has, column};

const RULES: &str = "--width 3 --height 3 --fleet 2 --touching true";

/// Places at A1-B1, and shoots in reading order. `trouble` runs before its third shot of a game.
fn script(trouble: &str) -> String {
    format!(
        "#!/bin/sh
echo $$ >> pids
while read -r word rest; do
    case $word in
    cannonade) echo ready place shoot ;;
    game) set -- A1 B1 C1 A2 B2 C2 A3 B3 C3 ;;
    place) echo A1-B1 ;;
    shoot) if [ $1 = C1 ]; then {trouble}; fi; echo $1; shift ;;
    esac
done
"
    )
}

fn with_bot(trouble: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", script(trouble));
    sandbox
}

fn pids(sandbox: &Sandbox) -> Vec<String> {
    let pids = std::fs::read_to_string(sandbox.path("pids")).unwrap_or_default();
    pids.lines().map(str::to_owned).collect()
}

/// A process that has ended may linger as a zombie, where nobody collects orphans.
fn is_running(pid: &str) -> bool {
    let state = Command::new("ps")
        .args(["-o", "stat=", "-p", pid])
        .output()
        .unwrap();
    state
        .stdout
        .trim_ascii()
        .first()
        .is_some_and(|&state| state != b'Z')
}

#[test]
fn a_bot_places_and_shoots_with_one_process_for_each_worker() {
    let sandbox = with_bot(":");
    let run = format!(
        "naval {RULES} --bot 'mine=sh bot.sh' --move-time 30 --ai mine --placement mine,random --games 200 --per-game"
    );
    let output = sandbox.ok(&format!("{run} --threads 1 --out one"));
    assert_eq!(pids(&sandbox).len(), 1);
    sandbox.ok(&format!("{run} --threads 3 --out three"));
    assert!(pids(&sandbox).len() <= 4);
    assert!(!pids(&sandbox).iter().any(|pid| is_running(pid)));
    sandbox.assert_same_csv("one", "three");
    let summary = sandbox.csv("one/summary.csv");
    assert_eq!(
        (
            summary[0].number("shots_mean"),
            column(&summary, "forfeits")
        ),
        (2.0, vec!["0", "0"])
    );
    assert_has(&sandbox.paste(&output, "Replay:"), "B1");
}

#[test]
fn a_bot_is_told_the_rules_a_seed_of_its_own_and_every_result() {
    let sandbox = with_bot(":");
    sandbox.write("fleet.txt", "B1-C1");
    let rules = "--width 3 --height 3 --fleet 2 --placement file:path=fleet.txt";
    let bot = "--bot 'mine=tee -a heard | sh bot.sh' --move-time 30";
    sandbox.ok(&format!(
        "naval {rules} {bot} --ai mine --games 2 --threads 1 --per-game --out r"
    ));
    let heard = sandbox.read("heard");
    let lines: Vec<&str> = heard.lines().collect();
    let (seed, settings) = lines[1]
        .strip_prefix("game seed=")
        .unwrap()
        .split_once(' ')
        .unwrap();
    assert_eq!(
        settings,
        "width=3 height=3 fleet=2 touching=false extra_shot=true sunk=cells"
    );
    assert_eq!(lines[0], "cannonade 1");
    assert_eq!(
        lines[2..10],
        [
            "shoot",
            "miss A1",
            "shoot",
            "hit B1",
            "shoot",
            "sunk C1 2 B1-C1",
            "water A1 A2 B2 C2",
            "end"
        ]
    );
    assert!(!lines[10].contains(seed));
    assert_ne!(
        format!("s{:016x}", seed.parse::<u64>().unwrap()),
        sandbox.csv("r/games.csv")[0]["seed"]
    );
}

#[test]
fn a_bot_at_fault_forfeits_that_game_and_the_run_goes_on() {
    for (trouble, reason) in [
        ("exit 3", "exited with status 3"),
        ("kill -s KILL $$", "was ended by signal"),
        ("echo rubbish; continue", "`rubbish` is not a cell"),
        ("printf '\\033[2J\\377\\n'; continue", "is not a cell"),
        ("echo A1; continue", "shot at A1, which was already shot"),
        ("echo Z9; continue", "shot at Z9, which is off the board"),
        ("yes x | tr -d '\\n'", "wrote a line of over 8192 bytes"),
    ] {
        let sandbox = with_bot(trouble);
        let run = format!("naval {RULES} --bot 'mine=exec sh bot.sh' --move-time 30 --ai mine");
        let output = sandbox.ok(&format!("{run} --games 40 --per-game --threads 2 --out r"));
        assert!(!output.contains('\u{1b}'));
        let (forfeits, games) = (sandbox.csv("r/forfeits.csv"), sandbox.csv("r/games.csv"));
        // Only the fleet on A1-B1 is sunk before the third shot.
        assert!((25..40).contains(&forfeits.len()), "{trouble}");
        assert_eq!(
            sandbox.csv("r/summary.csv")[0].number("forfeits"),
            forfeits.len() as f64
        );
        for forfeit in &forfeits {
            assert_has(&forfeit["reason"], reason);
            assert_eq!(&games[forfeit.number("game") as usize]["shots"], "9");
        }
        assert!(pids(&sandbox).len() >= forfeits.len());
        assert!(!pids(&sandbox).iter().any(|pid| is_running(pid)));
        std::fs::remove_file(sandbox.path("bot.sh")).unwrap();
        assert_has(&sandbox.paste(&output, "Replay:"), reason);
    }
}

#[test]
fn a_bot_that_hangs_forfeits_and_all_that_it_started_is_ended() {
    let sandbox = with_bot("sleep 600 & echo $! >> pids; wait");
    sandbox.write("fleet.txt", "A3-B3");
    let bot = "--bot 'mine=sh bot.sh' --move-time 1 --placement file:path=fleet.txt";
    sandbox.ok(&format!("naval {RULES} {bot} --ai mine --games 2 --out r"));
    assert_eq!(
        column(&sandbox.csv("r/forfeits.csv"), "reason"),
        ["gave no answer within 1 s"; 2]
    );
    assert!(!pids(&sandbox).iter().any(|pid| is_running(pid)));
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_leaves_the_bots_group_is_ended_too() {
    let sandbox = with_bot("timeout 600 sleep 600 & echo $! >> pids; sleep 0.2");
    sandbox.ok(&format!(
        "naval {RULES} --bot 'mine=sh bot.sh' --move-time 30 --ai mine --games 2"
    ));
    assert!(pids(&sandbox).len() > 1);
    wait_until(|| !pids(&sandbox).iter().any(|pid| is_running(pid)));
}

#[test]
fn a_run_that_goes_on_with_another_bot_says_so() {
    let sandbox = with_bot(":");
    let bot = |command| format!("--bot 'mine={command} bot.sh' --move-time 30");
    sandbox.ok(&format!(
        "naval {RULES} {} --ai mine --games 4 --out r",
        bot("sh")
    ));
    assert_has(
        &sandbox.read("r/report.html"),
        "(cd .. &amp;&amp; cannonade run ./r --out ./r/again '--bot=mine=sh bot.sh' --move-time=30)",
    );
    let resume = |command, games| {
        sandbox
            .run(&format!("run r --resume --games {games} {}", bot(command)))
            .stderr
    };
    assert!(!resume("sh", 6).contains("warning"));
    assert_has(&resume("exec sh", 8), "the results mix them");
}

#[test]
fn an_interruption_does_not_wait_for_a_bots_greeting() {
    let sandbox = Sandbox::new();
    let running = Running::spawn(
        &mut sandbox.command("naval --bot 'mine=echo $$ > pids; sleep 600' --move-time 600"),
    );
    wait_until(|| !pids(&sandbox).is_empty());
    assert_eq!(running.stop("INT").status, Some(130));
    assert!(!is_running(&pids(&sandbox)[0]));
}

#[test]
fn a_forfeited_duel_of_bots_replays_from_its_stored_moves() {
    let sandbox = with_bot("exit 1");
    sandbox.write(
        "other.sh",
        script(":")
            .replace("A1-B1", "B3-C3")
            .replace("-- A1 B1", "-- A2 B2"),
    );
    let bots = "--bot 'one=sh bot.sh' --bot 'two=sh other.sh' --move-time 30";
    sandbox.write(
        "duel.toml",
        "game = 'naval'\nrules = { width = 3, height = 3, fleet = [2], touching = true }\n\
         player = [{ ai = 'one', placement = 'one' }, { ai = 'two', placement = 'two' }]",
    );
    sandbox.ok(&format!("run duel.toml {bots} --games 2 --out r"));
    assert_eq!(column(&sandbox.csv("r/summary.csv"), "wins"), ["0", "2"]);
    for game in [0, 1] {
        let replay = format!("replay r --game {game} --format jsonl");
        assert_eq!(sandbox.ok(&replay), sandbox.ok(&format!("{replay} {bots}")));
    }
}

#[test]
fn no_file_can_start_a_program() {
    let sandbox = with_bot(":");
    sandbox.ok(&format!(
        "naval {RULES} --bot 'mine=sh bot.sh' --move-time 30 --ai mine --games 4 --out r"
    ));
    std::fs::remove_file(sandbox.path("pids")).unwrap();
    sandbox.refuses("replay r --game 0", "--bot");
    sandbox.refuses("run r", "--bot");
    sandbox.ok("report r");
    sandbox.write("a.toml", "game = 'naval'\nbot = 'mine=sh bot.sh'");
    sandbox.refuses("run a.toml", "unknown key `bot`");
    sandbox.write("b.toml", "game = 'naval'\nais = ['sh bot.sh']");
    sandbox.refuses("run b.toml", "unknown AI");
    assert_eq!(pids(&sandbox), [""; 0]);
}

#[test]
fn a_folder_of_bots_meets_the_three_levels() {
    let sandbox = Sandbox::new();
    for (name, trouble) in [("class/ada lovelace.sh", ":"), ("class/bo", "exit 1")] {
        sandbox.write(name, script(trouble));
    }
    sandbox.write("class/notes.txt", "no bot");
    let ended = sandbox.run(&format!(
        "naval {RULES} --bots class --move-time 30 --mode duel --games 20 --out r"
    ));
    assert_has(&ended.stderr, "notes.txt: it is not a program");
    let ratings = sandbox.csv("r/ratings.csv");
    let mut players = column(&ratings, "player");
    players.sort_unstable();
    assert_eq!(
        players,
        ["ada lovelace", "admiral", "bo", "captain", "sailor"]
    );
    let summary = sandbox.csv("r/summary.csv");
    assert!(
        summary
            .iter()
            .any(|row| &row["player"] == "bo" && &row["placement"] == "bo")
    );
}

#[test]
fn a_bot_takes_part_in_a_comparison() {
    let sandbox = with_bot("exit 1");
    sandbox.ok(&format!(
        "compare {RULES} --bot 'mine=sh bot.sh' --move-time 30 --a mine --b density --expect b --allow-forfeits"
    ));
}

#[test]
fn a_bad_bot_flag_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("naval --bot 'python3 bot.py'", "needs a name and a command");
    sandbox.refuses("naval --bot Admiral=true", "that is a built-in strategy");
    sandbox.refuses("naval --bot a=true --bot A=true", "another has that name");
    sandbox.refuses("naval --bot a,b=true", "may not be empty or hold");
    sandbox.refuses("naval --bots nowhere", "nowhere: cannot read this folder");
    sandbox.refuses("naval --bot a=no-such-program", "its command was not found");
    let (shooter, placer) = ("--bot 'a=echo ready shoot'", "--bot 'a=echo ready place'");
    sandbox.refuses(&format!("naval {shooter} --placement a"), "only shoots");
    sandbox.refuses(&format!("naval {placer} --ai a"), "only places");
    sandbox.refuses(&format!("run mech-duel {shooter}"), "only Battleship");
    sandbox.refuses("naval --move-time 2", "no `--bot` or `--bots` is given");
    sandbox.refuses("naval --start-time 2", "no `--bot` or `--bots` is given");
    assert!(!sandbox.path("results").exists());
}

#[test]
fn no_bot_outlives_a_run_that_is_interrupted_or_killed() {
    for (signal, status) in [("INT", Some(130)), ("KILL", None)] {
        let sandbox = with_bot("sleep 600 & echo $! >> pids; touch asleep; wait");
        let run =
            format!("naval {RULES} --bot 'mine=sh bot.sh' --move-time 600 --ai mine --threads 1");
        let running = Running::spawn(&mut sandbox.command(&run));
        wait_until(|| sandbox.path("asleep").exists());
        assert_eq!(running.stop(signal).status, status);
        wait_until(|| !pids(&sandbox).iter().any(|pid| is_running(pid)));
    }
}

#[test]
fn check_bot_names_what_a_bot_gets_wrong() {
    let sandbox = with_bot(":");
    let ended = sandbox.run("check-bot 'sh bot.sh' --move-time 30");
    assert_eq!(ended.status, Some(1));
    assert_has(&ended.stdout, "ok      answers the greeting");
    assert_has(
        &ended.stdout,
        "FAILED  places under hasbro rules: the fleet must have 1 of length 5, not 0",
    );
    assert_has(
        &sandbox.run("check-bot 'echo hello'").stdout,
        "answered the greeting with `hello`",
    );
    assert_has(
        &sandbox.run("check-bot no-such-program").stdout,
        "its command was not found",
    );
}

#[test]
fn a_bot_that_never_answers_is_disqualified_and_the_others_play_on() {
    let silent_after_greeting = "read line; echo ready shoot; cat > /dev/null";
    for (bot, limit, starts) in [
        ("cat > /dev/null", "--start-time 0.2", 1),
        (silent_after_greeting, "--move-time 0.05", 5),
    ] {
        let sandbox = Sandbox::new();
        let bot = format!("--bot 'mine=echo $$ >> pids; {bot}' {limit}");
        let ended = sandbox.run(&format!(
            "naval {RULES} {bot} --ai mine,sailor --games 5000 --threads 1 --out r"
        ));
        assert_eq!((ended.status, pids(&sandbox).len()), (Some(0), starts));
        assert_eq!(ended.stderr.matches("`mine` is disqualified").count(), 1);
        assert_has(&ended.stderr, "flushing");
        assert_eq!(
            column(&sandbox.csv("r/summary.csv"), "forfeits"),
            ["5000", "0"]
        );
        assert_has(
            &sandbox.csv("r/forfeits.csv")[9]["reason"],
            "was disqualified: it gave no answer",
        );
    }
}

#[test]
fn a_bot_that_always_crashes_is_not_started_for_every_game() {
    for (command, starts) in [("exit 1", 5), ("read line; echo ready shoot; exit 1", 100)] {
        let sandbox = Sandbox::new();
        let bot = format!("--bot 'mine=echo $$ >> pids; {command}' --move-time 30");
        let ended = sandbox.run(&format!(
            "naval {RULES} {bot} --ai mine --games 5000 --threads 1"
        ));
        assert_has(&ended.stderr, "it exited with status 1");
        assert_eq!(pids(&sandbox).len(), starts);
    }
}

#[test]
fn a_bot_may_take_longer_to_load_than_to_move() {
    let sandbox = with_bot(":");
    sandbox.ok(&format!("naval {RULES} --bot 'mine=sleep 4.2; exec sh bot.sh' --ai mine --games 4 --threads 1 --out r"));
    assert_eq!(column(&sandbox.csv("r/summary.csv"), "forfeits"), ["0"]);
}

#[test]
fn every_program_of_a_folder_gets_a_name_that_works() {
    let sandbox = Sandbox::new();
    for name in ["Smith, John.sh", "random.sh", "ada", "ada.sh", "a:b.sh"] {
        sandbox.write(&format!("class/{name}"), script(":"));
    }
    let run = format!("naval {RULES} --bots class --move-time 30 --games 2");
    sandbox.ok(&format!(
        "{run} --ai 'Smith John,random.sh,ada,ada.sh,a b,random' --out r"
    ));
    assert_eq!(column(&sandbox.csv("r/summary.csv"), "forfeits"), ["0"; 6]);
    assert_has(
        &sandbox.run(&run).stderr,
        "Smith, John.sh plays as `Smith John`",
    );
}

#[test]
fn check_bot_tries_only_the_rules_that_it_is_given() {
    let checked = with_bot(":").ok(&format!("check-bot 'sh bot.sh' --move-time 30 {RULES}"));
    assert_has(&checked, "ok      shoots under house rules (3x3");
}

#[test]
fn forfeits_fail_a_gate_unless_they_are_allowed() {
    let sandbox = Sandbox::new();
    let gate = "compare --bot n=false --bot o=false --a n --b o --expect a,equal --out r --force";
    let ended = sandbox.run(gate);
    assert_eq!(ended.status, Some(3));
    assert_has(&ended.stderr, "`--allow-forfeits`");
    let row = &sandbox.csv("r/comparison.csv")[0];
    assert_eq!([&row["forfeits_a"], &row["forfeits_b"]], [&row["games"]; 2]);
    sandbox.ok(&format!("{gate} --allow-forfeits"));
}

#[test]
fn a_player_who_forfeits_is_named_first_and_is_no_close_rival() {
    let output = Sandbox::new().ok("naval --ai density,bad --bot bad=false --games 50");
    let told = "\nbad forfeited 50 games (the first: was disqualified: it exited with status 1). \
        See forfeits.csv.\ndensity sinks a fleet fastest";
    assert_has(&output, told);
}

#[test]
fn a_bot_sails_its_own_fleet_in_a_duel_unless_it_is_given_another() {
    let sandbox = with_bot(":");
    for (flags, placements) in [
        ("--mode duel --ai m,captain", ["m", "random"]),
        ("--ai captain --against m", ["random", "m"]),
        ("--mode duel --ai m:blunder=0.5,captain", ["m", "random"]),
        ("--ai captain --against m/edge", ["random", "edge"]),
        (
            "--mode duel --ai m,captain --placement random",
            ["random", "random"],
        ),
        ("--ai m,captain", ["random", "random"]),
    ] {
        sandbox.ok(&format!(
            "naval {RULES} --bot 'm=sh bot.sh' --move-time 30 {flags} --games 2 --out r --force"
        ));
        assert_eq!(
            column(&sandbox.csv("r/summary.csv"), "placement"),
            placements,
            "{flags}"
        );
    }
}

#[test]
fn a_bot_blunders_like_any_ai_and_is_not_blamed_for_it() {
    let sandbox = with_bot(":");
    let run =
        format!("naval {RULES} --bot 'mine=sh bot.sh' --move-time 30 --placement mine --games 300");
    let output = sandbox.ok(&format!(
        "{run} --ai 'mine,MINE:blunder=.3,mine:blunder=1' --out r"
    ));
    let summary = sandbox.csv("r/summary.csv");
    assert_eq!(
        column(&summary, "ai"),
        ["mine", "mine:blunder=0.3", "mine:blunder=1"]
    );
    assert_eq!(column(&summary, "forfeits"), ["0"; 3]);
    let [plain, weaker, blind] = [0, 1, 2].map(|row| summary[row].number("shots_mean"));
    // Shots at random need 2 * 10 / 3 for two cells of nine.
    assert!(plain == 2.0 && (2.3..4.0).contains(&weaker) && (blind - 20.0 / 3.0).abs() < 0.4);
    sandbox.paste(&output, "Replay:");
    sandbox.ok(&format!(
        "{run} --ai mine --sweep blunder=0.3,1 --out swept"
    ));
    assert_eq!(
        column(&sandbox.csv("swept/summary.csv"), "shots_mean"),
        column(&summary[1..], "shots_mean")
    );
    sandbox.refuses(
        &format!("{run} --ai mine:blundr=1"),
        "did you mean `blunder`?",
    );
}

#[test]
fn shards_of_different_bots_do_not_merge() {
    let sandbox = with_bot(":");
    sandbox.write("copy.sh", script(":"));
    let shard = |index: u32, file: &str, flag: &str| {
        let bot = format!("--bot 'x=sh {file}' --move-time 30");
        sandbox.ok(&format!(
            "naval {RULES} {bot} --ai x --games 4 --shard {index}/2 --out {index} {flag}"
        ));
    };
    shard(1, "bot.sh", "");
    shard(2, "copy.sh", "");
    sandbox.ok("merge 1 2 --out whole");
    sandbox.write("bot.sh", script("true"));
    shard(2, "bot.sh", "--force");
    sandbox.refuses("merge 1 2 --out mixed", "the program of a bot differs");
}
