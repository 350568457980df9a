//! The dice, and their odds.

use crate::base::rng::Random;

#[derive(Clone)]
pub(crate) struct Dice(pub Random);

impl Dice {
    #[inline]
    pub fn one(&mut self) -> u8 {
        self.0.below(6) as u8 + 1
    }

    #[inline]
    pub fn two(&mut self) -> u8 {
        let both = self.0.below(36) as u8;
        both / 6 + both % 6 + 2
    }
}

/// The chance that two dice show `least` or more.
#[inline]
pub(crate) const fn chance(least: i8) -> f32 {
    chances::<1>(least)[0]
}

/// The chances of `least` or more, and of each next number.
#[inline]
pub(crate) const fn chances<const N: usize>(least: i8) -> [f32; N] {
    static CHANCES: [f32; 288] = {
        const WAYS: [f32; 10] = [35., 33., 30., 26., 21., 15., 10., 6., 3., 1.];
        let (mut chances, mut place) = ([0.0; 288], 0);
        while place <= 128 + 12 {
            chances[place] = if place <= 128 + 2 {
                1.0
            } else {
                WAYS[place - 128 - 3] / 36.0
            };
            place += 1;
        }
        chances
    };
    let (_, from_least) = CHANCES.split_at((least as i16 + 128) as usize);
    *from_least.first_chunk().expect("the table is long enough")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Seed, Stream};

    #[test]
    fn two_dice_fall_as_the_odds_say() {
        let ways: Vec<f32> = (2..=12)
            .map(|least| (chance(least) * 36.0).round())
            .collect();
        assert_eq!(ways, [36., 35., 33., 30., 26., 21., 15., 10., 6., 3., 1.]);
        let mut dice = Dice(Seed(1).stream(Stream::Dice));
        let rolls: Vec<u8> = (0..100_000).map(|_| dice.two()).collect();
        for least in 2..=13 {
            let share = rolls.iter().filter(|&&roll| roll >= least).count() as f32 / 1e5;
            assert!((share - chance(least as i8)).abs() < 0.005, "{least}");
        }
    }
}
