//! `run`: a scenario file, or a stored run again.

use std::path::Path;

use clap::Args;

use super::batch::{self, Job};
use super::bots::BotFlags;
use super::flags::{BatchFlags, FieldFlags};
use super::{Context, Failure, console};
use crate::arena::Lineup;
use crate::arena::plan::Plan;
use crate::base::problem::Problem;
use crate::report::store;
use crate::scenario::{Draft, Source, files};

/// Play a scenario file of either game
#[derive(Args)]
#[command(after_help = "\
Examples:
  cannonade run scenarios/naval-duel.toml --games 1M
  cannonade run mech-heat-study --seed 7
  cannonade run results/naval-1 --resume --games 10M")]
pub struct Run {
    /// A scenario file, the name of an example (see `list scenarios`), or a results folder
    scenario: String,
    /// The rule set, in place of the scenario's
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    #[command(flatten)]
    flags: BatchFlags,
    #[command(flatten)]
    field: FieldFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

/// Opens a scenario, and passes on what its conversion warns of.
pub fn open(scenario: &str) -> Result<(Source, Draft), Problem> {
    let source = Source::open(scenario)?;
    source.warnings.iter().for_each(console::warn);
    let draft = source.draft()?;
    Ok((source, draft))
}

impl Run {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if let Some(stored) = store::path_in(Path::new(&self.scenario)) {
            return self.run_again(&stored, context);
        }
        let (_, mut draft) = open(&self.scenario)?;
        self.field.apply(self.rules.as_deref(), &mut draft)?;
        batch::play_draft(draft, &self.flags, context)
    }

    fn run_again(mut self, stored: &Path, context: &Context) -> Result<(), Failure> {
        let flags = &mut self.flags;
        let changes_matchups = flags.play.against.is_some() || !flags.sweep.is_empty();
        if changes_matchups || self.rules.is_some() || self.field != FieldFlags::default() {
            let message =
                "a stored run keeps its players, rules and map: run its scenario to change them";
            return Err(Problem::new(message).into());
        }
        let old = store::read(Path::new(&self.scenario))?.run.plan;
        let plan = Plan {
            games: flags.play.games.unwrap_or(old.games),
            seed: flags.play.seed.map_or(Ok(old.seed), |seed| seed.draw())?,
            precision: flags.precision.or(old.precision),
            per_game: flags.per_game || old.per_game,
            shard: flags.shard.or(old.shard),
            ..old
        };
        let folder = stored.parent().filter(|it| *it != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        if flags.resume {
            flags.play.out.get_or_insert_with(|| folder.to_owned());
        }
        context.bots.check_seated(&plan)?;
        let lineup = Lineup::new(&plan, &context.guests)?;
        let name = format!(
            "{}-again",
            files::stem(&folder.canonicalize().unwrap_or_default())
        );
        let job = Job {
            name,
            plan,
            skipped: Vec::new(),
            games_are_open: false,
            seed_is_open: false,
        };
        batch::play(job, lineup, flags, context)
    }
}
