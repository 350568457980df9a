//! Forced withdrawal: the move that the rules make for a crippled unit, whatever its tactic.

use super::order::{Move, Travel};
use super::view::View;
use crate::mech::board::{Edge, Gait, Place};

impl View<'_> {
    /// The move that gets nearest to the home edge, or off the map from there.
    pub(super) fn withdrawal(&self, home: Edge) -> Move {
        let (me, map, ways) = (self.me, &self.ground.map, &self.ground.ways);
        if me.prone {
            let gait = [Gait::Walk, Gait::Run]
                .into_iter()
                .find(|&gait| me.can_rise(gait, map));
            return gait.map_or_else(|| me.halt(), |gait| me.rise(gait));
        }
        let can_go = [Gait::Walk, Gait::Jump]
            .iter()
            .any(|&gait| me.mp(gait, map) > 0);
        if home.distance(map, me.hex) == 0 && me.turn.mp_spent == 0 && can_go {
            return Move {
                travel: Travel::Leave,
                ..me.halt()
            };
        }
        let from_here = self.ground.distances(me.hex, me.condition.jets);
        let exits = map.hexes().filter(|&hex| {
            home.distance(map, hex) == 0 && !ways.tiles[ways.start_in(hex)].impassable
        });
        let Some(exit) = exits.min_by_key(|&hex| (!self.is_free(hex), from_here[map.index(hex)]))
        else {
            return me.halt();
        };
        let to_exit = self.ground.distances(exit, me.condition.jets);
        let left = |place: Place| {
            to_exit[ways.index(place)] * u16::from(home.distance(map, place.hex) > 0)
        };
        // Of equal moves it takes one that faces on along the way, and then the least tiring.
        let remoteness = |order: &Move| {
            let ahead = map
                .neighbour(order.to, order.facing)
                .map_or(0, |hex| left(hex.into()));
            (left(order.place()), ahead, order.gait as u8)
        };
        let moves = self.moves().into_iter().filter(|order| !order.lies_down());
        moves
            .min_by_key(remoteness)
            .map_or_else(|| me.halt(), |order| self.planned(order))
    }
}
