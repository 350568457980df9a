//! Two players on the same seeds, until one is shown better or the two equal.

use serde::{Deserialize, Serialize};

use super::difference::{Difference, Verdict};
use super::evaluator::Evaluator;
use super::{Findings, Study};
use crate::arena::Run;
use crate::arena::plan::{Part, Plan};
use crate::base::problem::Problem;
use crate::base::text::counted;
use crate::scenario::{Opposition, Rivals};

/// Most comparisons stop long before their ceiling, so it can be this many usual runs.
const CEILING_IN_RUNS: u64 = 10;

/// What a comparison has found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub a: String,
    pub b: String,
    /// A difference within this, either way, counts as none.
    pub margin: f64,
    pub higher_is_better: bool,
    pub difference: Difference,
}

impl Comparison {
    /// Before any game, of two players who differ in `part`.
    pub fn new(plan: &Plan, part: Part, [a, b]: [String; 2]) -> Comparison {
        let figure = plan.main_figure();
        Comparison {
            a,
            b,
            // Well below what anyone would act on.
            margin: if figure.is_fraction() { 0.005 } else { 0.05 },
            higher_is_better: figure.rises_with(part),
            difference: Difference::default(),
        }
    }

    /// How many of A's games and of B's ended in a forfeit, by either side.
    pub fn forfeits(run: &Run) -> [u64; 2] {
        let halves: [_; 2] = run.tallies.split_at(run.tallies.len() / 2).into();
        halves.map(|half| {
            half.iter()
                .map(|it| it.sides.a.forfeits + it.sides.b.forfeits)
                .sum()
        })
    }

    pub fn verdict(&self) -> Verdict {
        self.difference.verdict(self.margin, self.higher_is_better)
    }
}

/// The `compare` study.
pub struct CompareStudy {
    /// The first half of its matchups are A's, and the second half B's.
    plan: Plan,
    comparison: Comparison,
    precision: Option<f64>,
}

/// When a comparison may stop.
#[derive(Clone, Copy, Default)]
pub struct Tolerances {
    /// A difference within this counts as none.
    pub margin: Option<f64>,
    /// How closely the difference must be known, even once there is a verdict.
    pub precision: Option<f64>,
}

impl CompareStudy {
    /// Compares two variants of the first player of `base`, on at most `games` games.
    pub fn new(
        base: Plan,
        rivals: Rivals,
        tolerances: Tolerances,
        games: Option<u64>,
    ) -> Result<CompareStudy, Problem> {
        let figure = base.main_figure();
        figure.check_distance("--margin", tolerances.margin)?;
        figure.check_distance("--precision", tolerances.precision)?;
        let mut plan = Opposition::new(base, &[rivals.part])?.meet(&rivals.players);
        plan.games = games.unwrap_or(CEILING_IN_RUNS * plan.default_games());
        let mut comparison = Comparison::new(&plan, rivals.part, rivals.labels);
        comparison.margin = tolerances.margin.unwrap_or(comparison.margin);
        Ok(CompareStudy {
            plan,
            comparison,
            precision: tolerances.precision,
        })
    }

    fn is_settled(&self, difference: &Difference) -> bool {
        let Comparison {
            margin,
            higher_is_better,
            ..
        } = self.comparison;
        let known_to = difference.estimate().and_then(|it| it.margin());
        difference.verdict(margin, higher_is_better) != Verdict::Undecided
            && (self.precision.is_none() || known_to <= self.precision)
    }
}

impl Study for CompareStudy {
    fn opening(&self) -> &Plan {
        &self.plan
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        vec![
            ("`--margin`", self.comparison.margin.to_string()),
            ("`--precision`", format!("{:?}", self.precision)),
        ]
    }

    fn can_be_extended(&self) -> bool {
        true
    }

    fn max_games(&self) -> u64 {
        self.plan
            .games
            .saturating_mul(self.plan.pairings().len() as u64)
    }

    fn announcement(&self) -> String {
        format!(
            "Comparing on up to {} each",
            counted(self.plan.games, "game")
        )
    }

    fn conduct(&self, evaluator: &mut Evaluator) -> Result<(Run, Findings), Problem> {
        let (run, difference) = evaluator.paired(self.plan.clone(), &|it| self.is_settled(it))?;
        let comparison = Some(Comparison {
            difference,
            ..self.comparison.clone()
        });
        Ok((
            run,
            Findings {
                comparison,
                ..Findings::default()
            },
        ))
    }
}
