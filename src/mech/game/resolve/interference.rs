//! TSEMP cannon, which do no damage but upset a unit's electronics.

use crate::base::game::Observer;
use crate::mech::design::Engine;
use crate::mech::equipment::Frame;
use crate::mech::game::event::{Check, Event, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Reason, TargetNumber};

/// The effects last through the next turn, which is two ends of turn away.
const TURNS: u8 = 2;

impl<O: Observer<Event>> Referee<'_, O> {
    /// What firing one costs its owner.
    pub(super) fn suffer_own_pulse(&mut self, unit: usize, mount: u8) {
        let mech = &mut self.mechs[unit];
        mech.turn.pulsed |= 1 << mount;
        mech.gear.interference = TURNS;
    }

    pub(super) fn pulse(&mut self, unit: usize) {
        let mech = &mut self.mechs[unit];
        if !mech.is_alive() {
            return;
        }
        let plan = &mech.design.blueprint;
        let hardiness = 2 * i8::from(plan.tons >= 100) + i8::from(plan.engine == Engine::Ice)
            - i8::from(plan.frame == Frame::Industrial);
        let number = TargetNumber::flat(7)
            .and(Reason::Equipment, hardiness)
            .and(Reason::Interference, -(mech.turn.pulses.min(4) as i8));
        mech.turn.pulses += 1;
        let roll = self.dice.two();
        let margin = roll as i8 - number.total();
        self.emit_check(
            unit,
            Check::Pulse,
            "a TSEMP hit",
            number,
            Some(roll),
            margin < 0,
        );
        let mech = &mut self.mechs[unit];
        match margin {
            ..0 => {}
            0..2 => {
                mech.gear.interference = TURNS;
                self.announce(unit, Status::Interference);
            }
            2.. => {
                mech.switch_off();
                mech.gear.held_off = TURNS;
                self.announce(unit, Status::Stalled);
                if self.mechs[unit].design.is_vehicle() {
                    self.slow(unit, 0);
                }
            }
        }
    }
}
