//! Critical hits: the roll, the slots that it strikes, and what each item does when it is hit.

use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::design::{Item, SlotSet, slots_of};
use crate::mech::equipment::{Part, Role};
use crate::mech::game::event::Event;
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Location, members};
use crate::mech::unit::Loss;

impl<O: Observer<Event>> Referee<'_, O> {
    /// The slots of a location that a critical hit can strike.
    pub(super) fn hittable(&self, unit: usize, location: Location) -> SlotSet {
        let mech = &self.mechs[unit];
        match mech.destroyed.has(location) {
            true => 0,
            false => mech.design.hittable & !mech.struck & slots_of(location),
        }
    }

    pub(super) fn roll_critical(&mut self, unit: usize, location: Location, lowered_by: u8) {
        if !self.mechs[unit].is_alive() {
            return;
        }
        let roll = self.dice.two() - lowered_by;
        let blown_off = roll == 12 && !location.is_torso();
        let slots = if blown_off {
            0
        } else {
            roll.saturating_sub(6) / 2
        };
        self.emit(|| Event::CriticalRoll {
            unit,
            location,
            roll,
            slots,
            blown_off,
        });
        if blown_off {
            return self.destroy(unit, location);
        }
        let mech = &self.mechs[unit];
        let is_doomed = |at| mech.structure[at] == 0 && !mech.destroyed.has(at);
        let was_empty =
            |at| self.hittable(unit, at) == 0 && !mech.phase.opened.has(at) && !is_doomed(at);
        let mut inward = std::iter::successors(Some(location), |at| at.inward());
        if let Some(location) = inward.find(|&at| !was_empty(at)) {
            self.strike_slots(unit, location, slots);
        }
    }

    /// What a failure of MASC does.
    pub fn strain_legs(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        if !self.rules.set.masc_harms_one_leg {
            return mech
                .design
                .legs
                .iter()
                .for_each(|leg| self.strike_slots(unit, leg, 1));
        }
        let (legs, roll) = (mech.design.legs.without(mech.destroyed), self.dice.two());
        let slots = roll.saturating_sub(6) / 2;
        if let Some(location) = legs
            .iter()
            .nth(self.dice.0.below(legs.count().into()) as usize)
        {
            self.emit(|| Event::CriticalRoll {
                unit,
                location,
                roll,
                slots,
                blown_off: false,
            });
            self.strike_slots(unit, location, slots);
        }
    }

    pub fn strike_slots(&mut self, unit: usize, location: Location, count: u8) {
        let first = 12 * location as usize;
        for _ in 0..count {
            let choices = (self.hittable(unit, location) >> first) as u32;
            if choices == 0 || !self.mechs[unit].is_alive() {
                return;
            }
            let pick = self.dice.0.below(choices.count_ones()) as usize;
            let slot: SlotSet = 1 << (first + members(choices).nth(pick).unwrap_or(0));
            let mut items = self.mechs[unit].design.items.iter();
            let item = items
                .find(|item| item.slots & slot != 0)
                .expect("a hittable slot is filled");
            self.emit(|| Event::Critical {
                unit,
                location,
                part: item.part.to_string(),
            });
            self.strike_item(unit, item, location, slot);
        }
    }

    fn strike_item(&mut self, unit: usize, item: &Item, location: Location, slot: SlotSet) {
        let mech = &mut self.mechs[unit];
        let (before, is_dry, set) = (mech.condition, !mech.flooded.has(location), self.rules.set);
        mech.phase.opened |= location;
        if let Part::Weapon { weapon, .. } = item.part
            && mech.design.survives_a_hit(weapon)
            && item.slots == slot
            && mech.grazed >> item.index & 1 == 0
        {
            return mech.grazed |= 1 << item.index;
        }
        let blast = match item.part {
            Part::Ammunition(bin) if before.bins >> item.index & 1 == 1 => {
                u16::from(bin.blast()) * u16::from(std::mem::take(&mut mech.shots[item.index]))
            }
            Part::Weapon { weapon, .. } if before.mounts >> item.index & 1 == 1 => {
                let is_jammed = mech.jammed >> item.index & 1 == 1;
                u16::from(match weapon.blast {
                    _ if is_jammed && !set.jams_are_harmless => weapon.damage[0],
                    1.. if set.caps_explosions => 2 * weapon.slots,
                    blast => blast,
                })
            }
            _ => 0,
        };
        mech.struck |= slot;
        mech.reassess(self.rules.set);
        let now = mech.condition;
        match item.part.role() {
            Some(Role::Cockpit) => self.lose(unit, Loss::Head),
            Some(Role::Gyro) if now.gyro_damage == 2 => mech.phase.falls_automatically = true,
            Some(Role::Gyro) if now.gyro_damage == 0 && !self.rules.set.rolls_for_any_gyro_hit => {}
            Some(Role::Gyro) => self.trigger_roll(unit, PilotingTrigger::Gyro),
            Some(Role::Actuator(_)) if mech.design.legs.has(location) && is_dry => {
                // A hit that adds nothing to its rolls, such as one on a foot, calls for none.
                let is_new = now.balance.actuators > before.balance.actuators
                    && !mech.phase.shaken_legs.has(location);
                if is_new || !set.milder_leg_damage {
                    mech.phase.shaken_legs |= location;
                    self.trigger_roll(unit, PilotingTrigger::Leg);
                }
            }
            _ => self.check_engine(unit),
        }
        if blast > 0 {
            self.explode(unit, item.part, location, blast);
        }
    }

    pub(super) fn check_engine(&mut self, unit: usize) {
        if self.mechs[unit].condition.engine_hits >= 3 {
            self.lose(unit, Loss::Engine);
        }
    }

    /// Blows up one bin, as heat may.
    pub fn cook_off(&mut self, unit: usize, bin: usize) {
        let is_bin = |item: &&Item| matches!(item.part, Part::Ammunition(_)) && item.index == bin;
        let item = self.mechs[unit]
            .design
            .items
            .iter()
            .find(is_bin)
            .expect("a bin is an item");
        self.strike_item(unit, item, item.location, item.slots);
    }
}
