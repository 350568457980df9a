//! The stances that a unit can take, and the weapons that it can then bring to bear.

use super::mech::Mech;
use super::stance::Stance;
use crate::mech::board::{Bearing, FiringArc};
use crate::mech::design::Mode;
use crate::mech::equipment::Joint;
use crate::mech::rules::{Locations, members};

impl Mech<'_> {
    pub(crate) fn has_both_arms(&self) -> bool {
        !((self.gone() | self.design.legs) & Locations::ARMS).any()
    }

    pub(crate) fn can_twist(&self) -> bool {
        match self.design.is_vehicle() {
            true => self.design.blueprint.turrets > 0 && self.vehicle.turret_turns(),
            false => !self.prone && !self.design.is_quad(),
        }
    }

    pub(crate) fn can_take(&self, stance: Stance) -> bool {
        let design = self.design;
        if design.is_vehicle() {
            return stance == self.resting_stance() || self.can_twist() && stance.twist.abs() <= 1;
        }
        let can_flip = || match design.set.any_arms_flip {
            true => design.groups.left_arm | design.groups.right_arm != 0,
            false => {
                let has_forearm = |arm| {
                    [Joint::Lower, Joint::Tip]
                        .iter()
                        .any(|&joint| design.has_joint(arm, joint))
                };
                stance.twist == 0 && !Locations::ARMS.iter().any(has_forearm)
            }
        };
        stance == Stance::default()
            || self.can_twist() && stance.twist.abs() <= 1 && (!stance.flipped || can_flip())
    }

    /// The stance with which it starts a turn: a turret that cannot turn stays as it is.
    #[inline]
    pub(crate) fn resting_stance(&self) -> Stance {
        if self.vehicle.turret_turns() {
            Stance::default()
        } else {
            self.turn.stance
        }
    }

    /// The stances that it can take, the plainest first.
    pub(crate) fn stances(&self) -> impl Iterator<Item = Stance> {
        let twists = |flipped| [0, -1, 1].map(|twist| Stance { twist, flipped });
        let all = [false, true].into_iter().flat_map(twists);
        all.filter(move |&stance| self.can_take(stance))
    }

    /// The mounts whose arcs hold a bearing, which is taken from the legs' facing.
    #[inline]
    pub(crate) fn bearing_on(&self, bearing: Bearing, stance: Stance) -> u32 {
        let groups = &self.design.groups;
        if self.design.is_vehicle() {
            return groups.vehicle.covering(bearing, stance.turret_turn());
        }
        let arms = groups.left_arm | groups.right_arm;
        let flipped = if stance.flipped { arms } else { 0 };
        let in_arc = |arc| match arc {
            FiringArc::Front => !(groups.rear ^ flipped),
            FiringArc::Right => groups.right_arm & !(groups.rear | flipped),
            FiringArc::Left => groups.left_arm & !(groups.rear | flipped),
            FiringArc::Rear => groups.rear ^ flipped,
        };
        let twisted = bearing.shifted(-4 * stance.twist);
        in_arc(twisted.arc()) & !groups.legs | in_arc(bearing.arc()) & groups.legs
    }

    /// The weapons that it may fire this turn, arcs and terrain aside.
    #[inline]
    pub(crate) fn usable(&self) -> u32 {
        let groups = &self.design.groups;
        let propped_up = || match (
            self.design.is_quad(),
            (self.gone() & Locations::ARMS).count(),
        ) {
            (true, _) if self.condition.lost_legs <= 2 => !groups.legs,
            (false, 0) => !groups.legs,
            // The one arm is the prop.
            (false, 1) if self.design.set.fires_prone_with_one_arm => {
                !(groups.legs | groups.left_arm | groups.right_arm)
            }
            _ => 0,
        };
        match self.prone {
            _ if self.condition.is_blind => 0,
            false => self.ready & groups.weapons,
            true => self.ready & groups.weapons & propped_up(),
        }
    }

    /// The weapons less those of the weaker arm, if the mech is prone and must prop itself on one.
    #[inline]
    pub(crate) fn without_propping_arm(&self, weapons: u32) -> u32 {
        if !self.prone {
            return weapons;
        }
        let design = self.design;
        let weight = |arm: u32| -> u32 {
            let weapons = members(self.ready & arm).map(|index| design.mounts[index].weapon);
            weapons
                .map(|weapon| u32::from(weapon.damage[0] * weapon.rack))
                .sum()
        };
        let (left, right) = (design.groups.left_arm, design.groups.right_arm);
        weapons
            & !if weight(left) <= weight(right) {
                left
            } else {
                right
            }
    }

    /// What lying down adds to its own fire.
    #[inline]
    pub(crate) fn prone_penalty(&self) -> i8 {
        2 * i8::from(self.prone && !(self.is_four_footed() && self.condition.hip_hits == 0))
    }

    /// The shots in the bins of a mask.
    #[inline]
    pub(crate) fn shots_in(&self, bins: u32) -> u16 {
        members(bins & self.loaded)
            .map(|bin| u16::from(self.shots[bin]))
            .sum()
    }

    #[inline]
    pub(crate) fn has_ammunition_for(&self, mode: &Mode) -> bool {
        !mode.needs_ammunition || self.shots_in(mode.bins) >= mode.shells.into()
    }
}
