//! The shots that need the fewest misses on average, found by trying them on a tiny board.
//!
//! The search goes over the sets of layouts that the answers can leave. It remembers what each set
//! costs, and leaves a shot as soon as it cannot beat the best so far. It first tries only the
//! likeliest cells, and then ever more of them while its work lasts.

use std::collections::HashMap;

use arrayvec::ArrayVec;

use crate::base::rng::{MixHasher, mix};
use crate::naval::ai::v1::posterior::{LayoutVisitor, Posterior};
use crate::naval::board::{Bitboard, Cell, Heading, SMALL, Ship, Spots};
use crate::naval::game::{Deduction, Knowledge, Shot, ShotResult};
use crate::naval::rules::{Rules, Symmetry};
use crate::naval::simd::cpu;

const MAX_CELLS: usize = 25;
const MAX_LAYOUTS: usize = 64 * WORDS;
const WORDS: usize = 5;
/// The most sets that are searched: about half a second's work.
const MAX_WORK: u32 = 600_000;
const WIDTHS: [usize; 6] = [1, 2, 3, 4, 6, MAX_CELLS];

/// A bit for each cell, in reading order.
type Cells = u32;
/// A bit for each layout.
type Set = Bitboard<WORDS>;

/// A tree of shots, with a branch for each answer.
pub(super) struct Solution(Vec<(Cell, Vec<(Shot, usize)>)>);

impl Solution {
    pub const FIRST: usize = 0;

    /// `None` for salvos, and for a larger board.
    pub fn of(rules: &Rules) -> Option<Solution> {
        let fits = rules.is_small() && usize::from(rules.cell_count()) <= MAX_CELLS;
        if !fits || !rules.is_shot_by_shot() {
            return None;
        }
        let known = Knowledge::<SMALL>::new(rules, Deduction::Thorough);
        // Counting the layouts is itself too slow if there are millions.
        let mut posterior = Posterior::new(rules, None, 100 * MAX_LAYOUTS as u32);
        if !posterior.is_affordable(&known) || posterior.count(&known, &mut ()) > MAX_LAYOUTS as f32
        {
            return None;
        }
        let mut search = Search {
            rules,
            layouts: 0,
            spots: Default::default(),
            on_cell: [Set::EMPTY; MAX_CELLS],
            width: 0,
            costs: HashMap::default(),
            work: MAX_WORK,
        };
        posterior.count(&known, &mut search);
        let all = search.on_cell.iter().fold(Set::EMPTY, |all, &it| all | it);
        let solve = |width| {
            let mut solution = Solution(Vec::new());
            (search.width, search.costs) = (width, HashMap::default());
            search.write(all, 0, &mut solution).map(|_| solution)
        };
        WIDTHS.into_iter().map_while(solve).last()
    }

    pub fn cell(&self, step: usize) -> Cell {
        self.0[step].0
    }

    /// `None` if the shot was not this step's.
    pub fn after(&self, step: usize, shot: Shot) -> Option<usize> {
        self.0[step].1.iter().find(|it| it.0 == shot).map(|it| it.1)
    }
}

/// A spot that a ship has in some of the layouts.
struct SharedSpot {
    ship: Ship,
    cells: Cells,
    layouts: Set,
}

/// The misses in all the layouts of a set together.
#[derive(Clone, Copy)]
struct Cost {
    misses: u32,
    /// The shot that needs so many. Without one, `misses` is only a lower bound.
    cell: Option<u8>,
}

struct Search<'a> {
    rules: &'a Rules,
    layouts: usize,
    /// By cell: the spots through it, and the layouts with a ship on it.
    spots: [Vec<SharedSpot>; MAX_CELLS],
    on_cell: [Set; MAX_CELLS],
    /// How many of the likeliest cells are tried.
    width: usize,
    /// By a hash of the set and the hits.
    costs: HashMap<u64, Cost, MixHasher>,
    work: u32,
}

impl LayoutVisitor<SMALL> for Search<'_> {
    fn visit(&mut self, ships: &[Spots<SMALL>], last: Spots<SMALL>) {
        let index = |cell: Cell| usize::from(cell.row() * self.rules.width() + cell.column());
        for last in last.each() {
            for ship in ships.iter().chain([&last]).map(|it| it.ship()) {
                let cells = ship.cells().map(|it| 1 << index(it)).sum();
                for cell in ship.cells().map(index) {
                    let spots = &mut self.spots[cell];
                    let known = spots
                        .iter()
                        .position(|it| it.ship == ship)
                        .unwrap_or_else(|| {
                            spots.push(SharedSpot {
                                ship,
                                cells,
                                layouts: Set::EMPTY,
                            });
                            spots.len() - 1
                        });
                    for set in [&mut spots[known].layouts, &mut self.on_cell[cell]] {
                        set.0[self.layouts / 64] |= 1 << (self.layouts % 64);
                    }
                }
            }
            self.layouts += 1;
        }
    }
}

impl Search<'_> {
    /// Adds the best shot for this set, and those that follow it. Returns its step.
    fn write(&mut self, set: Set, hits: Cells, solution: &mut Solution) -> Option<usize> {
        let cell = self.cost(set, hits, u32::MAX)?.cell?;
        let (step, parts) = (solution.0.len(), self.split(set, hits, cell));
        solution.0.push((parts[0].0.cell, Vec::new()));
        for (shot, part) in parts {
            let hits = hits | Cells::from(shot.result != ShotResult::Miss) << cell;
            if hits.count_ones() < self.rules.ship_cell_count().into() {
                let next = self.write(part, hits, solution)?;
                solution.0[step].1.push((shot, next));
            }
        }
        Some(step)
    }

    /// The fewest misses, if that is below `limit`, and else a bound of at least `limit`. `None`
    /// once the work is spent.
    fn cost(&mut self, set: Set, hits: Cells, limit: u32) -> Option<Cost> {
        let key = set
            .0
            .iter()
            .fold(mix(hits.into()), |hash, &word| mix(hash ^ word));
        if let Some(&cost) = self
            .costs
            .get(&key)
            .filter(|it| it.cell.is_some() || it.misses >= limit)
        {
            return Some(cost);
        }
        self.work = self.work.checked_sub(1)?;
        let shots = cpu::accelerated(
            #[inline(always)]
            || self.shots(set, hits),
        );
        // With no doubt left there is no miss.
        if shots.last().is_none_or(|it| it.0 == 0) {
            return Some(Cost {
                misses: 0,
                cell: shots.first().map(|it| it.1),
            });
        }
        // A sure hit costs nothing, and has to be shot sooner or later.
        let width = match shots[0].0 {
            0 => 1,
            _ if set.len() as usize == self.layouts => MAX_CELLS,
            _ => self.width,
        };
        let mut best = Cost {
            misses: limit,
            cell: None,
        };
        for &(mut misses, cell) in shots.iter().take(width) {
            if misses >= best.misses {
                break;
            }
            for (shot, part) in self.split(set, hits, cell) {
                if misses < best.misses && part.len() > 1 {
                    let hits = hits | Cells::from(shot.result != ShotResult::Miss) << cell;
                    misses += self.cost(part, hits, best.misses - misses)?.misses;
                }
            }
            if misses < best.misses {
                best = Cost {
                    misses,
                    cell: Some(cell),
                };
            }
        }
        self.costs.insert(key, best);
        Some(best)
    }

    /// The cells that may hit, each with the layouts in which it misses, fewest first. Of the first
    /// shots that are mirror images, only one is listed.
    #[inline(always)]
    fn shots(&self, set: Set, hits: Cells) -> ArrayVec<(u32, u8), MAX_CELLS> {
        let (layouts, mut shots) = (set.len(), ArrayVec::new());
        let is_first_shot = hits == 0 && layouts as usize == self.layouts;
        for cell in (0..self.rules.cell_count() as u8).filter(|cell| hits >> cell & 1 == 0) {
            let misses = (set - self.on_cell[usize::from(cell)]).len();
            if misses < layouts && !(is_first_shot && self.has_earlier_image(cell)) {
                shots.push((misses, cell));
            }
        }
        shots.sort_unstable();
        shots
    }

    fn cell(&self, index: u8) -> Cell {
        Cell::at(index % self.rules.width(), index / self.rules.width())
    }

    fn has_earlier_image(&self, cell: u8) -> bool {
        let point = Ship {
            bow: self.cell(cell),
            heading: Heading::Across,
            length: 1,
        };
        Symmetry::all(self.rules).any(|it| it.apply(point, self.rules).bow < point.bow)
    }

    /// The layouts by their answer to a shot.
    fn split(&self, set: Set, hits: Cells, cell: u8) -> ArrayVec<(Shot, Set), { 2 * MAX_CELLS }> {
        let plain = |result| Shot::plain(self.cell(cell), result);
        let mut hit = set & self.on_cell[usize::from(cell)];
        let mut parts = ArrayVec::from_iter([(plain(ShotResult::Miss), set - hit)]);
        let sinks =
            |spot: &&SharedSpot| spot.cells & !hits == 1 << cell && self.rules.announces_sinkings();
        for spot in self.spots[usize::from(cell)].iter().filter(sinks) {
            let shot = Shot {
                sunk_length: Some(spot.ship.length),
                sunk_ship: (!self.rules.hides_sunk_cells()).then_some(spot.ship),
                ..plain(ShotResult::Sunk)
            };
            match parts.iter_mut().find(|it| it.0 == shot) {
                Some((_, part)) => *part |= set & spot.layouts,
                None => parts.push((shot, set & spot.layouts)),
            }
            hit -= spot.layouts;
        }
        parts.push((plain(ShotResult::Hit), hit));
        parts.retain(|it| !it.1.is_empty());
        parts
    }
}
