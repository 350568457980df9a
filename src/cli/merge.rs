//! `merge`: the shards of a run, joined.

use std::path::PathBuf;

use clap::Args;

use super::{Context, Failure, console, report};
use crate::base::problem::Problem;
use crate::report::{Folder, SKIPPED, Shards};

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
        let Shards {
            run,
            seconds,
            row_files,
            skipped,
        } = Shards::read(&self.shards)?;
        let out = self.out.canonicalize().ok();
        if out.is_some()
            && self
                .shards
                .iter()
                .any(|shard| shard.canonicalize().ok() == out)
        {
            return Err(Problem::new("`--out` is one of the shards: choose another folder").into());
        }
        let mut folder = Folder::claim(&self.out)?;
        folder.make_way(self.force)?;
        folder.notes.seconds = seconds;
        if run.plan.per_game {
            folder
                .gather_rows(run.plan.kind(), row_files)
                .map_err(Failure::Running)?;
        }
        if let Some(skipped) = skipped {
            folder
                .write(SKIPPED, |out| out.write_all(&skipped))
                .map_err(Failure::Running)?;
        }
        let text = report::finish(&run, &mut folder, None, context).map_err(Failure::Running)?;
        console::print(if self.quiet { "" } else { &text })
    }
}
