//! `naval`: Battleship without a scenario file.

use clap::Args;

use super::bots::BotFlags;
use super::flags::{BatchFlags, NavalRuleFlags};
use super::{Context, Failure, batch};
use crate::base::problem::Problem;
use crate::scenario::{Draft, GameDraft, Given, Mode, NavalDraft, Place, values};

/// Play Battleship: AI levels against placements, or against each other
#[derive(Args)]
#[command(after_help = "\
Examples:
  cannonade naval
  cannonade naval --ai admiral,density --placement random,edge --rules hasbro
  cannonade naval --mode duel --ai sailor,captain,admiral --games 1M
  cannonade naval --ai sailor --sweep focus=0..1/0.25
  cannonade naval --bot mine=\"python3 examples/bot.py\"")]
pub struct Naval {
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    rules: NavalRuleFlags,
    #[command(flatten)]
    flags: BatchFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Battleship players")]
pub struct PlayerFlags {
    /// The AIs (see `list ais`) [default: sailor,captain,admiral]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub ai: Vec<String>,
    /// The placements (see `list placements`) [default: random]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub placement: Vec<String>,
    /// solo: each AI sinks each placement's fleets; duel: a round robin [default: solo]
    #[arg(long, value_name = "solo|duel", value_parser = values::mode)]
    pub mode: Option<Mode>,
}

impl PlayerFlags {
    pub fn apply(&self, draft: &mut NavalDraft) -> Result<(), Problem> {
        for (flag, list) in [
            (&self.ai, &mut draft.ais),
            (&self.placement, &mut draft.placements),
        ] {
            if !flag.is_empty() {
                if !draft.players.is_empty() {
                    return Err(Problem::new(
                        "this scenario names its players: `--ai` and `--placement` do not apply",
                    ));
                }
                *list = flag.iter().map(Given::typed).collect();
            }
        }
        draft.mode = self.mode.or(draft.mode);
        Ok(())
    }
}

impl Naval {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let mut naval = self.rules.draft()?;
        self.players.apply(&mut naval)?;
        context
            .bots
            .join(&mut naval, self.flags.play.against.as_deref());
        let draft = Draft::new("naval", Place::CommandLine, GameDraft::Naval(naval));
        batch::play_draft(draft, &self.flags, context)
    }
}
