//! Writes a scenario again with its first player tuned.

use serde::Serialize;
use toml::{Table, Value};

use super::draft::{Draft, Given, RunSeed};
use crate::arena::plan::Plan;
use crate::base::problem::Problem;

pub const TUNED_HEADING: &str = "# The tuned scenario.";

/// The text of `draft`, flags and all, with the first player of `plan`.
pub fn tuned_scenario(draft: &Draft, plan: &Plan) -> Result<String, Problem> {
    let keys = draft.game.tuned_keys(draft, plan)?;
    Ok(written_scenario(TUNED_HEADING, draft, plan, keys))
}

/// The text of `draft` under a heading, with these keys of its game.
pub fn written_scenario(heading: &str, draft: &Draft, plan: &Plan, keys: Table) -> String {
    let mut table = toml_table([
        ("game", Some(plan.setting.game().into())),
        ("games", draft.games.map(|games| (games as i64).into())),
        (
            "seed",
            (draft.seed != RunSeed::default()).then(|| plan.seed.to_string().into()),
        ),
        ("precision", draft.precision.map(Value::from)),
        ("per_game", draft.per_game.then_some(true.into())),
        ("series", draft.series.map(|games| (games as i64).into())),
        ("fresh_seeds", draft.fresh_seeds.map(Value::from)),
    ]);
    table.extend(keys);
    format!("{heading}\n{table}")
}

/// A table of those keys that have a value.
pub fn toml_table<const N: usize>(keys: [(&str, Option<Value>); N]) -> Table {
    keys.into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect()
}

/// One of our own values, as `run.json` has it too.
pub fn toml_value(value: impl Serialize) -> Option<Value> {
    Value::try_from(value).ok()
}

impl Given {
    /// The whole path that this means, or the text itself where it names no file or folder.
    pub fn absolute(&self) -> String {
        let path = std::path::absolute(self.path())
            .ok()
            .filter(|path| path.exists());
        path.map_or(self.value.clone(), |path| path.display().to_string())
    }
}
