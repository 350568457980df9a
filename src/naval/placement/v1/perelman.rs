//! The `perelman` placement: the long ships are packed against the rim, which leaves the ships of one
//! cell the most water to hide in.

use arrayvec::ArrayVec;

use super::sequential::{self, NoPreference, Preference, weighted_index};
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, MAX_SIDE, Spots};
use crate::naval::rules::{Layout, Rules};

/// The most cells in a ship and the water round it.
const MAX_HALO: usize = 3 * (MAX_SIDE as usize + 2);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Perelman {
    /// What each cell of open water that a spot uses up multiplies its weight by.
    factor: f64,
    tries: u32,
}

impl Perelman {
    pub fn new(strength: f64, tries: u32) -> Perelman {
        Perelman {
            factor: libm::exp(-strength),
            tries,
        }
    }

    /// Keeps in `layout` the best of its tries, each drawn into `spare`.
    #[inline(always)]
    pub fn place<const N: usize>(
        self,
        rules: &Rules,
        board: Bitboard<N>,
        random: &mut Random,
        [layout, spare]: [&mut Layout; 2],
    ) {
        let packing = RimPacking {
            factor: self.factor,
            board,
        };
        let mut most_water = None;
        for _ in 0..self.tries {
            sequential::place(rules, board, &packing, random, spare);
            let mut water = board;
            for &ship in spare.ships.iter().filter(|ship| ship.length > 1) {
                water -= Bitboard::of_ship(ship).halo();
            }
            if Some(water.len()) > most_water {
                most_water = Some(water.len());
                std::mem::swap(layout, spare);
            }
        }
    }
}

struct RimPacking<const N: usize> {
    factor: f64,
    board: Bitboard<N>,
}

impl<const N: usize> Preference<N> for RimPacking<N> {
    #[inline(always)]
    fn choose(&self, spots: Spots<N>, others: Bitboard<N>, random: &mut Random) -> Spots<N> {
        if spots.length == 1 {
            return NoPreference.choose(spots, others, random);
        }
        let on_rim = spots.through(self.board.rim());
        let spots = if on_rim.is_empty() { spots } else { on_rim };
        let water = self.board - others.halo();
        let mut costs = ArrayVec::<u8, { 2 * MAX_SIDE as usize * MAX_SIDE as usize }>::new();
        let (mut counts, mut least) = ([0_u16; MAX_HALO + 1], u8::MAX);
        for spot in spots.each() {
            let cost = (spot.covered().halo() & water).len() as u8;
            costs.push(cost);
            counts[usize::from(cost)] += 1;
            least = least.min(cost);
        }
        let mut weights = ArrayVec::<f64, { MAX_HALO + 1 }>::new();
        let mut weight = 1.0;
        for &count in &counts[usize::from(least)..=3 * (usize::from(spots.length) + 2)] {
            weights.push(weight * f64::from(count));
            weight *= self.factor;
        }
        let cost = least + weighted_index(&weights, random) as u8;
        let rank = random.below(counts[usize::from(cost)].into());
        let mut equals = (0..).zip(&costs).filter(|&(_, &other)| other == cost);
        spots.nth(equals.nth(rank as usize).map_or(0, |(index, _)| index))
    }
}
