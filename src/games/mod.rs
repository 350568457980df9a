//! The list of games, and a folder for each that connects it to the runner.

#[cfg(test)]
mod dice;
pub mod mech;
pub mod naval;

use std::sync::Arc;

use serde_json::value::RawValue;

use crate::arena::Run;
use crate::arena::plan::{Plan, Setting};
use crate::arena::tally::Tally;
use crate::base::problem::{Problem, excerpt};
use crate::report::{COMMON_FILES, Presentation, Results, summary_figure};
use crate::scenario::Syntax;
use crate::store::{OutputFile, run_json};
use crate::study::Findings;

/// All that the runner knows of a game. Through it come the game's scenario keys ([`Syntax`]),
/// its rules and matchups ([`Setting`]), and its tables and pictures ([`Presentation`]).
pub trait GameType: Syntax {
    /// Reads the setting that `run.json` stores under the game's name.
    fn decode(&self, setting: &str) -> serde_json::Result<Arc<dyn Setting>>;

    fn presentation(&self, plan: &Plan) -> &'static dyn Presentation;

    /// Every file that only this game's runs write.
    fn files(&self) -> &'static [OutputFile] {
        &[]
    }
}

static GAMES: &[&dyn GameType] = &[
    &naval::Battleship,
    &mech::BattleTech,
    #[cfg(test)]
    &dice::Dice,
];

fn named(name: &str) -> Option<&'static dyn GameType> {
    GAMES.iter().copied().find(|game| game.name() == name)
}

/// For [`Source::open`] and [`Source::draft`].
pub fn syntaxes() -> Vec<&'static dyn Syntax> {
    GAMES.iter().map(|&game| game as &dyn Syntax).collect()
}

/// For reading a stored run.
pub fn decode_setting(game: &str, setting: &RawValue) -> Result<Arc<dyn Setting>, Problem> {
    let unknown = || {
        Problem::unsupported(format!(
            "this version has no game `{}`: upgrade",
            excerpt(game)
        ))
    };
    named(game)
        .ok_or_else(unknown)?
        .decode(setting.get())
        .map_err(run_json::damaged)
}

pub fn presentation(plan: &Plan) -> &'static dyn Presentation {
    named(plan.setting.game())
        .expect("a plan is of a listed game")
        .presentation(plan)
}

pub fn results(run: Run, findings: Findings) -> Results {
    let game = presentation(&run.plan);
    Results::new(run, findings, game)
}

/// One column of `summary.csv`, for a tally of the plan's first player.
pub fn read_figure(plan: &Plan, tally: &Tally, column: &str) -> Result<Option<f64>, Problem> {
    summary_figure(presentation(plan), plan, tally, column)
}

/// Every file that any run writes.
pub fn known_files() -> Vec<OutputFile> {
    COMMON_FILES
        .iter()
        .chain(GAMES.iter().flat_map(|game| game.files()))
        .copied()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::COMMON_KEYS;

    #[test]
    fn the_json_schema_lists_exactly_the_keys_that_are_read() {
        let schema = include_str!("../../scenarios/scenario.schema.json");
        let schema: serde_json::Value = serde_json::from_str(schema).unwrap();
        for game in [&naval::Battleship as &dyn Syntax, &mech::BattleTech] {
            for &(table, keys) in game.vocabulary() {
                let (definition, mut keys) = match table {
                    "" => (game.name(), [COMMON_KEYS, keys].concat()),
                    "rules" => ("naval_rules", keys.to_vec()),
                    "units" => ("unit", keys.to_vec()),
                    "deploy" => ("zone", keys.to_vec()),
                    table => (table, keys.to_vec()),
                };
                let properties = schema["definitions"][definition]["properties"]
                    .as_object()
                    .unwrap();
                let mut listed: Vec<&str> = properties.keys().map(String::as_str).collect();
                listed.sort_unstable();
                keys.sort_unstable();
                assert_eq!(listed, keys, "{definition}");
            }
        }
    }
}
