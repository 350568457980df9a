//! `naval`: Battleship without a scenario file.

use clap::Args;

use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{BatchFlags, NavalRuleFlags, PlayerFlags};
use crate::cli::jobs::batch;
use crate::cli::{Context, Failure};
use crate::scenario::{Draft, Place};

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

impl Naval {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let mut naval = self.rules.draft()?;
        self.players.apply(&mut naval)?;
        context.bots.join(
            &mut naval,
            self.flags.play.against.first().map(String::as_str),
        );
        let draft = Draft::new("naval", Place::CommandLine, Box::new(naval));
        batch::play_draft(draft, &self.flags, context)
    }
}
