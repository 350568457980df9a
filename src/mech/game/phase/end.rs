//! The end phase, and the end of the game.

use crate::base::game::{Observer, Side};
use crate::mech::game::event::{Check, Event, Phase};
use crate::mech::game::referee::Referee;
use crate::mech::rules::Victory;
use crate::mech::unit::{Loss, ThisTurn};

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn end_phase(&mut self, order: &[usize]) {
        self.begin(Phase::End);
        for &unit in order {
            let mech = &self.mechs[unit];
            if mech.condition.life_support_hit && mech.silhouette().is_submerged(&self.ground.map) {
                self.wound(unit, "no life support under water");
            }
            self.try_to_wake(unit);
            let mech = &mut self.mechs[unit];
            let used_masc = mech.turn.masc.is_some();
            mech.masc_step = match used_masc {
                true => mech.masc_step.saturating_add(1),
                false if mech.masc_rested => mech.masc_step.saturating_sub(1),
                false => mech
                    .masc_step
                    .saturating_sub(self.rules.set.masc_first_rest),
            };
            mech.masc_rested = !used_masc;
            mech.turn = ThisTurn::default();
            if mech.is_helpless()
                || self.rules.victory == Victory::Crippled && self.proves_crippled(unit)
            {
                self.lose(unit, Loss::Crippled);
            }
        }
    }

    fn proves_crippled(&mut self, unit: usize) -> bool {
        let mech = &self.mechs[unit];
        if mech.is_crippled() {
            return true;
        }
        if !mech.is_alive() || !mech.may_outlast_its_torso() || mech.outlasts_its_torso {
            return false;
        }
        let passes = self.roll_if_able(unit, Check::FightOn, "a lost side torso", mech.piloting());
        self.mechs[unit].outlasts_its_torso = passes;
        !passes
    }

    /// Whether the turn that has just ended was the last. If so, it gives the result.
    pub fn ends_the_game(&mut self) -> bool {
        let turns = self.clock.turn;
        let (winner, timeout) = match Side::BOTH.map(|side| self.units_left(side) > 0) {
            [true, true] if turns < self.rules.max_turns => return false,
            [true, true] => (None, true),
            [true, false] => (Some(Side::A), false),
            [false, true] => (Some(Side::B), false),
            [false, false] => (None, false),
        };
        if let Some(record) = &mut self.record {
            (record.winner, record.timeout, record.turns) = (winner, timeout, turns);
        }
        self.emit(|| Event::Outcome {
            winner,
            timeout,
            turns,
        });
        true
    }
}
