//! Takes out of each choice's result what could have been foreseen before the choice.
//!
//! The value network judges a position without seeing the candidates, so much of what surprises it
//! is only that they were all good or all bad. Removing that leaves less noise to learn through.

use super::gradient::Choice;
use crate::mech::learning::choice::Topic;
use crate::mech::learning::value::Position;

/// The first features of every kind of choice are those that tell most.
const FEATURES: usize = 16;
const SWEEPS: usize = 8;
const DECISIVE_LEAD: f32 = 0.3;

/// A choice, and how it turned out.
pub struct Lesson {
    pub choice: Choice,
    /// What the value network expected, and how much better the side did.
    pub expected: f32,
    pub advantage: f32,
    /// What one unit's exchange counts for in those two: less in a larger force.
    pub weight: f32,
    pub importance: f32,
}

/// How much there is to learn from a position: 1 if the sides are even, and little once the game is
/// as good as decided. Such games would otherwise drown the rest, since damage is measured against
/// the dealer's power, and a wreck has next to none.
pub fn importance(position: &Position) -> f32 {
    let [strength, power] = position.leads;
    let evenness = 1.0 / (1.0 + (strength / DECISIVE_LEAD) * (strength / DECISIVE_LEAD));
    (0.05 + evenness * evenness) * (1.0 - power.abs())
}

impl Lesson {
    /// None of these depends on which candidate was taken.
    fn foreseen(&self) -> [f32; FEATURES + 1] {
        let Choice {
            features, chances, ..
        } = &self.choice;
        let mut means = [0.0; FEATURES + 1];
        for (candidate, chance) in features.chunks(features.len() / chances.len()).zip(chances) {
            for (mean, feature) in means.iter_mut().zip(&candidate[..FEATURES]) {
                *mean += self.importance * self.weight * chance * feature;
            }
        }
        means[FEATURES] = self.importance * self.expected;
        means
    }
}

/// Fits the advantages by least squares, one figure at a time, and leaves what the fit misses.
pub fn remove_the_foreseeable(lessons: &mut [Lesson]) {
    let moves = [false, true].map(|after_enemy| Topic::Move { after_enemy });
    for topic in moves.into_iter().chain([Topic::Fire]) {
        let alike = lessons.iter_mut().filter(|it| it.choice.topic == topic);
        let mut rows: Vec<_> = alike.map(|it| (it.foreseen(), &mut it.advantage)).collect();
        for place in (0..SWEEPS).flat_map(|_| (0..=FEATURES).rev()) {
            let (mut product, mut square) = (0.0, 1.0);
            for (figures, advantage) in &rows {
                product += figures[place] * **advantage;
                square += figures[place] * figures[place];
            }
            for (figures, advantage) in &mut rows {
                **advantage -= product / square * figures[place];
            }
        }
    }
}
