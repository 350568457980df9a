//! The `grand-admiral`: a `bayes` that also weighs what each shot leaves to be searched.
//!
//! The weights in `cover_search` and `border_avoidance` were tuned on `uniform` fleets under the
//! two presets, by random perturbation.

mod border_avoidance;
mod cover_search;
mod endgame;
pub(crate) mod matching;

use self::border_avoidance::BorderAvoidance;
use self::cover_search::CoverSearch;
use self::endgame::{Endgame, MAX_LAYOUTS};
use super::Inference;
use crate::base::rng::Random;
use crate::naval::ai::v1::posterior::Posterior;
use crate::naval::board::{Bitboard, Grid};
use crate::naval::game::Knowledge;
use crate::naval::rules::Rules;
use crate::naval::simd::cpu;

/// How many of the best-scoring cells are played out in an endgame.
const CANDIDATES: usize = 8;

pub(crate) struct GrandAdmiral<const N: usize> {
    pub posterior: Posterior<N>,
    cover_search: CoverSearch<N>,
    border_avoidance: BorderAvoidance<N>,
    /// Absent with a prior, since it takes all layouts to be equally likely.
    endgame: Option<Endgame<N>>,
    pub scores: Grid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> GrandAdmiral<N> {
    pub fn new(rules: &Rules, inference: &Inference) -> Self {
        GrandAdmiral {
            posterior: inference.posterior(rules),
            cover_search: CoverSearch::new(rules),
            border_avoidance: BorderAvoidance::new(rules),
            endgame: inference
                .prior
                .is_none()
                .then(|| Endgame::new(rules, inference.effort)),
            scores: Grid::filled(0.0),
            scratch: Grid::filled(0.0),
        }
    }

    pub fn reset(&mut self) {
        self.posterior.reset();
    }

    pub fn targets(&mut self, known: &Knowledge<N>, random: &mut Random) -> Bitboard<N> {
        self.posterior.update(known, random);
        cpu::accelerated(
            #[inline(always)]
            || {
                let possible = self.score(known);
                self.choose(known, possible, MAX_LAYOUTS)
            },
        )
    }

    /// Sets the scores from the posterior. Returns the open cells that may hold a ship.
    #[inline(always)]
    pub fn score(&mut self, known: &Knowledge<N>) -> Bitboard<N> {
        let hunts_singles = known.afloat(1) > 0 && !known.rules.touching();
        if hunts_singles && !known.rules.tells_as_usual() {
            // Avoiding borders pays only where a sinking marks them before the next shot.
            self.scores
                .merge(self.posterior.chances(), |_, chance| chance);
        } else if hunts_singles {
            self.border_avoidance
                .score(&self.posterior, &mut self.scores);
        } else {
            self.cover_search.score(&self.posterior, &mut self.scores);
        }
        let mut possible = Bitboard::EMPTY;
        for class in self.posterior.afloat() {
            possible |= class.clear.with(class.wounding).covered() & known.open;
        }
        possible
    }

    /// For a later shot of a salvo, once the posterior has discounted the earlier ones.
    pub fn further_targets(&mut self, known: &Knowledge<N>) -> Bitboard<N> {
        cpu::accelerated(
            #[inline(always)]
            || {
                let possible = self.score(known);
                self.scores.best(possible, &mut self.scratch)
            },
        )
    }

    /// The best of the `possible` cells: by their scores or, with `most_layouts` or fewer left, by
    /// playing them out.
    #[inline(always)]
    pub fn choose(
        &mut self,
        known: &Knowledge<N>,
        mut possible: Bitboard<N>,
        most_layouts: u32,
    ) -> Bitboard<N> {
        let is_endgame = |layouts| (2.0..=most_layouts as f32).contains(&layouts);
        let endgame = self.endgame.as_mut();
        let Some(endgame) = endgame.filter(|_| self.posterior.layouts.is_some_and(is_endgame))
        else {
            return self.scores.best(possible, &mut self.scratch);
        };
        possible &= endgame.prepare(known, &mut self.posterior);
        let (mut fewest, mut best) = (u32::MAX, possible);
        for _ in 0..CANDIDATES.min(possible.len() as usize) {
            let cell = self.scores.best(possible, &mut self.scratch).pop();
            possible -= cell;
            let misses = endgame.misses(cell, known.open);
            if misses < fewest {
                (fewest, best) = (misses, cell);
            }
        }
        best
    }
}
