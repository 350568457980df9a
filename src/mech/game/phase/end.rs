//! The end phase, and the end of the game.

use crate::base::game::{Observer, Side};
use crate::mech::board::Flank;
use crate::mech::design::Engine;
use crate::mech::equipment::Frame;
use crate::mech::game::event::{Check, Event, Phase, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Reason, Table, TargetNumber, Victory};
use crate::mech::unit::{Loss, ThisTurn};

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn end_phase(&mut self, order: &[usize]) {
        self.begin(Phase::End);
        if self.mechs.iter().any(|mech| {
            mech.design.blueprint.frame == Frame::Industrial
                || mech.design.blueprint.engine == Engine::Ice
        }) {
            order
                .iter()
                .for_each(|&unit| self.test_industrial_parts(unit));
            self.end_phase_rolls(order);
        }
        if !self.ground.is_basic {
            order.iter().for_each(|&unit| self.endure_ground(unit));
            self.close_phase(order);
        }
        for &unit in order {
            let mech = &self.mechs[unit];
            if mech.condition.life_support_hit && mech.silhouette().is_submerged(&self.ground.map) {
                self.wound(unit, "no life support under water");
            }
            self.try_to_wake(unit);
            let mech = &mut self.mechs[unit];
            let used_masc = mech.turn.boosters.is_some();
            mech.masc_step = match used_masc {
                true => mech.masc_step.saturating_add(1),
                false if mech.masc_rested => mech.masc_step.saturating_sub(1),
                false => mech
                    .masc_step
                    .saturating_sub(self.rules.set.masc_first_rest),
            };
            mech.masc_rested = !used_masc;
            let gear = &mut mech.gear;
            gear.radical_step = if mech.turn.uses_radical_sinks {
                gear.radical_step.saturating_add(1)
            } else {
                gear.radical_step.saturating_sub(1)
            };
            gear.interference = gear.interference.saturating_sub(1);
            if gear.resting | mech.turn.pulsed != 0 {
                gear.resting = mech.turn.pulsed;
                mech.count_ready();
            }
            mech.turn = ThisTurn {
                stance: mech.resting_stance(),
                ..ThisTurn::default()
            };
            if mech.vehicle.stunned > 0 {
                mech.vehicle.stunned -= 1;
                mech.reassess();
            }
            if mech.is_helpless()
                || self.rules.victory == Victory::Crippled && self.proves_crippled(unit)
            {
                self.lose(unit, Loss::Crippled);
            } else if self.mechs[unit].home.is_some() {
                self.test_withdrawal(unit);
            }
        }
    }

    /// A crippled unit must leave, and one that cannot is abandoned.
    fn test_withdrawal(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        if mech.is_alive() && !mech.is_withdrawing && self.proves_crippled(unit) {
            self.mechs[unit].is_withdrawing = true;
            self.announce(unit, Status::Withdrawing);
        }
        if self.mechs[unit].is_withdrawing && self.mechs[unit].is_stranded() {
            self.lose(unit, Loss::Crippled);
        }
    }

    /// What a turn does to an industrial frame, and to a combustion engine.
    fn test_industrial_parts(&mut self, unit: usize) {
        let (mech, plan) = (&self.mechs[unit], &self.mechs[unit].design.blueprint);
        if let Some(modifier) = mech
            .turn
            .shaken
            .filter(|_| plan.frame == Frame::Industrial && mech.is_alive())
        {
            let location = Table::Full.location(Flank::Front, self.dice.two(), plan.quad);
            if !mech.destroyed.has(location) {
                self.roll_critical(unit, location, modifier as i8);
            }
        }
        let mech = &mut self.mechs[unit];
        if plan.engine != Engine::Ice || !mech.is_alive() {
            return;
        }
        let is_choked =
            mech.silhouette().is_submerged(&self.ground.map) && !mech.condition.is_sealed;
        let number = TargetNumber::new(Reason::Piloting, mech.skill.piloting as i8);
        let may_restart =
            mech.gear.stalled && mech.gear.held_off == 0 && mech.unconscious_since.is_none();
        if std::mem::replace(&mut mech.gear.was_submerged, is_choked) && is_choked {
            self.lose(unit, Loss::Flooded);
        } else if may_restart && self.check(unit, Check::Stall, "a stalled engine", number) {
            (self.mechs[unit].gear.stalled, self.mechs[unit].shut_down) = (false, false);
            self.announce(unit, Status::Restarted);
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
