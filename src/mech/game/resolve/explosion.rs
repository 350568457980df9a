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

/// The points of structure, and of rear armour, that a blast takes from one location.
type Toll = (u16, u16);

fn whole_toll(mech: &Mech, at: Location, blast: u16) -> Toll {
    let structure = u16::from(mech.structure[at]);
    if !mech.design.case_ii.has(at) {
        return (blast.min(structure), 0);
    }
    // CASE II blows the rest out through the rear armour, or up to half a limb's.
    let outlet = match at.is_torso() {
        true => u8::MAX,
        false => mech.design.blueprint.armour.at(at, true).div_ceil(2),
    };
    let (structure, outlet) = (structure.min(1), outlet.min(mech.armour.at(at, true)));
    (structure, (blast - structure).min(outlet.into()))
}

/// `blast` is what reaches the location, of `whole` before any cap.
fn capped_toll(mech: &Mech, at: Location, blast: u16, whole: u16) -> Toll {
    let (structure, plate) = (
        u16::from(mech.structure[at]),
        u16::from(mech.armour.at(at, true)),
    );
    let (cap, armour) = match (mech.design.case_ii.has(at), mech.design.case.has(at)) {
        (true, _) => (1, (blast - 1).min(CASE_CAP)),
        (_, true) => (CASE_CAP, blast.saturating_sub(CASE_CAP).min(CASE_CAP)),
        _ => (OPEN_CAP, if whole > OPEN_CAP { plate } else { 0 }),
    };
    let survives = blast.min(cap) < structure;
    (
        blast.min(cap).min(structure),
        armour.min(plate) * u16::from(survives),
    )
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
            let (structure, armour) = match is_capped {
                true => capped_toll(mech, location, left, damage),
                false => whole_toll(mech, location, left),
            };
            left = match is_vented || mech.design.case.has(location) {
                true => 0,
                false if is_capped => left.min(OPEN_CAP) - structure,
                false => left - structure,
            };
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
            let lowered_by = u8::from(is_vented && is_capped);
            self.breach(
                unit,
                location,
                (structure > 0 && !is_spared).then_some(lowered_by),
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
