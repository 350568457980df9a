//! Estimates the layouts that fit, where they are too many to count.
//!
//! Each sample covers the hits one by one and then puts down the other ships, always on any spot that
//! is left. Weighed by the number of choices that it had, it stands for all layouts without bias.

use super::Effort;
use super::puzzle::{Census, Class, Puzzle};
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::board::{Bitboard, SMALL};
use crate::naval::simd::cpu;

impl<const N: usize> Puzzle<N> {
    pub fn sample(&self, effort: Effort) -> Census {
        let ships = match effort {
            Effort::Quick => 2_000_000,
            Effort::Thorough => 20_000_000,
        };
        let samples = ships * SMALL / N / self.rules.fleet().len();
        let (mut census, random) = (Census::new::<N>(), &mut Seed(0).stream(Stream::Dice));
        let (mut left, mut squares) = (self.classes.clone(), 0.0);
        cpu::accelerated(
            #[inline(always)]
            || {
                for _ in 0..samples {
                    left.copy_from_slice(&self.classes);
                    if let Some((cells, weight)) = self.draw(&mut left, random) {
                        let share = weight / samples as f64;
                        census.layouts += share;
                        census.add(cells, share);
                        squares += share * share;
                    }
                }
            },
        );
        // On a crowded board a few samples can outweigh all the rest.
        census.sample_size = Some((census.layouts * census.layouts / squares).max(0.0));
        census
    }

    /// A layout's cells and its weight; `None` at a dead end.
    #[inline(always)]
    fn draw(&self, left: &mut [Class<N>], random: &mut Random) -> Option<(Bitboard<N>, f64)> {
        let (mut cells, mut weight) = (Bitboard::EMPTY, 1.0);
        while !(self.hits - cells).is_empty() {
            let (hit, taken) = ((self.hits - cells).pop(), self.zone(cells));
            let through = |class: &Class<N>| class.spots.through(hit).avoiding(taken);
            let choices: u32 = left
                .iter()
                .filter(|it| it.ships > 0)
                .map(|it| through(it).len())
                .sum();
            let mut chosen = random.below(choices);
            let class = left.iter_mut().filter(|it| it.ships > 0).find(|class| {
                let beyond = chosen.checked_sub(through(class).len());
                chosen = beyond.unwrap_or(chosen);
                beyond.is_none()
            })?;
            cells |= through(class).nth(chosen.into()).covered();
            class.ships -= 1;
            weight *= f64::from(choices);
        }
        for class in left {
            for ship in 1..=class.ships {
                let spots = class.spots.avoiding(self.zone(cells));
                if spots.is_empty() {
                    return None;
                }
                cells |= spots.nth(random.below(spots.len()).into()).covered();
                // Equal ships could have been drawn in any order.
                weight *= f64::from(spots.len()) / f64::from(ship);
            }
        }
        Some((cells, weight))
    }
}
