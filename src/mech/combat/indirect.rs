//! Indirect fire: long-range missiles at a target that only a friend can see.

use super::ranged::LineOfFire;
use crate::mech::board::{Cover, MapTables};
use crate::mech::rules::{Reason, members};
use crate::mech::unit::Mech;

impl<'a> LineOfFire<'a> {
    /// The same line by way of the best spotter, if the attacker has no sight of its own.
    pub fn indirect(&self, ground: &MapTables, mechs: &'a [Mech<'a>]) -> Option<LineOfFire<'a>> {
        let (attacker, target, design) = (self.attacker, self.target, self.attacker.design);
        if !self.set.shares_targets || !self.air.is_blocked() {
            return None;
        }
        let lobs = |&mount: &usize| {
            design.modes[design.mounts[mount].modes.clone()]
                .iter()
                .any(|it| it.can_fire_indirectly())
        };
        let clear = members(attacker.usable() & !self.wet)
            .filter(lobs)
            .fold(0, |all, it| all | 1 << it);
        let may_spot = |it: &&Mech| {
            let is_free =
                it.turn.rams.is_none() && it.turn.spots.is_none_or(|other| other == target.id);
            it.side == attacker.side
                && it.id != attacker.id
                && it.is_active()
                && !it.condition.is_blind
                && is_free
        };
        let sight = |it: &'a Mech<'a>| {
            (
                it,
                ground.line_of_fire(it.silhouette(), target.silhouette()).2,
            )
        };
        let cost = |(it, cover): &(&Mech, Cover)| {
            cover.lobbed().modifier() as i8
                + it.attacker_movement_modifier()
                + i8::from(it.is_distracted_from(target))
        };
        let friends = mechs.iter().filter(|_| clear != 0).filter(may_spot);
        let (spotter, cover) = friends
            .map(sight)
            .filter(|it| !it.1.is_blocked())
            .min_by_key(cost)?;
        Some(LineOfFire {
            clear,
            air: cover.lobbed(),
            spotter: Some(spotter),
            is_plain: false,
            shared: self
                .shared
                .and(Reason::Indirect, 1)
                .and(Reason::Spotting, spotter.attacker_movement_modifier()),
            ..*self
        })
    }
}

impl Mech<'_> {
    /// Whether its own fire and its spotting each suffer for the other. A TAG spots at no cost.
    pub(crate) fn is_distracted_from(&self, target: &Mech) -> bool {
        self.turn.fired_from.any() && target.turn.tagged_by != Some(self.id)
    }
}
