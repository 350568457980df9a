//! The kinds of armour and structure, and what each makes of a hit.

use serde::{Deserialize, Serialize};

use crate::mech::rules::RuleSet;

/// What does the damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    Energy,
    /// A laser that special armour does not stop.
    Reengineered,
    Ballistic,
    ArmourPiercing,
    Missile,
    TandemCharge,
    Artillery,
    Physical,
    /// Physical damage that no shield stops.
    Fall,
}

/// The armours that differ in play, in Battle Value or in weight with no slot to show it. The
/// ferro-fibrous ones and stealth armour are `Standard` here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plating {
    #[default]
    Standard,
    FerroLamellor,
    Reflective,
    Reactive,
    BallisticReinforced,
    /// Each point absorbs two, so a unit in play counts it in half points.
    Hardened,
    HeatDissipating,
    ImpactResistant,
    AntiPenetrative,
    Commercial,
    Industrial,
    Primitive,
}

/// The kinds of internal structure that differ in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Frame {
    #[default]
    Standard,
    Composite,
    Reinforced,
    Industrial,
}

impl Plating {
    /// The factor of its Battle Value.
    pub fn value(self) -> f64 {
        match self {
            Plating::Hardened => 2.0,
            Plating::Reflective | Plating::Reactive | Plating::BallisticReinforced => 1.5,
            Plating::FerroLamellor | Plating::AntiPenetrative => 1.2,
            Plating::HeatDissipating => 1.1,
            Plating::Commercial => 0.5,
            _ => 1.0,
        }
    }

    /// Its points a ton, where standard armour has 8000.
    pub fn lightness(self) -> u32 {
        match self {
            Plating::Hardened => 4000,
            Plating::HeatDissipating => 5000,
            Plating::Industrial | Plating::Primitive => 5360,
            Plating::BallisticReinforced | Plating::AntiPenetrative => 6000,
            Plating::FerroLamellor | Plating::ImpactResistant => 7000,
            Plating::Commercial => 12000,
            _ => 8000,
        }
    }

    /// What a unit in play counts for each point of the record sheet.
    pub fn counts(self) -> u8 {
        1 + u8::from(self == Plating::Hardened)
    }

    /// What is left of a hit on a location that has any of it.
    pub fn reduce(self, damage: u8, harm: Harm, set: RuleSet) -> u8 {
        let halved = if set.halved_damage_rounds_up {
            damage.div_ceil(2)
        } else {
            (damage / 2).max(1)
        };
        match (self, harm) {
            (Plating::FerroLamellor, Harm::Reengineered | Harm::TandemCharge) => damage,
            (Plating::FerroLamellor, Harm::ArmourPiercing) if !set.pierces_more_armours => damage,
            (Plating::FerroLamellor, _) => damage - damage.div_ceil(5),
            (Plating::Reflective, Harm::Energy) => halved,
            (Plating::Reactive, Harm::Missile | Harm::TandemCharge | Harm::Artillery) => halved,
            (Plating::BallisticReinforced, Harm::ArmourPiercing) if set.pierces_more_armours => {
                damage
            }
            (
                Plating::BallisticReinforced,
                Harm::Ballistic | Harm::ArmourPiercing | Harm::Missile | Harm::TandemCharge,
            ) => halved,
            (Plating::ImpactResistant, Harm::Physical | Harm::Fall) => (damage - damage / 3).max(1),
            _ => damage,
        }
    }

    /// Whether a hit takes two off its count for each point of damage.
    fn is_brittle_to(self, harm: Harm) -> bool {
        matches!(
            (self, harm),
            (
                Plating::Reflective,
                Harm::Physical | Harm::Fall | Harm::Artillery
            ) | (
                Plating::Hardened,
                Harm::Reengineered | Harm::ArmourPiercing | Harm::TandemCharge
            )
        )
    }

    /// What it adds to the critical roll of a round that pierces; `None` if it allows none.
    pub fn against_piercing(self, harm: Harm, set: RuleSet) -> Option<i8> {
        match (
            self,
            set.pierces_more_armours && harm == Harm::ArmourPiercing,
        ) {
            (Plating::Hardened | Plating::AntiPenetrative, _) => None,
            (Plating::BallisticReinforced, true)
            | (Plating::FerroLamellor | Plating::Reactive, false) => None,
            (Plating::Reflective, false) => Some(2),
            _ => Some(0),
        }
    }
}

impl Frame {
    /// The factor of its Battle Value.
    pub fn value(self) -> f64 {
        match self {
            Frame::Standard => 1.0,
            Frame::Reinforced => 2.0,
            Frame::Composite | Frame::Industrial => 0.5,
        }
    }

    pub fn critical_modifier(self) -> i8 {
        match self {
            Frame::Reinforced => -1,
            Frame::Industrial => 2,
            _ => 0,
        }
    }

    /// The points that damage takes off `structure`, and the damage that is left.
    #[inline]
    pub fn toll(self, damage: u16, structure: u8) -> (u8, u16) {
        let points = u16::from(structure);
        let (taken, left) = match self {
            Frame::Standard | Frame::Industrial => (damage, damage.saturating_sub(points)),
            Frame::Composite => (2 * damage, (2 * damage).saturating_sub(points) / 2),
            Frame::Reinforced => (damage.div_ceil(2), damage.saturating_sub(2 * points)),
        };
        (taken.min(points) as u8, left)
    }
}

/// What is left of one location, seen from one side.
#[derive(Clone, Copy)]
pub struct Protection {
    pub plating: Plating,
    pub frame: Frame,
    pub armour: u8,
    pub structure: u8,
}

/// What a hit takes off one location, and the damage that goes on inward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toll {
    pub armour: u8,
    pub structure: u8,
    pub onward: u8,
}

impl Protection {
    #[inline]
    pub fn toll(self, damage: u8, harm: Harm, set: RuleSet) -> Toll {
        let (armour, left) = match self.plating {
            Plating::Standard => (damage.min(self.armour), damage.saturating_sub(self.armour)),
            _ => self.through_plating(damage, harm, set),
        };
        let (structure, onward) = self.frame.toll(left.into(), self.structure);
        Toll {
            armour,
            structure,
            onward: onward as u8,
        }
    }

    /// The armour that a hit takes, and the damage that gets past it.
    #[cold]
    fn through_plating(self, damage: u8, harm: Harm, set: RuleSet) -> (u8, u8) {
        if self.armour == 0 {
            return (0, damage);
        }
        let damage = self.plating.reduce(damage, harm, set);
        let each = 1 + u8::from(self.plating.is_brittle_to(harm));
        (
            damage.saturating_mul(each).min(self.armour),
            damage.saturating_sub(self.armour.div_ceil(each)),
        )
    }
}
