//! A round of games in which all the wounds are always one ship's.
//!
//! That ship has sunk once no unhit cell touches it. And a miss changes nothing but to take its
//! cell from the targets, so two shots are drawn at once, and the second is fired if the first
//! misses. A third would be fired too seldom to pay for its drawing.

use super::group::Group;
use super::picks::Picks;
use super::{Detail, Focus, GROUPS};
use crate::naval::simd::{Draws, Lanes};

/// The cells of a round's first and second shots.
pub(super) struct Shots<const N: usize, W> {
    picks: [Picks<N, W>; 2],
}

impl<const N: usize, W: Lanes> Shots<N, W> {
    #[inline(always)]
    pub fn new() -> Self {
        Shots {
            picks: [Picks::new(); 2],
        }
    }

    #[inline(always)]
    pub fn draw(&mut self, groups: &[Group<N, W>; GROUPS]) {
        /// The groups by which finding trails drawing, so that it need not wait for it.
        const LAG: usize = 2;
        if W::has_integer_nth_one() {
            for (index, group) in groups.iter().enumerate() {
                self.ask(index, group);
                if index >= LAG {
                    self.find_for(index - LAG);
                }
            }
            for index in GROUPS - LAG..GROUPS {
                self.find_for(index);
            }
        } else {
            for (index, group) in groups.iter().enumerate() {
                self.ask(index, group);
            }
            self.picks[0].find();
            self.picks[1].find();
        }
    }

    #[inline(always)]
    fn ask(&mut self, index: usize, group: &Group<N, W>) {
        let (targets, mut draws, one) = (group.targets, group.draws, W::splat(1));
        let size = targets.size();
        let first = draws.index(size);
        draws.state = group.ahead[0];
        let second = draws.index(size.minus(one));

        // The second is drawn from the rest, so its rank among all passes over the first.
        let second = second.plus(one).plus(first.exceeds(second));
        self.picks[0].ask(index, targets, first);
        self.picks[1].ask(index, targets, second);
    }

    #[inline(always)]
    fn find_for(&mut self, index: usize) {
        self.picks[0].find_for(index);
        self.picks[1].find_for(index);
    }

    /// Also sets the next targets. Returns a bit for each game whose fleet is sunk.
    #[inline(always)]
    pub fn fire(&self, groups: &mut [Group<N, W>; GROUPS], focus: Focus, detail: Detail) -> u64 {
        let mut finished = 0;
        for (index, group) in groups.iter_mut().enumerate() {
            let first = self.picks[0].cell(index);
            let misses = (first & group.fleet.unhit).none();
            let second = self.picks[1].cell_when(index, misses);
            group.log(W::splat(u64::MAX), misses, detail);
            group.log(misses, (second & group.fleet.unhit).none(), detail);
            group.draws.state = misses.choose(group.ahead[1], group.ahead[0]);
            let cells = first | second;
            group.strike(cells);
            let (sides, corners) = (group.wounded.sides(), group.wounded.corners());
            let has_sunk = (sides & group.fleet.unhit).none();
            group.wounded = group.wounded.when(!has_sunk);
            // Without the wounds' corners, the sides that are left open are the ends of their line.
            group.open -= match focus {
                Focus::Line => cells | corners | sides.when(has_sunk),
                Focus::Sides => cells | (corners | sides).when(has_sunk),
            };
            group.targets = group.open & (sides | group.hunted(focus).when(has_sunk));
            finished |= u64::from(group.fleet.unhit.none().lane_bits()) << (index * W::LANES);
            group.draws.look_ahead(&mut group.ahead);
        }
        finished
    }
}
