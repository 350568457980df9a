//! The simple tactics, which serve as targets and as yardsticks.

use crate::base::rng::Random;
use crate::mech::agent::Agent;
use crate::mech::board::{Destination, Gait};
use crate::mech::combat::{Blow, MeleePair};
use crate::mech::game::{DecisionKind, Move, Order, Strike, View, Volley};
use crate::mech::rules::chance;

#[derive(Clone)]
pub struct Dummy;

impl Agent for Dummy {
    fn decide(&mut self, view: &View, _: &mut Random) -> Order {
        view.pass()
    }
}

#[derive(Clone)]
pub struct Turret;

impl Agent for Turret {
    fn decide(&mut self, view: &View, _: &mut Random) -> Order {
        match view.kind {
            DecisionKind::Fire => Order::Fire(Turret::volley(view)),
            _ => view.pass(),
        }
    }
}

impl Turret {
    /// Everything, at the nearest enemy that anything can hit.
    fn volley(view: &View) -> Volley {
        let (mut nearest, mut volley) = (u8::MAX, Volley::default());
        for seen in view.enemies().map(|enemy| view.sight(enemy)) {
            let mut shots = Default::default();
            if seen.range < nearest {
                view.list_shots(&seen, &mut shots);
            }
            if !shots.is_empty() {
                (nearest, volley.shots) = (seen.range, shots);
            }
        }
        volley
    }
}

#[derive(Clone)]
pub struct Cadet;

impl Agent for Cadet {
    fn decide(&mut self, view: &View, random: &mut Random) -> Order {
        match view.kind {
            DecisionKind::Movement => Order::Movement(Cadet::movement(view)),
            DecisionKind::Strike => Order::Strike(Cadet::kick(view)),
            _ => Turret.decide(view, random),
        }
    }
}

impl Cadet {
    fn movement(view: &View) -> Move {
        let (me, map) = (view.me, &view.ground.map);
        let Some(enemy) = view.nearest_enemy() else {
            return me.halt();
        };
        if me.prone {
            let can_hope = chance(me.piloting().total()) > 0.0 && me.can_rise(Gait::Run, map);
            let towards = me.hex.bearing_to(enemy.hex).nearest_facing();
            return if can_hope {
                me.rise(Gait::Run)
            } else {
                view.crawl_towards(towards)
            };
        }
        let lines = view.ground.lines(enemy.silhouette());
        let remoteness = |index: usize, facing| {
            let line = lines[index];
            (
                line.walk_distance,
                line.bearing.reversed().seen_from(facing).off_the_nose() / 3,
            )
        };
        let ways = &view.ground.ways;
        let mut best = (remoteness(ways.index(me.place()), me.facing), me.halt());
        // It walks only where that gets it nearer than a run, as into water.
        for from in [Gait::Run, Gait::Walk]
            .into_iter()
            .filter_map(|gait| view.departure(gait))
        {
            let nearest = |destinations: &[Destination]| {
                let free = destinations
                    .iter()
                    .filter(|destination| view.is_free(ways.places[destination.index()].hex));
                let distance = |destination: &Destination| lines[destination.index()].walk_distance;
                let least = free.clone().map(distance).min()?;
                let ends = free
                    .filter(|it| distance(it) == least)
                    .flat_map(|destination| {
                        destination
                            .facings()
                            .map(|facing| (destination.index(), facing))
                    });
                let (index, facing) =
                    ends.min_by_key(|&(index, facing)| remoteness(index, facing))?;
                let order = view.route(destinations, from, ways.places[index], facing);
                Some((remoteness(index, facing), order))
            };
            let open = nearest(&view.ground.destinations(from))
                .filter(|(_, order)| !view.is_obstructed(order));
            let found = open.or_else(|| nearest(&view.destinations_past_enemies(from)));
            best = found.filter(|found| found.0 < best.0).unwrap_or(best);
        }
        best.1
    }

    fn kick(view: &View) -> Option<Strike> {
        view.adjacent_enemies().find_map(|enemy| {
            let melee = MeleePair::new(&view.ground.map, view.set, view.me, enemy).ok()?;
            let (blow, mut legs) = (Blow::Kick, view.me.design.legs.iter());
            let leg = legs.find(|&leg| melee.swing(blow, leg, None).is_ok())?;
            Some(Strike {
                blow,
                target: enemy.id.into(),
                limbs: leg.into(),
                called: None,
            })
        })
    }
}
