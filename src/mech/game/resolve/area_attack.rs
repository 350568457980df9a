//! Attacks that reach beyond their target: artillery shells and swarm missiles.

use super::damage::HitDirection;
use super::weapon_attack::DeclaredShot;
use crate::base::game::Observer;
use crate::mech::board::{Facing, Flank, Hex};
use crate::mech::combat::{IMMOBILE, Jamming, STUCK, prone_modifier};
use crate::mech::design::Mode;
use crate::mech::game::event::Event;
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Reason, Table, cluster_hits};

/// What a blast loses with each hex.
const BLAST_FALL_OFF: u8 = 10;

impl<O: Observer<Event>> Referee<'_, O> {
    /// Gives the damage to enemies. `missed_by` is 0 for a hit.
    pub(super) fn land_shell(&mut self, attack: &DeclaredShot, mode: &Mode, missed_by: u8) -> u16 {
        let (unit, mut centre) = (attack.unit, Some(self.mechs[attack.target].hex));
        if missed_by > 0 {
            let way = Facing::ALL[usize::from(self.dice.one() - 1)];
            centre = (0..missed_by).fold(centre, |hex, _| self.ground.map.neighbour(hex?, way));
        }
        self.emit(|| Event::Shell { unit, hex: centre });
        let Some(centre) = centre else { return 0 };
        let mut dealt = 0;
        for victim in 0..self.mechs.len() {
            let mech = &self.mechs[victim];
            let range = mech.hex.distance(centre);
            let damage =
                u16::from(mode.shot.damage[0].saturating_sub(range.saturating_mul(BLAST_FALL_OFF)));
            if damage > 0 && mech.is_alive() && !mech.silhouette().is_submerged(&self.ground.map) {
                let flank = self.flank_from(
                    victim,
                    if range == 0 {
                        self.mechs[unit].hex
                    } else {
                        centre
                    },
                );
                dealt += damage * u16::from(mech.side != self.mechs[unit].side);
                self.emit(|| Event::Struck {
                    unit: victim,
                    cause: "the blast",
                    damage,
                });
                self.damage_in_groups(
                    victim,
                    damage,
                    5,
                    HitDirection::open(Table::Full, flank, mode.harm),
                );
            }
        }
        dealt
    }

    pub(super) fn flank_from(&self, unit: usize, hex: Hex) -> Flank {
        let mech = &self.mechs[unit];
        if hex == mech.hex {
            Flank::Front
        } else {
            mech.flank_towards(mech.hex.bearing_to(hex))
        }
    }

    /// The `missiles` that did not land go on from unit to unit. Gives the damage to enemies.
    pub(super) fn swarm_on(&mut self, attack: &DeclaredShot, mode: &Mode, mut missiles: u8) -> u16 {
        let (unit, mut last, mut dealt) = (attack.unit, attack.target, 0);
        let mut attacked = 1_u128 << last;
        while missiles > 0 {
            let (from, attacker) = (self.mechs[last].hex, &self.mechs[unit]);
            let is_next = |&other: &usize| {
                let mech = &self.mechs[other];
                attacked >> other & 1 == 0
                    && mech.is_alive()
                    && mech.hex.distance(from) <= 1
                    && !mech.silhouette().is_submerged(&self.ground.map)
            };
            let near: Vec<usize> = (0..self.mechs.len()).filter(is_next).collect();
            if near.is_empty()
                || (Jamming {
                    mechs: self.mechs,
                    victim: attacker,
                    needs_angel: false,
                })
                .covers(from)
            {
                break;
            }
            let target = near[self.dice.0.below(near.len() as u32) as usize];
            let (mech, mut number) = (&self.mechs[target], attack.solution.target_number);
            for (reason, value) in [
                (Reason::TargetMovement, mech.evasion()),
                (
                    Reason::TargetProne,
                    prone_modifier(attack.range) * i8::from(mech.prone),
                ),
                (
                    Reason::TargetImmobile,
                    IMMOBILE * i8::from(mech.is_sitting_target()),
                ),
                (
                    Reason::Woods,
                    mech.silhouette().concealment(&self.ground.map) as i8,
                ),
                (Reason::Stuck, STUCK * i8::from(mech.stuck.is_some())),
                (Reason::PartialCover, 0),
            ] {
                number.drop(reason);
                number.add(reason, value);
            }
            let (roll, is_enemy) = (self.dice.two(), mech.side != attacker.side);
            let hits = roll as i8 >= self.rules.set.to_hit(number.total());
            self.emit(|| Event::Swarm {
                unit,
                target,
                missiles,
                roll: number.rolled(Some(roll), hits),
            });
            if hits {
                let roll = self.dice.two();
                let (size, landed) = (missiles, cluster_hits(missiles, roll as i8));
                self.emit(|| Event::Cluster {
                    unit: target,
                    size,
                    roll,
                    modifiers: Vec::new(),
                    hits: landed,
                });
                self.damage_in_groups(
                    target,
                    landed.into(),
                    5,
                    HitDirection::open(Table::Full, self.flank_from(target, from), mode.harm),
                );
                (missiles, dealt) = (
                    missiles - landed,
                    dealt + u16::from(landed) * u16::from(is_enemy),
                );
            }
            (attacked, last) = (attacked | 1 << target, target);
        }
        dealt
    }
}
