//! `compare`: which of two is better, in as few games as that takes.

use clap::Args;

use crate::arena::plan::{Part, Schedule};
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::cli::flags::bots::BotFlags;
use crate::cli::flags::{GameFlags, PlayFlags};
use crate::cli::jobs::StudyJob;
use crate::cli::ui::console;
use crate::cli::{Context, Failure, Status};
use crate::report::csv::COMPARISON;
use crate::scenario::{Given, values};
use crate::study::{CompareStudy, Comparison, Tolerances, Verdict};

/// Play A and B on the same seeds, until one is shown better or the two equal
#[derive(Args)]
#[command(after_help = "\
Examples:
  cannonade compare --a admiral --b density
  cannonade compare --a edge --b random --ai density --expect a
  cannonade compare mech-duel --a veteran:heat_limit=4 --b veteran:heat_limit=12
  cannonade compare --a \"Hunchback HBK-4G\" --b \"Catapult CPLT-C1\" --against \"Rifleman RFL-3N\"")]
pub struct Compare {
    /// The scenario whose first player takes A, then B [default: from the flags]
    scenario: Option<String>,
    /// An AI, a placement, a tactic or a unit
    #[arg(long, value_name = "X")]
    a: String,
    /// Another of the same kind
    #[arg(long, value_name = "X")]
    b: String,
    /// The difference that counts as none [default: 0.05 shots, or 0.005 of a rate]
    #[arg(long, value_name = "D", value_parser = values::distance)]
    margin: Option<f64>,
    /// Go on past the verdict, until the difference is known to ±X
    #[arg(long, value_name = "X", value_parser = values::distance)]
    precision: Option<f64>,
    /// Exit with status 3 unless the verdict is one of these: a, b, equal, undecided
    #[arg(long, value_name = "VERDICT", value_delimiter = ',', value_parser = verdict)]
    expect: Vec<Verdict>,
    /// Let `--expect` pass even though games ended in a forfeit
    #[arg(long, requires = "expect")]
    allow_forfeits: bool,
    #[command(flatten)]
    flags: PlayFlags,
    #[command(flatten)]
    game: GameFlags,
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
        let job = StudyJob::new("compare", &self.flags, context)?;
        let drafts = self.game.drafts(
            self.scenario.as_deref(),
            Some(&self.a),
            &self.flags,
            context,
        )?;
        let tolerances = Tolerances {
            margin: self.margin,
            precision: self.precision,
        };
        let prepared = job.prepare(drafts, |resolved| {
            let rivals = resolved.rivals(&[&self.a, &self.b].map(Given::typed))?;
            // Where no opponent comes from that list, A and B would just replace it.
            if matches!(
                resolved.plan.schedule,
                Schedule::Solo | Schedule::Against(_)
            ) {
                let replaced = if rivals.part == Part::Placement {
                    "placement"
                } else {
                    "ai"
                };
                context
                    .call
                    .refuse_named(&[replaced], "`--a` and `--b` take its place")?;
            }
            CompareStudy::new(resolved.plan.clone(), rivals, tolerances, job.games())
        })?;
        let results = job.conduct(&prepared, &[COMPARISON], |_, _| Ok(()))?;
        let comparison = results.findings.comparison.as_ref();
        let verdict = comparison.map_or(Verdict::Undecided, Comparison::verdict);
        let forfeits: u64 = Comparison::forfeits(&results).iter().sum();
        if forfeits > 0 && !self.expect.is_empty() && !self.allow_forfeits {
            console::note(format_args!(
                "{} ended in a forfeit, so the verdict does not count; `--allow-forfeits` accepts them.",
                counted(forfeits, "game")
            ));
            return Err(Failure::Reported(Status::Unexpected));
        }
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
}
