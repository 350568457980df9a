//! What still works in a mech, which follows from the slots and locations that are out.

use super::blueprint::Gyro;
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
    /// 0 sound, 1 damaged, 2 destroyed: a heavy-duty gyro takes one hit more for each.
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
        let dead = gone.iter().fold(struck, |dead, at| dead | slots_of(at));
        let plan = &design.blueprint;
        let mut it = Condition {
            cooling: plan.heat_sinks << u8::from(plan.double_heat_sinks),
            ..Condition::default()
        };
        for item in &design.items {
            let (works, in_leg) = (item.slots & dead == 0, design.legs.has(item.location));
            let role = match item.part {
                Part::Gear(gear) => gear.role,
                Part::Weapon { .. } => {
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
        it.gyro_damage = it
            .gyro_hits
            .saturating_sub((plan.gyro == Gyro::HeavyDuty).into())
            .min(2);
        it.arm_penalty = [Location::LeftArm, Location::RightArm].map(|arm| {
            let hit = |joint| i8::from(it.is_hit(arm, joint));
            if hit(Joint::Root) == 1 {
                4
            } else {
                hit(Joint::Upper) + hit(Joint::Lower)
            }
        });
        it.assess_legs(design, lost);
        it
    }

    fn assess_legs(&mut self, design: &Design, lost: Locations) {
        for leg in design.legs.iter() {
            match self.joints[leg] {
                _ if lost.has(leg) => self.lost_legs += 1,
                _ if self.is_hit(leg, Joint::Root) => self.hip_hits += 1,
                joints => self.leg_hits += joints.count_ones() as u8,
            }
        }
        let whole = design.blueprint.walk;
        let lamed = |walk: u8| {
            walk.div_ceil(1 << self.hip_hits)
                .saturating_sub(self.leg_hits)
        };
        self.walk = match (design.is_quad(), self.lost_legs) {
            (false, 0) if self.hip_hits == 2 => 0,
            (_, 0) => lamed(whole),
            (true, 1) => lamed(whole - 1),
            (false, 1) | (true, 2) => 1,
            _ => 0,
        };
    }

    #[inline]
    pub fn is_hit(&self, limb: Location, joint: Joint) -> bool {
        self.joints[limb] >> joint as u8 & 1 == 1
    }
}
