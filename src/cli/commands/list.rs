//! `list`: what is built in.

use clap::{Args, ValueEnum};

use crate::base::problem::Problem;
use crate::cli::flags::{FilterFlags, UnitFlags};
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games::mech::report::units_listing;
use crate::games::mech::scenario::maps::GENERATORS;
use crate::games::mech::scenario::{Filter, mech_values};
use crate::mech::{AgentFactory, MAPS, Skill, TACTICS, built_in_units};
use crate::naval::{AIS, Ai, PLACEMENTS, PRESETS, Placement};
use crate::report::text::listing::{catalogue, described};
use crate::scenario::{EXAMPLES, values};

const MECH_RULES: [(&str, &str); 4] = [
    (
        "primer",
        "the short game: a roll must beat its target number, and punches and kicks are all",
    ),
    ("standard", "Total Warfare with no optional rules"),
    (
        "core",
        "the Core Rules of 2026, which MegaMek now plays by default",
    ),
    (
        "primer@1, standard@1",
        "their first revisions, which stored runs may name; the bare names are @2",
    ),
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
    #[arg(value_name = "NAME")]
    example: Option<String>,
    /// The gunnery/piloting for Battle Values
    #[arg(long, value_name = "G/P", default_value = "4/5", value_parser = mech_values::skill)]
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

impl List {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if self.what.is_some_and(|topic| topic != Topic::Units) {
            let reason = "it is for `list units`";
            context.call.refuse::<UnitFlags>(reason)?;
            context.call.refuse::<FilterFlags>(reason)?;
            context.call.refuse_named(&["skill"], reason)?;
        }
        if let Some(name) = &self.example {
            if self.what != Some(Topic::Scenarios) {
                return Err(Problem::new(format!(
                    "only `list scenarios` takes a name, such as `{name}`"
                ))
                .into());
            }
            let examples: Vec<_> = EXAMPLES.iter().map(|it| (it.name, it.text)).collect();
            return console::print(values::word("scenario", name, &examples)?);
        }
        let (filter, external) = (self.filter.filter(), &context.external);
        let list = |topic: &Topic| {
            Ok(match topic {
                Topic::Ais => catalogue("Battleship AI", &AIS, &external.names::<Ai>()),
                Topic::Placements => {
                    catalogue("Placement", &PLACEMENTS, &external.names::<Placement>())
                }
                Topic::Tactics => catalogue(
                    "BattleTech tactic",
                    &TACTICS,
                    &external.names::<AgentFactory>(),
                ),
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
        designs = built_in_units().cloned().collect();
    }
    designs.retain(|design| filter.admits(design));
    if designs.is_empty() {
        return Ok("No unit passes the filter.\n".to_owned());
    }
    Ok(units_listing(&designs, skill))
}
