//! A vehicle's fire, the hits on it, and what they do.

use super::super::attacks::modifier;
use super::super::{Verdict, ensure};
use super::{Auditor, Card};
use crate::mech::board::{Flank, Gait, Hex, Motive};
use crate::mech::combat::Blow;
use crate::mech::equipment::Role;
use crate::mech::game::{Event, Phase};
use crate::mech::rules::vehicle_tables::{MotiveDamage, VehicleCritical};
use crate::mech::rules::{Location, Roll};

/// The bearing of a hex from a unit's nose, in degrees rounded to 15, or from its turret's.
fn degrees(it: &Card, turret: i8, hex: Hex) -> u16 {
    15 * u16::from(
        it.place
            .hex
            .bearing_to(hex)
            .seen_from(it.facing.turned(turret))
            .0,
    )
}

fn hit_location(it: &Card, flank: Flank, roll: u8) -> Vec<Location> {
    use Location::*;
    let (facing, on_5, on_9) = match flank {
        Flank::Front => (Front, Right, Left),
        Flank::Rear => (Rear, Left, Right),
        Flank::Left => (Left, Front, Rear),
        Flank::Right => (Right, Front, Rear),
    };
    let turrets = [Turret, FrontTurret][..it.design.blueprint.turrets.into()].to_vec();
    match (roll, it.design.motive() == Motive::Vtol) {
        (4, true) | (10.., false) if !turrets.is_empty() => turrets,
        (3 | 4 | 10.., true) => vec![Rotor],
        (5, _) => vec![on_5],
        (9, _) => vec![on_9],
        _ => vec![facing],
    }
}

impl Auditor<'_> {
    pub(super) fn vehicles(&mut self, event: &Event, later: &[Event]) -> Verdict {
        match *event {
            Event::Stance {
                unit,
                twist,
                flipped,
            } => self.cards[unit].turret = twist + 3 * i8::from(flipped),
            Event::Fire {
                unit,
                target,
                weapon,
                ref roll,
                ..
            } => {
                self.fire(unit, weapon, self.before[target].place.hex, roll)?;
                self.modifiers_of(target, roll)?;
            }
            Event::FireAtHex {
                unit,
                hex,
                weapon,
                ref roll,
                ..
            } => {
                self.fire(unit, weapon, hex, roll)?;
                ensure!(modifier(roll, "target immobile") == -4);
                ensure!(roll.success || !matches!(later.first(), Some(Event::HexDamage { .. })));
            }
            Event::Strike {
                unit,
                target,
                blow,
                ref roll,
                ..
            } => {
                let [drives, is_at_a_vehicle] =
                    [unit, target].map(|it| self.cards[it].design.is_vehicle());
                ensure!(!drives || blow == Blow::Charge && !self.before[unit].is_flying);
                ensure!(drives || !is_at_a_vehicle || !matches!(blow, Blow::Charge | Blow::Push));
                self.modifiers_of(target, roll)?;
            }
            Event::Hit {
                unit,
                flank,
                roll: Some(roll),
                location,
                damage,
                covered,
                ..
            } if self.cards[unit].design.is_vehicle() => {
                let it = &self.cards[unit];
                ensure!(!covered && hit_location(it, flank, roll).contains(&location));
                let is_its_own = |it: &&Event| {
                    !matches!(
                        it,
                        Event::Hit { .. } | Event::Fire { .. } | Event::Phase { .. }
                    )
                };
                let own: Vec<&Event> = later.iter().take_while(is_its_own).collect();
                let is_lost = own
                    .iter()
                    .any(|it| matches!(it, Event::Lost { unit: lost, .. } if *lost == unit));
                let shakes = [3, 4, 5, 9].contains(&roll) && it.design.motive() != Motive::Vtol;
                let pierces = [2, 12].contains(&roll)
                    || roll == 8 && [Flank::Left, Flank::Right].contains(&flank);
                if damage > 0 && !is_lost {
                    ensure!(
                        !shakes
                            || own
                                .iter()
                                .any(|it| matches!(it, Event::MotiveDamage { .. }))
                    );
                    ensure!(
                        !pierces
                            || own
                                .iter()
                                .any(|it| matches!(it, Event::VehicleCritical { .. }))
                    );
                }
                if let (
                    Some(Event::Damage {
                        armour, structure, ..
                    }),
                    true,
                ) = (later.first(), it.design.is_plainly_protected)
                {
                    let is_glancing = location == Location::Rotor && self.phase != Phase::Physical;
                    let felt = if is_glancing {
                        damage.div_ceil(10)
                    } else {
                        damage
                    };
                    ensure!(
                        *armour == felt.min(it.armour[location])
                            && *structure == (felt - armour).min(it.structure[location])
                    );
                }
                let it = &mut self.cards[unit];
                it.cruise -= u8::from(location == Location::Rotor && damage > 0).min(it.cruise);
            }
            Event::Damage {
                unit,
                location,
                armour,
                structure,
                armour_left,
                structure_left,
                ..
            } if location.is_of_a_vehicle() => {
                let it = &mut self.cards[unit];
                ensure!(
                    (it.armour[location], it.structure[location])
                        == (armour + armour_left, structure + structure_left)
                );
                (it.armour[location], it.structure[location]) = (armour_left, structure_left);
                let is_next = matches!(later.first(), Some(Event::VehicleCritical { .. }));
                ensure!(structure == 0 || structure_left == 0 || is_next);
            }
            Event::MotiveDamage {
                unit,
                roll,
                modifier,
                result,
            } => self.motive_damage(unit, roll, modifier, result)?,
            Event::VehicleCritical {
                unit, roll, effect, ..
            } => {
                ensure!(roll.is_none_or(|it| it >= 6) || effect.is_none());
                effect
                    .into_iter()
                    .for_each(|effect| self.critical(unit, effect));
            }
            Event::Struck {
                unit,
                cause: "the terrain",
                ..
            } => self.cards[unit].cruise = 0,
            _ => {}
        }
        Ok(())
    }

    fn fire(&self, unit: usize, weapon: usize, at: Hex, roll: &Roll) -> Verdict {
        let it = &self.before[unit];
        if !it.design.is_vehicle() {
            return Ok(());
        }
        let (mount, off) = (&it.design.mounts[weapon], degrees(it, 0, at));
        let is_ahead = |degrees| degrees <= 60 || degrees >= 300;
        ensure!(match mount.location {
            Location::Turret | Location::FrontTurret =>
                is_ahead(degrees(it, self.cards[unit].turret, at)),
            Location::Right if mount.turret => off <= 180,
            Location::Left if mount.turret => off == 0 || off >= 180,
            Location::Right => (61..=120).contains(&off),
            Location::Rear => (121..240).contains(&off),
            Location::Left => (240..300).contains(&off),
            _ => is_ahead(off),
        });
        let own = if it.has_skidded { 3 } else { it.gait as i8 };
        ensure!(it.stunned_through < self.turn && modifier(roll, "heat") == 0);
        ensure!(
            modifier(roll, "own movement") == own
                && [0, own].contains(&modifier(roll, "stabiliser"))
        );
        ensure!(modifier(roll, "equipment") == it.aim);
        Ok(())
    }

    fn modifiers_of(&self, target: usize, roll: &Roll) -> Verdict {
        let it = &self.before[target];
        ensure!(modifier(roll, "target stuck") == -2 * i8::from(it.is_stuck));
        if it.design.is_vehicle() {
            let hexes = [3, 5, 7, 10, 18, 25]
                .iter()
                .filter(|&&step| it.hexes >= step)
                .count() as i8;
            let flies = it.is_flying && it.gait != Gait::Still && it.spent > 0;
            ensure!(
                modifier(roll, "target movement")
                    == hexes + i8::from(flies) + 2 * i8::from(it.has_skidded)
            );
            ensure!(
                modifier(roll, "target immobile")
                    == -4 * i8::from(it.is_immobile || it.is_shut_down)
            );
            ensure!(modifier(roll, "partial cover") == 0 && modifier(roll, "target prone") == 0);
        }
        Ok(())
    }

    fn motive_damage(
        &mut self,
        unit: usize,
        roll: Option<u8>,
        modifier: i8,
        result: MotiveDamage,
    ) -> Verdict {
        let it = &mut self.cards[unit];
        if let Some(roll) = roll {
            let own = [0, 0, 2, 3][it.design.motive() as usize]
                - 2 * it.design.with_role(Role::ArmouredMotive).count() as i8;
            ensure!((0..=2).contains(&(modifier - own)));
            ensure!(
                result as usize
                    == [6, 8, 10, 12]
                        .iter()
                        .filter(|&&least| roll as i8 + modifier >= least)
                        .count()
            );
        }
        it.cruise = match result {
            MotiveDamage::Moderate => it.cruise.saturating_sub(1),
            MotiveDamage::Heavy => it.cruise.div_ceil(2),
            MotiveDamage::Immobile => 0,
            _ => it.cruise,
        };
        if (1..=3).contains(&(result as i8)) && !it.motive_modifiers.contains(&(result as i8)) {
            it.motive_modifiers.push(result as i8);
        }
        Ok(())
    }

    fn critical(&mut self, unit: usize, effect: VehicleCritical) {
        use VehicleCritical::*;
        let it = &mut self.cards[unit];
        match effect {
            Driver => it.handling += 2,
            FlightStabiliser => it.handling += 3,
            Commander => (it.handling, it.aim) = (it.handling + 1, it.aim + 1),
            CoPilot | Sensors => it.aim += 1,
            RotorDamage => it.cruise -= it.cruise.min(1),
            Engine | RotorDestroyed => it.cruise = 0,
            _ => {}
        }
        if matches!(effect, Commander | CrewStunned) {
            it.stunned_through = it.stunned_through.max(self.turn) + 1;
        }
        it.is_turret_jammed |= effect == TurretJam;
        it.is_turret_locked |= matches!(effect, TurretLock | Engine);
    }
}
