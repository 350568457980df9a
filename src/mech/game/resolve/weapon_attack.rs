//! One declared weapon attack: the roll, anti-missile fire, clusters, and what else a hit does.

use super::damage::HitDirection;
use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::{Flank, Hex, sight};
use crate::mech::combat::{FiringSolution, Jamming};
use crate::mech::design::Mode;
use crate::mech::equipment::{Family, Guidance, Harm, Plating, Round, Trait};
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
    /// What guides it onto the cluster table.
    pub guidance: Guidance,
    pub solution: FiringSolution,
    /// Of indirect fire.
    pub spotter: Option<u8>,
    /// More than 1 for the guns of an array.
    pub guns: u8,
    /// If it is at a hex, and not at `target`.
    pub hex: Option<Hex>,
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
        let is_sure = range == 1
            && attack
                .hex
                .is_some_and(|hex| self.ground.map.tile(hex).structure.is_some());
        let (roll, number) = (self.dice.two(), &attack.solution.target_number);
        let hits = is_sure || roll as i8 >= self.rules.set.to_hit(number.total());
        let (weapon, is_streak) = (usize::from(mode.mount), mode.family.locks_on());
        let erratic = if mode.weapon.has(Trait::ErraticHeat) && mode.heat > 0 {
            self.dice.one()
        } else {
            0
        };
        self.mechs[unit].turn.weapon_heat += u16::from(erratic);
        let heat = if is_streak && !hits {
            0
        } else {
            mode.heat + erratic
        };
        self.emit(|| {
            let (mode, roll) = (mode.describe(), number.rolled(Some(roll), hits));
            let (spotter, guns) = (
                attack.spotter.map(usize::from),
                (attack.guns > 1).then_some(attack.guns),
            );
            match attack.hex {
                Some(hex) => Event::FireAtHex {
                    unit,
                    hex,
                    weapon,
                    mode,
                    range,
                    heat,
                    roll,
                },
                None => Event::Fire {
                    unit,
                    target,
                    weapon,
                    mode,
                    aim,
                    range,
                    heat,
                    spotter,
                    guns,
                    roll,
                },
            }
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
        if let Some(hex) = attack.hex {
            if hits {
                self.deliver_to_hex(attack, mode, hex);
            }
            return;
        }
        if hits {
            self.note_hit(unit, target);
        }
        let damage = match (mode.family, mode.round) {
            (Family::Artillery, Round::Standard) => {
                let missed_by = self.rules.set.to_hit(number.total()) - roll as i8;
                self.land_shell(attack, mode, missed_by.max(0) as u8)
            }
            (Family::Tsemp, _) => {
                self.suffer_own_pulse(unit, mode.mount);
                if hits {
                    self.pulse(target);
                }
                0
            }
            _ if hits => self.deliver(attack, mode),
            (_, Round::Swarm) => self.swarm_on(attack, mode, mode.cluster()),
            _ if range == 1 && !self.ground.is_basic && self.shelter(attack).is_some() => {
                self.deliver_to_hex(attack, mode, self.mechs[target].hex);
                0
            }
            _ => 0,
        };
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
        if mode.weapon.is_single_use() {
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

    /// Every missile strikes trees, and a structure that is next to the attacker.
    fn deliver_to_hex(&mut self, attack: &DeclaredShot, mode: &Mode, hex: Hex) {
        let (size, each) = mode.salvo(attack.solution.bracket, attack.range);
        let scatters = size > 1
            && attack.range > 1
            && !mode.family.locks_on()
            && self.ground.map.tile(hex).structure.is_some();
        let landed = if scatters {
            cluster_hits(size, self.dice.two() as i8 + mode.scatter)
        } else {
            size * attack.guns
        };
        self.damage_hex(hex, u16::from(landed) * u16::from(each));
    }

    /// What the building that a target is in takes off each hit, if it shelters it from this attack.
    fn shelter(&self, attack: &DeclaredShot) -> Option<u8> {
        let (map, target) = (&self.ground.map, &self.mechs[attack.target]);
        let building = target.silhouette().building(map)?;
        let is_within = self.mechs[attack.unit].silhouette().building(map) == Some(building);
        let [_, strength] = self.ground_damage.strength(map, target.hex);
        (!is_within).then_some(strength.div_ceil(10) as u8)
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
        let mut direction = HitDirection {
            covered,
            aim,
            piercing: self.piercing(mode),
            ..HitDirection::open(table, flank, mode.harm)
        };
        if !self.ground.is_basic {
            let (map, from, to) = (
                &self.ground.map,
                self.mechs[attack.unit].hex,
                self.mechs[target].silhouette(),
            );
            (direction.building, direction.shelter) = match self.shelter(attack) {
                Some(shelter) => (Some(to.hex), shelter),
                None => (
                    covered
                        .any()
                        .then(|| sight::covering_structure(map, from, to))
                        .flatten(),
                    0,
                ),
            };
        }
        let intercepted =
            self.mechs[target].phase.anti_missile != 0 && self.intercept(attack, mode);
        let (size, each) = mode.salvo(bracket, attack.range);
        let landed = match size {
            1 if intercepted => return 0,
            1 if attack.guns > 1 => return self.fire_array(attack, mode, direction),
            1 => 1,
            _ => self.cluster(attack, mode, size, intercepted),
        };
        if (mode.family, mode.round) == (Family::Narc, Round::Standard) {
            if self.mechs[target].is_alive() {
                self.attach_pod(target, direction, mode.weapon.has(Trait::Homing));
            }
            return 0;
        }
        let group = if mode.round == Round::Homing {
            each
        } else {
            mode.group(bracket)
        };
        let damage = self.damage_in_groups(
            target,
            u16::from(landed) * u16::from(each),
            group,
            direction,
        );
        if mode.round == Round::Swarm {
            return damage + self.swarm_on(attack, mode, size - landed);
        }
        let (points, dice) = mode.heats_target();
        if points + dice > 0 && self.mechs[target].design.is_vehicle() {
            let infernos = landed * u8::from(mode.round == Round::Inferno);
            // Plasma has one more die for damage than for heat, and a flamer does its usual damage.
            let dice = (0..dice + u8::from(dice > 0))
                .map(|_| self.dice.one())
                .sum::<u8>();
            let flames = mode.weapon.damage[0] * u8::from(mode.burns && each == 0);
            return damage
                + self.scorch_vehicle(target, infernos, u16::from(dice + flames), direction);
        }
        if points + dice > 0 && self.mechs[target].is_alive() {
            let mut reaches = || !covered.any() || self.hit(target, 0, direction).is_some();
            let heat = match mode.round {
                Round::Inferno => 2 * (0..landed).filter(|_| reaches()).count() as u8,
                _ if each > 0 && damage == 0 || each == 0 && !reaches() => 0,
                _ => points + (0..dice).map(|_| self.dice.one()).sum::<u8>(),
            };
            if heat > 0 {
                self.heat_up(target, heat, mode);
            }
        }
        damage
    }

    /// The modifier of the critical roll that a round makes where armour stops it.
    #[inline]
    fn piercing(&self, mode: &Mode) -> Option<i8> {
        let gain = i8::from(self.rules.set.pierces_more_armours);
        match (mode.harm, mode.shot.damage[0]) {
            (Harm::TandemCharge, _) => Some(-2),
            (Harm::ArmourPiercing, 20..) => Some(-1),
            (Harm::ArmourPiercing, 8..) => Some(gain - 2),
            (Harm::ArmourPiercing, 4..) => Some(gain - 3),
            (Harm::ArmourPiercing, _) => Some(gain - 4),
            _ => None,
        }
    }

    fn heat_up(&mut self, unit: usize, heat: u8, mode: &Mode) {
        let mech = &mut self.mechs[unit];
        let heat = match mech.design.plating(Location::CentreTorso) {
            _ if mech.armour.total() == 0 => heat,
            Plating::HeatDissipating => heat / 2,
            Plating::Reflective
                if mode.harm == Harm::Energy && !self.rules.set.halved_damage_rounds_up =>
            {
                (heat / 2).max(1)
            }
            _ => heat,
        };
        mech.turn.outside_heat += u16::from(heat);
        self.emit(|| Event::Heated { unit, heat });
    }

    /// The guns of an array all strike where the first does.
    fn fire_array(&mut self, attack: &DeclaredShot, mode: &Mode, direction: HitDirection) -> u16 {
        let (target, each) = (attack.target, mode.shot.damage[0]);
        let landed = self.cluster(attack, mode, attack.guns, false);
        if direction.shelter > 0 {
            return self.damage_in_groups(
                target,
                u16::from(each) * u16::from(landed),
                each,
                direction,
            );
        }
        if self.mechs[target].is_alive() {
            let Some(at) = self.hit(target, each, direction) else {
                return 0;
            };
            for _ in 1..landed {
                if self.mechs[target].is_alive() {
                    self.hit_at(target, (None, at), each, direction);
                }
            }
        }
        u16::from(each) * u16::from(landed)
    }

    fn attach_pod(&mut self, unit: usize, direction: HitDirection, is_improved: bool) {
        let struck = std::iter::successors(self.hit(unit, 0, direction), |at| at.inward());
        let mech = &mut self.mechs[unit];
        if let Some(location) = struck.into_iter().find(|&at| !mech.destroyed.has(at)) {
            mech.pods |= location;
            if is_improved {
                mech.gear.homing_pods |= location;
            }
            self.announce(unit, Status::NarcAttached);
        }
    }

    /// Whether an anti-missile system thins a salvo, or stops a pod or a lone missile.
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
        let roll = (mode.cluster() == 1).then(|| self.dice.one());
        self.emit(|| Event::Intercept {
            unit,
            heat: guard.heat,
            roll,
        });
        self.expend(unit, guard);
        roll.is_none_or(|roll| (roll >= 4) == self.rules.set.stronger_anti_missile)
    }

    fn cluster(&mut self, attack: &DeclaredShot, mode: &Mode, size: u8, intercepted: bool) -> u8 {
        let (unit, mech, set) = (attack.target, &self.mechs[attack.unit], self.rules.set);
        let is_locked = mode.family.locks_on()
            && !(Jamming {
                mechs: self.mechs,
                victim: mech,
                needs_angel: true,
            })
            .cuts(self.mechs[unit].hex);
        let roll = match (is_locked, intercepted) {
            (true, false) => return size,
            (true, true) => 11,
            _ => self.dice.two(),
        };
        let has_apollo =
            (mech.design.groups.apollo & mech.condition.attachments) >> mode.mount & 1 == 1;
        let tag = match self.mechs[unit].turn.tagged_by {
            None => -1,
            Some(_) => 2 * i8::from(attack.spotter.is_none()),
        };
        let modifiers = [
            ("range", mode.spread(attack.solution.bracket)),
            (
                "weapon",
                mode.scatter + set.array_cluster_modifier * i8::from(attack.guns > 1),
            ),
            (
                "Apollo",
                i8::from(has_apollo) * if set.mrms_scatter { 1 } else { -1 },
            ),
            (
                "TAG",
                tag * i8::from(mode.round == Round::SemiGuided && set.tag_ignores_terrain),
            ),
            (
                "Artemis",
                match attack.guidance {
                    Guidance::Artemis => 2,
                    Guidance::ArtemisV => 3,
                    _ => 0,
                },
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
