//! The placements that weigh a spot by its distance from the rim, or from the ships placed so far.
//!
//! A distance counts king's moves from the nearest cell of the spot.

use arrayvec::ArrayVec;

use super::sequential::{NoPreference, Preference, weighted_index};
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, MAX_SIDE, Spots};

/// What distances are measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    Rim,
    Ships,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bias {
    reference: Reference,
    /// What each step away from the reference multiplies a spot's weight by.
    factor: f64,
}

impl Bias {
    pub fn towards(reference: Reference, strength: f64) -> Bias {
        Bias {
            reference,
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
        let mut zone = match self.bias.reference {
            Reference::Rim => self.board.rim(),
            Reference::Ships if others.is_empty() => self.board,
            Reference::Ships => others,
        };
        let mut rings = ArrayVec::<Spots<N>, { MAX_SIDE as usize }>::new();
        let mut weights = ArrayVec::<f64, { MAX_SIDE as usize }>::new();
        let (mut farther, mut weight) = (spots, 1.0);
        while !farther.is_empty() {
            let ring = farther.through(zone);
            rings.push(ring);
            weights.push(weight * f64::from(ring.len()));
            farther = farther.without(ring);
            zone = zone.halo() & self.board;
            weight *= self.bias.factor;
        }
        NoPreference.choose(rings[weighted_index(&weights, random)], others, random)
    }
}
