//! A mech's design: a checked blueprint, and the tables that play reads from it.

mod battle_value;
mod blueprint;
mod condition;
mod construction;
mod file;
mod interning;
mod layout;
mod legs;
mod mode;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub(crate) use self::blueprint::{Armour, Blueprint, Cockpit, Engine, Gyro, TechBase, names};
pub(crate) use self::condition::Condition;
pub(crate) use self::mode::Mode;
use crate::base::problem::Problem;
use crate::mech::board::running_mp;
use crate::mech::equipment::{Ammunition, Family, Joint, Part, Role, Weapon};
use crate::mech::rules::{ByLocation, Location, Locations, RuleSet};

#[cfg(test)]
pub(crate) use self::construction::frame;

/// Sets of weapons and of bins are masks of this many bits.
pub(crate) const MAX_MOUNTS: usize = 32;

/// A set of critical slots, twelve bits to a location.
pub(crate) type SlotSet = u128;

pub(crate) const fn slots_of(location: Location) -> SlotSet {
    0xfff << (12 * location as u32)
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
    /// The weapons that attack, then the anti-missile systems.
    pub(crate) mounts: Vec<Mount>,
    pub(crate) modes: Vec<Mode>,
    pub(crate) bins: Vec<Bin>,
    pub(crate) groups: Groups,
    pub(crate) case: Locations,
    pub(crate) case_ii: Locations,
    /// A bit for each [`Joint`] that a limb was built with.
    pub(crate) joints: ByLocation<u8>,
    pub(crate) improved_jets: bool,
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
    /// Its place in `mounts` or `bins`; for Artemis, that of its launcher.
    pub index: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Mount {
    pub weapon: &'static Weapon,
    pub location: Location,
    pub rear: bool,
    /// The bins that feed it.
    pub bins: u32,
    /// The mounts that those bins feed, itself included.
    pub sharers: u8,
    pub modes: Range<usize>,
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

    /// Movement, armour, heat sinks and weapons, in a line.
    pub fn describe(&self) -> String {
        let plan = &self.blueprint;
        let is_armament = |item: &&Item| {
            matches!(item.part, Part::Weapon { .. })
                || matches!(item.part.role(), Some(Role::Hatchet | Role::Sword))
        };
        let armament = tally(self.items.iter().filter(is_armament));
        format!(
            "{}/{}/{}{}, {} armour, {} {}heat sinks; {}",
            plan.walk,
            running_mp(plan.walk),
            self.intact.jets,
            if plan.quad { " quad" } else { "" },
            plan.armour.total(),
            plan.heat_sinks,
            if plan.double_heat_sinks {
                "double "
            } else {
                ""
            },
            match armament.is_empty() {
                true => "no weapons".to_owned(),
                false => armament.join(", "),
            }
        )
    }

    /// The gear that has no effect in play.
    pub fn idle_gear(&self) -> Vec<String> {
        let is_idle = |item: &&Item| item.part.role() == Some(Role::Idle);
        tally(self.items.iter().filter(is_idle))
    }

    /// The name and location of each weapon, in the order of a unit's weapon records.
    pub fn weapon_labels(&self) -> Vec<(String, String)> {
        let label = |mount: &Mount| {
            let (weapon, rear) = (mount.weapon, mount.rear);
            let location = mount.location.label(self.is_quad()).to_owned();
            (Part::Weapon { weapon, rear }.to_string(), location)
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

    fn new(mut blueprint: Blueprint) -> Result<Design, Problem> {
        // A critical hit picks any slot alike, so their order is free. A fixed one makes a mech
        // play the same games whichever file it came from.
        for slots in &mut blueprint.slots.0.0 {
            slots.sort_by_cached_key(Part::to_string);
        }
        construction::check(&blueprint)?;
        let quad = blueprint.quad;
        let mut design = Design {
            name: names(&blueprint.chassis, None, &blueprint.model).swap_remove(0),
            set: RuleSet::STANDARD,
            structure: ByLocation::from_fn(|at| at.structure(blueprint.tons, quad)),
            legs: Locations::legs(quad),
            items: group_slots(&blueprint)?,
            hittable: 0,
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
        design.link_artemis()?;
        Ok(design.under(RuleSet::STANDARD))
    }

    /// The same mech, as it plays under these rules.
    pub(crate) fn under(mut self, set: RuleSet) -> Design {
        self.set = set;
        self.list_modes();
        self.intact = Condition::of(&self, 0, Locations::NONE, Locations::NONE);
        self
    }

    /// Whether a weapon still works after its first critical hit.
    #[inline]
    pub(crate) fn survives_a_hit(&self, weapon: &Weapon) -> bool {
        self.set.autocannon_survives_a_hit && weapon.family.is_autocannon()
    }

    fn fit_items(&mut self) -> Result<(), Problem> {
        let family = |item: &Item| match item.part {
            Part::Weapon { weapon, .. } => Some(weapon.family),
            _ => None,
        };
        let order = |item: &Item| (family(item) == Some(Family::AntiMissile), item.location);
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
                Part::Weapon { weapon, rear } => {
                    self.items[place].index = self.mounts.len();
                    self.mount(weapon, location, rear)?;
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
                    _ => {}
                },
            }
        }
        within_limit(self.bins.len(), "bins of ammunition")
    }

    fn mount(&mut self, weapon: &'static Weapon, at: Location, rear: bool) -> Result<(), Problem> {
        within_limit(self.mounts.len() + 1, "weapons")?;
        let bit_if = |condition| u32::from(condition) << self.mounts.len();
        let (groups, in_leg) = (&mut self.groups, self.legs.has(at));
        groups.weapons |= bit_if(weapon.family != Family::AntiMissile);
        groups.anti_missile |= bit_if(weapon.family == Family::AntiMissile);
        groups.rear |= bit_if(rear);
        groups.legs |= bit_if(in_leg);
        groups.left_arm |= bit_if(!in_leg && at == Location::LeftArm);
        groups.right_arm |= bit_if(!in_leg && at == Location::RightArm);
        self.mounts.push(Mount {
            weapon,
            location: at,
            rear,
            bins: 0,
            sharers: 0,
            modes: 0..0,
        });
        Ok(())
    }

    /// Gives each Artemis IV a launcher: one in its own location, or else one next to it.
    fn link_artemis(&mut self) -> Result<(), Problem> {
        let is_artemis = |&place: &usize| self.items[place].part.role() == Some(Role::Artemis);
        let mut unlinked: Vec<usize> = (0..self.items.len()).filter(is_artemis).collect();
        for beside in [false, true] {
            unlinked.retain(|&place| {
                let at = self.items[place].location;
                let serves = |&index: &usize| {
                    let Mount {
                        weapon, location, ..
                    } = self.mounts[index];
                    let inward = at.inward().unwrap_or(Location::CentreTorso);
                    let is_free = self.groups.artemis >> index & 1 == 0;
                    weapon.family.is_guidable()
                        && is_free
                        && location == [at, inward][usize::from(beside)]
                };
                let launcher = (0..self.mounts.len()).find(serves);
                if let Some(index) = launcher {
                    self.groups.artemis |= 1 << index;
                    self.items[place].index = index;
                }
                launcher.is_none()
            });
        }
        match unlinked.first() {
            None => Ok(()),
            Some(&place) => Err(Problem::new(format!(
                "the Artemis IV in {} has no LRM, SRM or MML launcher to guide",
                self.items[place].location
            ))),
        }
    }

    fn list_modes(&mut self) {
        (self.modes, self.most_heat) = (Vec::new(), 0);
        let names: Vec<&str> = self.mounts.iter().map(|mount| mount.weapon.name).collect();
        for (index, mount) in self.mounts.iter_mut().enumerate() {
            let weapon = mount.weapon;
            mount.sharers = names.iter().filter(|&&name| name == weapon.name).count() as u8;
            self.most_heat = self
                .most_heat
                .saturating_add(weapon.heat * weapon.family.top_rate());
            let first = self.modes.len();
            let artemis = self.groups.artemis >> index & 1 == 1;
            let modes = Mode::all(index, mount.weapon, artemis, &self.bins, self.set);
            mount.bins = modes.iter().fold(0, |bins, mode| bins | mode.bins);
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

/// `2 Medium Laser` and the like, in the order of first appearance.
fn tally<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<String> {
    let mut counts: Vec<(Part, usize)> = Vec::new();
    for item in items {
        match counts.iter_mut().find(|(part, _)| *part == item.part) {
            Some((_, count)) => *count += 1,
            None => counts.push((item.part, 1)),
        }
    }
    let text = |(part, count): (Part, usize)| match count {
        1 => part.to_string(),
        _ => format!("{count} {part}"),
    };
    counts.into_iter().map(text).collect()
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

/// The mechs that need no file, from the lightest to the heaviest.
pub(crate) fn built_in_designs() -> &'static [Arc<Design>] {
    const FILES: [&str; 12] = [
        include_str!("built_in/locust.toml"),
        include_str!("built_in/commando.toml"),
        include_str!("built_in/jenner.toml"),
        include_str!("built_in/panther.toml"),
        include_str!("built_in/phoenix-hawk.toml"),
        include_str!("built_in/hatchetman.toml"),
        include_str!("built_in/hunchback.toml"),
        include_str!("built_in/rifleman.toml"),
        include_str!("built_in/catapult.toml"),
        include_str!("built_in/marauder.toml"),
        include_str!("built_in/awesome.toml"),
        include_str!("built_in/atlas.toml"),
    ];
    static DESIGNS: LazyLock<[Arc<Design>; FILES.len()]> = LazyLock::new(|| {
        FILES.map(|text| {
            let design = Design::from_toml(text, &mut |_| unreachable!("none has a base"));
            Arc::new(design.expect("the built-in designs are tested"))
        })
    });
    &*DESIGNS
}
