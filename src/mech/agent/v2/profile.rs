//! A unit in a few figures: what it can do, and what it can stand. Nothing here knows its name or
//! its Battle Value.

use super::firepower::Firepower;
use crate::mech::board::{Bearing, Flank, Motive};
use crate::mech::equipment::Frame;
use crate::mech::rules::vehicle_tables::VehicleHit;
use crate::mech::rules::{Location, Table, chance, members};
use crate::mech::unit::Mech;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Profile {
    /// About the damage that it deals in a good turn.
    pub power: f32,
    /// About the damage that will finish it.
    pub toughness: f32,
    /// What a point of damage from each [`Flank`] is worth, beside one from the front.
    pub weakness: [f32; 4],
    /// The same for a point on the kick table, and on the punch table.
    pub leg_weakness: f32,
    pub upper_weakness: f32,
    /// The share of hits from the front that find no armour.
    pub bare: f32,
    is_vehicle: bool,
}

/// The chance that a hit from each flank strikes each location.
static HIT_CHANCES: [[f32; 8]; 4] = {
    let (mut chances, mut case) = ([[0.0; 8]; 4], 0);
    while case < 4 * 11 {
        let (flank, roll) = (case / 11, (case % 11 + 2) as i8);
        let location = Table::Full.location(Flank::ALL[flank], roll as u8, false);
        chances[flank][location as usize] += chance(roll) - chance(roll + 1);
        case += 1;
    }
    chances
};

impl Profile {
    /// `sustained` is its firepower within what its heat sinks shed.
    pub fn new(mech: &Mech, sustained: &Firepower) -> Profile {
        if mech.design.is_vehicle() {
            return Profile::of_vehicle(mech, sustained);
        }
        let [front, rear] = harm_by_location(mech);
        let weighted = |chances: &[f32; 8], harm: &[f32; 8]| crate::base::layer::dot(chances, harm);
        let by_flank = Flank::ALL.map(|flank| {
            let harm = if flank == Flank::Rear { &rear } else { &front };
            weighted(&HIT_CHANCES[flank as usize], harm)
        });
        let toughness = 1.0 / by_flank[0];
        let relative = |harm: f32| (harm * toughness).clamp(0.5, 3.0);
        let bare = Location::ALL.map(|at| f32::from(mech.armour.at(at, false) < 2));
        let aim =
            1.0 + 0.2 * (4.0 - f32::from(mech.skill.gunnery + 2 * mech.condition.sensor_hits));
        Profile {
            power: sustained.power * aim.max(0.3) + f32::from(mech.tons()) / 20.0,
            toughness: toughness * (1.0 - 0.08 * f32::from(mech.wounds)),
            weakness: by_flank.map(relative),
            leg_weakness: relative((front[6] + front[7]) / 2.0),
            upper_weakness: relative(front[..6].iter().sum::<f32>() / 6.0),
            bare: weighted(&HIT_CHANCES[0], &bare),
            is_vehicle: false,
        }
    }

    fn of_vehicle(mech: &Mech, sustained: &Firepower) -> Profile {
        /// What a point of damage that calls for a roll does towards the vehicle's end.
        const CRITICAL: f32 = 0.03;
        const MOTIVE_DAMAGE: [f32; Motive::COUNT] = [0.0, 0.004, 0.008, 0.014, 0.0];
        let (plan, is_vtol) = (&mech.design.blueprint, mech.motive() == Motive::Vtol);
        let mean = |flank: Flank, figure: &dyn Fn(VehicleHit) -> f32| -> f32 {
            let share = |roll: i8| chance(roll) - chance(roll + 1);
            (2..=12)
                .map(|roll| {
                    share(roll)
                        * figure(VehicleHit::of(is_vtol, plan.turrets > 0, flank, roll as u8))
                })
                .sum()
        };
        let by_flank = Flank::ALL.map(|flank| {
            mean(flank, &|hit| {
                // A usual hit takes one point off a rotor.
                let each = if hit.location == Location::Rotor {
                    5.0
                } else {
                    1.0
                };
                let armour = each * f32::from(mech.armour.at(hit.location, false));
                let structure = each * f32::from(mech.structure[hit.location]);
                let motive =
                    MOTIVE_DAMAGE[plan.motive as usize] * [1.0, 2.0, 1.5, 2.0][flank as usize];
                0.7 / (armour + structure + 5.0)
                    + 0.2 / (armour + 8.0)
                    + CRITICAL * f32::from(hit.is_critical)
                    + motive * f32::from(hit.harms_motive_system)
            })
        });
        let (toughness, aim) = (
            1.0 / by_flank[0],
            1.0 + 0.2 * (4.0 - f32::from(mech.skill.gunnery)),
        );
        // Any blow brings a VTOL down.
        let to_blows = if is_vtol { 3.0 } else { 1.0 };
        Profile {
            power: sustained.power * aim.max(0.3) + f32::from(mech.tons()) / 50.0 + 0.5,
            toughness,
            weakness: by_flank.map(|harm| (harm * toughness).clamp(0.3, 3.0)),
            leg_weakness: to_blows,
            upper_weakness: to_blows,
            bare: mean(Flank::Front, &|hit| {
                f32::from(hit.harms_motive_system || mech.armour.at(hit.location, false) < 2)
            }),
            is_vehicle: true,
        }
    }

    /// What a point of damage is worth from this bearing, which is taken from its nose.
    #[inline]
    pub fn weakness_from(&self, bearing: Bearing) -> f32 {
        let flank = if self.is_vehicle {
            bearing.vehicle_flank()
        } else {
            bearing.flank()
        };
        self.weakness[flank as usize]
    }

    /// What it is worth to its side: in an even exchange, units of equal strength destroy each other.
    #[inline]
    pub fn strength(&self) -> f32 {
        (self.power * self.toughness).sqrt()
    }

    /// How much of its side's fire a point of damage on it silences.
    #[inline]
    pub fn urgency(&self) -> f32 {
        self.power / self.toughness
    }
}

/// What a point of damage on each location does towards the unit's end, from the front and from
/// the rear: a part for the loss of the location, and a part for critical hits once it is opened.
fn harm_by_location(mech: &Mech) -> [[f32; 8]; 2] {
    let (design, it) = (mech.design, &mech.condition);
    let side_torso = [0.45, 0.0, 0.7, 1.0][design.blueprint.engine.slots().1.min(3)];
    let arm = if design.is_quad() { 0.35 } else { 0.2 };
    let head = if design.has_torso_cockpit() { 0.3 } else { 1.0 };
    let frame = match design.blueprint.frame {
        Frame::Composite => 0.5,
        Frame::Reinforced => 2.0,
        _ => 1.0,
    };
    let lost = [head, 1.0, side_torso, side_torso, arm, arm, 0.6, 0.6];
    let mut opened = lost.map(|stake| 0.15 * stake);
    opened[Location::CentreTorso as usize] += 0.15 * f32::from(it.engine_hits + it.gyro_damage);
    for bin in members(mech.loaded).map(|bin| &design.bins[bin]) {
        let is_vented = (design.case | design.case_ii).has(bin.location);
        if !bin.ammunition.weapon.family.has_inert_ammunition() && !is_vented {
            opened[bin.location as usize] = 0.6;
        }
    }
    [false, true].map(|rear| {
        let armour = Location::ALL.map(|at| f32::from(mech.armour.at(at, rear)));
        let mut harm: [f32; 8] = std::array::from_fn(|at| {
            let whole = armour[at] + frame * f32::from(mech.structure.0[at]);
            lost[at] / (whole + 5.0) + opened[at] / (armour[at] + 8.0)
        });
        for at in mech.destroyed.iter() {
            harm[at as usize] = harm[at.inward().unwrap_or(at) as usize];
        }
        harm
    })
}
