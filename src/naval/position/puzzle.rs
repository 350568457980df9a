//! The spots that agree with a position's answers, and the hits that they must cover.

use super::{Chances, Effort};
use crate::naval::board::{Bitboard, Grid, Ship, Spots};
use crate::naval::game::{Shot, ShotResult};
use crate::naval::rules::Rules;

/// The most ships that are put down in the search for one layout.
const MAX_STEPS: u32 = 200_000;

/// Sample sizes that give a chance to within 1 point, and within 4.
const GOOD_SAMPLE: f64 = 10_000.0;
const LEAST_SAMPLE: f64 = 625.0;
/// From a smaller one, ten times the work would still not be enough.
const HOPEFUL_SAMPLE: f64 = 50.0;

/// The ships of one length.
#[derive(Clone, Copy)]
pub(super) struct Class<const N: usize> {
    pub ships: u16,
    pub spots: Spots<N>,
}

pub(super) struct Puzzle<const N: usize> {
    pub rules: Rules,
    /// Longest first.
    pub classes: Vec<Class<N>>,
    pub hits: Bitboard<N>,
    /// The cells neither shot nor marked as water.
    open: Bitboard<N>,
}

/// Some layouts, each with a weight.
pub(super) struct Census {
    pub layouts: f64,
    /// Those with a ship on each cell, by its grid index.
    pub on_cell: Vec<f64>,
    /// For a sample: how many layouts, drawn with equal chance, would tell as much.
    pub sample_size: Option<f64>,
}

impl Census {
    pub fn new<const N: usize>() -> Census {
        Census {
            layouts: 0.0,
            on_cell: vec![0.0; Grid::<N>::LEN],
            sample_size: None,
        }
    }

    #[inline(always)]
    pub fn add<const N: usize>(&mut self, cells: Bitboard<N>, layouts: f64) {
        cells.for_each_index(|at| self.on_cell[at] += layouts);
    }
}

impl<const N: usize> Puzzle<N> {
    pub fn new(rules: &Rules, shots: &[Shot]) -> Self {
        let (mut open, mut hits) = (rules.board::<N>(), Bitboard::EMPTY);
        let whole = rules.classes().iter().map(|it| Class {
            ships: it.ships,
            spots: Spots::within(open, it.length),
        });
        let mut classes: Vec<Class<N>> = whole.collect();
        for shot in shots {
            let cell = Bitboard::of_cell(shot.cell);
            let wreck = shot
                .sunk_ship
                .filter(|it| rules.holds(it.stern()))
                .map(Bitboard::of_ship);
            open -= cell
                | wreck
                    .unwrap_or(cell)
                    .exclusion_zone(rules.touching() || wreck.is_none());
            if shot.result != ShotResult::Miss {
                hits |= cell;
            }
            for Class { spots, .. } in &mut classes {
                let crossed = spots.through(cell);
                let agreeing = match shot.result {
                    ShotResult::Miss => crossed.without(crossed),
                    ShotResult::Hit if rules.announces_sinkings() => {
                        crossed.without(Spots::within(hits, spots.length))
                    }
                    ShotResult::Hit => crossed,
                    ShotResult::Sunk if shot.sunk_length != Some(spots.length) => {
                        crossed.without(crossed)
                    }
                    ShotResult::Sunk => {
                        let shown = shot
                            .sunk_ship
                            .map_or(hits, |_| wreck.unwrap_or(Bitboard::EMPTY));
                        crossed.avoiding(rules.board() - (hits & shown))
                    }
                };
                *spots = spots.without(crossed).with(agreeing);
            }
        }
        for Class { spots, .. } in classes.iter_mut().filter(|_| !rules.touching()) {
            let borders_a_hit =
                |spot: &Spots<N>| (spot.covered().halo() - spot.covered()).meets(hits);
            *spots = spots
                .each()
                .filter(borders_a_hit)
                .fold(*spots, Spots::without);
        }
        Puzzle {
            rules: rules.clone(),
            classes,
            hits,
            open,
        }
    }

    /// The cells that a ship on these denies to the others.
    #[inline(always)]
    pub fn zone(&self, cells: Bitboard<N>) -> Bitboard<N> {
        cells.exclusion_zone(self.rules.touching())
    }

    /// Whether it was proved that no layout fits.
    pub fn is_impossible(&self, effort: Effort) -> bool {
        match self.any_layout() {
            Some(found) => found.is_none(),
            None => self.count(effort).is_some_and(|it| it.layouts == 0.0),
        }
    }

    /// `None` if no sample could be trusted. Where a quick one falls short, a larger one is drawn.
    pub fn chances(&self, effort: Effort) -> Option<Chances> {
        let census = self.count(effort).unwrap_or_else(|| self.sample(effort));
        match (effort, census.sample_size) {
            (Effort::Quick, Some(HOPEFUL_SAMPLE..GOOD_SAMPLE)) => {
                self.chances_from(self.sample(Effort::Thorough))
            }
            _ => self.chances_from(census),
        }
    }

    pub fn chances_from(
        &self,
        Census {
            layouts,
            on_cell,
            sample_size,
        }: Census,
    ) -> Option<Chances> {
        // Rounding to a billionth puts cells that are equally likely in reading order.
        let chance = |cell| (1e9 * on_cell[Grid::<N>::index(cell)] / layouts).round() / 1e9;
        let open = self.rules.cells().filter(|&it| self.open.contains(it));
        let mut cells: Vec<_> = open.map(|cell| (cell, chance(cell))).collect();
        cells.sort_by(|one, other| other.1.total_cmp(&one.1));
        let is_trusted = layouts.is_normal() && sample_size.is_none_or(|it| it >= LEAST_SAMPLE);
        // Two standard errors of a chance of one half.
        let margin = sample_size.map(|it| 1.0 / it.sqrt());
        is_trusted.then_some(Chances {
            layouts,
            margin,
            cells,
        })
    }

    /// A layout that fits, if there is one; `None` if the search was too long to tell.
    pub fn any_layout(&self) -> Option<Option<Vec<Ship>>> {
        let (mut ships, mut steps) = (Vec::new(), MAX_STEPS);
        let is_found = self.complete(self.classes.clone(), self.hits, &mut ships, &mut steps);
        (is_found || steps > 0).then(|| is_found.then_some(ships))
    }

    /// Covers the `bare` hits first, and then puts down the other ships.
    fn complete(
        &self,
        mut left: Vec<Class<N>>,
        bare: Bitboard<N>,
        ships: &mut Vec<Ship>,
        steps: &mut u32,
    ) -> bool {
        left.retain(|it| it.ships > 0);
        let room = |it: &Class<N>| u32::from(it.ships) * u32::from(it.spots.length);
        let reach = left
            .iter()
            .fold(Bitboard::EMPTY, |cells, it| cells | it.spots.covered());
        if left.iter().any(|it| it.spots.len() < it.ships.into())
            || !(bare - reach).is_empty()
            || !(bare.len()..=reach.len()).contains(&left.iter().map(room).sum())
        {
            return false;
        }
        let hit = { bare }.pop();
        for index in 0..if bare.is_empty() {
            left.len().min(1)
        } else {
            left.len()
        } {
            let spots = left[index].spots;
            for spot in if bare.is_empty() {
                spots
            } else {
                spots.through(hit)
            }
            .each()
            {
                if *steps == 0 {
                    return false;
                }
                *steps -= 1;
                // Every layout with a ship here is tried now, so later tries leave the spot out.
                left[index].spots = left[index].spots.without(spot);
                let zone = self.zone(spot.covered());
                let mut rest: Vec<_> = left
                    .iter()
                    .map(|it| Class {
                        spots: it.spots.avoiding(zone),
                        ..*it
                    })
                    .collect();
                rest[index].ships -= 1;
                ships.push(spot.ship());
                if self.complete(rest, bare - spot.covered(), ships, steps) {
                    return true;
                }
                ships.pop();
            }
        }
        left.is_empty()
    }
}
