//! A unit as a scenario or a force file gives it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mech::Mech;
use crate::base::problem::Problem;
use crate::mech::board::{Edge, Facing, Hex, Zone};
use crate::mech::design::{Armour, Design, is_default};
use crate::mech::rules::{Location, Locations, Skill};

/// The most units of a side: a battalion.
pub(crate) const MAX_UNITS: usize = 36;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub design: Arc<Design>,
    pub skill: Skill,
    /// Without it, the unit starts in its zone or on its side's edge.
    pub at: Option<Hex>,
    /// Without it, the unit faces the enemy.
    pub facing: Option<Facing>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Wear,
    #[serde(default, skip_serializing_if = "is_default")]
    pub posting: Posting,
}

/// How a unit differs from a new one as the game begins. [`Unit::mark`] fills it in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Wear {
    pub heat: u8,
    pub wounds: u8,
    pub prone: bool,
    /// Damage that each game places anew, in hits of five from the front.
    pub random_damage: u16,
    /// The points that are left.
    pub armour: Option<Armour>,
    pub structure: Option<[u8; 8]>,
    pub flooded: Vec<Location>,
    /// Each slot that is hit, by its bit in a `SlotSet`.
    pub struck: Vec<u8>,
    /// Each bin that is not full, by its place in the design, with its rounds.
    pub rounds: Vec<(u8, u8)>,
}

/// A unit's part in its force.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Posting {
    pub zone: Option<Zone>,
    /// The turn in which it enters; 0 or 1 if it is there from the start.
    pub arrives: u16,
    /// Whether it must leave once it is crippled, and by which edge if not by its own.
    pub withdraws: bool,
    pub home: Option<Edge>,
    /// The number of its C3 network, and its master's place in the side.
    pub network: Option<u8>,
    pub master: Option<u8>,
}

impl Wear {
    pub const MAX_HEAT: u8 = 29;
    pub const MAX_WOUNDS: u8 = 5;
    pub const MAX_RANDOM_DAMAGE: u16 = 1000;
}

impl Unit {
    pub fn new(design: Arc<Design>, skill: Skill) -> Unit {
        Unit {
            design,
            skill,
            at: None,
            facing: None,
            wear: Wear::default(),
            posting: Posting::default(),
        }
    }

    /// How it starts, if that is not as new and with its side, in a few words each.
    pub fn remarks(&self) -> Vec<String> {
        let (wear, whole) = (&self.wear, &self.design);
        let points = |points: &[u8]| points.iter().map(|&it| u32::from(it)).sum::<u32>();
        let armour = wear.armour.map_or(0, |left| {
            points(&whole.blueprint.armour.0) - points(&left.0)
        });
        let structure = wear
            .structure
            .map_or(0, |left| points(&whole.structure.0) - points(&left));
        let counts = [
            (
                armour + structure + u32::from(wear.random_damage),
                "point of damage",
                "points of damage",
            ),
            (wear.struck.len() as u32, "critical hit", "critical hits"),
            (
                wear.flooded.len() as u32,
                "flooded location",
                "flooded locations",
            ),
            (wear.wounds.into(), "wound", "wounds"),
            (wear.heat.into(), "heat", "heat"),
            (wear.rounds.len() as u32, "bin not full", "bins not full"),
        ];
        let counted = counts.into_iter().filter(|it| it.0 > 0);
        let counted = counted
            .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }));
        let others = [
            wear.prone.then(|| "prone".to_owned()),
            (self.posting.arrives > 1).then(|| format!("arrives in turn {}", self.posting.arrives)),
            self.posting.network.map(|_| "in a C3 network".to_owned()),
        ];
        counted.chain(others.into_iter().flatten()).collect()
    }
}

impl Mech<'_> {
    /// Marks it as a unit's wear says. A stored run may have been edited, so all is checked.
    pub(crate) fn wear_out(&mut self, wear: &Wear) -> Result<(), Problem> {
        let design = self.design;
        let armour = wear.armour.unwrap_or(design.blueprint.armour);
        let structure = wear.structure.unwrap_or(design.structure.0);
        let within =
            |left: &[u8], whole: &[u8]| left.iter().zip(whole).all(|(left, whole)| left <= whole);
        let fits = within(&armour.0, &design.blueprint.armour.0)
            && within(&structure, &design.structure.0)
            && (!design.is_vehicle()
                || (wear.heat, wear.wounds, wear.prone) == (0, 0, false)
                    && wear.flooded.is_empty())
            && wear.heat <= Wear::MAX_HEAT
            && wear.wounds <= Wear::MAX_WOUNDS
            && wear.random_damage <= Wear::MAX_RANDOM_DAMAGE
            && wear
                .struck
                .iter()
                .all(|&slot| slot < 96 && design.hittable >> slot & 1 == 1)
            && wear
                .rounds
                .iter()
                .all(|&(bin, _)| usize::from(bin) < design.bins.len());
        if !fits {
            return Err(Problem::new(format!(
                "the damage of {} does not fit its design",
                design.name()
            )));
        }
        (self.armour, self.structure.0) = (design.counted(armour), structure);
        (self.heat, self.wounds) = (wear.heat.into(), wear.wounds);
        self.flooded = wear
            .flooded
            .iter()
            .flat_map(|&at| [Some(at), at.arm()])
            .flatten()
            .collect();
        self.struck = wear.struck.iter().fold(0, |slots, slot| slots | 1 << slot);
        let gone = Location::ALL
            .into_iter()
            .filter(|&at| structure[at.slot()] == 0 && design.structure[at] > 0);
        self.destroyed = gone
            .flat_map(|at| [Some(at), at.arm()])
            .flatten()
            .collect::<Locations>();
        for at in self.destroyed.iter() {
            (*self.armour.at_mut(at, false), self.structure[at]) = (0, 0);
            *self.armour.at_mut(at, true) = 0;
        }
        for &(bin, rounds) in &wear.rounds {
            let shots = &mut self.shots[usize::from(bin)];
            *shots = rounds.min(*shots);
            self.loaded &= !(u32::from(*shots == 0) << bin);
        }
        self.reassess();
        self.gear.second_pilot = self.second_seat();
        let it = &self.condition;
        self.prone = wear.prone || it.gyro_damage >= 2 || it.lost_legs > 0 && it.walk == 0;
        match self.is_wreck() {
            true => Err(Problem::unsupported(format!(
                "{} is already destroyed",
                design.name()
            ))),
            false => Ok(()),
        }
    }
}
