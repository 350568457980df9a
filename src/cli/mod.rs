//! The command line: one file for each command. Only this layer prints or picks an exit status.

mod batch;
mod bots;
mod check;
mod check_bot;
mod compare;
mod console;
mod convert;
mod flags;
mod keeper;
mod layouts;
mod list;
mod manual;
mod mech;
mod merge;
mod naval;
mod play;
mod progress;
mod replay;
mod report;
mod resume;
mod run;
mod signals;
mod tune;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::bots::{BotFlags, Bots};
#[cfg(fuzzing)]
pub(crate) use self::play::shipyard::Shipyard;
use crate::arena::Guests;
use crate::base::problem::Problem;

/// Plays millions of seeded Battleship and BattleTech games, and reports their statistics.
#[derive(Parser)]
#[command(
    name = "cannonade",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  cannonade naval
  cannonade mech \"Hunchback HBK-4G\" \"Marauder MAD-3R\"
  cannonade run mech-heat-study
  cannonade replay results/naval-1 --matchup 3 --game 0"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Naval(naval::Naval),
    Mech(mech::Mech),
    Replay(replay::Replay),
    Compare(compare::Compare),
    Tune(tune::Tune),
    Play(play::Play),
    Merge(merge::Merge),
    Report(report::Report),
    Check(check::Check),
    CheckBot(check_bot::CheckBot),
    List(list::List),
    Layouts(layouts::Layouts),
    Convert(convert::Convert),
    Completions(manual::Completions),
    Manual(manual::Manual),
}

/// The `cannonade` command line, with any strategies of your own entered beside the built-in ones.
///
/// What a `factory` makes may play many games on one thread, so it must not carry anything from one
/// game to the next if its games are to replay. A name may hide a built-in one.
#[derive(Clone, Default)]
pub struct Cli {
    guests: Guests,
}

/// What every command may need.
struct Context {
    guests: Guests,
    bots: Bots,
    /// The program as it was called, and its arguments.
    command: Vec<String>,
}

/// Why a command did not end with status 0.
enum Failure {
    /// Bad input, found before the first game.
    Input(Problem),
    Running(Problem),
    /// The command has already said what is wrong.
    Reported(Status),
}

#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    Unexpected = 3,
    Interrupted = 130,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Failure {
        Failure::Input(problem)
    }
}

impl Cli {
    /// The program with only its built-in strategies.
    #[must_use]
    pub fn new() -> Cli {
        Cli::default()
    }

    /// Enters a Battleship AI.
    #[must_use]
    pub fn ai<S: crate::naval::Shooter + 'static>(
        mut self,
        name: &str,
        factory: impl Fn() -> S + Send + Sync + 'static,
    ) -> Cli {
        self.guests
            .ais
            .insert(name.to_owned(), crate::naval::Ai::custom(factory));
        self
    }

    /// Enters a Battleship placement.
    #[must_use]
    pub fn placement<P: crate::naval::Placer + 'static>(
        mut self,
        name: &str,
        factory: impl Fn() -> P + Send + Sync + 'static,
    ) -> Cli {
        self.guests
            .placements
            .insert(name.to_owned(), crate::naval::Placement::custom(factory));
        self
    }

    /// Enters a BattleTech tactic.
    #[must_use]
    pub fn tactic<T: crate::mech::Tactic + 'static>(
        mut self,
        name: &str,
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Cli {
        self.guests
            .tactics
            .insert(name.to_owned(), crate::mech::AgentFactory::custom(factory));
        self
    }

    /// Carries out one command, given as the program's name and then its arguments. It prints as
    /// the program does, and a command that plays games takes over Ctrl-C.
    pub fn run(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        let command = match Arguments::try_parse_from(&arguments) {
            Ok(parsed) => parsed.command,
            Err(error) => {
                let _ = error.print();
                let status = if error.use_stderr() {
                    Status::BadInput
                } else {
                    Status::Done
                };
                return ExitCode::from(status as u8);
            }
        };
        let (status, problem) = match self.carry_out(command, &arguments) {
            Ok(()) => (Status::Done, None),
            Err(Failure::Input(problem)) => (Status::BadInput, Some(problem)),
            Err(Failure::Running(problem)) => (Status::Failed, Some(problem)),
            Err(Failure::Reported(status)) => (status, None),
        };
        if let Some(problem) = problem {
            console::note(format_args!("error: {problem}"));
        }
        ExitCode::from(status as u8)
    }

    fn carry_out(&self, command: Command, arguments: &[OsString]) -> Result<(), Failure> {
        let mut guests = self.guests.clone();
        let is_heard = matches!(command, Command::Replay(_));
        let bots = command
            .bots()
            .map(|flags| flags.enter(&mut guests, is_heard));
        let mut bots = bots.transpose()?.unwrap_or_default();
        if !matches!(command, Command::Replay(_) | Command::Check(_)) {
            bots.greet()?;
        }
        let words = arguments.iter().map(|it| it.to_string_lossy().into_owned());
        command.carry_out(&Context {
            bots,
            guests,
            command: words.collect(),
        })
    }
}

impl Command {
    fn bots(&self) -> Option<&BotFlags> {
        match self {
            Command::Run(command) => Some(&command.bots),
            Command::Naval(command) => Some(&command.bots),
            Command::Replay(command) => Some(&command.bots),
            Command::Compare(command) => Some(&command.bots),
            Command::Tune(command) => Some(&command.bots),
            Command::Check(command) => Some(&command.bots),
            _ => None,
        }
    }

    fn carry_out(self, context: &Context) -> Result<(), Failure> {
        match self {
            Command::Run(command) => command.run(context),
            Command::Naval(command) => command.run(context),
            Command::Mech(command) => command.run(context),
            Command::Replay(command) => command.run(context),
            Command::Compare(command) => command.run(context),
            Command::Tune(command) => command.run(context),
            Command::Merge(command) => command.run(context),
            Command::Report(command) => command.run(context),
            Command::Check(command) => command.run(context),
            Command::CheckBot(command) => command.run(),
            Command::Play(command) => command.run(context),
            Command::List(command) => command.run(context),
            Command::Layouts(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Manual(command) => command.run(),
        }
    }
}

impl Context {
    /// The start of a command that the user can paste: this program, as they called it.
    fn program(&self) -> String {
        crate::report::text::argument(&self.command[0]).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_an_example_that_parses() {
        Arguments::command().debug_assert();
        for command in Arguments::command().get_subcommands() {
            let help = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            let examples: Vec<&str> = help
                .lines()
                .filter(|it| it.starts_with("  cannonade"))
                .collect();
            assert!(
                !examples.is_empty(),
                "{} has no example",
                command.get_name()
            );
            for example in examples {
                let words = shlex::split(example.split(" > ").next().unwrap()).unwrap();
                assert!(Arguments::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
