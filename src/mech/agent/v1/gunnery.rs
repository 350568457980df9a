//! What to fire, and at whom: the most damage that the heat budget buys.

use arrayvec::ArrayVec;

use super::appraisal::Appraisal;
use super::firepower::{HEAT_WORTH, hit_worth};
use super::veteran::Veteran;
use super::{View, physical};
use crate::mech::board::{Facing, FiringArc, Gait};
use crate::mech::combat::{FiringSolution, LineOfFire};
use crate::mech::design::{MAX_MOUNTS, Mode};
use crate::mech::equipment::{Family, Guidance};
use crate::mech::game::{Shot, Volley};
use crate::mech::rules::{Location, Locations, chance, members};
use crate::mech::unit::{MYOMER_HEAT, Mech, Stance};

/// Shots for each weapon below which ammunition is saved for good odds.
const SCARCE_SHOTS: u16 = 14;

/// The score of a turn with triple strength myomer at work.
const MYOMER_WORTH: f32 = 0.5;

/// One way to fire one weapon, and its worth in points of damage.
#[derive(Clone, Copy)]
struct ShotOption {
    shot: Shot,
    mount: u8,
    worth: f32,
}

/// A weapon's offers are together, the best one first.
type ShotOptions = ArrayVec<ShotOption, { 3 * MAX_MOUNTS }>;

/// The enemy that our fire does most good on, with the best twist or with the one that was taken.
fn choose_target<'a>(view: &View<'a>, may_twist: bool) -> Option<LineOfFire<'a>> {
    let (me, mut enemies) = (view.me, view.enemies());
    if enemies.clone().nth(1).is_none() {
        return enemies.next().map(|enemy| view.sight(enemy));
    }
    let fire = view.tables.firepower(me, me.condition.cooling.into());
    let (mut best, mut best_appeal) = (None, 0.0);
    for enemy in enemies {
        let seen = view.sight(enemy);
        let share = match (may_twist, seen.weapons(me.turn.stance)) {
            (true, _) => fire.share.at(seen.bearing, Facing::North),
            (false, weapons) => {
                weapons.count_ones() as f32 / (seen.clear.count_ones() as f32 + 0.01)
            }
        };
        let damage = fire.expect(seen.range, seen.base().max(0) as u8) * share;
        if damage > 0.0 || best.is_none() {
            let its = view.tables.appraisal(enemy);
            let appeal = damage * its.weakness[seen.flank as usize] * its.urgency();
            if appeal > best_appeal || best.is_none() {
                (best, best_appeal) = (Some(seen), appeal);
            }
        }
    }
    best
}

pub fn stance(view: &View) -> Stance {
    let (me, design) = (view.me, view.me.design);
    let Some(seen) = choose_target(view, true) else {
        return Stance::default();
    };
    if seen.bearing.arc() == FiringArc::Front && me.ready & !design.groups.rear != 0 {
        return Stance::default();
    }
    let mut worth = [0.0_f32; MAX_MOUNTS];
    for mode in design
        .modes
        .iter()
        .filter(|mode| seen.clear >> mode.mount & 1 == 1)
    {
        if let Some(FiringSolution {
            target_number,
            bracket,
            ..
        }) = seen.solve(mode)
        {
            let mean = chance(view.set.to_hit(target_number.total()))
                * hit_worth(mode, bracket, HEAT_WORTH);
            worth[usize::from(mode.mount)] = mean.max(worth[usize::from(mode.mount)]);
        }
    }
    let mut best = (Stance::default(), -1.0);
    for stance in me.stances() {
        let is_in_reach = seen.range == 1
            && !stance.flipped
            && seen.bearing.shifted(-4 * stance.twist).arc() != FiringArc::Rear;
        let total = members(seen.weapons(stance))
            .map(|mount| worth[mount])
            .sum::<f32>()
            + f32::from(u8::from(is_in_reach));
        if total > best.1 {
            best = (stance, total);
        }
    }
    best.0
}

struct VolleyPlanner<'a> {
    view: &'a View<'a>,
    params: &'a Veteran,
    offers: ShotOptions,
    reserved: [u8; MAX_MOUNTS],
}

/// Fills the volley, and gives its worth in points of damage, less the cost of its heat.
pub fn plan(view: &View, params: &Veteran, volley: &mut Volley) -> f32 {
    let me = view.me;
    let mut planner = VolleyPlanner {
        view,
        params,
        offers: ShotOptions::new(),
        reserved: [0; MAX_MOUNTS],
    };
    let Some(primary) = choose_target(view, false) else {
        return 0.0;
    };
    let mut idle = view.me.without_propping_arm(me.usable());
    idle &= !planner.offer(&primary, idle, 0);
    // What cannot reach the main target may try another, unless that would demote the main one.
    for enemy in view.enemies().filter(|enemy| enemy.id != primary.target.id) {
        if idle == 0 {
            break;
        }
        let seen = view.sight(enemy);
        if let Some(penalty) = seen
            .as_secondary()
            .filter(|_| primary.is_in_front() || !seen.is_in_front())
        {
            idle &= !planner.offer(&seen, idle, penalty);
        }
    }
    planner.free_limbs();
    let worth = planner.choose(volley);
    let jammed =
        members(me.jammed & me.condition.mounts).map(|mount| me.design.mounts[mount].weapon);
    let regained = jammed
        .map(|weapon| 3.0 * f32::from(weapon.damage[0]))
        .sum::<f32>();
    if regained > worth.max(0.0)
        && matches!(me.turn.gait, Gait::Still | Gait::Walk)
        && view.adjacent_enemies().next().is_none()
    {
        volley.shots.clear();
        volley.unjams = true;
        return 0.0;
    }
    worth
}

impl VolleyPlanner<'_> {
    /// Adds the offers of those `weapons` that can hit a target, and says which they are.
    fn offer(&mut self, seen: &LineOfFire, weapons: u32, penalty: i8) -> u32 {
        let (view, me, design) = (self.view, self.view.me, self.view.me.design);
        let mut offered = 0;
        let weapons = weapons & seen.weapons(me.turn.stance);
        if weapons == 0 {
            return 0;
        }
        let its = view.tables.appraisal(seen.target);
        for mount in members(weapons) {
            let first = self.offers.len();
            for place in design.mounts[mount].modes.clone() {
                let mode = &design.modes[place];
                let Some(solution) = seen.solve(mode) else {
                    continue;
                };
                let mut shot = view.shot(place, seen, &solution);
                shot.least_roll += penalty;
                if shot.least_roll > 12 || !view.can_spare(mode, &self.reserved) {
                    continue;
                }
                let worth = self.worth(mode, &shot, solution.bracket, seen, &its);
                if worth > 0.0 && self.offers.remaining_capacity() > MAX_MOUNTS - mount {
                    if seen.target.is_immobile() || me.condition.computer {
                        shot.aim = aim(seen, mode, &solution, shot.least_roll);
                    }
                    self.offers.push(ShotOption {
                        shot,
                        mount: mount as u8,
                        worth,
                    });
                    if worth > self.offers[first].worth {
                        let last = self.offers.len() - 1;
                        self.offers.swap(first, last);
                    }
                }
            }
            if let Some(best) = self.offers.get(first) {
                view.reserve(
                    &design.modes[usize::from(best.shot.mode)],
                    &mut self.reserved,
                );
                offered |= 1 << mount;
            }
        }
        offered
    }

    #[inline]
    fn worth(
        &self,
        mode: &Mode,
        shot: &Shot,
        bracket: usize,
        seen: &LineOfFire,
        its: &Appraisal,
    ) -> f32 {
        let (me, design, target) = (self.view.me, self.view.me.design, seen.target);
        // Heat hurts a mech that is already warm, and hardly one that has sinks to spare.
        let heat_worth = 0.3 + 0.12 * f32::from(target.heat.min(12));
        // Heavy hits open holes, and many small ones find the holes that there are.
        let placing = match mode.group(bracket) {
            ..=2 => 0.9 + 1.5 * its.bare,
            3..10 => 1.0,
            10.. => 1.15,
        };
        let hit = match mode.family {
            Family::Narc if target.pods.any() => 0.0,
            Family::Narc => {
                6.0 * f32::from(u8::from(
                    self.view.friends().chain([me]).any(carries_narc_rounds),
                ))
            }
            _ if mode.guidance == Guidance::Narc && target.pods.any() => {
                1.2 * shot.damage * placing
            }
            _ => hit_worth(mode, bracket, heat_worth) * placing,
        };
        let jams = 1.0 - chance(mode.jams_on() as i8 + 1);
        let jamming = jams
            * hit
            * if mode.family == Family::Rotary {
                0.8
            } else {
                1.5
            };
        let is_scarce = match mode.family {
            Family::Rocket => true,
            Family::Streak => false,
            _ => {
                mode.needs_ammunition
                    && me.shots_in(mode.bins)
                        < SCARCE_SHOTS
                            * u16::from(
                                mode.shells * design.mounts[usize::from(mode.mount)].sharers,
                            )
            }
        };
        // Just enough that a shot one step worse than `worst_shot` does not pay.
        let waste = match (is_scarce, mode.family) {
            (false, _) => 0.0,
            (true, Family::Rocket) => chance(self.params.worst_shot - 1),
            (true, _) => {
                chance(self.params.worst_shot + 1) * if mode.shells > 1 { 1.5 } else { 1.0 }
            }
        };
        hit * its.weakness[seen.flank as usize] * (shot.chance() - 1.001 * waste) - jamming
    }

    /// Holds the fire of limbs that would do more in a physical attack.
    fn free_limbs(&mut self) {
        let (view, design) = (self.view, self.view.me.design);
        let weights = &self.params.weights;
        let place = |offer: &ShotOption| design.mounts[usize::from(offer.mount)].location;
        if view.adjacent_enemies().next().is_none() {
            return;
        }
        let firing: Locations = self.offers.iter().map(place).collect();
        if !(firing & Locations::legs(true)).any() {
            return;
        }
        let Some((strike, worth)) = physical::best_strike(view, weights, Locations::NONE)
            .filter(|(strike, _)| (strike.limbs & firing).any())
        else {
            return;
        };
        let otherwise =
            physical::best_strike(view, weights, firing).map_or(0.0, |(_, worth)| worth);
        let bests = self
            .offers
            .chunk_by(|a, b| a.mount == b.mount)
            .map(|offers| &offers[0]);
        let forgone: f32 = bests
            .filter(|offer| strike.limbs.has(place(offer)))
            .map(|offer| offer.worth)
            .sum();
        if worth - otherwise > forgone {
            self.offers.retain(|offer| !strike.limbs.has(place(offer)));
        }
    }

    /// Picks at most one offer for each weapon: a knapsack, whose size is the heat.
    fn choose(&self, volley: &mut Volley) -> f32 {
        const SIZES: usize = 128;
        let (view, design) = (self.view, self.view.me.design);
        let weapons = || self.offers.chunk_by(|a, b| a.mount == b.mount);
        let (forecast, power) = (view.heat_forecast(), view.tables.appraisal(view.me).power);
        let cost = |heat: usize| {
            let heat = forecast + heat as i32;
            let is_strong = design.triple_strength && heat >= MYOMER_HEAT.into();
            power * (self.params.heat_cost(heat) - if is_strong { MYOMER_WORTH } else { 0.0 })
        };
        let mut reserved = [0; MAX_MOUNTS];
        let mut take = |offer: &ShotOption| {
            if view.reserve(&design.modes[usize::from(offer.shot.mode)], &mut reserved) {
                volley.shots.push(offer.shot);
            }
        };
        let all_out: usize = weapons()
            .map(|offers| usize::from(offers[0].shot.heat))
            .sum();
        let most = ((self.params.heat_limit - forecast).max(0) as usize)
            .min(all_out)
            .min(SIZES - 1);
        let least_gain = weapons()
            .map(|offers| offers[0].worth)
            .fold(f32::MAX, f32::min);
        if most == all_out && cost(all_out) - cost(0) <= least_gain {
            weapons().for_each(|offers| take(&offers[0]));
            return weapons().map(|offers| offers[0].worth).sum::<f32>() - cost(all_out);
        }
        // For each exact heat, the best worth and the offers that make it up.
        let mut worths = [f32::MIN; SIZES];
        let mut picks = [0_u128; SIZES];
        let (mut first, mut top) = (0, 0);
        worths[0] = 0.0;
        for offers in weapons() {
            for heat in (0..=top).rev() {
                let (before, picked) = (worths[heat], picks[heat]);
                for (place, offer) in (first..).zip(offers) {
                    let to = heat + usize::from(offer.shot.heat);
                    if to <= most && before > f32::MIN && before + offer.worth > worths[to] {
                        (worths[to], picks[to], top) =
                            (before + offer.worth, picked | 1 << place, top.max(to));
                    }
                }
            }
            first += offers.len();
        }
        let (mut best, mut best_net) = (0, f32::MIN);
        for (heat, &worth) in worths[..=top].iter().enumerate() {
            if worth > f32::MIN && worth - cost(heat) > best_net {
                (best, best_net) = (heat, worth - cost(heat));
            }
        }
        let picked = self
            .offers
            .iter()
            .enumerate()
            .filter(|(place, _)| picks[best] >> place & 1 == 1);
        picked.for_each(|(_, offer)| take(offer));
        best_net
    }
}

fn carries_narc_rounds(mech: &Mech) -> bool {
    members(mech.loaded).any(|bin| mech.design.bins[bin].ammunition.guidance == Guidance::Narc)
}

/// Where to aim, if anywhere: at the head when that is likely to kill, or else at the centre
/// torso when that is free or nearly so.
fn aim(
    seen: &LineOfFire,
    mode: &Mode,
    solution: &FiringSolution,
    least_roll: i8,
) -> Option<Location> {
    let target = seen.target;
    let odds = |at| {
        seen.aiming(mode, solution, at)
            .map_or(0.0, |cost| chance(least_roll + cost) / chance(least_roll))
    };
    let head = target.armour.at(Location::Head, false) + target.structure[Location::Head];
    let head_is_worth = if mode.shot.damage[solution.bracket] >= head {
        0.15
    } else {
        0.4
    };
    [
        (Location::Head, head_is_worth),
        (Location::CentreTorso, 0.7),
    ]
    .into_iter()
    .find(|&(at, least)| odds(at) >= least)
    .map(|(at, _)| at)
}
