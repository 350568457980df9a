//! What comes before initiative: reinforcements, and switching stealth armour on or off.

use crate::base::game::Observer;
use crate::mech::game::event::{Event, Status};
use crate::mech::game::referee::Referee;

impl<O: Observer<Event>> Referee<'_, O> {
    /// Each unit that is due enters at its hex, or at the nearest that is free.
    pub fn bring_on_reinforcements(&mut self) {
        for unit in 0..self.mechs.len() {
            let (map, mech) = (&self.ground.map, &self.mechs[unit]);
            if mech.arrives != self.clock.turn || mech.loss.is_some() {
                continue;
            }
            let ways = &self.ground.of(mech.motive()).ways;
            let is_open = |hex| {
                ways.is_fit_to_start(hex)
                    || hex == mech.hex && !ways.tiles[ways.start_in(hex)].impassable
            };
            let free = map
                .hexes()
                .filter(|&hex| is_open(hex) && self.occupant(hex, unit).is_none());
            let hex = free.min_by_key(|&hex| {
                (
                    hex != mech.hex && map.tile(hex).depth > 0,
                    hex.distance(mech.hex),
                )
            });
            let mech = &mut self.mechs[unit];
            let Some(hex) = hex else {
                mech.arrives += 1;
                continue;
            };
            let facing = mech.facing;
            (mech.hex, mech.arrives) = (hex, 0);
            self.emit(|| Event::Arrive { unit, hex, facing });
            self.put(unit, ways.places[ways.start_in(hex)]);
        }
    }

    /// The first unit from `first` on that has the choice.
    pub fn next_with_stealth(&self, first: usize) -> Option<usize> {
        (first..self.mechs.len()).find(|&unit| {
            let mech = &self.mechs[unit];
            mech.condition.concealment.heat > 0 && mech.is_active()
        })
    }

    pub fn switch_stealth(&mut self, unit: usize, on: bool) {
        match (std::mem::replace(&mut self.mechs[unit].stealth_on, on), on) {
            (false, true) => self.announce(unit, Status::StealthOn),
            (true, false) => self.announce(unit, Status::StealthOff),
            _ => {}
        }
    }
}
