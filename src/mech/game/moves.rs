//! The moves that a view offers: where the mech can go, and the orders that take it there.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::order::{Move, Travel};
use super::view::View;
use crate::mech::board::{
    Departure, Destination, Facing, Footing, Gait, Hex, Path, Place, Step, routes,
};
use crate::mech::unit::{MAX_UNITS, Mech};

impl View<'_> {
    /// Staying put, and then the cheapest move to each hex and facing that each gait reaches.
    /// A prone mech can try to stand, or turn where it lies; a standing one can drop prone.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = vec![self.me.halt()];
        for gait in [Gait::Walk, Gait::Run, Gait::Jump] {
            if self.me.can_rise(gait, &self.ground.map) {
                moves.push(self.me.rise(gait));
            }
            let Some(from) = self.departure(gait) else {
                continue;
            };
            for &destination in self.destinations_past_enemies(from).iter() {
                let (to, is_jump) = (
                    self.ground.ways.places[destination.index()],
                    gait == Gait::Jump,
                );
                let order = |facing: Facing| {
                    let evasion = destination.arrivals[facing as usize].evasion();
                    Move {
                        gait,
                        travel: if is_jump {
                            Travel::Air
                        } else {
                            Travel::Unplanned { from, evasion }
                        },
                        to: to.hex,
                        elevation: to.elevation,
                        facing,
                        hexes: from.hex.distance(to.hex),
                        ..self.me.halt()
                    }
                };
                if self.is_free(to.hex) {
                    moves.extend(destination.facings().map(order));
                }
            }
        }
        let gait = self.me.gait_in_place();
        if !self.me.is_low() && self.me.mp_left(gait, &self.ground.map) > 0 {
            let travel = Travel::Ground(self.me.facing, Path::from_iter([Step::DropProne]));
            moves.push(Move {
                gait,
                travel,
                ..self.me.halt()
            });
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

    /// One of [`View::moves`] with its route. One from another view stays as it is.
    pub fn planned(&self, order: Move) -> Move {
        if let Travel::Unplanned { from, .. } = order.travel
            && self.departure(from.gait) == Some(from)
            && self.ground.map.contains(order.to)
            && let destinations = self.destinations_past_enemies(from)
            && let Some(destination) =
                Destination::find(&destinations, self.ground.ways.index(order.place()))
            && destination.arrivals[order.facing as usize].is_reached()
        {
            return self.route(&destinations, from, order.place(), order.facing);
        }
        order
    }

    /// Whether the mech may end its move in a hex.
    #[inline]
    pub fn is_free(&self, hex: Hex) -> bool {
        self.mechs
            .iter()
            .all(|mech| mech.hex != hex || !mech.is_alive() || mech.id == self.me.id)
    }

    /// Where the mech would set out from at a gait, if it may.
    #[inline]
    pub fn departure(&self, gait: Gait) -> Option<Departure> {
        let me = self.me;
        let mp = me.mp_left(gait, &self.ground.map);
        let can_go = match gait {
            _ if me.turn.has_risen => true,
            _ if me.design.is_vehicle()
                && (me.turn.mp_spent > 0
                    || me.vehicle.is_flying
                    || me.condition.balance.cannot_run) =>
            {
                mp > 0
            }
            // The routes of a run include the minimum move.
            Gait::Run => me.has_minimum_move(),
            _ => mp > 0,
        };
        (can_go && !me.prone && me.may_go_at(gait)).then(|| Departure {
            hex: me.hex,
            elevation: me.elevation,
            facing: (gait != Gait::Jump && !me.turn.has_risen).then_some(me.facing),
            gait,
            mp,
            quad: me.design.is_quad() && gait != Gait::Jump,
            footing: me.footing(gait),
        })
    }

    /// The same with the MP that a vehicle gains by keeping to the pavement, if it can.
    pub fn paved_departure(&self, gait: Gait) -> Option<Departure> {
        let from = self
            .departure(gait)
            .filter(|_| self.me.gains_on_pavement(&self.ground.map))?;
        Some(Departure {
            mp: from.mp + 1,
            footing: Footing::Paved,
            ..from
        })
    }

    pub fn destinations_past_enemies(&self, from: Departure) -> Cow<'_, [Destination]> {
        let near = self
            .enemies()
            .filter(|it| self.me.is_barred_by(it))
            .map(|enemy| enemy.hex);
        let near = near.filter(|&hex| hex.distance(from.hex) <= from.mp.max(1));
        let barred: ArrayVec<Hex, MAX_UNITS> = near.collect();
        match barred.is_empty() || from.gait == Gait::Jump {
            true => self.ground.destinations(from),
            false => Cow::Owned(self.ground.destinations_avoiding(from, &barred)),
        }
    }

    /// The move to one of `destinations`.
    pub fn route(
        &self,
        destinations: &[Destination],
        from: Departure,
        to: impl Into<Place>,
        facing: Facing,
    ) -> Move {
        let to = to.into();
        let (travel, hexes, climbs) = match from.gait {
            Gait::Jump => (Travel::Air, from.hex.distance(to.hex), 0),
            _ => {
                let (first, path, climbs) = routes::path(
                    &self.ground.map,
                    &self.ground.ways,
                    destinations,
                    from,
                    to,
                    facing,
                );
                let so_far = (self.me.turn.hexes, self.me.turn.backward);
                let (hexes, _) = path.iter().fold(so_far, |count, step| step.count(count));
                (Travel::Ground(first, path), hexes, climbs)
            }
        };
        let has_moved = self.me.turn.mp_spent > 0
            || matches!(&travel, Travel::Ground(_, path) if !path.is_empty());
        Move {
            gait: from.gait,
            travel,
            to: to.hex,
            elevation: to.elevation,
            facing,
            hexes,
            climbs,
            lift: (self.me.vehicle.is_flying && has_moved).into(),
            ram: None,
        }
    }

    /// Whether a move that was planned on an empty map goes through an enemy.
    pub fn is_obstructed(&self, order: &Move) -> bool {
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
                self.enemies()
                    .any(|enemy| enemy.hex == hex && self.me.is_barred_by(enemy))
            })
    }

    /// Whether a charge or death from above at this target is worth looking for.
    #[inline]
    pub fn may_ram(&self, from: Departure, target: &Mech) -> bool {
        let is_open = target.turn.moved && target.turn.rams.is_none() && !target.turn.is_rammed;
        self.set.all_physical_attacks
            && is_open
            && target.hex.distance(from.hex) <= from.mp
            && self
                .me
                .may_collide_with(target, from.gait, &self.ground.map)
            && from.footing != Footing::Paved
    }

    /// The charge or death from above that meets a target with this facing, by the `destinations` of an
    /// empty map, and whether the way calls for a piloting roll.
    pub fn ram(
        &self,
        from: Departure,
        destinations: &[Destination],
        target: &Mech,
        facing: Facing,
    ) -> Option<(Move, bool)> {
        let map = &self.ground.map;
        let arrival =
            Destination::find(destinations, map.index(target.hex))?.arrivals[facing as usize];
        let hex = map.neighbour(target.hex, facing.opposite())?;
        if !arrival.is_reached()
            || arrival.last() != Step::Forward
            || !self.is_free(hex)
            || !self.ground.ways.is_open_ground(map.index(hex))
        {
            return None;
        }
        let mut order = self.route(destinations, from, target.hex, facing);
        (order.to, order.ram) = (hex, Some(target.id.into()));
        let tile = map.tile(hex);
        let is_legal = if let Travel::Ground(_, path) = &mut order.travel {
            path.pop();
            order.hexes -= 1;
            // A charge has no backward step, and cannot be the minimum move.
            self.ground
                .ways
                .exit(map.index(hex), facing, false)?
                .step_cost(Step::Forward, from.gait, from.footing)?
                <= from.mp
                && !path.iter().any(|step| step.is_backward())
                && !target.prone
                && tile.floor().abs_diff(map.tile(target.hex).floor()) <= 1
        } else {
            from.hex.distance(hex) < order.hexes
                && (hex == from.hex || self.ground.can_jump(from.place(), hex, from.mp))
                && tile.depth == 0
                && !tile.impassable
        };
        (is_legal && !self.is_obstructed(&order)).then_some((order, arrival.is_risky()))
    }

    /// A prone mech's turn towards a facing, as far as its MP go.
    pub fn crawl_towards(&self, goal: Facing) -> Move {
        let me = self.me;
        let gait = me.gait_in_place();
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
