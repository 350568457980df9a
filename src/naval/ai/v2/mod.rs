//! Revision 2 of `grand-admiral`: the first, with a trained network that picks among its best cells,
//! and with the best possible play on a tiny board.

pub(crate) mod features;
pub(crate) mod network;
mod soft_cover;
mod solution;

use std::sync::Arc;

use self::features::{SHORTLIST, Shortlist, Surveyor};
use self::network::Policy;
use self::solution::Solution;
use super::v1::{GrandAdmiral, Inference};
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Grid};
use crate::naval::game::Knowledge;
use crate::naval::rules::Rules;
use crate::naval::simd::cpu;

/// With so many layouts or fewer, playing shots out beats the network.
const ENDGAME_LAYOUTS: u32 = 24;

/// What all its games share.
#[derive(Clone)]
pub(crate) struct Preparation {
    pub inference: Inference,
    solution: Option<Arc<Solution>>,
}

impl Preparation {
    pub fn new(inference: Inference, rules: &Rules) -> Preparation {
        let solve = || rules.cache().get("", || Solution::of(rules).map(Arc::new));
        Preparation {
            solution: inference.prior.is_none().then(solve).flatten(),
            inference,
        }
    }
}

pub(crate) struct LearntAdmiral<const N: usize> {
    pub first: GrandAdmiral<N>,
    network: Option<(&'static Policy, Surveyor<N>)>,
    solution: Option<Arc<Solution>>,
    /// The solution's step for the last shot; `None` once the game has left it.
    step: Option<usize>,
}

impl<const N: usize> LearntAdmiral<N> {
    pub fn new(rules: &Rules, preparation: &Preparation) -> Self {
        // The networks learnt on fleets that are all equally likely.
        let is_as_trained = preparation.inference.prior.is_none() && rules.tells_as_usual();
        let network = Policy::trained_for(rules).filter(|_| is_as_trained);
        let mut first = GrandAdmiral::new(rules, &preparation.inference);
        first.posterior.is_thorough |= network.is_some();
        LearntAdmiral {
            first,
            network: network.map(|it| (it, Surveyor::new(rules))),
            solution: preparation.solution.clone(),
            step: None,
        }
    }

    pub fn reset(&mut self) {
        self.first.reset();
    }

    pub fn targets(&mut self, known: &Knowledge<N>, random: &mut Random) -> Bitboard<N> {
        if let Some(solution) = &self.solution {
            self.step = match known.last {
                None => Some(Solution::FIRST),
                Some(shot) => self.step.and_then(|step| solution.after(step, shot)),
            };
            if let Some(step) = self.step {
                return Bitboard::of_cell(solution.cell(step));
            }
        }
        let Some((network, surveyor)) = &mut self.network else {
            return self.first.targets(known, random);
        };
        let first = &mut self.first;
        first.posterior.update(known, random);
        cpu::accelerated(
            #[inline(always)]
            || {
                let possible = first.score(known);
                surveyor.survey(known, first, possible);
                let (shortlist, mut gains) = (&surveyor.shortlist, [0.0; SHORTLIST]);
                let context = network.read(&shortlist.context);
                for (gain, candidate) in gains.iter_mut().zip(&shortlist.candidates) {
                    *gain = candidate.gain(network.rate(&context, &candidate.features).outputs[0]);
                }
                choose(first, known, shortlist, &gains)
            },
        )
    }
}

/// The candidates with the highest gain or, in an endgame, the best of those that are played out.
#[inline(always)]
pub(crate) fn choose<const N: usize>(
    first: &mut GrandAdmiral<N>,
    known: &Knowledge<N>,
    shortlist: &Shortlist,
    gains: &[f32],
) -> Bitboard<N> {
    let mut listed = Bitboard::EMPTY;
    let highest = gains.iter().copied().fold(f32::MIN, f32::max);
    for (candidate, gain) in shortlist.candidates.iter().zip(gains) {
        // A score must be positive, while a gain may be any number.
        first.scores.values_mut()[Grid::<N>::index(candidate.cell)] = 1.0 / (1.0 + highest - gain);
        listed.insert(candidate.cell);
    }
    first.choose(known, listed, ENDGAME_LAYOUTS)
}
