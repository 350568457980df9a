//! Many games at once, in SIMD lanes. The plain loop in `battle` defines the game; this plays the
//! same games from the same draws, only faster, and tests hold the two together.
//!
//! It covers the simple AIs and `density`, against any built-in placement of up to 15 ships on a
//! board of up to 10x10. Everything else takes the plain loop.

mod dock;
mod duel;
mod group;
mod kernel;
mod picks;
mod streams;

pub(super) use duel::interleave;

use super::ai::{Ai, Method, Simple};
use super::cpu;
use super::placement::Placement;
use super::rules::Rules;
use super::word::Chance;
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::Seed;

/// Enough independent words to keep the CPU busy while each waits for its last result.
const GROUPS: usize = 8;
/// With fewer games than this, most lanes would idle.
const FEWEST_GAMES: usize = 12;

/// One side's AI, to sink the other side's fleet in one game after another.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    side: Side,
    ai: &'a Ai,
    target: &'a Placement,
    rules: &'a Rules,
}

/// How much a [`Log`] must tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Count,
    Order,
}

/// The shots that sank one fleet.
#[derive(Clone, Copy, Default)]
pub(super) struct Log {
    pub shots: u16,
    /// With [`Detail::Order`], a bit for each miss; the last shot's is the lowest.
    misses: u128,
}

impl<'a> Sweep<'a> {
    /// `None` if lanes do not cover it.
    pub fn new(side: Side, ai: &'a Ai, target: &'a Placement, rules: &'a Rules) -> Option<Self> {
        let is_covered = matches!(ai.method, Method::Simple(_) | Method::Density)
            && !target.is_custom()
            && rules.is_small()
            && rules.fleet().len() < 1 << group::PLANES;
        is_covered.then_some(Sweep {
            side,
            ai,
            target,
            rules,
        })
    }

    /// Whether all the wounds are always one ship's: ships do not touch, and the AI stays with
    /// one until it sinks.
    fn is_focused(self) -> bool {
        matches!(
            self.ai.method,
            Method::Simple(Simple::Captain | Simple::Admiral)
        ) && self.ai.blunder == Chance::NEVER
            && !self.rules.touching()
    }

    /// A log for each seed; `None` if the CPU has no lanes, or the games are too few for them.
    pub fn play(self, seeds: &[Seed], detail: Detail) -> Option<Result<Vec<Log>, Problem>> {
        if seeds.len() < FEWEST_GAMES {
            return None;
        }
        cpu::in_lanes(kernel::Batch {
            sweep: self,
            seeds,
            detail,
        })
    }
}
