//! The two rule sets, what wins a game, and a pilot's skill.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::problem::Problem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RuleSet {
    /// A short summary of the game, in which an attack must beat its target number.
    #[default]
    Primer,
    /// Total Warfare, with no optional rules.
    Standard,
}

impl RuleSet {
    /// The least roll with which an attack hits.
    #[inline]
    pub(super) fn to_hit(self, target_number: i8) -> i8 {
        target_number + i8::from(self == RuleSet::Primer)
    }
}

/// When a mech counts as lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Victory {
    #[default]
    Destroyed,
    Crippled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub set: RuleSet,
    pub victory: Victory,
    pub max_turns: u16,
}

/// Lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Skill {
    pub gunnery: u8,
    pub piloting: u8,
}

impl Skill {
    pub const WORST: u8 = 8;

    pub fn checked(self) -> Result<Skill, Problem> {
        if self.gunnery.max(self.piloting) > Skill::WORST {
            return Err(Problem::new(format!(
                "gunnery and piloting must be from 0 to {}, not {self}",
                Skill::WORST
            )));
        }
        Ok(self)
    }
}

impl Default for Skill {
    fn default() -> Skill {
        Skill {
            gunnery: 4,
            piloting: 5,
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.gunnery, self.piloting)
    }
}

/// What attacks on a mech suffer for the hexes that it moved, a jump's extra point aside.
#[inline]
pub(super) const fn movement_modifier(hexes: u8) -> i8 {
    const BY_HEXES: [i8; 26] = [
        0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 6,
    ];
    BY_HEXES[if hexes < 25 { hexes as usize } else { 25 }]
}

/// What heat adds to a mech's own fire.
#[inline]
pub(super) const fn heat_penalty(heat: u16) -> i8 {
    (heat >= 8) as i8 + (heat >= 13) as i8 + (heat >= 17) as i8 + (heat >= 24) as i8
}

pub(super) const fn running_mp(walk: u8) -> u8 {
    walk + walk.div_ceil(2)
}
