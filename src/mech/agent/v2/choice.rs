//! Picking among scored candidates. Play takes the best; training explores, and takes notes.

use super::network::Context;
use super::shortlist::{QuickScorer, Terms};
use super::situation::Situation;

/// Which network scored the candidates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Move { after_enemy: bool },
    Fire,
    MoveOrder,
}

pub const MAX_HEXES_A_GAIT: usize = 32;

/// Which of a move's hexes are scored in full.
#[derive(Clone, Copy)]
pub struct Effort {
    pub hexes_a_gait: usize,
    /// How far a hex's quick score may fall short of the best of its gait.
    pub margin: f32,
}

pub trait Chooser {
    fn effort(&self) -> Effort;

    /// The place of one of the candidates, each of which is its features and its score.
    fn choose<'a>(
        &mut self,
        topic: Topic,
        context: &Context,
        candidates: impl Iterator<Item = (&'a [f32], f32)>,
    ) -> usize;

    /// What is added to a hex's quick score.
    #[inline(always)]
    fn noise(&mut self) -> f32 {
        -0.0
    }

    /// Is shown the shortlist of one gait, with the full scores.
    fn compare(&mut self, _: &Situation, _: &QuickScorer, _: impl Iterator<Item = (Terms, f32)>) {}
}

/// Takes the first of the best.
pub struct Best(pub Effort);

impl Best {
    /// As a veteran plays.
    pub fn quick() -> Best {
        Best(Effort {
            hexes_a_gait: 3,
            margin: 1.2,
        })
    }
}

impl Chooser for Best {
    fn effort(&self) -> Effort {
        self.0
    }

    fn choose<'a>(
        &mut self,
        _: Topic,
        _: &Context,
        candidates: impl Iterator<Item = (&'a [f32], f32)>,
    ) -> usize {
        let mut best = (0, f32::MIN);
        for (place, (_, score)) in candidates.enumerate() {
            best = if score > best.1 { (place, score) } else { best };
        }
        best.0
    }
}
