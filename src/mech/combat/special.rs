//! What special weapons, rounds and electronics do to a shot. A plain shot never comes here.

use std::ops::RangeInclusive;

use super::ranged::{FiringSolution, LineOfFire, arm_penalty, gunnery};
use crate::mech::design::Mode;
use crate::mech::equipment::{Family, Ranges, Round};
use crate::mech::rules::{Locations, Reason, TargetNumber};

/// Of direct fire.
pub(crate) const ARTILLERY_RANGES: RangeInclusive<u8> = 7..=17;

impl LineOfFire<'_> {
    /// `solution` is that of a plain weapon with these `ranges`.
    #[inline(never)]
    pub(super) fn refine(
        &self,
        mode: &Mode,
        ranges: Ranges,
        mut solution: FiringSolution,
    ) -> Option<FiringSolution> {
        let is_charged = self.attacker.gear.charged >> mode.mount & 1 == 1;
        if mode.is_charged != is_charged || self.spotter.is_some() && !mode.can_fire_indirectly() {
            return None;
        }
        if mode.family == Family::Artillery {
            return self.bombard(mode, solution);
        }
        let (bracket, number) = (solution.bracket, &mut solution.target_number);
        number.add(Reason::Weapon, mode.modifier_in(bracket) - mode.to_hit);
        number.add(Reason::Equipment, self.mounting_modifier(mode));
        number.add(
            Reason::Weapon,
            mode.against_flight() * i8::from(self.target.vehicle.is_flying),
        );
        let is_unstable = self.attacker.vehicle.unstable >> mode.mount & 1 == 1;
        number.add(
            Reason::Stabiliser,
            self.attacker.attacker_movement_modifier() * i8::from(is_unstable),
        );
        self.add_concealment(bracket, number);
        if self.spotter.is_none() {
            let [linked, jammed] = self
                .spotted
                .map(|range| ranges.bracket(range).unwrap_or(bracket) as i8 - bracket as i8);
            number.add(Reason::Network, (2 * linked).min(jammed).min(0));
        }
        match mode.round {
            Round::Precision => number.add(Reason::TargetMovement, -self.target.evasion().min(2)),
            Round::SemiGuided if self.target.turn.tagged_by.is_some() => {
                self.follow_tag(&mut solution)
            }
            _ => {}
        }
        Some(solution)
    }

    /// What an Apollo, and the enhancement or the shield of its arm, add to a weapon.
    fn mounting_modifier(&self, mode: &Mode) -> i8 {
        let (design, it) = (self.attacker.design, &self.attacker.condition);
        let at = design.mounts[usize::from(mode.mount)].location;
        let has_apollo = (design.groups.apollo & it.attachments) >> mode.mount & 1 == 1;
        i8::from(it.shields.has(at) && !self.set.simple_shields)
            - i8::from(it.enhanced.without(design.legs).has(at))
            - i8::from(has_apollo && !self.set.mrms_scatter)
    }

    pub(super) fn add_concealment(&self, bracket: usize, number: &mut TargetNumber) {
        if self.target.stealth_on {
            let hidden = self.target.condition.concealment;
            let void = match self.target.turn.hexes {
                0 => 3,
                1..=2 => 2,
                3..=5 => 1,
                _ => 0,
            };
            number.add(
                Reason::Stealth,
                bracket as i8 * i8::from(hidden.stealth_armour),
            );
            number.add(
                Reason::Signature,
                (bracket as u8 * hidden.signatures) as i8 + void * i8::from(hidden.void),
            );
        }
        number.add(
            Reason::Signature,
            i8::from(self.attacker.stealth_on && self.attacker.condition.concealment.void),
        );
    }

    /// Semi-guided missiles at a target that a TAG has hit.
    fn follow_tag(&self, solution: &mut FiringSolution) {
        let number = &mut solution.target_number;
        if self.set.tag_ignores_terrain {
            number.add(Reason::Woods, -number.part(Reason::Woods).min(2));
            if !self.is_in_water {
                number.drop(Reason::PartialCover);
                solution.covered = Locations::NONE;
            }
            return;
        }
        number.drop(Reason::TargetMovement);
        if self.spotter.is_some() {
            [Reason::Indirect, Reason::Spotting, Reason::Woods]
                .into_iter()
                .for_each(|reason| number.drop(reason));
        }
    }

    /// Artillery fires at the target's hex, so nothing that the target does counts.
    fn bombard(&self, mode: &Mode, solution: FiringSolution) -> Option<FiringSolution> {
        let target_number = match mode.round {
            Round::Homing => self.target.turn.tagged_by.map(|_| TargetNumber::flat(4))?,
            _ => gunnery(self.attacker)
                .and(Reason::Weapon, 4)
                .and(
                    Reason::OwnMovement,
                    self.attacker.attacker_movement_modifier(),
                )
                .and(Reason::Actuators, arm_penalty(self.attacker, mode))
                .and(
                    Reason::Woods,
                    (self
                        .air
                        .lobbed()
                        .modifier()
                        .saturating_sub(self.concealment)) as i8,
                ),
        };
        ARTILLERY_RANGES
            .contains(&self.range)
            .then_some(FiringSolution {
                target_number,
                covered: Locations::NONE,
                ..solution
            })
    }
}
