//! Joins the shards of a run into what one machine would have written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::output::GAMES_CSV;
use super::run_json::{self, SettingDecoder, Stored};
use super::verify::verify_rows;
use crate::arena::Run;
use crate::arena::plan::{Plan, Shard};
use crate::arena::tally::Merge;
use crate::base::problem::Problem;

const MAX_NAMED: usize = 100;

/// All the shards of one run, checked and added up.
pub struct Shards {
    pub run: Run,
    pub seconds: f64,
    /// Their `games.csv` files, in the order of their games.
    pub row_files: Vec<PathBuf>,
}

impl Shards {
    pub fn read(folders: &[PathBuf], decode: SettingDecoder) -> Result<Shards, Problem> {
        let mut merged: Option<(Run, u64)> = None;
        let mut found: BTreeMap<u64, &Path> = BTreeMap::new();
        let mut seconds = 0.0;
        for folder in folders {
            let Stored { run, notes, .. } = read_shard(folder, decode)?;
            let Shard { index, count } = run.plan.shard.expect("checked by `read_shard`");
            let plan = Plan {
                shard: None,
                ..run.plan
            };
            let (whole, expected) = merged.get_or_insert_with(|| (Run::new(plan.clone()), count));
            let difference = whole.plan.difference(&plan);
            if let Some(difference) =
                difference.or((count != *expected).then_some("number of shards"))
            {
                let first = folders[0].display();
                return Err(refusal(
                    folder,
                    &format!("is of another run than `{first}`: the {difference} differs"),
                ));
            }
            if let Some(twin) = found.insert(index, folder) {
                return Err(refusal(
                    folder,
                    &format!(
                        "overlaps `{}`: both are shard {index}/{count}",
                        twin.display()
                    ),
                ));
            }
            whole.tallies.merge(&run.tallies);
            seconds += notes.seconds;
        }
        let (run, count) = merged.ok_or_else(|| Problem::new("there are no shards to merge"))?;
        let missing = (1..=count).filter(|index| !found.contains_key(index));
        let mut missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
        if let Some(more @ 1..) = missing.len().checked_sub(MAX_NAMED) {
            missing.splice(MAX_NAMED.., [format!("and {more} more")]);
        }
        if !missing.is_empty() {
            return Err(Problem::new(format!(
                "missing shards: {}",
                missing.join(", ")
            )));
        }
        let row_files = found
            .values()
            .map(|folder| folder.join(GAMES_CSV.name))
            .collect();
        Ok(Shards {
            run,
            seconds,
            row_files,
        })
    }
}

fn read_shard(folder: &Path, decode: SettingDecoder) -> Result<Stored, Problem> {
    let stored = run_json::read(folder, decode)?;
    let fault = if stored.run.plan.shard.is_none() {
        "is not a shard: it was run without `--shard`".to_owned()
    } else if !stored.complete {
        "is not finished: run its command again with `--resume`".to_owned()
    } else if !stored.same_rules {
        "was played under another version of the rules: run it again".to_owned()
    } else if let Err(fault) = verify_rows(folder, &stored) {
        format!(
            "has a damaged or missing games.csv ({fault}): run its command again with `--force`"
        )
    } else {
        return Ok(stored);
    };
    Err(refusal(folder, &fault))
}

fn refusal(folder: &Path, fault: &str) -> Problem {
    Problem::new(format!("`{}` {fault}", folder.display()))
}
