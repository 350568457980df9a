//! Units that are moved against their will, and those that they shove in turn.

use super::hazards::Entry;
use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::{Crossing, Facing, Gait, Hex, Motive, Place, Step};
use crate::mech::game::event::{Check, Event};
use crate::mech::game::referee::Referee;
use crate::mech::unit::Loss;

impl<O: Observer<Event>> Referee<'_, O> {
    /// Where a unit would be in a neighbouring hex: on top of what is there, if that is not above it.
    pub(super) fn place_beside(&self, unit: usize, hex: Hex) -> Place {
        let (mech, map) = (&self.mechs[unit], &self.ground.map);
        let (ways, height) = (&self.ground.of(mech.motive()).ways, mech.tile(map).floor());
        let (lower, upper) = (map.index(hex), ways.topmost(hex));
        if mech.motive() == Motive::Vtol {
            let (tile, lowest) = (map.tile(hex), ways.places[lower].elevation);
            let elevation = match mech.vehicle.is_flying {
                true => lowest.max((height - tile.floor()).max(0) as u8),
                false => tile.top().unwrap_or(0),
            };
            return Place { hex, elevation };
        }
        let is_on_top = ways.tiles[upper].floor() <= height
            || ways.tiles[lower].impassable && map.tile(hex).building().is_none();
        ways.places[if is_on_top { upper } else { lower }]
    }

    /// Whether a unit of its kind cannot be in a place.
    pub(super) fn is_closed(&self, unit: usize, place: Place) -> bool {
        let ways = &self.ground.of(self.mechs[unit].motive()).ways;
        ways.tiles[ways.index(place)].impassable
    }

    /// The step out of a unit's place by one hexside, if it could take one.
    pub(super) fn exit_of(&self, unit: usize, way: Facing) -> Option<Crossing> {
        let ways = &self.ground.of(self.mechs[unit].motive()).ways;
        ways.easiest_exit(ways.index(self.mechs[unit].place()), way)
    }

    /// Whether a unit can be driven one hex this way. Off the map it always can.
    pub fn can_shove(&self, unit: usize, way: Facing) -> bool {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        map.neighbour(mech.hex, way).is_none_or(|to| {
            let place = self.place_beside(unit, to);
            let climb = map.tile_at(place).floor() - mech.tile(map).floor();
            !self.is_closed(unit, place)
                && climb <= mech.motive().max_climb() as i8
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
        self.displace(unit, self.place_beside(unit, to));
    }

    /// The free hex straight ahead or behind into which a mech may try to dodge, if there is one.
    fn refuge(&self, unit: usize) -> Option<Place> {
        let mech = &self.mechs[unit];
        let is_on_its_feet = !mech.is_low()
            && mech.stuck.is_none()
            && !mech.is_immobile()
            && mech.death_from_above_target().is_none();
        let gait = if mech.turn.gait == Gait::Run {
            Gait::Run
        } else {
            Gait::Walk
        };
        let refuge = |step: Step| {
            let crossing = self.exit_of(unit, mech.facing.turned(step.heading()?))?;
            crossing.step_cost(step, gait, mech.footing(gait))?;
            // A drop of two levels would be a fall.
            (crossing.levels <= 1 && self.occupant(crossing.to, unit).is_none())
                .then_some(crossing.place())
        };
        let may_dodge = self.rules.set.dodges_displacement && is_on_its_feet;
        may_dodge.then(|| refuge(Step::Forward).or(refuge(Step::Backward)))?
    }

    /// Moves a mech into a free neighbouring hex, with the fall or the rolls that this calls for.
    pub fn displace(&mut self, unit: usize, to: Place) {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        let drop = mech.tile(map).floor() - map.tile_at(to).floor();
        self.free(unit);
        self.put(unit, to);
        if drop >= 2 && !self.mechs[unit].vehicle.is_flying {
            self.land_hard(unit, drop as u8);
        } else {
            self.roll_for_terrain(unit, map.tile_at(to).rubble);
        }
        self.meet_hazards(unit, Entry::Displaced);
        if self.mechs[unit].design.is_vehicle() {
            self.sink_if_powerless(unit);
        }
    }

    pub fn put(&mut self, unit: usize, Place { hex, elevation }: Place) {
        let from = std::mem::replace(&mut self.mechs[unit].hex, hex);
        if from != hex {
            self.emit(|| Event::Displaced {
                unit,
                from,
                to: Some(hex),
            });
        }
        if std::mem::replace(&mut self.mechs[unit].elevation, elevation) != elevation {
            self.emit(|| Event::Elevation { unit, elevation });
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
