//! The command line: one file for each command. Only this layer prints or picks an exit status.

mod bots;
mod call;
mod commands;
mod flags;
mod help;
mod jobs;
mod ui;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::bots::Bots;
use self::call::Call;
#[cfg(fuzzing)]
pub(crate) use self::commands::play::shipyard::Shipyard;
use self::commands::{analyse, balance, exploit, mech, naval, pick, play};
use self::commands::{
    check, check_bot, compare, convert, layouts, list, manual, merge, replay, report, run, tune,
};
use self::flags::bots::BotFlags;
use self::ui::console;
#[cfg(feature = "embedding")]
pub(crate) use self::ui::host::Host;
use self::ui::host::with_host;
use crate::arena::ExternalPlayers;
use crate::base::problem::Problem;
use crate::scenario::files;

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
    Exploit(exploit::Exploit),
    Analyse(analyse::Analyse),
    Balance(balance::Balance),
    Pick(pick::Pick),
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
    external: ExternalPlayers,
}

/// What every command may need.
struct Context {
    external: ExternalPlayers,
    bots: Bots,
    call: Call,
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
        self.external
            .insert(name, crate::naval::Ai::custom(factory));
        self
    }

    /// Enters a Battleship placement.
    #[must_use]
    pub fn placement<P: crate::naval::Placer + 'static>(
        mut self,
        name: &str,
        factory: impl Fn() -> P + Send + Sync + 'static,
    ) -> Cli {
        self.external
            .insert(name, crate::naval::Placement::custom(factory));
        self
    }

    /// Enters a BattleTech tactic.
    #[must_use]
    pub fn tactic<T: crate::mech::Tactic + 'static>(
        mut self,
        name: &str,
        factory: impl Fn() -> T + Send + Sync + 'static,
    ) -> Cli {
        self.external
            .insert(name, crate::mech::AgentFactory::custom(factory));
        self
    }

    /// Enters a tactic that makes every decision itself.
    #[cfg(feature = "embedding")]
    pub(crate) fn agent(mut self, name: &str, agent: crate::mech::AgentFactory) -> Cli {
        self.external.insert(name, agent);
        self
    }

    /// Carries out one command, given as the program's name and then its arguments. It prints as
    /// the program does, and a command that plays games takes over Ctrl-C.
    pub fn run(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        /// What Linux gives the main thread, where Windows gives an eighth.
        const STACK: usize = 8 << 20;
        if !cfg!(windows) {
            return ExitCode::from(self.status_of(arguments));
        }
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        let status = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(STACK);
            match thread.spawn_scoped(scope, || self.status_of(&arguments)) {
                Ok(thread) => thread.join().unwrap_or(Status::Failed as u8),
                Err(_) => self.status_of(&arguments),
            }
        });
        ExitCode::from(status)
    }

    pub(crate) fn status_of(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
        let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
        let mut program = help::grouped(Arguments::command());
        let parsed = program
            .try_get_matches_from_mut(&arguments)
            .and_then(|matches| {
                let words = arguments.iter().map(|it| it.to_string_lossy().into_owned());
                Ok((
                    Arguments::from_arg_matches(&matches)?.command,
                    Call::new(words.collect(), &program, &matches),
                ))
            });
        let (command, call) = match parsed {
            Ok(parsed) => parsed,
            Err(error) => {
                if with_host(|host| host.notes.push(error.to_string())).is_none() {
                    let _ = error.print();
                }
                let status = if error.use_stderr() {
                    Status::BadInput
                } else {
                    Status::Done
                };
                return status as u8;
            }
        };
        let (status, problem) = match self.carry_out(command, call) {
            Ok(()) => (Status::Done, None),
            Err(Failure::Input(problem)) => (Status::BadInput, Some(problem)),
            Err(Failure::Running(problem)) => (Status::Failed, Some(problem)),
            Err(Failure::Reported(status)) => (status, None),
        };
        for fault in problem.iter().flat_map(Problem::each) {
            console::note(format_args!("error: {fault}"));
        }
        status as u8
    }

    fn carry_out(&self, command: Command, call: Call) -> Result<(), Failure> {
        crate::base::cpu::allowed()?;
        // What an earlier command of this process read is no concern of this one.
        files::take_files_read();
        let mut external = self.external.clone();
        let shows_stderr = matches!(command, Command::Replay(_));
        let bots = command
            .bots()
            .map(|flags| flags.enter(&mut external, shows_stderr));
        let mut bots = bots.transpose()?.unwrap_or_default();
        if !matches!(
            command,
            Command::Replay(_) | Command::Analyse(_) | Command::Check(_)
        ) {
            bots.greet(&mut external)?;
        }
        let context = Context {
            bots,
            external,
            call,
        };
        let outcome = command.carry_out(&context);
        context.bots.warn_of_disqualified();
        outcome
    }
}

impl Command {
    fn bots(&self) -> Option<&BotFlags> {
        match self {
            Command::Run(command) => Some(&command.bots),
            Command::Naval(command) => Some(&command.bots),
            Command::Mech(command) => Some(&command.bots),
            Command::Replay(command) => Some(&command.bots),
            Command::Compare(command) => Some(&command.bots),
            Command::Tune(command) => Some(&command.bots),
            Command::Check(command) => Some(&command.bots),
            Command::Exploit(command) => Some(&command.bots),
            Command::Analyse(command) => Some(&command.bots),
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
            Command::Balance(command) => command.run(context),
            Command::Pick(command) => command.run(context),
            Command::Exploit(command) => command.run(context),
            Command::Analyse(command) => command.run(context),
            Command::Merge(command) => command.run(context),
            Command::Report(command) => command.run(context),
            Command::Check(command) => command.run(context),
            Command::CheckBot(command) => command.run(context),
            Command::Play(command) => command.run(context),
            Command::List(command) => command.run(context),
            Command::Convert(command) => command.run(context),
            Command::Layouts(command) => command.run(context),
            Command::Completions(command) => command.run(),
            Command::Manual(command) => command.run(),
        }
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn every_command_has_an_example_that_parses() {
        Arguments::command().debug_assert();
        for command in Arguments::command().get_subcommands() {
            // The test of flags finds them through the help.
            assert!(!command.is_hide_set() && !command.get_arguments().any(clap::Arg::is_hide_set));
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
