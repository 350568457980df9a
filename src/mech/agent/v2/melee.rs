//! What physical attacks are worth, in points of damage: estimates for choosing a hex, and the
//! choice of the blow itself.

use super::Seat;
use super::context::fall_chance;
use crate::mech::board::{Facing, FiringArc, Gait, Hex, Place};
use crate::mech::combat::{Blow, IMMOBILE, MeleeAttack, MeleePair, STUCK};
use crate::mech::game::Strike;
use crate::mech::rules::{Locations, Table, chance};
use crate::mech::unit::Mech;

/// What losing a unit outright costs, in its toughness. It is well over 1, since even that much
/// damage leaves the dice to decide, and the unit fights on meanwhile.
pub const SURE_LOSS: f32 = 3.0;

/// A unit where it stands, or where it might.
#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub mech: &'a Mech<'a>,
    pub hex: Hex,
    pub elevation: u8,
    pub facing: Facing,
    /// What its movement adds to its own attacks, and to attacks on it.
    pub movement: i8,
    pub evasion: i8,
}

impl<'a> Pose<'a> {
    pub fn of(mech: &'a Mech<'a>) -> Pose<'a> {
        Pose {
            mech,
            hex: mech.hex,
            elevation: mech.elevation,
            facing: mech.facing,
            movement: mech.attacker_movement_modifier(),
            evasion: mech.evasion()
                + IMMOBILE * i8::from(mech.is_sitting_target())
                + STUCK * i8::from(mech.stuck.is_some()),
        }
    }

    #[inline]
    pub fn place(&self) -> Place {
        Place {
            hex: self.hex,
            elevation: self.elevation,
        }
    }
}

/// A unit's kick, as the estimates of a move take it.
#[derive(Clone, Copy)]
pub struct Kick {
    /// The least roll, before movement and terrain.
    pub number: i8,
    pub damage: f32,
}

/// The damage of its kick, or of its punches if it cannot kick.
#[inline]
pub fn heaviest_blow(mech: &Mech) -> f32 {
    if mech.design.is_vehicle() {
        return 0.0;
    }
    let it = &mech.condition;
    let can_kick = it.hip_hits + it.lost_legs == 0 || it.hatchets.any();
    let damage = f32::from(mech.tons()) * if can_kick { 0.2 } else { 0.1 };
    let damage = match (it.clubs | it.talons).any() {
        false => damage,
        true => {
            let clubs = it.clubs.iter().filter_map(|at| mech.club(at));
            let kick = if it.talons.any() {
                1.5 * damage
            } else {
                damage
            };
            clubs
                .map(|(_, club)| f32::from(club.damage(mech.tons())))
                .fold(kick, f32::max)
        }
    };
    if mech.has_triple_strength() || mech.design.industrial_strength {
        2.0 * damage
    } else {
        damage
    }
}

/// What a fall of this many levels costs a unit: the damage, and the turn that it loses.
pub fn fall(mech: &Mech, levels: i8) -> f32 {
    f32::from(mech.tons()) / 10.0 * (f32::from(levels) + 2.5)
}

/// The cost of having to make a piloting roll with this modifier.
fn piloting_roll(mech: &Mech, modifier: i8) -> f32 {
    let failure = 1.0 - chance(mech.piloting().total() + modifier);
    if mech.is_low() {
        0.0
    } else {
        failure * fall(mech, 0)
    }
}

impl Seat<'_> {
    #[inline]
    pub fn kick(&self, mech: &Mech) -> Kick {
        Kick {
            number: match self.view.set.all_physical_attacks {
                true => mech.skill.piloting as i8 + self.view.set.kick_modifier,
                false => self.view.set.to_hit(4),
            },
            damage: heaviest_blow(mech),
        }
    }

    /// The worth of driving a unit one hex this way from `hex`.
    pub fn displacement(&self, mech: &Mech, hex: Hex, way: Facing, modifier: i8) -> f32 {
        let map = &self.view.ground.map;
        match map
            .neighbour(hex, way)
            .map(|next| map.tile(hex).floor() - map.tile(next).floor())
        {
            None => SURE_LOSS * self.tables.profile(mech).toughness,
            Some(drop) if drop >= 2 => fall(mech, drop),
            Some(_) => piloting_roll(mech, modifier),
        }
    }

    /// About the worth of the best blow between neighbours, without the rules' full checks.
    pub fn likely_blow(&self, attacker: &Pose, target: &Pose) -> f32 {
        let (map, mech) = (&self.view.ground.map, attacker.mech);
        if mech.is_low() || mech.is_immobile() {
            return 0.0;
        }
        let (tile, its) = (
            map.tile_at(target.place()),
            self.tables.profile(target.mech),
        );
        let bearing = attacker.hex.bearing_to(target.hex);
        let (seen, rise) = (
            bearing.seen_from(attacker.facing),
            tile.floor() - map.tile_at(attacker.place()).floor(),
        );
        let number = self.kick(mech).number
            + attacker.movement
            + target.evasion
            + tile.woods as i8
            + i8::from(tile.depth == 1)
            - 2 * i8::from(target.mech.prone);
        let (damage, in_front) = (heaviest_blow(mech), seen.arc() == FiringArc::Front);
        let kick = |weakness: f32| {
            let upset =
                fall_chance(target.mech) * fall(target.mech, 0) * f32::from(!target.mech.is_low());
            chance(number) * (damage * weakness + upset) * f32::from(in_front)
        };
        // Arms often have weapons to fire instead, and a quad has none.
        let punch = 0.4 * damage * chance(number + 2) * f32::from(!mech.design.is_quad());
        let blow = match (rise, target.mech.is_low()) {
            _ if tile.building().is_some()
                && map.tile_at(attacker.place()).building().is_none() =>
            {
                0.0
            }
            (-1, true) => 0.0,
            (1, true) if target.mech.vehicle.is_flying => punch * its.upper_weakness,
            (0, true) => kick(1.0),
            (0, false) => kick(its.leg_weakness).max(punch),
            (-1, false) => kick(its.upper_weakness),
            (1, _) => punch,
            _ => 0.0,
        };
        let can_push = self.view.set.all_physical_attacks
            && (seen.off_the_nose(), rise, target.mech.is_low()) == (0, 0, false)
            && mech.has_both_arms();
        match can_push {
            true => blow.max(
                chance(number + 1) * self.displacement(target.mech, target.hex, attacker.facing, 0),
            ),
            false => blow,
        }
    }

    pub fn hit_chance(&self, attack: &MeleeAttack) -> f32 {
        chance(self.view.set.to_hit(attack.target_number.total()))
    }

    /// With the falls that a kick brings, whether it hits or misses.
    pub fn blow_worth(&self, blow: Blow, attack: &MeleeAttack, target: &Mech) -> f32 {
        let (hits, damage) = (self.hit_chance(attack), self.damage_worth(attack, target));
        match blow {
            Blow::Kick => {
                hits * (damage + piloting_roll(target, 0))
                    - (1.0 - hits) * piloting_roll(self.view.me, 0)
            }
            _ => hits * damage,
        }
    }

    fn damage_worth(&self, attack: &MeleeAttack, target: &Mech) -> f32 {
        let its = self.tables.profile(target);
        let damage = f32::from(attack.damage);
        match attack.table {
            Table::Kick => damage * its.leg_weakness,
            // A heavy blow on the head ends the fight.
            Table::Punch if attack.damage >= 12 && attack.limb.is_some() => {
                damage + its.toughness / 6.0
            }
            Table::Punch => damage * its.upper_weakness,
            Table::Full => damage * its.weakness[attack.flank as usize],
        }
    }

    /// What a charge or death from above is likely to do to the target, and to the attacker.
    pub fn collision(&self, attacker: &Mech, target: &Mech) -> Option<(f32, f32)> {
        let pair = MeleePair::new(&self.view.ground.map, self.view.set, attacker, target).ok()?;
        let is_jump = attacker.turn.gait == Gait::Jump;
        let attack = if is_jump {
            pair.death_from_above()
        } else {
            pair.charge()
        }
        .ok()?;
        let hits = self.hit_chance(&attack);
        let suffered = match is_jump {
            true => {
                let landing = f32::from(attacker.tons() / 5)
                    + piloting_roll(attacker, self.view.set.landing_on_enemy_modifier);
                hits * landing + (1.0 - hits) * 1.5 * fall(attacker, 2)
            }
            false => hits * (f32::from(target.tons()) / 10.0 + piloting_roll(attacker, 2)),
        };
        let shove = self.displacement(target, target.hex, attacker.facing, 2);
        Some((
            hits * (self.damage_worth(&attack, target) + shove),
            suffered,
        ))
    }

    /// The best physical attack without the `busy` limbs, and its worth.
    pub fn best_strike(&self, busy: Locations) -> Option<(Strike, f32)> {
        let strikes = self
            .view
            .adjacent_enemies()
            .filter_map(|enemy| self.best_strike_at(enemy, busy));
        strikes.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn best_strike_at(&self, enemy: &Mech, busy: Locations) -> Option<(Strike, f32)> {
        let (me, target) = (self.view.me, usize::from(enemy.id));
        let pair = MeleePair::new(&self.view.ground.map, self.view.set, me, enemy).ok()?;
        let worth = |blow, limb, called| {
            pair.swing(blow, limb, called)
                .map_or(0.0, |attack| self.blow_worth(blow, &attack, enemy))
        };
        let mut best = (None, 0.0);
        let mut consider = |blow, limbs, called, worth: f32| {
            if worth > best.1 {
                best = (
                    Some(Strike {
                        blow,
                        target,
                        limbs,
                        called,
                    }),
                    worth,
                );
            }
        };
        for leg in me.design.legs.without(busy).iter() {
            consider(Blow::Kick, leg.into(), None, worth(Blow::Kick, leg, None));
        }
        let mut punches = (Locations::NONE, 0.0);
        for arm in Locations::ARMS.without(busy).iter() {
            let punch = worth(Blow::Punch, arm, None);
            if punch > 0.0 {
                punches = (punches.0 | arm, punches.1 + punch);
            }
            for (blade, arms) in [
                (Blow::Hatchet, me.condition.hatchets),
                (Blow::Sword, me.condition.swords),
            ] {
                for called in [None, Some(Table::Punch)]
                    .into_iter()
                    .filter(|_| arms.has(arm))
                {
                    consider(blade, arm.into(), called, worth(blade, arm, called));
                }
            }
        }
        for at in (me.condition.clubs | me.condition.shields)
            .without(busy)
            .iter()
        {
            for called in [None, Some(Table::Punch)] {
                consider(Blow::Club, at.into(), called, worth(Blow::Club, at, called));
            }
        }
        consider(Blow::Punch, punches.0, None, punches.1);
        if let Some(push) = pair.push().ok().filter(|_| !(busy & Locations::ARMS).any()) {
            let shove = self.displacement(enemy, enemy.hex, me.facing, 0);
            consider(
                Blow::Push,
                Locations::ARMS,
                None,
                self.hit_chance(&push) * shove,
            );
        }
        Some((best.0?, best.1))
    }
}
