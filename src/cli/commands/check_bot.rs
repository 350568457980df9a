//! `check-bot`: a bot against the protocol.

use clap::Args;

use crate::bot;
use crate::cli::flags::bots::MoveTime;
use crate::cli::ui::console;
use crate::cli::{Failure, Status};

const ADVICE: &str = "\
A bot must flush its output after each line, and go on reading after `end`.
To see what it was told, start it as `tee heard.txt | COMMAND`.
";

/// Check a Battleship bot against the protocol
#[derive(Args)]
#[command(after_help = "\
It plays a few games under three rule sets, each several times, and shows the bot's standard error.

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
            console::print(ADVICE)?;
            return Err(Failure::Reported(Status::Failed));
        }
        console::print("The bot keeps to the protocol.\n")
    }
}
