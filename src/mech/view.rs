//! What a tactic sees when it has to decide for one of its mechs.

use arrayvec::ArrayVec;

use super::attack::{Sighting, Solution};
use super::battle::Battle;
use super::battlefield::Ground;
use super::design::Mode;
use super::hex::{Facing, Hex};
use super::location::{Location, members};
use super::order::{Gait, Move, Path, Shot, Step, Travel};
use super::routes::{self, Departure, Stop};
use super::rules::RuleSet;
use super::sight::{self, Figure};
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
        let cover =
            is_on_map.then(|| sight::cover(map, Figure::standing(from), Figure::standing(to)));
        cover
            .filter(|cover| !cover.is_blocked())
            .map(|cover| cover.modifier())
    }

    /// The heat that the mech will end the turn on if it does no more than it has done.
    /// Below 0, that much heat is free.
    pub fn heat_forecast(&self) -> i32 {
        self.me.heat_forecast(&self.ground.map, self.set)
    }

    /// Staying put, and then the cheapest move to each hex and facing that each gait reaches.
    /// A prone mech can try to stand, or turn where it lies.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = vec![self.me.halt()];
        for gait in [Gait::Walk, Gait::Run, Gait::Jump] {
            if self.me.can_rise(gait, &self.ground.map) {
                moves.push(self.me.rise(gait));
            }
            let Some(from) = self.departure(gait) else {
                continue;
            };
            let stops = self.stops_past_enemies(from);
            for stop in &stops {
                let hex = self.ground.map.hex_at(stop.index.into());
                let ends = stop.facings().filter(|_| self.is_free(hex));
                moves.extend(
                    ends.map(|(facing, hexes)| self.route(&stops, from, hex, facing, hexes)),
                );
            }
        }
        if self.me.prone {
            let turns = Facing::ALL.map(|facing| self.crawl_towards(facing));
            let is_whole = |(turn, facing): &(Move, Facing)| {
                turn.facing == *facing && turn.travel != Travel::Halt
            };
            moves.extend(
                turns
                    .into_iter()
                    .zip(Facing::ALL)
                    .filter(is_whole)
                    .map(|(turn, _)| turn),
            );
        }
        moves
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

    pub(super) fn list_shots(&self, seen: &Sighting, shots: &mut ArrayVec<Shot, 32>) {
        let design = self.me.design;
        let mut left = [0; 32];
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

    /// Sets a mode's ammunition aside, if there is enough beyond what is already `reserved`.
    #[inline]
    pub(super) fn reserve(&self, mode: &Mode, reserved: &mut [u8; 32]) -> bool {
        !mode.needs_ammunition || {
            let reserved = &mut reserved[mode.bins.trailing_zeros() as usize];
            let is_enough = self.me.shots_in(mode.bins) >= u16::from(*reserved + mode.shells);
            *reserved += mode.shells * u8::from(is_enough);
            is_enough
        }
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
            aim: None::<Location>,
            least_roll: self.set.to_hit(solution.target_number.total()),
            heat: it.heat,
            damage: it.mean_damage[solution.bracket],
        }
    }

    #[inline]
    pub(super) fn sight(&self, enemy: &'a Mech<'a>) -> Sighting<'a> {
        Sighting::new(self.ground, self.set, self.me, enemy)
    }

    /// The same game from another mech's seat.
    pub(super) fn seated(&self, me: &'a Mech<'a>) -> View<'a> {
        View { me, ..*self }
    }

    pub(super) fn nearest_enemy(&self) -> Option<&'a Mech<'a>> {
        self.enemies()
            .min_by_key(|enemy| self.me.hex.distance(enemy.hex))
    }

    pub(super) fn adjacent_enemies(&self) -> impl Iterator<Item = &'a Mech<'a>> + use<'a> {
        let hex = self.me.hex;
        self.enemies()
            .filter(move |enemy| hex.distance(enemy.hex) == 1)
    }

    /// Whether the mech may end its move in a hex.
    #[inline]
    pub(super) fn is_free(&self, hex: Hex) -> bool {
        self.mechs
            .iter()
            .all(|mech| mech.hex != hex || !mech.is_alive() || mech.id == self.me.id)
    }

    /// Where the mech would set out from at a gait, if it may.
    #[inline]
    pub(super) fn departure(&self, gait: Gait) -> Option<Departure> {
        let me = self.me;
        let mp = me.mp_left(gait, &self.ground.map);
        let can_go = match gait {
            _ if me.turn.has_risen => true,
            // The routes of a run include the minimum move.
            Gait::Run => me.has_last_resort(),
            _ => mp > 0,
        };
        (can_go && !me.prone && me.may_go_at(gait)).then(|| Departure {
            hex: me.hex,
            facing: (gait != Gait::Jump && !me.turn.has_risen).then_some(me.facing),
            gait,
            mp,
            quad: me.design.is_quad() && gait != Gait::Jump,
        })
    }

    pub(super) fn stops_past_enemies(&self, from: Departure) -> Vec<Stop> {
        let near = self.enemies().map(|enemy| enemy.hex);
        let near = near.filter(|&hex| hex.distance(from.hex) <= from.mp.max(1));
        let barred: ArrayVec<Hex, { Battle::MOST_UNITS }> = near.collect();
        self.ground.stops_avoiding(from, &barred)
    }

    /// The move to one of `stops`.
    pub(super) fn route(
        &self,
        stops: &[Stop],
        from: Departure,
        to: Hex,
        facing: Facing,
        hexes: u8,
    ) -> Move {
        let travel = match from.gait {
            Gait::Jump => Travel::Air,
            _ => {
                let (first, path) = routes::path(&self.ground.map, stops, from, to, facing);
                Travel::Ground(first, path)
            }
        };
        Move {
            gait: from.gait,
            travel,
            to,
            facing,
            hexes,
            ram: None,
        }
    }

    /// Whether a move that was planned on an empty map goes through an enemy.
    pub(super) fn is_obstructed(&self, order: &Move) -> bool {
        let Travel::Ground(facing, path) = &order.travel else {
            return false;
        };
        let (mut hex, mut facing) = (self.me.hex, *facing);
        let mut near = self
            .enemies()
            .map(|enemy| usize::from(enemy.hex.distance(hex)));
        near.any(|range| range < path.len())
            && path.iter().any(|step| {
                facing = facing.turned(step.turn());
                let heading = step.heading().map(|heading| facing.turned(heading));
                hex = heading
                    .and_then(|way| hex.moved(way.offset()))
                    .unwrap_or(hex);
                self.enemies().any(|enemy| enemy.hex == hex)
            })
    }

    /// A prone mech's turn towards a facing, as far as its MP go.
    pub(super) fn crawl_towards(&self, goal: Facing) -> Move {
        let me = self.me;
        let gait = if me.turn.gait == Gait::Still {
            Gait::Walk
        } else {
            me.turn.gait
        };
        let most = if me.condition.gyro_damage >= 2 { 1 } else { 3 };
        let is_right = (1..=3).any(|hexsides| me.facing.turned(hexsides) == goal);
        let step = if is_right {
            Step::TurnRight
        } else {
            Step::TurnLeft
        };
        let (mut facing, mut path) = (me.facing, Path::new());
        while facing != goal && path.len() < me.mp_left(gait, &self.ground.map).min(most).into() {
            facing = facing.turned(step.turn());
            path.push(step);
        }
        match path.is_empty() || !me.may_go_at(gait) {
            true => me.halt(),
            false => Move {
                gait,
                travel: Travel::Ground(me.facing, path),
                facing,
                ..me.halt()
            },
        }
    }
}
