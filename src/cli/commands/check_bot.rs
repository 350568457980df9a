//! `check-bot`: a bot against the protocol.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::base::problem::Problem;
use crate::base::text::{counted, one_line};
use crate::bot::{self, CommandLine, Options, Trials};
use crate::cli::flags::bots::{TimeLimits, programs_in};
use crate::cli::flags::{BoardFlags, NavalRuleFlags};
use crate::cli::ui::console;
use crate::cli::{Context, Failure, Status};
use crate::games::mech::scenario::mech_values;
use crate::games::naval::report::naval_rules_in_words;

const ADVICE: &str = "\
A bot must flush its output after each line, and go on reading after `end`.
To see what it was told, start it as `tee heard.txt | COMMAND`.
To try a bot under only the rules that it was written for, give them, as in `--rules classic`.
";

/// Check a bot against the protocol
#[derive(Args)]
#[command(after_help = "\
It plays a few games several times each, and shows the bot's standard error. It tries several
rule sets, or only the one that the rule flags give.

Examples:
  cannonade check-bot \"python3 examples/bot.py\"
  cannonade check-bot \"python3 examples/bot.py\" --rules hasbro
  cannonade check-bot \"python3 examples/mech_bot.py\" --game mech
  cannonade check-bot --bots class")]
pub struct CheckBot {
    /// The command that starts the bot; the shell runs it
    #[arg(required_unless_present = "bots", conflicts_with = "bots")]
    command: Option<String>,
    /// Check each program in this folder
    #[arg(long, value_name = "DIR")]
    bots: Option<PathBuf>,
    /// The game that it must play; with `mech`, --rules is primer, standard or core [default: those
    /// that the bot names]
    #[arg(long, value_enum, ignore_case = true)]
    game: Option<Game>,
    #[command(flatten)]
    time: TimeLimits,
    #[command(flatten)]
    rules: NavalRuleFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Game {
    /// Battleship
    Naval,
    /// BattleTech
    Mech,
}

impl CheckBot {
    fn trials(&self, context: &Context) -> Result<Trials, Problem> {
        let mut trials = Trials::usual()?;
        match (self.game, context.call.first_of::<NavalRuleFlags>()) {
            (None, None) => {}
            (Some(Game::Naval), None) => trials.mech.clear(),
            (Some(Game::Mech), _) => {
                (context.call).refuse::<BoardFlags>("it is a rule of Battleship")?;
                trials.naval.clear();
                if let Some(name) = &self.rules.rules {
                    trials.mech = vec![mech_values::rule_set(name)?];
                }
            }
            (_, Some(_)) => {
                let (_, rules) = self.rules.draft()?.setting()?;
                let name = match rules.settings().preset_name() {
                    Some(name) => format!("{name} rules"),
                    None => naval_rules_in_words(rules.settings()),
                };
                trials.naval = vec![(name, rules)];
                trials.adds_claimed_rules = false;
                trials.mech.clear();
            }
        }
        Ok(trials)
    }

    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let trials = &self.trials(context)?;
        let options = self.time.options(true);
        let Some(folder) = &self.bots else {
            let command = bot::through_shell(self.command.as_deref().unwrap_or_default());
            return match passes(&command, options, trials)? {
                true => console::print("The bot keeps to the protocol.\n"),
                false => failure(""),
            };
        };
        let (programs, mut failed) = (programs_in(folder)?, Vec::new());
        for (path, command) in &programs {
            let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy());
            console::print(&format!("{name}\n"))?;
            if !passes(command, options, trials)? {
                failed.push(name);
            }
            console::print("\n")?;
        }
        let all = counted(programs.len() as u64, "bot");
        match failed.len() {
            0 => console::print(&format!("{all} checked, and all keep to the protocol.\n")),
            count => failure(&format!(
                "{all} checked, and {count} failed: {}\n",
                failed.join(", ")
            )),
        }
    }
}

/// Prints a line for each trial.
fn passes(command: &CommandLine, options: Options, trials: &Trials) -> Result<bool, Failure> {
    let (mut passes, mut printed) = (true, Ok(()));
    bot::inspect(command, options, trials, |trial, outcome| {
        passes &= outcome.is_ok();
        let line = match outcome {
            Ok(()) => format!("ok      {trial}\n"),
            Err(problem) => format!("FAILED  {trial}: {problem}\n"),
        };
        if printed.is_ok() {
            printed = console::print(&line);
        }
    })?;
    printed.map(|()| passes)
}

fn failure(verdict: &str) -> Result<(), Failure> {
    console::print(&format!("{ADVICE}{verdict}"))?;
    Err(Failure::Reported(Status::Failed))
}
