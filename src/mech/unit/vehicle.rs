//! The damage that only a vehicle takes, and what follows from it.

use super::mech::Mech;
use crate::mech::board::Motive;
use crate::mech::equipment::Harm;
use crate::mech::rules::members;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct VehicleState {
    pub lost_mp: u8,
    /// A bit for each of the driving modifiers of motive damage, +1 to +3. Each counts once.
    pub motive_hits: u8,
    /// It is immobile from the end of the phase.
    pub is_stopping: bool,
    pub is_immobilised: bool,
    pub is_flying: bool,
    pub driver_hit: bool,
    /// A VTOL's co-pilot too.
    pub commander_hit: bool,
    /// The ends of turns until its crew recovers.
    pub stunned: u8,
    pub sensor_hits: u8,
    pub engine_hit: bool,
    pub flight_stabiliser_hit: bool,
    pub turret: TurretState,
    /// The mounts in the locations whose stabiliser is hit.
    pub unstable: u32,
    /// Those of its jammed mounts that a critical hit has jammed.
    pub malfunctions: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TurretState {
    #[default]
    Free,
    Jammed,
    /// It turns again, but a second jam will lock it.
    Cleared,
    Locked,
}

impl VehicleState {
    pub const BLINDING_SENSOR_HITS: u8 = 4;

    #[inline]
    pub fn turret_turns(&self) -> bool {
        matches!(self.turret, TurretState::Free | TurretState::Cleared)
    }

    /// Whether a turn without fire would mend something.
    #[inline]
    pub fn has_malfunction(&self) -> bool {
        self.malfunctions != 0 || self.turret == TurretState::Jammed
    }
}

impl Mech<'_> {
    #[inline]
    pub(crate) fn motive(&self) -> Motive {
        self.design.motive()
    }

    /// Its cruising MP, were it neither stuck nor immobile.
    pub(crate) fn cruising_mp(&self) -> u8 {
        self.design.blueprint.walk - self.vehicle.lost_mp
    }

    /// Whether its engine no longer drives it, or stops doing so at the end of this phase.
    pub(crate) fn is_powerless(&self) -> bool {
        self.vehicle.is_stopping || self.cruising_mp() == 0
    }

    /// Adds a vehicle's own damage to the condition that its equipment gives it.
    pub(super) fn assess_vehicle(&mut self) {
        let (state, is_vtol) = (self.vehicle, self.motive() == Motive::Vtol);
        let walk = self.cruising_mp() * u8::from(!state.is_immobilised && !state.is_stopping);
        let it = &mut self.condition;
        it.walk = walk;
        it.balance.is_legless = state.is_immobilised;
        it.balance.cannot_run = state.stunned > 0 || state.flight_stabiliser_hit;
        it.handling += members(state.motive_hits.into())
            .map(|bit| bit as i8 + 1)
            .sum::<i8>()
            + 2 * i8::from(state.driver_hit)
            + i8::from(state.commander_hit && !is_vtol)
            + 3 * i8::from(state.flight_stabiliser_hit);
        it.fire_control += state.sensor_hits as i8 + i8::from(state.commander_hit);
        it.is_blind = state.sensor_hits >= VehicleState::BLINDING_SENSOR_HITS;
        for (index, mount) in self.design.mounts.iter().enumerate() {
            let needs_power = mount.weapon.shots == 0 && mount.weapon.family.harm() == Harm::Energy;
            it.mounts &= !(u32::from(needs_power && state.engine_hit) << index);
        }
        self.vehicle.malfunctions &= it.mounts;
    }

    /// Whether it has lost the armour of a side or a turret, or will never move again.
    pub(super) fn is_hull_crippled(&self) -> bool {
        let plan = &self.design.blueprint;
        let mut sides = plan
            .locations()
            .iter()
            .filter(|&&at| at != crate::mech::rules::Location::Rotor);
        sides.any(|&at| plan.armour.at(at, false) > 0 && self.armour.at(at, false) == 0)
            || self.is_stranded()
    }
}
