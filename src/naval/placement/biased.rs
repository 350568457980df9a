//! The placements that weigh a spot by its distance from the rim, or from the ships placed so far.
//!
//! A distance counts king's moves from the nearest cell of the spot.

use arrayvec::ArrayVec;

use super::sequential::{Indifferent, Preference, weighted_index};
use crate::base::rng::Random;
use crate::naval::bitboard::Bitboard;
use crate::naval::cell::MOST_SIDE;
use crate::naval::spots::Spots;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Landmark {
    Rim,
    Ships,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bias {
    landmark: Landmark,
    /// What each step away from the landmark multiplies a spot's weight by.
    factor: f64,
}

impl Bias {
    pub fn towards(landmark: Landmark, strength: f64) -> Bias {
        Bias {
            landmark,
            factor: libm::exp(-strength),
        }
    }

    pub fn on<const N: usize>(self, board: Bitboard<N>) -> impl Preference<N> {
        Biased { bias: self, board }
    }
}

struct Biased<const N: usize> {
    bias: Bias,
    board: Bitboard<N>,
}

impl<const N: usize> Preference<N> for Biased<N> {
    #[inline(always)]
    fn choose(&self, spots: Spots<N>, others: Bitboard<N>, random: &mut Random) -> Spots<N> {
        let mut zone = match self.bias.landmark {
            Landmark::Rim => self.board.rim(),
            Landmark::Ships if others.is_empty() => self.board,
            Landmark::Ships => others,
        };
        let mut rings = ArrayVec::<Spots<N>, { MOST_SIDE as usize }>::new();
        let mut weights = ArrayVec::<f64, { MOST_SIDE as usize }>::new();
        let (mut farther, mut weight) = (spots, 1.0);
        while !farther.is_empty() {
            let ring = farther.through(zone);
            rings.push(ring);
            weights.push(weight * f64::from(ring.len()));
            farther = farther.without(ring);
            zone = zone.halo() & self.board;
            weight *= self.bias.factor;
        }
        Indifferent.choose(rings[weighted_index(&weights, random)], others, random)
    }
}
