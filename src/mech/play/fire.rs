//! The reaction and fire phases. All attacks are declared before any die is rolled.

use super::{Minds, Play};
use crate::base::game::Observer;
use crate::base::problem::Problem;
use crate::mech::attack::{Sighting, Solution};
use crate::mech::design::{Family, Guidance, MOST_MOUNTS, Mode};
use crate::mech::event::{Check, Event, Phase};
use crate::mech::hex::{Flank, Hex};
use crate::mech::location::{Location, Locations, members};
use crate::mech::order::{Gait, Shot, Stance, Volley};
use crate::mech::roll::{Reason, TargetNumber};
use crate::mech::rules::RuleSet;
use crate::mech::sight::intervening;
use crate::mech::state::Mech;

const ECM_RADIUS: u8 = 6;

/// An attack with all its numbers fixed.
pub(in crate::mech) struct Declared {
    pub(super) unit: usize,
    pub(super) target: usize,
    pub(super) mode: usize,
    pub(super) range: u8,
    pub(super) flank: Flank,
    pub(super) aim: Option<Location>,
    /// What guides it onto the cluster table, for +2.
    pub(super) guidance: Guidance,
    pub(super) solution: Solution,
}

impl<O: Observer<Event>> Play<'_, '_, O> {
    pub(super) fn fire_phase(
        &mut self,
        minds: &mut Minds,
        order: &[usize],
        attacks: &mut Vec<Declared>,
    ) -> Result<(), Problem> {
        let reacts_first = self.rules.set == RuleSet::Primer;
        if reacts_first {
            self.begin(Phase::Reaction);
            for &unit in order {
                self.take_stance(minds, unit)?;
            }
        }
        self.begin(Phase::Fire);
        attacks.clear();
        let mut volley = Volley::default();
        for &unit in order {
            if !reacts_first {
                self.take_stance(minds, unit)?;
            }
            let mech = &mut self.mechs[unit];
            if !mech.is_immobile() {
                mech.phase.guards = mech.ready & mech.design.groups.anti_missile;
            }
            if self.may_fire(unit) {
                let mind = &mut minds[self.mechs[unit].side];
                volley.shots.clear();
                volley.unjams = false;
                mind.doctrine
                    .fire(&self.view(unit), &mut mind.random, &mut volley);
                self.declare(unit, &volley, attacks)
                    .map_err(|fault| self.illegal(unit, fault))?;
            }
        }
        for attack in attacks.iter() {
            self.resolve(attack);
        }
        for &unit in order {
            if self.mechs[unit].turn.unjams {
                self.unjam(unit);
            }
        }
        self.settle(order);
        Ok(())
    }

    fn may_fire(&self, unit: usize) -> bool {
        self.mechs[unit].is_active() && self.mechs[unit].turn.rams.is_none()
    }

    fn take_stance(&mut self, minds: &mut Minds, unit: usize) -> Result<(), Problem> {
        let mech = &self.mechs[unit];
        if !self.may_fire(unit) || !mech.can_twist() {
            return Ok(());
        }
        let stance = minds[mech.side].doctrine.stance(&self.view(unit));
        if stance != Stance::default() {
            if !mech.can_take(stance, self.rules.set) {
                return Err(self.illegal(unit, "it cannot twist or flip like that"));
            }
            self.mechs[unit].turn.stance = stance;
            self.tell(|| Event::Stance {
                unit,
                twist: stance.twist,
                flipped: stance.flipped,
            });
        }
        Ok(())
    }

    fn declare(
        &mut self,
        unit: usize,
        volley: &Volley,
        attacks: &mut Vec<Declared>,
    ) -> Result<(), &'static str> {
        let mech = &mut self.mechs[unit];
        if volley.unjams {
            mech.turn.unjams = true;
            let is_free =
                volley.shots.is_empty() && matches!(mech.turn.gait, Gait::Still | Gait::Walk);
            return is_free
                .then_some(())
                .ok_or("clearing a jam takes a turn with no attack, run or jump");
        }
        let first = attacks.len();
        self.aim_all(unit, &volley.shots, attacks)?;
        let design = self.mechs[unit].design;
        // Streaks spend nothing unless they lock on, but each must have a salvo to itself.
        let mut promised = [0; MOST_MOUNTS];
        for attack in &attacks[first..] {
            let (mode, mech) = (&design.modes[attack.mode], &mut self.mechs[unit]);
            mech.turn.fired_from |= design.mounts[usize::from(mode.mount)].location;
            if mode.needs_ammunition {
                let promised = &mut promised[mode.bins.trailing_zeros() as usize];
                if mech.shots_in(mode.bins) < *promised + u16::from(mode.shells) {
                    return Err("it has too little ammunition");
                }
                *promised += u16::from(mode.family == Family::Streak);
            }
            if mode.family != Family::Streak {
                self.expend(unit, mode);
            }
        }
        let mech = &self.mechs[unit];
        let arms = mech.turn.fired_from.without(design.legs) & Locations::ARMS;
        match mech.prone && arms == Locations::ARMS {
            true => Err("a prone mech props itself on one arm"),
            false => Ok(()),
        }
    }

    fn aim_all(
        &self,
        unit: usize,
        shots: &[Shot],
        attacks: &mut Vec<Declared>,
    ) -> Result<(), &'static str> {
        let mech = &self.mechs[unit];
        let sight = |shot: &Shot| {
            let target = self.mechs.get(usize::from(shot.target));
            let enemy = target.filter(|target| target.side != mech.side && target.is_alive());
            enemy.map(|enemy| Sighting::new(self.ground, self.rules.set, mech, enemy))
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
                attacks.push(Declared {
                    unit,
                    target: shot.target.into(),
                    mode: shot.mode.into(),
                    range: seen.range,
                    flank: seen.flank,
                    aim: shot.aim,
                    guidance: self.guidance(mech, seen.target, mode),
                    solution,
                });
            }
        }
        Ok(())
    }

    #[inline]
    fn guidance(&self, mech: &Mech, target: &Mech, mode: &Mode) -> Guidance {
        let is_jammed = |hex: Hex| {
            let mut jammers = self
                .mechs
                .iter()
                .filter(|other| other.side == target.side && other.condition.ecm);
            jammers.any(|other| {
                other.is_alive() && !other.shut_down && other.hex.distance(hex) <= ECM_RADIUS
            })
        };
        let has_artemis =
            mode.guidance == Guidance::Artemis && mech.condition.artemis >> mode.mount & 1 == 1;
        if has_artemis || mode.family == Family::Atm {
            let mut line = intervening(mech.hex, target.hex).chain([mech.hex, target.hex]);
            if !line.any(is_jammed) {
                return Guidance::Artemis;
            }
        } else if mode.guidance == Guidance::Narc && target.pods.any() && !is_jammed(target.hex) {
            return Guidance::Narc;
        }
        Guidance::None
    }

    /// Spends a weapon's heat and ammunition.
    #[inline]
    pub(super) fn expend(&mut self, unit: usize, mode: &Mode) {
        let mech = &mut self.mechs[unit];
        mech.turn.weapon_heat += u16::from(mode.heat);
        if mode.family == Family::Rocket {
            mech.spent |= 1 << mode.mount;
            mech.count_ready();
        }
        let mut owed = mode.shells;
        for bin in members(mode.bins & mech.loaded) {
            let mech = &mut self.mechs[unit];
            let spent = owed.min(mech.shots[bin]);
            let left = mech.shots[bin] - spent;
            mech.shots[bin] = left;
            if left == 0 {
                mech.loaded &= !(1 << bin);
                mech.count_ready();
            }
            self.tell(|| Event::Ammunition {
                unit,
                bin,
                spent,
                left,
            });
            owed -= spent;
            if owed == 0 {
                break;
            }
        }
    }

    fn unjam(&mut self, unit: usize) {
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
