//! The parameters of the AIs that reason: what they expect, and how hard they think.

use std::collections::btree_map::Entry;
use std::sync::{Arc, PoisonError};

use crate::base::problem::Problem;
use crate::base::spec::Spec;
use crate::naval::placement::{PLACEMENTS, Placement};
use crate::naval::posterior::{Posterior, Prior};
use crate::naval::rules::Rules;

/// How an AI works out its posterior.
#[derive(Clone)]
pub(in crate::naval) struct Inference {
    pub(super) prior: Option<Arc<Prior>>,
    pub(super) effort: u32,
}

impl Inference {
    pub(super) fn new(spec: &Spec, rules: &Rules) -> Result<Inference, Problem> {
        let frequencies = expected_frequencies(spec, rules)?;
        Ok(Inference {
            prior: frequencies.map(|prior| Arc::new(prior.for_whole_fleets(rules))),
            effort: spec.number("effort") as u32,
        })
    }

    pub(super) fn posterior<const N: usize>(&self, rules: &Rules) -> Posterior<N> {
        Posterior::new(rules, self.prior.as_deref(), self.effort)
    }
}

/// How often the placement that `spec` expects, if it expects one, uses each spot.
pub(super) fn expected_frequencies(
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
    let mut known = rules
        .tables()
        .frequencies
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    Ok(Some(match known.entry(placement.pinned()) {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(room) => {
            let frequencies = Prior::frequencies(&Placement::new(&placement, rules)?, rules)?;
            room.insert(Arc::new(frequencies)).clone()
        }
    }))
}
