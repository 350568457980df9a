//! Which cells a good search would come to shoot.
//!
//! A hunt costs least if its shots cross each spot once, so the misses so far favour one lattice of
//! cells over another. Each cell is given a chance of being shot, which rises with the weight of
//! its spots that no other shot would cross. Repeating that spreads the lattice out from the misses.

use crate::naval::ai::v1::posterior::ClassState;
use crate::naval::board::{Grid, Heading, SpotGrid};

/// The gain, as a share of the likeliest cell's, at which a cell is shot half the time.
const EVEN_GAIN: f32 = 0.6;
/// No cell is sure to be shot, since its chance of being spared is a divisor.
const MOST_CHANCE: f32 = 0.9;

pub(super) struct SoftCover<const N: usize> {
    /// Each cell's chance of not being shot.
    pub spared: Grid<N>,
    /// For each cell, the weight of its spots that no other shot would cross.
    pub gains: Grid<N>,
    uncrossed: SpotGrid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> SoftCover<N> {
    pub fn new() -> Self {
        SoftCover {
            spared: Grid::filled(1.0),
            gains: Grid::filled(0.0),
            uncrossed: Grid::pair(0.0),
            scratch: Grid::filled(0.0),
        }
    }

    /// Shoots each cell with the chance that `scale` times `chances` gives it.
    #[inline(always)]
    pub fn start(&mut self, chances: &Grid<N>, scale: f32) {
        self.spared.merge(chances, |_, chance| 1.0 - scale * chance);
    }

    /// Sets the gains from the unwounded ships of one class.
    #[inline(always)]
    pub fn weigh(&mut self, class: &ClassState<N>, scale: f32) {
        for &heading in Heading::of_length(class.length) {
            let (spots, way) = (&class.untouched, heading as usize);
            self.uncrossed[way].set_spot_products(&spots[way], &self.spared, heading, class.length);
        }
        self.gains.clear();
        self.gains
            .add_spots(&self.uncrossed, class.length, 0, &mut self.scratch);
        self.gains
            .merge(&self.spared, |gain, spared| scale * gain / spared);
    }

    /// Moves each cell's chance by the share `rate` towards what its gain deserves.
    #[inline(always)]
    pub fn settle(&mut self, rate: f32) {
        self.spared.merge(&self.gains, |spared, gain| {
            let odds = gain * gain * (1.0 / (EVEN_GAIN * EVEN_GAIN));
            // The floor keeps the powers from becoming subnormal, which is slow.
            let odds = odds * odds + 1e-3;
            let shot = MOST_CHANCE * odds * odds / (1.0 + odds * odds);
            spared + rate * (1.0 - shot - spared)
        });
    }
}
