//! What a hex and a facing are worth: the damage dealt and taken there, less the cost of the way.
//!
//! A score of 1 is about a good turn of the mech's own fire. Damage taken is measured against the
//! enemy's power in the same way, so that a weak mech, too, seeks its best exchange and does not
//! simply flee.

use std::rc::Rc;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::View;
use super::appraisal::Appraisal;
use super::by_bearing::{ByBearing, ByFacing, by_facing};
use super::enemy::{DamageScores, EnemyEstimate, is_adjacent};
use super::firepower::{Firepower, RANGES};
use super::veteran::{RangePreference, Veteran};
use crate::mech::board::{
    Bearing, Departure, Destination, Facing, FiringArc, Gait, Place, running_mp,
};
use crate::mech::rules::chance;
use crate::mech::unit::Mech;

/// The nearest enemies are enough to choose a hex by.
const MAX_ESTIMATES: usize = 4;
/// From this turn on it grows bolder, so that games end.
const LATE_TURN: f32 = 12.0;
/// The score lost in deep water, where few weapons work.
const SUBMERGED: f32 = 1.0;
/// The score lost to legs that water floods or MASC tears.
const LEG_LOSS: f32 = 3.0;

static OFF_THE_NOSE: LazyLock<ByBearing> = LazyLock::new(|| {
    let angles = std::array::from_fn(|bearing| Bearing(bearing as u8).off_the_nose().into());
    ByBearing::new(&angles)
});

/// The destinations that are bounded together.
pub const BATCH: usize = 128;

/// For each destination, the most that we deal to any enemy, what all deal to us, and the walking distance to one.
struct Sums<'a> {
    deal: &'a mut [f32; BATCH],
    take: [f32; BATCH],
    walk_distance: [u8; BATCH],
}

/// One gait's part in the scores.
pub struct GaitOption {
    pub from: Departure,
    pub fire: Rc<Firepower>,
    /// Its heat and its risks, wherever it ends.
    pub cost: f32,
}

/// The best facing in one of a list of destinations.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub score: f32,
    pub place: Place,
    pub facing: Facing,
}

pub struct MoveScorer<'a> {
    pub view: &'a View<'a>,
    pub params: &'a Veteran,
    /// The main one first.
    pub estimates: ArrayVec<EnemyEstimate<'a>, MAX_ESTIMATES>,
    pub own: Appraisal,
    /// How much damage taken counts against damage dealt.
    pub caution: f32,
    /// What damage from each bearing off our nose is worth.
    exposure: ByBearing,
    least_exposure: f32,
    /// The range from the main enemy to make for, and the score lost for each step from it.
    goal: f32,
    pull: f32,
    /// The score lost to a roll on the way.
    pub fall_risk: f32,
    /// Our heat at the end of the turn, if we do no more.
    forecast: i32,
    /// Whether water would flood a leg.
    leaks: bool,
}

/// The last range at which it does a share of its best.
fn last_good_range(ours: &Firepower, share: f32) -> u8 {
    let peak = ours.usual[1..].iter().copied().fold(0.0, f32::max);
    let is_good = |&damage: &f32| damage > 0.0 && damage >= share * peak;
    let last = ours.usual.iter().rposition(is_good);
    last.map_or(1, |range| range.max(1) as u8)
}

impl<'a> MoveScorer<'a> {
    /// An enemy must be left.
    #[inline(always)]
    pub fn new(view: &'a View<'a>, params: &'a Veteran) -> MoveScorer<'a> {
        let (me, weights) = (view.me, &params.weights);
        let own = view.tables.appraisal(me);
        let stalled = f32::from(view.quiet_turns) / params.patience;
        let lateness = (f32::from(view.turn) - LATE_TURN).max(0.0);
        let boldness = 1.0 + stalled * stalled + lateness * weights.haste;
        let is_free = params.preference == RangePreference::Adaptive && params.range.is_none();
        let leaks = me
            .design
            .legs
            .iter()
            .any(|leg| me.armour.at(leg, false) == 0);
        let weakness = own.weakness.map(|it| 1.0 + (it - 1.0) * weights.flanks);
        let exposure = |bearing: usize| weakness[Bearing(bearing as u8).flank() as usize];
        // With friends about, each enemy may well fire at one of them.
        let decoys = view.friends().take(MAX_ESTIMATES - 1).count() as f32;
        let mut scorer = MoveScorer {
            view,
            params,
            estimates: ArrayVec::new(),
            own,
            caution: 1.0 / (params.aggression * boldness * (1.0 + weights.decoy * decoys)),
            exposure: ByBearing::new(&std::array::from_fn(exposure)),
            least_exposure: weakness.into_iter().fold(1.0, f32::min),
            goal: 1.0,
            pull: boldness
                * if is_free {
                    weights.pull
                } else {
                    weights.firm_pull
                },
            fall_risk: (1.0 - chance(me.piloting().total())) * weights.fall_risk,
            forecast: view.heat_forecast(),
            leaks,
        };
        let fire = scorer.fire(1);
        scorer.estimate_enemies(&fire);
        let estimate = &scorer.estimates[0];
        let has_blade = (me.condition.hatchets | me.condition.swords).any();
        let goal = params.range.unwrap_or_else(|| match params.preference {
            RangePreference::Adaptive => estimate
                .scores
                .best_range((me, &fire), (estimate.mech, &estimate.fire)),
            RangePreference::Close if has_blade && view.set.all_physical_attacks => 1,
            RangePreference::Close => last_good_range(&fire, 0.99),
            RangePreference::Far => last_good_range(&fire, 0.3 + 0.1 * (boldness - 1.0).min(7.0)),
        });
        if decoys > 0.0 {
            let usual = |range: u8| fire.usual[usize::from(range).min(RANGES - 1)];
            let use_here = usual(me.hex.distance(estimate.mech.hex)) / (usual(goal) + 0.1);
            scorer.pull += weights.idle_pull * (1.0 - use_here).max(0.0);
        }
        // Where the terrain lets no shot through, holding the range gets nowhere.
        scorer.goal = goal.saturating_sub((stalled * stalled) as u8).max(1).into();
        scorer
    }

    #[inline(always)]
    fn estimate_enemies(&mut self, fire: &Firepower) {
        /// How much less it wants an enemy for each hex of range.
        const REMOTENESS: f32 = 0.05;
        let (view, weights) = (self.view, &self.params.weights);
        let nearest = view.nearest_enemies::<MAX_ESTIMATES>();
        let appraised = nearest.iter().map(|enemy| view.tables.appraisal(enemy));
        let appraised: ArrayVec<Appraisal, MAX_ESTIMATES> = appraised.collect();
        let top_urgency = appraised.iter().map(Appraisal::urgency).fold(0.0, f32::max);
        let their_power = appraised.iter().map(|it| it.power).sum::<f32>() / appraised.len() as f32;
        let taken = self.caution / their_power;
        let mut main = (0, f32::MIN);
        for (place, (enemy, its)) in nearest.into_iter().zip(&appraised).enumerate() {
            let appeal = (its.urgency() / top_urgency).sqrt();
            let dealt = appeal / self.own.power;
            let scores = DamageScores { dealt, taken };
            let estimate =
                EnemyEstimate::new(view, weights, (enemy, its), (&self.own, fire), scores);
            self.estimates.push(estimate);
            let appeal = appeal - REMOTENESS * f32::from(view.me.hex.distance(enemy.hex));
            if appeal > main.1 {
                main = (place, appeal);
            }
        }
        if main.0 > 0 {
            self.estimates.swap(0, main.0);
        }
    }

    /// Our firepower after a move that makes this heat.
    pub fn fire(&self, heat: u16) -> Rc<Firepower> {
        let (view, params) = (self.view, self.params);
        let comfort = params.heat_limit.min(params.weights.comfort as i32);
        let budget = comfort - self.forecast - i32::from(heat);
        view.tables.firepower(view.me, budget)
    }

    /// The score lost for being this many steps from the main enemy.
    #[inline(always)]
    pub fn range_cost(&self, walk_distance: u8) -> f32 {
        self.pull * (f32::from(walk_distance) - self.goal).abs()
    }

    /// For each destination, a score that none of its facings beats. `bounds` comes as zeros.
    #[inline]
    pub fn bound(
        &self,
        gait_option: &GaitOption,
        destinations: &[Destination],
        bounds: &mut [f32; BATCH],
    ) {
        let [main, others @ ..] = &self.estimates[..] else {
            return;
        };
        let mut sums = Sums {
            deal: bounds,
            take: [0.0; BATCH],
            walk_distance: [0; BATCH],
        };
        // The main enemy comes last, so that the walking distances are to it.
        for estimate in others.iter().chain([main]) {
            match estimate.is_settled {
                true => self.weigh::<true>(estimate, gait_option, destinations, &mut sums),
                false => self.weigh::<false>(estimate, gait_option, destinations, &mut sums),
            }
        }
        for (place, bound) in sums.deal.iter_mut().enumerate().take(destinations.len()) {
            let loss =
                sums.take[place] * self.least_exposure + self.range_cost(sums.walk_distance[place]);
            *bound -= loss + gait_option.cost;
        }
    }

    #[inline(never)]
    fn weigh<const SETTLED: bool>(
        &self,
        estimate: &EnemyEstimate,
        gait_option: &GaitOption,
        destinations: &[Destination],
        sums: &mut Sums,
    ) {
        /// More than any score.
        const UNBOUNDED: f32 = 1e6;
        let (view, gait) = (self.view, gait_option.from.gait);
        let (lines, fire, number) = (
            &*estimate.lines,
            &*gait_option.fire,
            estimate.our_number(gait),
        );
        let is_exposed = estimate.mech.prone || view.ground.map.is_on_edge(estimate.mech.hex);
        let blow = match SETTLED && is_exposed {
            true => UNBOUNDED,
            false => estimate.best_blow(view, &self.params.weights, gait),
        };
        for (place, destination) in destinations.iter().enumerate().take(BATCH) {
            let line = &lines[destination.index()];
            let it = estimate.exchange::<SETTLED>(line, fire, number);
            let (deal, best) = (it.deal + blow * is_adjacent(line.range), sums.deal[place]);
            sums.deal[place] = if deal > best { deal } else { best };
            sums.take[place] += estimate.take::<SETTLED>(it, destination.evasion());
            sums.walk_distance[place] = line.walk_distance;
        }
    }

    /// The score of each facing of a destination.
    #[inline(always)]
    fn scores(&self, gait_option: &GaitOption, destination: Destination) -> ByFacing {
        let (view, gait, weights) = (self.view, gait_option.from.gait, &self.params.weights);
        let (index, map) = (destination.index(), &view.ground.map);
        let hex = view.ground.ways.places[index].hex;
        let (mut deal, mut take, mut map_edge) = ([0.0; 8], [0.0; 8], 0.0);
        for estimate in &self.estimates {
            let line = &estimate.lines[index];
            let it = estimate.exchange_at(line, &gait_option.fire, gait);
            let bearing = line.bearing.reversed();
            let swing = if estimate.is_settled {
                0
            } else {
                estimate.swing(line.range)
            };
            let share = gait_option.fire.share.blurred(bearing, swing);
            let exposure = self.exposure.blurred(bearing, swing);
            let mut dealt = by_facing(|facing| it.deal * share[facing]);
            let mut taken = [0.0; 8];
            for (taken, end) in taken.iter_mut().zip(destination.arrivals) {
                *taken = estimate.take::<false>(it, end.evasion());
            }
            take = by_facing(|facing| take[facing] + taken[facing] * exposure[facing]);
            if line.range == 1 {
                let blows = estimate.blows(view, weights, hex, gait);
                for (facing, end) in Facing::ALL.into_iter().zip(destination.arrivals) {
                    let seen = bearing.seen_from(facing);
                    dealt[facing as usize] += match seen.arc() {
                        _ if seen.off_the_nose() == 0 => blows.kick.max(blows.push),
                        FiringArc::Front => blows.kick,
                        _ => 0.3 * blows.kick,
                    };
                    let (theirs, least) = blows.theirs;
                    take[facing as usize] += theirs * chance(least + end.evasion() as i8);
                }
            }
            deal = by_facing(|it| {
                if dealt[it] > deal[it] {
                    dealt[it]
                } else {
                    deal[it]
                }
            });
            if map.is_on_edge(hex) && can_drive_off(view, estimate, line.range) {
                map_edge = weights.map_edge;
            }
        }
        let (line, depth) = (
            self.estimates[0].lines[index],
            view.ground.ways.tiles[index].depth,
        );
        let water = match depth {
            0 => 0.0,
            _ if self.leaks => LEG_LOSS,
            1 => 0.0,
            _ => SUBMERGED,
        };
        let fixed = self.range_cost(line.walk_distance) + gait_option.cost + water + map_edge;
        let facing_away = OFF_THE_NOSE.turning(line.bearing.reversed());
        let mut scores =
            by_facing(|it| deal[it] - take[it] - weights.facing_away * facing_away[it] - fixed);
        if destination
            .arrivals
            .iter()
            .fold(false, |any, end| any | end.is_risky())
        {
            let fall_risk = if self.leaks { LEG_LOSS } else { self.fall_risk };
            for (score, end) in scores.iter_mut().zip(destination.arrivals) {
                *score -= fall_risk * f32::from(u8::from(end.is_risky()));
            }
        }
        scores
    }

    /// The best facing of a destination, if the hex is free and scores more than `floor`.
    #[inline]
    pub fn choice(
        &self,
        gait_option: &GaitOption,
        destination: Destination,
        floor: f32,
    ) -> Option<Choice> {
        let (scores, place) = (
            self.scores(gait_option, destination),
            self.view.ground.ways.places[destination.index()],
        );
        let (mut best, mut top) = (0, f32::MIN);
        for (facing, (score, end)) in scores.into_iter().zip(destination.arrivals).enumerate() {
            let score = score + [f32::MIN, 0.0][usize::from(end.is_reached())];
            best = std::hint::select_unpredictable(score > top, facing, best);
            top = if score > top { score } else { top };
        }
        (top > floor && self.view.is_free(place.hex)).then(|| Choice {
            score: top,
            place,
            facing: Facing::ALL[best],
        })
    }

    /// Standing still, and then each gait that the mech may take within its heat limit.
    pub fn gait_options(&self) -> ArrayVec<GaitOption, 5> {
        let (view, me, params) = (self.view, self.view.me, self.params);
        let forecast = self.forecast;
        // A mech that has just stood up has already paid for its gait.
        let heat_of = |from: Departure| match me.turn.gait {
            Gait::Still => me.gait_heat(from.gait, from.mp),
            _ => 0,
        };
        let is_too_hot = |heat: u16| heat > 0 && forecast + i32::from(heat) > params.heat_limit;
        let mut gait_options = ArrayVec::new();
        let mut add = |from: Departure, risk: f32| {
            let heat = heat_of(from);
            // Standing still is always open, though some engines heat up even then.
            if from.gait == Gait::Still || !is_too_hot(heat) {
                let warmth =
                    params.heat_cost(forecast + i32::from(heat)) - params.heat_cost(forecast);
                let fall_risk = self.fall_risk * f32::from(u8::from(me.must_roll_after(from.gait)));
                // Of moves that are otherwise alike, the cooler wins.
                let cost = params.weights.moving_heat * warmth + 0.001 * f32::from(heat);
                gait_options.push(GaitOption {
                    from,
                    fire: self.fire(heat),
                    cost: cost + risk + fall_risk,
                });
            }
        };
        add(Departure::standstill(me), 0.0);
        for gait in [Gait::Walk, Gait::Run, Gait::Jump] {
            let Some(mut from) = view.departure(gait) else {
                continue;
            };
            while gait == Gait::Jump && from.mp > 1 && is_too_hot(heat_of(from)) {
                from.mp -= 1;
            }
            add(from, 0.0);
            if gait == Gait::Run && me.can_engage_masc() && me.masc_step <= 1 {
                let mp = me.boosted_mp(1).saturating_sub(me.turn.mp_spent);
                let failure = 1.0 - chance(me.masc_target_number());
                add(Departure { mp, ..from }, LEG_LOSS * failure);
            }
        }
        gait_options
    }
}

/// Whether an enemy that has yet to move could come and push or charge a mech at this range.
fn can_drive_off(view: &View, estimate: &EnemyEstimate, range: u8) -> bool {
    let reach = |mech: &Mech| running_mp(mech.walk_mp()).max(mech.condition.jets);
    view.set.all_physical_attacks && !estimate.is_settled && range <= reach(estimate.mech)
}
