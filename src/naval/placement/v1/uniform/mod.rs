//! The `uniform` placement: every legal layout as likely as any other.
//!
//! Each ship draws a number below a *bound*, which is no less than its count of legal spots, and
//! takes the spot of that number; if there is none, the whole try is dropped. Every layout then
//! has the chance of one over the product of the bounds, which is the same for all.
//!
//! Most tries are dropped when the bounds are those of an empty board. So the first few ships come
//! from a table of *openings*. Each has the tighter bounds of the water that it leaves, and is
//! drawn in proportion to their product, which cancels out again.

mod block;
mod openings;
mod tries;

use std::sync::Arc;

pub(crate) use tries::Tries;

use self::block::ROUND;
use self::openings::Openings;
use super::alias::Alias;
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::board::{Bitboard, LARGE, SMALL, Ship};
use crate::naval::rules::{Layout, Rules};
use crate::naval::simd::cpu;

/// A trial draws this many layouts. With few tries for each, no table is worth building.
const TRIAL_LAYOUTS: u32 = 8;
const FEW_TRIES: u32 = 16;

/// If the trial needs more tries than this for each layout, the placement is refused.
const TOO_MANY_TRIES: u32 = 100_000;
/// The limit in a game. It is so much higher that an accepted placement should never reach it.
const MAX_TRIES: u32 = 400 * TOO_MANY_TRIES;

#[derive(Debug)]
pub(crate) struct Uniform {
    /// The ships in each opening.
    depth: usize,
    /// For each opening but for its last ship: its ships, and the words of the cells left free.
    stem_ships: Vec<Ship>,
    stem_free: Vec<u64>,
    /// For each spot of the last ship: that ship, and the words of the cells that it denies.
    last_ships: Vec<Ship>,
    last_zones: Vec<u64>,
    alias: Alias<Opening>,
}

/// The numbers of a stem and of a last ship, packed so that the table stays in the CPU's cache.
#[derive(Clone, Copy, Debug, Default)]
struct Opening(u32);

impl Opening {
    /// Enough for the spots of the largest board.
    const SPOT_BITS: u32 = 11;

    fn new(stem: usize, last: usize) -> Opening {
        Opening((stem << Opening::SPOT_BITS | last) as u32)
    }

    #[inline(always)]
    fn parts(self) -> (usize, usize) {
        let both = self.0 as usize;
        (both >> Opening::SPOT_BITS, both % (1 << Opening::SPOT_BITS))
    }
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
                let plain = openings.table(&openings, rules);
                if plain.passes_trial::<N>(rules, FEW_TRIES) {
                    return Ok(plain);
                }
                let mut stems = Openings::empty_board(rules);
                while let Some(deeper) = openings.deepen(rules) {
                    stems = std::mem::replace(&mut openings, deeper);
                }
                let table = openings.table(&stems, rules);
                let is_quick = table.passes_trial::<N>(rules, TOO_MANY_TRIES);
                is_quick.then_some(table).ok_or_else(too_crowded)
            },
        )
    }

    fn passes_trial<const N: usize>(&self, rules: &Rules, tries_each: u32) -> bool {
        let (mut random, mut layout) = ([Seed(0).stream(Stream::Map)], Layout::default());
        let mut rounds = TRIAL_LAYOUTS * tries_each / ROUND as u32;
        let mut tries = Tries::<N>::default();
        (0..TRIAL_LAYOUTS).all(|_| {
            tries.draw(
                self,
                rules,
                &mut rounds,
                &mut random,
                &mut layout,
                &mut |_, _| {},
            )
        })
    }

    /// Draws a fleet from each of `randoms` into `layout`, and shows it to `each` with its number.
    pub fn place<const N: usize>(
        &self,
        rules: &Rules,
        tries: &mut Tries<N>,
        randoms: &mut [Random],
        layout: &mut Layout,
        each: &mut dyn FnMut(usize, &Layout),
    ) -> Result<(), Problem> {
        let mut rounds = MAX_TRIES / ROUND as u32;
        let is_drawn = tries.draw(self, rules, &mut rounds, randoms, layout, each);
        is_drawn.then_some(()).ok_or_else(too_crowded)
    }

    #[inline(always)]
    fn free<const N: usize>(&self, opening: Opening) -> Bitboard<N> {
        let (stem, last) = opening.parts();
        Bitboard(self.stem_free.as_chunks().0[stem]) - Bitboard(self.last_zones.as_chunks().0[last])
    }

    #[inline(always)]
    fn ships(&self, opening: Opening) -> impl Iterator<Item = Ship> {
        let ((stem, last), before) = (opening.parts(), self.depth.saturating_sub(1));
        let stem = self.stem_ships[stem * before..][..before].iter();
        stem.chain(self.last_ships.get(last)).copied()
    }
}

/// The most spots that a ship can have, of those that its opening leaves, once so many longer ships
/// are placed. Each of them takes at least the two spots that lie within that ship.
#[inline(always)]
fn first_bound(spots: u32, longer_ships: usize) -> u32 {
    spots.saturating_sub(2 * longer_ships as u32)
}

fn too_crowded() -> Problem {
    Problem::new(
        "`uniform` cannot draw so crowded a fleet in reasonable time; \
         use `random`, fewer ships or a larger board",
    )
}
