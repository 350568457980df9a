//! The heat that a turn brings a mech, and what its sinks shed.

use super::mech::Mech;
use crate::mech::board::{Gait, Map};
use crate::mech::rules::Locations;

pub(crate) const STEALTH_HEAT: u16 = 10;

impl Mech<'_> {
    #[inline]
    pub(crate) fn gait_heat(&self, gait: Gait, hexes: u8) -> u16 {
        let design = self.design;
        u16::from(match gait {
            _ if design.is_vehicle() => 0,
            Gait::Jump => design
                .jet_heat(hexes.saturating_sub(self.condition.glide))
                .max(design.set.least_jump_heat),
            Gait::Still if self.shut_down => 0,
            _ => design.blueprint.engine.heat()[gait as usize],
        })
    }

    #[inline]
    pub(crate) fn movement_heat(&self) -> u16 {
        let standing = self.design.set.standing_heat * self.turn.tries_to_stand;
        self.gait_heat(self.turn.gait, self.turn.hexes) + u16::from(standing)
    }

    #[inline]
    pub(crate) fn engine_heat(&self) -> u16 {
        5 * u16::from(self.condition.engine_hits)
            * u16::from(!self.shut_down && self.design.blueprint.engine.is_fusion())
    }

    #[inline]
    pub(crate) fn stealth_heat(&self) -> u16 {
        u16::from(self.condition.concealment.heat)
            * u16::from(self.stealth_on && !self.design.is_vehicle())
    }

    /// The heat that its sinks shed where it is.
    #[inline]
    pub(crate) fn cooling(&self, map: &Map) -> u16 {
        const MAX_FROM_WATER: u8 = 6;
        let wet = match self.submerged(map) {
            Locations::NONE => 0,
            Locations::ALL => self.condition.cooling,
            _ => self.condition.leg_cooling,
        };
        u16::from(self.condition.cooling)
            + u16::from(wet.min(MAX_FROM_WATER))
            + u16::from(self.turn.extra_cooling)
    }

    /// The heat that it will end the turn on if it does no more. Below 0, that much is free.
    #[inline]
    pub(crate) fn heat_forecast(&self, map: &Map) -> i32 {
        if self.design.is_vehicle() {
            return 0;
        }
        let made =
            self.movement_heat() + self.engine_heat() + self.stealth_heat() + self.gear_heat();
        i32::from(self.heat + made + self.turn.weapon_heat) - i32::from(self.cooling(map))
    }
}
