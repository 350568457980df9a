//! `tune`: the first player's best parameters, or those that meet a target.

use clap::Args;

use crate::base::problem::Problem;
use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{GameFlags, PlayFlags};
use crate::cli::jobs::{Prepared, StudyJob};
use crate::cli::{Context, Failure};
use crate::games;
use crate::report::csv::{COMPARISON, LADDER, SUMMARY, TRIALS};
use crate::report::{BEST_TOML, Results};
use crate::scenario::{tuned_scenario, values};
use crate::store::Folder;
use crate::study::{LadderStudy, Study, TuneRequest, TuneStudy};

const MAX_RUNGS: usize = 20;

/// Search for the first player's best parameters, or for those that meet a target
#[derive(Args)]
#[command(after_help = "\
--games is the number for each trial of the last rounds; earlier rounds play fewer.

Examples:
  cannonade tune naval-levels --param focus=0..1 --target shots_mean=65
  cannonade tune --ai admiral --against captain --param blunder=0..1 --target win_rate=35%
  cannonade tune naval-difficulty --param blunder=0..1 --target win_rate=0.3,0.45,0.6
  cannonade tune mech-mirror --param heat_limit=0..20 --param aggression=0.5..2")]
pub struct Tune {
    /// The scenario whose first player is tuned against the others [default: from the flags]
    scenario: Option<String>,
    /// A parameter, and the range in which to search
    #[arg(long, value_name = "NAME=LO..HI", required = true, num_args = 1.., value_parser = range)]
    param: Vec<(String, (f64, f64))>,
    /// Aim for this value of a summary.csv column, instead of for the best main figure. Several
    /// values make a ladder, with a player for each
    #[arg(long, value_name = "METRIC=VALUE,...", value_parser = targets)]
    target: Option<(String, Vec<f64>)>,
    #[command(flatten)]
    flags: PlayFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

fn range(text: &str) -> Result<(String, (f64, f64)), Problem> {
    let (name, range) = values::setting(text, "NAME=LO..HI")?;
    Ok((name.to_owned(), values::span(range)?))
}

fn targets(text: &str) -> Result<(String, Vec<f64>), Problem> {
    let (metric, list) = values::setting(text, "METRIC=VALUE")?;
    // `18,5` is far likelier to be one number than a ladder that goes down.
    let whole = list
        .split_once(',')
        .and_then(|(x, y)| x.parse::<u64>().ok().zip(y.parse::<u64>().ok()));
    if whole.is_some_and(|(first, second)| first == 0 || second < first) {
        return Err(Problem::new(format!(
            "`{list}`: write decimals with a point, not a comma, and a ladder's targets in rising order"
        )));
    }
    let targets: Vec<f64> = list
        .split(',')
        .map(values::figure)
        .collect::<Result<_, _>>()?;
    if targets.len() > MAX_RUNGS {
        return Err(Problem::new(format!(
            "a ladder has at most {MAX_RUNGS} rungs"
        )));
    }
    Ok((metric.to_owned(), targets))
}

impl Tune {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let job = StudyJob::new("tune", &self.flags, context)?;
        let drafts = self
            .game
            .drafts(self.scenario.as_deref(), None, &self.flags, context)?;
        let request = TuneRequest {
            ranges: &self.param,
            target: self
                .target
                .as_ref()
                .map(|(metric, values)| (&metric[..], values[0])),
            games: job.games(),
            read_figure: games::read_figure,
        };
        if let Some((metric, targets)) = self.target.as_ref().filter(|it| it.1.len() > 1) {
            let prepared = job.prepare(drafts, |it| {
                LadderStudy::new(&it.plan, request, metric, targets)
            })?;
            return build_ladder(job, &prepared);
        }
        let prepared = job.prepare(drafts, |resolved| {
            TuneStudy::new(resolved.plan.clone(), request)
        })?;
        let Prepared { study, draft, .. } = &prepared;
        // A scenario that cannot be written again is refused before the first game.
        tuned_scenario(draft, study.opening())?;
        let write_best = |results: &Results, folder: &mut Folder| {
            let tuning = results
                .findings
                .tuning
                .as_ref()
                .expect("a tuning finds a setting");
            let text = tuned_scenario(draft, &study.plan_with(&tuning.best)?)?;
            folder.write(BEST_TOML, |out| out.write_all(text.as_bytes()))
        };
        job.conduct(
            &prepared,
            &[SUMMARY, COMPARISON, TRIALS, BEST_TOML],
            write_best,
        )
        .map(drop)
    }
}

fn build_ladder(job: StudyJob, prepared: &Prepared<LadderStudy>) -> Result<(), Failure> {
    let Prepared { study, draft, .. } = prepared;
    tuned_scenario(draft, study.opening())?;
    let write_rungs = |results: &Results, folder: &mut Folder| {
        let text = tuned_scenario(draft, &results.plan)?;
        folder.write(BEST_TOML, |out| out.write_all(text.as_bytes()))
    };
    job.conduct(prepared, &[LADDER, SUMMARY, TRIALS, BEST_TOML], write_rungs)
        .map(drop)
}
