//! Explosions: how a blast works inward through the structure, and what CASE stops.

use crate::base::game::Observer;
use crate::mech::equipment::Part;
use crate::mech::game::event::{Check, Event};
use crate::mech::game::referee::Referee;
use crate::mech::rules::{Location, TargetNumber};
use crate::mech::unit::Mech;

/// Where explosions are capped: the most that reaches the structure without CASE, and with it.
const OPEN_CAP: u16 = 20;
const CASE_CAP: u16 = 10;

/// The part of a blast that reaches a location's structure.
fn reaching(mech: &Mech, at: Location, blast: u16, is_capped: bool) -> u16 {
    match (mech.design.case_ii.has(at), mech.design.case.has(at)) {
        (true, _) => 1,
        _ if !is_capped => blast,
        (_, true) => blast.min(CASE_CAP),
        _ => blast.min(OPEN_CAP),
    }
}

/// The armour through which CASE II blows out what it keeps from the structure: a torso's rear, or
/// up to half a limb's.
fn vented_armour(mech: &Mech, at: Location, excess: u16) -> u16 {
    let outlet = match at.is_torso() {
        _ if !mech.design.case_ii.has(at) => 0,
        true => u8::MAX,
        false => mech.design.whole_armour().at(at, true).div_ceil(2),
    };
    excess.min(outlet.into())
}

/// The armour that a capped blast takes from a location that survives. `blast` is what has come this
/// far, of `whole`.
fn capped_armour(mech: &Mech, at: Location, blast: u16, whole: u16) -> u16 {
    match (mech.design.case_ii.has(at), mech.design.case.has(at)) {
        (true, _) => (blast - 1).min(CASE_CAP),
        (_, true) => blast.saturating_sub(CASE_CAP).min(CASE_CAP),
        _ => u16::MAX * u16::from(whole > OPEN_CAP),
    }
}

impl<O: Observer<Event>> Referee<'_, O> {
    pub(super) fn explode(&mut self, unit: usize, part: Part, first: Location, damage: u16) {
        self.emit(|| Event::Explosion {
            unit,
            location: first,
            part: part.to_string(),
            damage,
        });
        let (outer, is_capped) = (self.exploding.replace(unit), self.rules.set.caps_explosions);
        let (mut next, mut left) = (Some(first), damage);
        while let Some(location) = next.filter(|_| left > 0 && self.mechs[unit].is_alive()) {
            next = location.inward();
            let mech = &self.mechs[unit];
            if mech.destroyed.has(location) {
                continue;
            }
            let is_vented = mech.design.case_ii.has(location);
            let (frame, points) = (mech.design.blueprint.frame, mech.structure[location]);
            let (structure, onward) = frame.toll(reaching(mech, location, left, is_capped), points);
            let armour = match is_capped {
                true => capped_armour(mech, location, left, damage) * u16::from(structure < points),
                false => vented_armour(mech, location, left - u16::from(structure > 0)),
            };
            let (structure, armour) = (
                u16::from(structure),
                armour.min(mech.armour.at(location, true).into()),
            );
            left = onward * u16::from(!is_vented && !mech.design.case.has(location));
            self.mechs[unit].phase.damage += armour + structure;
            self.strip(
                unit,
                location,
                is_vented || armour > 0,
                armour as u8,
                structure as u8,
            );
            let is_spared = is_vented
                && !is_capped
                && self.check(unit, Check::Vent, "CASE II", TargetNumber::flat(8));
            let modifier = -i8::from(is_vented && is_capped);
            self.breach(
                unit,
                location,
                (structure > 0 && !is_spared).then_some(modifier),
            );
            if armour > 0 && self.rules.set.explosions_flood {
                self.flood_bare_locations(unit);
            }
        }
        for _ in 0..if is_capped { 1 } else { 2 } {
            self.wound(unit, "an explosion");
        }
        self.exploding = outer;
    }
}
