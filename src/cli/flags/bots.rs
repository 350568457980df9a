//! The flags that bring in users' own bots. No file can make the program run another.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use clap::Args;

use crate::arena::ExternalPlayers;
use crate::arena::plan::Plan;
use crate::base::problem::{Problem, excerpt};
use crate::bot::{self, Bot, CommandLine, Roles, Terms};
use crate::cli::ui::{console, signals};
use crate::cli::{Failure, Status};
use crate::games::naval::Battleship;
use crate::games::naval::scenario::{Mode, NavalDraft, NavalPlayerDraft};
use crate::naval::{AIS, Ai, PLACEMENTS, Placement};
use crate::scenario::Syntax;
use crate::scenario::{Given, files, values};

const MAX_BOTS: usize = 200;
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
pub struct MoveTime {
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
    pub fn terms(&self, is_heard: bool) -> Terms {
        Terms {
            time_for_a_move: Duration::from_secs_f64(self.move_time.unwrap_or(DEFAULT_MOVE_TIME)),
            is_heard,
        }
    }
}

/// The bots of one command. Dropping it ends their processes.
#[derive(Default)]
pub struct Bots {
    bots: Vec<Entrant>,
    /// The arguments that brought them, for commands that the user may paste.
    pub flags: Vec<String>,
}

struct Entrant {
    name: String,
    bot: Bot,
    /// Whether it came by `--bot`. One bad file of a folder must not stop a whole class.
    is_typed: bool,
    /// Unknown until it has answered the greeting.
    roles: Option<Roles>,
}

impl BotFlags {
    /// Enters the bots among the external. None is started before it is needed.
    pub fn enter(&self, external: &mut ExternalPlayers, is_heard: bool) -> Result<Bots, Problem> {
        let commands = self.commands()?;
        if commands.len() > MAX_BOTS {
            return Err(Problem::new(format!("there are more than {MAX_BOTS} bots")));
        }
        let mut bots = Vec::new();
        for (name, command, file) in commands {
            let in_its_file = |problem: Problem| {
                file.iter()
                    .fold(problem, |it, file| it.in_file(file.display()))
            };
            check_name(&name, external).map_err(in_its_file)?;
            let bot = Bot::new(command, self.time.terms(is_heard))?;
            external.insert(&name, bot.ai());
            external.insert(&name, bot.placement());
            bots.push(Entrant {
                name,
                bot,
                is_typed: file.is_none(),
                roles: None,
            });
        }
        let flags = (self.bot.iter().map(|bot| format!("--bot={bot}")))
            .chain(
                self.bots
                    .iter()
                    .map(|folder| format!("--bots={}", folder.display())),
            )
            .chain(
                self.time
                    .move_time
                    .map(|seconds| format!("--move-time={seconds}")),
            );
        Ok(Bots {
            bots,
            flags: flags.collect(),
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
            let before = commands.len();
            for (path, command) in bot::bots_in(folder)? {
                match command {
                    Some(command) => commands.push((files::stem(&path), command, Some(path))),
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

fn check_name(name: &str, external: &ExternalPlayers) -> Result<(), Problem> {
    let mut taken = external
        .names::<Ai>()
        .into_iter()
        .chain(external.names::<Placement>());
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

impl Entrant {
    fn greet_all(entrants: &[Entrant]) -> Result<Vec<Result<Roles, Problem>>, Failure> {
        let interrupted = signals::interruption();
        thread::scope(|scope| {
            let greetings: Vec<_> = entrants
                .iter()
                .map(|it| scope.spawn(|| it.bot.roles()))
                .collect();
            while !greetings.iter().all(|greeting| greeting.is_finished()) {
                if interrupted.load(Ordering::Relaxed) {
                    entrants.iter().for_each(|entrant| entrant.bot.stop());
                    return Err(Failure::Reported(Status::Interrupted));
                }
                thread::sleep(Duration::from_millis(1));
            }
            Ok(greetings
                .into_iter()
                .map(|it| it.join().expect("a greeting does not panic"))
                .collect())
        })
    }
}

impl Bots {
    /// Starts each bot and learns its roles, so that a slip is found before the first game. One
    /// that starts but does not answer is left to forfeit.
    pub fn greet(&mut self) -> Result<(), Failure> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        for entrants in self.bots.chunks_mut(cores) {
            for (answer, entrant) in Entrant::greet_all(entrants)?.into_iter().zip(entrants) {
                let name = &entrant.name;
                match answer {
                    Ok(roles) => entrant.roles = Some(roles),
                    Err(problem) if problem.is_unsupported() && entrant.is_typed => {
                        return Err(Problem::new(format!("the bot `{name}` {problem}")).into());
                    }
                    Err(problem) => console::warn(format_args!(
                        "the bot `{name}` {problem}; it forfeits each game in which it does so (see `check-bot`)"
                    )),
                }
            }
        }
        Ok(())
    }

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
        let unnamed = self.bots.iter().filter(|it| !is_named(&it.name));
        let (shooters, placers): (Vec<_>, Vec<_>) = unnamed
            .map(|it| (Given::typed(&it.name), it.roles.unwrap_or(mute)))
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

    /// Refuses a seat that a bot has said it cannot fill, and warns of a bot that has none.
    pub fn check_seated(&self, plan: &Plan) -> Result<(), Problem> {
        for Entrant { name, roles, .. } in &self.bots {
            let shoots = plan.players.iter().any(|it| it.strategy.label == *name);
            let places = plan.players.iter().any(|it| it.placement_label() == name);
            let fault = match roles {
                _ if plan.setting.game() != Battleship.name() => {
                    "cannot play here: bots play only Battleship"
                }
                Some(roles) if shoots && !roles.shoots => "only places, so it cannot be an AI",
                Some(roles) if places && !roles.places => {
                    "only shoots, so it cannot be a placement"
                }
                _ if shoots || places => continue,
                _ => {
                    console::warn(format_args!(
                        "the bot `{name}` does not play: name it as an AI or a placement"
                    ));
                    continue;
                }
            };
            return Err(Problem::new(format!("the bot `{name}` {fault}")));
        }
        Ok(())
    }
}
