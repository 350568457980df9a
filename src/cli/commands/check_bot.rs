//! `check-bot`: a bot against the protocol.

use clap::Args;

use crate::bot;
use crate::cli::flags::NavalRuleFlags;
use crate::cli::flags::bots::TimeLimits;
use crate::cli::ui::console;
use crate::cli::{Context, Failure, Status};
use crate::games::naval::report::naval_rules_in_words;

const ADVICE: &str = "\
A bot must flush its output after each line, and go on reading after `end`.
To see what it was told, start it as `tee heard.txt | COMMAND`.
To try a bot under only the rules that it was written for, give them, as in `--rules classic`.
";

/// Check a Battleship bot against the protocol
#[derive(Args)]
#[command(after_help = "\
It plays a few games several times each, and shows the bot's standard error. It tries three rule
sets, or only the one that the rule flags give.

Examples:
  cannonade check-bot \"python3 examples/bot.py\"
  cannonade check-bot \"python3 examples/bot.py\" --rules hasbro")]
pub struct CheckBot {
    /// The command that starts the bot; the shell runs it
    command: String,
    #[command(flatten)]
    time: TimeLimits,
    #[command(flatten)]
    rules: NavalRuleFlags,
}

impl CheckBot {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (command, mut faults) = (bot::through_shell(&self.command), 0);
        let trials = if context.call.first_of::<NavalRuleFlags>().is_none() {
            bot::usual_trials()?
        } else {
            let (_, rules) = self.rules.draft()?.setting()?;
            let name = rules
                .settings()
                .preset_name()
                .map(|name| format!("{name} rules"));
            vec![(
                name.unwrap_or_else(|| naval_rules_in_words(rules.settings())),
                rules,
            )]
        };
        let mut printed = Ok(());
        bot::inspect(
            &command,
            self.time.options(true),
            trials,
            |trial, outcome| {
                faults += usize::from(outcome.is_err());
                let line = match outcome {
                    Ok(()) => format!("ok      {trial}\n"),
                    Err(problem) => format!("FAILED  {trial}: {problem}\n"),
                };
                if printed.is_ok() {
                    printed = console::print(&line);
                }
            },
        )?;
        printed?;
        if faults > 0 {
            console::print(ADVICE)?;
            return Err(Failure::Reported(Status::Failed));
        }
        console::print("The bot keeps to the protocol.\n")
    }
}
