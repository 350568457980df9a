//! Piloting rolls, falls, and wounds to the pilot.

use crate::base::game::Observer;
use crate::mech::board::{Flank, Gait};
use crate::mech::game::event::{Check, Event, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Reason, Table, TargetNumber};
use crate::mech::unit::{Loss, ThisPhase};

/// Damage in one phase that calls for a piloting roll.
const HEAVY_DAMAGE: u16 = 20;
/// For one to five wounds. The sixth kills.
const STAYS_AWAKE: [i8; 5] = [3, 5, 7, 10, 11];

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
}

/// For each [`PilotingTrigger`], its name and what it adds to all the rolls of its phase.
const TRIGGERS: [(&str, Reason, i8); 10] = [
    ("20 damage", Reason::HeavyDamage, 1),
    ("a gyro hit", Reason::Gyro, 0),
    ("a leg actuator hit", Reason::Actuators, 0),
    ("being kicked", Reason::Collision, 0),
    ("a missed kick", Reason::Collision, 0),
    ("being pushed", Reason::Collision, 0),
    ("a charge", Reason::Collision, 2),
    ("being jumped on", Reason::Collision, 2),
    ("death from above", Reason::Collision, 4),
    ("recoil", Reason::Recoil, 0),
];

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn trigger_roll(&mut self, unit: usize, trigger_roll: PilotingTrigger) {
        let count = &mut self.mechs[unit].phase.triggers[trigger_roll as usize];
        *count = count.saturating_add(1);
    }

    /// Ends a phase for these mechs, with the rolls that waited for it.
    #[inline]
    pub fn end_phase_rolls(&mut self, units: &[usize]) {
        let must_roll = |phase: &ThisPhase| {
            phase.falls_automatically || phase.damage >= HEAVY_DAMAGE || phase.triggers != [0; 10]
        };
        // One mech's fall may shove another whose rolls were already made.
        while let Some(&unit) = units
            .iter()
            .find(|&&unit| must_roll(&self.mechs[unit].phase))
        {
            self.roll_triggered(unit);
            self.mechs[unit].phase = ThisPhase::default();
        }
        for &unit in units {
            self.mechs[unit].phase = ThisPhase::default();
        }
    }

    fn roll_triggered(&mut self, unit: usize) {
        let mech = &self.mechs[unit];
        let mut triggers = mech.phase.triggers;
        triggers[PilotingTrigger::HeavyDamage as usize] =
            (mech.phase.damage >= HEAVY_DAMAGE).into();
        let mut number = mech.piloting();
        for (count, (_, reason, modifier)) in triggers.into_iter().zip(TRIGGERS) {
            number.add(reason, modifier * count.min(2) as i8);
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
        let stands = self.roll_if_able(unit, Check::Piloting, cause, number);
        if !stands {
            self.fail_piloting_roll(unit, number);
        }
        stands
    }

    /// A roll that only a pilot who is awake in a running mech can make.
    fn roll_if_able(
        &mut self,
        unit: usize,
        check: Check,
        cause: &'static str,
        number: TargetNumber,
    ) -> bool {
        match self.mechs[unit].is_immobile() {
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
        let mech = &self.mechs[unit];
        if mech.must_roll_after(Gait::Jump) {
            self.piloting_roll(unit, "landing while damaged", mech.piloting());
        }
        self.roll_for_landing_site(unit);
    }

    pub fn roll_for_landing_site(&mut self, unit: usize) {
        let in_rubble = self.ground.map.tile(self.mechs[unit].hex).rubble;
        self.roll_for_terrain(
            unit,
            in_rubble && self.rules.set.rolls_for_landing_in_rubble,
        );
    }

    /// The rolls for the water or the rubble that a mech has just entered.
    pub fn roll_for_terrain(&mut self, unit: usize, on_rubble: bool) -> bool {
        let depth = self.ground.map.tile(self.mechs[unit].hex).depth;
        if depth > 0 {
            self.flood_bare_locations(unit);
            let mech = &self.mechs[unit];
            let number = mech.piloting().and(Reason::Water, depth.min(3) as i8 - 2);
            match mech.phase.falls_automatically {
                true => self.end_phase_rolls(&[unit]),
                false => drop(self.piloting_roll(unit, "entering water", number)),
            }
        }
        if on_rubble {
            self.piloting_roll(unit, "entering rubble", self.mechs[unit].piloting());
        }
        !self.mechs[unit].prone && self.mechs[unit].is_alive()
    }

    /// A fall into the hex where the mech is. `number` is that of the roll that it failed.
    pub fn fall(&mut self, unit: usize, levels: u8, number: TargetNumber, flank: Option<Flank>) {
        const FLANKS: [Flank; 6] = [
            Flank::Front,
            Flank::Right,
            Flank::Right,
            Flank::Rear,
            Flank::Left,
            Flank::Left,
        ];
        let roll = flank.is_none().then(|| self.dice.one());
        let spin = roll.map_or(0, |roll| roll - 1);
        let mech = &mut self.mechs[unit];
        (mech.prone, mech.facing) = (true, mech.facing.turned(spin as i8));
        mech.turn.stance = Default::default();
        let (facing, depth) = (mech.facing, self.ground.map.tile(mech.hex).depth);
        let impact = |levels: u8| u16::from(mech.tons().div_ceil(10)) * (u16::from(levels) + 1);
        let damage = match levels.checked_sub(depth) {
            _ if depth == 0 => impact(levels),
            Some(to_surface) => impact(to_surface) / 2 + impact(depth) / 2,
            None => impact(levels) / 2,
        };
        self.count(unit, |record| record.falls += 1);
        self.emit(|| Event::Fall {
            unit,
            levels,
            roll,
            facing,
            damage,
        });
        self.damage_in_fives(
            unit,
            damage,
            Table::Full,
            flank.unwrap_or(FLANKS[usize::from(spin)]),
        );
        self.flood_bare_locations(unit);
        let number = number.and(Reason::Height, levels.clamp(1, 20) as i8 - 1);
        if self.mechs[unit].is_alive() && !self.roll_if_able(unit, Check::Brace, "the fall", number)
        {
            self.wound(unit, "the fall");
        }
        // What would have felled it has. Only the damage still counts, should it get up again.
        let phase = &mut self.mechs[unit].phase;
        (phase.triggers, phase.falls_automatically) = Default::default();
    }

    pub fn wound(&mut self, unit: usize, cause: &'static str) {
        let mech = &mut self.mechs[unit];
        if !mech.is_alive() {
            return;
        }
        mech.wounds += 1;
        let (wounds, is_awake) = (mech.wounds, mech.unconscious_since.is_none());
        self.emit(|| Event::Wound {
            unit,
            cause,
            wounds,
        });
        match STAYS_AWAKE.get(usize::from(wounds) - 1) {
            None => self.lose(unit, Loss::Pilot),
            Some(&least) if is_awake => {
                if !self.check(
                    unit,
                    Check::Consciousness,
                    "a wound",
                    TargetNumber::flat(least),
                ) {
                    self.mechs[unit].unconscious_since = Some(self.clock.turn);
                    self.announce(unit, Status::Unconscious);
                }
            }
            Some(_) => {}
        }
    }

    #[inline]
    pub fn try_to_wake(&mut self, unit: usize) {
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
