//! `compare`: which of two is better, in as few games as that takes.

use std::time::Instant;

use clap::Args;

use super::bots::BotFlags;
use super::flags::{FieldFlags, NavalRuleFlags, PlayFlags};
use super::naval::PlayerFlags;
use super::progress::Progress;
use super::report::{self, Sitting};
use super::{Context, Failure, Status, batch, console, run};
use crate::arena::compare::{Comparison, Difference, Stop, Verdict};
use crate::arena::plan::{Kind, Plan};
use crate::arena::{Lineup, Run};
use crate::base::problem::Problem;
use crate::report::text::counted;
use crate::scenario::{
    Draft, GameDraft, Given, NavalDraft, Opposition, Part, Place, Resolver, values,
};

/// Most comparisons stop long before their ceiling, so it can be this many usual runs.
const CEILING_IN_RUNS: u64 = 10;
/// Who shoots, or is dueled, when the command line names nobody.
const DEFAULT_AI: &str = "admiral";

/// Play A and B on the same seeds, until one is shown better or the two equal
#[derive(Args)]
#[command(after_help = "\
Examples:
  cannonade compare --a admiral --b density
  cannonade compare --a edge --b random --ai density --expect a
  cannonade compare mech-duel --a veteran:heat_limit=4 --b veteran:heat_limit=12
  cannonade compare mech-duel --a \"Hunchback HBK-4G\" --b \"Catapult CPLT-C1\"")]
pub struct Compare {
    /// The scenario whose first player takes A, then B [default: Battleship, from the flags]
    scenario: Option<String>,
    /// An AI, a placement, a tactic or a unit
    #[arg(long, value_name = "X")]
    a: String,
    /// Another of the same kind
    #[arg(long, value_name = "X")]
    b: String,
    /// The difference that counts as none [default: 0.05 shots, or 0.005 of a rate]
    #[arg(long, value_name = "D", value_parser = values::positive)]
    margin: Option<f64>,
    /// Go on past the verdict, until the difference is known to ±X
    #[arg(long, value_name = "X", value_parser = values::positive)]
    precision: Option<f64>,
    /// Exit with status 3 unless the verdict is one of these: a, b, equal, undecided
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', value_parser = verdict)]
    expect: Vec<Verdict>,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    rules: NavalRuleFlags,
    #[command(flatten)]
    field: FieldFlags,
    #[command(flatten)]
    flags: PlayFlags,
    #[command(flatten)]
    pub bots: BotFlags,
}

fn verdict(text: &str) -> Result<Verdict, Problem> {
    let verdicts = [Verdict::A, Verdict::B, Verdict::Equal, Verdict::Undecided];
    values::word(
        "verdict",
        text,
        &verdicts.map(|verdict| (verdict.word(), verdict)),
    )
}

impl Compare {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let draft = self.draft()?;
        let mut resolver = Resolver::new(&context.guests);
        let mut base = resolver.players(&draft)?;
        let rivals = [&self.a, &self.b].map(Given::typed);
        let rivals = resolver.rivals(&draft, &mut base, rivals.each_ref());
        let (part, [(a, first), (b, second)]) = rivals.map_err(|mut problem| {
            if self.scenario.is_none() && problem.message.contains("; or, unknown") {
                problem.message += " (for BattleTech, name a scenario, such as `mech-mirror`)";
            }
            problem
        })?;
        let mut plan = Opposition::new(base, &[part])?.meet(&[first, second]);
        // A scenario's own number of games was not chosen to settle this question.
        plan.games = self
            .flags
            .games
            .unwrap_or(CEILING_IN_RUNS * Resolver::default_games(&plan));
        context.bots.check_seated(&plan)?;
        let lineup = Lineup::new(&plan, &context.guests)?;
        batch::warn_of(&resolver);
        let mut comparison = comparison(&plan, part, [a, b]);
        comparison.margin = self.margin.unwrap_or(comparison.margin);

        let pool = self.flags.pool()?;
        let mut folder = batch::new_folder(&self.flags, "compare", context)?;
        let announcement = format!("Comparing on up to {} each", counted(plan.games, "game"));
        let mut progress = Progress::start(&self.flags, plan.games, &announcement);
        let (mut run, start) = (Run::new(plan), Instant::now());
        let stop = Stop::AtVerdict {
            precision: self.precision,
        };
        let ending = comparison.play(&mut run, lineup, stop, &pool, &mut progress);
        drop(progress);
        let ending = ending.map_err(Failure::Running)?;
        let sitting = Sitting {
            games: run.games_played(),
            time: start.elapsed(),
        };
        folder.notes.seconds = sitting.time.as_secs_f64();
        console::print(
            &report::finish(&run, &mut folder, Some(sitting), context).map_err(Failure::Running)?,
        )?;
        batch::end(ending)?;
        let verdict = run
            .findings
            .comparison
            .map_or(Verdict::Undecided, |it| it.verdict());
        if self.expect.is_empty() || self.expect.contains(&verdict) {
            return Ok(());
        }
        let expected: Vec<&str> = self.expect.iter().map(|it| it.word()).collect();
        console::note(format_args!(
            "The verdict is `{}`, not `{}`.",
            verdict.word(),
            expected.join("` or `")
        ));
        Err(Failure::Reported(Status::Unexpected))
    }

    fn draft(&self) -> Result<Draft, Problem> {
        let mut draft = match &self.scenario {
            Some(scenario) => run::open(scenario)?.1,
            None => {
                let naval = NavalDraft {
                    ais: vec![Given::typed(DEFAULT_AI)],
                    ..NavalDraft::default()
                };
                Draft::new("compare", Place::CommandLine, GameDraft::Naval(naval))
            }
        };
        self.field.apply(self.rules.rules.as_deref(), &mut draft)?;
        if let GameDraft::Naval(naval) = &mut draft.game {
            self.rules.apply(naval)?;
            self.players.apply(naval)?;
        } else if self.rules.has_settings() || self.players != PlayerFlags::default() {
            return Err(Problem::new(
                "this is a BattleTech scenario: the Battleship flags do not apply",
            ));
        }
        self.flags.apply(&mut draft);
        set_aside_batch_keys(&mut draft);
        Ok(draft)
    }
}

/// A comparison or a tuning decides for itself what to play, and for how long.
pub fn set_aside_batch_keys(draft: &mut Draft) {
    let keys = [
        ("sweep", !std::mem::take(&mut draft.sweeps).is_empty()),
        ("precision", draft.precision.take().is_some()),
        ("per_game", std::mem::take(&mut draft.per_game)),
    ];
    for (key, _) in keys.iter().filter(|(_, was_set)| *was_set) {
        console::warn(format_args!(
            "the scenario's `{key}` does not apply to this command"
        ));
    }
}

/// A comparison, not yet played, of two players who differ in `part`.
pub fn comparison(plan: &Plan, part: Part, [a, b]: [String; 2]) -> Comparison {
    Comparison {
        a,
        b,
        margin: Comparison::default_margin(plan.kind()),
        // An AI wants few shots, and a placement many.
        higher_is_better: plan.kind() != Kind::Solo || part == Part::Placement,
        difference: Difference::default(),
    }
}
