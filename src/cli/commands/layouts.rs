//! `layouts`: fleets as text.

use clap::Args;

use crate::cli::flags::NavalRuleFlags;
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games::naval::scenario::typed_placement;
use crate::scenario::{RunSeed, values};

/// Print Battleship fleets, one a line, each ship as its end cells
#[derive(Args)]
#[command(after_help = "\
Line K (from 0) is the fleet that a solo run with the same seed shoots at in game K.

Example:
  cannonade layouts --placement edge --count 100 > fleets.txt")]
pub struct Layouts {
    /// The placement (see `list placements`)
    #[arg(long, value_name = "SPEC", default_value = "random")]
    placement: String,
    /// How many fleets
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::games)]
    count: u64,
    /// A number, `s` and 16 hex digits, or `random` [default: 1]
    #[arg(long, value_name = "S", value_parser = values::run_seed)]
    seed: Option<RunSeed>,
    #[command(flatten)]
    rules: NavalRuleFlags,
}

impl Layouts {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        // Not refused, since scripts give one list of rule flags to every command.
        if let Some(flag) = context.call.first_given(["extra-shot", "sunk", "salvo"]) {
            console::warn(format_args!(
                "`{flag}` is a rule of shooting, and has no bearing on the fleets"
            ));
        }
        let (mut setting, rules) = self.rules.draft()?.setting()?;
        let placement = typed_placement(&self.placement, &mut setting, &rules)?;
        let seed = self.seed.unwrap_or_default().draw()?;
        if self.seed == Some(RunSeed::Random) {
            console::note(format_args!("The seed is {seed}."));
        }
        let mut outcome = Ok(());
        console::stream(|out| {
            for game in 0..self.count {
                match placement.layout(&rules, seed.of_game(game)) {
                    Ok(layout) => writeln!(out, "{layout}")?,
                    Err(problem) => {
                        outcome = Err(Failure::Running(problem));
                        break;
                    }
                }
            }
            Ok(())
        })?;
        outcome
    }
}
