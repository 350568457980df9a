//! Mechs that are moved against their will, and those that they shove in turn.

use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::{Facing, Hex, Map};
use crate::mech::game::event::Event;
use crate::mech::game::referee::Referee;
use crate::mech::unit::Loss;

impl<O: Observer<Event>> Referee<'_, O> {
    /// Whether a mech can be driven one hex this way. Off the map it always can.
    pub fn can_shove(&self, unit: usize, way: Facing) -> bool {
        let (map, from) = (&self.ground.map, self.mechs[unit].hex);
        map.neighbour(from, way).is_none_or(|to| {
            let climb = map.tile(to).floor() - map.tile(from).floor();
            !map.tile(to).impassable
                && climb <= Map::MAX_CLIMB
                && self
                    .occupant(to, unit)
                    .is_none_or(|next| self.can_shove(next, way))
        })
    }

    /// Drives a mech one hex, once [`Self::can_shove`] allows it.
    pub fn shove(&mut self, unit: usize, way: Facing) {
        let Some(to) = self.ground.map.neighbour(self.mechs[unit].hex, way) else {
            return self.force_off(unit, Loss::OffMap);
        };
        if let Some(next) = self.occupant(to, unit) {
            // A mech that is shoved has lost the aim of its own charge or jump.
            self.mechs[next].turn.rams = None;
            self.shove(next, way);
            self.trigger_roll(next, PilotingTrigger::Pushed);
        }
        self.displace(unit, to);
    }

    /// Moves a mech into a free neighbouring hex, with the fall or the rolls that this calls for.
    pub fn displace(&mut self, unit: usize, to: Hex) {
        let map = &self.ground.map;
        let drop = map.tile(self.mechs[unit].hex).floor() - map.tile(to).floor();
        self.put(unit, to);
        if drop >= 2 {
            self.fall(unit, drop as u8, self.mechs[unit].piloting(), None);
        } else {
            self.roll_for_terrain(unit, map.tile(to).rubble);
        }
    }

    pub fn put(&mut self, unit: usize, to: Hex) {
        let from = std::mem::replace(&mut self.mechs[unit].hex, to);
        if from != to {
            self.emit(|| Event::Displaced {
                unit,
                from,
                to: Some(to),
            });
        }
    }

    pub fn force_off(&mut self, unit: usize, cause: Loss) {
        let from = self.mechs[unit].hex;
        self.emit(|| Event::Displaced {
            unit,
            from,
            to: None,
        });
        self.lose(unit, cause);
    }
}
