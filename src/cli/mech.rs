//! `mech`: BattleTech without a scenario file.

use clap::Args;

use super::flags::{BatchFlags, FieldFlags, FilterFlags};
use super::{Context, Failure, batch};
use crate::base::problem::Problem;
use crate::mech::Skill;
use crate::scenario::{Draft, GameDraft, Given, MechDraft, Place, Roster, SideDraft, values};

/// Play BattleTech: two sides, or a round robin of more
#[derive(Args)]
#[command(after_help = "\
Examples:
  cannonade mech \"Hunchback HBK-4G\" \"Marauder MAD-3R\" --map woods
  cannonade mech built-in --rules standard --games 500
  cannonade mech unit_files.zip --tons 50..55 --against \"Hunchback HBK-4G\"
  cannonade mech lance.mul \"Atlas AS7-D + Jenner JR7-D\" --units unit_files.zip")]
pub struct Mech {
    /// A unit's name or file, several joined by " + ", or a .mul force. A folder, a zip or
    /// `built-in` is a side for each of its units
    #[arg(value_name = "SIDE", required = true)]
    sides: Vec<String>,
    /// The rule set: primer or standard [default: primer]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// One tactic for all, or a list with one for each SIDE (see `list tactics`) [default: veteran]
    #[arg(long, value_name = "SPEC", value_delimiter = ',')]
    tactic: Vec<String>,
    /// Gunnery/piloting for all, or a list with one for each SIDE [default: 4/5]
    #[arg(long, value_name = "G/P", value_delimiter = ',', value_parser = values::skill)]
    skill: Vec<Skill>,
    #[command(flatten)]
    field: FieldFlags,
    #[command(flatten)]
    filter: FilterFlags,
    #[command(flatten)]
    flags: BatchFlags,
}

impl Mech {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let tactics: Vec<Given> = self.tactic.iter().map(Given::typed).collect();
        let (tactic, tactics) = share_out("--tactic", tactics, self.sides.len())?;
        let (skill, skills) = share_out("--skill", self.skill, self.sides.len())?;
        let side = |(index, word): (usize, &String)| SideDraft {
            tactic: tactics.get(index).cloned(),
            skill: skills.get(index).copied(),
            ..SideDraft::of(Roster::from_word(Given::typed(word)))
        };
        let mech = MechDraft {
            sides: self.sides.iter().enumerate().map(side).collect(),
            filter: self.filter.filter(),
            tactic,
            skill,
            ..MechDraft::default()
        };
        let mut draft = Draft::new("mech", Place::CommandLine, GameDraft::Mech(mech));
        self.field.apply(self.rules.as_deref(), &mut draft)?;
        batch::play_draft(draft, &self.flags, context)
    }
}

/// Either the one value for all sides, or the values of each.
fn share_out<T>(
    flag: &str,
    mut values: Vec<T>,
    sides: usize,
) -> Result<(Option<T>, Vec<T>), Problem> {
    match values.len() {
        0 | 1 => Ok((values.pop(), values)),
        given if given == sides => Ok((None, values)),
        given => Err(Problem::new(format!(
            "`{flag}` has {given} values for {sides} sides: give one for all, or one for each"
        ))),
    }
}
