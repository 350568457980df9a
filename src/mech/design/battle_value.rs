//! Battle Value 2: the points by which players balance forces. No tactic reads it.

use super::{CAPACITOR_CHARGE, Cockpit, Design, Engine, Gyro, Item, Mount, slots_of};
use crate::mech::board::{movement_modifier, running_mp};
use crate::mech::equipment::{ClubRule, Family, Part, Role, Trait};
use crate::mech::rules::{Location, Locations, Skill, members};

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

impl Skill {
    /// What the rulebook charges for this pilot, in hundredths of the unit's value.
    pub(crate) fn value_factor(self) -> u32 {
        let index = |skill: u8| usize::from(skill.min(Skill::WORST));
        SKILL_FACTORS[index(self.gunnery)][index(self.piloting)]
    }
}

impl Design {
    pub(crate) fn battle_value(&self, skill: Skill) -> u32 {
        let factor = match self.blueprint.cockpit {
            Cockpit::Small | Cockpit::TorsoMounted => 0.95,
            _ if self.has(Role::DroneSystem) => 0.95,
            Cockpit::Interface => 1.3,
            _ => 1.0,
        };
        let value = match self.is_vehicle() {
            true => self.vehicle_value(),
            false => (self.defence() + self.offence()) * factor,
        };
        let value = value.round() as u32;
        (value * skill.value_factor() + 50) / 100
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.with_role(role).next().is_some()
    }

    fn top_speed(&self) -> u8 {
        let walk = self.intact.walk + u8::from(self.triple_strength);
        let run = match (self.intact.masc, self.intact.supercharger) {
            (true, true) => (5 * walk).div_ceil(2),
            (false, false) => running_mp(walk),
            _ => 2 * walk,
        };
        run - self.running_loss
    }

    /// The MP of a land-air mech that flies with its legs out, if it can.
    fn flying_mp(&self) -> Option<u8> {
        self.blueprint
            .flies
            .then(|| (9 * u16::from(self.intact.jets)).div_ceil(2).min(100) as u8)
    }

    fn underwater_mp(&self) -> u8 {
        self.items
            .iter()
            .filter(|item| matches!(item.part, Part::Gear(gear) if gear.name == "UMU"))
            .map(|it| it.slots.count_ones() as u8)
            .sum()
    }

    fn gyro_value(&self) -> f64 {
        f64::from(self.tons())
            * if self.blueprint.gyro == Gyro::HeavyDuty {
                1.0
            } else {
                0.5
            }
    }

    fn defence(&self) -> f64 {
        let plan = &self.blueprint;
        let armour = Location::ALL.map(|at| {
            let points =
                plan.armour.at(at, false) + plan.armour.at(at, true) * u8::from(at.is_torso());
            let holds_pilot = at == Location::CentreTorso && plan.cockpit == Cockpit::TorsoMounted;
            f64::from(points) * self.plating(at).value() * if holds_pilot { 2.0 } else { 1.0 }
        });
        let structure: f64 = self.structure.0.iter().copied().map(f64::from).sum();
        let engine = match plan.engine {
            Engine::Light | Engine::ClanXl => 0.75,
            Engine::Xl | Engine::ClanXxl => 0.5,
            Engine::Xxl => 0.25,
            _ => 1.0,
        };
        let items = self.items.iter().map(|item| {
            self.defensive_value(item) + self.armouring_value(item) - self.hazard(item)
        });
        let value = armour.iter().sum::<f64>() * 2.5
            + structure * 1.5 * engine * plan.frame.value()
            + self.gyro_value()
            + self.ammunition_value(true)
            + items.sum::<f64>();
        let jumping = match self.flying_mp().unwrap_or(self.intact.jets) {
            0 => 0,
            jets => movement_modifier(jets) + 1,
        };
        let moving = movement_modifier(self.top_speed().max(self.underwater_mp())).max(jumping);
        let hidden = self.intact.concealment;
        let modifier = match moving + 2 * (i8::from(self.stealth) + hidden.signatures as i8) {
            modifier @ ..=3 if hidden.void => 3 + i8::from(modifier == 3),
            modifier => modifier,
        };
        value.max(1.0) * (1.0 + f64::from(modifier) / 10.0)
    }

    pub(super) fn defensive_value(&self, item: &Item) -> f64 {
        match item.part {
            Part::Gear(gear) => gear.value.into(),
            Part::Weapon { weapon, .. } if is_defensive(&self.mounts[item.index]) => {
                weapon.value.into()
            }
            _ => 0.0,
        }
    }

    /// What its armoured slots add.
    fn armouring_value(&self, item: &Item) -> f64 {
        let slots = f64::from((item.slots & self.armoured).count_ones());
        let own = match item.part {
            _ if slots == 0.0 => return 0.0,
            Part::Weapon { weapon, .. } => weapon.value.into(),
            Part::Gear(gear) if gear.role == Role::Gyro => self.gyro_value(),
            Part::Gear(gear) => f64::from(gear.value) + self.melee_value(item),
            Part::Ammunition(_) => 0.0,
        };
        slots * if own > 0.0 { 0.05 * own } else { 5.0 }
    }

    /// What it costs that an item may explode.
    fn hazard(&self, item: &Item) -> f64 {
        let fills = |at: &Location| item.slots & slots_of(*at) != 0;
        let is_charged = matches!(item.part, Part::Weapon { .. })
            && self.groups.capacitors >> item.index & 1 == 1;
        if !(item.part.is_explosive() || is_charged)
            || Location::ALL
                .into_iter()
                .filter(fills)
                .all(|at| self.is_protected(at))
        {
            return 0.0;
        }
        f64::from(item.slots.count_ones())
            * match item.part {
                Part::Ammunition(_) => 15.0,
                Part::Gear(gear) if gear.role == Role::FuelTank => 15.0,
                _ => 1.0,
            }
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
    pub(super) fn ammunition_value(&self, anti_missile: bool) -> f64 {
        let mut value = 0.0;
        for (index, mount) in self.mounts.iter().enumerate() {
            let is_alike = |other: &&Mount| other.weapon.calibre == mount.weapon.calibre;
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

    pub(super) fn weapon_value(&self, index: usize) -> f64 {
        let (mount, groups) = (&self.mounts[index], &self.groups);
        let is_in = |group: u32| group >> index & 1 == 1;
        let capacitor = mount
            .weapon
            .capacitor_value()
            .filter(|_| is_in(groups.capacitors));
        let factors = [
            (is_in(groups.artemis), 1.2),
            (is_in(groups.artemis_v), 1.3),
            (is_in(groups.apollo), 1.15),
            (
                self.intact.computer && mount.weapon.family.takes_computer(),
                1.25,
            ),
            (self.is_enhanced_arm(mount.location), 1.25),
            (self.has(Role::DroneSystem), 0.8),
        ];
        let value = f64::from(mount.weapon.value + capacitor.unwrap_or(0));
        factors
            .into_iter()
            .filter(|it| it.0)
            .fold(value, |value, (_, factor)| value * factor)
    }

    fn is_enhanced_arm(&self, location: Location) -> bool {
        self.intact.enhanced.without(self.legs).has(location)
    }

    /// Each weapon's value and heat, in the order in which they count.
    fn ranked_weapons(&self) -> Vec<(f64, f64)> {
        let swivels =
            |mount: &Mount| mount.turret || Locations::ARMS.without(self.legs).has(mount.location);
        let weapons = || {
            self.mounts
                .iter()
                .enumerate()
                .filter(|(_, mount)| !is_defensive(mount))
        };
        let total = |rear| -> f64 {
            let facing = weapons().filter(|(_, mount)| !swivels(mount) && mount.rear == rear);
            facing.map(|(index, _)| self.weapon_value(index)).sum()
        };
        let halve_rear = total(true) <= total(false);
        let share = |mount: &Mount| {
            if !swivels(mount) && mount.rear == halve_rear {
                0.5
            } else {
                1.0
            }
        };
        let rated = weapons().map(|(index, mount)| {
            let weapon = mount.weapon;
            let rate = f64::from(weapon.family.top_rate())
                * if weapon.family.locks_on() { 0.5 } else { 1.0 }
                * if weapon.is_single_use() { 0.25 } else { 1.0 };
            let extra = 3 * u8::from(weapon.has(Trait::ErraticHeat))
                + CAPACITOR_CHARGE * (self.groups.capacitors >> index & 1) as u8;
            (
                self.weapon_value(index) * share(mount),
                f64::from(weapon.heat + extra) * rate,
            )
        });
        let arrays = self.arrays.iter().map(|&guns| {
            let values = members(guns).map(|gun| self.weapon_value(gun) * share(&self.mounts[gun]));
            (0.67 * values.sum::<f64>(), 0.0)
        });
        let vibroblades = self
            .items
            .iter()
            .filter_map(|item| Some((self.melee_value(item), vibration(item)?.into())));
        let mut rated: Vec<(f64, f64)> = rated.chain(arrays).chain(vibroblades).collect();
        rated.sort_by(|a, b| {
            let heatless_first = (a.1 > 0.0).cmp(&(b.1 > 0.0));
            heatless_first
                .then(b.0.total_cmp(&a.0))
                .then(a.1.total_cmp(&b.1))
        });
        rated
    }

    pub(super) fn melee_value(&self, item: &Item) -> f64 {
        let (tons, strength) = (self.tons(), if self.triple_strength { 2.0 } else { 1.0 });
        let value = match item.part.role() {
            Some(Role::Hatchet) => 1.5 * f64::from(tons / 5) * strength,
            Some(Role::Sword) => 1.725 * f64::from(tons.div_ceil(10) + 1) * strength,
            Some(Role::Claw) => 1.275 * f64::from(tons.div_ceil(7)),
            // One value for the set, which is half a kick's damage.
            Some(Role::Talons) => {
                (f64::from(tons / 5) / 2.0).round() * strength
                    / f64::from(self.intact.talons.count())
            }
            Some(Role::Club(club)) => match (club.value, club.rule) {
                (0, ClubRule::None) => (0.1725 * f64::from(tons)).ceil() * strength,
                (0, _) => f64::from(club.damage(tons)) * strength,
                (value, _) => value.into(),
            },
            _ => 0.0,
        };
        value
            * if self.is_enhanced_arm(item.location) {
                1.25
            } else {
                1.0
            }
    }

    /// The heat of the weapons that count in full.
    fn heat_allowance(&self) -> f64 {
        let (it, engine) = (&self.intact, self.blueprint.engine);
        let moving = match self.flying_mp() {
            Some(mp) => (f64::from(mp) / 3.0).round() - 3.0,
            None if it.jets > 0 => self
                .jet_heat(it.jets.saturating_sub(it.glide))
                .max(3)
                .into(),
            None => engine.heat()[2].into(),
        };
        let (sinks, pods) = (
            f64::from(it.heat_sinks),
            self.with_role(Role::CoolantPod).count() as f64,
        );
        let extra = (sinks * pods / 5.0).ceil()
            + if it.radical_heat_sinks {
                (0.4 * sinks).ceil()
            } else {
                0.0
            };
        let hiding =
            it.concealment.heat + 10 * u8::from(self.stealth && !it.concealment.stealth_armour);
        6.0 + f64::from(it.cooling) + extra - moving - f64::from(hiding)
    }

    fn offence(&self) -> f64 {
        let (mut allowance, mut value) = (self.heat_allowance(), self.ammunition_value(false));
        for (weapon, heat) in self.ranked_weapons() {
            value += if allowance > 0.0 {
                weapon
            } else {
                weapon / 2.0
            };
            allowance -= heat;
        }
        let unpowered = self.items.iter().filter(|item| vibration(item).is_none());
        value += unpowered.map(|item| self.melee_value(item)).sum::<f64>();
        let myomer = match (self.triple_strength, self.industrial_strength) {
            (true, _) => 1.5,
            (_, true) => 1.15,
            _ => 1.0,
        };
        value +=
            f64::from(self.tons()) * myomer * (1.0 + 0.1 * f64::from(self.intact.enhanced.count()));
        if matches!(
            self.blueprint.cockpit,
            Cockpit::Industrial | Cockpit::PrimitiveIndustrial
        ) {
            value *= 0.9;
        }
        let jump = self
            .flying_mp()
            .unwrap_or(self.intact.jets.max(self.underwater_mp()));
        value * speed_factor(self.top_speed() + jump.div_ceil(2)) / 100.0
    }
}

/// In hundredths.
pub(super) fn speed_factor(mp: u8) -> f64 {
    (libm::pow(1.0 + (f64::from(mp) - 5.0) / 10.0, 1.2) * 100.0).round()
}

pub(super) fn is_defensive(mount: &Mount) -> bool {
    matches!(mount.weapon.family, Family::AntiMissile | Family::MPod)
        || mount.weapon.name == "B-Pod"
}

/// The heat of a vibroblade.
fn vibration(item: &Item) -> Option<u8> {
    match item.part.role()? {
        Role::Club(club) => match club.rule {
            ClubRule::Vibrates(heat) => Some(heat),
            _ => None,
        },
        _ => None,
    }
}
