//! Battle Value 2: the points by which players balance forces. No tactic reads it.

use super::{Cockpit, Design, Gyro, Mount, slots_of};
use crate::mech::board::{movement_modifier, running_mp};
use crate::mech::equipment::{Family, Part, Role};
use crate::mech::rules::{Location, Locations, Skill};

/// In hundredths. Rows are gunnery, columns piloting.
const SKILL_FACTORS: [[u32; 9]; 9] = [
    [242, 231, 221, 210, 193, 175, 168, 159, 150],
    [221, 211, 202, 192, 176, 160, 154, 146, 138],
    [193, 185, 176, 168, 154, 140, 135, 128, 121],
    [166, 158, 151, 144, 132, 120, 116, 110, 104],
    [138, 132, 126, 120, 110, 100, 95, 90, 85],
    [131, 119, 113, 108, 99, 90, 86, 81, 77],
    [124, 112, 107, 102, 94, 85, 81, 77, 72],
    [117, 106, 101, 96, 88, 80, 76, 72, 68],
    [110, 99, 95, 90, 83, 75, 71, 68, 64],
];

impl Design {
    pub(crate) fn battle_value(&self, skill: Skill) -> u32 {
        let cockpit = if self.blueprint.cockpit == Cockpit::Small {
            0.95
        } else {
            1.0
        };
        let value = ((self.defence() + self.offence()) * cockpit).round() as u32;
        let index = |skill: u8| usize::from(skill.min(Skill::WORST));
        (value * SKILL_FACTORS[index(skill.gunnery)][index(skill.piloting)] + 50) / 100
    }

    fn top_speed(&self) -> u8 {
        let walk = self.blueprint.walk + u8::from(self.triple_strength);
        if self.intact.masc {
            2 * walk
        } else {
            running_mp(walk)
        }
    }

    fn defence(&self) -> f64 {
        let plan = &self.blueprint;
        let structure: f64 = self.structure.0.iter().copied().map(f64::from).sum();
        let engine = [1.0, 1.0, 0.75, 0.5][plan.engine.slots().1];
        let gyro = if plan.gyro == Gyro::HeavyDuty {
            1.0
        } else {
            0.5
        };
        let mut value = f64::from(plan.armour.total()) * 2.5
            + structure * 1.5 * engine
            + f64::from(plan.tons) * gyro
            + self.ammunition_value(true);
        for item in &self.items {
            let fills = |at: &Location| item.slots & slots_of(*at) != 0;
            let mut locations = Location::ALL.into_iter().filter(fills);
            let is_hazard = item.part.is_explosive() && !locations.all(|at| self.is_protected(at));
            value += match item.part {
                Part::Gear(gear) => f64::from(gear.value),
                Part::Weapon { weapon, .. } if weapon.family == Family::AntiMissile => {
                    f64::from(weapon.value)
                }
                Part::Weapon { weapon, .. } if is_hazard => -f64::from(weapon.slots),
                Part::Ammunition(_) if is_hazard => -15.0,
                _ => 0.0,
            };
        }
        let jumping = match self.intact.jets {
            0 => 0,
            jets => movement_modifier(jets) + 1,
        };
        let modifier =
            movement_modifier(self.top_speed()).max(jumping) + 2 * i8::from(self.stealth);
        value.max(1.0) * (1.0 + f64::from(modifier) / 10.0)
    }

    /// Whether the mech outlives an explosion there.
    fn is_protected(&self, location: Location) -> bool {
        let has_case = self.case.has(location) || self.blueprint.free_case.contains(&location);
        match location.inward() {
            _ if self.case_ii.has(location) => true,
            None => false,
            Some(_) if self.legs.has(location) => false,
            Some(Location::CentreTorso) => has_case && self.blueprint.engine.slots().1 < 3,
            Some(torso) => has_case || self.is_protected(torso),
        }
    }

    /// Of the anti-missile systems' ammunition or of all other: never more than what it feeds.
    fn ammunition_value(&self, anti_missile: bool) -> f64 {
        let mut value = 0.0;
        for (index, mount) in self.mounts.iter().enumerate() {
            let is_alike = |other: &&Mount| other.weapon.name == mount.weapon.name;
            let is_first = !self.mounts[..index].iter().any(|other| is_alike(&other));
            if is_first && (mount.weapon.family == Family::AntiMissile) == anti_missile {
                let alike = self.mounts.iter().filter(is_alike);
                let most: f64 = alike.map(|other| f64::from(other.weapon.value)).sum();
                let bins = self.bins.iter().map(|bin| bin.ammunition);
                let tons = bins.filter(|bin| bin.feeds(mount.weapon)).map(|bin| {
                    f64::from(bin.weapon.ammunition_value) * if bin.half { 0.5 } else { 1.0 }
                });
                value += most.min(tons.sum());
            }
        }
        value
    }

    /// Each weapon's value and heat, in the order in which they count.
    fn ranked_weapons(&self) -> Vec<(f64, f64)> {
        let value = |(index, mount): (usize, &Mount)| {
            let artemis = self.groups.artemis >> index & 1 == 1;
            let computed = self.intact.computer && mount.weapon.family.takes_computer();
            let factor = if artemis {
                1.2
            } else if computed {
                1.25
            } else {
                1.0
            };
            f64::from(mount.weapon.value) * factor
        };
        let in_arm = |mount: &Mount| Locations::ARMS.without(self.legs).has(mount.location);
        let weapons = || self.weapons().iter().enumerate();
        let total = |rear| -> f64 {
            let facing = weapons().filter(|(_, mount)| !in_arm(mount) && mount.rear == rear);
            facing.map(value).sum()
        };
        let halve_rear = total(true) <= total(false);
        let rated = weapons().map(|(index, mount)| {
            let share = if !in_arm(mount) && mount.rear == halve_rear {
                0.5
            } else {
                1.0
            };
            let rate = match mount.weapon.family {
                Family::Streak => 0.5,
                Family::Rocket => 0.25,
                family => f64::from(family.top_rate()),
            };
            (
                value((index, mount)) * share,
                f64::from(mount.weapon.heat) * rate,
            )
        });
        let mut rated: Vec<(f64, f64)> = rated.collect();
        rated.sort_by(|a, b| {
            let heatless_first = (a.1 > 0.0).cmp(&(b.1 > 0.0));
            heatless_first
                .then(b.0.total_cmp(&a.0))
                .then(a.1.total_cmp(&b.1))
        });
        rated
    }

    fn offence(&self) -> f64 {
        let (tons, jets) = (self.tons(), self.intact.jets);
        let moving = match jets {
            0 => 2,
            _ if self.improved_jets => jets.div_ceil(2).max(3),
            _ => jets.max(3),
        };
        let stealth = if self.stealth { 10.0 } else { 0.0 };
        let mut allowance = 6.0 + f64::from(self.intact.cooling) - f64::from(moving) - stealth;
        let mut value = self.ammunition_value(false);
        for (weapon, heat) in self.ranked_weapons() {
            value += if allowance > 0.0 {
                weapon
            } else {
                weapon / 2.0
            };
            allowance -= heat;
        }
        let count = |role| self.with_role(role).count() as f64;
        let blades = count(Role::Hatchet) * 1.5 * f64::from(tons / 5)
            + count(Role::Sword) * 1.725 * f64::from(tons.div_ceil(10) + 1);
        value += match self.triple_strength {
            true => 2.0 * blades + 1.5 * f64::from(tons),
            false => blades + f64::from(tons),
        };
        let speed = f64::from(self.top_speed() + jets.div_ceil(2));
        value * (libm::pow(1.0 + (speed - 5.0) / 10.0, 1.2) * 100.0).round() / 100.0
    }
}
