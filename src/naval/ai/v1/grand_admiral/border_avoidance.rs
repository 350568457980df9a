//! The scores while ships of one cell are afloat and ships may not touch.
//!
//! Nearly all the open water must then be shot sooner or later. What can be saved is the water
//! round the ships, which is marked for free if the ship sinks first. So a cell gains by its chance
//! of holding a ship, and loses by its chance of bordering one.

use crate::naval::ai::v1::posterior::Posterior;
use crate::naval::board::Grid;
use crate::naval::rules::Rules;

/// For ships of 1, 2, 3 and more cells: the worth of lying on one, and the cost of bordering it.
const WORTH: [f32; 4] = [1.0, 1.13, 1.07, 0.84];
const COST: [f32; 4] = [0.135, 0.133, 0.17, 0.205];
/// The cost grows with the shares afloat of the long ships and of the single cells.
const COST_AT_THE_END: f32 = 0.305;
const COST_OF_LONG_SHIPS: f32 = 0.74;
const COST_OF_SINGLES: f32 = 0.65;
/// A cell that borders many ships can wait, whatever its own chance.
const CROWDING_COST: f32 = 0.04;
const CROWDING_DISCOUNT: f32 = 0.29;
const WOUNDED_WORTH: f32 = 1.15;
/// Keeps every score positive.
const BASE: f32 = 4.0;

pub(super) struct BorderAvoidance<const N: usize> {
    /// What one long ship and one single cell add to the cost.
    costs: [f32; 2],
    on: Grid<N>,
    near: Grid<N>,
    bordered: Grid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> BorderAvoidance<N> {
    pub fn new(rules: &Rules) -> Self {
        let long = rules.fleet().iter().filter(|&&length| length > 1).count();
        let singles = rules.fleet().len() - long;
        BorderAvoidance {
            costs: [
                COST_OF_LONG_SHIPS / long.max(1) as f32,
                COST_OF_SINGLES / singles.max(1) as f32,
            ],
            on: Grid::filled(0.0),
            near: Grid::filled(0.0),
            bordered: Grid::filled(0.0),
            scratch: Grid::filled(0.0),
        }
    }

    #[inline(always)]
    pub fn score(&mut self, posterior: &Posterior<N>, scores: &mut Grid<N>) {
        let mut stage = COST_AT_THE_END;
        for class in posterior.afloat() {
            stage += self.costs[usize::from(class.length == 1)] * f32::from(class.afloat);
        }
        scores.clear();
        self.bordered.clear();
        for class in posterior.afloat() {
            for (grid, reach) in [(&mut self.on, 0), (&mut self.near, 1)] {
                grid.clear();
                grid.add_spots(&class.untouched, class.length, reach, &mut self.scratch);
            }
            self.near.merge(&self.on, |near, on| near - on);
            self.bordered.merge(&self.near, |all, near| all + near);
            let class = usize::from(class.length.min(4)) - 1;
            scores.merge(&self.on, |score, on| score + WORTH[class] * on);
            scores.merge(&self.near, |score, near| score - stage * COST[class] * near);
        }
        scores.merge(&self.bordered, |score, ships| {
            (score - CROWDING_COST * ships * ships) / (1.0 + CROWDING_DISCOUNT * ships)
        });
        scores.merge(&posterior.wounded, |score, wounded| {
            BASE + score + WOUNDED_WORTH * wounded
        });
    }
}
