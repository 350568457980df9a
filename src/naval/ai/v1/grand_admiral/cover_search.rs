//! The scores when a *cover* (a set of shots that crosses every spot of a ship) is much smaller
//! than the open water.
//!
//! The shortest ship needs the largest cover, so the cells of its smallest covers score more. A
//! spot counts for less if its other cells are likely ones, since a later shot will cross it anyway.
//! A wounded ship must be hit sooner or later, so its cells that also serve the cover come first.

use super::matching::Matching;
use crate::naval::ai::v1::posterior::{ClassState, Posterior};
use crate::naval::board::{Bitboard, Grid, Heading, SpotGrid, Spots, offsets};
use crate::naval::rules::Rules;

/// The worth of ships other than the shortest: of up to three cells, and longer.
const WORTH: [f32; 2] = [1.07, 0.67];
/// How much a spot's other cells count against it: for a shortest ship of two cells, for a longer
/// shortest ship, and for the others.
const OVERLAP: [f32; 3] = [0.12, 0.62, 0.83];
/// The overlap, as a share of the likeliest cell's chance, at which a spot counts in full.
const USUAL_OVERLAP: f32 = 0.7;
/// For a shortest ship of two cells: the gain in every smallest cover, and the loss in no such cover.
const IN_EVERY_COVER: f32 = 0.225;
const IN_NO_COVER: f32 = 0.145;
/// The gain on the cheapest diagonals, for a shortest ship of three cells and of more.
const ON_DIAGONALS: [f32; 2] = [0.39, 0.17];
/// The worth of a wounded ship's cell; less for each ship afloat, and more the likelier it is.
const WOUNDED_WORTH: f32 = 0.636;
const LESS_FOR_A_SHIP: f32 = 0.03;
const MAX_SHIPS: u16 = 5;
const MORE_IF_CERTAIN: f32 = 0.25;
/// A wounded ship's cell is worth more where ships may not touch, because a sinking marks water,
/// and more on a crowded board, by the share of cells under ships beyond the usual.
const MORE_IF_APART: f32 = 0.7;
const MORE_IF_CROWDED: f32 = 6.0;
const USUAL_CROWDING: f32 = 0.17;
/// It is also worth more for each ship of the shortest length beyond two, so that their cover does
/// not outweigh it. Only the larger of this gain and that for crowding applies.
const MORE_FOR_A_SHORT_SHIP: f32 = 0.25;
const MAX_SHORT_SHIPS: u16 = 7;

pub(super) struct CoverSearch<const N: usize> {
    wounded_worth: f32,
    more_for_crowding: f32,
    matching: Matching<N>,
    /// By length, each set of diagonals that crosses every spot of that length once.
    covers: Vec<Vec<Bitboard<N>>>,
    on: Grid<N>,
    overlap: Grid<N>,
    spot_overlap: SpotGrid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> CoverSearch<N> {
    pub fn new(rules: &Rules) -> Self {
        let crowding = f32::from(rules.ship_cell_count()) / f32::from(rules.cell_count());
        let apart = if rules.touching() { 0.0 } else { MORE_IF_APART };
        CoverSearch {
            wounded_worth: WOUNDED_WORTH + apart,
            more_for_crowding: MORE_IF_CROWDED * (crowding - USUAL_CROWDING).max(0.0),
            matching: Matching::new(),
            covers: (0..=rules.fleet()[0])
                .map(|length| rules.diagonals(length))
                .collect(),
            on: Grid::filled(0.0),
            overlap: Grid::filled(0.0),
            spot_overlap: Grid::pair(0.0),
            scratch: Grid::filled(0.0),
        }
    }

    #[inline(always)]
    pub fn score(&mut self, posterior: &Posterior<N>, scores: &mut Grid<N>) {
        scores.clear();
        let Some(shortest) = posterior.afloat().last() else {
            return;
        };
        let mut ships = 0;
        for class in posterior.afloat() {
            ships += class.afloat;
            let (worth, overlap) = match class.length {
                length if length > shortest.length => (WORTH[usize::from(length > 3)], OVERLAP[2]),
                length => (1.0, OVERLAP[usize::from(length > 2)]),
            };
            self.on.clear();
            (self.on).add_spots(&class.untouched, class.length, 0, &mut self.scratch);
            scores.merge(&self.on, |score, on| score + worth * on);
            if class.length > 1 {
                self.find_overlap(class);
                scores.merge(&self.overlap, |score, it| score - worth * overlap * it);
            }
        }
        self.find_cover(shortest.clear);
        scores.merge(&self.on, |score, gain| score * gain);
        let short_ships = shortest.afloat.clamp(2, MAX_SHORT_SHIPS) - 2;
        let more = (MORE_FOR_A_SHORT_SHIP * f32::from(short_ships)).max(self.more_for_crowding);
        let worth = self.wounded_worth + more - LESS_FOR_A_SHIP * f32::from(ships.min(MAX_SHIPS));
        scores.merge(&posterior.wounded, |score, chance| {
            score + worth * chance * (0.9 + MORE_IF_CERTAIN * chance)
        });
    }

    /// For each cell, sums over its spots how far their other cells exceed the usual overlap.
    #[inline(always)]
    fn find_overlap(&mut self, class: &ClassState<N>) {
        for heading in Heading::BOTH {
            let spots = &mut self.spot_overlap[heading as usize];
            let own_cells = offsets(heading.extent(class.length), [1, 1], 0);
            spots.clear();
            spots.add_box(&self.on, &own_cells, &mut self.scratch);
            spots.merge(&class.untouched[heading as usize], |sum, chance| {
                sum * chance
            });
        }
        self.overlap.clear();
        (self.overlap).add_spots(&self.spot_overlap, class.length, 0, &mut self.scratch);
        let scale = 1.0 / (self.on.top().max(1e-9) * f32::from(class.length - 1));
        self.overlap.merge(&self.on, |sum, on| {
            (sum - on * on) * scale - USUAL_OVERLAP * on
        });
    }

    /// Leaves in `on` what multiplies each cell's score.
    #[inline(always)]
    fn find_cover(&mut self, spots: Spots<N>) {
        let cells = spots.covered();
        self.on.values_mut().fill(1.0);
        if spots.length == 2 {
            let minimal = self.matching.covers(cells);
            self.on.add_on(minimal.in_every, IN_EVERY_COVER);
            self.on.add_on(minimal.in_none, -IN_NO_COVER);
        } else if spots.length > 2 {
            // Each shot more that a cover needs halves its share of the gain.
            const MAX_EXCESS: u32 = 5;
            let covers = self.covers[usize::from(spots.length)]
                .iter()
                .map(|&cover| cover & cells);
            let least = covers.clone().map(Bitboard::len).min().unwrap_or(0);
            let share =
                |cover: Bitboard<N>| (1_u32 << MAX_EXCESS).unbounded_shr(cover.len() - least);
            let shares: u32 = covers.clone().map(share).sum();
            let gain = ON_DIAGONALS[usize::from(spots.length > 3)] / shares as f32;
            for cover in covers.filter(|&cover| share(cover) > 0) {
                self.on.add_on(cover, gain * share(cover) as f32);
            }
        }
    }
}
