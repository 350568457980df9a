//! `replay`: one game again, by the batch's own code.

use std::path::Path;

use clap::{ArgGroup, Args};

use crate::arena::plan::{MAX_GAMES, Plan};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{UnitFlags, matchup_number, open_scenario};
use crate::cli::jobs::single_game::{self, GameFormat};
use crate::cli::ui::console;
use crate::cli::{Context, Failure};
use crate::games;
use crate::games::mech::scenario::MechDraft;
use crate::scenario::{RunSeed, values};
use crate::store::GameId;
use crate::store::run_json::{self, Stored};

/// Play one game again, to standard output
#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true), after_help = "\
Examples:
  cannonade replay results/naval-1 --matchup 3 --game 0
  cannonade replay results/mech-1 --seed s00c0ffee12345678 --format html > game.html")]
pub struct Replay {
    /// A results folder or a scenario file
    source: String,
    /// The game's own seed, as the results give it
    #[arg(long, group = "which")]
    seed: Option<Seed>,
    /// The game's number in the run, from 0
    #[arg(long, value_name = "K", group = "which", value_parser = |text: &str| values::whole::<u64>(text, 0..=MAX_GAMES))]
    game: Option<u64>,
    /// The matchup's number, from 1
    #[arg(long, value_name = "M", default_value_t = 1, value_parser = matchup_number)]
    matchup: usize,
    #[arg(long, value_enum, default_value_t = GameFormat::Text, ignore_case = true)]
    format: GameFormat,
    #[command(flatten)]
    units: UnitFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

impl Replay {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let source = Path::new(&self.source);
        if run_json::path_in(source).is_none() {
            return self.show(&self.plan_of_scenario(context)?, None, context);
        }
        context
            .call
            .refuse::<UnitFlags>("a results folder holds its own units")?;
        let stored = run_json::read(source, games::decode_setting)?;
        self.show(
            &stored.run.plan,
            Some((&stored, run_json::folder_of(source))),
            context,
        )
    }

    fn show(
        &self,
        plan: &Plan,
        stored: Option<(&Stored, &Path)>,
        context: &Context,
    ) -> Result<(), Failure> {
        context.bots.check_roles(plan)?;
        let game = match self.seed {
            Some(seed) => GameId::new(plan, self.matchup, seed)?,
            None => GameId::numbered(plan, self.matchup, self.game.unwrap_or(0))?,
        };
        single_game::show(plan, stored, game, self.format, context)
    }

    fn plan_of_scenario(&self, context: &Context) -> Result<Plan, Problem> {
        let mut draft = open_scenario(&self.source)?;
        if draft.seed == RunSeed::Random && self.game.is_some() {
            return Err(Problem::new(
                "this scenario draws a new seed each time: replay from its results folder",
            ));
        }
        if draft.game_mut::<MechDraft>().is_none() {
            context
                .call
                .refuse::<UnitFlags>("this is not a BattleTech scenario")?;
        }
        self.units.apply(&mut draft);
        let (plan, remarks) = draft.resolve(&context.external)?;
        remarks.warnings.iter().for_each(console::warn);
        Ok(plan)
    }
}
