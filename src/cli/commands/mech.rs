//! `mech`: BattleTech without a scenario file.

use clap::Args;

use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{BatchFlags, BattleFlags};
use crate::cli::jobs::RobustFlag;
use crate::cli::{Context, Failure};
use crate::games::mech::scenario::MechDraft;
use crate::scenario::{Draft, Given, Place};

/// Play BattleTech: two sides, or a round robin of more
#[derive(Args)]
#[command(after_help = "\
Examples:
  cannonade mech \"Hunchback HBK-4G\" \"Marauder MAD-3R\" --map woods
  cannonade mech \"Jenner JR7-D\" \"Hunchback HBK-4G\" --rules standard --robust
  cannonade mech built-in --rules standard --games 500
  cannonade mech unit_files.zip --rules standard --opponents 20
  cannonade mech \"Marauder MAD-3R\" built-in --sweep gunnery=2..5
  cannonade mech unit_files.zip --tons 50..55 --against \"Hunchback HBK-4G\"
  cannonade mech \"Hunchback HBK-4G\" --bot mine=\"python3 examples/mech_bot.py\"
  cannonade mech lance.mul \"Atlas AS7-D + Jenner JR7-D\" --units unit_files.zip")]
pub struct Mech {
    /// A unit's name or file, several joined by " + ", or a .mul force. A folder, a zip or
    /// `built-in` is a side for each of its units
    #[arg(value_name = "SIDE", required = true)]
    sides: Vec<String>,
    /// The rule set: primer, standard or core [default: primer]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    #[command(flatten)]
    battle: BattleFlags,
    #[command(flatten)]
    robust: RobustFlag,
    #[command(flatten)]
    flags: BatchFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

impl Mech {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let mut mech = MechDraft::default();
        self.battle
            .apply(self.rules.as_deref(), &self.sides, &mut mech)?;
        if mech.tactic.is_none() && !context.bots.tactics().is_empty() {
            let veteran = Given::typed("veteran");
            mech.mirror(&[context.bots.tactics(), vec![veteran]].concat());
        }
        let draft = Draft::new("mech", Place::CommandLine, Box::new(mech));
        self.robust.play(draft, &self.flags, context)
    }
}
