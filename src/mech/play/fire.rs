//! The reaction and fire phases. All attacks are declared before any die is rolled.

use super::damage::Approach;
use super::piloting::Jolt;
use super::{Minds, Play};
use crate::game::Observer;
use crate::mech::attack::{Sighting, Solution};
use crate::mech::design::{Family, Guidance, Mode, Round};
use crate::mech::event::{Check, Event, Phase, Status};
use crate::mech::hex::{Flank, Hex};
use crate::mech::location::{Location, Locations, Table, members};
use crate::mech::order::{Gait, Shot, Stance, Volley};
use crate::mech::roll::{Modifier, Reason, TargetNumber, cluster_hits};
use crate::mech::rules::RuleSet;
use crate::mech::sight::intervening;
use crate::mech::state::Mech;
use crate::problem::Problem;

const ECM_RADIUS: u8 = 6;

/// An attack with all its numbers fixed.
pub(in crate::mech) struct Declared {
    unit: usize,
    target: usize,
    mode: usize,
    range: u8,
    flank: Flank,
    aim: Option<Location>,
    /// What guides it onto the cluster table, for +2.
    guidance: Guidance,
    solution: Solution,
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
            mech.phase.guards =
                mech.ready & mech.design.groups.anti_missile * u32::from(!mech.is_immobile());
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

    pub(super) fn declare(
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
        let mut promised = [0; 32];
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
    fn expend(&mut self, unit: usize, mode: &Mode) {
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

    pub(super) fn resolve(&mut self, attack: &Declared) {
        let &Declared {
            unit,
            target,
            range,
            aim,
            ..
        } = attack;
        let mode = &self.mechs[unit].design.modes[attack.mode];
        let (roll, number) = (self.dice.two(), &attack.solution.target_number);
        let hits = roll as i8 >= self.rules.set.to_hit(number.total());
        let (weapon, is_streak) = (usize::from(mode.mount), mode.family == Family::Streak);
        self.tell(|| Event::Fire {
            unit,
            target,
            weapon,
            mode: describe(mode),
            aim,
            range,
            heat: if is_streak && !hits { 0 } else { mode.heat },
            roll: number.rolled(Some(roll), hits),
        });
        let mech = &mut self.mechs[unit];
        if roll <= mode.jams_on() {
            *if mode.family == Family::Rotary {
                &mut mech.jammed
            } else {
                &mut mech.spent
            } |= 1 << weapon;
            mech.count_ready();
            self.announce(unit, Status::Jammed);
        } else if mode.family == Family::HeavyGauss && mech.turn.mp_spent > 0 {
            self.jolt(unit, Jolt::Recoil);
        }
        if hits && is_streak {
            self.expend(unit, mode);
        }
        let damage = if hits { self.deliver(attack, mode) } else { 0 };
        if damage > 0 {
            self.last_blood = self.turn;
        }
        let tally = &mut self.tally(unit).weapons[weapon];
        tally.shots += 1;
        tally.hits += u32::from(hits);
        tally.damage += u32::from(damage);
    }

    /// What a hit does. Gives the damage.
    fn deliver(&mut self, attack: &Declared, mode: &Mode) -> u16 {
        let &Declared {
            target,
            flank,
            aim,
            solution: Solution {
                bracket, covered, ..
            },
            ..
        } = attack;
        let approach = Approach {
            table: Table::Full,
            flank,
            covered,
            aim,
        };
        let intercepted = self.mechs[target].phase.guards != 0 && self.intercept(attack, mode);
        if mode.family == Family::Narc {
            if !intercepted && self.mechs[target].is_alive() {
                self.attach_pod(target, approach);
            }
            return 0;
        }
        let each = mode.shot.damage[bracket];
        let landed = if mode.cluster() > 1 {
            self.cluster(attack, mode, intercepted)
        } else {
            1
        };
        let damage = self.scatter(
            target,
            u16::from(landed) * u16::from(each),
            mode.group(bracket),
            approach,
        );
        let (points, dice) = mode.heats_target();
        if points + dice > 0 && self.mechs[target].is_alive() {
            let reaches = if each > 0 {
                damage > 0
            } else {
                !covered.any() || self.hit(target, 0, approach).is_some()
            };
            if reaches {
                let heat = points + (0..dice).map(|_| self.dice.one()).sum::<u8>();
                self.mechs[target].turn.outside_heat += u16::from(heat);
                self.tell(|| Event::Heated { unit: target, heat });
            }
        }
        damage
    }

    fn attach_pod(&mut self, unit: usize, approach: Approach) {
        let struck = std::iter::successors(self.hit(unit, 0, approach), |at| at.inward());
        let mech = &mut self.mechs[unit];
        if let Some(location) = struck.into_iter().find(|&at| !mech.destroyed.has(at)) {
            mech.pods |= location;
            self.announce(unit, Status::NarcAttached);
        }
    }

    /// Whether an anti-missile system thins a salvo, or stops a pod.
    fn intercept(&mut self, attack: &Declared, mode: &Mode) -> bool {
        let (unit, mech) = (attack.target, &self.mechs[attack.target]);
        let bearing = mech
            .hex
            .bearing_to(self.mechs[attack.unit].hex)
            .seen_from(mech.facing);
        let design = mech.design;
        let mut guards = members(mech.phase.guards & mech.bearing_on(bearing, mech.turn.stance))
            .flat_map(|mount| &design.modes[design.mounts[mount].modes.clone()]);
        let guard = guards.find(|guard| mech.has_ammunition_for(guard));
        let Some(guard) = guard.filter(|_| mode.family.is_missile() && mech.is_alive()) else {
            return false;
        };
        self.mechs[unit].phase.guards &= !(1 << guard.mount);
        let roll = (mode.family == Family::Narc).then(|| self.dice.one());
        self.tell(|| Event::Intercept {
            unit,
            heat: guard.heat,
            roll,
        });
        self.expend(unit, guard);
        roll.is_none_or(|roll| roll <= 3)
    }

    fn cluster(&mut self, attack: &Declared, mode: &Mode, intercepted: bool) -> u8 {
        let (unit, size) = (attack.target, mode.cluster());
        let roll = match mode.family {
            Family::Streak if !intercepted => return size,
            Family::Streak => 11,
            _ => self.dice.two(),
        };
        let modifiers = [
            ("range", mode.spread(attack.solution.bracket)),
            (
                "Artemis",
                2 * i8::from(attack.guidance == Guidance::Artemis),
            ),
            ("Narc", 2 * i8::from(attack.guidance == Guidance::Narc)),
            ("anti-missile system", -4 * i8::from(intercepted)),
        ];
        let hits = cluster_hits(
            size,
            roll as i8 + modifiers.iter().map(|(_, value)| value).sum::<i8>(),
        );
        self.tell(|| Event::Cluster {
            unit,
            size,
            roll,
            modifiers: Modifier::list(modifiers),
            hits,
        });
        hits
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

fn describe(mode: &Mode) -> String {
    match (mode.family, mode.round) {
        _ if mode.shells > 1 => format!("{} shells", mode.shells),
        _ if mode.burns => "for heat".to_owned(),
        (Family::Mml, Round::Standard) => "LRM".to_owned(),
        (_, round) => round.suffix().trim().to_owned(),
    }
}
