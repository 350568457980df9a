//! A vehicle's Battle Value 2.

use super::Design;
use super::battle_value::{is_defensive, speed_factor};
use crate::mech::board::{Motive, movement_modifier, running_mp};
use crate::mech::equipment::{Part, Role};
use crate::mech::rules::{Location, members};

/// What gear adds to the factor of a vehicle's type, in tenths.
const HULLS: [(&str, u8); 5] = [
    ("Fully Amphibious Chassis", 2),
    ("Limited Amphibious Chassis", 1),
    ("Flotation Hull", 1),
    ("Environmental Sealing", 1),
    ("Armoured Motive System", 1),
];

impl Design {
    pub(super) fn vehicle_value(&self) -> f64 {
        let factor = if self.has(Role::DroneSystem) {
            0.95
        } else {
            1.0
        };
        (self.vehicle_defence() + self.vehicle_offence()) * factor
    }

    fn flanking_mp(&self) -> u8 {
        let is_boosted =
            self.intact.supercharger || self.gear().any(|it| it.name == "VTOL Jet Booster");
        if is_boosted {
            2 * self.blueprint.walk
        } else {
            running_mp(self.blueprint.walk)
        }
    }

    fn vehicle_defence(&self) -> f64 {
        let plan = &self.blueprint;
        let protection = plan.locations().iter().map(|&at| {
            2.5 * f64::from(plan.armour.at(at, false)) * self.plating(at).value()
                + 1.5 * f64::from(self.structure[at])
        });
        let equipment = self.items.iter().map(|item| self.defensive_value(item));
        let hull = HULLS
            .iter()
            .filter(|(name, _)| self.gear().any(|it| it.name == *name));
        let tenths = [0, 9, 8, 7, 7][plan.motive as usize] + hull.map(|it| it.1).sum::<u8>();
        let evasion = movement_modifier(self.flanking_mp())
            + i8::from(plan.motive == Motive::Vtol)
            + 2 * i8::from(self.stealth);
        (protection.chain(equipment).sum::<f64>() + self.ammunition_value(true)) * f64::from(tenths)
            / 10.0
            * (1.0 + f64::from(evasion) / 10.0)
    }

    fn vehicle_offence(&self) -> f64 {
        let value_in = |mounts: u32| -> f64 {
            let weapons = members(mounts).filter(|&it| !is_defensive(&self.mounts[it]));
            let linked = self.arrays.iter().flat_map(|&guns| members(guns & mounts));
            weapons.map(|it| self.weapon_value(it)).sum::<f64>()
                + linked.map(|gun| 0.67 * self.weapon_value(gun)).sum::<f64>()
        };
        let weapons: f64 = Location::OF_VEHICLES
            .into_iter()
            .map(|at| value_in(self.mounts_in(at)))
            .sum();
        let [front, rear] =
            [Location::Front, Location::Rear].map(|at| value_in(self.mounts_in(at)));
        let tools = self
            .items
            .iter()
            .filter(|it| matches!(it.part, Part::Gear(_)))
            .map(|it| self.melee_value(it));
        let value = weapons - front.min(rear) / 2.0
            + self.ammunition_value(false)
            + tools.sum::<f64>()
            + f64::from(self.tons()) / 2.0;
        value * speed_factor(self.flanking_mp()) / 100.0
    }
}
