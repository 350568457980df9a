//! Bad input is refused before the first game, by place and cause, with status 2.

use crate::sandbox::{Sandbox, assert_has, column, records};

#[test]
fn a_fault_in_a_scenario_is_told_with_its_line() {
    let naval = [
        ("gmaes = 5", "unknown key `gmaes`; did you mean `games`?"),
        ("games = 5\nGames = 6", "`Games` is given twice"),
        ("games = 1.000", "`games`: `1.000` is not a number of games"),
        (
            "ais = ['sailor',\n'admrial']",
            "unknown AI `admrial`; did you mean `admiral`?",
        ),
        (
            "ais = ['sailor:focus=2']",
            "`focus` of `sailor` must be a number from 0 to 1",
        ),
        ("ais = []", "`ais` is empty"),
        (
            "placements = ['file:path=none.txt']",
            "cannot read `none.txt`",
        ),
        ("map = 'open'", "unknown key `map`"),
        (
            "[rules]\nwidht = 8",
            "unknown key `widht`; did you mean `width`?",
        ),
        (
            "rules = { width = 4, height = 4, fleet = [5] }",
            "a ship of length 5 does not fit",
        ),
        (
            "rules = { width = 6, height = 6 }",
            "the fleet does not fit",
        ),
        (
            "sweep = { fokus = '0..1' }",
            "unknown parameter of the first player (`sailor`) `fokus`",
        ),
        (
            "mode = 'solo'\nagainst = 'captain'",
            "solo games have no opponent",
        ),
    ];
    let mech = [
        ("units = []", "`units` is empty"),
        (
            "units = ['Atlas AS7-X']",
            "unknown unit `Atlas AS7-X`; did you mean `Atlas AS7-D`?",
        ),
        ("units = ['none.mtf']", "cannot read `none.mtf`"),
        (
            "units = [{ unit = 'Atlas AS7-D', gunnery = 9 }]",
            "`gunnery`: `9` is not a whole number from 0 to 8",
        ),
        (
            "units = 'Atlas AS7-D'\ntactic = 'vetran'",
            "unknown tactic `vetran`; did you mean `veteran`?",
        ),
    ];
    let naval = naval.map(|(text, cause)| (format!("game = 'naval'\n{text}"), cause));
    let sides = "game = 'mech'\n[[side]]\nunits = 'Locust LCT-1V'\n[[side]]";
    let mech = mech.map(|(text, cause)| (format!("{sides}\n{text}"), cause));
    let sandbox = Sandbox::new();
    for (text, cause) in naval.into_iter().chain(mech) {
        sandbox.write("bad.toml", &text);
        sandbox.refuses(
            "run bad.toml",
            &format!("bad.toml:{}: {cause}", text.lines().count()),
        );
    }
    for (text, words) in [
        ("", "bad.toml:1: a scenario begins with `game"),
        (
            "game: naval",
            "bad.toml:1: key with no value, expected `=`, in `game: naval`",
        ),
        ("game = 'naval'\nais = [“admiral”]", "use straight quotes"),
        (
            "game = 'mech'\nmap = \"maps\\valley.board\"",
            "write a Windows path in 'single quotes'",
        ),
        ("PK\u{3}\u{4}\0\0\u{8}", "it is not a text file"),
    ] {
        sandbox.write("bad.toml", text);
        sandbox.refuses("run bad.toml", words);
    }
    assert_eq!(sandbox.files(""), ["bad.toml"]);
}

#[test]
fn a_bad_call_is_told_with_its_cause() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("naval --games -5", "not a number of games"),
        ("naval --seed s123", "16 hex digits"),
        ("naval --mode duel --ai admiral", "at least two players"),
        ("naval --shard 0/4", "I from 1 to N"),
        ("naval --shard 1/4 --precision 0.1", "cannot be used with"),
        (
            "run naval-house-rules --shard 1/4",
            "cannot go with `--shard`",
        ),
        ("naval --shard 1/4 --seed random", "must share one seed"),
        ("run naval-level", "did you mean `naval-levels`?"),
        (
            "run naval-levels --map woods",
            "the BattleTech flags do not apply",
        ),
        ("mech 'Atlas AS7-D'", "at least two players"),
        (
            "mech 'Atlas AS7-D' 'Atlas AS7-D' --tactic cadet,cadet,cadet",
            "3 values for 2 sides",
        ),
        (
            "replay naval-levels --game 0 --matchup 99",
            "there is no matchup 99",
        ),
        ("compare --a admiral --b edge", "must be of one kind"),
        ("compare --a vetran --b cadet", "did you mean `veteran`?"),
        (
            "tune naval-levels --param focus=0..2",
            "from 0 to 1, not `2`",
        ),
        (
            "tune naval-levels --param focus=0..1 --target shots_men=65",
            "did you mean `shots_mean`?",
        ),
    ] {
        sandbox.refuses(arguments, words);
    }
    assert_eq!(sandbox.files(""), [""; 0]);
}

#[test]
fn a_job_past_a_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.toml", vec![b'#'; 17 << 20]);
    let crowd = ["admiral"; 400].join(",");
    let horde = ["Locust LCT-1V"; 99].join(" + ");
    for (arguments, words) in [
        ("run huge.toml", "over the limit of 16 MB"),
        ("naval --games 2e12", "from 1 to 1e12"),
        ("naval --width 27", "from 1 to 26"),
        ("naval --threads 0", "from 1 to 4096"),
        ("naval --sweep focus=0..1/0.0001", "more than 1000 values"),
        (
            "naval --sweep focus=0..1/0.002 --sweep blunder=0..1/0.002",
            "more than 50000 matchups",
        ),
        (
            &format!("naval --mode duel --ai {crowd}"),
            "more than 50000 matchups",
        ),
        (&format!("mech '{horde}' 'Atlas AS7-D'"), "36"),
        ("run mech-duel --max-turns 1001", "from 1 to 1000"),
    ] {
        sandbox.refuses(arguments, words);
    }
}

/// Permissions do not bind root, so these folders cannot be written by anyone.
#[test]
fn a_folder_that_cannot_be_written_is_refused_before_the_first_game() {
    let sandbox = Sandbox::new();
    sandbox.write("results", "a file");
    let closed = cfg!(target_os = "linux").then_some("--out /proc");
    for out in ["", "--out results", "--out results/inner"]
        .into_iter()
        .chain(closed)
    {
        for job in [
            "naval",
            "compare --a admiral --b sailor",
            "tune naval-levels --param focus=0..1",
        ] {
            sandbox.refuses(&format!("{job} {out}"), "cannot write to the folder");
        }
    }
    assert_eq!(sandbox.read("results"), "a file");
}

#[test]
fn check_has_a_row_for_every_file_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("good.toml", "game = 'naval'");
    sandbox.write("bad.toml", "game = 'naval'\nais = 'nobody'");
    sandbox.write(
        "own.toml",
        include_str!("../../scenarios/designs/hunchback-lasers.toml"),
    );
    sandbox.write("fleets.txt", sandbox.ok("layouts --count 2"));
    sandbox.write("new.mms", "MMSVersion: 3");
    let ended = sandbox.run("check good.toml bad.toml own.toml fleets.txt new.mms none.mtf --csv");
    assert_eq!(ended.status, Some(2));
    assert!(
        ended
            .stdout
            .starts_with("file,status,name,tons,bv,message\n")
    );
    let rows = records(&ended.stdout);
    assert_eq!(
        column(&rows, "status"),
        ["ok", "invalid", "ok", "ok", "unsupported", "invalid"]
    );
    assert_has(&rows[1]["message"], "bad.toml:2: unknown AI `nobody`");
    assert_eq!(&rows[2]["tons"], "50");
    assert_has(&sandbox.ok("check good.toml own.toml"), "2 of 2 load");
}
