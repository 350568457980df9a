//! What training rewards: the damage that orders can be expected to do, not the damage that they did.
//!
//! Whole games, and even single turns, are decided so much by the dice that learning from their
//! results would take ten times as many of them.

use crate::mech::learning::melee::SURE_LOSS;
use crate::mech::learning::{Blow, MeleePair, Order, Seat, chance, explosion_number};
use crate::mech::{Mech, Shot};

/// How far the estimate of a weak flank is trusted. Any error in it would be learnt as a tactic.
const FLANK_SHARE: f32 = 0.5;
/// The chance that a scarce round, if it were saved, would be fired later and hit.
const LATER_HIT_CHANCE: f32 = 0.25;

/// Calls `harm` with each unit that an order is likely to harm, and by how many points of damage.
pub fn expected_harm(seat: Seat, order: &Order, mut harm: impl FnMut(usize, f32)) {
    let (view, me) = (seat.view, seat.view.me);
    match order {
        Order::Fire(volley) => {
            let at_units = if volley.at_hex.is_some() {
                &[]
            } else {
                &volley.shots[..]
            };
            for shots in at_units.chunk_by(|a, b| a.target == b.target) {
                let line = view.sight(&view.mechs[usize::from(shots[0].target)]);
                let weakness = seat.tables.profile(line.target).weakness[line.flank as usize];
                let weakness = 1.0 + FLANK_SHARE * (weakness - 1.0);
                let cover = view
                    .ground
                    .line_of_fire(me.silhouette(), line.target.silhouette())
                    .2;
                // Cover takes the hits on the legs.
                let share = if cover.is_partial() { 0.78 } else { 1.0 }
                    * seat.exposure_in(line.target, line.target.place());
                let damage: f32 = shots.iter().map(|shot| shot.chance() * shot.damage()).sum();
                let could_have_done = |shot: &Shot| {
                    seat.scarcity(&me.design.modes[usize::from(shot.mode)]) * shot.damage()
                };
                let wasted = LATER_HIT_CHANCE * shots.iter().map(could_have_done).sum::<f32>();
                harm(line.target.id.into(), damage * weakness * share - wasted);
            }
            let heat = view.heat_forecast()
                + volley
                    .shots
                    .iter()
                    .map(|shot| i32::from(shot.heat()))
                    .sum::<i32>();
            if let Some(least) = explosion_number(heat.max(0) as u16).filter(|_| me.loaded != 0) {
                harm(
                    me.id.into(),
                    (1.0 - chance(least)) * 0.7 * SURE_LOSS * seat.tables.profile(me).toughness,
                );
            }
        }
        Order::Strike(Some(strike)) => {
            let target = &view.mechs[strike.target];
            let pair =
                MeleePair::new(&view.ground.map, view.set, me, target).expect("the order is legal");
            let worth = match strike.blow {
                Blow::Push => pair.push().map_or(0.0, |push| {
                    seat.hit_chance(&push) * seat.displacement(target, target.hex, me.facing, 0)
                }),
                blow => {
                    let attacks = strike
                        .limbs
                        .iter()
                        .filter_map(|limb| pair.swing(blow, limb, strike.called).ok());
                    attacks
                        .map(|attack| seat.blow_worth(blow, &attack, target))
                        .sum()
                }
            };
            harm(strike.target, worth);
        }
        Order::Movement(order) => {
            if let Some(target) = order.ram {
                let (dealt, suffered) = seat
                    .collision(&me.after(order), &view.mechs[target])
                    .unwrap_or_default();
                harm(target, dealt);
                harm(me.id.into(), suffered);
            }
        }
        _ => {}
    }
}

/// What falls, floods and slides have cost a unit on its way. `toughness` is what it had before.
pub fn harm_on_the_way(before: &Mech, after: &Mech, toughness: f32) -> f32 {
    let points = |mech: &Mech| {
        f32::from(
            mech.armour.total()
                + mech
                    .structure
                    .0
                    .iter()
                    .map(|&it| u16::from(it))
                    .sum::<u16>(),
        )
    };
    let crippling = u8::from(after.stuck.is_some() && before.stuck.is_none())
        + 3 * u8::from(after.vehicle.is_stopping && !before.vehicle.is_stopping)
        + after.flooded.without(before.flooded).count()
        + (after.condition.leg_hits + after.condition.hip_hits)
            .saturating_sub(before.condition.leg_hits + before.condition.hip_hits);
    match after.is_alive() {
        true => {
            (points(before) - points(after) + 0.3 * toughness * f32::from(crippling)).min(toughness)
        }
        false => SURE_LOSS * toughness,
    }
}
