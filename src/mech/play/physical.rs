//! The physical phase: blows, pushes, charges and death from above, all declared before any roll.

use super::damage::Approach;
use super::piloting::Jolt;
use super::{Minds, Play};
use crate::base::game::Observer;
use crate::base::problem::Problem;
use crate::mech::event::{Event, Phase};
use crate::mech::hex::{Facing, Flank, Hex};
use crate::mech::location::Table;
use crate::mech::melee::{Clinch, Swing};
use crate::mech::order::{Blow, Gait, Strike};
use crate::mech::record::Loss;

pub(in crate::mech) struct Declared {
    unit: usize,
    target: usize,
    /// Where the two stood.
    hexes: (Hex, Hex),
    swing: Swing,
    hit: bool,
}

impl<O: Observer<Event>> Play<'_, '_, O> {
    pub(super) fn physical_phase(
        &mut self,
        minds: &mut Minds,
        order: &[usize],
        blows: &mut Vec<Declared>,
    ) -> Result<(), Problem> {
        self.begin(Phase::Physical);
        blows.clear();
        for &unit in order {
            let mech = &self.mechs[unit];
            if let Some(target) = mech.turn.rams {
                self.declare_collision(unit, target.into(), blows);
            } else if mech.is_active()
                && !mech.prone
                && self.view(unit).adjacent_enemies().next().is_some()
            {
                let strike = minds[mech.side].doctrine.strike(&self.view(unit));
                let declared =
                    strike.map_or(Ok(()), |strike| self.declare_strike(unit, strike, blows));
                declared.map_err(|fault| self.illegal(unit, fault))?;
            }
        }
        self.resolve_blows(order, blows);
        Ok(())
    }

    fn resolve_blows(&mut self, order: &[usize], blows: &mut [Declared]) {
        for blow in blows.iter_mut() {
            blow.hit = self.roll_blow(blow);
        }
        // Nobody moves until every blow has landed.
        for blow in blows.iter() {
            let is_answer = |other: &Declared| {
                other.hit
                    && other.swing.blow == Blow::Push
                    && (other.unit, other.target) == (blow.target, blow.unit)
            };
            if blow.swing.blow != Blow::Push || !blows.iter().any(is_answer) {
                self.follow_through(blow);
            }
        }
        for &unit in order {
            if let Some(target) = self.mechs[unit].pounces_on() {
                self.come_down(unit, target);
            }
        }
        self.settle(order);
    }

    fn declared(&self, unit: usize, target: usize, swing: Swing) -> Declared {
        let hexes = (self.mechs[unit].hex, self.mechs[target].hex);
        Declared {
            unit,
            target,
            hexes,
            swing,
            hit: false,
        }
    }

    /// A charge or death from above goes ahead only if both mechs are still fit for it.
    fn declare_collision(&self, unit: usize, target: usize, blows: &mut Vec<Declared>) {
        let mech = &self.mechs[unit];
        let clinch = Clinch::new(&self.ground.map, self.rules.set, mech, &self.mechs[target]);
        let swing = clinch.and_then(|clinch| match mech.turn.gait {
            Gait::Jump => clinch.death_from_above(),
            _ => clinch.charge(),
        });
        if let (Ok(swing), true) = (swing, mech.is_active()) {
            blows.push(self.declared(unit, target, swing));
        }
    }

    fn declare_strike(
        &mut self,
        unit: usize,
        strike: Strike,
        blows: &mut Vec<Declared>,
    ) -> Result<(), &'static str> {
        let Strike {
            blow,
            target,
            limbs,
            called,
        } = strike;
        let enemy = self.mechs.get(target).ok_or("there is no such target")?;
        let clinch = Clinch::new(&self.ground.map, self.rules.set, &self.mechs[unit], enemy)?;
        if blow == Blow::Push {
            blows.push(self.declared(unit, target, clinch.push()?));
            self.mechs[target].turn.is_rammed = true;
            return Ok(());
        }
        if blow != Blow::Punch && limbs.count() > 1 {
            return Err("only punches come in twos");
        }
        for limb in limbs.iter() {
            blows.push(self.declared(unit, target, clinch.swing(blow, limb, called)?));
        }
        Ok(())
    }

    fn roll_blow(&mut self, declared: &Declared) -> bool {
        let &Declared {
            unit,
            target,
            swing,
            ..
        } = declared;
        let Swing {
            blow,
            limb,
            target_number,
            damage,
            table,
            flank,
        } = swing;
        let roll = self.dice.two();
        let hit = roll as i8 >= self.rules.set.to_hit(target_number.total());
        self.tell(|| Event::Strike {
            unit,
            target,
            blow,
            limb,
            roll: target_number.rolled(Some(roll), hit),
        });
        let tally = &mut self.tally(unit).physical;
        tally.shots += 1;
        if !hit {
            if blow == Blow::Kick {
                self.jolt(unit, Jolt::MissedKick);
            }
            return false;
        }
        tally.hits += 1;
        tally.damage += u32::from(damage);
        self.last_blood = self.turn;
        let group = if limb.is_some() { u8::MAX } else { 5 };
        self.scatter(target, damage, group, Approach::open(table, flank));
        let [own_tons, target_tons] = [unit, target].map(|mech| u16::from(self.mechs[mech].tons()));
        match blow {
            Blow::Kick => self.jolt(target, Jolt::Kicked),
            Blow::Push => self.jolt(target, Jolt::Pushed),
            Blow::Charge => {
                self.batter(unit, target_tons.div_ceil(10), Table::Full, Flank::Front);
                self.jolt(unit, Jolt::Charge);
                self.jolt(target, Jolt::Charge);
            }
            Blow::DeathFromAbove => {
                self.batter(unit, own_tons / 5, Table::Kick, Flank::Front);
                self.jolt(unit, Jolt::JumpedOnto);
                self.jolt(target, Jolt::JumpedOn);
            }
            Blow::Punch | Blow::Hatchet | Blow::Sword => {}
        }
        true
    }

    /// The movement that a push, a charge or death from above ends in.
    fn follow_through(&mut self, declared: &Declared) {
        let &Declared {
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
            (Blow::Charge, false) => {
                let first = if self.dice.one() <= 3 { -1 } else { 1 };
                let _ = self.step_into(unit, way.turned(first))
                    || self.step_into(unit, way.turned(-first));
            }
            (Blow::DeathFromAbove, true) if self.mechs[unit].is_alive() => {
                self.mechs[unit].turn.rams = None;
                self.vacate(unit, target, way, true);
                self.keep_footing(unit, false);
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

    pub(super) fn miss_from_above(&mut self, unit: usize, target: usize) {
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
