//! `--resume`: whether what a folder holds is the start of this run, or of this study.

use std::path::Path;

use super::games_csv::KeptRows;
use super::late_entry::with_late_entries;
use super::run_json::{Notes, Stored};
use super::verify::verify_rows;
use crate::arena::Run;
use crate::arena::plan::Plan;
use crate::base::problem::Problem;
use crate::base::text::{arguments, counted, path_argument};
use crate::study::{Findings, Journal, Study};

/// A stored run that has been checked and can go on. Nothing has been changed yet.
pub struct Resumed {
    pub run: Run,
    pub notes: Notes,
    pub rows: KeptRows,
}

/// Goes on with the run in `folder`, up to the games of `plan`.
pub fn resume_run(folder: &Path, mut stored: Stored, plan: Plan) -> Result<Resumed, Problem> {
    if let Some(run) = with_late_entries(&stored.run, &plan) {
        if run.plan.per_game {
            let fault = "the list of players differs from the stored run's, and none can enter \
                         late with `--per-game`, since games.csv numbers the matchups";
            return Err(refusal(folder, fault));
        }
        stored.run = run;
        stored.notes.command.clear();
    }
    let old = &stored.run.plan;
    let most_played = stored
        .run
        .tallies
        .iter()
        .map(|tally| tally.games)
        .max()
        .unwrap_or(0);
    // A shard's range of games depends on their number, so only a whole run can change it.
    let games = if plan.shard.is_some() {
        old.games
    } else {
        plan.games
    };
    let fault = if stored.findings != Findings::default() || stored.journal.is_some() {
        format!(
            "it holds a study, which goes on with its own command and `--resume`; it began as `cannonade{}`",
            arguments(&stored.notes.command)
        )
    } else if let Some(difference) = plan.difference(&Plan {
        games,
        ..old.clone()
    }) {
        differs(difference)
    } else if plan.games < most_played {
        format!(
            "it has already played {} of a matchup",
            counted(most_played, "game")
        )
    } else if !stored.same_rules {
        OTHER_RULES.to_owned()
    } else {
        let rows = verify_rows(folder, &stored).map_err(|fault| {
            let folder_argument = path_argument(folder);
            let advice = format!(
                "put the original back, or play the run again with `cannonade run {folder_argument} --out NEW-FOLDER`"
            );
            refusal(folder, &format!("{fault}: {advice}"))
        })?;
        let mut notes = stored.notes;
        if plan.games != old.games {
            // The command that began the run no longer gives it.
            notes.command.clear();
        }
        return Ok(Resumed {
            run: Run {
                plan,
                tallies: stored.run.tallies,
            },
            notes,
            rows,
        });
    };
    Err(refusal(folder, &fault))
}

/// The journal from which `study` goes on in `folder`.
pub fn resume_study(
    folder: &Path,
    stored: Stored,
    study: &dyn Study,
) -> Result<(Journal, Notes), Problem> {
    let fault = match stored.journal.map(|journal| journal.continued_by(study)) {
        _ if !stored.same_rules => OTHER_RULES.to_owned(),
        Some(Ok(journal)) => return Ok((journal, stored.notes)),
        Some(Err(difference)) => differs(&difference),
        None if stored.findings == Findings::default() => {
            "it holds a plain run, which goes on with `run`".to_owned()
        }
        None => format!(
            "cannonade {} did not store its progress: start again with `--force`",
            stored.program_version
        ),
    };
    Err(refusal(folder, &fault))
}

const OTHER_RULES: &str = "its games were played under another version of the rules";

fn differs(what: &str) -> String {
    format!("the {what} differs from the stored run's")
}

fn refusal(folder: &Path, fault: &str) -> Problem {
    Problem::new(format!("cannot resume `{}`: {fault}", folder.display()))
}
