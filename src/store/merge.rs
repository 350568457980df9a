//! Joins the shards of a run into what one machine would have written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::output::GAMES_CSV;
use super::run_json::{self, Notes, SettingDecoder, Stored};
use super::verify::verify_rows;
use crate::arena::Run;
use crate::arena::plan::{Plan, Shard};
use crate::arena::tally::Merge;
use crate::base::problem::Problem;

const MAX_NAMED: usize = 100;

/// All the shards of one run, checked and added up.
pub struct Shards {
    pub run: Run,
    /// The bots that played, and the time that all the shards took.
    pub notes: Notes,
    /// Their `games.csv` files, in the order of their games.
    pub row_files: Vec<PathBuf>,
}

impl Shards {
    /// Names every shard that is at fault or missing, so that one more round of jobs mends them all.
    pub fn read(folders: &[PathBuf], decode: SettingDecoder) -> Result<Shards, Problem> {
        let mut first: Option<(Shards, u64, &Path)> = None;
        let (mut found, mut faults) = (BTreeMap::<u64, &Path>::new(), Vec::new());
        for folder in folders {
            let (stored, Shard { index, count }) = match read_shard(folder, decode) {
                Ok(shard) => shard,
                Err(problem) => {
                    faults.push(problem);
                    continue;
                }
            };
            let fault = fault_of(folder, &stored);
            let Stored { run, notes, .. } = stored;
            let plan = Plan {
                shard: None,
                ..run.plan
            };
            let (whole, expected, first_folder) = first.get_or_insert_with(|| {
                let (bot_flags, bots) = (notes.bot_flags.clone(), notes.bots.clone());
                let whole = Shards {
                    run: Run::new(plan.clone()),
                    notes: Notes {
                        bot_flags,
                        bots,
                        ..Notes::default()
                    },
                    row_files: Vec::new(),
                };
                (whole, count, folder)
            });
            let difference = (whole.run.plan.difference(&plan))
                .or((count != *expected).then_some("number of shards"))
                .or((!notes.has_same_bots(&whole.notes))
                    .then_some("command or the program of a bot"));
            if let Some(difference) = difference {
                let first = first_folder.display();
                faults.push(refusal(
                    folder,
                    &format!("is of another run than `{first}`: the {difference} differs"),
                ));
            } else if let Some(other) = found.insert(index, folder) {
                let other = other.display();
                faults.push(refusal(
                    folder,
                    &format!("overlaps `{other}`: both are shard {index}/{count}"),
                ));
            } else {
                faults.extend(fault.map(|fault| refusal(folder, &fault)));
                whole.run.tallies.merge(&run.tallies);
                whole.notes.seconds += notes.seconds;
                for (name, record) in &notes.bot_records {
                    whole.notes.add_bot_record(name, record);
                }
            }
        }
        let count = first.as_ref().map_or(0, |it| it.1);
        let missing = (1..=count).filter(|index| !found.contains_key(index));
        let mut missing: Vec<String> = missing.map(|index| format!("{index}/{count}")).collect();
        if let Some(more @ 1..) = missing.len().checked_sub(MAX_NAMED) {
            missing.splice(MAX_NAMED.., [format!("and {more} more")]);
        }
        if !missing.is_empty() {
            faults.push(Problem::new(format!(
                "missing shards: {}",
                missing.join(", ")
            )));
        }
        Problem::all(faults)?;
        let (mut whole, ..) = first.ok_or_else(|| Problem::new("there are no shards to merge"))?;
        whole.row_files = found.values().map(|it| it.join(GAMES_CSV.name)).collect();
        Ok(whole)
    }

    /// Whether `folder` already holds just these results, whole.
    pub fn are_merged_in(&self, folder: &Path, decode: SettingDecoder) -> bool {
        run_json::read(folder, decode).is_ok_and(|stored| {
            stored.run.plan.difference(&self.run.plan).is_none()
                && stored.run.tallies == self.run.tallies
                && fault_of(folder, &stored).is_none()
        })
    }
}

fn read_shard(folder: &Path, decode: SettingDecoder) -> Result<(Stored, Shard), Problem> {
    let stored = run_json::read(folder, decode)?;
    match stored.run.plan.shard {
        Some(shard) => Ok((stored, shard)),
        None => Err(refusal(
            folder,
            "is not a shard: it was run without `--shard`",
        )),
    }
}

fn fault_of(folder: &Path, stored: &Stored) -> Option<String> {
    if !stored.complete {
        Some("is not finished: run its command again with `--resume`".to_owned())
    } else if !stored.same_rules {
        Some("was played under another version of the rules: run it again".to_owned())
    } else {
        let fault = verify_rows(folder, stored).err()?;
        Some(format!(
            "has a damaged or missing games.csv ({fault}): run its command again with `--force`"
        ))
    }
}

fn refusal(folder: &Path, fault: &str) -> Problem {
    Problem::new(format!("`{}` {fault}", folder.display()))
}
