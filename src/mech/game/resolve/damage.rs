//! Damage: hit locations, armour and structure, lost locations and flooding.

use super::piloting::PilotingTrigger;
use crate::base::game::Observer;
use crate::mech::board::{Flank, Hex};
use crate::mech::design::{Item, slots_of};
use crate::mech::equipment::{Harm, Plating, Protection, Toll};
use crate::mech::game::event::{Check, Event};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Location, Locations, Table, TargetNumber};
use crate::mech::unit::Loss;

/// How a hit comes in.
#[derive(Clone, Copy)]
pub struct HitDirection {
    pub table: Table,
    pub flank: Flank,
    /// A hit on one of these strikes cover.
    pub covered: Locations,
    pub aim: Option<Location>,
    pub harm: Harm,
    /// The modifier of the critical roll that a piercing round makes where armour stops it.
    pub piercing: Option<i8>,
    /// The building that is its cover, or that it is sheltered in.
    pub building: Option<Hex>,
    /// What that takes off each hit, if the unit is sheltered.
    pub shelter: u8,
}

impl HitDirection {
    pub fn open(table: Table, flank: Flank, harm: Harm) -> HitDirection {
        HitDirection {
            table,
            flank,
            covered: Locations::NONE,
            aim: None,
            harm,
            piercing: None,
            building: None,
            shelter: 0,
        }
    }
}

impl<O: Observer<Event>> Referee<'_, O> {
    /// The damage of a fall or a collision, in groups of five.
    pub fn damage_in_fives(&mut self, unit: usize, damage: u16, table: Table, flank: Flank) {
        self.damage_in_groups(
            unit,
            damage,
            5,
            HitDirection::open(table, flank, Harm::Fall),
        );
    }

    /// Damage in groups, each to its own location. Gives what did not strike cover.
    #[inline]
    pub fn damage_in_groups(
        &mut self,
        unit: usize,
        total: u16,
        group: u8,
        direction: HitDirection,
    ) -> u16 {
        let (mut left, mut delivered) = (total, total);
        // A wreck's locations no longer matter, but what hits it still counts as delivered.
        while left > 0 && self.mechs[unit].is_alive() {
            let damage = left.min(group.into());
            left -= damage;
            let through = self.past_walls(unit, damage as u8, direction);
            let lands = through > 0 && self.hit(unit, through, direction).is_some();
            delivered -= damage - u16::from(through) * u16::from(lands);
        }
        delivered
    }

    /// What is left of a hit once the building round a unit has taken its part.
    #[inline]
    pub(super) fn past_walls(&mut self, unit: usize, damage: u8, direction: HitDirection) -> u8 {
        let taken = damage.min(direction.shelter);
        if let Some(hex) = direction.building.filter(|_| taken > 0) {
            self.emit(|| Event::Sheltered {
                unit,
                damage: taken,
            });
            self.damage_hex(hex, taken.into());
        }
        damage - taken
    }

    /// One hit. Gives its location, unless it struck cover.
    pub fn hit(&mut self, unit: usize, damage: u8, direction: HitDirection) -> Option<Location> {
        let HitDirection {
            table, flank, aim, ..
        } = direction;
        let (roll, location) = match aim.filter(|_| self.finds_mark(unit)) {
            Some(location) => (None, location),
            None if self.mechs[unit].design.is_vehicle() => {
                let (roll, location) = self.roll_vehicle_location(unit, direction);
                (Some(roll), location)
            }
            None => {
                let roll = if table == Table::Full {
                    self.dice.two()
                } else {
                    self.dice.one()
                };
                let is_mirrored = table == Table::Punch
                    && self.rules.set.mirrors_punch_table
                    && matches!(flank, Flank::Front | Flank::Rear);
                let column = if is_mirrored && roll < 6 {
                    6 - roll
                } else {
                    roll
                };
                (
                    Some(roll),
                    table.location(flank, column, self.mechs[unit].design.is_quad()),
                )
            }
        };
        self.hit_at(unit, (roll, location), damage, direction)
    }

    /// A hit whose location is known, with the roll that gave it if one did.
    #[inline]
    pub(super) fn hit_at(
        &mut self,
        unit: usize,
        (roll, location): (Option<u8>, Location),
        damage: u8,
        direction: HitDirection,
    ) -> Option<Location> {
        let HitDirection { table, flank, .. } = direction;
        let covered = direction.covered.has(location) && !location.is_of_a_vehicle();
        self.emit(|| Event::Hit {
            unit,
            table,
            flank,
            roll,
            location,
            damage,
            covered,
        });
        if covered {
            direction
                .building
                .into_iter()
                .for_each(|hex| self.damage_hex(hex, damage.into()));
            return None;
        }
        let is_through_armour = table == Table::Full && roll == Some(2);
        if self.mechs[unit].design.is_vehicle() {
            self.land_on_vehicle(unit, (roll, location), damage, direction);
        } else if !self.mechs[unit].design.is_plainly_protected || direction.piercing.is_some() {
            self.land_on_special_armour(unit, location, damage, direction, is_through_armour);
        } else if damage > 0 {
            self.land_hit(unit, location, damage, direction);
            if is_through_armour {
                self.roll_critical(unit, location, 0);
            }
        }
        Some(location)
    }

    #[inline]
    pub(super) fn land_hit(
        &mut self,
        unit: usize,
        location: Location,
        damage: u8,
        direction: HitDirection,
    ) {
        if location == Location::Head && !self.mechs[unit].design.has_torso_cockpit() {
            self.wound(unit, "a hit on the head");
        }
        self.damage(
            unit,
            location,
            direction.flank == Flank::Rear,
            damage,
            direction.harm,
        );
    }

    /// The hits that a scenario gives a unit before the game. They call for no piloting roll.
    pub fn damage_before_the_game(&mut self, unit: usize, damage: u16) {
        // A unit that has yet to arrive takes them too.
        let arrives = std::mem::take(&mut self.mechs[unit].arrives);
        self.emit(|| Event::Struck {
            unit,
            cause: "earlier fighting",
            damage,
        });
        self.damage_in_groups(
            unit,
            damage,
            5,
            HitDirection::open(Table::Full, Flank::Front, Harm::Ballistic),
        );
        let mech = &mut self.mechs[unit];
        mech.prone |= mech.phase.falls_automatically;
        if mech.design.is_vehicle() {
            self.settle_vehicle(unit);
        }
        let mech = &mut self.mechs[unit];
        (mech.phase, mech.turn, mech.arrives) = (Default::default(), Default::default(), arrives);
        self.count(unit, |record| record.damage_taken = 0);
    }

    fn finds_mark(&mut self, unit: usize) -> bool {
        let (roll, least, most) = match self.rules.set.aims_with_one_die {
            true => (self.dice.one(), 4, 6),
            false => (self.dice.two(), 6, 8),
        };
        let (number, finds) = (
            TargetNumber::flat(least as i8),
            (least..=most).contains(&roll),
        );
        self.emit_check(unit, Check::Aim, "an aimed shot", number, Some(roll), finds)
    }

    pub fn damage(&mut self, unit: usize, first: Location, rear: bool, mut left: u8, harm: Harm) {
        let (mech, set) = (&mut self.mechs[unit], self.rules.set);
        let (design, plating) = (mech.design, mech.design.plating(first));
        let felt = match plating != Plating::Standard && mech.armour.at(first, rear) > 0 {
            true => plating.reduce(left, harm, set).div_ceil(plating.counts()),
            false => left,
        };
        mech.phase.damage = mech.phase.damage.saturating_add(felt.into());
        let mut next = Some(first);
        while let Some(location) = next.filter(|_| left > 0 && self.mechs[unit].is_alive()) {
            next = design.inward(location);
            let mech = &self.mechs[unit];
            if mech.destroyed.has(location) {
                continue;
            }
            let plating = design.plating(location);
            let protection = Protection {
                plating,
                frame: design.blueprint.frame,
                armour: mech.armour.at(location, rear),
                structure: mech.structure[location],
            };
            let Toll {
                armour,
                structure,
                onward,
            } = protection.toll(left, harm, set);
            left = onward;
            self.strip(unit, location, rear, armour, structure);
            if structure > 0 {
                let is_guarded =
                    plating == Plating::Hardened && armour > 0 && set.hardened_guards_structure;
                self.breach(unit, location, Some(-2 * i8::from(is_guarded)));
            }
            if self.mechs[unit].submerged(&self.ground.map).has(location) {
                self.test_seals(unit, location);
            }
        }
    }

    #[inline]
    pub(super) fn strip(
        &mut self,
        unit: usize,
        location: Location,
        rear: bool,
        armour: u8,
        structure: u8,
    ) {
        let mech = &mut self.mechs[unit];
        *mech.armour.at_mut(location, rear) -= armour;
        mech.structure[location] -= structure;
        let (armour_left, structure_left) =
            (mech.armour.at(location, rear), mech.structure[location]);
        self.count(unit, |record| {
            record.damage_taken += u32::from(armour + structure)
        });
        let rear = rear && location.is_torso();
        self.emit(|| Event::Damage {
            unit,
            location,
            rear,
            armour,
            structure,
            armour_left,
            structure_left,
        });
    }

    /// What follows a loss of structure: a critical roll, and perhaps the location's end. `critical`
    /// is that roll's modifier, or `None` if there is to be none.
    pub(super) fn breach(&mut self, unit: usize, location: Location, critical: Option<i8>) {
        let mech = &self.mechs[unit];
        let is_doomed = mech.structure[location] == 0;
        // In a doomed location only an explosion still matters, and in a vital one not even that.
        let is_explosive =
            |item: &Item| item.slots & slots_of(location) != 0 && item.part.is_explosive();
        let matters =
            !is_doomed || location.inward().is_some() && mech.design.items.iter().any(is_explosive);
        if let Some(modifier) = critical.filter(|_| matters) {
            self.roll_critical(unit, location, modifier);
        }
        if is_doomed {
            self.destroy(unit, location);
        }
    }

    pub(super) fn destroy(&mut self, unit: usize, location: Location) {
        if self.mechs[unit].destroyed.has(location) {
            return;
        }
        let had_slots = self.hittable(unit, location) != 0;
        let mech = &mut self.mechs[unit];
        if had_slots {
            mech.phase.opened |= location;
        }
        *mech.armour.at_mut(location, false) = 0;
        *mech.armour.at_mut(location, true) = 0;
        mech.structure[location] = 0;
        mech.pods = mech.pods.without(location.into());
        mech.gear.homing_pods = mech.gear.homing_pods & mech.pods;
        self.disable_location(unit, location, false);
        if let Some(arm) = location.arm() {
            self.destroy(unit, arm);
        }
    }

    /// Stops all that a destroyed or flooded location holds.
    fn disable_location(&mut self, unit: usize, location: Location, flooded: bool) {
        let mech = &mut self.mechs[unit];
        let before = mech.condition;
        *if flooded {
            &mut mech.flooded
        } else {
            &mut mech.destroyed
        } |= location;
        mech.reassess();
        let now = mech.condition;
        mech.phase.falls_automatically |= now.lost_legs > before.lost_legs;
        if now.hip_hits > before.hip_hits {
            self.trigger_roll(unit, PilotingTrigger::Leg);
        }
        self.emit(|| Event::LocationLost {
            unit,
            location,
            flooded,
        });
        match location {
            _ if location.is_of_a_vehicle() => self.lose(unit, Loss::Hull),
            Location::Head if self.mechs[unit].design.has_torso_cockpit() => {}
            Location::Head | Location::CentreTorso if flooded => self.lose(unit, Loss::Flooded),
            Location::Head => self.lose(unit, Loss::Head),
            Location::CentreTorso => self.lose(unit, Loss::CentreTorso),
            _ => self.check_engine(unit),
        }
    }

    fn is_bare(&self, unit: usize, location: Location) -> bool {
        [false, true]
            .iter()
            .any(|&rear| self.mechs[unit].armour.at(location, rear) == 0)
    }

    #[inline]
    pub fn flood_bare_locations(&mut self, unit: usize) {
        for location in self.mechs[unit].submerged(&self.ground.map).iter() {
            if self.is_bare(unit, location) {
                self.flood(unit, location);
            }
        }
    }

    /// After damage to a location that is under water.
    fn test_seals(&mut self, unit: usize, location: Location) {
        const BREACH: i8 = 10;
        let mech = &self.mechs[unit];
        if mech.gone().has(location) || !mech.is_alive() {
            return;
        }
        let is_cracked = mech.design.plating(location) == Plating::ImpactResistant;
        let number = TargetNumber::flat(BREACH - i8::from(is_cracked));
        let holds = !self.is_bare(unit, location)
            && self.stays_below(unit, Check::Seal, "damage under water", number);
        if !holds {
            self.flood(unit, location);
        }
    }

    fn flood(&mut self, unit: usize, location: Location) {
        let mech = &self.mechs[unit];
        if mech.is_alive() && !mech.gone().has(location) {
            self.disable_location(unit, location, true);
            if let Some(arm) = location.arm() {
                self.flood(unit, arm);
            }
        }
    }
}
