//! Critical hits: the roll, the slots that it strikes, and what each item does when it is hit.

use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::design::{Item, SlotSet, slots_of};
use crate::mech::equipment::{Family, Joint, Part, Plating, Role, Round};
use crate::mech::game::event::{Check, Event, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Location, TargetNumber, members};
use crate::mech::unit::{Loss, SecondPilot};

/// The slots that a roll on the critical hit table strikes.
fn slots_for(roll: u8) -> u8 {
    (roll.saturating_sub(6) / 2).min(4)
}

impl<O: Observer<Event>> Referee<'_, O> {
    /// The slots of a location that a critical hit can strike.
    pub(super) fn hittable(&self, unit: usize, location: Location) -> SlotSet {
        let mech = &self.mechs[unit];
        match mech.destroyed.has(location) {
            true => 0,
            false => mech.design.hittable & !mech.struck & slots_of(location),
        }
    }

    /// What the mech's structure and armour add comes on top of `modifier`.
    pub fn roll_critical(&mut self, unit: usize, location: Location, modifier: i8) {
        if !self.mechs[unit].is_alive() {
            return;
        }
        let design = self.mechs[unit].design;
        let modifier = modifier
            + design.blueprint.frame.critical_modifier()
            + i8::from(design.plating(location) == Plating::ImpactResistant);
        let roll = self.dice.two().saturating_add_signed(modifier);
        if design.is_vehicle() {
            return self.vehicle_critical(unit, location, roll);
        }
        let blown_off = roll >= 12 && !location.is_torso();
        let slots = if blown_off { 0 } else { slots_for(roll) };
        self.emit(|| Event::CriticalRoll {
            unit,
            location,
            roll,
            slots,
            blown_off,
        });
        if blown_off {
            let root = self.mechs[unit]
                .design
                .with_role(Role::Actuator(Joint::Root))
                .find(|it| it.location == location);
            if !self.component_armour_holds(unit, root.map_or(0, |it| it.slots)) {
                self.destroy(unit, location);
            }
            return;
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
        let slots = slots_for(roll);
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

    /// What a failure of a supercharger does: it is wrecked, and may take the engine with it.
    pub fn strain_engine(&mut self, unit: usize) {
        let (design, location, roll) = (
            self.mechs[unit].design,
            Location::CentreTorso,
            self.dice.two(),
        );
        let slots = slots_for(roll);
        if !self.mechs[unit].is_alive() {
            return;
        }
        if design.is_vehicle() {
            return self.strain_drive(unit, slots);
        }
        self.emit(|| Event::CriticalRoll {
            unit,
            location,
            roll,
            slots,
            blown_off: false,
        });
        let struck = self.mechs[unit].struck;
        let engine = design
            .with_role(Role::Engine)
            .filter(|it| it.location == location && it.slots & struck == 0);
        for item in design
            .with_role(Role::Supercharger)
            .take(1)
            .chain(engine.take(slots.into()))
        {
            self.strike_slot(unit, item.location, item.slots);
        }
    }

    pub fn strike_slots(&mut self, unit: usize, location: Location, count: u8) {
        let first = 12 * location as usize;
        for _ in 0..count {
            let choices = (self.hittable(unit, location) >> first) as u32;
            if choices == 0 || !self.mechs[unit].is_alive() {
                return;
            }
            let mut reactive = (self.reactive_slots(unit, location) >> first) as u32;
            let slot = loop {
                let pick = self.dice.0.below((choices | reactive).count_ones()) as usize;
                let slot = members(choices | reactive).nth(pick).unwrap_or(0);
                if reactive >> slot & 1 == 0 {
                    break Some(slot);
                }
                if self.reactive_armour_explodes(unit, location) {
                    break None;
                }
                reactive &= !(1 << slot);
            };
            if let Some(slot) = slot {
                self.strike_slot(unit, location, 1 << (first + slot));
            }
        }
    }

    fn strike_slot(&mut self, unit: usize, location: Location, slot: SlotSet) {
        let mut items = self.mechs[unit].design.items.iter();
        let item = items
            .find(|item| item.slots & slot != 0)
            .expect("a hittable slot is filled");
        if self.mechs[unit].is_alive() {
            self.emit(|| Event::Critical {
                unit,
                location,
                part: item.part.to_string(),
            });
            if !self.component_armour_holds(unit, slot) {
                self.strike_item(unit, item, location, slot);
            }
        }
    }

    /// Uses up the armour of a slot, if it has any left.
    fn component_armour_holds(&mut self, unit: usize, slot: SlotSet) -> bool {
        let mech = &mut self.mechs[unit];
        let holds = mech.design.armoured & !mech.gear.used & !mech.struck & slot != 0;
        if holds {
            mech.gear.used |= slot;
            self.announce(unit, Status::ComponentArmour);
        }
        holds
    }

    /// The damage with which an item explodes if it is hit now.
    pub(super) fn blast_of(&self, unit: usize, item: &Item) -> u16 {
        let (mech, set) = (&self.mechs[unit], self.rules.set);
        let is_in = |set: u32| set >> item.index & 1 == 1;
        let is_whole =
            item.slots & (mech.struck | mech.gear.used) == 0 && !mech.flooded.has(item.location);
        let unless_capped = |blast: u8, slots: u8| {
            if set.caps_explosions {
                2 * slots
            } else {
                blast
            }
        };
        let discharge = || unless_capped(15, mech.design.mounts[item.index].weapon.slots + 1);
        u16::from(match item.part {
            Part::Ammunition(bin) if is_in(mech.condition.bins) => {
                return u16::from(bin.blast()) * u16::from(mech.shots[item.index]);
            }
            Part::Weapon { weapon, .. } if is_in(mech.condition.mounts) => match weapon.blast {
                _ if is_in(mech.gear.charged) => discharge(),
                _ if is_in(mech.jammed) && !set.jams_are_harmless => weapon.damage[0],
                _ if matches!(weapon.family, Family::MPod | Family::Idle)
                    && (is_in(mech.spent) || !set.pods_explode) =>
                {
                    0
                }
                0 => 0,
                blast => unless_capped(blast, weapon.slots),
            },
            Part::Gear(gear) if is_whole => match gear.role {
                Role::Capacitor if is_in(mech.gear.charged) => discharge(),
                Role::CoolantPod => unless_capped(10, 1),
                Role::PrototypeJumpJet => 10,
                Role::FuelTank => 20,
                _ => 0,
            },
            _ => 0,
        })
    }

    fn strike_item(&mut self, unit: usize, item: &Item, location: Location, slot: SlotSet) {
        let blast = self.blast_of(unit, item);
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
        if let Part::Ammunition(bin) = item.part
            && before.bins >> item.index & 1 == 1
        {
            mech.shots[item.index] = 0;
            mech.turn.inferno_heat += blast.min(30) * u16::from(bin.round == Round::Inferno);
        }
        mech.struck |= slot;
        mech.reassess();
        let now = mech.condition;
        match item.part.role() {
            Some(Role::Cockpit) if mech.gear.second_pilot != SecondPilot::None => {
                mech.gear.second_pilot = SecondPilot::None;
                self.announce(unit, Status::SecondPilotTakesOver);
            }
            Some(Role::Cockpit) => self.lose(unit, Loss::Head),
            Some(Role::Engine)
                if !mech.design.blueprint.engine.is_fusion() && now.engine_hits < 3 =>
            {
                let number = TargetNumber::flat([10, 10, 7][usize::from(now.engine_hits)]);
                if !self.stays_below(unit, Check::Engine, "an engine hit", number) {
                    self.lose(unit, Loss::Engine);
                }
            }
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
