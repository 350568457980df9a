//! Every point of damage, from the attack or the fall that deals it to the box that it crosses off.

use super::sheet::Blast;
use super::{Auditor, Verdict, ensure};
use crate::mech::board::Flank;
use crate::mech::equipment::Part;
use crate::mech::game::{Check, Event, Phase};
use crate::mech::rules::{Location, Table};

impl Auditor<'_> {
    pub(super) fn all_damage_is_dealt(&mut self) -> Verdict {
        self.blows.source = None;
        for it in self.sheets.iter().filter(|it| it.is_alive()) {
            ensure!(it.phase.owed == 0 && it.phase.blasts.is_empty());
        }
        Ok(())
    }

    pub(super) fn damage(&mut self, event: &Event, next: Option<&Event>) -> Verdict {
        match *event {
            Event::Fall {
                unit,
                levels,
                facing,
                damage,
                ..
            } => {
                self.all_damage_is_dealt()?;
                let it = &mut self.sheets[unit];
                let impact = u16::from(it.design.tons().div_ceil(10)) * (u16::from(levels) + 1);
                ensure!(damage == impact || self.map.tile(it.hex).depth > 0 && damage < impact);
                let is_wet = self.map.tile(it.hex).depth > 0;
                ensure!(
                    !self.is_core || facing == it.facing && damage == impact >> u8::from(is_wet)
                );
                (it.prone, it.facing, it.phase.owed) = (true, facing, damage);
                it.tally.falls += 1;
            }
            Event::Hit {
                unit,
                table,
                flank,
                roll,
                location,
                damage,
                covered,
            } => {
                let (it, left) = (&mut self.sheets[unit], u16::from(damage));
                let is_quad = it.design.is_quad();
                ensure!(it.is_alive() && it.phase.blasts.is_empty());
                let is_mirrored = self.is_core
                    && table == Table::Punch
                    && [Flank::Front, Flank::Rear].contains(&flank);
                let column = roll.map(|roll| {
                    if is_mirrored {
                        [5, 4, 3, 2, 1, 6][usize::from(roll) - 1]
                    } else {
                        roll
                    }
                });
                ensure!(column.is_none_or(|roll| location == table.location(flank, roll, is_quad)));
                ensure!(left <= it.phase.owed || it.turn.skidded);
                it.phase.owed = it.phase.owed.saturating_sub(left);
                let lands = !covered && damage > 0;
                ensure!(
                    (lands && location == Location::Head)
                        == matches!(next, Some(Event::Wound { .. }))
                );
                if lands {
                    let from_rear = Some(flank == Flank::Rear);
                    it.phase.blasts.push(Blast {
                        location,
                        left,
                        from_rear,
                        is_heavy: false,
                    });
                    it.phase.damage += left;
                } else if let Some((attacker, weapon)) = self.blows.source {
                    self.sheets[attacker].tally.weapons[weapon].damage -= u32::from(damage);
                }
            }
            Event::Damage { .. } => self.cross_off(event, next)?,
            Event::CriticalRoll {
                location,
                roll,
                slots,
                blown_off,
                ..
            } => {
                ensure!(
                    (slots, blown_off)
                        == match roll {
                            12 if location.is_torso() => (3, false),
                            12 if self.is_core && self.phase == Phase::Movement && !blown_off =>
                                (3, false),
                            12 => (0, true),
                            10 | 11 => (2, false),
                            8 | 9 => (1, false),
                            _ => (0, false),
                        }
                );
            }
            Event::Critical {
                unit,
                location,
                ref part,
            } => {
                let it = &mut self.sheets[unit];
                let mut slots = it.design.blueprint.slots.0[location].iter().copied();
                let part = slots
                    .find(|it| it.to_string() == *part)
                    .ok_or("no such part")?;
                let hits = it
                    .criticals
                    .iter()
                    .filter(|&&hit| hit == (location, part))
                    .count();
                ensure!(part.is_hittable() && !it.destroyed.has(location));
                let takes_two = self.is_core
                    && matches!(part, Part::Weapon { weapon, .. } if weapon.slots == 1 && weapon.name.contains("AC"));
                ensure!(
                    hits < usize::from(it.fitted(location, |other| other == part))
                        << u8::from(takes_two)
                );
                it.criticals.push((location, part));
                it.turn.lost_a_bin |= matches!(part, Part::Ammunition(_));
            }
            Event::Explosion {
                unit,
                location,
                ref part,
                damage,
            } => {
                let it = &mut self.sheets[unit];
                let bins = it.design.bins.iter().zip(&it.shots);
                let mut bins = bins.filter(|(bin, _)| bin.location == location);
                let is_its_load = bins.any(|(bin, &shots)| {
                    damage == u16::from(bin.ammunition.blast()) * u16::from(shots)
                });
                ensure!(!it.gone().has(location) && (is_its_load || !part.ends_with("ammo")));
                it.phase.blasts.push(Blast {
                    location,
                    left: if self.is_core && !(it.design.case | it.design.case_ii).has(location) {
                        damage.min(20)
                    } else {
                        damage
                    },
                    from_rear: None,
                    is_heavy: damage > 20,
                });
            }
            Event::LocationLost {
                unit,
                location,
                flooded: true,
            } => {
                let it = &mut self.sheets[unit];
                ensure!(self.map.tile(it.hex).depth > 0);
                it.phase.lost_a_leg |= (it.is_uncorrected || it.is_core)
                    && it.design.legs.without(it.gone()).has(location);
                it.flooded |= location;
            }
            Event::LocationLost { unit, location, .. } => {
                let it = &mut self.sheets[unit];
                ensure!(
                    !it.destroyed.has(location)
                        && (it.structure[location] == 0 || !location.is_torso())
                );
                it.phase.lost_a_leg |= it.design.legs.without(it.lost()).has(location);
                it.destroyed |= location;
                it.turn.lost_a_bin = true;
                it.structure[location] = 0;
                *it.armour.at_mut(location, false) = 0;
                *it.armour.at_mut(location, true) = 0;
            }
            Event::Wound {
                unit,
                cause,
                wounds,
            } => {
                let it = &mut self.sheets[unit];
                it.wounds += 1;
                it.tally.heat_pilot_hits += u16::from(cause.starts_with("heat"));
                let rolls = matches!(
                    next,
                    Some(Event::Check {
                        check: Check::Consciousness,
                        cause: "a wound",
                        ..
                    })
                );
                it.phase.owes_consciousness_roll = it.is_awake && wounds < 6;
                let can_wait = self.is_core && ![Phase::Movement, Phase::End].contains(&self.phase);
                ensure!(
                    wounds == it.wounds && (can_wait || rolls == it.phase.owes_consciousness_roll)
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn cross_off(&mut self, event: &Event, next: Option<&Event>) -> Verdict {
        let Event::Damage {
            unit,
            location,
            rear,
            armour,
            structure,
            armour_left,
            structure_left,
        } = *event
        else {
            return Ok(());
        };
        let it = &mut self.sheets[unit];
        let mut blast = it.phase.blasts.pop().ok_or("nothing deals this damage")?;
        let mut inward = std::iter::successors(Some(blast.location), |at| at.inward());
        ensure!(inward.find(|&at| !it.destroyed.has(at)) == Some(location));
        let is_vented = blast.from_rear.is_none() && it.design.case_ii.has(location);
        if self.is_core && blast.from_rear.is_none() {
            let cap = match it.design.case.has(location) {
                _ if is_vented => 1,
                true => 10,
                false => 20,
            };
            let excess = match cap {
                _ if structure_left == 0 => 0,
                20 => u16::MAX * u16::from(blast.is_heavy),
                _ => blast.left.saturating_sub(cap).min(10),
            };
            ensure!(u16::from(structure) == blast.left.min(cap).min(it.structure[location].into()));
            ensure!(u16::from(armour) == excess.min(it.armour.at(location, true).into()));
            blast.left -= u16::from(structure);
        } else if is_vented {
            ensure!(structure <= 1 && u16::from(armour + structure) <= blast.left);
        } else {
            let plate = blast
                .from_rear
                .map_or(0, |rear| it.armour.at(location, rear));
            ensure!(rear == (blast.from_rear == Some(true) && location.is_torso()));
            ensure!(u16::from(armour) == blast.left.min(plate.into()));
            blast.left -= u16::from(armour);
            ensure!(u16::from(structure) == blast.left.min(it.structure[location].into()));
            blast.left -= u16::from(structure);
            let is_critical = matches!(next, Some(Event::CriticalRoll { .. }));
            ensure!(structure == 0 || structure_left == 0 || is_critical);
        }
        ensure!(it.armour.at(location, rear).checked_sub(armour) == Some(armour_left));
        ensure!(it.structure[location].checked_sub(structure) == Some(structure_left));
        (*it.armour.at_mut(location, rear), it.structure[location]) = (armour_left, structure_left);
        it.tally.damage_taken += u32::from(armour + structure);
        let is_contained = is_vented || blast.from_rear.is_none() && it.design.case.has(location);
        if let Some(location) = location
            .inward()
            .filter(|_| blast.left > 0 && !is_contained)
        {
            it.phase.blasts.push(Blast { location, ..blast });
        }
        Ok(())
    }
}
