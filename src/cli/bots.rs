//! Users' own bots: the flags that bring them in, and `check-bot`. These flags are the only way
//! to make the program run another, so no file can.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::{Failure, Status, console};
use crate::arena::Guests;
use crate::arena::plan::{Kind, Plan, Player};
use crate::bot::{self, Bot, CommandLine, Roles, Terms};
use crate::naval::{AIS, PLACEMENTS};
use crate::problem::{Problem, excerpt};
use crate::report::text::{argument, path_argument};
use crate::scenario::{Given, Mode, NavalDraft, NavalPlayerDraft, files, values};

const MOST_BOTS: usize = 200;
const DEFAULT_MOVE_TIME: f64 = 1.0;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Your own Battleship bots")]
pub struct BotFlags {
    /// A program that plays under this name, as an AI or a placement; the shell runs COMMAND
    #[arg(long, value_name = "NAME=COMMAND")]
    bot: Vec<String>,
    /// A folder of programs, each of which plays under its file's name
    #[arg(long, value_name = "DIR")]
    bots: Vec<PathBuf>,
    #[command(flatten)]
    time: MoveTime,
}

#[derive(Args, Clone, Default)]
struct MoveTime {
    /// A bot that takes longer over a move forfeits the game [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    move_time: Option<f64>,
}

fn seconds(text: &str) -> Result<f64, Problem> {
    let seconds = values::positive(text)?;
    let is_sane = (0.001..=3600.0).contains(&seconds);
    is_sane
        .then_some(seconds)
        .ok_or_else(|| Problem::new("it must be from 0.001 to 3600"))
}

impl MoveTime {
    fn terms(&self, is_heard: bool) -> Terms {
        Terms {
            time_for_a_move: Duration::from_secs_f64(self.move_time.unwrap_or(DEFAULT_MOVE_TIME)),
            is_heard,
        }
    }
}

/// The bots of one command. Dropping it ends their processes.
#[derive(Default)]
pub struct Bots {
    bots: Vec<(String, Bot)>,
    /// The flags that brought them, for commands that the user may paste.
    pub flags: String,
}

impl BotFlags {
    /// Enters the bots among the guests. None is started before it is needed.
    pub fn enter(&self, guests: &mut Guests, is_heard: bool) -> Result<Bots, Problem> {
        let commands = self.commands()?;
        if commands.len() > MOST_BOTS {
            return Err(Problem::new(format!(
                "there are more than {MOST_BOTS} bots"
            )));
        }
        let mut bots = Vec::new();
        for (name, command) in commands {
            check_name(&name, guests)?;
            let bot = Bot::new(command, self.time.terms(is_heard))?;
            guests.ais.insert(name.clone(), bot.ai());
            guests.placements.insert(name.clone(), bot.placement());
            bots.push((name, bot));
        }
        let flags = (self
            .bot
            .iter()
            .map(|bot| format!(" --bot {}", argument(bot))))
        .chain(
            self.bots
                .iter()
                .map(|folder| format!(" --bots {}", path_argument(folder))),
        )
        .chain(
            self.time
                .move_time
                .map(|seconds| format!(" --move-time {seconds}")),
        );
        Ok(Bots {
            bots,
            flags: flags.collect(),
        })
    }

    fn commands(&self) -> Result<Vec<(String, CommandLine)>, Problem> {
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
            commands.push((name.trim().to_owned(), bot::through_shell(command)));
        }
        for folder in &self.bots {
            let before = commands.len();
            for (path, command) in bot::bots_in(folder)? {
                match command {
                    Some(command) => commands.push((files::stem(&path), command)),
                    None => console::warn(format_args!(
                        "skipped {}: it is not a program",
                        path.display()
                    )),
                }
            }
            if commands.len() == before {
                return Err(Problem::new("this folder holds no program").in_file(folder.display()));
            }
        }
        Ok(commands)
    }
}

fn check_name(name: &str, guests: &Guests) -> Result<(), Problem> {
    let mut taken = guests.ais.keys().chain(guests.placements.keys());
    let fault = if name.is_empty() || name.contains([',', '/', ':']) {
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

impl Bots {
    /// Where the command line lists no AIs or no placements, enters there the bots that it does
    /// not name, beside the usual ones.
    pub fn join(&self, draft: &mut NavalDraft, against: Option<&str>) {
        let listed = draft.ais.iter().chain(&draft.placements);
        let named: Vec<&str> = (listed.map(|given| given.value.as_str()))
            .chain(against.into_iter().flat_map(|player| player.split('/')))
            .collect();
        let is_named = |name: &str| named.iter().any(|it| it.trim().eq_ignore_ascii_case(name));
        // One that does not say what it can do is left to forfeit as a shooter.
        let mute = Roles {
            places: false,
            shoots: true,
        };
        let unnamed = self.bots.iter().filter(|(name, _)| !is_named(name));
        let (shooters, placers): (Vec<_>, Vec<_>) = unnamed
            .map(|(name, bot)| (Given::typed(name), bot.roles().unwrap_or(mute)))
            .partition(|(_, roles)| roles.shoots);
        if draft.placements.is_empty() && !placers.is_empty() {
            draft
                .placements
                .push(Given::typed(NavalDraft::DEFAULT_PLACEMENT));
            draft
                .placements
                .extend(placers.into_iter().map(|(name, _)| name));
        }
        if !draft.ais.is_empty() || shooters.is_empty() {
            return;
        }
        let usual = NavalDraft::DEFAULT_AIS.map(|name| (Given::typed(name), mute));
        let everyone = shooters.into_iter().chain(usual);
        let is_duel = draft.mode == Some(Mode::Duel) || draft.mode.is_none() && against.is_some();
        if is_duel && draft.placements.is_empty() {
            draft
                .players
                .extend(everyone.map(|(ai, roles)| NavalPlayerDraft {
                    name: Some(ai.value.clone()),
                    placement: roles.places.then(|| ai.clone()),
                    ai,
                }));
        } else {
            draft.ais.extend(everyone.map(|(ai, _)| ai));
        }
    }

    /// A bot that has no part in the plan is most likely a slip.
    pub fn check_seated(&self, plan: &Plan) -> Result<(), Problem> {
        for (name, _) in &self.bots {
            if plan.kind() == Kind::Mech {
                return Err(Problem::unsupported("bots play only Battleship"));
            }
            let plays = |it: &Player| it.strategy.label == *name || it.placement_label() == name;
            if !plan.players.iter().any(plays) {
                console::warn(format_args!(
                    "the bot `{name}` does not play: name it as an AI or a placement"
                ));
            }
        }
        Ok(())
    }
}

/// Check a Battleship bot against the protocol
#[derive(Args)]
#[command(after_help = "\
It plays a few games under three rule sets, twice over, and shows the bot's standard error.

Example:
  cannonade check-bot \"python3 examples/bot.py\"")]
pub struct CheckBot {
    /// The command that starts the bot; the shell runs it
    command: String,
    #[command(flatten)]
    time: MoveTime,
}

impl CheckBot {
    pub fn run(self) -> Result<(), Failure> {
        let (command, mut faults) = (bot::through_shell(&self.command), 0);
        let mut printed = Ok(());
        bot::inspect(&command, self.time.terms(true), |trial, outcome| {
            faults += usize::from(outcome.is_err());
            let line = match outcome {
                Ok(()) => format!("ok      {trial}\n"),
                Err(problem) => format!("FAILED  {trial}: {problem}\n"),
            };
            if printed.is_ok() {
                printed = console::print(&line);
            }
        })?;
        printed?;
        if faults > 0 {
            return Err(Failure::Reported(Status::Failed));
        }
        console::print("The bot keeps to the protocol.\n")
    }
}
