//! Writes a scenario again with its first player tuned.

use std::path::Path;

use toml::{Table, Value};

use super::draft::{Draft, GameDraft, Place, Roster};
use super::read::Source;
use super::toml_tree::same_key;
use crate::arena::plan::{Plan, Player, Schedule, Strategy};
use crate::base::problem::Problem;

/// The text of `source` with the players of `plan`, which holds the tuned ones.
pub fn tuned_scenario(source: &Source, draft: &Draft, plan: &Plan) -> Result<String, Problem> {
    let mut table: Table = source
        .text
        .parse()
        .map_err(|error| Problem::from_toml(&error, &source.text))?;
    take(&mut table, "sweep");
    if let Place::File { folder, .. } = &draft.place {
        set(&mut table, "root", absolute(folder));
    }
    if let (Schedule::Against(_), Some(against)) = (plan.schedule, &draft.against) {
        let path = against.path();
        set(
            &mut table,
            "against",
            if path.is_file() {
                absolute(&path)
            } else {
                against.value.clone()
            },
        );
    }
    match &draft.game {
        GameDraft::Naval(_) => {
            take(&mut table, "ais");
            take(&mut table, "placements");
            set(
                &mut table,
                "mode",
                if plan.schedule == Schedule::Solo {
                    "solo"
                } else {
                    "duel"
                },
            );
            set(
                &mut table,
                "player",
                plan.players.iter().map(naval_player).collect::<Vec<_>>(),
            );
        }
        GameDraft::Mech(mech) => {
            if matches!(mech.sides[0].roster, Roster::Each(_)) {
                let message = "the side to tune comes first and must be one side, not an `each`";
                return Err(draft.place.blame(Problem::new(message)));
            }
            let paths: Vec<String> = mech
                .unit_paths
                .iter()
                .map(|it| absolute(&it.path()))
                .collect();
            if !paths.is_empty() {
                set(&mut table, "unit_paths", paths);
            }
            let mut sides = match take(&mut table, "side") {
                Some(Value::Array(sides)) => sides,
                only => only.into_iter().collect(),
            };
            if let Some(Value::Table(first)) = sides.first_mut() {
                set(first, "tactic", plan.players[0].strategy.label.as_str());
            }
            set(&mut table, "side", sides);
        }
    }
    Ok(format!(
        "# The tuned scenario. Its paths start at `root`.\n{table}"
    ))
}

fn naval_player(player: &Player) -> Table {
    // The label of a layouts file has lost its folder.
    let written = |strategy: &Strategy| match &strategy.spec {
        Some(spec) if strategy.label.starts_with("file:") => spec.clone(),
        _ => strategy.label.clone(),
    };
    let mut table = Table::new();
    set(&mut table, "name", player.name.as_str());
    set(&mut table, "ai", written(&player.strategy));
    if let Some(placement) = &player.placement {
        set(&mut table, "placement", written(placement));
    }
    table
}

fn absolute(path: &Path) -> String {
    let path = Path::new(".").join(path);
    std::path::absolute(&path)
        .unwrap_or(path)
        .display()
        .to_string()
}

fn take(table: &mut Table, key: &str) -> Option<Value> {
    let found = table.keys().find(|it| same_key(it, key))?.clone();
    table.remove(&found)
}

fn set(table: &mut Table, key: &str, value: impl Into<Value>) {
    take(table, key);
    table.insert(key.to_owned(), value.into());
}
