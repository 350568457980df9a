//! What still works in a mech, which follows from the slots and locations that are out.

use super::legs::Balance;
use super::{Design, SlotSet, slots_of};
use crate::mech::equipment::{Joint, Part, Role};
use crate::mech::rules::{ByLocation, Location, Locations};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition {
    pub mounts: u32,
    pub bins: u32,
    pub artemis: u32,
    pub engine_hits: u8,
    pub gyro_hits: u8,
    /// 0 sound, 1 damaged, 2 destroyed. A heavy-duty gyro takes more hits.
    pub gyro_damage: u8,
    pub sensor_hits: u8,
    pub life_support_hit: bool,
    /// A bit for each damaged [`Joint`].
    pub joints: ByLocation<u8>,
    /// What the left and right arms' actuators add to their weapons' target numbers.
    pub arm_penalty: [i8; 2],
    pub lost_legs: u8,
    pub hip_hits: u8,
    /// Other leg actuators, of legs that have their hip.
    pub leg_hits: u8,
    /// Heat aside.
    pub walk: u8,
    pub balance: Balance,
    pub cooling: u8,
    pub leg_cooling: u8,
    pub jets: u8,
    pub leg_jets: u8,
    pub computer: bool,
    pub ecm: bool,
    pub masc: bool,
    pub hatchets: Locations,
    pub swords: Locations,
}

impl Condition {
    /// Nothing works in the `gone` locations, and the legs among `lost` bear no weight.
    pub fn of(design: &Design, struck: SlotSet, gone: Locations, lost: Locations) -> Condition {
        let ruined = gone.iter().fold(0, |slots, at| slots | slots_of(at));
        let dead = struck | ruined;
        let plan = &design.blueprint;
        let mut it = Condition {
            cooling: plan.heat_sinks << u8::from(plan.double_heat_sinks),
            ..Condition::default()
        };
        for item in &design.items {
            let (works, in_leg) = (item.slots & dead == 0, design.legs.has(item.location));
            let role = match item.part {
                Part::Gear(gear) => gear.role,
                Part::Weapon { weapon, .. } => {
                    // The first hit on one that fills a single slot does not use that slot up.
                    let is_grazed = design.survives_a_hit(weapon)
                        && item.slots & ruined == 0
                        && (item.slots & struck).count_ones() < item.slots.count_ones().min(2);
                    let works = works || is_grazed;
                    it.mounts |= u32::from(works) << item.index;
                    continue;
                }
                Part::Ammunition(_) => {
                    it.bins |= u32::from(works) << item.index;
                    continue;
                }
            };
            match (role, works) {
                (Role::Engine, false) => it.engine_hits += 1,
                (Role::Gyro, false) => it.gyro_hits += 1,
                (Role::Sensors, false) => it.sensor_hits += 1,
                (Role::LifeSupport, false) => it.life_support_hit = true,
                (Role::Actuator(joint), false) => it.joints[item.location] |= 1 << joint as u8,
                (Role::HeatSink(size), false) => it.cooling -= size,
                (Role::HeatSink(size), true) => it.leg_cooling += size * u8::from(in_leg),
                (Role::JumpJet | Role::ImprovedJumpJet, true) => {
                    it.jets += 1;
                    it.leg_jets += u8::from(in_leg);
                }
                (Role::Artemis, true) => it.artemis |= 1 << item.index,
                (Role::Computer, true) => it.computer = true,
                (Role::Ecm, true) => it.ecm = true,
                (Role::Masc, true) => it.masc = true,
                (Role::Hatchet, true) => it.hatchets |= item.location,
                (Role::Sword, true) => it.swords |= item.location,
                _ => {}
            }
        }
        it.arm_penalty = [Location::LeftArm, Location::RightArm].map(|arm| {
            let hit = |joint| i8::from(it.is_hit(arm, joint));
            if hit(Joint::Root) == 1 {
                4
            } else {
                hit(Joint::Upper) + hit(Joint::Lower) * i8::from(design.set.lower_arm_spoils_aim)
            }
        });
        it.assess_legs(design, lost);
        it
    }

    #[inline]
    pub fn is_hit(&self, limb: Location, joint: Joint) -> bool {
        self.joints[limb] >> joint as u8 & 1 == 1
    }
}
