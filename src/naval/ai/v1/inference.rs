//! The parameters of the AIs that reason: the placement that they expect, and their effort.

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::naval::ai::v1::posterior::{Posterior, Prior};
use crate::naval::placement::{PLACEMENTS, Placement};
use crate::naval::rules::Rules;

/// How an AI works out its posterior.
#[derive(Clone)]
pub(crate) struct Inference {
    pub(crate) prior: Option<Arc<Prior>>,
    pub(crate) effort: u32,
}

impl Inference {
    pub(crate) fn new(effort: u32, frequencies: Option<&Prior>, rules: &Rules) -> Inference {
        Inference {
            prior: frequencies.map(|prior| Arc::new(prior.for_whole_fleets(rules))),
            effort,
        }
    }

    pub(crate) fn posterior<const N: usize>(&self, rules: &Rules) -> Posterior<N> {
        Posterior::new(rules, self.prior.as_deref(), self.effort)
    }
}

/// How often a built-in placement uses each spot. A `strength` of 0 means its default.
pub(crate) fn placement_frequencies(
    name: &str,
    strength: f64,
    rules: &Rules,
) -> Result<Arc<Prior>, Problem> {
    // A later revision of the placement must not change this AI's games.
    let mut placement = PLACEMENTS.parse(&format!("{name}@1"))?;
    if strength > 0.0 {
        placement.set("strength", &strength.to_string())?;
    }
    let sample = || Prior::frequencies(&Placement::new(&placement, rules)?, rules).map(Arc::new);
    rules.cache().get(&placement.pinned(), sample)
}
