//! The flags that bring in users' own bots. No file can make the program run another.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use crate::arena::ExternalPlayers;
use crate::base::problem::{Problem, excerpt};
use crate::bot::{self, Bot, CommandLine, Options};
use crate::cli::bots::{Bots, Entrant};
use crate::cli::ui::console;
use crate::mech::{AgentFactory, TACTICS};
use crate::naval::{AIS, Ai, PLACEMENTS, Placement};
use crate::scenario::{files, find_strategy, values};

const MAX_BOTS: usize = 200;
const DEFAULT_MOVE_TIME: f64 = 1.0;
/// Enough to load a large library on a busy machine.
const DEFAULT_START_TIME: f64 = 15.0;
/// A bot that is given longer for a move than for starting gets that long, and this, to start.
const START_MARGIN: f64 = 3.0;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Your own bots")]
pub struct BotFlags {
    /// A program that plays under this name, as an AI, a placement or a tactic; the shell runs COMMAND
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,
    /// A folder of programs, each of which plays under its file's name
    #[arg(long, value_name = "DIR")]
    bots: Vec<PathBuf>,
    #[command(flatten)]
    time: TimeLimits,
}

#[derive(Args, Clone, Default)]
pub struct TimeLimits {
    /// A bot that takes longer over a move forfeits the game [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<f64>,
    /// How long a bot may take to load and answer the greeting [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    start_time: Option<f64>,
}

fn seconds(text: &str) -> Result<f64, Problem> {
    let seconds = values::positive(text)?;
    let is_sane = (0.001..=3600.0).contains(&seconds);
    is_sane
        .then_some(seconds)
        .ok_or_else(|| Problem::new("it must be from 0.001 to 3600"))
}

impl TimeLimits {
    pub fn options(&self, shows_stderr: bool) -> Options {
        let move_time = self.move_time.unwrap_or(DEFAULT_MOVE_TIME);
        let start_time =
            (self.start_time).unwrap_or(DEFAULT_START_TIME.max(move_time + START_MARGIN));
        Options {
            start_time: Duration::from_secs_f64(start_time),
            move_time: Duration::from_secs_f64(move_time),
            shows_stderr,
        }
    }

    /// The flags that were given.
    fn flags(&self) -> impl Iterator<Item = String> {
        let limits = [
            ("move-time", self.move_time),
            ("start-time", self.start_time),
        ];
        (limits.into_iter()).filter_map(|(flag, seconds)| Some(format!("--{flag}={}", seconds?)))
    }
}

impl BotFlags {
    /// Enters the bots among the external players. None is started before it is needed.
    pub fn enter(
        &self,
        external: &mut ExternalPlayers,
        shows_stderr: bool,
    ) -> Result<Bots, Problem> {
        let commands = self.commands()?;
        if commands.len() > MAX_BOTS {
            return Err(Problem::new(format!("there are more than {MAX_BOTS} bots")));
        }
        if let (true, Some(flag)) = (commands.is_empty(), self.time.flags().next()) {
            let message =
                format!("`{flag}` is a limit for bots, but no `--bot` or `--bots` is given");
            return Err(Problem::new(message));
        }
        let (mut bots, mut fingerprints) = (Vec::new(), BTreeSet::new());
        for (mut name, command, file) in commands {
            match (check_name(&name, external), &file) {
                (Ok(()), _) => {}
                (Err(problem), None) => return Err(problem),
                (Err(_), Some(file)) => {
                    name = usable_name(file, |name| check_name(name, external).is_ok());
                    console::note(format_args!("{} plays as `{name}`", file.display()));
                }
            }
            fingerprints.insert(format!("{name}={}", bot::fingerprint(&command)));
            let bot = Bot::new(command, self.time.options(shows_stderr));
            external.insert(&name, bot.ai());
            external.insert(&name, bot.placement());
            let tactic = tactic_name(&name, file.as_deref(), external);
            if let Some(tactic) = &tactic {
                external.insert(tactic, bot.tactic());
            }
            bots.push(Entrant::new(name, tactic, bot, file.is_none()));
        }
        let flags = (self.bot.iter().map(|bot| format!("--bot={bot}")))
            .chain(
                self.bots
                    .iter()
                    .map(|folder| format!("--bots={}", folder.display())),
            )
            .chain(self.time.flags());
        Ok(Bots {
            entrants: bots,
            flags: flags.collect(),
            fingerprints,
        })
    }

    /// Each bot's name and command, and its file if it came from a folder.
    fn commands(&self) -> Result<Vec<(String, CommandLine, Option<PathBuf>)>, Problem> {
        let mut commands = Vec::new();
        for text in &self.bot {
            let parts = text
                .split_once('=')
                .filter(|(_, command)| !command.trim().is_empty());
            let (name, command) = parts.ok_or_else(|| {
                Problem::new(format!(
                    "`--bot {}` needs a name and a command, as in --bot mine=\"python3 bot.py\"",
                    excerpt(text)
                ))
            })?;
            commands.push((name.trim().to_owned(), bot::through_shell(command), None));
        }
        for folder in &self.bots {
            for (path, command) in programs_in(folder)? {
                commands.push((files::stem(&path), command, Some(path)));
            }
        }
        Ok(commands)
    }
}

/// Each program of a folder with its command, after a warning of each other file.
pub fn programs_in(folder: &Path) -> Result<Vec<(PathBuf, CommandLine)>, Problem> {
    let mut programs = Vec::new();
    for (path, command) in bot::bots_in(folder)? {
        match command {
            Some(command) => programs.push((path, command)),
            None => console::warn(format_args!(
                "skipped {}: it is not a program",
                path.display()
            )),
        }
    }
    if programs.is_empty() {
        return Err(Problem::new("this folder holds no program").in_file(folder.display()));
    }
    Ok(programs)
}

fn check_name(name: &str, external: &ExternalPlayers) -> Result<(), Problem> {
    let mut taken = (external.names::<Ai>().into_iter()).chain(external.names::<Placement>());
    let fault = if name.trim().is_empty() || name.contains([',', '/', ':']) {
        "a name may not be empty or hold `,`, `/` or `:`"
    } else if AIS.parse(name).is_ok()
        || PLACEMENTS.parse(name).is_ok()
        || name.eq_ignore_ascii_case("file")
    {
        "that is a built-in strategy"
    } else if taken.any(|other| other.eq_ignore_ascii_case(name)) {
        "another has that name"
    } else {
        return Ok(());
    };
    Err(Problem::new(format!(
        "a bot cannot be called `{}`: {fault}",
        excerpt(name)
    )))
}

/// A Battleship bot may be called `sniper`, so a name that a tactic has is not refused outright.
fn tactic_name(name: &str, file: Option<&Path>, external: &ExternalPlayers) -> Option<String> {
    let tactics = external.names::<AgentFactory>();
    let is_free = |name: &str| find_strategy(name, &TACTICS, &tactics).is_err();
    match is_free(name) {
        true => Some(name.to_owned()),
        false => Some(usable_name(file?, is_free)),
    }
}

/// A name for a file's bot where the file's own will not do: without the marks that lists and
/// parameters use, and if that is taken, with the file's ending or a number.
fn usable_name(file: &Path, is_free: impl Fn(&str) -> bool) -> String {
    let clean = |name: &str| {
        let words = name
            .split([',', '/', ':', ' '])
            .filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    let whole = clean(&file.file_name().unwrap_or_default().to_string_lossy());
    let numbered = (2..).map(|number| format!("{whole} ({number})"));
    let mut names = [clean(&files::stem(file)), whole.clone()]
        .into_iter()
        .chain(numbered);
    names
        .find(|name| is_free(name))
        .expect("the numbers do not end")
}
