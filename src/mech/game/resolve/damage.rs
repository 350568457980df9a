//! Damage: hit locations, armour and structure, critical hits, explosions and flooding.

use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::Flank;
use crate::mech::design::{Item, SlotSet, slots_of};
use crate::mech::equipment::{Part, Role};
use crate::mech::game::event::{Check, Event};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Location, Locations, Table, TargetNumber, members};
use crate::mech::unit::Loss;

/// How a hit comes in.
#[derive(Clone, Copy)]
pub struct HitDirection {
    pub table: Table,
    pub flank: Flank,
    /// A hit on one of these strikes cover.
    pub covered: Locations,
    pub aim: Option<Location>,
}

impl HitDirection {
    pub fn open(table: Table, flank: Flank) -> HitDirection {
        HitDirection {
            table,
            flank,
            covered: Locations::NONE,
            aim: None,
        }
    }
}

impl<O: Observer<Event>> Referee<'_, O> {
    /// Damage in groups of five.
    pub fn damage_in_fives(&mut self, unit: usize, damage: u16, table: Table, flank: Flank) {
        self.damage_in_groups(unit, damage, 5, HitDirection::open(table, flank));
    }

    /// Damage in groups, each to its own location. Gives what did not strike cover.
    #[inline]
    pub fn damage_in_groups(
        &mut self,
        unit: usize,
        total: u16,
        group: u8,
        direction: HitDirection,
    ) -> u16 {
        let (mut left, mut delivered) = (total, total);
        // A wreck's locations no longer matter, but what hits it still counts as delivered.
        while left > 0 && self.mechs[unit].is_alive() {
            let damage = left.min(group.into());
            left -= damage;
            if self.hit(unit, damage as u8, direction).is_none() {
                delivered -= damage;
            }
        }
        delivered
    }

    /// One hit. Gives its location, unless it struck cover.
    pub fn hit(&mut self, unit: usize, damage: u8, direction: HitDirection) -> Option<Location> {
        let HitDirection {
            table,
            flank,
            covered,
            aim,
        } = direction;
        let (roll, location) = match aim.filter(|_| self.finds_mark(unit)) {
            Some(location) => (None, location),
            None => {
                let roll = if table == Table::Full {
                    self.dice.two()
                } else {
                    self.dice.one()
                };
                (
                    Some(roll),
                    table.location(flank, roll, self.mechs[unit].design.is_quad()),
                )
            }
        };
        let covered = covered.has(location);
        self.emit(|| Event::Hit {
            unit,
            table,
            flank,
            roll,
            location,
            damage,
            covered,
        });
        if covered {
            return None;
        }
        if damage > 0 {
            if location == Location::Head {
                self.wound(unit, "a hit on the head");
            }
            self.damage(unit, location, flank == Flank::Rear, damage);
            if table == Table::Full && roll == Some(2) {
                self.roll_critical(unit, location);
            }
        }
        Some(location)
    }

    fn finds_mark(&mut self, unit: usize) -> bool {
        let roll = self.dice.two();
        self.emit_check(
            unit,
            Check::Aim,
            "an aimed shot",
            TargetNumber::flat(6),
            Some(roll),
            (6..=8).contains(&roll),
        )
    }

    pub fn damage(&mut self, unit: usize, first: Location, rear: bool, mut left: u8) {
        let mech = &mut self.mechs[unit];
        mech.phase.damage = mech.phase.damage.saturating_add(left.into());
        let mut next = Some(first);
        while let Some(location) = next.filter(|_| left > 0 && self.mechs[unit].is_alive()) {
            next = location.inward();
            let mech = &self.mechs[unit];
            if mech.destroyed.has(location) {
                continue;
            }
            let armour = left.min(mech.armour.at(location, rear));
            let structure = (left - armour).min(mech.structure[location]);
            left -= armour + structure;
            self.strip(unit, location, rear, armour, structure);
            if structure > 0 {
                self.breach(unit, location, true);
            }
            if self.mechs[unit].submerged(&self.ground.map).has(location) {
                self.test_seals(unit, location);
            }
        }
    }

    #[inline]
    fn strip(&mut self, unit: usize, location: Location, rear: bool, armour: u8, structure: u8) {
        let mech = &mut self.mechs[unit];
        *mech.armour.at_mut(location, rear) -= armour;
        mech.structure[location] -= structure;
        let (armour_left, structure_left) =
            (mech.armour.at(location, rear), mech.structure[location]);
        self.count(unit, |record| {
            record.damage_taken += u32::from(armour + structure)
        });
        let rear = rear && location.is_torso();
        self.emit(|| Event::Damage {
            unit,
            location,
            rear,
            armour,
            structure,
            armour_left,
            structure_left,
        });
    }

    /// What follows a loss of structure: a critical roll, and perhaps the location's end.
    fn breach(&mut self, unit: usize, location: Location, is_critical: bool) {
        let mech = &self.mechs[unit];
        let is_doomed = mech.structure[location] == 0;
        // In a doomed location only an explosion still matters, and in a vital one not even that.
        let is_explosive =
            |item: &Item| item.slots & slots_of(location) != 0 && item.part.is_explosive();
        let matters =
            !is_doomed || location.inward().is_some() && mech.design.items.iter().any(is_explosive);
        if is_critical && matters {
            self.roll_critical(unit, location);
        }
        if is_doomed {
            self.destroy(unit, location);
        }
    }

    /// The slots of a location that a critical hit can strike.
    fn hittable(&self, unit: usize, location: Location) -> SlotSet {
        let mech = &self.mechs[unit];
        match mech.destroyed.has(location) {
            true => 0,
            false => mech.design.hittable & !mech.struck & slots_of(location),
        }
    }

    fn roll_critical(&mut self, unit: usize, location: Location) {
        if !self.mechs[unit].is_alive() {
            return;
        }
        let roll = self.dice.two();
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
        let (before, is_dry) = (mech.condition, !mech.flooded.has(location));
        let blast = match item.part {
            Part::Ammunition(bin) if before.bins >> item.index & 1 == 1 => {
                u16::from(bin.blast()) * u16::from(std::mem::take(&mut mech.shots[item.index]))
            }
            Part::Weapon { weapon, .. } if before.mounts >> item.index & 1 == 1 => {
                let is_jammed = mech.jammed >> item.index & 1 == 1;
                if is_jammed {
                    weapon.damage[0]
                } else {
                    weapon.blast
                }
                .into()
            }
            _ => 0,
        };
        mech.struck |= slot;
        mech.phase.opened |= location;
        mech.reassess(self.rules.set);
        let now = mech.condition;
        match item.part.role() {
            Some(Role::Cockpit) => self.lose(unit, Loss::Head),
            Some(Role::Gyro) if now.gyro_damage == 2 => mech.phase.falls_automatically = true,
            Some(Role::Gyro) if now.gyro_damage == 0 && !self.rules.set.rolls_for_any_gyro_hit => {}
            Some(Role::Gyro) => self.trigger_roll(unit, PilotingTrigger::Gyro),
            Some(Role::Actuator(_)) if mech.design.legs.has(location) && is_dry => {
                self.trigger_roll(unit, PilotingTrigger::Leg)
            }
            _ => self.check_engine(unit),
        }
        if blast > 0 {
            self.explode(unit, item.part, location, blast);
        }
    }

    fn check_engine(&mut self, unit: usize) {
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

    fn explode(&mut self, unit: usize, part: Part, first: Location, damage: u16) {
        self.emit(|| Event::Explosion {
            unit,
            location: first,
            part: part.to_string(),
            damage,
        });
        let outer = self.exploding.replace(unit);
        let (mut next, mut left) = (Some(first), damage);
        while let Some(location) = next.filter(|_| left > 0 && self.mechs[unit].is_alive()) {
            next = location.inward();
            let mech = &self.mechs[unit];
            let design = mech.design;
            if mech.destroyed.has(location) {
                continue;
            }
            let is_vented = design.case_ii.has(location);
            let structure = if is_vented { 1 } else { left }.min(mech.structure[location].into());
            // CASE II blows the rest out through the rear armour, or up to half a limb's.
            let outlet = match location.is_torso() {
                true => u8::MAX,
                false => design.blueprint.armour.at(location, true).div_ceil(2),
            };
            let outlet = outlet.min(mech.armour.at(location, true)) * u8::from(is_vented);
            let armour = (left - structure).min(outlet.into());
            left = if is_vented || design.case.has(location) {
                0
            } else {
                left - structure
            };
            self.mechs[unit].phase.damage += armour + structure;
            self.strip(unit, location, is_vented, armour as u8, structure as u8);
            let is_spared =
                is_vented && self.check(unit, Check::Vent, "CASE II", TargetNumber::flat(8));
            self.breach(unit, location, structure > 0 && !is_spared);
        }
        self.wound(unit, "an explosion");
        self.wound(unit, "an explosion");
        self.exploding = outer;
    }

    fn destroy(&mut self, unit: usize, location: Location) {
        if self.mechs[unit].destroyed.has(location) {
            return;
        }
        let had_slots = self.hittable(unit, location) != 0;
        let mech = &mut self.mechs[unit];
        if had_slots {
            mech.phase.opened |= location;
        }
        *mech.armour.at_mut(location, false) = 0;
        *mech.armour.at_mut(location, true) = 0;
        mech.structure[location] = 0;
        mech.pods = mech.pods.without(location.into());
        self.disable_location(unit, location, false);
        if let Some(arm) = location.arm() {
            self.destroy(unit, arm);
        }
    }

    /// Stops all that a destroyed or flooded location holds.
    fn disable_location(&mut self, unit: usize, location: Location, flooded: bool) {
        let mech = &mut self.mechs[unit];
        let before = mech.condition;
        *if flooded {
            &mut mech.flooded
        } else {
            &mut mech.destroyed
        } |= location;
        mech.reassess(self.rules.set);
        let now = mech.condition;
        mech.phase.falls_automatically |= now.lost_legs > before.lost_legs;
        if now.hip_hits > before.hip_hits {
            self.trigger_roll(unit, PilotingTrigger::Leg);
        }
        self.emit(|| Event::LocationLost {
            unit,
            location,
            flooded,
        });
        match location {
            Location::Head | Location::CentreTorso if flooded => self.lose(unit, Loss::Flooded),
            Location::Head => self.lose(unit, Loss::Head),
            Location::CentreTorso => self.lose(unit, Loss::CentreTorso),
            _ => self.check_engine(unit),
        }
    }

    fn is_bare(&self, unit: usize, location: Location) -> bool {
        [false, true]
            .iter()
            .any(|&rear| self.mechs[unit].armour.at(location, rear) == 0)
    }

    #[inline]
    pub fn flood_bare_locations(&mut self, unit: usize) {
        for location in self.mechs[unit].submerged(&self.ground.map).iter() {
            if self.is_bare(unit, location) {
                self.flood(unit, location);
            }
        }
    }

    /// After damage to a location that is under water.
    fn test_seals(&mut self, unit: usize, location: Location) {
        const BREACH: i8 = 10;
        let mech = &self.mechs[unit];
        if mech.gone().has(location) || !mech.is_alive() {
            return;
        }
        let holds = !self.is_bare(unit, location) && {
            let (roll, number) = (self.dice.two(), TargetNumber::flat(BREACH));
            self.emit_check(
                unit,
                Check::Seal,
                "damage under water",
                number,
                Some(roll),
                (roll as i8) < BREACH,
            )
        };
        if !holds {
            self.flood(unit, location);
        }
    }

    fn flood(&mut self, unit: usize, location: Location) {
        let mech = &self.mechs[unit];
        if mech.is_alive() && !mech.gone().has(location) {
            self.disable_location(unit, location, true);
            if let Some(arm) = location.arm() {
                self.flood(unit, arm);
            }
        }
    }
}
