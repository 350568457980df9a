//! Joins the shards of a run into what one machine would have written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::SKIPPED;
use super::games_csv;
use super::store::{self, Stored};
use crate::arena::Run;
use crate::arena::plan::{Plan, Shard};
use crate::arena::tally::Merge;
use crate::base::problem::Problem;

const MOST_NAMED: usize = 100;

/// All the shards of one run, checked and added up.
pub struct Shards {
    pub run: Run,
    pub seconds: f64,
    /// Their `games.csv` files, in the order of their games.
    pub row_files: Vec<PathBuf>,
    /// The `skipped.csv` that each of them has, if the scenario left units out.
    pub skipped: Option<Vec<u8>>,
}

impl Shards {
    pub fn read(folders: &[PathBuf]) -> Result<Shards, Problem> {
        let mut merged: Option<(Run, u64)> = None;
        let mut found: BTreeMap<u64, &Path> = BTreeMap::new();
        let mut seconds = 0.0;
        for folder in folders {
            let Stored { run, notes, .. } = read_shard(folder)?;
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
        if let Some(more @ 1..) = missing.len().checked_sub(MOST_NAMED) {
            missing.splice(MOST_NAMED.., [format!("and {more} more")]);
        }
        if !missing.is_empty() {
            return Err(Problem::new(format!(
                "missing shards: {}",
                missing.join(", ")
            )));
        }
        let row_files = found
            .values()
            .map(|folder| folder.join(games_csv::FILE))
            .collect();
        Ok(Shards {
            run,
            seconds,
            row_files,
            skipped: fs::read(folders[0].join(SKIPPED)).ok(),
        })
    }
}

fn read_shard(folder: &Path) -> Result<Stored, Problem> {
    let stored = store::read(folder)?;
    let rows_are_intact =
        || games_csv::crc32(&folder.join(games_csv::FILE)).ok() == stored.notes.games_csv_crc32;
    let fault = if stored.run.plan.shard.is_none() {
        "is not a shard: it was run without `--shard`"
    } else if !stored.complete {
        "is not finished: run its command again with `--resume`"
    } else if !stored.same_rules {
        "was played under another version of the rules: run it again"
    } else if stored.run.plan.per_game && !rows_are_intact() {
        "has a damaged or missing games.csv: run its command again with `--force`"
    } else {
        return Ok(stored);
    };
    Err(refusal(folder, fault))
}

fn refusal(folder: &Path, fault: &str) -> Problem {
    Problem::new(format!("`{}` {fault}", folder.display()))
}
