//! One declared weapon attack: the roll, anti-missile fire, clusters, and what else a hit does.

use super::Play;
use super::damage::Approach;
use super::fire::Declared;
use super::piloting::Jolt;
use crate::base::game::Observer;
use crate::mech::attack::Solution;
use crate::mech::design::{Family, Guidance, Mode};
use crate::mech::event::{Event, Status};
use crate::mech::location::{Table, members};
use crate::mech::roll::{Modifier, cluster_hits};

impl<O: Observer<Event>> Play<'_, '_, O> {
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
}
