//! Which physical attack pays best. Worth is in points of damage.

use super::View;
use super::weights::Weights;
use crate::mech::board::{Departure, Facing, Gait};
use crate::mech::combat::{Blow, IMMOBILE, MeleeAttack, MeleePair, prone_modifier};
use crate::mech::game::Strike;
use crate::mech::rules::{Locations, RuleSet, Table, chance};
use crate::mech::unit::Mech;

/// The most damage that it does with one blow, if it can kick or has a hatchet.
#[inline]
pub fn best_damage(mech: &Mech, set: RuleSet) -> f32 {
    let it = &mech.condition;
    let can_chop = it.hatchets.any() && set.all_physical_attacks;
    let tons_a_point = if it.hip_hits + it.lost_legs == 0 || can_chop {
        5
    } else {
        10
    };
    f32::from((mech.tons() / tons_a_point) << u8::from(mech.has_triple_strength()))
}

/// Its mean damage in a turn of kicking.
#[inline]
pub fn usual_damage(mech: &Mech) -> f32 {
    0.65 * best_damage(mech, RuleSet::PRIMER_1)
}

/// The worth of making a mech roll to keep its feet: the fall's damage, and the turn that it loses.
fn upset(weights: &Weights, mech: &Mech, modifier: i8) -> f32 {
    match mech.prone {
        true => 0.0,
        false => (1.0 - chance(mech.piloting().total() + modifier)) * fall(weights, mech, 0),
    }
}

fn fall(weights: &Weights, mech: &Mech, levels: u8) -> f32 {
    f32::from(mech.tons().div_ceil(10)) * (f32::from(levels) + 1.0 + weights.lying_down)
}

/// The worth of driving a mech one hex this way, with a roll at this modifier.
fn shove(view: &View, weights: &Weights, mech: &Mech, way: Facing, modifier: i8) -> f32 {
    let map = &view.ground.map;
    let behind = map.neighbour(mech.hex, way);
    match behind.map(|hex| map.tile(mech.hex).floor() - map.tile(hex).floor()) {
        None => weights.off_map * view.tables.appraisal(mech).toughness,
        Some(drop @ 2..) => fall(weights, mech, drop as u8),
        Some(_) => upset(weights, mech, modifier),
    }
}

fn odds(view: &View, swing: &MeleeAttack) -> f32 {
    chance(view.set.to_hit(swing.target_number.total()))
}

fn worth(view: &View, weights: &Weights, target: &Mech, swing: &MeleeAttack) -> f32 {
    let hits = odds(view, swing);
    // One punch in six strikes the head, and a heavy blow there ends the fight.
    let placing = match swing.table {
        Table::Punch => weights.punch + f32::from(swing.damage) / 20.0,
        Table::Kick => weights.kick,
        Table::Full => 1.0,
    };
    let damage = hits * f32::from(swing.damage) * placing;
    match swing.blow {
        Blow::Kick => {
            damage + hits * upset(weights, target, 0) - (1.0 - hits) * upset(weights, view.me, 0)
        }
        _ => damage,
    }
}

/// The best physical attack without the `busy` limbs, and its worth.
pub fn best_strike(view: &View, weights: &Weights, busy: Locations) -> Option<(Strike, f32)> {
    let (me, map) = (view.me, &view.ground.map);
    let mut best = None;
    for enemy in view.adjacent_enemies() {
        let Ok(melee) = MeleePair::new(map, view.set, me, enemy) else {
            continue;
        };
        let mut offer = |blow, limbs, called, worth: f32| {
            if worth > best.map_or(0.0, |(_, best)| best) {
                best = Some((
                    Strike {
                        blow,
                        target: enemy.id.into(),
                        limbs,
                        called,
                    },
                    worth,
                ));
            }
        };
        let try_with = |blow, limb, called| {
            melee
                .swing(blow, limb, called)
                .map_or(0.0, |swing| worth(view, weights, enemy, &swing))
        };
        let it = &me.condition;
        for (blow, limbs) in [
            (Blow::Kick, me.design.legs),
            (Blow::Hatchet, it.hatchets),
            (Blow::Sword, it.swords),
        ] {
            for limb in limbs.without(busy).iter() {
                offer(blow, limb.into(), None, try_with(blow, limb, None));
                if blow != Blow::Kick {
                    offer(
                        blow,
                        limb.into(),
                        Some(Table::Punch),
                        try_with(blow, limb, Some(Table::Punch)),
                    );
                }
            }
        }
        let punches = Locations::ARMS
            .without(busy)
            .iter()
            .map(|arm| (arm, try_with(Blow::Punch, arm, None)));
        let punches = punches.filter(|&(_, worth)| worth > 0.0);
        let (arms, both) = punches.fold((Locations::NONE, 0.0), |(arms, sum), (arm, worth)| {
            (arms | arm, sum + worth)
        });
        offer(Blow::Punch, arms, None, both);
        if let (Ok(push), false) = (melee.push(), (busy & Locations::ARMS).any()) {
            let gain = shove(view, weights, enemy, me.facing, 0);
            offer(Blow::Push, Locations::ARMS, None, odds(view, &push) * gain);
        }
    }
    best
}

/// About the most that a charge or death from above can be expected to do.
#[inline]
pub fn best_collision(mech: &Mech, from: Departure, target: &Mech) -> f32 {
    let tenths = if from.gait == Gait::Jump { 5 } else { from.mp };
    let gap = mech.skill.piloting as i8 - target.skill.piloting as i8;
    let state =
        prone_modifier(1) * i8::from(target.prone) + IMMOBILE * i8::from(target.is_immobile());
    let least = mech.skill.piloting as i8 + gap + from.gait as i8 + target.evasion() + state;
    0.1 * f32::from(mech.tons()) * f32::from(tenths) * chance(least)
}

/// What a charge or death from above is likely to do to the target, and to the mech that has
/// `arrived` to make it.
pub fn collision(
    view: &View,
    weights: &Weights,
    arrived: &Mech,
    target: &Mech,
) -> Option<(f32, f32)> {
    let melee = MeleePair::new(&view.ground.map, view.set, arrived, target).ok()?;
    let is_jump = arrived.turn.gait == Gait::Jump;
    let swing = if is_jump {
        melee.death_from_above()
    } else {
        melee.charge()
    }
    .ok()?;
    let hits = odds(view, &swing);
    let suffered = match is_jump {
        true => {
            hits * (f32::from(arrived.tons() / 5) + upset(weights, arrived, 4))
                + (1.0 - hits) * 1.5 * fall(weights, arrived, 2)
        }
        false => hits * (f32::from(target.tons().div_ceil(10)) + upset(weights, arrived, 2)),
    };
    let placing = if swing.table == Table::Punch {
        1.3
    } else {
        0.9
    };
    Some((
        hits * (f32::from(swing.damage) * placing
            + shove(view, weights, target, arrived.facing, 2)),
        suffered,
    ))
}
