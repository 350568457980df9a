//! The exact posterior: every layout that fits, one by one. Equal ships are interchangeable.

use super::{ClassState, Posterior, WoundedSpot};
use crate::naval::board::{Bitboard, Heading, Spots};
use crate::naval::game::{AmbiguousSinking, Knowledge};

/// Receives the layouts as they are counted.
pub(crate) trait LayoutVisitor<const N: usize> {
    /// A layout for each spot of the `last` ship.
    fn visit(&mut self, ships: &[Spots<N>], last: Spots<N>);
}

impl<const N: usize> LayoutVisitor<N> for () {
    #[inline(always)]
    fn visit(&mut self, _: &[Spots<N>], _: Spots<N>) {}
}

impl<const N: usize> Posterior<N> {
    /// Whether the effort covers the layouts that there would be if no ship got in another's way.
    #[inline(always)]
    pub fn is_affordable(&self, known: &Knowledge<N>) -> bool {
        let (mut layouts, effort) = (1.0, f64::from(self.effort));
        for sinking in known.sinkings.ambiguous() {
            layouts *= f64::from(sinking.candidates.len());
        }
        for class in &self.classes {
            let spots = f64::from(class.clear.len() + class.wounding.len());
            for placed in (0..class.afloat).map(f64::from) {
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
    pub fn count(&mut self, known: &Knowledge<N>, visitor: &mut impl LayoutVisitor<N>) -> f32 {
        self.wounded.clear();
        self.wounded_spots.clear();
        for class in self.classes.iter_mut().filter(|it| it.afloat > 0) {
            class.untouched[0].clear();
            class.untouched[1].clear();
        }
        let mut enumeration = Enumeration {
            classes: &mut self.classes,
            touching: known.rules.touching(),
            ships: &mut self.placed,
            visitor,
        };
        let start = Partial {
            taken: Bitboard::EMPTY,
            unexplained: known.wounded,
            weight: 1.0,
        };
        let total = enumeration.place_sunk(known.sinkings.ambiguous(), start);
        let share = 1.0 / total.max(f32::MIN_POSITIVE);
        let classes = self.classes.iter_mut().enumerate();
        for (index, class) in classes.filter(|it| it.1.afloat > 0) {
            for heading in Heading::BOTH {
                let grid = &mut class.untouched[heading as usize];
                grid.update(|weight| weight * share);
                class.wounding.along(heading).for_each_index(|at| {
                    let chance = std::mem::take(&mut grid.values_mut()[at]);
                    self.wounded.add_along(at, heading, class.length, chance);
                    self.wounded_spots.push(WoundedSpot {
                        class: index,
                        heading,
                        at,
                        chance,
                    });
                });
            }
        }
        total
    }
}

/// Each method credits the spots that it uses, and returns the weight of the layouts that it found.
struct Enumeration<'a, const N: usize, C> {
    /// The ships afloat of the layout under way.
    ships: &'a mut Vec<Spots<N>>,
    visitor: &'a mut C,
    classes: &'a mut [ClassState<N>],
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

impl<const N: usize, C: LayoutVisitor<N>> Enumeration<'_, N, C> {
    #[inline(always)]
    fn with(&self, partial: Partial<N>, index: usize, spot: Spots<N>) -> Partial<N> {
        Partial {
            taken: partial.taken | spot.covered().exclusion_zone(self.touching),
            unexplained: partial.unexplained - spot.covered(),
            weight: partial.weight * spot.value_in(&self.classes[index].prior),
        }
    }

    fn place_sunk(&mut self, sinkings: &[AmbiguousSinking<N>], partial: Partial<N>) -> f32 {
        let Some((sinking, later)) = sinkings.split_first() else {
            return self.place_from(0, partial);
        };
        let index = ClassState::position(self.classes, sinking.candidates.length);
        let candidates = sinking.candidates.avoiding(partial.taken).each();
        candidates
            .map(|spot| self.place_sunk(later, self.with(partial, index, spot)))
            .sum()
    }

    #[inline(always)]
    fn next_class(&self, first: usize) -> Option<usize> {
        (first..self.classes.len()).find(|&index| self.classes[index].afloat > 0)
    }

    #[inline(always)]
    fn place_from(&mut self, first: usize, partial: Partial<N>) -> f32 {
        let Some(index) = self.next_class(first) else {
            return 0.0;
        };
        let class = &self.classes[index];
        self.place(
            index,
            class.afloat,
            class.clear.with(class.wounding),
            partial,
        )
    }

    fn place(&mut self, index: usize, ships: u16, spots: Spots<N>, partial: Partial<N>) -> f32 {
        let mut spots = spots.avoiding(partial.taken);
        if ships == 1 && self.next_class(index + 1).is_none() {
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
            self.classes[index].untouched[spot.heading() as usize].add_on(spot.bows(), found);
            total += found;
        }
        total
    }

    #[inline(always)]
    fn place_last(&mut self, index: usize, mut spots: Spots<N>, mut partial: Partial<N>) -> f32 {
        while !partial.unexplained.is_empty() && !spots.is_empty() {
            spots = spots.through(partial.unexplained.pop());
        }
        self.visitor.visit(self.ships, spots);
        let (class, mut total) = (&mut self.classes[index], 0.0);
        for heading in Heading::BOTH {
            let prior = class.prior[heading as usize].values();
            let credit = class.untouched[heading as usize].values_mut();
            spots.along(heading).for_each_index(|at| {
                credit[at] += partial.weight * prior[at];
                total += prior[at];
            });
        }
        partial.weight * total
    }
}
