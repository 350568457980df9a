//! The `uniform` placement: every legal layout as likely as any other.
//!
//! Each ship draws a number below a *bound*, which is no less than its count of legal spots, and
//! takes the spot of that number; if there is none, the whole try is dropped. Every layout then
//! has the chance of one over the product of the bounds, which is the same for all.
//!
//! Most tries are dropped when the bounds are those of an empty board. So the first few ships come
//! from a table of *openings*. Each has the tighter bounds of the water that it leaves, and is
//! drawn in proportion to their product, which cancels out again.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::alias::Alias;
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::board::{Bitboard, LARGE, MAX_SIDE, SMALL, Ship, Spots};
use crate::naval::rules::{Layout, Rules, Symmetry};
use crate::naval::simd::{Draws, cpu};

/// The most words of bitboards in the table.
const MAX_TABLE_WORDS: usize = 400_000;
/// A trial draws this many layouts. With few tries for each, no table is worth building.
const TRIAL_LAYOUTS: u32 = 8;
const FEW_TRIES: u32 = 16;
/// The tries that are made side by side, so that none waits for memory or for its own last step.
const ROUND: usize = 8;
/// If the trial needs more tries than this for each layout, the placement is refused.
const TOO_MANY_TRIES: u32 = 100_000;
/// The limit in a game. It is so much higher that an accepted placement should never reach it.
const MAX_TRIES: u32 = 400 * TOO_MANY_TRIES;

#[derive(Debug)]
pub(crate) struct Uniform {
    /// The ships in each opening.
    depth: usize,
    /// For each opening, its ships, and the words of the cells left free.
    ships: Vec<Ship>,
    free: Vec<u64>,
    alias: Alias,
}

impl Uniform {
    /// The table for these rules, which is built only once.
    pub fn of(rules: &Rules) -> Result<Arc<Uniform>, Problem> {
        rules.cache().get("", || match rules.is_small() {
            true => Uniform::new::<SMALL>(rules).map(Arc::new),
            false => Uniform::new::<LARGE>(rules).map(Arc::new),
        })
    }

    fn new<const N: usize>(rules: &Rules) -> Result<Uniform, Problem> {
        cpu::accelerated(
            #[inline(always)]
            || {
                let mut openings = Openings::<N>::empty_board(rules);
                let plain = openings.table(rules);
                if plain.passes_trial::<N>(rules, FEW_TRIES) {
                    return Ok(plain);
                }
                while let Some(deeper) = openings.deepen(rules) {
                    openings = deeper;
                }
                let table = openings.table(rules);
                let is_quick = table.passes_trial::<N>(rules, TOO_MANY_TRIES);
                is_quick.then_some(table).ok_or_else(too_crowded)
            },
        )
    }

    fn passes_trial<const N: usize>(&self, rules: &Rules, tries_each: u32) -> bool {
        let (mut random, mut layout) = (Seed(0).stream(Stream::Map), Layout::default());
        let mut rounds = TRIAL_LAYOUTS * tries_each / ROUND as u32;
        (0..TRIAL_LAYOUTS).all(|_| self.draw::<N>(rules, &mut rounds, &mut random, &mut layout))
    }

    #[inline(always)]
    pub fn place<const N: usize>(
        &self,
        rules: &Rules,
        random: &mut Random,
        layout: &mut Layout,
    ) -> Result<(), Problem> {
        let is_drawn = self.draw::<N>(rules, &mut (MAX_TRIES / ROUND as u32), random, layout);
        is_drawn.then_some(()).ok_or_else(too_crowded)
    }

    /// Draws a layout, unless the `rounds` of tries run out first.
    #[inline(always)]
    fn draw<const N: usize>(
        &self,
        rules: &Rules,
        rounds: &mut u32,
        random: &mut Random,
        layout: &mut Layout,
    ) -> bool {
        let mut numbers = Numbers::new();
        while *rounds > 0 {
            *rounds -= 1;
            let Some(won) = self.round::<N>(rules, random, &mut numbers) else {
                continue;
            };
            layout.ships.clear();
            (layout.ships).extend(&self.ships[won.opening as usize * self.depth..][..self.depth]);
            let mut free = self.free::<N>(won.opening);
            for (&length, numbers) in rules.fleet()[self.depth..].iter().zip(&numbers) {
                let spot = Spots::within(free, length).nth(numbers[usize::from(won.slot)].into());
                free -= spot.covered().exclusion_zone(rules.touching());
                layout.ships.push(spot.ship());
            }
            if self.depth > 0 {
                layout.reorient(rules, random);
            }
            return true;
        }
        false
    }

    #[inline(always)]
    fn free<const N: usize>(&self, opening: u32) -> Bitboard<N> {
        Bitboard(self.free.as_chunks().0[opening as usize])
    }

    /// Makes several tries side by side, a ship at a time. Returns the first that places every ship.
    #[inline(always)]
    fn round<const N: usize>(
        &self,
        rules: &Rules,
        random: &mut Random,
        numbers: &mut Numbers,
    ) -> Option<Try<N>> {
        let mut tries = [Try {
            free: Bitboard::EMPTY,
            opening: 0,
            bound: 0,
            slot: 0,
        }; ROUND];
        for (slot, attempt) in (0..).zip(&mut tries) {
            (attempt.slot, attempt.opening) = (slot, self.alias.draw(random) as u32);
        }
        for attempt in &mut tries {
            attempt.free = self.free(attempt.opening);
        }
        let (mut live, touching) = (ROUND, rules.touching());
        numbers.clear();
        for equals in rules.fleet()[self.depth..].chunk_by(u8::eq) {
            let length = equals[0];
            for attempt in &mut tries[..live] {
                attempt.bound = first_bound(self.free::<N>(attempt.opening), length, numbers.len());
            }
            for taken in 0..equals.len() as u16 {
                let (mut drawn, mut kept) = ([0; ROUND], 0);
                // A failed try is worked out too and then overwritten: that is cheaper than a branch.
                for index in 0..live {
                    let mut attempt = tries[index];
                    let spots = Spots::within(attempt.free, length);
                    let number = random.index(attempt.bound.saturating_sub(taken).into());
                    attempt.free -= spots.nth(number).covered().exclusion_zone(touching);
                    drawn[usize::from(attempt.slot)] = number as u16;
                    tries[kept] = attempt;
                    kept += usize::from(number < spots.size());
                }
                numbers.push(drawn);
                live = kept;
                if live == 0 {
                    return None;
                }
            }
        }
        Some(tries[0])
    }
}

/// For each ship after the opening, the number of its spot in each try of a round.
type Numbers = ArrayVec<[u16; ROUND], { MAX_SIDE as usize * MAX_SIDE as usize }>;

#[derive(Clone, Copy)]
struct Try<const N: usize> {
    free: Bitboard<N>,
    opening: u32,
    /// The bound of the first ship of the current length. Each equal ship's is one less.
    bound: u16,
    slot: u8,
}

/// The most spots that a ship can have on `free`, once so many longer ships lie there. Each of
/// them takes from it at least the two spots that lie within that ship.
#[inline(always)]
fn first_bound<const N: usize>(free: Bitboard<N>, length: u8, longer_ships: usize) -> u16 {
    (Spots::within(free, length).len() as u16).saturating_sub(2 * longer_ships as u16)
}

fn too_crowded() -> Problem {
    Problem::new(
        "`uniform` cannot draw so crowded a fleet in reasonable time; \
         use `random`, fewer ships or a larger board",
    )
}

/// Every way to place the first `depth` ships, up to the board's symmetries and the order of
/// equal ships.
struct Openings<const N: usize> {
    depth: usize,
    ships: Vec<Ship>,
    free: Vec<Bitboard<N>>,
    /// How many mirror images the first ship's spot has.
    images: Vec<u8>,
}

impl<const N: usize> Openings<N> {
    fn empty_board(rules: &Rules) -> Self {
        Openings {
            depth: 0,
            ships: Vec::new(),
            free: vec![rules.board()],
            images: vec![1],
        }
    }

    /// The openings of one more ship, unless they are too many.
    #[inline(always)]
    fn deepen(&self, rules: &Rules) -> Option<Self> {
        let length = *rules.fleet().get(self.depth)?;
        let mut deeper = Openings {
            depth: self.depth + 1,
            ships: Vec::new(),
            free: Vec::new(),
            images: Vec::new(),
        };
        // Equal ships count once, not in each order, which divides this by at most `depth`.
        let all: u32 = self
            .free
            .iter()
            .map(|&free| Spots::within(free, length).len())
            .sum();
        if all as usize * N > MAX_TABLE_WORDS * deeper.depth {
            return None;
        }
        for (opening, &free) in self.free.iter().enumerate() {
            let before = &self.ships[opening * self.depth..][..self.depth];
            // The first ship is tied to one part of the board, so it takes no part in the order.
            let twin = before
                .last()
                .filter(|last| self.depth > 1 && last.length == length);
            for spot in Spots::within(free, length).each() {
                let ship = spot.ship();
                let images = match self.depth {
                    0 => images_if_first(ship, rules),
                    _ => twin
                        .is_none_or(|&twin| twin < ship)
                        .then_some(self.images[opening]),
                };
                if let Some(images) = images {
                    deeper.ships.extend(before);
                    deeper.ships.push(ship);
                    deeper
                        .free
                        .push(free - spot.covered().exclusion_zone(rules.touching()));
                    deeper.images.push(images);
                }
            }
            if deeper.free.len() * N > MAX_TABLE_WORDS || deeper.ships.len() > 4 * MAX_TABLE_WORDS {
                return None;
            }
        }
        Some(deeper)
    }

    #[inline(always)]
    fn table(&self, rules: &Rules) -> Uniform {
        let later = &rules.fleet()[self.depth..];
        let mut weights = Vec::with_capacity(self.free.len());
        for (&free, &images) in self.free.iter().zip(&self.images) {
            // The weight's exponent is kept apart, because a large fleet's would overflow.
            let (mut weight, mut exponent, mut placed) = (f64::from(images), 0, 0);
            for equals in later.chunk_by(u8::eq) {
                let mut bound = first_bound(free, equals[0], placed);
                for _ in equals {
                    weight *= f64::from(bound);
                    bound = bound.saturating_sub(1);
                    if weight > 1e200 {
                        (weight, exponent) = (libm::ldexp(weight, -600), exponent + 600);
                    }
                }
                placed += equals.len();
            }
            weights.push((weight, exponent));
        }
        let top = weights
            .iter()
            .filter(|weight| weight.0 > 0.0)
            .map(|weight| weight.1)
            .max();
        let scaled = |&(weight, exponent)| libm::ldexp(weight, exponent - top.unwrap_or(0));
        Uniform {
            depth: self.depth,
            ships: self.ships.clone(),
            free: self.free.iter().flat_map(|free| free.0).collect(),
            alias: Alias::new(weights.iter().map(scaled).collect()),
        }
    }
}

/// The number of different mirror images of `ship`, if it is the first of them.
fn images_if_first(ship: Ship, rules: &Rules) -> Option<u8> {
    let mut images: Vec<Ship> = Symmetry::all(rules)
        .map(|way| way.apply(ship, rules))
        .collect();
    images.sort();
    images.dedup();
    (images[0] == ship).then_some(images.len() as u8)
}
