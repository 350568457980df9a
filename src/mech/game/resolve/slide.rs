//! Skids and sideslips: a unit that loses its grip goes on the way that it was heading.

use super::damage::HitDirection;
use crate::base::game::Observer;
use crate::mech::board::{Facing, Flank, Hex, Place};
use crate::mech::equipment::Harm;
use crate::mech::game::event::{Check, Event};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Reason, Table};
use crate::mech::unit::Loss;

impl<O: Observer<Event>> Referee<'_, O> {
    /// Rolls for going on after a turn, and says whether the unit has slid instead.
    pub fn loses_its_grip(&mut self, unit: usize, heading: Facing, last_free: Place) -> bool {
        let mech = &self.mechs[unit];
        let (hexes, motive) = (mech.turn.hexes, mech.motive());
        let speed = match hexes {
            0..=2 => -1,
            3..=4 => 0,
            5..=7 => 1,
            8..=10 => 2,
            11..=17 => 4,
            18..=24 => 5,
            25.. => 6,
        };
        let number = mech
            .piloting()
            .and(Reason::Speed, speed * i8::from(!motive.slips()));
        let cause = match mech.tile(&self.ground.map).is_slippery() {
            _ if motive.slips() => "turning at speed",
            true => "turning on pavement",
            false => "turning on ice",
        };
        if !motive.is_vehicle() {
            let falls = !self.piloting_roll(unit, cause, number);
            if falls {
                self.skid(unit, heading, last_free);
            }
            return falls;
        }
        let (number, roll) = (self.on_this_ground(unit, number), self.dice.two());
        let margin = number.total() - roll as i8;
        if self.emit_check(unit, Check::Driving, cause, number, Some(roll), margin <= 0) {
            return false;
        }
        let mut distance = hexes.div_ceil(2);
        if motive.slips() {
            distance = distance.min(margin as u8);
        } else {
            self.mechs[unit].turn.skidded = true;
            self.roll_for_motive_damage(unit, Flank::Front);
        }
        self.slide(unit, heading, distance, last_free);
        true
    }

    /// A mech that has fallen scrapes along the ground.
    fn skid(&mut self, unit: usize, heading: Facing, mut last_free: Place) {
        let (hexes, tons) = (self.mechs[unit].turn.hexes, self.mechs[unit].tons());
        self.mechs[unit].turn.skidded = true;
        let mut slid = 0;
        while slid < hexes.div_ceil(2)
            && self.mechs[unit].is_alive()
            && self.mechs[unit].stuck.is_none()
        {
            let Some(next) = self.next_of_slide(unit, heading) else {
                break;
            };
            let map = &self.ground.map;
            let (tile, floor) = (map.tile_at(next), self.mechs[unit].tile(map).floor());
            if self.is_closed(unit, next) || tile.floor() > floor {
                break;
            }
            self.displace(unit, next);
            (last_free, slid) = (self.mechs[unit].place(), slid + 1);
            if tile.floor() < floor - 1 || tile.depth > 0 {
                break;
            }
        }
        self.come_to_rest(unit, last_free);
        let scrapes = u16::from(tons.div_ceil(10).div_ceil(2)) * u16::from(slid);
        self.damage_in_fives(unit, scrapes, Table::Full, Flank::Front);
    }

    /// Where a sliding unit would be next, unless the map's edge, another unit or a wall stops it.
    fn next_of_slide(&mut self, unit: usize, heading: Facing) -> Option<Place> {
        let Some(next) = self.ground.map.neighbour(self.mechs[unit].hex, heading) else {
            self.force_off(unit, Loss::OffMap);
            return None;
        };
        let is_stopped = self.occupant(next, unit).is_some() || self.meets_wall(unit, next);
        (!is_stopped && self.mechs[unit].is_alive()).then(|| self.place_beside(unit, next))
    }

    /// A unit charges the wall that it slides into. Says whether that still stands.
    fn meets_wall(&mut self, unit: usize, hex: Hex) -> bool {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        let (tile, floor) = (map.tile(hex), mech.tile(map).floor());
        if !(tile.level..tile.skyline()).contains(&floor) || mech.vehicle.is_flying {
            return false;
        }
        let (tons, hexes, flank) = (
            u16::from(mech.tons()),
            u16::from(mech.turn.hexes),
            self.flank_from(unit, hex),
        );
        self.strike(
            unit,
            "the wall",
            tons.div_ceil(10),
            HitDirection::open(Table::Full, flank, Harm::Fall),
        );
        self.damage_hex(hex, (tons * hexes).div_ceil(10));
        self.ground.map.tile(hex).structure.is_some()
    }

    fn slide(&mut self, unit: usize, heading: Facing, mut left: u8, mut last_free: Place) {
        while left > 0 && self.mechs[unit].is_alive() {
            let Some(next) = self.next_of_slide(unit, heading) else {
                break;
            };
            left = match self.mechs[unit].vehicle.is_flying {
                true => self.slip_through_air(unit, next.hex, left),
                false => self.slide_into(unit, next, left),
            };
            if self.mechs[unit].hex == next.hex {
                last_free = self.mechs[unit].place();
            }
        }
        self.come_to_rest(unit, last_free);
    }

    /// Gives the distance that is left.
    fn slide_into(&mut self, unit: usize, next: Place, left: u8) -> u8 {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        let (tile, floor, motive) = (map.tile_at(next), mech.tile(map).floor(), mech.motive());
        let (tons, is_closed) = (u16::from(mech.tons()), self.is_closed(unit, next));
        let from = |flank| HitDirection::open(Table::Full, flank, Harm::Fall);
        if tile.floor() > floor || tile.is_solid() || is_closed && !tile.bars(motive) {
            self.strike(
                unit,
                "the slope",
                tons.div_ceil(20),
                from(self.flank_from(unit, next.hex)),
            );
            return 0;
        }
        self.displace(unit, next);
        if is_closed && self.mechs[unit].is_alive() {
            self.immobilise(unit);
            self.strike(unit, "the terrain", tons.div_ceil(5), from(Flank::Front));
        }
        let has_stopped = is_closed || tile.floor() < floor - 1 || self.mechs[unit].stuck.is_some();
        if has_stopped {
            0
        } else {
            left.saturating_sub(tile.cost(motive))
        }
    }

    /// A VTOL keeps its height, and crashes into whatever reaches that. Gives the distance that is left.
    fn slip_through_air(&mut self, unit: usize, hex: Hex, left: u8) -> u8 {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        let (tile, height) = (map.tile(hex), mech.tile(map).floor());
        if tile.impassable {
            return 0;
        }
        if tile.summit() < height || tile.summit() == height && tile.summit() == tile.level {
            self.put(
                unit,
                Place {
                    hex,
                    elevation: (height - tile.floor()) as u8,
                },
            );
            return left - 1;
        }
        let flank = self.flank_from(unit, hex);
        self.put(unit, hex.into());
        self.crash(unit, left, Some(flank));
        if tile.woods > 0 || tile.structure.is_some() {
            self.lose(unit, Loss::Hull);
        }
        0
    }
}
