//! The parameters of the AIs that reason: the placement that they expect, and their effort.

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::base::spec::Spec;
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
    pub(crate) fn new(spec: &Spec, rules: &Rules) -> Result<Inference, Problem> {
        let frequencies = expected_frequencies(spec, rules)?;
        Ok(Inference {
            prior: frequencies.map(|prior| Arc::new(prior.for_whole_fleets(rules))),
            effort: spec.number("effort") as u32,
        })
    }

    pub(crate) fn posterior<const N: usize>(&self, rules: &Rules) -> Posterior<N> {
        Posterior::new(rules, self.prior.as_deref(), self.effort)
    }
}

/// How often the placement that `spec` expects, if it expects one, uses each spot.
pub(crate) fn expected_frequencies(
    spec: &Spec,
    rules: &Rules,
) -> Result<Option<Arc<Prior>>, Problem> {
    let (name, strength) = (spec.text("prior"), spec.number("prior_strength"));
    if name == "none" {
        let useless = || Problem::new("`prior_strength` needs a `prior`, such as `prior=edge`");
        return (strength == 0.0).then_some(None).ok_or_else(useless);
    }
    // A later revision of the placement must not change this AI's games.
    let mut placement = PLACEMENTS.parse(&format!("{name}@1"))?;
    if strength > 0.0 {
        placement.set("strength", &strength.to_string())?;
    }
    let sample = || Prior::frequencies(&Placement::new(&placement, rules)?, rules).map(Arc::new);
    rules.cache().get(&placement.pinned(), sample).map(Some)
}
