//! A unit's design: a checked blueprint, and the tables that play reads from it.

mod assembly;
mod attachments;
mod battle_value;
mod blueprint;
mod built_in;
mod condition;
mod construction;
mod description;
mod file;
mod interning;
mod layout;
mod legs;
mod mode;
mod slot_numbers;
mod vehicle;
mod vehicle_file;
mod vehicle_value;
mod weight;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::blueprint::{
    Armour, Blueprint, Cockpit, Engine, Gyro, Listing, TechBase, is_default, names,
};
pub(crate) use self::built_in::{built_in_designs, built_in_units};
pub(crate) use self::condition::Condition;
pub(crate) use self::construction::rating;
pub(crate) use self::mode::{CAPACITOR_CHARGE, Mode};
use self::vehicle::VehicleArcs;
pub(crate) use self::vehicle::{most_tons, suits_a_vehicle};
use crate::base::problem::Problem;

use crate::mech::equipment::{Ammunition, Gear, Joint, Part, Plating, Role, Weapon};
use crate::mech::rules::{ByLocation, Location, Locations, RuleSet};

#[cfg(test)]
pub(crate) use self::construction::frame;

/// Sets of weapons and of bins are masks of this many bits.
pub(crate) const MAX_MOUNTS: usize = 32;

/// A set of critical slots, twelve bits to a location.
pub(crate) type SlotSet = u128;

pub(crate) const fn slots_of(location: Location) -> SlotSet {
    0xfff << (12 * location.slot())
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Blueprint", try_from = "Blueprint")]
pub(crate) struct Design {
    pub(crate) blueprint: Blueprint,
    name: String,
    /// The rules that its modes and its condition follow.
    pub(crate) set: RuleSet,
    pub(crate) structure: ByLocation<u8>,
    pub(crate) legs: Locations,
    pub(crate) items: Vec<Item>,
    pub(crate) hittable: SlotSet,
    /// The slots that ignore their first critical hit.
    pub(crate) armoured: SlotSet,
    /// The weapons that attack, then the others.
    pub(crate) mounts: Vec<Mount>,
    pub(crate) modes: Vec<Mode>,
    pub(crate) bins: Vec<Bin>,
    pub(crate) groups: Groups,
    pub(crate) case: Locations,
    pub(crate) case_ii: Locations,
    /// A bit for each [`Joint`] that a limb was built with.
    pub(crate) joints: ByLocation<u8>,
    pub(crate) improved_jets: bool,
    /// Prototype improved jets, which make twice the heat.
    pub(crate) hot_jets: bool,
    pub(crate) industrial_strength: bool,
    /// A coolant pod, or radical heat sinks.
    pub(crate) has_coolant: bool,
    /// The machine guns that each array links.
    pub(crate) arrays: Vec<u32>,
    /// Whether all its armour and structure take damage in the usual way, and it has no shield.
    pub(crate) is_plainly_protected: bool,
    /// What its armour takes off its running MP.
    pub(crate) running_loss: u8,
    /// The slots as a `.mtf` file ordered them, by which MegaMek numbers them. It is not stored.
    written_slots: Option<Arc<ByLocation<Vec<Part>>>>,
    pub(crate) triple_strength: bool,
    pub(crate) stealth: bool,
    /// Of all its weapons at their highest rates.
    pub(crate) most_heat: u8,
    /// The condition of the undamaged mech.
    pub(crate) intact: Condition,
}

/// One piece of equipment, however many slots it fills.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub part: Part,
    /// For a split weapon, the inner of its two locations.
    pub location: Location,
    pub slots: SlotSet,
    /// Its place in `mounts` or `bins`; for what is attached to a weapon, that weapon's; for a
    /// machine gun array, its place in `arrays`.
    pub index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Mount {
    pub weapon: &'static Weapon,
    pub location: Location,
    pub rear: bool,
    pub turret: bool,
    /// The bins that feed it.
    pub bins: u32,
    /// The mounts that those bins feed, itself included.
    pub sharers: u8,
    pub modes: Range<usize>,
}

impl Mount {
    pub fn part(&self) -> Part {
        let Mount {
            weapon,
            rear,
            turret,
            ..
        } = *self;
        Part::Weapon {
            weapon,
            rear,
            turret,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bin {
    pub ammunition: Ammunition,
    pub location: Location,
}

/// Sets of mounts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Groups {
    pub weapons: u32,
    pub anti_missile: u32,
    pub rear: u32,
    pub legs: u32,
    pub left_arm: u32,
    pub right_arm: u32,
    pub artemis: u32,
    pub artemis_v: u32,
    pub apollo: u32,
    /// Those that reach beyond the lines of sight that are kept.
    pub extended: u32,
    pub capacitors: u32,
    pub vehicle: VehicleArcs,
}

impl Design {
    /// The chassis and the model.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// All the names that find it, the main one first.
    pub fn names(&self) -> Vec<String> {
        let plan = &self.blueprint;
        names(&plan.chassis, plan.clan_name.as_deref(), &plan.model)
    }

    pub fn tons(&self) -> u8 {
        self.blueprint.tons
    }

    pub fn year(&self) -> Option<u16> {
        self.blueprint.year
    }

    pub fn tech_base(&self) -> TechBase {
        self.blueprint.tech
    }

    pub(crate) fn is_quad(&self) -> bool {
        self.blueprint.quad
    }

    pub(crate) fn gear(&self) -> impl Iterator<Item = &'static Gear> + '_ {
        self.items.iter().filter_map(|item| match item.part {
            Part::Gear(gear) => Some(gear),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn plating(&self, location: Location) -> Plating {
        self.blueprint.plating[location.slot()]
    }

    /// Where damage goes on to. A head that holds no pilot passes it on too.
    #[inline]
    pub(crate) fn inward(&self, location: Location) -> Option<Location> {
        location
            .inward()
            .or((location == Location::Head && self.has_torso_cockpit())
                .then_some(Location::CentreTorso))
    }

    #[inline]
    pub(crate) fn has_torso_cockpit(&self) -> bool {
        self.blueprint.cockpit == Cockpit::TorsoMounted
    }

    /// Its armour as a unit in play counts it.
    pub(crate) fn whole_armour(&self) -> Armour {
        self.counted(self.blueprint.armour)
    }

    /// Points of a record sheet as a unit in play counts them.
    pub(crate) fn counted(&self, points: Armour) -> Armour {
        let mut counted = points;
        for (at, rear) in Location::ALL
            .into_iter()
            .flat_map(|at| [(at, false), (at, true)])
        {
            *counted.at_mut(at, rear) = points.at(at, rear) * self.plating(at).counts();
        }
        counted
    }

    pub(crate) fn bin_slot(&self, bin: usize) -> SlotSet {
        let is_it = |item: &&Item| matches!(item.part, Part::Ammunition(_)) && item.index == bin;
        self.items.iter().find(is_it).map_or(0, |item| item.slots)
    }

    /// The slots of a location that hold a part.
    pub(crate) fn slots_holding(
        &self,
        location: Location,
        part: Part,
    ) -> impl Iterator<Item = SlotSet> {
        let here = self.slots_in(location);
        let items = self.items.iter().filter(move |item| item.part == part);
        let mut slots = items.fold(0, |all, item| all | item.slots & here);
        std::iter::from_fn(move || {
            let slot = slots & slots.wrapping_neg();
            slots ^= slot;
            (slot != 0).then_some(slot)
        })
    }

    /// The slots of a location, which on a vehicle are those of its items.
    pub(crate) fn slots_in(&self, location: Location) -> SlotSet {
        let items = self
            .items
            .iter()
            .filter(|item| item.location.slot() == location.slot());
        match self.is_vehicle() {
            true => items.fold(0, |all, item| all | item.slots),
            false => slots_of(location),
        }
    }

    /// The name and location of each weapon, in the order of a unit's weapon records.
    pub fn weapon_labels(&self) -> Vec<(String, String)> {
        let label = |mount: &Mount| {
            let location = mount.location.label(self.is_quad()).to_owned();
            (mount.part().to_string(), location)
        };
        self.weapons().iter().map(label).collect()
    }

    pub(crate) fn weapons(&self) -> &[Mount] {
        &self.mounts[..self.groups.weapons.count_ones() as usize]
    }

    pub(crate) fn with_role(&self, role: Role) -> impl Iterator<Item = &Item> {
        let items = self.items.iter();
        items.filter(move |item| item.part.role() == Some(role))
    }

    pub(crate) fn has_joint(&self, limb: Location, joint: Joint) -> bool {
        self.joints[limb] >> joint as u8 & 1 == 1
    }

    /// The same mech, as it plays under these rules.
    pub(crate) fn under(mut self, set: RuleSet) -> Design {
        self.set = set;
        self.list_modes();
        self.intact = Condition::of(&self, 0, Locations::NONE, Locations::NONE);
        self
    }

    /// The heat of a jump, by the hexes that no wing gives, before any least heat of the rule set.
    #[inline]
    pub(crate) fn jet_heat(&self, hexes: u8) -> u8 {
        let heat = if self.improved_jets {
            hexes.div_ceil(2)
        } else {
            hexes
        };
        match self.hot_jets || self.blueprint.engine.heat()[0] > 0 {
            true => 2 * heat.max(3),
            false => heat,
        }
    }

    /// Whether a weapon still works after its first critical hit.
    #[inline]
    pub(crate) fn survives_a_hit(&self, weapon: &Weapon) -> bool {
        self.set.autocannon_survives_a_hit && weapon.family.is_autocannon()
    }
}

impl PartialEq for Design {
    fn eq(&self, other: &Design) -> bool {
        self.blueprint == other.blueprint
    }
}

impl TryFrom<Blueprint> for Design {
    type Error = Problem;

    fn try_from(blueprint: Blueprint) -> Result<Design, Problem> {
        Design::new(blueprint)
    }
}

impl From<Design> for Blueprint {
    fn from(design: Design) -> Blueprint {
        design.blueprint
    }
}
