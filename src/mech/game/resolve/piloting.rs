//! Piloting rolls, falls, and wounds to the pilot.

use super::hazards::Entry;
use crate::base::game::Observer;
use crate::mech::board::{Flank, Gait, Motive, Place};
use crate::mech::design::Engine;
use crate::mech::game::event::{Check, Event, Phase, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Reason, Table, TargetNumber};
use crate::mech::unit::{Loss, SecondPilot, ThisPhase};

/// For one to five wounds. The sixth kills.
const STAYS_AWAKE: [i8; 5] = [3, 5, 7, 10, 11];

/// The side that a unit lands on, by one die.
pub(super) const FALL_FLANKS: [Flank; 6] = [
    Flank::Front,
    Flank::Right,
    Flank::Right,
    Flank::Rear,
    Flank::Left,
    Flank::Left,
];

/// An event that calls for a piloting roll at the end of the phase.
#[derive(Clone, Copy)]
pub enum PilotingTrigger {
    HeavyDamage,
    Gyro,
    Leg,
    Kicked,
    MissedKick,
    Pushed,
    Charge,
    JumpedOn,
    JumpedOnto,
    Recoil,
    MissedMace,
    /// A vehicle makes no such rolls, but its damage may stop it, sink it or bring it down.
    Vehicle,
}

/// For each [`PilotingTrigger`], its name and what it adds to all the rolls of its phase. What a
/// death from above adds depends on the rule set.
const TRIGGERS: [(&str, Reason, i8); 12] = [
    ("20 damage", Reason::HeavyDamage, 1),
    ("a gyro hit", Reason::Gyro, 0),
    ("a leg actuator hit", Reason::Actuators, 0),
    ("being kicked", Reason::Collision, 0),
    ("a missed kick", Reason::Collision, 0),
    ("being pushed", Reason::Collision, 0),
    ("a charge", Reason::Collision, 2),
    ("being jumped on", Reason::Collision, 2),
    ("death from above", Reason::Collision, 0),
    ("recoil", Reason::Recoil, 0),
    ("a missed mace", Reason::Collision, 2),
    ("", Reason::Base, 0),
];

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn trigger_roll(&mut self, unit: usize, trigger_roll: PilotingTrigger) {
        let count = &mut self.mechs[unit].phase.triggers[trigger_roll as usize];
        *count = count.saturating_add(1);
    }

    /// Ends a phase for these mechs, with the rolls that waited for it.
    #[inline]
    pub fn end_phase_rolls(&mut self, units: &[usize]) {
        // One mech's fall may shove another whose rolls were already made.
        while let Some(&unit) = units
            .iter()
            .find(|&&unit| self.mechs[unit].phase.must_roll())
        {
            self.roll_triggered(unit);
            self.mechs[unit].phase = ThisPhase::default();
        }
        for &unit in units {
            self.mechs[unit].phase = ThisPhase::default();
        }
    }

    /// The last rolls of the fire, physical and heat phases.
    #[inline]
    pub fn close_phase(&mut self, units: &[usize]) {
        self.settle_ground();
        self.end_phase_rolls(units);
        // A fall may have damaged the ground, and what then gives way may fell another.
        while self.settle_ground() {
            self.end_phase_rolls(units);
        }
        for &unit in units {
            if std::mem::take(&mut self.mechs[unit].turn.owes_consciousness_roll) {
                self.roll_to_stay_awake(unit);
            }
        }
    }

    fn roll_triggered(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        if mech.design.is_vehicle() {
            return self.settle_vehicle(unit);
        }
        let mut triggers = mech.phase.triggers;
        triggers[PilotingTrigger::HeavyDamage as usize] =
            (mech.phase.damage >= ThisPhase::HEAVY_DAMAGE).into();
        let mut number = mech.piloting();
        for (count, (_, reason, modifier)) in triggers.into_iter().zip(TRIGGERS) {
            number.add(reason, modifier * count.min(2) as i8);
        }
        if triggers[PilotingTrigger::JumpedOnto as usize] > 0 {
            number.add(Reason::Collision, self.rules.set.landing_on_enemy_modifier);
        }
        if mech.phase.falls_automatically && mech.is_alive() && !mech.prone {
            return self.fail_piloting_roll(unit, number);
        }
        let recoil = match mech.tons() {
            ..=35 => 2,
            36..=55 => 1,
            56..=75 => 0,
            76.. => -1,
        };
        for (place, (cause, ..)) in TRIGGERS.into_iter().enumerate() {
            let own = if place == PilotingTrigger::Recoil as usize {
                recoil
            } else {
                0
            };
            for _ in 0..triggers[place] {
                self.piloting_roll(unit, cause, number.and(Reason::Recoil, own));
            }
        }
    }

    /// A piloting roll, and the fall if it fails. Says whether the mech is still on its feet.
    pub fn piloting_roll(
        &mut self,
        unit: usize,
        cause: &'static str,
        number: TargetNumber,
    ) -> bool {
        let mech = &self.mechs[unit];
        if mech.prone || !mech.is_alive() {
            return false;
        }
        if mech.design.is_vehicle() {
            return true;
        }
        let number = self.on_this_ground(unit, number);
        let stands = self.roll_if_able(unit, Check::Piloting, cause, number);
        if !stands {
            self.fail_piloting_roll(unit, number);
        }
        stands
    }

    /// A roll that only a pilot who is awake in a running mech can make.
    pub fn roll_if_able(
        &mut self,
        unit: usize,
        check: Check,
        cause: &'static str,
        number: TargetNumber,
    ) -> bool {
        match self.mechs[unit].is_sitting_target() {
            true => self.emit_check(unit, check, cause, number, None, false),
            false => self.check(unit, check, cause, number),
        }
    }

    fn fail_piloting_roll(&mut self, unit: usize, number: TargetNumber) {
        match self.mechs[unit].death_from_above_target() {
            Some(target) => self.miss_from_above(unit, target),
            None => self.fall(unit, 0, number, None),
        }
    }

    /// The rolls at the end of a jump.
    pub fn land(&mut self, unit: usize) {
        for roll in 0..self.mechs[unit].rolls_after(Gait::Jump) {
            let mech = &self.mechs[unit];
            let gyro = mech.condition.balance.landing_modifier * i8::from(roll == 0);
            self.piloting_roll(
                unit,
                "landing while damaged",
                mech.piloting().and(Reason::Gyro, gyro),
            );
        }
        self.roll_for_landing_site(unit);
    }

    pub fn roll_for_landing_site(&mut self, unit: usize) {
        self.meet_hazards(unit, Entry::Jump);
        let in_rubble = self.mechs[unit].tile(&self.ground.map).rubble;
        self.roll_for_terrain(
            unit,
            in_rubble && self.rules.set.rolls_for_landing_in_rubble,
        );
    }

    /// The rolls for the water or the rubble that a mech has just entered.
    pub fn roll_for_terrain(&mut self, unit: usize, on_rubble: bool) -> bool {
        self.enter_terrain(unit, on_rubble, false)
    }

    /// The same, but one that `wades` needs no roll for water.
    pub fn enter_terrain(&mut self, unit: usize, on_rubble: bool, wades: bool) -> bool {
        let depth = self.mechs[unit].depth(&self.ground.map);
        if depth > 0 && self.mechs[unit].design.is_vehicle() {
            self.lose(unit, Loss::Flooded);
        } else if depth > 0 {
            self.flood_bare_locations(unit);
            let mech = &self.mechs[unit];
            let water = (depth.min(3) as i8 - 2) * i8::from(!self.rules.set.eases_terrain);
            let number = mech.piloting().and(Reason::Water, water);
            match mech.phase.falls_automatically {
                true => self.end_phase_rolls(&[unit]),
                false if wades => {}
                false => drop(self.piloting_roll(unit, "entering water", number)),
            }
        }
        if on_rubble {
            self.piloting_roll(unit, "entering rubble", self.mechs[unit].piloting());
        }
        !self.mechs[unit].prone && self.mechs[unit].is_alive()
    }

    /// A unit falls this many levels, to the floor of its hex or to the water that it rides on.
    pub(super) fn fall_from(&mut self, unit: usize, levels: u8) {
        let (mech, tile) = (
            &self.mechs[unit],
            self.ground.map.tile(self.mechs[unit].hex),
        );
        if !mech.is_alive() {
            return;
        }
        let elevation = tile.depth * u8::from(mech.motive() == Motive::Hover);
        self.put(
            unit,
            Place {
                hex: mech.hex,
                elevation,
            },
        );
        self.land_hard(unit, levels.saturating_sub(elevation));
    }

    /// The fall of a unit that is already where it ends.
    pub(super) fn land_hard(&mut self, unit: usize, levels: u8) {
        match self.mechs[unit].design.is_vehicle() {
            true => self.hit_the_ground(unit, "the fall", levels, None),
            false => self.fall(unit, levels, self.mechs[unit].piloting(), None),
        }
    }

    /// A fall into the hex where the mech is. `number` is that of the roll that it failed.
    pub fn fall(&mut self, unit: usize, levels: u8, number: TargetNumber, flank: Option<Flank>) {
        let roll = flank.is_none().then(|| self.dice.one());
        let is_simple = self.rules.set.simple_falls;
        let spin = roll.filter(|_| !is_simple).map_or(0, |roll| roll - 1);
        let flank = match flank {
            Some(flank) => flank,
            None if is_simple && roll == Some(1) => Flank::Rear,
            None => FALL_FLANKS[usize::from(spin)],
        };
        let mech = &mut self.mechs[unit];
        (mech.prone, mech.facing) = (true, mech.facing.turned(spin as i8));
        mech.turn.stance = Default::default();
        mech.turn.shaken = mech.turn.shaken.max(Some(levels.min(20) + 1));
        let (facing, depth) = (mech.facing, mech.depth(&self.ground.map));
        let impact = |levels: u8| u16::from(mech.tons().div_ceil(10)) * (u16::from(levels) + 1);
        let damage = match levels.checked_sub(depth) {
            _ if depth == 0 => impact(levels),
            Some(to_surface) if !is_simple => impact(to_surface) / 2 + impact(depth) / 2,
            _ => impact(levels) / 2,
        };
        self.count(unit, |record| record.falls += 1);
        self.emit(|| Event::Fall {
            unit,
            levels,
            roll,
            facing,
            damage,
        });
        self.damage_in_fives(unit, damage, Table::Full, flank);
        self.flood_bare_locations(unit);
        let (skill, levels) = (self.mechs[unit].skill.piloting as i8, levels.min(20) as i8);
        let number = match is_simple {
            true => TargetNumber::new(Reason::Piloting, skill).and(Reason::Height, levels),
            false => number.and(Reason::Height, levels.max(1) - 1),
        };
        if self.mechs[unit].is_alive() && !self.roll_if_able(unit, Check::Brace, "the fall", number)
        {
            self.wound(unit, "the fall");
        }
        // What would have felled it has. Only the damage still counts, should it get up again.
        let phase = &mut self.mechs[unit].phase;
        (phase.triggers, phase.falls_automatically) = Default::default();
        if self.mechs[unit].design.blueprint.engine == Engine::Ice {
            self.test_for_stall(unit);
        }
    }

    fn test_for_stall(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        let number = TargetNumber::new(Reason::Piloting, mech.skill.piloting as i8);
        if mech.is_alive()
            && !mech.shut_down
            && !self.roll_if_able(unit, Check::Stall, "the fall", number)
        {
            let mech = &mut self.mechs[unit];
            mech.switch_off();
            // It is not restarted in the turn in which it stalls.
            (mech.gear.stalled, mech.gear.held_off) =
                (true, if self.clock.phase == Phase::End { 0 } else { 2 });
            self.announce(unit, Status::Stalled);
        }
    }

    pub fn wound(&mut self, unit: usize, cause: &'static str) {
        let mech = &mut self.mechs[unit];
        if !mech.is_alive() {
            return;
        }
        mech.wounds += 1;
        let wounds = mech.wounds;
        let can_wait = self.rules.set.one_consciousness_roll
            && !matches!(self.clock.phase, Phase::Movement | Phase::End);
        mech.turn.owes_consciousness_roll = can_wait;
        self.emit(|| Event::Wound {
            unit,
            cause,
            wounds,
        });
        if usize::from(wounds) > STAYS_AWAKE.len() {
            self.lose(unit, Loss::Pilot);
        } else if !can_wait {
            self.roll_to_stay_awake(unit);
        }
    }

    fn roll_to_stay_awake(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        if !mech.is_alive() || mech.unconscious_since.is_some() {
            return;
        }
        let number = TargetNumber::flat(STAYS_AWAKE[usize::from(mech.wounds) - 1]);
        let stays_awake = self.check(unit, Check::Consciousness, "a wound", number);
        if self.mechs[unit].gear.second_pilot == SecondPilot::Awake {
            let other_does = self.check(unit, Check::Consciousness, "the second pilot", number);
            if !(stays_awake && other_does) {
                self.mechs[unit].gear.second_pilot = SecondPilot::Unconscious;
            }
            if other_does && !stays_awake {
                return self.announce(unit, Status::SecondPilotTakesOver);
            }
        }
        if !stays_awake {
            self.mechs[unit].unconscious_since = Some(self.clock.turn);
            self.announce(unit, Status::Unconscious);
        }
    }

    #[inline]
    pub fn try_to_wake(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        if mech.gear.second_pilot == SecondPilot::Unconscious && mech.is_alive() {
            let number = TargetNumber::flat(STAYS_AWAKE[usize::from(mech.wounds) - 1]);
            if self.check(unit, Check::Consciousness, "the second pilot", number) {
                let mech = &mut self.mechs[unit];
                match mech.unconscious_since.take() {
                    Some(_) => self.announce(unit, Status::Awake),
                    None => mech.gear.second_pilot = SecondPilot::Awake,
                }
            }
        }
        let mech = &self.mechs[unit];
        if mech.is_alive()
            && mech
                .unconscious_since
                .is_some_and(|since| since < self.clock.turn)
        {
            let number = TargetNumber::flat(STAYS_AWAKE[usize::from(mech.wounds) - 1]);
            if self.check(unit, Check::Consciousness, "waking", number) {
                self.mechs[unit].unconscious_since = None;
                self.announce(unit, Status::Awake);
            }
        }
    }
}
