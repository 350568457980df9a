//! The reaction and fire phases. All attacks are declared before any die is rolled.

use crate::base::game::Observer;
use crate::mech::board::{Gait, Hex};
use crate::mech::combat::LineOfFire;
use crate::mech::design::MAX_MOUNTS;
use crate::mech::equipment::Guidance;
use crate::mech::game::event::{Check, Event};
use crate::mech::game::ground::whole_points;
use crate::mech::game::order::{Shot, Volley};
use crate::mech::game::referee::{Fault, Referee};
use crate::mech::game::resolve::DeclaredShot;
use crate::mech::rules::{Locations, Reason, TargetNumber, members};
use crate::mech::unit::{Mech, Stance};

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn may_fire(&self, unit: usize) -> bool {
        self.mechs[unit].can_attack() && self.mechs[unit].turn.rams.is_none()
    }

    pub fn may_twist(&self, unit: usize) -> bool {
        self.may_fire(unit) && self.mechs[unit].can_twist()
    }

    pub fn take_stance(&mut self, unit: usize, stance: Stance) -> Result<(), Fault> {
        if stance != self.mechs[unit].turn.stance {
            if !self.mechs[unit].can_take(stance) {
                return Err("it cannot twist or flip like that");
            }
            self.mechs[unit].turn.stance = stance;
            self.emit(|| Event::Stance {
                unit,
                twist: stance.twist,
                flipped: stance.flipped,
            });
        }
        Ok(())
    }

    pub fn ready_anti_missile(&mut self, unit: usize) {
        let mech = &mut self.mechs[unit];
        if !mech.is_immobile() {
            let ready = mech.ready & mech.design.groups.anti_missile;
            mech.phase.anti_missile = ready;
            mech.phase.anti_missile_twice = ready * u32::from(self.rules.set.stronger_anti_missile);
        }
    }

    pub fn declare_volley(
        &mut self,
        unit: usize,
        volley: &Volley,
        attacks: &mut Vec<DeclaredShot>,
    ) -> Result<(), Fault> {
        let (mech, may_fire) = (
            &self.mechs[unit],
            !volley.unjams || self.mechs[unit].fires_while_unjamming(),
        );
        let is_steady =
            matches!(mech.turn.gait, Gait::Still | Gait::Walk) || mech.vehicle.has_malfunction();
        if volley.unjams && !is_steady || !may_fire && !volley.shots.is_empty() {
            return Err("clearing a jam takes a turn with no attack, run or jump");
        }
        let (first, design) = (attacks.len(), mech.design);
        let aimed = match volley.at_hex {
            None => self.aim_all(unit, &volley.shots, attacks),
            Some(hex) => self.aim_at_hex(unit, hex, &volley.shots, attacks),
        };
        let fired_from = aimed
            .and_then(|()| self.check_gear(unit, volley, &attacks[first..]))
            .and_then(|()| self.check_mounts(unit, &volley.shots))
            .inspect_err(|_| attacks.truncate(first))?;
        let turn = &mut self.mechs[unit].turn;
        (turn.fired_from, turn.unjams) = (fired_from, volley.unjams);
        for shot in &volley.shots {
            // A Streak spends nothing unless it locks on.
            let mode = &design.modes[usize::from(shot.mode)];
            if !mode.family.locks_on() {
                self.expend(unit, mode);
            }
        }
        self.use_gear(unit, volley, attacks, first);
        if self.record.is_some() && may_fire && volley.at_hex.is_none() {
            let hundredths = (100.0 * self.damage_withheld(unit, &volley.shots) + 0.5) as u32;
            self.count(unit, |record| record.damage_withheld += hundredths);
        }
        Ok(())
    }

    /// The mean damage of the weapons that a unit left unfired, though they were loaded, bore on its
    /// target, and would each have left it with heat. With no target, the best one counts.
    fn damage_withheld(&self, unit: usize, shots: &[Shot]) -> f32 {
        let (mech, design, set) = (&self.mechs[unit], self.mechs[unit].design, self.rules.set);
        let mount_of = |shot: &Shot| 1 << design.modes[usize::from(shot.mode)].mount;
        let unfired = mech.usable() & !shots.iter().map(mount_of).fold(0, |all, it| all | it);
        if unfired == 0 {
            return 0.0;
        }
        let forecast = mech.heat_forecast(&self.ground.map);
        let is_hot = |&mount: &usize| forecast + i32::from(design.mounts[mount].weapon.heat) > 0;
        let held = members(unfired)
            .filter(is_hot)
            .fold(0, |all, mount| all | 1 << mount);
        let at = |target: &Mech| -> f32 {
            let line = LineOfFire::new(self.ground, self.mechs, mech, target);
            let best_mode = |mount: usize| {
                let modes = design.modes[design.mounts[mount].modes.clone()].iter();
                let loaded = modes.filter(|mode| mode.heat > 0 && mech.has_ammunition_for(mode));
                let means =
                    loaded.filter_map(|mode| Some(line.solve(mode)?.mean_damage(mode, set)));
                means.fold(0.0, f32::max)
            };
            members(held & mech.without_propping_arm(line.weapons(mech.turn.stance)))
                .map(best_mode)
                .sum()
        };
        match shots.first() {
            _ if held == 0 => 0.0,
            Some(shot) => at(&self.mechs[usize::from(shot.target)]),
            None => {
                let enemies = self
                    .mechs
                    .iter()
                    .filter(|it| it.side != mech.side && it.is_alive());
                enemies.map(at).fold(0.0, f32::max)
            }
        }
    }

    /// Checks the ammunition and the arms that a volley needs, and gives the locations that fire.
    fn check_mounts(&self, unit: usize, shots: &[Shot]) -> Result<Locations, Fault> {
        let (mech, design) = (&self.mechs[unit], self.mechs[unit].design);
        let (mut needed, mut fired_from) = ([0_u8; MAX_MOUNTS], Locations::NONE);
        for shot in shots {
            let mode = &design.modes[usize::from(shot.mode)];
            fired_from |= design.mounts[usize::from(mode.mount)].location;
            if mode.needs_ammunition {
                let needed = &mut needed[mode.bins.trailing_zeros() as usize];
                *needed += mode.shells;
                if mech.shots_in(mode.bins) < u16::from(*needed) {
                    return Err("it has too little ammunition");
                }
            }
        }
        if design.is_vehicle() {
            return Ok(fired_from);
        }
        let arms = fired_from.without(design.legs) & Locations::ARMS;
        match mech.prone && arms == Locations::ARMS {
            true => Err("a prone mech props itself on one arm"),
            false => Ok(fired_from),
        }
    }

    pub fn resolve_fire(&mut self, order: &[usize], attacks: &mut [DeclaredShot]) {
        for attack in attacks {
            self.add_distraction(attack);
            self.resolve_shot(attack);
        }
        for &unit in order {
            if self.mechs[unit].turn.unjams && self.mechs[unit].is_alive() {
                self.unjam(unit);
            }
        }
        self.close_phase(order);
    }

    fn aim_all(
        &self,
        unit: usize,
        shots: &[Shot],
        attacks: &mut Vec<DeclaredShot>,
    ) -> Result<(), Fault> {
        let mech = &self.mechs[unit];
        let sight = |shot: &Shot| {
            let target = self.mechs.get(usize::from(shot.target));
            let enemy = target.filter(|target| target.side != mech.side && target.is_alive());
            let line = LineOfFire::new(self.ground, self.mechs, mech, enemy?);
            Some(if line.clear == 0 {
                line.indirect(self.ground, self.mechs).unwrap_or(line)
            } else {
                line
            })
        };
        let groups = || shots.chunk_by(|a, b| a.target == b.target);
        // The primary target is the first that is in the front arc, if any is.
        let is_in_front = |group: &&[Shot]| sight(&group[0]).is_some_and(|seen| seen.is_in_front());
        let primary = groups()
            .nth(1)
            .and_then(|_| groups().find(is_in_front))
            .unwrap_or(shots);
        let mut fired = 0;
        for group in groups() {
            let seen = sight(&group[0]).ok_or("its target is not an enemy")?;
            let secondary = match group[0].target == primary[0].target {
                true => 0,
                false => seen
                    .as_secondary()
                    .ok_or("a stealthy mech cannot be a secondary target")?,
            };
            let bearing = seen.weapons(mech.turn.stance);
            for shot in group {
                let mode = mech
                    .design
                    .modes
                    .get(usize::from(shot.mode))
                    .ok_or("it has no such weapon")?;
                if (bearing & !fired) >> mode.mount & 1 == 0 {
                    return Err("a weapon has fired, is out of action, or does not bear");
                }
                fired |= 1 << mode.mount;
                let mut solution = seen.solve(mode).ok_or("a weapon is out of range")?;
                solution
                    .target_number
                    .add(Reason::SecondaryTarget, secondary);
                if let Some(at) = shot.aim {
                    let cost = seen
                        .aiming(mode, &solution, at)
                        .ok_or("a shot cannot be aimed there")?;
                    solution.target_number.add(Reason::Aim, cost);
                }
                let guidance = self.guidance(mech, &seen, mode);
                match guidance {
                    Guidance::Narc if seen.target.gear.homing_pods.any() => {
                        solution.target_number.add(Reason::Narc, -1)
                    }
                    Guidance::Narc => solution
                        .target_number
                        .add(Reason::Narc, self.rules.set.narc_modifier),
                    Guidance::ArtemisV => solution.target_number.add(Reason::Equipment, -1),
                    _ => {}
                }
                attacks.push(DeclaredShot {
                    unit,
                    target: shot.target.into(),
                    mode: shot.mode.into(),
                    range: seen.range,
                    flank: seen.flank,
                    aim: shot.aim,
                    guidance,
                    solution,
                    spotter: seen.spotter.map(|it| it.id),
                    guns: 1,
                    hex: None,
                });
            }
        }
        Ok(())
    }

    fn aim_at_hex(
        &self,
        unit: usize,
        hex: Hex,
        shots: &[Shot],
        attacks: &mut Vec<DeclaredShot>,
    ) -> Result<(), Fault> {
        let (mech, map) = (&self.mechs[unit], &self.ground.map);
        if !self.rules.set.has_combined_arms
            || !map.contains(hex)
            || hex == mech.hex
            || whole_points(map.tile(hex)) == 0
        {
            return Err("there is nothing in that hex for it to destroy");
        }
        let marker = mech.marker(map, hex);
        let seen = LineOfFire::at_hex(self.ground, mech, &marker);
        let mut idle = seen.weapons(mech.turn.stance);
        for shot in shots {
            let mode = mech
                .design
                .modes
                .get(usize::from(shot.mode))
                .ok_or("it has no such weapon")?;
            if idle >> mode.mount & 1 == 0 || !mode.harms_terrain() {
                return Err(
                    "a weapon has fired, is out of action, does not bear, or cannot harm a hex",
                );
            }
            idle &= !(1 << mode.mount);
            attacks.push(DeclaredShot {
                unit,
                target: unit,
                mode: shot.mode.into(),
                range: seen.range,
                flank: seen.flank,
                aim: None,
                guidance: Guidance::None,
                solution: seen.solve(mode).ok_or("a weapon is out of range")?,
                spotter: None,
                guns: 1,
                hex: Some(hex),
            });
        }
        Ok(())
    }

    fn unjam(&mut self, unit: usize) {
        if self.mechs[unit].vehicle.has_malfunction() {
            return self.clear_malfunction(unit);
        }
        let mech = &self.mechs[unit];
        let number =
            TargetNumber::new(Reason::Gunnery, mech.skill.gunnery as i8).and(Reason::Base, 3);
        for mount in members(mech.jammed & mech.condition.mounts) {
            if self.mechs[unit].is_alive()
                && self.check(unit, Check::Unjam, "a jammed cannon", number)
            {
                self.mechs[unit].jammed &= !(1 << mount);
                self.mechs[unit].count_ready();
            }
        }
    }
}
