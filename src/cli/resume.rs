//! `--resume`: whether a stored run is the start of this job.

use std::path::Path;

use super::batch::Job;
use crate::arena::plan::Plan;
use crate::arena::{Findings, Run};
use crate::base::problem::Problem;
use crate::report::text::counted;
use crate::report::{Folder, store};

/// Claims the folder, and gives its run with the job's number of games.
pub fn resume(out: &Path, job: &Job) -> Result<(Folder, Run), Problem> {
    let mut folder = Folder::claim(out)?;
    let store::Stored {
        run,
        notes,
        same_rules,
        ..
    } = store::read(out)?;
    let stored_games = run.plan.games;
    let mut plan = job.plan.clone();
    if job.games_are_open {
        plan.games = stored_games;
    }
    if job.seed_is_open {
        plan.seed = run.plan.seed;
    }
    let most_played = run
        .tallies
        .iter()
        .map(|tally| tally.games)
        .max()
        .unwrap_or(0);
    // A shard's range of games depends on their number, so only a whole run can change it.
    let games = if plan.shard.is_some() {
        stored_games
    } else {
        plan.games
    };
    let fault = if run.findings != Findings::default() {
        "it holds a comparison or a tuning, which cannot be resumed".to_owned()
    } else if let Some(difference) = plan.difference(&Plan { games, ..run.plan }) {
        format!("the {difference} differs from the stored run's")
    } else if plan.games < most_played {
        format!(
            "it has already played {} of a matchup",
            counted(most_played, "game")
        )
    } else if !same_rules {
        "its games were played under another version of the rules".to_owned()
    } else {
        folder.notes = notes;
        if plan.games != stored_games {
            // The command that began the run no longer gives it.
            folder.notes.command.clear();
        }
        return Ok((folder, Run { plan, ..run }));
    };
    Err(Problem::new(format!(
        "cannot resume `{}`: {fault}",
        out.display()
    )))
}
