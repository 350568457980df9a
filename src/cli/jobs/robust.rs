//! `--robust`, for `mech` and `run`.

use clap::Args;

use super::{StudyJob, batch};
use crate::cli::flags::BatchFlags;
use crate::cli::{Context, Failure};
use crate::report::csv::{ROBUSTNESS, SUMMARY};
use crate::scenario::Draft;
use crate::study::RobustnessStudy;

#[derive(Args)]
#[command(next_help_heading = "BattleTech")]
pub struct RobustFlag {
    /// Say whether the winner holds: play each matchup under a panel of tactics too, and on every
    /// built-in map unless one is given
    #[arg(long, conflicts_with_all = ["opponents", "sweep", "precision", "per_game", "shard", "replay", "series", "fresh_seeds"])]
    robust: bool,
}

impl RobustFlag {
    /// Plays the draft, as a plain run unless the flag was given.
    pub fn play(
        &self,
        mut draft: Draft,
        flags: &BatchFlags,
        context: &Context,
    ) -> Result<(), Failure> {
        if !self.robust {
            return batch::play_draft(draft, flags, context);
        }
        flags.play.apply(&mut draft);
        let job = StudyJob::new("robust", &flags.play, context)?;
        let prepared = job.prepare(vec![draft], |resolved| {
            let panel = resolved.resolver.panel()?;
            RobustnessStudy::new(resolved.plan.clone(), panel, job.games(), &context.external)
        })?;
        job.conduct(&prepared, &[SUMMARY, ROBUSTNESS], |_, _| Ok(()))
            .map(drop)
    }
}
