//! `density` with a prior: each position counts as often as the expected placement uses it.

use super::density::Density;
use crate::naval::bitboard::Bitboard;
use crate::naval::chart::Chart;
use crate::naval::cpu;
use crate::naval::field::{Field, SpotField};
use crate::naval::posterior::Prior;
use crate::naval::rules::Rules;
use crate::naval::ship::Heading;
use crate::naval::spots::Spots;

pub(super) struct Expectant<const N: usize> {
    density: Density<N, u64>,
    /// By the ship's length.
    frequencies: Vec<Option<SpotField<N>>>,
    counted: SpotField<N>,
    cover: Field<N>,
    scratch: Field<N>,
}

impl<const N: usize> Expectant<N> {
    pub fn new(rules: &Rules, prior: &Prior) -> Self {
        let mut frequencies = vec![None; usize::from(rules.fleet()[0]) + 1];
        for (index, class) in rules.classes().iter().enumerate() {
            frequencies[usize::from(class.length)] = Some(prior.of_class(index));
        }
        Expectant {
            density: Density::new(rules),
            frequencies,
            counted: Field::pair(0.0),
            cover: Field::filled(0.0),
            scratch: Field::filled(0.0),
        }
    }

    pub fn targets(&mut self, chart: &Chart<N>) -> Bitboard<N> {
        cpu::accelerated(
            #[inline(always)]
            || self.most_covered(chart),
        )
    }

    #[inline(always)]
    fn most_covered(&mut self, chart: &Chart<N>) -> Bitboard<N> {
        self.cover.clear();
        self.density.count_afloat(chart);
        let mut follows_wound = false;
        let singles = Spots::within(chart.open, 1);
        for spots in self
            .density
            .positions(chart.open, chart.wounded)
            .chain([singles])
        {
            let ships = chart.afloat(spots.length);
            follows_wound |= !spots.through(chart.wounded).is_empty();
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
        self.cover.best(chart.open, &mut self.scratch)
    }
}
