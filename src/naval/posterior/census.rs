//! The exact posterior: every layout that fits, one by one. Equal ships are interchangeable.

use super::{Posterior, Squadron};
use crate::naval::bitboard::Bitboard;
use crate::naval::chart::Chart;
use crate::naval::ship::Heading;
use crate::naval::spots::Spots;
use crate::naval::wrecks::Wreck;

/// Is told the layouts as they are counted.
pub(in crate::naval) trait Clerk<const N: usize> {
    /// A layout for each spot of the `last` ship.
    fn note(&mut self, ships: &[Spots<N>], last: Spots<N>);
}

impl<const N: usize> Clerk<N> for () {
    #[inline(always)]
    fn note(&mut self, _: &[Spots<N>], _: Spots<N>) {}
}

impl<const N: usize> Posterior<N> {
    /// Whether the effort covers the layouts that there would be if no ship got in another's way.
    #[inline(always)]
    pub(super) fn is_affordable(&self, chart: &Chart<N>) -> bool {
        let (mut layouts, effort) = (1.0, f64::from(self.effort));
        for wreck in chart.wrecks.doubtful() {
            layouts *= f64::from(wreck.readings.len());
        }
        for squadron in &self.squadrons {
            let spots = f64::from(squadron.clear.len() + squadron.wounding.len());
            for placed in (0..squadron.afloat).map(f64::from) {
                layouts *= (spots - placed) / (placed + 1.0);
                // Checked at each ship, because the parts of layouts can outnumber the whole ones.
                if layouts > effort {
                    return false;
                }
            }
        }
        true
    }

    /// Sets the chances from all layouts, and returns their weight.
    #[inline(always)]
    pub fn count(&mut self, chart: &Chart<N>, clerk: &mut impl Clerk<N>) -> f32 {
        self.wounded.clear();
        for squadron in self.squadrons.iter_mut().filter(|it| it.afloat > 0) {
            squadron.untouched[0].clear();
            squadron.untouched[1].clear();
        }
        let mut census = Census {
            squadrons: &mut self.squadrons,
            touching: chart.rules.touching(),
            ships: &mut self.placed,
            clerk,
        };
        let start = Partial {
            taken: Bitboard::EMPTY,
            unexplained: chart.wounded,
            weight: 1.0,
        };
        let total = census.read(chart.wrecks.doubtful(), start);
        let share = 1.0 / total.max(f32::MIN_POSITIVE);
        for squadron in self.squadrons.iter_mut().filter(|it| it.afloat > 0) {
            for heading in Heading::BOTH {
                let field = &mut squadron.untouched[heading as usize];
                field.update(|weight| weight * share);
                squadron.wounding.along(heading).for_each_place(|place| {
                    let chance = std::mem::take(&mut field.values_mut()[place]);
                    self.wounded
                        .add_along(place, heading, squadron.length, chance);
                });
            }
        }
        total
    }
}

/// Each method credits the spots that it uses, and returns the weight of the layouts that it found.
struct Census<'a, const N: usize, C> {
    /// The ships afloat of the layout under way.
    ships: &'a mut Vec<Spots<N>>,
    clerk: &'a mut C,
    squadrons: &'a mut [Squadron<N>],
    touching: bool,
}

/// A layout under way.
#[derive(Clone, Copy)]
struct Partial<const N: usize> {
    /// The cells that its ships deny to the others.
    taken: Bitboard<N>,
    unexplained: Bitboard<N>,
    weight: f32,
}

impl<const N: usize, C: Clerk<N>> Census<'_, N, C> {
    #[inline(always)]
    fn with(&self, partial: Partial<N>, index: usize, spot: Spots<N>) -> Partial<N> {
        Partial {
            taken: partial.taken | spot.covered().berth(self.touching),
            unexplained: partial.unexplained - spot.covered(),
            weight: partial.weight * spot.value_in(&self.squadrons[index].favour),
        }
    }

    fn read(&mut self, wrecks: &[Wreck<N>], partial: Partial<N>) -> f32 {
        let Some((wreck, later)) = wrecks.split_first() else {
            return self.place_from(0, partial);
        };
        let index = Squadron::position(self.squadrons, wreck.readings.length);
        let readings = wreck.readings.avoiding(partial.taken).each();
        readings
            .map(|spot| self.read(later, self.with(partial, index, spot)))
            .sum()
    }

    #[inline(always)]
    fn next_squadron(&self, first: usize) -> Option<usize> {
        (first..self.squadrons.len()).find(|&index| self.squadrons[index].afloat > 0)
    }

    #[inline(always)]
    fn place_from(&mut self, first: usize, partial: Partial<N>) -> f32 {
        let Some(index) = self.next_squadron(first) else {
            return 0.0;
        };
        let squadron = &self.squadrons[index];
        self.place(
            index,
            squadron.afloat,
            squadron.clear.with(squadron.wounding),
            partial,
        )
    }

    fn place(&mut self, index: usize, ships: u16, spots: Spots<N>, partial: Partial<N>) -> f32 {
        let mut spots = spots.avoiding(partial.taken);
        if ships == 1 && self.next_squadron(index + 1).is_none() {
            return self.place_last(index, spots, partial);
        }
        let mut total = 0.0;
        while let Some(spot) = spots.pop() {
            let next = self.with(partial, index, spot);
            self.ships.push(spot);
            let found = match ships {
                1 => self.place_from(index + 1, next),
                _ => self.place(index, ships - 1, spots, next),
            };
            self.ships.pop();
            self.squadrons[index].untouched[spot.heading() as usize].add_on(spot.bows(), found);
            total += found;
        }
        total
    }

    #[inline(always)]
    fn place_last(&mut self, index: usize, mut spots: Spots<N>, mut partial: Partial<N>) -> f32 {
        while !partial.unexplained.is_empty() && !spots.is_empty() {
            spots = spots.through(partial.unexplained.pop());
        }
        self.clerk.note(self.ships, spots);
        let (squadron, mut total) = (&mut self.squadrons[index], 0.0);
        for heading in Heading::BOTH {
            let favour = squadron.favour[heading as usize].values();
            let credit = squadron.untouched[heading as usize].values_mut();
            spots.along(heading).for_each_place(|place| {
                credit[place] += partial.weight * favour[place];
                total += favour[place];
            });
        }
        partial.weight * total
    }
}
