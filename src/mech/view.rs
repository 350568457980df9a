//! What a tactic sees when it has to decide for one of its mechs.

use arrayvec::ArrayVec;

use super::attack::{Sighting, Solution};
use super::battlefield::Ground;
use super::design::{MOST_MOUNTS, Mode};
use super::hex::Hex;
use super::location::members;
use super::order::Shot;
use super::rules::RuleSet;
use super::sight::Figure;
use super::state::Mech;
use super::tactic::Tables;

/// The game as it stands, from the seat of the mech whose order is wanted.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) ground: &'a Ground,
    pub(super) tables: &'a Tables,
    pub(super) set: RuleSet,
    pub(super) mechs: &'a [Mech<'a>],
    pub(super) me: &'a Mech<'a>,
    pub(super) turn: u16,
    /// The turns just past in which no attack did damage.
    pub(super) quiet_turns: u16,
}

impl<'a> View<'a> {
    /// The turn, from 1.
    pub fn turn(&self) -> u16 {
        self.turn
    }

    /// The mech whose order is wanted.
    pub fn me(&self) -> &'a Mech<'a> {
        self.me
    }

    /// The other mechs of its side that are still in play.
    pub fn friends(&self) -> impl Iterator<Item = &'a Mech<'a>> + Clone + use<'a> {
        let (side, id) = (self.me.side, self.me.id);
        self.mechs
            .iter()
            .filter(move |mech| mech.side == side && mech.id != id && mech.is_alive())
    }

    /// The mechs of the other side that are still in play.
    pub fn enemies(&self) -> impl Iterator<Item = &'a Mech<'a>> + Clone + use<'a> {
        let side = self.me.side;
        self.mechs
            .iter()
            .filter(move |mech| mech.side != side && mech.is_alive())
    }

    /// What woods and partial cover add to fire between mechs that would stand in two hexes.
    /// `None` if there is no line of sight, or the range is more than any weapon's.
    pub fn cover(&self, from: Hex, to: Hex) -> Option<u8> {
        let map = &self.ground.map;
        let is_on_map = map.contains(from) && map.contains(to);
        let [from, to] = [from, to].map(Figure::standing);
        let cover = is_on_map.then(|| {
            // A tactic asks about many hexes and few targets, so the target's lines are kept.
            self.ground.keep_lines(to);
            self.ground.line_of_fire(from, to).2
        });
        cover
            .filter(|cover| !cover.is_blocked())
            .map(|cover| cover.modifier())
    }

    /// The heat that the mech will end the turn on if it does no more than it has done.
    /// Below 0, that much heat is free.
    pub fn heat_forecast(&self) -> i32 {
        self.me.heat_forecast(&self.ground.map, self.set)
    }

    /// A shot at `enemy` for each weapon that can hit it, with its first kind of round and at its
    /// slowest rate. All of them can be fired together. The chances are those of a primary target.
    pub fn shots(&self, enemy: &Mech) -> Vec<Shot> {
        let mut shots = ArrayVec::new();
        if let Some(enemy) = self.enemies().find(|other| other.id == enemy.id) {
            self.list_shots(&self.sight(enemy), &mut shots);
        }
        shots.to_vec()
    }

    pub(super) fn list_shots(&self, seen: &Sighting, shots: &mut ArrayVec<Shot, MOST_MOUNTS>) {
        let design = self.me.design;
        let mut left = [0; MOST_MOUNTS];
        for index in members(self.unpropped(seen.weapons(self.me.turn.stance))) {
            let modes = design.mounts[index].modes.clone();
            let mut usable = modes.filter_map(|place| {
                let mode = &design.modes[place];
                let shot = self.shot(place, seen, &seen.solve(mode)?);
                (shot.chance() > 0.0).then_some((shot, mode))
            });
            shots.extend(
                usable
                    .find(|(_, mode)| self.reserve(mode, &mut left))
                    .map(|(shot, _)| shot),
            );
        }
    }

    /// Whether there is ammunition for a mode beyond what is already `reserved`.
    #[inline]
    pub(super) fn can_spare(&self, mode: &Mode, reserved: &[u8; MOST_MOUNTS]) -> bool {
        let wanted = || reserved[mode.bins.trailing_zeros() as usize] + mode.shells;
        !mode.needs_ammunition || self.me.shots_in(mode.bins) >= wanted().into()
    }

    /// Sets a mode's ammunition aside, if it can be spared.
    #[inline]
    pub(super) fn reserve(&self, mode: &Mode, reserved: &mut [u8; MOST_MOUNTS]) -> bool {
        let is_enough = self.can_spare(mode, reserved);
        if is_enough && mode.needs_ammunition {
            reserved[mode.bins.trailing_zeros() as usize] += mode.shells;
        }
        is_enough
    }

    /// The weapons less those of the weaker arm, if the mech is prone and must prop itself on one.
    #[inline]
    pub(super) fn unpropped(&self, weapons: u32) -> u32 {
        if !self.me.prone {
            return weapons;
        }
        let design = self.me.design;
        let weight = |arm: u32| -> u32 {
            let weapons = members(self.me.ready & arm).map(|index| design.mounts[index].weapon);
            weapons
                .map(|weapon| u32::from(weapon.damage[0] * weapon.rack))
                .sum()
        };
        let (left, right) = (design.groups.left_arm, design.groups.right_arm);
        weapons
            & !if weight(left) <= weight(right) {
                left
            } else {
                right
            }
    }

    #[inline(always)]
    pub(super) fn shot(&self, mode: usize, seen: &Sighting, solution: &Solution) -> Shot {
        let it = &self.me.design.modes[mode];
        Shot {
            mode: mode as u8,
            target: seen.target.id,
            aim: None,
            least_roll: self.set.to_hit(solution.target_number.total()),
            heat: it.heat,
            damage: it.mean_damage[solution.bracket],
        }
    }

    #[inline]
    pub(super) fn sight(&self, enemy: &'a Mech<'a>) -> Sighting<'a> {
        Sighting::new(self.ground, self.set, self.me, enemy)
    }

    pub(super) fn nearest_enemy(&self) -> Option<&'a Mech<'a>> {
        self.enemies()
            .min_by_key(|enemy| self.me.hex.distance(enemy.hex))
    }

    /// The nearest first.
    #[inline]
    pub(super) fn nearest_enemies<const MOST: usize>(&self) -> ArrayVec<&'a Mech<'a>, MOST> {
        let range = |mech: &Mech| self.me.hex.distance(mech.hex);
        let mut nearest = ArrayVec::<&Mech, MOST>::new();
        for enemy in self.enemies() {
            let place = nearest.partition_point(|other| range(other) <= range(enemy));
            if place < MOST {
                nearest.truncate(MOST - 1);
                nearest.insert(place, enemy);
            }
        }
        nearest
    }

    pub(super) fn adjacent_enemies(&self) -> impl Iterator<Item = &'a Mech<'a>> + use<'a> {
        let hex = self.me.hex;
        self.enemies()
            .filter(move |enemy| hex.distance(enemy.hex) == 1)
    }
}
