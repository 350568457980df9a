//! The referee: it borrows a game's state while one order is carried out. Its work is in `phase`
//! and `resolve`; here is what they all use.

use super::event::{Check, Event, Phase, Status};
use super::ground::{GroundDamage, Successor};
use super::record::{Record, UnitRecord};
use crate::base::game::{Observer, Side};
use crate::mech::board::{Hex, MapTables};
use crate::mech::rules::{Dice, Rules, TargetNumber};
use crate::mech::unit::{Loss, Mech};

/// Why an order breaks the rules.
pub(super) type Fault = &'static str;

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub turn: u16,
    pub phase: Phase,
    /// The last turn in which an attack did damage.
    pub last_damage_turn: u16,
}

pub(super) struct Referee<'a, O> {
    pub rules: Rules,
    pub ground: &'a MapTables,
    pub successor: &'a Successor,
    pub ground_damage: &'a mut GroundDamage,
    pub mechs: &'a mut [Mech<'static>],
    pub dice: &'a mut Dice,
    pub clock: &'a mut Clock,
    pub record: Option<&'a mut Record>,
    pub observer: &'a mut O,
    /// The mech in which something is exploding.
    pub exploding: Option<usize>,
}

impl<O: Observer<Event>> Referee<'_, O> {
    /// With those that have yet to arrive.
    pub(super) fn units_left(&self, side: Side) -> usize {
        self.mechs
            .iter()
            .filter(|mech| mech.side == side && mech.loss.is_none())
            .count()
    }

    /// The mech in a hex, other than `unit` itself.
    pub(super) fn occupant(&self, hex: Hex, unit: usize) -> Option<usize> {
        let is_there =
            |mech: &Mech| mech.hex == hex && mech.is_alive() && usize::from(mech.id) != unit;
        self.mechs.iter().position(is_there)
    }

    /// Adds to a unit's statistics, if the game keeps any.
    #[inline(always)]
    pub(super) fn count(&mut self, unit: usize, add: impl FnOnce(&mut UnitRecord)) {
        let mech = &self.mechs[unit];
        if let Some(record) = &mut self.record {
            add(&mut record.sides[mech.side].units[usize::from(mech.rank)]);
        }
    }

    /// Notes who is to be credited if the target is lost. It comes before the hit's damage.
    #[inline(always)]
    pub(super) fn note_hit(&mut self, unit: usize, target: usize) {
        if self.mechs[target].is_alive() && self.mechs[target].side != self.mechs[unit].side {
            self.count(target, |record| record.last_hit_by = Some(unit as u8));
        }
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, event: impl FnOnce() -> Event) {
        self.observer.observe(event);
    }

    pub(super) fn begin(&mut self, phase: Phase) {
        self.clock.phase = phase;
        self.ground_damage.begin_phase();
        self.emit(|| Event::Phase { phase });
    }

    pub(super) fn announce(&mut self, unit: usize, status: Status) {
        self.emit(|| Event::Status { unit, status });
    }

    /// Rolls two dice to meet a target number.
    pub(super) fn check(
        &mut self,
        unit: usize,
        check: Check,
        cause: &'static str,
        number: TargetNumber,
    ) -> bool {
        let roll = self.dice.two();
        self.emit_check(
            unit,
            check,
            cause,
            number,
            Some(roll),
            roll as i8 >= number.total(),
        )
    }

    /// Rolls two dice that must stay below a target number.
    pub(super) fn stays_below(
        &mut self,
        unit: usize,
        check: Check,
        cause: &'static str,
        number: TargetNumber,
    ) -> bool {
        let roll = self.dice.two();
        self.emit_check(
            unit,
            check,
            cause,
            number,
            Some(roll),
            (roll as i8) < number.total(),
        )
    }

    #[inline(always)]
    pub(super) fn emit_check(
        &mut self,
        unit: usize,
        check: Check,
        cause: &'static str,
        number: TargetNumber,
        roll: Option<u8>,
        success: bool,
    ) -> bool {
        self.emit(|| Event::Check {
            unit,
            check,
            cause,
            roll: number.rolled(roll, success),
        });
        success
    }

    pub(super) fn lose(&mut self, unit: usize, cause: Loss) {
        if self.mechs[unit].is_alive() {
            let cause = if self.exploding == Some(unit) {
                Loss::Ammunition
            } else {
                cause
            };
            self.mechs[unit].loss = Some(cause);
            let mut killer = None;
            self.count(unit, |record| {
                (record.loss, killer) = (Some(cause), record.last_hit_by)
            });
            if let Some(killer) = killer.filter(|_| cause != Loss::Withdrawn) {
                self.count(killer.into(), |record| record.kills += 1);
            }
            self.emit(|| Event::Lost { unit, cause });
        }
    }
}
