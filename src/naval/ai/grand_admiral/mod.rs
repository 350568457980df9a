//! The `grand-admiral`: a `bayes` that also weighs what each shot leaves to be searched.
//!
//! The weights in `netting` and `combing` were tuned on `uniform` fleets under the two presets, by
//! random perturbation. They define revision 1, and so never change.

mod combing;
mod endgame;
mod matching;
mod netting;

use self::combing::Combing;
use self::endgame::{Endgame, MOST_LAYOUTS};
use self::netting::Netting;
use super::Inference;
use crate::base::rng::Random;
use crate::naval::bitboard::Bitboard;
use crate::naval::chart::Chart;
use crate::naval::cpu;
use crate::naval::field::Field;
use crate::naval::posterior::Posterior;
use crate::naval::rules::Rules;

/// How many of the best-scoring cells are played out in an endgame.
const CANDIDATES: usize = 8;

pub(super) struct GrandAdmiral<const N: usize> {
    posterior: Posterior<N>,
    netting: Netting<N>,
    combing: Combing<N>,
    /// Absent with a prior, since it takes all layouts to be equally likely.
    endgame: Option<Endgame<N>>,
    scores: Field<N>,
    scratch: Field<N>,
}

impl<const N: usize> GrandAdmiral<N> {
    pub fn new(rules: &Rules, inference: &Inference) -> Self {
        GrandAdmiral {
            posterior: inference.posterior(rules),
            netting: Netting::new(rules),
            combing: Combing::new(rules),
            endgame: inference
                .prior
                .is_none()
                .then(|| Endgame::new(rules, inference.effort)),
            scores: Field::filled(0.0),
            scratch: Field::filled(0.0),
        }
    }

    pub fn reset(&mut self) {
        self.posterior.reset();
    }

    pub fn targets(&mut self, chart: &Chart<N>, random: &mut Random) -> Bitboard<N> {
        self.posterior.update(chart, random);
        cpu::accelerated(
            #[inline(always)]
            || self.choose(chart),
        )
    }

    #[inline(always)]
    fn choose(&mut self, chart: &Chart<N>) -> Bitboard<N> {
        if chart.afloat(1) > 0 && !chart.rules.touching() {
            self.combing.score(&self.posterior, &mut self.scores);
        } else {
            self.netting.score(&self.posterior, &mut self.scores);
        }
        let mut possible = Bitboard::EMPTY;
        for squadron in self.posterior.afloat() {
            possible |= squadron.clear.with(squadron.wounding).covered() & chart.open;
        }
        let is_endgame = |layouts| (2.0..=MOST_LAYOUTS as f32).contains(&layouts);
        let endgame = self.endgame.as_mut();
        let Some(endgame) = endgame.filter(|_| self.posterior.layouts.is_some_and(is_endgame))
        else {
            return self.scores.best(possible, &mut self.scratch);
        };
        possible &= endgame.prepare(chart, &mut self.posterior);
        let (mut fewest, mut best) = (u32::MAX, possible);
        for _ in 0..CANDIDATES.min(possible.len() as usize) {
            let cell = self.scores.best(possible, &mut self.scratch).pop();
            possible -= cell;
            let misses = endgame.misses(cell, chart.open);
            if misses < fewest {
                (fewest, best) = (misses, cell);
            }
        }
        best
    }
}
