//! Switching stealth armour on or off, which comes before initiative.

use crate::base::game::Observer;
use crate::mech::game::event::{Event, Status};
use crate::mech::game::referee::Referee;

impl<O: Observer<Event>> Referee<'_, O> {
    /// The first unit from `first` on that has the choice.
    pub fn next_with_stealth(&self, first: usize) -> Option<usize> {
        (first..self.mechs.len()).find(|&unit| {
            let mech = &self.mechs[unit];
            mech.design.stealth && mech.condition.ecm && mech.is_active()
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
