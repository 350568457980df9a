//! The scores where a net of shots can find every ship, and most of the water be left alone.
//!
//! The shortest ship sets the mesh, so cells of the cheapest net for it gain. A spot counts for
//! less if its other cells are likely ones, since a later shot will cover it anyway. A wounded
//! ship must be hit sooner or later, so among its cells those that also serve the net come first.

use super::matching::Matching;
use crate::naval::bitboard::Bitboard;
use crate::naval::field::{Field, SpotField, offsets};
use crate::naval::posterior::{Posterior, Squadron};
use crate::naval::rules::Rules;
use crate::naval::ship::Heading;
use crate::naval::spots::Spots;

/// The worth of ships other than the shortest: of up to three cells, and longer.
const WORTH: [f32; 2] = [1.07, 0.67];
/// How much a spot's other cells count against it: for a shortest ship of two cells, for a longer
/// shortest ship, and for the others.
const OVERLAP: [f32; 3] = [0.12, 0.62, 0.83];
/// The overlap, as a share of the likeliest cell's chance, at which a spot counts in full.
const USUAL_OVERLAP: f32 = 0.7;
/// For a shortest ship of two cells: the gain in every smallest net, and the loss in none.
const IN_EVERY_NET: f32 = 0.225;
const IN_NO_NET: f32 = 0.145;
/// The gain on the cheapest diagonals, for a shortest ship of three cells and of more.
const ON_DIAGONALS: [f32; 2] = [0.39, 0.17];
/// The worth of a wounded ship's cell; less for each ship afloat, and more the likelier it is.
const WOUNDED_WORTH: f32 = 0.636;
const LESS_FOR_A_SHIP: f32 = 0.03;
const MOST_SHIPS: u16 = 5;
const MORE_IF_CERTAIN: f32 = 0.25;
/// Wounds must not wait where a sinking marks water, nor pile up on a crowded board: more worth
/// where ships may not touch, and for the share of the board under ships beyond the usual.
const MORE_IF_APART: f32 = 0.7;
const MORE_IF_CROWDED: f32 = 6.0;
const USUAL_CROWDING: f32 = 0.17;
/// Nor should the net outweigh them because many ships are of the shortest length: more worth for
/// each of those beyond two, where the crowding has not already given more.
const MORE_FOR_A_SHORT_SHIP: f32 = 0.25;
const MOST_SHORT_SHIPS: u16 = 7;

pub(super) struct Netting<const N: usize> {
    wounded_worth: f32,
    more_for_crowding: f32,
    matching: Matching<N>,
    /// By length, each set of diagonals that crosses every spot of that length once.
    nets: Vec<Vec<Bitboard<N>>>,
    on: Field<N>,
    overlap: Field<N>,
    spot_overlap: SpotField<N>,
    scratch: Field<N>,
}

impl<const N: usize> Netting<N> {
    pub fn new(rules: &Rules) -> Self {
        let nets = |length: u8| {
            let mut nets = vec![Bitboard::EMPTY; 2 * usize::from(length)];
            for cell in rules.cells().filter(|_| length > 2) {
                let rising = (cell.column() + cell.row()) % length;
                let falling = (cell.column() + rules.height() - cell.row()) % length;
                for net in [rising, length + falling] {
                    nets[usize::from(net)] |= Bitboard::of_cell(cell);
                }
            }
            nets
        };
        let crowding = f32::from(rules.ship_cell_count()) / f32::from(rules.cell_count());
        let apart = if rules.touching() { 0.0 } else { MORE_IF_APART };
        Netting {
            wounded_worth: WOUNDED_WORTH + apart,
            more_for_crowding: MORE_IF_CROWDED * (crowding - USUAL_CROWDING).max(0.0),
            matching: Matching::new(),
            nets: (0..=rules.fleet()[0]).map(nets).collect(),
            on: Field::filled(0.0),
            overlap: Field::filled(0.0),
            spot_overlap: Field::pair(0.0),
            scratch: Field::filled(0.0),
        }
    }

    #[inline(always)]
    pub fn score(&mut self, posterior: &Posterior<N>, scores: &mut Field<N>) {
        scores.clear();
        let Some(shortest) = posterior.afloat().last() else {
            return;
        };
        let mut ships = 0;
        for squadron in posterior.afloat() {
            ships += squadron.afloat;
            let (worth, overlap) = match squadron.length {
                length if length > shortest.length => (WORTH[usize::from(length > 3)], OVERLAP[2]),
                length => (1.0, OVERLAP[usize::from(length > 2)]),
            };
            self.on.clear();
            (self.on).add_spots(&squadron.untouched, squadron.length, 0, &mut self.scratch);
            scores.merge(&self.on, |score, on| score + worth * on);
            if squadron.length > 1 {
                self.find_overlap(squadron);
                scores.merge(&self.overlap, |score, it| score - worth * overlap * it);
            }
        }
        self.find_net(shortest.clear);
        scores.merge(&self.on, |score, gain| score * gain);
        let short_ships = shortest.afloat.clamp(2, MOST_SHORT_SHIPS) - 2;
        let more = (MORE_FOR_A_SHORT_SHIP * f32::from(short_ships)).max(self.more_for_crowding);
        let worth = self.wounded_worth + more - LESS_FOR_A_SHIP * f32::from(ships.min(MOST_SHIPS));
        scores.merge(&posterior.wounded, |score, chance| {
            score + worth * chance * (0.9 + MORE_IF_CERTAIN * chance)
        });
    }

    /// For each cell, sums over its spots how far their other cells exceed the usual overlap.
    #[inline(always)]
    fn find_overlap(&mut self, squadron: &Squadron<N>) {
        for heading in Heading::BOTH {
            let spots = &mut self.spot_overlap[heading as usize];
            let own_cells = offsets(heading.extent(squadron.length), [1, 1], 0);
            spots.clear();
            spots.add_box(&self.on, &own_cells, &mut self.scratch);
            spots.merge(&squadron.untouched[heading as usize], |sum, chance| {
                sum * chance
            });
        }
        self.overlap.clear();
        (self.overlap).add_spots(&self.spot_overlap, squadron.length, 0, &mut self.scratch);
        let scale = 1.0 / (self.on.top().max(1e-9) * f32::from(squadron.length - 1));
        self.overlap.merge(&self.on, |sum, on| {
            (sum - on * on) * scale - USUAL_OVERLAP * on
        });
    }

    /// Leaves in `on` what multiplies each cell's score.
    #[inline(always)]
    fn find_net(&mut self, spots: Spots<N>) {
        let cells = spots.covered();
        self.on.values_mut().fill(1.0);
        if spots.length == 2 {
            let covers = self.matching.covers(cells);
            self.on.add_on(covers.in_every, IN_EVERY_NET);
            self.on.add_on(covers.in_none, -IN_NO_NET);
        } else if spots.length > 2 {
            // Each shot more that a net needs halves its share of the gain.
            const MOST_EXCESS: u32 = 5;
            let nets = self.nets[usize::from(spots.length)]
                .iter()
                .map(|&net| net & cells);
            let least = nets.clone().map(Bitboard::len).min().unwrap_or(0);
            let share = |net: Bitboard<N>| (1_u32 << MOST_EXCESS).unbounded_shr(net.len() - least);
            let shares: u32 = nets.clone().map(share).sum();
            let gain = ON_DIAGONALS[usize::from(spots.length > 3)] / shares as f32;
            for net in nets.filter(|&net| share(net) > 0) {
                self.on.add_on(net, gain * share(net) as f32);
            }
        }
    }
}
