//! `density` with a prior: each position counts as often as the expected placement uses it.

use super::density::Density;
use crate::naval::ai::v1::posterior::Prior;
use crate::naval::board::{Bitboard, Grid, Heading, SpotGrid, Spots};
use crate::naval::game::Knowledge;
use crate::naval::rules::Rules;
use crate::naval::simd::cpu;

pub(crate) struct WeightedDensity<const N: usize> {
    density: Density<N, u64>,
    /// By the ship's length.
    frequencies: Vec<Option<SpotGrid<N>>>,
    counted: SpotGrid<N>,
    cover: Grid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> WeightedDensity<N> {
    pub fn new(rules: &Rules, prior: &Prior) -> Self {
        let mut frequencies = vec![None; usize::from(rules.fleet()[0]) + 1];
        for (index, class) in rules.classes().iter().enumerate() {
            frequencies[usize::from(class.length)] = Some(prior.of_class(index));
        }
        WeightedDensity {
            density: Density::new(rules),
            frequencies,
            counted: Grid::pair(0.0),
            cover: Grid::filled(0.0),
            scratch: Grid::filled(0.0),
        }
    }

    pub fn targets(&mut self, known: &Knowledge<N>) -> Bitboard<N> {
        cpu::accelerated(
            #[inline(always)]
            || self.most_covered(known),
        )
    }

    #[inline(always)]
    fn most_covered(&mut self, known: &Knowledge<N>) -> Bitboard<N> {
        self.cover.clear();
        self.density.count_afloat(known);
        let mut follows_wound = false;
        let singles = Spots::within(known.open, 1);
        for spots in self
            .density
            .positions(known.open, known.wounded)
            .chain([singles])
        {
            let ships = known.afloat(spots.length);
            follows_wound |= !spots.through(known.wounded).is_empty();
            let Some(frequencies) = &self.frequencies[usize::from(spots.length)] else {
                continue;
            };
            if ships == 0 || spots.length == 1 && follows_wound {
                continue;
            }
            for heading in Heading::BOTH {
                let counted = &mut self.counted[heading as usize];
                counted.set_masked(&frequencies[heading as usize], spots.along(heading));
                counted.update(|frequency| frequency * f32::from(ships));
            }
            (self.cover).add_spots(&self.counted, spots.length, 0, &mut self.scratch);
        }
        self.cover.best(known.open, &mut self.scratch)
    }
}
