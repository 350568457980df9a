//! `replay`: one game again, by the batch's own code.

use std::path::Path;

use clap::{ArgGroup, Args, ValueEnum};

use super::bots::BotFlags;
use super::flags::UnitFlags;
use super::{Context, Failure, console, run};
use crate::arena::Lineup;
use crate::arena::plan::{MOST_GAMES, Plan};
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::report::html;
use crate::report::replay::Retelling;
use crate::report::store::{self, Stored};
use crate::scenario::{Resolver, RunSeed, values};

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
    #[arg(long, value_name = "K", group = "which", value_parser = |text: &str| values::whole::<u64>(text, 0..=MOST_GAMES))]
    game: Option<u64>,
    /// The matchup's number, from 1
    #[arg(long, value_name = "M", default_value_t = 1)]
    matchup: usize,
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    units: UnitFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One JSON object for each event
    Jsonl,
    /// One page that steps through the game
    Html,
}

impl Replay {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let source = Path::new(&self.source);
        let stored = store::path_in(source)
            .map(|_| store::read(source))
            .transpose()?;
        let plan = match &stored {
            Some(stored) => stored.run.plan.clone(),
            None => self.plan_of_scenario(context)?,
        };
        let pairings = plan.pairings();
        let pairing = pairings.get(self.matchup.wrapping_sub(1)).ok_or_else(|| {
            let (wanted, last) = (self.matchup, pairings.len());
            Problem::new(format!(
                "there is no matchup {wanted}: this run has 1 to {last}"
            ))
        })?;
        let seed = self
            .seed
            .unwrap_or(plan.seed.of_game(self.game.unwrap_or(0)));
        let game = self
            .game
            .or(plan.seed.game_of(seed).filter(|&game| game <= MOST_GAMES));
        let forfeit = stored.as_ref().zip(game).and_then(|(stored, game)| {
            stored.run.tallies[self.matchup - 1].forfeited.of_game(game)
        });
        let lineup = match (Lineup::of(&plan, &[*pairing], &context.guests), forfeit) {
            (Err(_), Some(forfeit)) => Lineup::of_forfeit(&plan, *pairing, forfeit)?,
            (lineup, _) => lineup?,
        };
        let replay = lineup.replay(0, seed).map_err(Failure::Running)?;
        let retelling = Retelling {
            plan: &plan,
            matchup: self.matchup,
            game,
            seed,
            replay: &replay,
        };
        match self.format {
            Format::Text => console::print(&retelling.text())?,
            Format::Html => console::print(&html::viewer(&retelling))?,
            Format::Jsonl => console::print(&retelling.json_lines())?,
        }
        stored.map_or(Ok(()), |stored| {
            check_against(&stored, &retelling, &lineup).map_err(Failure::Running)
        })
    }

    fn plan_of_scenario(&self, context: &Context) -> Result<Plan, Problem> {
        let (_, mut draft) = run::open(&self.source)?;
        if draft.seed == RunSeed::Random && self.game.is_some() {
            return Err(Problem::new(
                "this scenario draws a new seed each time: replay from its results folder",
            ));
        }
        self.units.apply(&mut draft);
        let mut resolver = Resolver::new(&context.guests);
        let plan = resolver.plan(&draft)?;
        resolver.warnings.iter().for_each(console::warn);
        Ok(plan)
    }
}

/// Makes sure that this program still plays the games that were stored. Only a few games have
/// digests, so for any other the matchup's first game stands witness, unless a bot played it.
fn check_against(stored: &Stored, retelling: &Retelling, lineup: &Lineup) -> Result<(), Problem> {
    let Stored {
        run,
        program_version,
        same_rules,
        ..
    } = stored;
    let tally = &run.tallies[retelling.matchup - 1];
    let first = run.plan.game_numbers().start;
    if !retelling
        .game
        .is_some_and(|game| (first..first + tally.games).contains(&game))
    {
        console::warn("this game is not one of those that the stored run played");
    }
    let own = tally
        .notable
        .all()
        .find(|notable| Some(notable.game) == retelling.game);
    let has_bots = !stored.notes.bot_flags.is_empty();
    let differing = match (own, tally.notable.first.filter(|_| !has_bots)) {
        (Some(own), _) => (own.digest != retelling.replay.digest()).then_some(own),
        (None, Some(witness)) => {
            let again = lineup.replay(0, run.plan.seed.of_game(witness.game))?;
            (witness.digest != again.digest()).then_some(witness)
        }
        (None, None) => None,
    };
    if !same_rules {
        console::warn(format_args!(
            "a rule has been corrected since cannonade {program_version} stored this run"
        ));
    }
    differing.map_or(Ok(()), |notable| {
        Err(Problem::new(format!(
            "this replay may not be the stored game: game {} no longer ends as it did in cannonade {program_version}{}",
            notable.game,
            if has_bots { "; a bot may have changed, or may not take all its luck from its seed" } else { "" }
        )))
    })
}
