//! What damage to the legs and the gyro costs a mech: MP, piloting modifiers and piloting rolls.

use super::blueprint::Gyro;
use super::{Condition, Design};
use crate::mech::equipment::Joint;
use crate::mech::rules::Locations;

const HIP: u8 = 1 << Joint::Root as u8;
const FOOT: u8 = 1 << Joint::Tip as u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Balance {
    /// The lasting modifiers of its piloting rolls.
    pub gyro: i8,
    pub lost_legs: i8,
    pub actuators: i8,
    /// The piloting rolls that it must make after a run, and after a jump.
    pub rolls_after_run: u8,
    pub rolls_after_jump: u8,
    /// What the first roll after a jump adds.
    pub landing_modifier: i8,
    pub cannot_run: bool,
    /// It crosses levels by `Footing::Lame`.
    pub is_lame: bool,
    /// It counts as immobile for good, though it can still fire.
    pub is_legless: bool,
}

impl Condition {
    /// `whole` is its walking MP on sound legs. The legs among `lost` bear no weight.
    pub(super) fn assess_legs(&mut self, design: &Design, whole: u8, lost: Locations) {
        for leg in design.legs.iter() {
            match self.joints[leg] {
                _ if lost.has(leg) => self.lost_legs += 1,
                _ if self.is_hit(leg, Joint::Root) => self.hip_hits += 1,
                joints => self.leg_hits += joints.count_ones() as u8,
            }
        }
        match design.set.milder_leg_damage {
            true => self.assess_leg_by_leg(design, whole, lost),
            false => self.assess_legs_together(design, whole),
        }
    }

    fn assess_legs_together(&mut self, design: &Design, whole: u8) {
        let is_quad = design.is_quad();
        let lamed = |walk: u8| {
            walk.div_ceil(1 << self.hip_hits)
                .saturating_sub(self.leg_hits)
        };
        self.walk = match (is_quad, self.lost_legs) {
            (false, 0) if self.hip_hits == 2 => 0,
            (_, 0) => lamed(whole),
            (true, 1) => lamed(whole - 1),
            (false, 1) | (true, 2) => 1,
            _ => 0,
        };
        let spare = u8::from(design.blueprint.gyro == Gyro::HeavyDuty);
        self.gyro_damage = self.gyro_hits.saturating_sub(spare).min(2);
        let (lost, shaky) = (
            self.lost_legs.saturating_sub(is_quad.into()),
            self.gyro_damage + self.hip_hits,
        );
        self.balance = Balance {
            gyro: [self.gyro_hits.min(1), 3, 6][usize::from(self.gyro_damage)] as i8,
            lost_legs: 5 * lost as i8,
            actuators: (2 * self.hip_hits + self.leg_hits) as i8,
            rolls_after_run: shaky.min(1),
            rolls_after_jump: (shaky + self.leg_hits + self.lost_legs).min(1),
            cannot_run: lost > 0,
            ..Balance::default()
        };
    }

    fn assess_leg_by_leg(&mut self, design: &Design, whole: u8, lost: Locations) {
        let (is_quad, missing) = (design.is_quad(), self.lost_legs);
        // A quad's first lost leg calls for no rolls, and its further ones for one in all.
        let stumps = if is_quad {
            u8::from(missing >= 2)
        } else {
            missing
        };
        let (mut hits, mut hips, mut hurt_legs, mut actuators) = (0, 0, 0, 0);
        let mut has_spare_hip = is_quad;
        for leg in design.legs.without(lost).iter() {
            let mut joints = self.joints[leg];
            if joints & HIP != 0 && std::mem::take(&mut has_spare_hip) {
                joints &= !HIP;
            }
            hits += joints.count_ones() as u8;
            hips += u8::from(joints & HIP != 0);
            hurt_legs += u8::from(joints != 0);
            actuators += (joints & !FOOT).count_ones() as i8;
        }
        let left = design.legs.count() - missing;
        self.walk = match left {
            0 => 0,
            1 => 1,
            _ => whole.saturating_sub(missing + hits).max(1),
        };
        let is_heavy_duty = design.blueprint.gyro == Gyro::HeavyDuty;
        let gyro = self.gyro_hits as i8;
        self.gyro_damage = match is_heavy_duty {
            true => 2 * u8::from(gyro >= 4),
            false => self.gyro_hits.min(2),
        };
        self.balance = Balance {
            gyro: if is_heavy_duty { gyro } else { 2 * gyro.min(1) },
            lost_legs: if is_quad {
                [0, 1, 2, 4, 4][usize::from(missing)]
            } else {
                4 * missing as i8
            },
            actuators,
            rolls_after_run: self.gyro_damage.min(1) + stumps + hips,
            rolls_after_jump: self.gyro_hits.min(1) + stumps + hurt_legs,
            // A heavy-duty gyro's roll is at +2 in place of the +1 of each hit.
            landing_modifier: if is_heavy_duty && gyro > 0 {
                2 - gyro
            } else {
                0
            },
            cannot_run: false,
            is_lame: stumps + hips > 0,
            is_legless: left == 0,
        };
    }
}
