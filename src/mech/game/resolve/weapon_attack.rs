//! One declared weapon attack: the roll, anti-missile fire, clusters, and what else a hit does.

use super::damage::HitDirection;
use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::Flank;
use crate::mech::combat::FiringSolution;
use crate::mech::design::Mode;
use crate::mech::equipment::{Family, Guidance};
use crate::mech::game::event::{Event, Status};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Location, Modifier, cluster_hits, members};

/// An attack with all its numbers fixed.
#[derive(Clone)]
pub struct DeclaredShot {
    pub unit: usize,
    pub target: usize,
    pub mode: usize,
    pub range: u8,
    pub flank: Flank,
    pub aim: Option<Location>,
    /// What guides it onto the cluster table, for +2.
    pub guidance: Guidance,
    pub solution: FiringSolution,
}

impl<O: Observer<Event>> Referee<'_, O> {
    pub fn resolve_shot(&mut self, attack: &DeclaredShot) {
        let &DeclaredShot {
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
        self.emit(|| Event::Fire {
            unit,
            target,
            weapon,
            mode: mode.describe(),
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
        } else if mode.family == Family::HeavyGauss
            && mech.turn.mp_spent > 0
            && self.rules.set.heavy_gauss_recoils
        {
            self.trigger_roll(unit, PilotingTrigger::Recoil);
        }
        if hits && is_streak {
            self.expend(unit, mode);
        }
        let damage = if hits { self.deliver(attack, mode) } else { 0 };
        if damage > 0 {
            self.clock.last_damage_turn = self.clock.turn;
        }
        self.count(unit, |record| record.weapons[weapon].add(hits, damage));
    }

    /// Spends a weapon's heat and ammunition.
    #[inline]
    pub fn expend(&mut self, unit: usize, mode: &Mode) {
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
            self.emit(|| Event::Ammunition {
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

    /// What a hit does. Gives the damage.
    fn deliver(&mut self, attack: &DeclaredShot, mode: &Mode) -> u16 {
        let &DeclaredShot {
            target,
            flank,
            aim,
            solution:
                FiringSolution {
                    bracket,
                    covered,
                    table,
                    ..
                },
            ..
        } = attack;
        let direction = HitDirection {
            table,
            flank,
            covered,
            aim,
        };
        let intercepted =
            self.mechs[target].phase.anti_missile != 0 && self.intercept(attack, mode);
        if mode.family == Family::Narc {
            if !intercepted && self.mechs[target].is_alive() {
                self.attach_pod(target, direction);
            }
            return 0;
        }
        let each = mode.shot.damage[bracket];
        let landed = if mode.cluster() > 1 {
            self.cluster(attack, mode, intercepted)
        } else {
            1
        };
        let damage = self.damage_in_groups(
            target,
            u16::from(landed) * u16::from(each),
            mode.group(bracket),
            direction,
        );
        let (points, dice) = mode.heats_target();
        if points + dice > 0 && self.mechs[target].is_alive() {
            let reaches = if each > 0 {
                damage > 0
            } else {
                !covered.any() || self.hit(target, 0, direction).is_some()
            };
            if reaches {
                let heat = points + (0..dice).map(|_| self.dice.one()).sum::<u8>();
                self.mechs[target].turn.outside_heat += u16::from(heat);
                self.emit(|| Event::Heated { unit: target, heat });
            }
        }
        damage
    }

    fn attach_pod(&mut self, unit: usize, direction: HitDirection) {
        let struck = std::iter::successors(self.hit(unit, 0, direction), |at| at.inward());
        let mech = &mut self.mechs[unit];
        if let Some(location) = struck.into_iter().find(|&at| !mech.destroyed.has(at)) {
            mech.pods |= location;
            self.announce(unit, Status::NarcAttached);
        }
    }

    /// Whether an anti-missile system thins a salvo, or stops a pod.
    fn intercept(&mut self, attack: &DeclaredShot, mode: &Mode) -> bool {
        let (unit, mech) = (attack.target, &self.mechs[attack.target]);
        let bearing = mech
            .hex
            .bearing_to(self.mechs[attack.unit].hex)
            .seen_from(mech.facing);
        let design = mech.design;
        let mut anti_missile =
            members(mech.phase.anti_missile & mech.bearing_on(bearing, mech.turn.stance))
                .flat_map(|mount| &design.modes[design.mounts[mount].modes.clone()]);
        let guard = anti_missile.find(|guard| mech.has_ammunition_for(guard));
        let Some(guard) = guard.filter(|_| mode.family.is_missile() && mech.is_alive()) else {
            return false;
        };
        let (phase, bit) = (&mut self.mechs[unit].phase, 1 << guard.mount);
        phase.anti_missile &= !bit | phase.anti_missile_twice;
        phase.anti_missile_twice &= !bit;
        let roll = (mode.family == Family::Narc).then(|| self.dice.one());
        self.emit(|| Event::Intercept {
            unit,
            heat: guard.heat,
            roll,
        });
        self.expend(unit, guard);
        roll.is_none_or(|roll| (roll >= 4) == self.rules.set.stronger_anti_missile)
    }

    fn cluster(&mut self, attack: &DeclaredShot, mode: &Mode, intercepted: bool) -> u8 {
        let (unit, size) = (attack.target, mode.cluster());
        let roll = match mode.family {
            Family::Streak if !intercepted => return size,
            Family::Streak => 11,
            _ => self.dice.two(),
        };
        let modifiers = [
            ("range", mode.spread(attack.solution.bracket)),
            ("weapon", mode.scatter),
            (
                "Artemis",
                2 * i8::from(attack.guidance == Guidance::Artemis),
            ),
            ("Narc", 2 * i8::from(attack.guidance == Guidance::Narc)),
            ("anti-missile system", -4 * i8::from(intercepted)),
        ];
        let total = roll as i8 + modifiers.iter().map(|(_, value)| value).sum::<i8>();
        let is_stopped = total < 2 && intercepted && self.rules.set.stronger_anti_missile;
        let hits = if is_stopped {
            0
        } else {
            cluster_hits(size, total)
        };
        self.emit(|| Event::Cluster {
            unit,
            size,
            roll,
            modifiers: Modifier::list(modifiers),
            hits,
        });
        hits
    }
}
