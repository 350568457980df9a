//! A vehicle's tables: hit locations, motive damage and critical hits.

use serde::Serialize;

use super::location::Location;
use crate::mech::board::{Flank, Motive};

/// Where a hit lands on a vehicle, and the rolls that it calls for whatever the armour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VehicleHit {
    pub location: Location,
    pub is_critical: bool,
    pub harms_motive_system: bool,
}

impl VehicleHit {
    pub const fn of(is_vtol: bool, has_turret: bool, flank: Flank, roll: u8) -> VehicleHit {
        let is_from_a_side = matches!(flank, Flank::Left | Flank::Right);
        let location = match (roll, flank) {
            (3 | 10..=12, _) if is_vtol => Location::Rotor,
            (4, _) if is_vtol && has_turret => Location::Turret,
            (4, _) if is_vtol => Location::Rotor,
            (10..=12, _) if has_turret => Location::Turret,
            (5, Flank::Front) | (9, Flank::Rear) => Location::Right,
            (5, Flank::Rear) | (9, Flank::Front) => Location::Left,
            (5, _) => Location::Front,
            (9, _) => Location::Rear,
            _ => Location::facing(flank),
        };
        VehicleHit {
            location,
            is_critical: matches!(roll, 2 | 12) || roll == 8 && is_from_a_side,
            harms_motive_system: !is_vtol && matches!(roll, 3..=5 | 9),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MotiveDamage {
    None,
    /// +1 on driving rolls.
    Minor,
    /// +2, and 1 MP less.
    Moderate,
    /// +3, and half its MP.
    Heavy,
    Immobile,
}

impl MotiveDamage {
    /// What is added to the roll. A hit from no side counts as one from the front.
    pub fn modifier(motive: Motive, flank: Flank) -> i8 {
        [0, 0, 2, 3, 0][motive as usize] + [0, 2, 1, 2][flank as usize]
    }

    pub fn of(total: i8) -> MotiveDamage {
        match total {
            ..=5 => MotiveDamage::None,
            6 | 7 => MotiveDamage::Minor,
            8 | 9 => MotiveDamage::Moderate,
            10 | 11 => MotiveDamage::Heavy,
            12.. => MotiveDamage::Immobile,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum VehicleCritical {
    /// A VTOL's pilot too.
    Driver,
    Commander,
    CoPilot,
    CrewStunned,
    CrewKilled,
    Cargo,
    WeaponJam,
    WeaponDestroyed,
    Stabiliser,
    Sensors,
    Engine,
    FuelTank,
    Ammunition,
    TurretJam,
    TurretLock,
    TurretBlownOff,
    RotorDamage,
    FlightStabiliser,
    RotorDestroyed,
}

impl VehicleCritical {
    pub const LEAST_ROLL: u8 = 6;

    pub fn jams_the_turret(self) -> bool {
        self == VehicleCritical::TurretJam
    }

    pub fn locks_the_turret(self) -> bool {
        matches!(self, VehicleCritical::TurretLock | VehicleCritical::Engine)
    }

    /// The result of a roll, and then those to try in turn if it cannot apply.
    pub fn results(
        is_vtol: bool,
        location: Location,
        roll: u8,
    ) -> impl Iterator<Item = VehicleCritical> {
        use VehicleCritical::*;
        #[rustfmt::skip]
        let column = match (location, is_vtol) {
            (Location::Turret | Location::FrontTurret, _) =>
                [Stabiliser, TurretJam, WeaponJam, TurretLock, WeaponDestroyed, Ammunition, TurretBlownOff],
            (Location::Rotor, _) =>
                [RotorDamage, RotorDamage, RotorDamage, FlightStabiliser, FlightStabiliser, RotorDestroyed, RotorDestroyed],
            (Location::Front, false) => [Driver, WeaponJam, Stabiliser, Sensors, Commander, WeaponDestroyed, CrewKilled],
            (Location::Front, true) => [CoPilot, WeaponJam, Stabiliser, Sensors, Driver, WeaponDestroyed, CrewKilled],
            (Location::Rear, false) => [WeaponJam, Cargo, Stabiliser, WeaponDestroyed, Engine, Ammunition, FuelTank],
            (Location::Rear, true) => [Cargo, WeaponJam, Stabiliser, WeaponDestroyed, Sensors, Engine, FuelTank],
            (_, false) => [Cargo, WeaponJam, CrewStunned, Stabiliser, WeaponDestroyed, Engine, FuelTank],
            (_, true) => [WeaponJam, Cargo, Stabiliser, WeaponDestroyed, Engine, Ammunition, FuelTank],
        };
        let first = roll.min(12).checked_sub(VehicleCritical::LEAST_ROLL);
        let rows = first.map_or(0..0, |first| first..first + 7);
        rows.map(move |row| column[usize::from(row % 7)])
    }
}
