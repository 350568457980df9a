//! What sets a vehicle's design apart from a mech's: its locations, its limits and its arcs.

use super::blueprint::{Blueprint, Listing, MAX_ITEMS};
use super::{Design, Item};
use crate::base::problem::Problem;
use crate::mech::board::{Bearing, FiringArc, Motive};
use crate::mech::equipment::{Part, Role};
use crate::mech::rules::Location;

const MAX_CRUISING_MP: u8 = 30;

/// The sets of a vehicle's mounts, by where they point.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct VehicleArcs {
    /// In the order of [`FiringArc`].
    fixed: [u32; 4],
    pub turret: u32,
    left_sponson: u32,
    right_sponson: u32,
}

impl VehicleArcs {
    /// `mount` is the mount's bit.
    pub(super) fn add(&mut self, mount: u32, at: Location, in_sponson: bool) {
        *match at {
            Location::Left if in_sponson => &mut self.left_sponson,
            Location::Right if in_sponson => &mut self.right_sponson,
            Location::Left => &mut self.fixed[FiringArc::Left as usize],
            Location::Right => &mut self.fixed[FiringArc::Right as usize],
            Location::Rear => &mut self.fixed[FiringArc::Rear as usize],
            _ if at.is_turret() => &mut self.turret,
            _ => &mut self.fixed[FiringArc::Front as usize],
        } |= mount;
    }

    /// The mounts that cover a bearing from the nose, with the turret turned clockwise by some hexsides.
    pub fn covering(&self, bearing: Bearing, turret: i8) -> u32 {
        let when = |condition: bool, mounts: u32| mounts * u32::from(condition);
        self.fixed[bearing.arc() as usize]
            | when(
                bearing.shifted(-4 * turret).arc() == FiringArc::Front,
                self.turret,
            )
            | when(bearing.0 <= 12, self.right_sponson)
            | when(bearing.0 == 0 || bearing.0 >= 12, self.left_sponson)
    }
}

impl Blueprint {
    /// Those that can be hit. A vehicle's are in the order in which a `.blk` file gives their armour.
    pub fn locations(&self) -> &'static [Location] {
        use Location::{Front, FrontTurret, Left, Rear, Right, Rotor, Turret};
        match self.motive {
            Motive::Legs => &Location::ALL,
            Motive::Vtol => {
                &[Front, Right, Left, Rear, Rotor, Turret][..5 + usize::from(self.turrets.min(1))]
            }
            _ => &[Front, Right, Left, Rear, Turret, FrontTurret]
                [..4 + usize::from(self.turrets.min(2))],
        }
    }

    /// Whether there is such a location to hold equipment.
    pub fn has_location(&self, location: Location) -> bool {
        self.locations().contains(&location)
            || location == Location::Body && self.motive.is_vehicle()
    }

    /// The points of internal structure in a location.
    pub(super) fn structure(&self, location: Location) -> u8 {
        match self.motive {
            Motive::Legs => location.structure(self.tons, self.quad),
            _ => {
                self.tons.div_ceil(10)
                    * u8::from(
                        self.locations()
                            .iter()
                            .any(|it| it.slot() == location.slot()),
                    )
            }
        }
    }
}

/// Heavier vehicles are superheavy, and have other locations.
pub(crate) fn most_tons(motive: Motive) -> u8 {
    [100, 100, 80, 50, 30][motive as usize]
}

/// Whether a vehicle can make use of a piece of gear, or carries it to no effect.
pub(crate) fn suits_a_vehicle(part: Part) -> bool {
    use Role::*;
    part.role().is_none_or(|role| {
        matches!(
            role,
            Filler
                | Stealth
                | Case
                | CaseII
                | Artemis
                | ArtemisV
                | Apollo
                | Capacitor
                | Array(_)
                | Computer
                | Ecm(_)
                | AngelEcm
                | Watchdog
                | Network(_)
                | Tag(_)
                | Supercharger
                | Club(_)
                | Sealing
                | DroneSystem
                | ArmouredMotive
                | Flotation
                | Unplayed(_)
                | Idle
                | Reactive
        )
    })
}

pub(super) fn check(plan: &Blueprint) -> Result<(), Problem> {
    let (kind, most) = (plan.motive.name(), most_tons(plan.motive));
    let holds_anything =
        |at: Location| !plan.slots.0[at].is_empty() || plan.armour.at(at, false) > 0;
    let mut parts = plan.slots.0.0.iter().flatten();
    let fault = if plan.chassis.trim().is_empty() {
        "the vehicle has no name".to_owned()
    } else if !(1..=most).contains(&plan.tons) {
        format!(
            "a {kind} vehicle weighs from 1 to {most} tons, not {}",
            plan.tons
        )
    } else if plan.walk > MAX_CRUISING_MP || plan.walk == 0 {
        format!(
            "a vehicle has from 1 to {MAX_CRUISING_MP} cruising MP, not {}",
            plan.walk
        )
    } else if plan.turrets > 2 - u8::from(plan.motive == Motive::Vtol)
        || plan.quad
        || plan.slots.1 != Listing::ByItem
    {
        format!("those are not the locations of a {kind} vehicle")
    } else if let Some(at) = Location::OF_VEHICLES
        .into_iter()
        .find(|&at| holds_anything(at) && !plan.has_location(at))
    {
        format!("it has equipment in a {at}, but no armour is given for one")
    } else if parts.clone().count() > MAX_ITEMS {
        format!("a vehicle has at most {MAX_ITEMS} items")
    } else if let Some(part) = parts.find(|&&part| !suits_a_vehicle(part)) {
        return Err(Problem::unsupported(format!(
            "not supported: {part} on a vehicle"
        )));
    } else if plan.locations().iter().any(|&at| {
        plan.armour
            .at(at, false)
            .checked_mul(plan.plating[at.slot()].counts())
            .is_none()
    }) {
        "a location has at most 127 points of hardened armour".to_owned()
    } else {
        return Ok(());
    };
    Err(Problem::new(fault))
}

/// Each item has one bit of a set of slots.
pub(super) fn items(plan: &Blueprint) -> Vec<Item> {
    let listed = Location::OF_VEHICLES
        .into_iter()
        .flat_map(|at| plan.slots.0[at].iter().map(move |&part| (at, part)));
    let item = |(place, (location, part)): (usize, _)| Item {
        part,
        location,
        slots: 1_u128 << place,
        index: 0,
    };
    listed.enumerate().map(item).collect()
}

impl Design {
    #[inline]
    pub fn motive(&self) -> Motive {
        self.blueprint.motive
    }

    #[inline]
    pub fn is_vehicle(&self) -> bool {
        self.blueprint.motive.is_vehicle()
    }

    /// `mech`, `vehicle` or `vtol`.
    pub fn kind(&self) -> &'static str {
        match self.motive() {
            Motive::Legs => "mech",
            Motive::Vtol => "vtol",
            _ => "vehicle",
        }
    }

    /// The mounts in a location.
    pub(crate) fn mounts_in(&self, location: Location) -> u32 {
        let here = self
            .mounts
            .iter()
            .enumerate()
            .filter(|(_, it)| it.location == location);
        here.fold(0, |all, (index, _)| all | 1 << index)
    }
}
