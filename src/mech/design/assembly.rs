//! Makes a design from its blueprint: slots become items, and items become weapons and bins.

use super::{
    Bin, Blueprint, Condition, Design, Groups, Item, MAX_MOUNTS, Mode, Mount, construction, names,
    slots_of, vehicle,
};
use crate::base::problem::Problem;
use crate::mech::equipment::{Family, Frame, Part, Plating, Ranges, Role, Weapon};
use crate::mech::rules::{ByLocation, Location, Locations, RuleSet};

impl Design {
    pub(super) fn new(mut blueprint: Blueprint) -> Result<Design, Problem> {
        // A critical hit picks any slot alike, so their order is free. A fixed one makes a mech
        // play the same games whichever file it came from.
        for slots in blueprint
            .slots
            .0
            .0
            .iter_mut()
            .chain(&mut blueprint.armoured.0.0)
        {
            slots.sort_by_cached_key(Part::to_string);
        }
        let (items, legs) = match blueprint.motive.is_vehicle() {
            true => vehicle::check(&blueprint)
                .map(|()| (vehicle::items(&blueprint), Locations::NONE))?,
            false => {
                construction::check(&blueprint)?;
                (group_slots(&blueprint)?, Locations::legs(blueprint.quad))
            }
        };
        let mut design = Design {
            name: names(&blueprint.chassis, None, &blueprint.model).swap_remove(0),
            set: RuleSet::STANDARD,
            structure: ByLocation::from_fn(|at| blueprint.structure(at)),
            legs,
            items,
            hittable: 0,
            armoured: 0,
            hot_jets: false,
            industrial_strength: false,
            has_coolant: false,
            arrays: Vec::new(),
            written_slots: None,
            is_plainly_protected: blueprint.frame == Frame::Standard
                && blueprint.plating == [Plating::Standard; 8],
            running_loss: legs
                .iter()
                .any(|leg| blueprint.plating[leg as usize] == Plating::Hardened)
                .into(),
            mounts: Vec::new(),
            modes: Vec::new(),
            bins: Vec::new(),
            groups: Groups::default(),
            case: Locations::NONE,
            case_ii: Locations::NONE,
            joints: ByLocation::default(),
            improved_jets: false,
            triple_strength: false,
            stealth: false,
            most_heat: 0,
            intact: Condition::default(),
            blueprint,
        };
        design.fit_items()?;
        design.link_attachments()?;
        design.link_arrays();
        for (at, parts) in design.blueprint.armoured.0.iter() {
            for &part in parts {
                let slot = design
                    .slots_holding(at, part)
                    .find(|slot| design.armoured & slot == 0);
                design.armoured |= slot.unwrap_or(0);
            }
        }
        let design = design.under(RuleSet::STANDARD);
        match design.modes.len() > u8::MAX.into() {
            true => Err(Problem::unsupported(
                "not supported: more than 255 ways to fire its weapons",
            )),
            false => Ok(design),
        }
    }

    fn fit_items(&mut self) -> Result<(), Problem> {
        let family = |item: &Item| match item.part {
            Part::Weapon { weapon, .. } => Some(weapon.family),
            _ => None,
        };
        let order = |item: &Item| (family(item).is_some_and(|it| !it.attacks()), item.location);
        self.items.sort_by_key(order);
        for place in 0..self.items.len() {
            let Item {
                part,
                location,
                slots,
                ..
            } = self.items[place];
            if part.is_hittable() {
                self.hittable |= slots;
            }
            if part.is_explosive() {
                let free = self.blueprint.free_case.iter().copied();
                self.case |= free
                    .filter(|&at| slots & slots_of(at) != 0)
                    .collect::<Locations>();
            }
            match part {
                Part::Weapon {
                    weapon,
                    rear,
                    turret,
                } => {
                    self.items[place].index = self.mounts.len();
                    self.mount(weapon, location, rear, turret)?;
                }
                Part::Ammunition(ammunition) => {
                    self.items[place].index = self.bins.len();
                    self.bins.push(Bin {
                        ammunition,
                        location,
                    });
                }
                Part::Gear(gear) => match gear.role {
                    Role::Case => self.case |= location,
                    Role::CaseII => self.case_ii |= location,
                    Role::Actuator(joint) => self.joints[location] |= 1 << joint as u8,
                    Role::ImprovedJumpJet => self.improved_jets = true,
                    Role::TripleStrength => self.triple_strength = true,
                    Role::Stealth => self.stealth = true,
                    Role::PrototypeJumpJet => self.hot_jets = true,
                    Role::CoolantPod | Role::RadicalHeatSinks => self.has_coolant = true,
                    Role::IndustrialStrength => self.industrial_strength = true,
                    Role::Shield(_) => self.is_plainly_protected = false,
                    _ => {}
                },
            }
        }
        within_limit(self.bins.len(), "bins of ammunition")
    }

    fn mount(
        &mut self,
        weapon: &'static Weapon,
        at: Location,
        rear: bool,
        turret: bool,
    ) -> Result<(), Problem> {
        within_limit(self.mounts.len() + 1, "weapons")?;
        let bit_if = |condition| u32::from(condition) << self.mounts.len();
        let (groups, in_leg) = (&mut self.groups, self.legs.has(at));
        groups.weapons |= bit_if(weapon.family.attacks());
        groups.anti_missile |= bit_if(weapon.family == Family::AntiMissile);
        groups.rear |= bit_if(rear || at == Location::Rear);
        groups.vehicle.add(bit_if(at.is_of_a_vehicle()), at, turret);
        groups.extended |= bit_if(weapon.ranges.long() > Ranges::LONGEST);
        groups.legs |= bit_if(in_leg);
        groups.left_arm |= bit_if(!in_leg && at == Location::LeftArm);
        groups.right_arm |= bit_if(!in_leg && at == Location::RightArm);
        self.mounts.push(Mount {
            weapon,
            location: at,
            rear,
            turret,
            bins: 0,
            sharers: 0,
            modes: 0..0,
        });
        Ok(())
    }

    pub(super) fn list_modes(&mut self) {
        (self.modes, self.most_heat) = (Vec::new(), 0);
        for index in 0..self.mounts.len() {
            let (weapon, modes, first) = (
                self.mounts[index].weapon,
                Mode::all(self, index),
                self.modes.len(),
            );
            let sharers = self
                .mounts
                .iter()
                .filter(|it| it.weapon.calibre == weapon.calibre)
                .count() as u8;
            let heat = weapon.heat
                * weapon.family.top_rate()
                * u8::from(weapon.family != Family::Idle && !self.is_vehicle());
            self.most_heat = self.most_heat.saturating_add(heat);
            let mount = &mut self.mounts[index];
            (mount.sharers, mount.bins) =
                (sharers, modes.iter().fold(0, |bins, mode| bins | mode.bins));
            self.modes.extend(modes);
            mount.modes = first..self.modes.len();
        }
    }
}

fn within_limit(count: usize, what: &str) -> Result<(), Problem> {
    match count > MAX_MOUNTS {
        true => Err(Problem::unsupported(format!(
            "not supported: more than {MAX_MOUNTS} {what}"
        ))),
        false => Ok(()),
    }
}

/// Cuts the slots into items. Outer locations come first, as a large weapon may run on inward.
fn group_slots(blueprint: &Blueprint) -> Result<Vec<Item>, Problem> {
    let mut items: Vec<Item> = Vec::new();
    let missing = |item: &Item| {
        let size = item.part.slots().map_or(0, u32::from);
        size.saturating_sub(item.slots.count_ones()) as usize
    };
    for location in Location::ALL.into_iter().rev() {
        let mut next = 12 * location as usize;
        for (part, mut left) in blueprint.slots.runs(location) {
            while left > 0 {
                let runs_on = |item: &Item| {
                    let is_next = item.location.inward() == Some(location);
                    item.part == part && part.may_split() && is_next && missing(item) > 0
                };
                let place = items.iter().position(runs_on).unwrap_or_else(|| {
                    let (slots, index) = (0, 0);
                    items.push(Item {
                        part,
                        location,
                        slots,
                        index,
                    });
                    items.len() - 1
                });
                let item = &mut items[place];
                let taken = part.slots().map_or(left, |_| missing(item).min(left));
                item.slots |= ((1 << taken) - 1) << next;
                item.location = location;
                (next, left) = (next + taken, left - taken);
            }
        }
    }
    match items.iter().find(|item| missing(item) > 0) {
        None => Ok(items),
        Some(item) => Err(Problem::new(format!(
            "the {} in {} has only {} of its {} slots",
            item.part,
            item.location.label(blueprint.quad),
            item.slots.count_ones(),
            item.slots.count_ones() as usize + missing(item)
        ))),
    }
}
