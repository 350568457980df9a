//! When a unit is too badly hurt to go on.

use super::mech::Mech;
use crate::mech::design::Engine;
use crate::mech::rules::{Location, Locations, members};

impl Mech<'_> {
    pub(crate) fn is_crippled(&self) -> bool {
        match self.design.set.cripples_by_lost_locations {
            _ if self.design.is_vehicle() => self.is_hull_crippled() || self.is_disarmed(),
            true => self.has_lost_too_much(),
            false => self.is_too_damaged(),
        }
    }

    /// Whether the loss of one side torso is for a piloting roll to decide.
    pub(crate) fn may_outlast_its_torso(&self) -> bool {
        self.design.set.cripples_by_lost_locations
            && (self.destroyed & Locations::SIDE_TORSOS).count() == 1
            && matches!(
                self.design.blueprint.engine,
                Engine::Standard | Engine::Compact
            )
    }

    /// It will never move or fire again.
    pub(crate) fn is_helpless(&self) -> bool {
        self.condition.balance.is_legless
            && self.design.set.cripples_by_lost_locations
            && self.weapons_left() == 0
    }

    fn weapons_left(&self) -> u32 {
        (self.ready | (self.jammed | self.gear.resting & !self.spent) & self.condition.mounts)
            & self.design.groups.weapons
    }

    fn has_lost_too_much(&self) -> bool {
        let limbs = self.destroyed & Locations::legs(true);
        self.condition.engine_hits >= 2
            || limbs.count() >= 2 && (limbs & self.design.legs).any()
            || (self.destroyed & Locations::SIDE_TORSOS).any() && !self.may_outlast_its_torso()
    }

    fn is_too_damaged(&self) -> bool {
        let it = &self.condition;
        let is_opened = |&at: &Location| self.structure[at] < self.design.structure[at];
        let limbs = Locations::legs(true).iter().filter(is_opened).count();
        let is_bare_torso = |&at: &Location| at.is_torso() && self.armour.at(at, false) == 0;
        let torsos = Locations::ALL
            .iter()
            .filter(is_opened)
            .filter(is_bare_torso)
            .count();

        (self.destroyed & Locations::SIDE_TORSOS).any()
            || limbs >= 3
            || torsos >= 2
            || it.engine_hits >= 2
            || it.engine_hits >= 1 && it.gyro_hits >= 1
            || it.is_blind
            || self.wounds >= 4
            || self.is_disarmed()
    }

    fn is_disarmed(&self) -> bool {
        let (damage, reach) =
            members(self.weapons_left()).fold((0, 0), |(damage, reach), index| {
                let weapon = self.design.mounts[index].weapon;
                let hit = if weapon.rack > 1 {
                    weapon.rack
                } else {
                    weapon.damage[0]
                };
                (damage + u16::from(hit), weapon.ranges.long().max(reach))
            });
        damage < 5 && reach < 6
    }
}
