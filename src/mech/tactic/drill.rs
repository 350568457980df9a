//! The simple tactics, which serve as targets and as yardsticks.

use super::Doctrine;
use crate::base::rng::Random;
use crate::mech::melee::Clinch;
use crate::mech::order::{Blow, Gait, Move, Strike, Volley};
use crate::mech::roll::chance;
use crate::mech::routes::Stop;
use crate::mech::view::View;

#[derive(Clone)]
pub struct Dummy;

impl Doctrine for Dummy {}

#[derive(Clone)]
pub struct Turret;

impl Doctrine for Turret {
    /// Everything, at the nearest enemy that anything can hit.
    fn fire(&mut self, view: &View, _: &mut Random, volley: &mut Volley) {
        let mut nearest = u8::MAX;
        for seen in view.enemies().map(|enemy| view.sight(enemy)) {
            let mut shots = Default::default();
            if seen.range < nearest {
                view.list_shots(&seen, &mut shots);
            }
            if !shots.is_empty() {
                (nearest, volley.shots) = (seen.range, shots);
            }
        }
    }
}

#[derive(Clone)]
pub struct Cadet;

impl Doctrine for Cadet {
    fn movement(&mut self, view: &View, _: &mut Random) -> Move {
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
        let lines = view.ground.lines(enemy.figure());
        let remoteness = |index: usize, facing| {
            let line = lines[index];
            (
                line.trek,
                line.bearing.reversed().seen_from(facing).off_the_nose() / 3,
            )
        };
        let mut best = (remoteness(map.index(me.hex), me.facing), me.halt());
        // It walks only where that gets it nearer than a run, as into water.
        for from in [Gait::Run, Gait::Walk]
            .into_iter()
            .filter_map(|gait| view.departure(gait))
        {
            let nearest = |stops: &[Stop]| {
                let free = stops
                    .iter()
                    .filter(|stop| view.is_free(map.hex_at(stop.index())));
                let ends =
                    free.flat_map(|stop| stop.facings().map(|facing| (stop.index(), facing)));
                let (index, facing) =
                    ends.min_by_key(|&(index, facing)| remoteness(index, facing))?;
                let order = view.route(stops, from, map.hex_at(index), facing);
                Some((remoteness(index, facing), order))
            };
            let open =
                nearest(&view.ground.stops(from)).filter(|(_, order)| !view.is_obstructed(order));
            let found = open.or_else(|| nearest(&view.stops_past_enemies(from)));
            best = found.filter(|found| found.0 < best.0).unwrap_or(best);
        }
        best.1
    }

    fn fire(&mut self, view: &View, random: &mut Random, volley: &mut Volley) {
        Turret.fire(view, random, volley);
    }

    fn strike(&mut self, view: &View) -> Option<Strike> {
        view.adjacent_enemies().find_map(|enemy| {
            let clinch = Clinch::new(&view.ground.map, view.set, view.me, enemy).ok()?;
            let (blow, mut legs) = (Blow::Kick, view.me.design.legs.iter());
            let leg = legs.find(|&leg| clinch.swing(blow, leg, None).is_ok())?;
            Some(Strike {
                blow,
                target: enemy.id.into(),
                limbs: leg.into(),
                called: None,
            })
        })
    }
}
