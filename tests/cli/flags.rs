//! No flag is accepted and then ignored.
//!
//! The commands and their flags come from clap's own help, so a new one fails here until it has a
//! call in `CALLS` or a sample in `SAMPLES`. Each flag is then added to each call of its command,
//! and must change what happens or be refused.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};

use crate::sandbox::{Ended, Sandbox, flat_board, in_project};

/// A call for each way in which a command can be used.
const CALLS: &[&str] = &[
    "run naval-levels --games 2",
    "run mech.toml --games 2",
    "run stored",
    "run stored --resume",
    "run naval-levels --replay se9fd6049d65af21f",
    "run stored --replay se9fd6049d65af21f",
    "naval --games 2",
    "naval --games 2 --mode duel",
    "naval --replay se9fd6049d65af21f",
    "mech 'Locust LCT-1V' 'Jenner JR7-D' --games 2 --max-turns 2",
    "mech built-in --games 2 --max-turns 1 --against 'Locust LCT-1V' --tactic cadet",
    "mech 'Locust LCT-1V' 'Jenner JR7-D' 'Atlas AS7-D' --max-turns 2 --replay se9fd6049d65af21f",
    "replay stored --game 0",
    "replay naval-levels --seed 5",
    "replay mech.toml --game 0",
    "compare --a admiral --b sailor --games 2",
    "compare --a edge --b centre --games 2",
    "compare mech.toml --a cadet --b turret --games 2",
    "tune --param blunder=0..1 --games 2",
    "tune mech.toml --param heat_limit=0..9 --games 2",
    "exploit --ai sailor --games 2 --count 1",
    "analyse position.txt --width 5 --height 5 --fleet 3,2",
    "analyse position.txt --game 0 --width 5 --height 5 --fleet 3,2",
    "analyse tiny --game 0",
    "balance 'Locust LCT-1V' 'Hunchback HBK-4G' --games 2 --tactic cadet",
    "pick --bv 2000 --size 2 --from built-in --games 2 --max-turns 2",
    "play --seed 2 --placement file:path=fleet.txt",
    "merge shard --out merged",
    "report stored",
    "check mech.toml",
    "check naval-levels",
    "check stored",
    "check own.toml",
    "check fleet.txt",
    "check odd.board",
    "check-bot 'sh bot.sh' --rules classic",
    "list",
    "list ais",
    "list units",
    "list scenarios mech-duel",
    "layouts --count 3",
    "convert fight.mms",
    "completions bash",
    "manual",
];

/// Each flag, values for it, and what else must be given for it to matter.
const SAMPLES: &[(&str, &[&str], &str)] = &[
    ("--a", &["captain", "cluster", "dummy"], ""),
    ("--against", &["density", "Panther PNT-9R"], ""),
    ("--ai", &["density"], ""),
    (
        "--allow-forfeits",
        &[],
        "--bot mute=true --a mute --b sailor --expect undecided",
    ),
    ("--approximate", &[], "--map odd.board"),
    ("--b", &["captain", "cluster", "dummy"], ""),
    ("--boards", &["empty"], ""),
    ("--bot", &["mute=true"], ""),
    ("--bots", &["class"], ""),
    ("--bv", &["500..900"], ""),
    ("--by", &["skill", "unit"], ""),
    ("--count", &["2"], ""),
    ("--csv", &[], ""),
    ("--expect", &["equal"], ""),
    ("--extra-shot", &["false"], ""),
    ("--fleet", &["3,2"], ""),
    ("--force", &[], "--out used"),
    ("--format", &["json", "jsonl"], ""),
    ("--fresh-seeds", &[], ""),
    ("--from", &["units"], ""),
    ("--game", &["1"], ""),
    ("--games", &["1"], ""),
    ("--height", &["11"], ""),
    ("--map", &["woods"], ""),
    ("--margin", &["0.25"], ""),
    ("--matchup", &["2"], ""),
    ("--max-turns", &["3"], ""),
    ("--mode", &["duel"], ""),
    ("--move-time", &["7"], ""),
    ("--name", &["Jenner"], ""),
    ("--opponents", &["3"], ""),
    ("--out", &["other"], ""),
    ("--param", &["blunder=0..0.5", "aggression=1..2"], ""),
    ("--per-game", &[], ""),
    ("--placement", &["spread"], ""),
    ("--precision", &["0.0001"], "--games 300 --margin 0.9"),
    ("--quiet", &[], ""),
    ("--record", &["other"], ""),
    ("--replay", &["5"], ""),
    ("--resume", &[], "--out used"),
    ("--review", &[], ""),
    ("--robust", &[], ""),
    ("--rules", &["hasbro", "standard"], ""),
    ("--salvo", &["2"], ""),
    ("--save", &["other"], ""),
    ("--seed", &["4"], ""),
    ("--series", &["2"], ""),
    ("--shard", &["1/2"], ""),
    ("--side", &["Atlas AS7-D"], ""),
    ("--size", &["1"], ""),
    ("--skill", &["1/2"], ""),
    ("--skip-unsupported", &[], "--side mixed.mul"),
    ("--start-time", &["7"], ""),
    ("--sunk", &["length"], ""),
    ("--sweep", &["blunder=0,1", "heat_limit=0,9"], ""),
    ("--tactic", &["brawler"], ""),
    ("--target", &["accuracy=0.3"], ""),
    ("--tech", &["clan"], ""),
    ("--kind", &["vtol"], ""),
    ("--threads", &["67"], ""),
    ("--tons", &["25..35"], ""),
    ("--touching", &["true"], ""),
    ("--unit-bv", &["500..900"], ""),
    ("--units", &["units"], ""),
    ("--victory", &["crippled"], ""),
    ("--width", &["11"], ""),
    ("--year", &["2500..2600"], ""),
];

/// Flags that set a limit or allow something, and so change nothing in a call that does not need it.
fn is_idle_limit(call: &str, flag: &str) -> bool {
    match flag {
        // One game takes one thread, and shows no progress.
        "--threads" | "--quiet" => call.contains("--replay"),
        // The tests of bots show these at work.
        "--move-time" | "--start-time" => call.starts_with("check-bot"),
        "--approximate" => ["check mech.toml", "check own.toml"].contains(&call),
        // These calls have nothing to skip. The tests of forces show it at work in a file.
        "--skip-unsupported" => ["check", "convert", "mech", "balance", "pick"]
            .iter()
            .any(|it| call.starts_with(it)),
        "--units" => call == "check own.toml",
        _ => false,
    }
}

/// The words before the first flag, and each flag with its value.
#[derive(Clone, PartialEq)]
struct Call(Vec<String>, BTreeMap<String, Option<String>>);

impl Call {
    fn parse(text: &str) -> Call {
        let (mut call, mut flag) = (Call(Vec::new(), BTreeMap::new()), None);
        for word in shlex::split(text).unwrap() {
            if word.starts_with("--") {
                call.1.insert(flag.insert(word).clone(), None);
            } else if let Some(flag) = &flag {
                call.1.insert(flag.clone(), Some(word));
            } else {
                call.0.push(word);
            }
        }
        call
    }

    fn with(&self, flags: impl IntoIterator<Item = (String, Option<String>)>) -> Call {
        Call(
            self.0.clone(),
            self.1.clone().into_iter().chain(flags).collect(),
        )
    }

    fn text(&self) -> String {
        let flags = self
            .1
            .iter()
            .flat_map(|(flag, value)| [flag].into_iter().chain(value));
        shlex::try_join(self.0.iter().chain(flags).map(String::as_str)).unwrap()
    }
}

/// The first word of each line of `help` that starts with `prefix`.
fn listed<'a>(help: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = help.lines().filter_map(|line| line.strip_prefix("  "));
    let entries = lines.filter_map(move |line| line.get(if prefix.is_empty() { 0 } else { 4 }..));
    entries
        .filter(move |it| it.starts_with(prefix) && !it.starts_with(' '))
        .filter_map(|it| it.split(' ').next())
}

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    let sides =
        "side = [{ units = 'Locust LCT-1V' }, { units = 'Jenner JR7-D' }, { each = 'built-in' }]";
    sandbox.write(
        "mech.toml",
        format!(
            "game = 'mech'\ntactic = 'veteran@1'\nmax_turns = 1\nfilter.tons = '..20'\n{sides}"
        ),
    );
    sandbox.write("own.toml", "base = 'Locust LCT-1V'\nmodel = 'X'");
    sandbox.write(
        "units/drayman.mtf",
        fs::read(in_project("tests/fixtures/units/Drayman DRM-1.mtf")).unwrap(),
    );
    sandbox.write("bot.sh", "while read -r word rest; do case $word in cannonade) echo ready place ;; place) echo A1 ;; esac; done");
    sandbox.write("odd.board", flat_board("geyser:1"));
    sandbox.write("boards/odd.board", flat_board("geyser:1"));
    sandbox.write("empty/notes.txt", "no boards");
    sandbox.write("mixed.mul", "<unit><entity chassis='Locust' model='LCT-1V'/><entity chassis='Squad' type='Leg'/></unit>");
    let units = "Unit_A_1=Locust LCT-1V,Ann,4,5\nUnit_B_1=Jenner JR7-D,Bob,4,5";
    sandbox.write(
        "fight.mms",
        format!("MMSVersion=1\nMaps=odd\nFactions=A,B\nLocation_A=N\nLocation_B=S\n{units}"),
    );
    sandbox.write("class/mute.py", "pass");
    let (_, script) = crate::play::sure_win(&sandbox, "hard");
    sandbox.write("script", script);
    sandbox.write("position.txt", "miss B2\nhit C3");
    sandbox.ok("naval --games 2 --width 5 --height 5 --fleet 3,2 --out tiny");
    sandbox.ok("naval --games 3 --out original");
    sandbox.ok("naval --games 3 --shard 1/1 --out shard");
    sandbox
}

/// All that a user could see of a call, less its timing and the commands that echo its flags.
fn outcome(sandbox: &Sandbox, call: &Call) -> (Option<i32>, Vec<String>) {
    let outputs = ["results", "stored", "used", "merged", "other", "home"];
    for path in outputs.map(|it| sandbox.path(it)) {
        let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
    }
    for (name, bytes) in sandbox.contents("original") {
        sandbox.write(&format!("stored/{name}"), bytes);
    }
    let run = |call: &Call| {
        let mut command = sandbox.command(&call.text());
        command
            .env("HOME", sandbox.path("home"))
            .env("XDG_DATA_HOME", sandbox.path("home"));
        Ended::from(
            command
                .stdin(File::open(sandbox.path("script")).unwrap())
                .output()
                .unwrap(),
        )
    };
    if call.1.get("--out") == Some(&Some("used".to_owned())) {
        run(call);
    }
    let ended = run(call);
    let is_telling = |line: &&str| !line.starts_with("Played:") && !line.starts_with("Replay");
    let mut seen: Vec<String> = (ended.stdout + &ended.stderr)
        .lines()
        .filter(is_telling)
        .map(str::to_owned)
        .collect();
    seen.push(sandbox.path("other").exists().to_string());
    fs::create_dir_all(sandbox.path("results")).unwrap();
    for folder in sandbox.files("results") {
        let tables = sandbox
            .contents(&format!("results/{folder}"))
            .into_iter()
            .filter(|it| it.0.ends_with(".csv"));
        seen.extend(tables.map(|it| String::from_utf8(it.1).unwrap()));
    }
    (ended.status, seen)
}

/// What is wrong with the flags of one command.
fn faults_of(command: &str) -> Vec<String> {
    let sandbox = with_inputs();
    let help = sandbox.ok(&format!("{command} -h"));
    let flags: BTreeSet<&str> = listed(&help, "--")
        .filter(|&flag| flag != "--help")
        .collect();
    let calls: Vec<Call> = CALLS
        .iter()
        .map(|it| Call::parse(it))
        .filter(|it| it.0[0] == command)
        .collect();
    assert!(!calls.is_empty(), "`{command}` has no call");
    let (mut faults, mut outcomes) = (Vec::new(), BTreeMap::new());
    for &flag in &flags {
        let Some(&(_, values, setup)) = SAMPLES.iter().find(|sample| sample.0 == flag) else {
            faults.push(format!("`{flag}` has no sample"));
            continue;
        };
        let mut setup = Call::parse(setup).1;
        setup.retain(|flag, _| flags.contains(&**flag));
        let values: Vec<_> = values
            .iter()
            .map(|it| Some(it.to_string()))
            .chain(values.is_empty().then_some(None))
            .collect();
        for (call, value) in calls
            .iter()
            .flat_map(|call| values.iter().map(move |value| (call, value)))
        {
            let without = call.with(setup.clone());
            let with = without.with([(flag.to_owned(), value.clone())]);
            if with == without || is_idle_limit(&without.text(), flag) {
                continue;
            }
            let found = outcome(&sandbox, &with);
            if found.0 != Some(2)
                && found
                    == *outcomes
                        .entry(without.text())
                        .or_insert_with(|| outcome(&sandbox, &without))
            {
                faults.push(format!("`{flag}` is ignored in: {}", with.text()));
            }
        }
    }
    // A call that is itself refused would hide everything.
    for call in calls.iter().filter(|call| {
        !call.text().contains("odd.board")
            && !call.text().contains("mixed.mul")
            && command != "convert"
    }) {
        let (status, seen) = outcome(&sandbox, call);
        assert_ne!(status, Some(2), "{}: {seen:?}", call.text());
    }
    faults
}

#[test]
fn every_flag_of_every_command_has_an_effect_or_is_refused() {
    let help = Sandbox::new().ok("-h");
    let indented = help[..help.find("Options:").unwrap()]
        .lines()
        .filter(|line| line.starts_with("  "));
    let commands = Vec::from_iter(indented.filter_map(|line| line.split_whitespace().next()));
    assert!(commands.len() >= 18, "{help}");
    let faults: Vec<String> = std::thread::scope(|scope| {
        let checks: Vec<_> = commands
            .iter()
            .map(|command| scope.spawn(|| faults_of(command)))
            .collect();
        checks
            .into_iter()
            .flat_map(|check| check.join().unwrap())
            .collect()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
