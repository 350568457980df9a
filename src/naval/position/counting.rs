//! Counts the layouts that fit without listing them.
//!
//! It goes through the cells in reading order, and at each either starts a ship or does not. Partial
//! layouts that block the same later cells and have the same ships left can be finished in the same
//! ways, so they are counted as one state. A pass back over the states then gives each spot's share.

use std::collections::HashMap;

use super::Effort;
use super::puzzle::{Census, Puzzle};
use crate::base::rng::MixHasher;
use crate::naval::board::{Bitboard, Cell, SMALL};

/// At one cell of a small board.
const MAX_STATES: usize = 1_500_000;
/// A state that goes on to none.
const DEAD_END: u32 = u32::MAX;

/// The later cells that are blocked, and the ships left as a number with a digit for each class.
type State<const N: usize> = ([u64; N], u64);

/// A spot whose bow is at the cell in hand.
struct Start<const N: usize> {
    class: usize,
    cells: Bitboard<N>,
    zone: Bitboard<N>,
}

/// From one state to one of the next cell, by starting a ship.
struct Launch {
    from: u32,
    to: u32,
    start: u32,
    /// The partial layouts in the state that it comes from.
    layouts: f64,
}

/// The steps from the states at one cell to those at the next.
#[derive(Default)]
struct Layer {
    /// Where each state goes if no ship starts.
    passes: Vec<u32>,
    launches: Vec<Launch>,
}

/// The states at one cell, each with its number of partial layouts.
#[derive(Default)]
struct States<const N: usize> {
    list: Vec<(State<N>, f64)>,
    places: HashMap<State<N>, u32, MixHasher>,
}

impl<const N: usize> States<N> {
    fn add(&mut self, state: State<N>, layouts: f64) -> u32 {
        let place = *self.places.entry(state).or_insert_with(|| {
            self.list.push((state, 0.0));
            self.list.len() as u32 - 1
        });
        self.list[place as usize].1 += layouts;
        place
    }
}

impl<const N: usize> Puzzle<N> {
    /// `None` if that takes more than this effort.
    pub fn count(&self, effort: Effort) -> Option<Census> {
        let mut work_left = match effort {
            Effort::Quick => 1_000_000,
            Effort::Thorough => 40_000_000,
        } * SMALL
            / N;
        // The place value of each class's digit, and one more at the end.
        let mut digits = vec![1_u64];
        for (index, class) in self.classes.iter().enumerate() {
            digits.push(digits[index].checked_mul(u64::from(class.ships) + 1)?);
        }
        let cells: Vec<Cell> = self.rules.cells().collect();
        let starts: Vec<Vec<Start<N>>> = cells.iter().map(|&cell| self.starts_at(cell)).collect();
        let (mut layers, mut states) = (
            Vec::new(),
            vec![(([0; N], digits[self.classes.len()] - 1), 1.0)],
        );
        let mut later_hits = self.hits;
        for (index, &cell) in cells.iter().enumerate() {
            let later = starts[index + 1..].iter().flatten();
            later_hits.remove(cell);
            let matters = later.clone().fold(later_hits, |cells, it| cells | it.cells);
            let is_last_chance = |class: &usize| later.clone().all(|it| it.class != *class);
            let closing: Vec<usize> = (0..self.classes.len()).filter(is_last_chance).collect();
            let count_left = |left: u64, class: usize| left % digits[class + 1] / digits[class];
            let can_finish = |left: u64| closing.iter().all(|&class| count_left(left, class) == 0);
            let (mut layer, mut next) = (Layer::default(), States::default());
            next.places.reserve(states.len());
            for (from, &((blocked, left), layouts)) in (0..).zip(&states) {
                let blocked = Bitboard(blocked);
                let may_pass =
                    (blocked.contains(cell) || !self.hits.contains(cell)) && can_finish(left);
                layer.passes.push(match may_pass {
                    true => next.add(((blocked & matters).0, left), layouts),
                    false => DEAD_END,
                });
                for (start, Start { class, cells, zone }) in (0..).zip(&starts[index]) {
                    if !cells.meets(blocked)
                        && count_left(left, *class) > 0
                        && can_finish(left - digits[*class])
                    {
                        let to = next.add(
                            (((blocked | *zone) & matters).0, left - digits[*class]),
                            layouts,
                        );
                        layer.launches.push(Launch {
                            from,
                            to,
                            start,
                            layouts,
                        });
                    }
                }
            }
            // A layer as wide as this would use up the work long before the last cell.
            work_left = work_left.checked_sub(layer.passes.len() + layer.launches.len())?;
            if next.list.len() > (work_left / 4).min(MAX_STATES * SMALL / N) {
                return None;
            }
            layers.push(layer);
            states = next.list;
        }
        Some(census(&layers, &starts, states.len()))
    }

    fn starts_at(&self, cell: Cell) -> Vec<Start<N>> {
        let of_class = |class: usize| {
            let spots = self.classes[class]
                .spots
                .through(Bitboard::of_cell(cell))
                .each();
            let cells = spots
                .filter(move |it| it.bows().contains(cell))
                .map(|it| it.covered());
            cells.map(move |cells| Start {
                class,
                cells,
                zone: self.zone(cells),
            })
        };
        (0..self.classes.len()).flat_map(of_class).collect()
    }
}

/// The pass back. Each of the `finished` states after the last cell is a whole layout.
fn census<const N: usize>(layers: &[Layer], starts: &[Vec<Start<N>>], finished: usize) -> Census {
    let (mut census, mut ways) = (Census::new::<N>(), vec![1.0; finished]);
    for (layer, starts) in layers.iter().zip(starts).rev() {
        let onward = |&to: &u32| ways.get(to as usize).copied().unwrap_or(0.0);
        let mut before: Vec<f64> = layer.passes.iter().map(onward).collect();
        let mut on_start = vec![0.0; starts.len()];
        for launch in &layer.launches {
            before[launch.from as usize] += ways[launch.to as usize];
            on_start[launch.start as usize] += launch.layouts * ways[launch.to as usize];
        }
        starts
            .iter()
            .zip(on_start)
            .for_each(|(start, layouts)| census.add(start.cells, layouts));
        ways = before;
    }
    census.layouts = ways[0];
    census
}
