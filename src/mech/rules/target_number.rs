//! Target numbers, with the reason for each modifier.

use serde::Serialize;

macro_rules! reasons {
    ($($reason:ident $name:literal,)*) => {
        /// Why a number is part of a target number.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Reason { $($reason),* }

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
    Narc "Narc pod",
    Aim "aim",
    Gyro "gyro",
    LostLegs "lost legs",
    FourLegs "four legs",
    SmallCockpit "small cockpit",
    HeavyDamage "20 damage",
    Collision "collision",
    Shutdown "shutdown",
    StandingUp "standing up",
    Water "water",
    Speed "speed",
    Recoil "recoil",
    Height "height",
    Equipment "equipment",
    Signature "signature system",
    Network "C3 network",
    Indirect "indirect fire",
    Spotting "spotting",
    Interference "interference",
    Terrain "terrain",
    Building "building",
    Stuck "target stuck",
    Stabiliser "stabiliser",
    Landing "forced landing",
}

/// A target number that remembers what it is made of, for the replay.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetNumber {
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

    pub fn part(&self, reason: Reason) -> i8 {
        self.parts[reason as usize]
    }

    /// Takes out all that one reason has added.
    pub fn drop(&mut self, reason: Reason) {
        self.add(reason, -self.part(reason));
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
    pub(crate) fn list(parts: impl IntoIterator<Item = (&'static str, i8)>) -> Vec<Modifier> {
        let parts = parts.into_iter().filter(|&(_, value)| value != 0);
        let modifiers = parts.map(|(reason, value)| Modifier { reason, value });
        modifiers.collect()
    }
}
