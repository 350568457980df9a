//! Every point of damage, from the attack or the fall that deals it to the box that it crosses off.

use super::armour;
use super::sheet::Blast;
use super::{Auditor, Verdict, ensure};
use crate::mech::board::Flank;
use crate::mech::equipment::{Harm, Part};
use crate::mech::game::{Check, Event, Phase, Status};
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
                (self.blows.harm, self.blows.is_array) = (Some(Harm::Fall), false);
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
                if !covered && damage > 0 {
                    let (from_rear, harm) = (
                        Some(flank == Flank::Rear),
                        self.blows.harm.unwrap_or(Harm::Fall),
                    );
                    it.phase.blasts.push(Blast {
                        location,
                        left,
                        from_rear,
                        is_heavy: false,
                        harm,
                    });
                    self.land(unit, next)?;
                } else if let Some((attacker, weapon)) = self.blows.source {
                    // The guns of an array all strike the cover.
                    let rest = if self.blows.is_array {
                        std::mem::take(&mut it.phase.owed)
                    } else {
                        0
                    };
                    self.sheets[attacker].tally.weapons[weapon].damage -= u32::from(left + rest);
                }
            }
            Event::Shielded { unit, damage } => {
                let it = &mut self.sheets[unit];
                ensure!(it.is_left("Medium Shield") && damage <= 5);
                let blast = it.phase.blasts.last_mut().ok_or("no hit is shielded")?;
                blast.left = blast
                    .left
                    .checked_sub(damage.into())
                    .ok_or("it shields too much")?;
                self.land(unit, next)?;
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
                            14.. if location.is_torso() => (4, false),
                            12.. if location.is_torso() => (3, false),
                            12 if self.is_core && self.phase == Phase::Movement && !blown_off =>
                                (3, false),
                            12.. => (0, true),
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
                if matches!(
                    next,
                    Some(Event::Status {
                        status: Status::ComponentArmour,
                        ..
                    })
                ) {
                    ensure!(it.design.blueprint.armoured.0[location].contains(&part));
                    return Ok(());
                }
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
                    harm: Harm::Physical,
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

    /// Once any shield has taken its part, the hit just told reaches the armour.
    fn land(&mut self, unit: usize, next: Option<&Event>) -> Verdict {
        if matches!(next, Some(Event::Shielded { .. })) {
            return Ok(());
        }
        let it = &mut self.sheets[unit];
        let Blast {
            location,
            left,
            from_rear,
            harm,
            ..
        } = *it.phase.blasts.last().ok_or("nothing lands")?;
        let felt = match it.armour.at(location, from_rear == Some(true)) {
            1.. if left > 0 => {
                armour::reduced(it.design.plating(location), harm, left, self.is_core)
            }
            _ => left,
        };
        let wounds = felt > 0 && location == Location::Head && !it.design.has_torso_cockpit();
        ensure!(wounds == matches!(next, Some(Event::Wound { .. })));
        it.phase.damage += felt >> u8::from(it.is_hardened());
        it.phase.blasts.pop_if(|_| felt == 0);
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
        ensure!(it.armour.at(location, rear).checked_sub(armour) == Some(armour_left));
        ensure!(it.structure[location].checked_sub(structure) == Some(structure_left));
        let before = (it.armour, it.structure);
        (*it.armour.at_mut(location, rear), it.structure[location]) = (armour_left, structure_left);
        it.tally.damage_taken += u32::from(armour + structure);
        if it.phase.direct_losses > 0 {
            it.phase.direct_losses -= 1;
            ensure!(structure <= 1);
            return Ok(());
        }
        let (plates, design) = (before.0, it.design);
        let within =
            |damage| armour::within(design.blueprint.frame, damage, before.1[location].into());
        let mut blast = it.phase.blasts.pop().ok_or("nothing deals this damage")?;
        let onward = |at: Location| match blast.from_rear {
            Some(_) => design.inward(at),
            None => at.inward(),
        };
        let (mut inward, next_in) = (
            std::iter::successors(Some(blast.location), |&at| onward(at)),
            onward(location),
        );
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
            ensure!(u16::from(structure) == within(blast.left.min(cap)).0);
            ensure!(u16::from(armour) == excess.min(plates.at(location, true).into()));
            blast.left = within(blast.left.min(cap)).1;
        } else if is_vented {
            ensure!(u16::from(structure) <= within(1).0 && u16::from(armour) <= blast.left);
        } else {
            let plate = blast.from_rear.map_or(0, |rear| plates.at(location, rear));
            ensure!(rear == (blast.from_rear == Some(true) && location.is_torso()));
            let (stripped, left) = armour::through(
                design.plating(location),
                blast.harm,
                blast.left,
                plate.into(),
                self.is_core,
            );
            ensure!((u16::from(armour), u16::from(structure)) == (stripped, within(left).0));
            blast.left = within(left).1;
            let is_critical = matches!(next, Some(Event::CriticalRoll { .. }));
            ensure!(structure == 0 || structure_left == 0 || is_critical);
        }
        let is_contained = is_vented || blast.from_rear.is_none() && it.design.case.has(location);
        if let Some(location) = next_in.filter(|_| blast.left > 0 && !is_contained) {
            it.phase.blasts.push(Blast { location, ..blast });
        }
        Ok(())
    }
}
