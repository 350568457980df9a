//! `merge`: the shards of a run, joined.

use std::fs;
use std::path::PathBuf;

use clap::Args;

use crate::base::problem::Problem;
use crate::cli::jobs::{Closing, folders};
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games;
use crate::report::csv::SKIPPED;
use crate::scenario::Remarks;
use crate::store::{Folder, OutputFile, Owner, Shards};
use crate::study::Findings;

/// Join the shards of a run into the results that one machine would have written
#[derive(Args)]
#[command(
    after_help = "Example:\n  cannonade merge shards/1 shards/2 shards/3 --out results/whole"
)]
pub struct Merge {
    /// The results folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the joined results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace the results that the folder holds
    #[arg(long)]
    force: bool,
    /// Print nothing but errors
    #[arg(long, short)]
    quiet: bool,
}

impl Merge {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let shards = Shards::read(&self.shards, games::decode_setting)?;
        let out = self.out.canonicalize().ok();
        if out.is_some()
            && self
                .shards
                .iter()
                .any(|shard| shard.canonicalize().ok() == out)
        {
            return Err(Problem::new("`--out` is one of the shards: choose another folder").into());
        }
        // A cluster's job may well be run again after it has succeeded.
        if !self.force && shards.are_merged_in(&self.out, games::decode_setting) {
            let done = format!(
                "`{}` already holds these shards, merged.\n",
                self.out.display()
            );
            return console::print(if self.quiet { "" } else { &done });
        }
        let Shards {
            run,
            notes,
            row_files,
        } = shards;
        // Every shard of a scenario that left units out has the same list of them.
        let first = &self.shards[0];
        let skipped = fs::read(first.join(SKIPPED.name))
            .ok()
            .filter(|_| SKIPPED.owner_in(first) == Owner::EarlierRun);
        let further: Vec<OutputFile> = skipped.iter().map(|_| SKIPPED).collect();
        let mut folder = Folder::claim(&self.out)?;
        folder.make_way(
            &folders::footprint(&run.plan, &Remarks::default(), &further),
            self.force,
        )?;
        folder.notes = notes;
        let mut results = games::results(run, Findings::default());
        results.bots.clone_from(&folder.notes.bot_records);
        let write = || {
            if results.plan.per_game {
                folder.gather_rows(row_files)?;
            }
            if let Some(skipped) = skipped {
                folder.write(SKIPPED, |out| out.write_all(&skipped))?;
            }
            results.write(&mut folder, None)
        };
        write().map_err(Failure::Running)?;
        let closing = Closing {
            results: &results,
            folder: &folder,
            throughput: None,
            command: None,
        };
        console::print(&if self.quiet {
            String::new()
        } else {
            closing.text(context)
        })
    }
}
