//! Several targets for one player's parameters: an opponent for each level of difficulty.

use serde::{Deserialize, Serialize};

use super::evaluator::Evaluator;
use super::search::Tuning;
use super::tune::{CHECK_IN_TRIALS, TuneRequest, TuneStudy};
use super::{Findings, Study};
use crate::arena::Run;
use crate::arena::plan::{MAX_GAMES, Plan};
use crate::base::problem::Problem;
use crate::base::text::counted;

/// The search for each target. The run has the matchups of each rung in turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ladder {
    pub rungs: Vec<Tuning>,
}

pub struct LadderStudy(Vec<TuneStudy>);

impl LadderStudy {
    pub fn new(
        base: &Plan,
        request: TuneRequest,
        metric: &str,
        targets: &[f64],
    ) -> Result<LadderStudy, Problem> {
        let rung = |&target| {
            TuneStudy::new(
                base.clone(),
                TuneRequest {
                    target: Some((metric, target)),
                    ..request
                },
            )
        };
        targets
            .iter()
            .map(rung)
            .collect::<Result<_, _>>()
            .map(LadderStudy)
    }

    fn checked_games(&self) -> u64 {
        (CHECK_IN_TRIALS * self.opening().games).min(MAX_GAMES)
    }

    /// Every rung against all the opposition.
    fn plan_of(&self, ladder: &Ladder) -> Result<Plan, Problem> {
        let players = ladder.rungs.iter().map(|it| self.0[0].player(&it.best));
        let plan = self.0[0]
            .opposition
            .meet(&players.collect::<Result<Vec<_>, _>>()?);
        Ok(Plan {
            games: self.checked_games(),
            ..plan
        })
    }
}

impl Study for LadderStudy {
    fn opening(&self) -> &Plan {
        self.0[0].opening()
    }

    fn terms(&self) -> Vec<(&'static str, String)> {
        let count = ("`--target`", self.0.len().to_string());
        [count]
            .into_iter()
            .chain(self.0.iter().flat_map(Study::terms))
            .collect()
    }

    fn max_games(&self) -> u64 {
        let checked = self.checked_games() * self.0[0].opposition.size() as u64;
        (self.0[0].searched_games().saturating_add(checked)).saturating_mul(self.0.len() as u64)
    }

    fn announcement(&self) -> String {
        format!(
            "Tuning {}, {} in all",
            counted(self.0.len() as u64, "rung"),
            counted(self.max_games(), "game")
        )
    }

    /// Searches for each rung, then plays them all on seeds that no search saw.
    fn conduct(&self, evaluator: &mut Evaluator) -> Result<(Run, Findings), Problem> {
        let rungs = self.0.iter().map(|study| study.search(evaluator));
        let mut ladder = Ladder {
            rungs: rungs.collect::<Result<_, _>>()?,
        };
        ladder.rungs.iter_mut().for_each(Tuning::fit_to_target);
        let run = evaluator.run(self.plan_of(&ladder)?)?;
        Ok((
            run,
            Findings {
                ladder: Some(ladder),
                ..Findings::default()
            },
        ))
    }
}
