//! `list`: what is built in.

use std::collections::BTreeMap;

use clap::{Args, ValueEnum};

use super::flags::{FilterFlags, UnitFlags};
use super::{Context, Failure, console};
use crate::base::problem::Problem;
use crate::mech::{MAPS, Skill, TACTICS, built_in_designs};
use crate::naval::{AIS, PLACEMENTS, PRESETS};
use crate::report::listing::{catalogue, described, units};
use crate::scenario::maps::GENERATORS;
use crate::scenario::{EXAMPLES, Filter, values};

const MECH_RULES: [(&str, &str); 2] = [
    (
        "primer",
        "the short game: a roll must beat its target number, and punches and kicks are all",
    ),
    ("standard", "Total Warfare with no optional rules"),
];

/// Show what is built in, with parameters, ranges and defaults
#[derive(Args)]
#[command(after_help = "\
Examples:
  cannonade list ais
  cannonade list units --units unit_files.zip --tons 55 --skill 3/4
  cannonade list scenarios mech-duel > my-duel.toml")]
pub struct List {
    /// [default: everything]
    #[arg(value_enum, ignore_case = true)]
    what: Option<Topic>,
    /// After `scenarios`: print this example, to start one of your own from
    name: Option<String>,
    /// The gunnery/piloting for Battle Values
    #[arg(long, value_name = "G/P", default_value = "4/5", value_parser = values::skill)]
    skill: Skill,
    #[command(flatten)]
    units: UnitFlags,
    #[command(flatten)]
    filter: FilterFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Topic {
    Ais,
    Placements,
    Rules,
    Units,
    Maps,
    Tactics,
    Scenarios,
}

fn names<T>(guests: &BTreeMap<String, T>) -> Vec<&str> {
    guests.keys().map(String::as_str).collect()
}

impl List {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if let Some(name) = &self.name {
            if self.what != Some(Topic::Scenarios) {
                return Err(Problem::new(format!(
                    "only `list scenarios` takes a name, such as `{name}`"
                ))
                .into());
            }
            let examples: Vec<_> = EXAMPLES.iter().map(|it| (it.name, it.text)).collect();
            return console::print(values::word("scenario", name, &examples)?);
        }
        let (filter, guests) = (self.filter.filter(), &context.guests);
        let list = |topic: &Topic| {
            Ok(match topic {
                Topic::Ais => catalogue("Battleship AI", &AIS, &names(&guests.ais)),
                Topic::Placements => {
                    catalogue("Placement", &PLACEMENTS, &names(&guests.placements))
                }
                Topic::Tactics => catalogue("BattleTech tactic", &TACTICS, &names(&guests.tactics)),
                Topic::Rules => {
                    catalogue("Battleship rules", &PRESETS, &[])
                        + "\n"
                        + &described("BattleTech rules", &MECH_RULES)
                }
                Topic::Maps => {
                    described("Map", MAPS) + "\n" + &catalogue("Generated maps", &GENERATORS, &[])
                }
                Topic::Units => list_units(&self.units, &filter, self.skill)?,
                Topic::Scenarios => described(
                    "Scenario",
                    &EXAMPLES
                        .iter()
                        .map(|it| (it.name, it.about()))
                        .collect::<Vec<_>>(),
                ),
            })
        };
        let topics = self
            .what
            .as_ref()
            .map_or(Topic::value_variants(), std::slice::from_ref);
        console::print(
            &topics
                .iter()
                .map(list)
                .collect::<Result<Vec<String>, Problem>>()?
                .join("\n"),
        )
    }
}

/// The user's units that play, or else the built-in ones.
fn list_units(flags: &UnitFlags, filter: &Filter, skill: Skill) -> Result<String, Problem> {
    let library = flags.library()?;
    let mut designs: Vec<_> = library
        .files()
        .iter()
        .flat_map(|file| library.design(file))
        .collect();
    if let unplayable @ 1.. = library.files().len() - designs.len() {
        console::warn(format_args!(
            "{unplayable} of the files cannot be played: `check` says why"
        ));
    }
    if library.files().is_empty() {
        designs = built_in_designs().to_vec();
    }
    designs.retain(|design| filter.admits(design));
    if designs.is_empty() {
        return Ok("No unit passes the filter.\n".to_owned());
    }
    Ok(units(&designs, skill))
}
