//! Dice, target numbers with their reasons, and the cluster hits table.

use serde::Serialize;

use crate::base::rng::Random;

pub(super) struct Dice(pub Random);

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
pub(super) const fn chance(least: i8) -> f32 {
    chances::<1>(least)[0]
}

/// The chances of `least` or more, and of each next number.
#[inline]
pub(super) const fn chances<const N: usize>(least: i8) -> [f32; N] {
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

macro_rules! reasons {
    ($($reason:ident $name:literal,)*) => {
        /// Why a number is part of a target number.
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Reason { $($reason),* }

        const REASONS: &[&str] = &[$($name),*];
    };
}

reasons! {
    Base "base",
    Gunnery "gunnery",
    Piloting "piloting",
    Attack "attack",
    Range "range",
    MinimumRange "minimum range",
    OwnMovement "own movement",
    TargetMovement "target movement",
    Woods "woods",
    PartialCover "partial cover",
    Prone "prone",
    TargetProne "target prone",
    TargetImmobile "target immobile",
    SecondaryTarget "secondary target",
    Heat "heat",
    Sensors "sensors",
    Actuators "actuators",
    Weapon "weapon",
    Computer "targeting computer",
    Stealth "stealth armour",
    Aim "aim",
    Gyro "gyro",
    LostLegs "lost legs",
    FourLegs "four legs",
    SmallCockpit "small cockpit",
    HeavyDamage "20 damage",
    Collision "collision",
    Shutdown "shutdown",
    Water "water",
    Speed "speed",
    Recoil "recoil",
    Height "height",
}

/// A target number that remembers what it is made of, for the replay.
#[derive(Clone, Copy, Debug)]
pub(super) struct TargetNumber {
    parts: [i8; REASONS.len()],
    total: i8,
}

impl TargetNumber {
    #[inline(always)]
    pub fn new(reason: Reason, value: i8) -> TargetNumber {
        let (parts, total) = ([0; REASONS.len()], 0);
        TargetNumber { parts, total }.and(reason, value)
    }

    pub fn flat(value: i8) -> TargetNumber {
        TargetNumber::new(Reason::Base, value)
    }

    #[inline(always)]
    #[must_use]
    pub fn and(mut self, reason: Reason, value: i8) -> TargetNumber {
        self.add(reason, value);
        self
    }

    #[inline(always)]
    pub fn add(&mut self, reason: Reason, value: i8) {
        self.parts[reason as usize] += value;
        self.total += value;
    }

    #[inline(always)]
    pub fn total(&self) -> i8 {
        self.total
    }

    pub fn rolled(&self, roll: Option<u8>, success: bool) -> Roll {
        let parts = REASONS.iter().zip(self.parts);
        Roll {
            target_number: self.total,
            modifiers: Modifier::list(parts.map(|(&reason, value)| (reason, value))),
            roll,
            success,
        }
    }
}

/// Two dice against a target number, as a replay tells it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Roll {
    pub target_number: i8,
    /// They add up to the target number.
    pub modifiers: Vec<Modifier>,
    /// `None` if the roll fails without dice.
    pub roll: Option<u8>,
    pub success: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Modifier {
    pub reason: &'static str,
    pub value: i8,
}

impl Modifier {
    /// Those of `parts` that are not zero.
    pub(super) fn list(parts: impl IntoIterator<Item = (&'static str, i8)>) -> Vec<Modifier> {
        let parts = parts.into_iter().filter(|&(_, value)| value != 0);
        let modifiers = parts.map(|(reason, value)| Modifier { reason, value });
        modifiers.collect()
    }
}

/// How many of `size` projectiles land on a modified roll. Only sizes that a weapon has are listed.
#[inline]
pub(super) fn cluster_hits(size: u8, roll: i8) -> u8 {
    let row: [u8; 11] = match size {
        2 => [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2],
        3 => [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3],
        4 => [1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
        5 => [1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5],
        6 => [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6],
        7 => [2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7],
        9 => [3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9],
        10 => [3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10],
        12 => [4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12],
        15 => [5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15],
        20 => [6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20],
        30 => [10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30],
        40 => [12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40],
        _ => unreachable!("no weapon fires a cluster of {size}"),
    };
    row[(roll.clamp(2, 12) - 2) as usize]
}

/// The mean of [`cluster_hits`] over all rolls.
pub(super) fn mean_cluster_hits(size: u8, modifier: i8) -> f32 {
    let ways = |roll: i8| (6 - (roll - 7).abs()) as u16;
    let hits = (2..=12).map(|roll| ways(roll) * u16::from(cluster_hits(size, roll + modifier)));
    f32::from(hits.sum::<u16>()) / 36.0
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

    #[test]
    fn mean_missiles() {
        let in_36 = |size, modifier| (mean_cluster_hits(size, modifier) * 36.0).round();
        assert_eq!([0, 2, -4].map(|by| in_36(20, by)), [457., 553., 291.]);
        let plain = [2, 4, 6, 5, 10, 15].map(|size| in_36(size, 0));
        assert_eq!(plain, [51., 95., 144., 114., 227., 342.]);
        assert_eq!((cluster_hits(20, 7), cluster_hits(6, 11 - 4)), (12, 4));
    }
}
