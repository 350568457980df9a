//! Mechs that are moved against their will, and those that they shove in turn.

use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::{Facing, Gait, Hex, Map, Step};
use crate::mech::game::event::{Check, Event};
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
            let refuge = self.refuge(next);
            // A mech that is moved has lost the aim of its own charge or jump.
            self.mechs[next].turn.rams = None;
            let number = self.mechs[next].piloting();
            match refuge {
                Some(hex) if self.check(next, Check::Dodge, "a displaced mech", number) => {
                    self.displace(next, hex)
                }
                _ => {
                    self.shove(next, way);
                    self.trigger_roll(next, PilotingTrigger::Pushed);
                    self.mechs[next].phase.falls_automatically |= refuge.is_some();
                }
            }
        }
        self.displace(unit, to);
    }

    /// The free hex straight ahead or behind into which a mech may try to dodge, if there is one.
    fn refuge(&self, unit: usize) -> Option<Hex> {
        let mech = &self.mechs[unit];
        let is_on_its_feet =
            !mech.prone && !mech.is_immobile() && mech.death_from_above_target().is_none();
        let gait = if mech.turn.gait == Gait::Run {
            Gait::Run
        } else {
            Gait::Walk
        };
        let refuge = |step: Step| {
            let crossing = self
                .ground
                .map
                .crossing(mech.hex, mech.facing.turned(step.heading()?))?;
            crossing.step_cost(step, gait, mech.footing(gait))?;
            // A drop of two levels would be a fall.
            (crossing.levels <= 1 && self.occupant(crossing.to, unit).is_none())
                .then_some(crossing.to)
        };
        let may_dodge = self.rules.set.dodges_displacement && is_on_its_feet;
        may_dodge.then(|| refuge(Step::Forward).or(refuge(Step::Backward)))?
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
