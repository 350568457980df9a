//! The end phase, and the end of the game.

use crate::base::game::{Observer, Side};
use crate::mech::game::event::{Event, Phase};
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
                false => mech
                    .masc_step
                    .saturating_sub(2 - u8::from(mech.masc_rested)),
            };
            mech.masc_rested = !used_masc;
            mech.turn = ThisTurn::default();
            if self.rules.victory == Victory::Crippled && mech.is_crippled() {
                self.lose(unit, Loss::Crippled);
            }
        }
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
