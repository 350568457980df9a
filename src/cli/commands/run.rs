//! `run`: a scenario file, or a stored run again.

use std::path::Path;

use clap::Args;

use crate::arena::plan::{Lineup, Plan};
use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{BatchFlags, GameFlags, open_scenario};
use crate::cli::jobs::batch::{self, Job};
use crate::cli::jobs::{RobustFlag, single_game};
use crate::cli::{Context, Failure};
use crate::games;
use crate::scenario::{Remarks, files};
use crate::store::run_json;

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
    #[command(flatten)]
    flags: BatchFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    robust: RobustFlag,
    #[command(flatten)]
    pub bots: BotFlags,
}

impl Run {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        if run_json::path_in(Path::new(&self.scenario)).is_some() {
            return self.run_again(context);
        }
        let mut draft = open_scenario(&self.scenario)?;
        self.game.apply(&mut draft, context)?;
        self.robust.play(draft, &self.flags, context)
    }

    fn run_again(mut self, context: &Context) -> Result<(), Failure> {
        let reason =
            "a stored run keeps its players, rules and map: run its scenario to change them";
        context.call.refuse::<GameFlags>(reason)?;
        context
            .call
            .refuse_named(&["against", "opponents", "sweep", "robust"], reason)?;
        let (source, flags) = (Path::new(&self.scenario), &mut self.flags);
        let (stored, folder) = (
            run_json::read(source, games::decode_setting)?,
            run_json::folder_of(source),
        );
        let old = &stored.run.plan;
        context.bots.check_roles(old)?;
        if let Some(seed) = flags.replay {
            context
                .call
                .refuse_named(&["seed"], "the stored run has its seed")?;
            let reason = "the stored run says how its games were played";
            context
                .call
                .refuse_named(&["series", "fresh-seeds"], reason)?;
            return single_game::of_flags(old, Some((&stored, folder)), seed, flags, context);
        }
        old.main_figure()
            .check_distance("--precision", flags.precision)?;
        let plan = Plan {
            games: flags.play.games.unwrap_or(old.games),
            seed: flags.play.seed.map_or(Ok(old.seed), |seed| seed.draw())?,
            precision: flags.precision.or(old.precision),
            per_game: flags.per_game || old.per_game,
            shard: flags.shard.or(old.shard),
            series: flags.series.or(old.series),
            fresh_seeds: flags.fresh_seeds || old.fresh_seeds,
            ..old.clone()
        };
        if flags.play.resume {
            let out = flags.play.out.get_or_insert_with(|| folder.to_owned());
            // Shards of a stored run go to folders of their own, and each is resumed there.
            if flags.shard.is_none() && !same_file::is_same_file(out, folder).unwrap_or(false) {
                let reason = "`--resume` goes on in the stored run's own folder; copy that first to keep it as it is";
                context.call.refuse_named(&["out"], reason)?;
            }
        } else {
            files::note_read(&folder.join(run_json::FILE));
        }
        let lineup = Lineup::new(&plan, &context.external)?;
        let job = Job {
            name: format!(
                "{}-again",
                files::stem(&folder.canonicalize().unwrap_or_default())
            ),
            plan,
            remarks: Remarks::default(),
            games_are_open: false,
            seed_is_open: false,
            command: None,
        };
        batch::play(job, lineup, flags, context)
    }
}
