//! Hits on shields and special armour, and by rounds and lances that pierce.

use super::damage::HitDirection;
use crate::base::game::Observer;
use crate::mech::board::Flank;
use crate::mech::design::{SlotSet, slots_of};
use crate::mech::equipment::{Harm, Plating, Role};
use crate::mech::game::event::{Check, Event};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Location, TargetNumber};

/// More than this on commercial armour calls for a critical roll.
const COMMERCIAL_LIMIT: u8 = 5;

impl<O: Observer<Event>> Referee<'_, O> {
    pub(super) fn land_on_special_armour(
        &mut self,
        unit: usize,
        at: Location,
        damage: u8,
        direction: HitDirection,
        is_through_armour: bool,
    ) {
        let (rear, harm, set) = (
            direction.flank == Flank::Rear,
            direction.harm,
            self.rules.set,
        );
        let damage = self.past_shields(unit, at, damage, direction);
        let mech = &self.mechs[unit];
        let (structure, plating) = (
            mech.structure[at],
            Some(mech.design.plating(at)).filter(|_| mech.armour.at(at, rear) > 0),
        );
        if damage == 0 || plating.is_some_and(|it| it.reduce(damage, harm, set) == 0) {
            return;
        }
        self.land_hit(unit, at, damage, direction);
        let held = plating.filter(|_| self.mechs[unit].structure[at] == structure);
        let rolls = [
            is_through_armour.then_some(-2 * i8::from(plating == Some(Plating::Hardened))),
            (plating == Some(Plating::Commercial) && damage > COMMERCIAL_LIMIT).then_some(0),
            held.and_then(|plating| {
                Some(direction.piercing? + plating.against_piercing(harm, set)?)
            }),
        ];
        for modifier in rolls.into_iter().flatten() {
            self.roll_critical(unit, at, modifier);
        }
    }

    /// What is left of a hit once a shield has taken its part.
    fn past_shields(
        &mut self,
        unit: usize,
        at: Location,
        damage: u8,
        direction: HitDirection,
    ) -> u8 {
        let (mech, rear) = (&mut self.mechs[unit], direction.flank == Flank::Rear);
        let arms = mech
            .condition
            .shields
            .iter()
            .filter(|&arm| direction.harm != Harm::Fall && mech.shield_covers(arm, at, rear));
        let best = arms
            .map(|arm| (mech.shield_strength(arm).min(damage), arm))
            .max();
        let Some((taken @ 1.., arm)) = best else {
            return damage;
        };
        mech.gear.shield_hits[usize::from(arm == Location::RightArm)] += 1;
        self.emit(|| Event::Shielded {
            unit,
            damage: taken,
        });
        damage - taken
    }

    /// A lance that has hit may reach the structure through the armour that is left.
    pub(super) fn pierce(&mut self, unit: usize, at: Location, flank: Flank, least: i8) {
        let (mech, rear) = (&self.mechs[unit], flank == Flank::Rear);
        let is_proof = match mech.design.plating(at) {
            Plating::Hardened | Plating::FerroLamellor => !self.rules.set.sharper_lances,
            plating => plating == Plating::AntiPenetrative,
        };
        if mech.is_alive()
            && mech.armour.at(at, rear) > 0
            && !is_proof
            && !self.stays_below(unit, Check::Pierce, "a lance", TargetNumber::flat(least))
        {
            self.strip(unit, at, rear, 0, 1);
            self.breach(unit, at, Some(-2));
        }
    }

    /// The slots of reactive armour that a critical hit on a location may pick.
    #[inline]
    pub(super) fn reactive_slots(&self, unit: usize, at: Location) -> SlotSet {
        let mech = &self.mechs[unit];
        match mech.design.plating(at) == Plating::Reactive
            && mech.armour.at(at, false).max(mech.armour.at(at, true)) > 0
        {
            true => {
                mech.design
                    .with_role(Role::Reactive)
                    .fold(0, |all, it| all | it.slots)
                    & slots_of(at)
            }
            false => 0,
        }
    }

    pub(super) fn reactive_armour_explodes(&mut self, unit: usize, at: Location) -> bool {
        let holds = self.check(
            unit,
            Check::Reactive,
            "a critical hit",
            TargetNumber::flat(3),
        );
        if !holds {
            let structure = self.mechs[unit].structure[at].min(1);
            self.strip(
                unit,
                at,
                false,
                self.mechs[unit].armour.at(at, false),
                structure,
            );
            if at.is_torso() {
                self.strip(unit, at, true, self.mechs[unit].armour.at(at, true), 0);
            }
            self.breach(unit, at, None);
            self.flood_bare_locations(unit);
        }
        !holds
    }
}
