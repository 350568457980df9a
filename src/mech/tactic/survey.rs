//! What a hex and a facing are worth: the damage dealt and taken there, less the cost of the way.
//!
//! A score of 1 is about a good turn of the mech's own fire. Damage taken is measured against the
//! enemy's power in the same way, so that a weak mech, too, seeks its best exchange and does not
//! simply flee.

use std::rc::Rc;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::appraisal::Appraisal;
use super::compass::{ByFacing, Compass, by_facing};
use super::firepower::{Firepower, RANGES};
use super::foe::{Foe, Stakes, at_arms_length};
use super::veteran::{Habit, Veteran};
use crate::mech::hex::{Bearing, Facing, FiringArc, Hex};
use crate::mech::order::Gait;
use crate::mech::roll::chance;
use crate::mech::routes::{Departure, Stop};
use crate::mech::rules::{RuleSet, running_mp};
use crate::mech::state::Mech;
use crate::mech::view::View;

/// The nearest enemies are enough to choose a hex by.
const MOST_FOES: usize = 4;
/// From this turn on it grows bolder, so that games end.
const LATE_TURN: f32 = 12.0;
/// The score lost in deep water, where few weapons work.
const SUBMERGED: f32 = 1.0;
/// The score lost to legs that water floods or MASC tears.
const LAMED: f32 = 3.0;

static OFF_THE_NOSE: LazyLock<Compass> = LazyLock::new(|| {
    let angles = std::array::from_fn(|bearing| Bearing(bearing as u8).off_the_nose().into());
    Compass::new(&angles)
});

/// The stops that are bounded together.
pub const BATCH: usize = 128;

/// For each stop, the most that we deal to any foe, what all deal to us, and the trek to one.
struct Sums<'a> {
    deal: &'a mut [f32; BATCH],
    take: [f32; BATCH],
    trek: [u8; BATCH],
}

/// One gait's part in the scores.
pub struct Pace {
    pub from: Departure,
    pub fire: Rc<Firepower>,
    /// Its heat and its risks, wherever it ends.
    pub cost: f32,
}

/// The best facing in one of a list of stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub score: f32,
    pub hex: Hex,
    pub facing: Facing,
}

pub struct Survey<'a> {
    pub view: &'a View<'a>,
    pub temper: &'a Veteran,
    /// The main one first.
    pub foes: ArrayVec<Foe<'a>, MOST_FOES>,
    pub own: Appraisal,
    /// How much damage taken counts against damage dealt.
    pub caution: f32,
    /// What damage from each bearing off our nose is worth.
    exposure: Compass,
    least_exposure: f32,
    /// The range from the main foe to make for, and the score lost for each step from it.
    goal: f32,
    pull: f32,
    /// The score lost to a roll on the way.
    pub stumble: f32,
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

impl<'a> Survey<'a> {
    /// An enemy must be left.
    #[inline(always)]
    pub fn new(view: &'a View<'a>, temper: &'a Veteran) -> Survey<'a> {
        let (me, weights) = (view.me, &temper.weights);
        let own = view.tables.appraisal(me);
        let stalled = f32::from(view.quiet_turns) / temper.patience;
        let lateness = (f32::from(view.turn) - LATE_TURN).max(0.0);
        let boldness = 1.0 + stalled * stalled + lateness * weights.haste;
        let is_free = temper.habit == Habit::Adaptive && temper.range.is_none();
        let leaks = me
            .design
            .legs
            .iter()
            .any(|leg| me.armour.at(leg, false) == 0);
        let weakness = own.weakness.map(|it| 1.0 + (it - 1.0) * weights.flanks);
        let exposure = |bearing: usize| weakness[Bearing(bearing as u8).flank() as usize];
        // With friends about, each enemy may well fire at one of them.
        let decoys = view.friends().take(MOST_FOES - 1).count() as f32;
        let mut survey = Survey {
            view,
            temper,
            foes: ArrayVec::new(),
            own,
            caution: 1.0 / (temper.aggression * boldness * (1.0 + weights.decoy * decoys)),
            exposure: Compass::new(&std::array::from_fn(exposure)),
            least_exposure: weakness.into_iter().fold(1.0, f32::min),
            goal: 1.0,
            pull: boldness
                * if is_free {
                    weights.pull
                } else {
                    weights.firm_pull
                },
            stumble: (1.0 - chance(me.piloting().total())) * weights.stumble,
            forecast: view.heat_forecast(),
            leaks,
        };
        let fire = survey.fire(1);
        survey.size_up_foes(&fire);
        let foe = &survey.foes[0];
        let has_blade = (me.condition.hatchets | me.condition.swords).any();
        let goal = temper.range.unwrap_or_else(|| match temper.habit {
            Habit::Adaptive => foe.stakes.best_range((me, &fire), (foe.mech, &foe.fire)),
            Habit::Close if has_blade && view.set == RuleSet::Standard => 1,
            Habit::Close => last_good_range(&fire, 0.99),
            Habit::Far => last_good_range(&fire, 0.3 + 0.1 * (boldness - 1.0).min(7.0)),
        });
        if decoys > 0.0 {
            let usual = |range: u8| fire.usual[usize::from(range).min(RANGES - 1)];
            let use_here = usual(me.hex.distance(foe.mech.hex)) / (usual(goal) + 0.1);
            survey.pull += weights.idle_pull * (1.0 - use_here).max(0.0);
        }
        // Where the terrain lets no shot through, holding the range gets nowhere.
        survey.goal = goal.saturating_sub((stalled * stalled) as u8).max(1).into();
        survey
    }

    #[inline(always)]
    fn size_up_foes(&mut self, fire: &Firepower) {
        /// How much less it wants a foe for each hex of range.
        const REMOTENESS: f32 = 0.05;
        let (view, weights) = (self.view, &self.temper.weights);
        let nearest = view.nearest_enemies::<MOST_FOES>();
        let appraised = nearest.iter().map(|enemy| view.tables.appraisal(enemy));
        let appraised: ArrayVec<Appraisal, MOST_FOES> = appraised.collect();
        let top_urgency = appraised.iter().map(Appraisal::urgency).fold(0.0, f32::max);
        let their_power = appraised.iter().map(|it| it.power).sum::<f32>() / appraised.len() as f32;
        let taken = self.caution / their_power;
        let mut main = (0, f32::MIN);
        for (place, (enemy, its)) in nearest.into_iter().zip(&appraised).enumerate() {
            let appeal = (its.urgency() / top_urgency).sqrt();
            let dealt = appeal / self.own.power;
            let stakes = Stakes { dealt, taken };
            let foe = Foe::new(view, weights, (enemy, its), (&self.own, fire), stakes);
            self.foes.push(foe);
            let appeal = appeal - REMOTENESS * f32::from(view.me.hex.distance(enemy.hex));
            if appeal > main.1 {
                main = (place, appeal);
            }
        }
        if main.0 > 0 {
            self.foes.swap(0, main.0);
        }
    }

    /// Our firepower after a move that makes this heat.
    pub fn fire(&self, heat: u16) -> Rc<Firepower> {
        let (view, temper) = (self.view, self.temper);
        let comfort = temper.heat_limit.min(temper.weights.comfort as i32);
        let budget = comfort - self.forecast - i32::from(heat);
        view.tables.firepower(view.me, budget)
    }

    /// The score lost for being this many steps from the main foe.
    #[inline(always)]
    pub fn straying(&self, trek: u8) -> f32 {
        self.pull * (f32::from(trek) - self.goal).abs()
    }

    /// For each stop, a score that none of its facings beats. `bounds` comes as zeros.
    #[inline]
    pub fn bound(&self, pace: &Pace, stops: &[Stop], bounds: &mut [f32; BATCH]) {
        let [main, others @ ..] = &self.foes[..] else {
            return;
        };
        let mut sums = Sums {
            deal: bounds,
            take: [0.0; BATCH],
            trek: [0; BATCH],
        };
        // The main foe comes last, so that the treks are to it.
        for foe in others.iter().chain([main]) {
            match foe.is_settled {
                true => self.weigh::<true>(foe, pace, stops, &mut sums),
                false => self.weigh::<false>(foe, pace, stops, &mut sums),
            }
        }
        for (place, bound) in sums.deal.iter_mut().enumerate().take(stops.len()) {
            let loss = sums.take[place] * self.least_exposure + self.straying(sums.trek[place]);
            *bound -= loss + pace.cost;
        }
    }

    #[inline(never)]
    fn weigh<const SETTLED: bool>(&self, foe: &Foe, pace: &Pace, stops: &[Stop], sums: &mut Sums) {
        /// More than any score.
        const UNBOUNDED: f32 = 1e6;
        let (view, gait) = (self.view, pace.from.gait);
        let (lines, fire, number) = (&*foe.lines, &*pace.fire, foe.our_number(gait));
        let is_exposed = foe.mech.prone || view.ground.map.is_on_edge(foe.mech.hex);
        let blow = match SETTLED && is_exposed {
            true => UNBOUNDED,
            false => foe.best_blow(view, &self.temper.weights, gait),
        };
        for (place, stop) in stops.iter().enumerate().take(BATCH) {
            let line = &lines[stop.index()];
            let it = foe.exchange::<SETTLED>(line, fire, number);
            let (deal, best) = (
                it.deal + blow * at_arms_length(line.range),
                sums.deal[place],
            );
            sums.deal[place] = if deal > best { deal } else { best };
            sums.take[place] += foe.take::<SETTLED>(it, stop.evasion());
            sums.trek[place] = line.trek;
        }
    }

    /// The score of each facing of a stop.
    #[inline(always)]
    fn scores(&self, pace: &Pace, stop: Stop) -> ByFacing {
        let (view, gait, weights) = (self.view, pace.from.gait, &self.temper.weights);
        let (index, map) = (stop.index(), &view.ground.map);
        let hex = map.hex_at(index);
        let (mut deal, mut take, mut brink) = ([0.0; 8], [0.0; 8], 0.0);
        for foe in &self.foes {
            let line = &foe.lines[index];
            let it = foe.exchange_at(line, &pace.fire, gait);
            let bearing = line.bearing.reversed();
            let swing = if foe.is_settled {
                0
            } else {
                foe.swing(line.range)
            };
            let share = pace.fire.share.blurred(bearing, swing);
            let exposure = self.exposure.blurred(bearing, swing);
            let mut dealt = by_facing(|facing| it.deal * share[facing]);
            let mut taken = [0.0; 8];
            for (taken, end) in taken.iter_mut().zip(stop.arrivals) {
                *taken = foe.take::<false>(it, end.evasion());
            }
            take = by_facing(|facing| take[facing] + taken[facing] * exposure[facing]);
            if line.range == 1 {
                let blows = foe.blows(view, weights, hex, gait);
                for (facing, end) in Facing::ALL.into_iter().zip(stop.arrivals) {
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
            if map.is_on_edge(hex) && can_drive_off(view, foe, line.range) {
                brink = weights.brink;
            }
        }
        let (line, depth) = (self.foes[0].lines[index], map.tiles()[index].depth);
        let water = match depth {
            0 => 0.0,
            _ if self.leaks => LAMED,
            1 => 0.0,
            _ => SUBMERGED,
        };
        let fixed = self.straying(line.trek) + pace.cost + water + brink;
        let askew = OFF_THE_NOSE.turning(line.bearing.reversed());
        let mut scores = by_facing(|it| deal[it] - take[it] - weights.askew * askew[it] - fixed);
        if stop
            .arrivals
            .iter()
            .fold(false, |any, end| any | end.is_risky())
        {
            let stumble = if self.leaks { LAMED } else { self.stumble };
            for (score, end) in scores.iter_mut().zip(stop.arrivals) {
                *score -= stumble * f32::from(u8::from(end.is_risky()));
            }
        }
        scores
    }

    /// The best facing of a stop, if the hex is free and scores more than `floor`.
    #[inline]
    pub fn choice(&self, pace: &Pace, stop: Stop, floor: f32) -> Option<Choice> {
        let (scores, hex) = (
            self.scores(pace, stop),
            self.view.ground.map.hex_at(stop.index()),
        );
        let (mut best, mut top) = (0, f32::MIN);
        for (facing, (score, end)) in scores.into_iter().zip(stop.arrivals).enumerate() {
            let score = score + [f32::MIN, 0.0][usize::from(end.is_reached())];
            best = std::hint::select_unpredictable(score > top, facing, best);
            top = if score > top { score } else { top };
        }
        (top > floor && self.view.is_free(hex)).then(|| Choice {
            score: top,
            hex,
            facing: Facing::ALL[best],
        })
    }

    /// Standing still, and then each gait that the mech may take within its heat limit.
    pub fn paces(&self) -> ArrayVec<Pace, 5> {
        let (view, me, temper) = (self.view, self.view.me, self.temper);
        let forecast = self.forecast;
        // A mech that has just stood up has already paid for its gait.
        let heat_of = |from: Departure| match me.turn.gait {
            Gait::Still => me.gait_heat(from.gait, from.mp, view.set),
            _ => 0,
        };
        let is_too_hot = |heat: u16| heat > 0 && forecast + i32::from(heat) > temper.heat_limit;
        let mut paces = ArrayVec::new();
        let mut add = |from: Departure, risk: f32| {
            let heat = heat_of(from);
            if !is_too_hot(heat) {
                let warmth =
                    temper.heat_cost(forecast + i32::from(heat)) - temper.heat_cost(forecast);
                let stumble = self.stumble * f32::from(u8::from(me.is_unsteady_at(from.gait)));
                // Of moves that are otherwise alike, the cooler wins.
                let cost = temper.weights.moving_heat * warmth + 0.001 * f32::from(heat);
                paces.push(Pace {
                    from,
                    fire: self.fire(heat),
                    cost: cost + risk + stumble,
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
                let mp = (2 * me.walk_mp()).saturating_sub(me.turn.mp_spent);
                let failure = 1.0 - chance(me.masc_target_number());
                add(Departure { mp, ..from }, LAMED * failure);
            }
        }
        paces
    }
}

/// Whether a foe that has yet to move could come and push or charge a mech at this range.
fn can_drive_off(view: &View, foe: &Foe, range: u8) -> bool {
    let reach = |mech: &Mech| running_mp(mech.walk_mp()).max(mech.condition.jets);
    view.set == RuleSet::Standard && !foe.is_settled && range <= reach(foe.mech)
}
