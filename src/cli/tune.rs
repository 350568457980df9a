//! `tune`: the first player's best parameters, or those that meet a target.

use std::time::Instant;

use clap::Args;

use super::bots::BotFlags;
use super::flags::{PlayFlags, UnitFlags};
use super::progress::Progress;
use super::report::{self, Sitting};
use super::{Context, Failure, batch, compare, console, run};
use crate::arena::compare::Stop;
use crate::arena::plan::{Kind, Plan, Player};
use crate::arena::tally::Tally;
use crate::arena::tune::{Dial, Goal, ROUNDS, Round, Tuning};
use crate::arena::{Ending, Lineup, Pool, Run};
use crate::base::problem::Problem;
use crate::base::spec;
use crate::report::summary_figure;
use crate::report::text::{counted, thousands};
use crate::scenario::{Knob, Opposition, Part, Resolver, tuned_scenario, values};

/// Enough to place a mean of shots within a few hundredths.
const MOST_DEFAULT_GAMES: u64 = 200_000;
/// The check on fresh seeds has this many times the games of a last trial.
const CHECK_IN_TRIALS: u64 = 5;

/// Search for the first player's best parameters, or for those that meet a target
#[derive(Args)]
#[command(after_help = "\
--games is the number for each trial of the last rounds; earlier rounds play fewer.

Examples:
  cannonade tune naval-levels --param focus=0..1 --target shots_mean=65
  cannonade tune mech-mirror --param heat_limit=0..20 --param aggression=0.5..2")]
pub struct Tune {
    /// The scenario whose first player is tuned against the others
    scenario: String,
    /// A parameter, and the range in which to search
    #[arg(long, value_name = "NAME=LO..HI", required = true, num_args = 1..)]
    param: Vec<String>,
    /// Aim for this value of a summary.csv column, instead of for the best main figure
    #[arg(long, value_name = "METRIC=VALUE")]
    target: Option<String>,
    #[command(flatten)]
    units: UnitFlags,
    #[command(flatten)]
    flags: PlayFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

/// The first player's knobs, and who that player meets.
struct Bench<'a> {
    knobs: Vec<Knob>,
    opposition: Opposition,
    context: &'a Context,
}

impl Tune {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (source, mut draft) = run::open(&self.scenario)?;
        self.flags.apply(&mut draft);
        self.units.apply(&mut draft);
        compare::set_aside_batch_keys(&mut draft);
        let mut resolver = Resolver::new(&context.guests);
        let base = resolver.players(&draft)?;
        let (knobs, dials) = self.dials(&base.players[0])?;
        let parts: Vec<Part> = knobs.iter().map(|knob| knob.part).collect();
        let (metric, goal) = self.goal(&base, &parts)?;
        let bench = Bench {
            knobs,
            opposition: Opposition::new(base, &parts)?,
            context,
        };
        let mut tuning = Tuning {
            dials,
            metric,
            goal,
            trials: Vec::new(),
            best: Vec::new(),
        };

        // Whatever can be wrong with the question shows before the first game.
        let first = &bench.opposition.first;
        let one_round = bench
            .opposition
            .meet(&vec![first.clone(); tuning.trials_in_a_round()]);
        context.bots.check_seated(&one_round)?;
        Lineup::new(&one_round, &context.guests)?;
        summary_figure(&one_round, &Tally::default(), &tuning.metric)?;
        tuned_scenario(&source, &draft, &one_round)?;
        batch::warn_of(&resolver);
        let games = self
            .flags
            .games
            .unwrap_or(Resolver::default_games(&one_round).min(MOST_DEFAULT_GAMES));
        let pool = self.flags.pool()?;
        let mut folder = batch::new_folder(&self.flags, "tune", context)?;

        let start = Instant::now();
        let (run, ending) = bench
            .tune(&mut tuning, games, &pool, &self.flags)
            .map_err(Failure::Running)?;
        let searched: u64 = tuning.trials.iter().map(|trial| trial.games).sum();
        let games = run.games_played() + searched * bench.opposition.size() as u64;
        let sitting = Sitting {
            games,
            time: start.elapsed(),
        };
        folder.notes.seconds = sitting.time.as_secs_f64();
        let best = tuned_scenario(
            &source,
            &draft,
            &bench.opposition.meet(&[bench.player(&tuning.best)?]),
        )?;
        let written = folder.write("best.toml", |out| out.write_all(best.as_bytes()));
        let text = written.and_then(|()| report::finish(&run, &mut folder, Some(sitting), context));
        console::print(&text.map_err(Failure::Running)?)?;
        batch::end(ending)
    }

    fn dials(&self, first: &Player) -> Result<(Vec<Knob>, Vec<Dial>), Problem> {
        let dial = |text: &String| {
            let (name, range) = values::setting(text, "NAME=LO..HI")?;
            let (knob, (low, high)) = (Knob::find(first, name)?, values::span(range)?);
            for end in [low, high] {
                Knob::turn_all(std::slice::from_ref(&knob), &[end.to_string()], first)?;
            }
            let whole = matches!(knob.param.kind, spec::Kind::Whole { .. });
            let dial = Dial {
                name: knob.name.clone(),
                low,
                high,
                whole,
                start: values::number(&knob.value(first))?,
            };
            Ok((knob, dial))
        };
        let (knobs, dials): (Vec<Knob>, _) = self
            .param
            .iter()
            .map(dial)
            .collect::<Result<_, Problem>>()?;
        Knob::check_distinct(&knobs)?;
        Ok((knobs, dials))
    }

    fn goal(&self, plan: &Plan, parts: &[Part]) -> Result<(String, Goal), Problem> {
        if let Some(target) = &self.target {
            let (metric, value) = values::setting(target, "METRIC=VALUE")?;
            return Ok((metric.to_lowercase(), Goal::Target(values::number(value)?)));
        }
        let goal = match (
            plan.kind(),
            parts.contains(&Part::Strategy),
            parts.contains(&Part::Placement),
        ) {
            (Kind::Solo, true, true) => {
                return Err(Problem::new(
                    "in solo games the AI wants few shots and the placement many: tune one, or give a `--target`",
                ));
            }
            (Kind::Solo, true, false) => Goal::Lowest,
            _ => Goal::Highest,
        };
        Ok((plan.kind().main_figure_name().to_owned(), goal))
    }
}

impl Bench<'_> {
    fn player(&self, values: &[f64]) -> Result<Player, Problem> {
        let values: Vec<String> = values.iter().map(f64::to_string).collect();
        Knob::turn_all(&self.knobs, &values, &self.opposition.first)
    }

    /// Searches, then plays the best setting and the start on seeds that the search never saw.
    fn tune(
        &self,
        tuning: &mut Tuning,
        games: u64,
        pool: &Pool,
        flags: &PlayFlags,
    ) -> Result<(Run, Ending), Problem> {
        let (opponents, trials) = (
            self.opposition.size() as u64,
            tuning.trials_in_a_round() as u64,
        );
        let in_rounds: u64 = (1..=ROUNDS)
            .map(|round| Tuning::games_in_round(round, games))
            .sum();
        let total = (in_rounds * trials + 2 * CHECK_IN_TRIALS * games).saturating_mul(opponents);
        let trial_count = counted(trials * u64::from(ROUNDS), "trial");
        let announcement = format!(
            "Tuning with {trial_count}, {} games in all",
            thousands(total)
        );
        let mut progress = Progress::start(flags, total, &announcement);
        let (metric, seed) = (tuning.metric.clone(), self.opposition.seed());
        tuning.search(seed, games, |round| {
            self.figures(round, &metric, pool, &mut progress)
        })?;

        let best = self.player(&tuning.best)?;
        let settings: Vec<String> = best
            .swept
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        let start: Vec<f64> = tuning.dials.iter().map(|dial| dial.start).collect();
        let plan = Plan {
            games: CHECK_IN_TRIALS * games,
            ..self.opposition.meet(&[best, self.player(&start)?])
        };
        let check = compare::comparison(
            &plan,
            self.knobs[0].part,
            [settings.join(" "), "the start".to_owned()],
        );
        let lineup = Lineup::new(&plan, &self.context.guests)?;
        let mut run = Run::new(plan);
        run.findings.tuning = Some(tuning.clone());
        progress.stride = 2 * opponents;
        let ending = check.play(&mut run, lineup, Stop::Never, pool, &mut progress)?;
        Ok((run, ending))
    }

    /// The figure of each setting over all the opposition; `None` after Ctrl-C.
    fn figures(
        &self,
        round: &Round,
        metric: &str,
        pool: &Pool,
        progress: &mut Progress,
    ) -> Result<Option<Vec<Option<f64>>>, Problem> {
        let players = round.settings.iter().map(|values| self.player(values));
        let players: Vec<Player> = players.collect::<Result<_, _>>()?;
        let mut run = Run::new(Plan {
            seed: round.seed,
            games: round.games,
            ..self.opposition.meet(&players)
        });
        let lineup = Lineup::new(&run.plan, &self.context.guests)?;
        if run
            .plan
            .play(&mut run.tallies, lineup, pool, None, progress)?
            == Ending::Interrupted
        {
            return Ok(None);
        }
        let figure = |tallies: &[Tally]| summary_figure(&run.plan, &Tally::pooled(tallies), metric);
        run.tallies
            .chunks(self.opposition.size())
            .map(figure)
            .collect::<Result<_, Problem>>()
            .map(Some)
    }
}
