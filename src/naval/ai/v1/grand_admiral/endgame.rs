//! With few layouts left, plays shots out in all of them and takes the one that misses least.
//!
//! After the first shot it takes the likeliest cell. Each tenfold effort from 10,000 adds one more
//! shot at which it tries several cells: four times the work, for about a hundredth of a shot.

use arrayvec::ArrayVec;

use crate::naval::ai::v1::posterior::{LayoutVisitor, Posterior};
use crate::naval::board::{Bitboard, Spots};
use crate::naval::game::Knowledge;
use crate::naval::rules::Rules;
use crate::naval::simd::cpu;

/// Some of the layouts, a bit for each.
type Set = u128;

pub(super) const MAX_LAYOUTS: u32 = Set::BITS;
/// How many of the likeliest cells are tried, where more than one is.
const WIDTH: usize = 4;

/// A spot that a ship has in some of the layouts.
#[derive(Clone, Copy)]
struct SharedSpot<const N: usize> {
    cells: Bitboard<N>,
    length: u8,
    layouts: Set,
}

/// An open cell that holds a ship in some of the layouts.
#[derive(Clone, Copy)]
struct Target<const N: usize> {
    cell: Bitboard<N>,
    layouts: Set,
    /// Its part of `Endgame::crossings`.
    crossings: (usize, usize),
}

pub(super) struct Endgame<const N: usize> {
    spots: Vec<SharedSpot<N>>,
    layouts: u32,
    targets: Vec<Target<N>>,
    /// The spots through each target in turn.
    crossings: Vec<SharedSpot<N>>,
    hides_sunk_cells: bool,
    announces_sinkings: bool,
    /// The shots after the first at which several cells are tried.
    depth: u32,
}

impl<const N: usize> Endgame<N> {
    pub fn new(rules: &Rules, effort: u32) -> Self {
        const ROOM: usize = 1024;
        Endgame {
            spots: Vec::with_capacity(ROOM),
            layouts: 0,
            targets: Vec::with_capacity(ROOM),
            crossings: Vec::with_capacity(ROOM),
            hides_sunk_cells: rules.hides_sunk_cells(),
            announces_sinkings: rules.announces_sinkings(),
            depth: effort.ilog10().saturating_sub(3),
        }
    }

    /// Lists the layouts, of which there are at most [`MAX_LAYOUTS`]. Returns the open cells that they cover.
    pub fn prepare(&mut self, known: &Knowledge<N>, posterior: &mut Posterior<N>) -> Bitboard<N> {
        self.spots.clear();
        self.layouts = 0;
        posterior.count(known, self);
        self.spots
            .sort_unstable_by_key(|shared| (shared.length, shared.cells.0));
        self.targets.clear();
        self.crossings.clear();
        let covered = self
            .spots
            .iter()
            .fold(Bitboard::EMPTY, |cells, it| cells | it.cells)
            & known.open;
        let mut cells = covered;
        while !cells.is_empty() {
            let (cell, first) = (cells.pop(), self.crossings.len());
            self.crossings
                .extend(self.spots.iter().filter(|it| it.cells.meets(cell)));
            self.targets.push(Target {
                cell,
                layouts: self.crossings[first..]
                    .iter()
                    .fold(0, |all, it| all | it.layouts),
                crossings: (first, self.crossings.len()),
            });
        }
        covered
    }

    /// The misses in all the layouts together, if the next shot is at `cell`, which they cover.
    pub fn misses(&self, cell: Bitboard<N>, open: Bitboard<N>) -> u32 {
        let all = Set::MAX >> (Set::BITS - self.layouts);
        let target = self.targets.iter().find(|target| target.cell == cell);
        target.map_or(u32::MAX, |target| self.after(target, all, open, self.depth))
    }

    /// The misses from a shot at `target` on.
    #[inline(always)]
    fn after(&self, target: &Target<N>, set: Set, open: Bitboard<N>, depth: u32) -> u32 {
        let (open, missed) = (open - target.cell, set & !target.layouts);
        let mut misses = missed.count_ones() + self.play_out(missed, open, depth);
        let (mut hit, mut sunk) = (set & target.layouts, 0);
        let crossings = &self.crossings[target.crossings.0..target.crossings.1];
        for (index, shared) in crossings.iter().enumerate() {
            if !shared.cells.meets(open) && self.announces_sinkings {
                sunk |= shared.layouts & hit;
                hit &= !shared.layouts;
            }
            // Spots come by length, and those of one length may look alike when they sink.
            let has_equal = crossings
                .get(index + 1)
                .is_some_and(|next| next.length == shared.length);
            if !(self.hides_sunk_cells && has_equal) {
                misses += self.play_out(std::mem::take(&mut sunk), open, depth);
            }
        }
        misses + self.play_out(hit, open, depth)
    }

    #[inline(always)]
    fn play_out(&self, set: Set, open: Bitboard<N>, depth: u32) -> u32 {
        if set & set.wrapping_sub(1) == 0 {
            return 0;
        }
        cpu::accelerated(
            #[inline(always)]
            || {
                let (mut most, mut likeliest) = (0, None);
                for target in &self.targets {
                    let hits = (target.layouts & set).count_ones();
                    if hits > most && target.cell.meets(open) {
                        (most, likeliest) = (hits, Some(target));
                    }
                }
                let Some(target) = likeliest else {
                    return 0;
                };
                if depth > 0 && most < set.count_ones() {
                    return self.try_several(set, open, depth - 1);
                }
                self.after(target, set, open, depth)
            },
        )
    }

    fn try_several(&self, set: Set, open: Bitboard<N>, depth: u32) -> u32 {
        let hits = |target: &Target<N>| (target.layouts & set).count_ones();
        let mut likeliest = ArrayVec::<&Target<N>, { WIDTH + 1 }>::new();
        for target in self
            .targets
            .iter()
            .filter(|it| it.cell.meets(open) && hits(it) > 0)
        {
            likeliest.insert(
                likeliest.partition_point(|other| hits(other) >= hits(target)),
                target,
            );
            likeliest.truncate(WIDTH);
        }
        let misses = likeliest
            .iter()
            .map(|target| self.after(target, set, open, depth));
        misses.min().unwrap_or(0)
    }

    fn index_of(&mut self, spot: Spots<N>) -> usize {
        let cells = spot.covered();
        let known = self.spots.iter().position(|shared| shared.cells == cells);
        known.unwrap_or_else(|| {
            self.spots.push(SharedSpot {
                cells,
                length: spot.length,
                layouts: 0,
            });
            self.spots.len() - 1
        })
    }
}

impl<const N: usize> LayoutVisitor<N> for Endgame<N> {
    fn visit(&mut self, ships: &[Spots<N>], last: Spots<N>) {
        for spot in last.each() {
            for &ship in ships.iter().chain([&spot]) {
                let index = self.index_of(ship);
                self.spots[index].layouts |= 1 << self.layouts;
            }
            self.layouts += 1;
        }
    }
}
