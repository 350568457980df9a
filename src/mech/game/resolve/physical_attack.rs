//! Declared physical attacks: their rolls, their damage, and the movement that they end in.

use super::damage::HitDirection;
use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::{Facing, Flank, Hex};
use crate::mech::combat::{Blow, MeleeAttack};
use crate::mech::game::event::Event;
use crate::mech::game::referee::Referee;
use crate::mech::rules::Table;
use crate::mech::unit::Loss;

/// A physical attack with all its numbers fixed.
#[derive(Clone)]
pub struct DeclaredBlow {
    unit: usize,
    target: usize,
    /// Where the two stood.
    hexes: (Hex, Hex),
    swing: MeleeAttack,
    hit: bool,
}

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn declared(&self, unit: usize, target: usize, swing: MeleeAttack) -> DeclaredBlow {
        let hexes = (self.mechs[unit].hex, self.mechs[target].hex);
        DeclaredBlow {
            unit,
            target,
            hexes,
            swing,
            hit: false,
        }
    }

    pub fn resolve_blows(&mut self, order: &[usize], blows: &mut [DeclaredBlow]) {
        for blow in blows.iter_mut() {
            blow.hit = self.roll_blow(blow);
        }
        // Nobody moves until every blow has landed.
        for blow in blows.iter() {
            let is_answer = |other: &DeclaredBlow| {
                other.hit
                    && other.swing.blow == Blow::Push
                    && (other.unit, other.target) == (blow.target, blow.unit)
            };
            if blow.swing.blow != Blow::Push || !blows.iter().any(is_answer) {
                self.follow_through(blow);
            }
        }
        for &unit in order {
            if let Some(target) = self.mechs[unit].death_from_above_target() {
                self.come_down(unit, target);
            }
        }
        self.close_phase(order);
    }

    fn roll_blow(&mut self, declared: &DeclaredBlow) -> bool {
        let &DeclaredBlow {
            unit,
            target,
            swing,
            ..
        } = declared;
        let MeleeAttack {
            blow,
            limb,
            target_number,
            damage,
            table,
            flank,
        } = swing;
        let roll = self.dice.two();
        let hit = roll as i8 >= self.rules.set.to_hit(target_number.total());
        self.emit(|| Event::Strike {
            unit,
            target,
            blow,
            limb,
            roll: target_number.rolled(Some(roll), hit),
        });
        self.count(unit, |record| {
            record.physical.add(hit, damage * u16::from(hit))
        });
        if !hit {
            if blow == Blow::Kick {
                self.trigger_roll(unit, PilotingTrigger::MissedKick);
            }
            return false;
        }
        self.clock.last_damage_turn = self.clock.turn;
        let group = if limb.is_some() { u8::MAX } else { 5 };
        self.damage_in_groups(target, damage, group, HitDirection::open(table, flank));
        let [own_tons, target_tons] = [unit, target].map(|mech| u16::from(self.mechs[mech].tons()));
        match blow {
            Blow::Kick => self.trigger_roll(target, PilotingTrigger::Kicked),
            Blow::Push => self.trigger_roll(target, PilotingTrigger::Pushed),
            Blow::Charge => {
                self.damage_in_fives(unit, target_tons.div_ceil(10), Table::Full, Flank::Front);
                self.trigger_roll(unit, PilotingTrigger::Charge);
                self.trigger_roll(target, PilotingTrigger::Charge);
            }
            Blow::DeathFromAbove => {
                self.damage_in_fives(unit, own_tons / 5, Table::Kick, Flank::Front);
                self.trigger_roll(unit, PilotingTrigger::JumpedOnto);
                self.trigger_roll(target, PilotingTrigger::JumpedOn);
            }
            Blow::Punch | Blow::Hatchet | Blow::Sword => {}
        }
        true
    }

    /// The movement that a push, a charge or death from above ends in.
    fn follow_through(&mut self, declared: &DeclaredBlow) {
        let &DeclaredBlow {
            unit,
            target,
            hexes: (from, to),
            hit,
            ..
        } = declared;
        let way = from.bearing_to(to).nearest_facing();
        if (self.mechs[unit].hex, self.mechs[target].hex) != (from, to) {
            return;
        }
        match (declared.swing.blow, hit) {
            (Blow::Push | Blow::Charge, true) => {
                if self.mechs[target].is_alive() && self.can_shove(target, way) {
                    self.shove(target, way);
                }
                self.step_into(unit, way);
            }
            (Blow::Charge, false) if !self.rules.set.charges_by_modifier => {
                let first = if self.dice.one() <= 3 { -1 } else { 1 };
                let _ = self.step_into(unit, way.turned(first))
                    || self.step_into(unit, way.turned(-first));
            }
            (Blow::DeathFromAbove, true) if self.mechs[unit].is_alive() => {
                self.mechs[unit].turn.rams = None;
                self.vacate(unit, target, way, true);
                self.roll_for_landing_site(unit);
            }
            _ => {}
        }
    }

    /// Moves an attacker on by one hex, if that is free and can be entered.
    fn step_into(&mut self, unit: usize, way: Facing) -> bool {
        let (map, mech) = (&self.ground.map, &self.mechs[unit]);
        let to = map.crossing(mech.hex, way).map(|crossing| crossing.to);
        let free =
            to.filter(|&to| mech.is_alive() && !mech.prone && self.occupant(to, unit).is_none());
        free.inspect(|&to| self.displace(unit, to)).is_some()
    }

    /// Drives `target` out of its hex, as nearly straight on as it can go, and puts `unit` there.
    fn vacate(&mut self, unit: usize, target: usize, way: Facing, was_hit: bool) {
        let hex = self.mechs[target].hex;
        // Where a wreck lay, another mech may have been driven since: then it comes down short.
        if self
            .occupant(hex, unit)
            .is_some_and(|other| other != target)
        {
            return;
        }
        // The attacker is in the air, and in nobody's way.
        self.put(unit, hex);
        if !self.mechs[target].is_alive() {
            return;
        }
        let ways = [0, 1, -1, 2, -2, 3].map(|turn| way.turned(turn));
        let is_legal = |&way: &Facing| self.can_shove(target, way);
        let is_safe = |&way: &Facing| {
            let step = self.ground.map.crossing(hex, way);
            step.is_some_and(|step| !step.into_water && self.occupant(step.to, target).is_none())
        };
        // One that dodged picks its own hex.
        let dodge = ways.into_iter().find(is_safe).filter(|_| !was_hit);
        match dodge.or_else(|| ways.into_iter().find(is_legal)) {
            Some(way) => self.shove(target, way),
            None => self.lose(target, Loss::Crushed),
        }
    }

    /// Ends a death from above that did not hit.
    fn come_down(&mut self, unit: usize, target: usize) {
        let (mech, enemy) = (&self.mechs[unit], &self.mechs[target]);
        if !mech.is_alive() {
            return;
        }
        if mech.is_immobile() || enemy.is_alive() && enemy.hex.distance(mech.hex) == 1 {
            return self.miss_from_above(unit, target);
        }
        // Its target has gone, so this is only a jump.
        let hex = enemy.hex;
        self.mechs[unit].turn.rams = None;
        if hex.distance(self.mechs[unit].hex) == 1 && self.occupant(hex, unit).is_none() {
            self.put(unit, hex);
        }
        self.land(unit);
    }

    pub fn miss_from_above(&mut self, unit: usize, target: usize) {
        const LEVELS: u8 = 2;
        self.mechs[unit].turn.rams = None;
        let (from, to) = (self.mechs[unit].hex, self.mechs[target].hex);
        if from.distance(to) == 1 {
            self.vacate(unit, target, from.bearing_to(to).nearest_facing(), false);
        }
        let mech = &self.mechs[unit];
        let depth = self.ground.map.tile(mech.hex).depth;
        self.fall(unit, LEVELS + depth, mech.piloting(), Some(Flank::Rear));
    }
}
