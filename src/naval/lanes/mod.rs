//! Many games at once, in SIMD lanes. `game::State` defines the game; this plays the same games from
//! the same draws, only faster, and tests hold the two together.
//!
//! It covers the simple AIs and `density`, against any built-in placement of up to 15 ships on a
//! board of up to 16x16. Everything else takes the plain loop, as do salvos and unannounced
//! sinkings.

mod focused;
mod group;
mod interleave;
mod kernel;
mod loader;
mod picks;
mod streams;

pub(crate) use interleave::interleave;

use self::kernel::Batch;
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::ai::v1::Simple;
use crate::naval::ai::{Ai, Method};
use crate::naval::board::{SIXTEEN, SMALL, TWELVE, side as side_of};
use crate::naval::placement::Placement;
use crate::naval::rules::{Rules, Settings, Sunk};
use crate::naval::simd::{Chance, cpu};

/// Enough independent words to keep the CPU busy while each waits for its last result.
const GROUPS: usize = 8;
/// Enough for a bit for each cell of the largest board.
const LOG_WORDS: usize = 4;
/// With fewer games than this, most lanes would idle.
const MIN_GAMES: usize = 12;

/// One side's AI, to sink the other side's fleet in one game after another.
#[derive(Clone, Copy)]
pub(crate) struct Attack<'a> {
    side: Side,
    ai: &'a Ai,
    target: &'a Placement,
    rules: &'a Rules,
}

/// How a focused AI finishes a wounded ship.
#[derive(Clone, Copy)]
enum Focus {
    /// `captain` tries any side of a wound.
    Sides,
    /// `admiral` keeps to the line of the wounds, and hunts on one colour.
    Line,
}

/// How much a [`Log`] must tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Count,
    Order,
}

/// The shots that sank one fleet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Log {
    pub shots: u16,
    /// With [`Detail::Order`], a bit for each miss; the last shot's is the lowest. Those
    /// beyond the shots mean nothing.
    misses: [u64; LOG_WORDS],
}

impl<'a> Attack<'a> {
    /// `None` if lanes do not cover it.
    pub fn new(side: Side, ai: &'a Ai, target: &'a Placement, rules: &'a Rules) -> Option<Self> {
        // Every setting and method is named here, so that a new one does not compile until it is
        // either played by the lanes or sent to the plain loop.
        let Settings {
            width,
            height,
            fleet,
            touching: _,
            extra_shot: _,
            sunk: Sunk::Cells | Sunk::Length,
            salvo: None,
        } = rules.settings()
        else {
            return None;
        };
        let plays_ai = match ai.method {
            Method::Simple(_) | Method::Density => true,
            Method::WeightedDensity(_)
            | Method::Bayes(_)
            | Method::GrandAdmiral(_)
            | Method::LearntAdmiral(_)
            | Method::Adaptive(..)
            | Method::Custom(..) => false,
        };
        let is_covered = plays_ai
            && !target.is_custom()
            && usize::from(*width.max(height)) <= side_of(SIXTEEN)
            && fleet.len() < 1 << group::PLANES
            && fleet
                .iter()
                .all(|&length| u32::from(length) < u64::BITS / group::COUNT_BITS);
        is_covered.then_some(Attack {
            side,
            ai,
            target,
            rules,
        })
    }

    /// `None` unless all the wounds are always one ship's: ships do not touch, and the AI stays with
    /// one until it sinks.
    fn focus(self) -> Option<Focus> {
        match self.ai.method {
            _ if self.ai.blunder != Chance::NEVER || self.rules.touching() => None,
            Method::Simple(Simple::Captain) => Some(Focus::Sides),
            Method::Simple(Simple::Admiral) => Some(Focus::Line),
            _ => None,
        }
    }

    /// A log for each seed; `None` if the CPU has no lanes, or the games are too few for them.
    pub fn play(self, seeds: &[Seed], detail: Detail) -> Option<Result<Vec<Log>, Problem>> {
        if seeds.len() < MIN_GAMES {
            return None;
        }
        let (attack, longest) = (self, self.rules.width().max(self.rules.height()));
        match usize::from(longest) {
            it if it <= side_of(SMALL) => cpu::in_lanes(Batch::<SMALL> {
                attack,
                seeds,
                detail,
            }),
            it if it <= side_of(TWELVE) => cpu::in_lanes(Batch::<TWELVE> {
                attack,
                seeds,
                detail,
            }),
            _ => cpu::in_lanes(Batch::<SIXTEEN> {
                attack,
                seeds,
                detail,
            }),
        }
    }
}
