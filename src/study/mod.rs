//! Questions that decide for themselves which games to play.

mod choices;
mod compare;
mod difference;
mod evaluator;
mod forecast;
mod journal;
mod ladder;
mod robustness;
mod search;
mod tune;

use serde::{Deserialize, Serialize};

pub use self::choices::{Balancing, Picking};
pub use self::compare::{CompareStudy, Comparison, Tolerances};
pub use self::difference::Verdict;
pub use self::evaluator::{Evaluator, StudyWatcher};
pub use self::forecast::{Factor, Forecast, Terms};
pub use self::journal::{Journal, fingerprint};
pub use self::ladder::{Ladder, LadderStudy};
pub use self::robustness::{Cell, PanelScores, Robustness, RobustnessStudy};
pub use self::search::{Goal, ROUNDS, SearchRange, Trial, Tuning};
pub use self::tune::{TuneRequest, TuneStudy};
use crate::arena::Run;
use crate::arena::plan::Plan;
use crate::base::problem::Problem;

/// What a study found, beyond the tallies of its matchups.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// A tuning's run compares its best setting with its start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tuning: Option<Tuning>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ladder: Option<Ladder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub robustness: Option<Robustness>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balancing: Option<Balancing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picking: Option<Picking>,
}

impl Findings {
    /// False if the study was stopped in games that its run does not hold.
    pub fn are_complete(&self) -> bool {
        self.robustness.as_ref().is_none_or(|it| it.complete)
    }
}

/// A question that is answered by asking an [`Evaluator`] for the figures of some matchups, and
/// deciding from them what to ask next.
///
/// The same answers must always lead to the same next question: resuming a study runs it again
/// from its start, with the stored answers.
pub trait Study {
    /// A plan like those that it will play. It is checked before the first game, and its seed and
    /// number of games are the study's.
    fn opening(&self) -> &Plan;

    /// Whatever else decides what it plays, each with its name for a message.
    fn terms(&self) -> Vec<(&'static str, String)>;

    /// Whether it can go on with a larger number of games than it began with.
    fn can_be_extended(&self) -> bool {
        false
    }

    /// Over all its matchups, for the progress bar.
    fn max_games(&self) -> u64;

    /// What is about to be played.
    fn announcement(&self) -> String;

    /// Gives the matchups to report, and what was found. After an interruption both are partial.
    fn conduct(&self, evaluator: &mut Evaluator) -> Result<(Run, Findings), Problem>;
}
