//! Declared physical attacks: their rolls, their damage, and the movement that they end in.

use super::damage::HitDirection;
use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::{Facing, Flank, Hex};
use crate::mech::combat::{Blow, MeleeAttack};
use crate::mech::equipment::{Club, ClubRule, Harm};
use crate::mech::game::event::Event;
use crate::mech::game::referee::Referee;
use crate::mech::rules::vehicle_tables::VehicleCritical;
use crate::mech::rules::{Location, Table};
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
            club,
            ..
        } = swing;
        let rule = club.map_or(ClubRule::None, |(_, club)| club.rule);
        let roll = self.dice.two();
        let hit = roll as i8 >= self.rules.set.to_hit(target_number.total());
        self.emit(|| Event::Strike {
            unit,
            target,
            blow,
            limb,
            club: club.map(|(name, _)| name),
            roll: target_number.rolled(Some(roll), hit),
        });
        self.count(unit, |record| {
            record.physical.add(hit, damage * u16::from(hit))
        });
        if rule == ClubRule::Rebounds && roll == 2 && !hit && self.mechs[unit].is_alive() {
            self.emit(|| Event::Struck {
                unit,
                cause: "its own wrecking ball",
                damage: 4,
            });
            self.damage_in_fives(unit, 4, Table::Full, Flank::Front);
            self.trigger_roll(unit, PilotingTrigger::Pushed);
        }
        if !hit {
            if blow == Blow::Kick {
                self.trigger_roll(unit, PilotingTrigger::MissedKick);
            }
            if rule == ClubRule::Unbalances && self.rules.set.maces_unbalance {
                self.trigger_roll(unit, PilotingTrigger::MissedMace);
            }
            return false;
        }
        self.clock.last_damage_turn = self.clock.turn;
        self.note_hit(unit, target);
        self.land_blow(unit, target, &swing);
        let [own_tons, target_tons] = [unit, target].map(|mech| u16::from(self.mechs[mech].tons()));
        if self.mechs[target].vehicle.is_flying && self.mechs[target].is_alive() {
            self.suffer(
                target,
                Location::Rotor,
                None,
                Some(VehicleCritical::RotorDestroyed),
            );
        }
        match blow {
            Blow::Kick => self.trigger_roll(target, PilotingTrigger::Kicked),
            Blow::Push => self.trigger_roll(target, PilotingTrigger::Pushed),
            Blow::Charge => {
                self.damage_in_fives(unit, target_tons.div_ceil(10), Table::Full, Flank::Front);
                self.roll_for_motive_damage(unit, Flank::Front);
                self.roll_for_motive_damage(target, swing.flank);
                self.trigger_roll(unit, PilotingTrigger::Charge);
                self.trigger_roll(target, PilotingTrigger::Charge);
            }
            Blow::DeathFromAbove => {
                self.damage_in_fives(unit, own_tons / 5, Table::Kick, Flank::Front);
                self.trigger_roll(unit, PilotingTrigger::JumpedOnto);
                self.trigger_roll(target, PilotingTrigger::JumpedOn);
            }

            Blow::Punch | Blow::Hatchet | Blow::Sword | Blow::Club => {}
        }
        true
    }

    /// A limb's blow is one hit, and a collision comes in fives. A lance may pierce with the first.
    fn land_blow(&mut self, unit: usize, target: usize, swing: &MeleeAttack) {
        let (direction, is_sharp) = (
            HitDirection::open(swing.table, swing.flank, Harm::Physical),
            self.rules.set.sharper_lances,
        );
        let first = swing.damage.min(if swing.limb.is_some() {
            u8::MAX.into()
        } else {
            5
        });
        if first == 0 || !self.mechs[target].is_alive() {
            return;
        }
        let (mech, is_lance) = (&self.mechs[unit], |club: Option<(&str, &Club)>| {
            club.is_some_and(|(_, it)| it.rule == ClubRule::Pierces)
        });
        let pierces_on = match swing.blow {
            Blow::Club if is_lance(swing.club) => Some(10 - i8::from(is_sharp)),
            Blow::Charge
                if is_sharp
                    && mech
                        .condition
                        .clubs
                        .iter()
                        .any(|at| is_lance(mech.club(at))) =>
            {
                Some(5)
            }
            _ => None,
        };
        self.mechs[target].turn.shaken.get_or_insert(0);
        if let Some((at, least)) = self.hit(target, first as u8, direction).zip(pierces_on) {
            self.pierce(target, at, swing.flank, least);
        }
        self.damage_in_groups(target, swing.damage - first, 5, direction);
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
            (Blow::Charge, false) if !self.rules.set.missed_charge_stays => {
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
        let mech = &self.mechs[unit];
        let to = self.exit_of(unit, way).map(|crossing| crossing.place());
        let free = to.filter(|&to| {
            mech.is_alive()
                && !mech.prone
                && mech.stuck.is_none()
                && !mech.vehicle.is_stopping
                && self.occupant(to.hex, unit).is_none()
        });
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
        self.put(unit, self.ground.ways.places[self.ground.ways.topmost(hex)]);
        if !self.mechs[target].is_alive() {
            return;
        }
        let ways = [0, 1, -1, 2, -2, 3].map(|turn| way.turned(turn));
        let is_legal = |&way: &Facing| self.can_shove(target, way);
        let is_safe = |&way: &Facing| {
            let step = self.exit_of(target, way);
            step.is_some_and(|step| !step.into_water && self.occupant(step.to, target).is_none())
                && is_legal(&way)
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
            self.put(unit, self.ground.ways.places[self.ground.ways.topmost(hex)]);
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
        let depth = mech.depth(&self.ground.map);
        self.fall(unit, LEVELS + depth, mech.piloting(), Some(Flank::Rear));
    }
}
