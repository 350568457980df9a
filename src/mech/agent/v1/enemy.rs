//! One enemy as a mech that is about to move sees it: what the two would do to each other, by hex.

use std::borrow::Cow;
use std::rc::Rc;

use super::appraisal::Appraisal;
use super::firepower::{Firepower, NUMBERS, RANGES, column};
use super::weights::Weights;
use super::{View, physical};
use crate::mech::board::{Bearing, FiringArc, Gait, Hex, Line, movement_modifier};
use crate::mech::combat::{IMMOBILE, gunnery, prone_modifier};
use crate::mech::rules::{RuleSet, chance, chances};
use crate::mech::unit::Mech;

/// What is left of a cover modifier once an enemy that has yet to move has moved: against our
/// fire, and against its own by the woods in our hex, which stay.
static OUR_COVER_KEPT: [u8; 16] = [0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2];
static ITS_COVER_KEPT: [[u8; 16]; 4] = [
    [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2],
    [1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3],
    [2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4],
    [0; 16],
];
/// What a blow is worth at a target from two levels below to two above: from above, a kick goes
/// to the head and chest, and from below there are only punches.
const BLOW_BY_RISE: [f32; 5] = [0.0, 1.3, 1.0, 0.6, 0.0];

/// The score of a point of damage.
#[derive(Clone, Copy)]
pub struct DamageScores {
    pub dealt: f32,
    pub taken: f32,
}

pub struct EnemyEstimate<'a> {
    pub mech: &'a Mech<'a>,
    pub lines: Cow<'a, [Line]>,
    pub fire: Rc<Firepower>,
    pub scores: DamageScores,
    /// It will fight this turn from where it is.
    pub is_settled: bool,
    /// How far it can still change the range.
    slack: u8,
    /// The range that the fight will be at, for each that we end our move at.
    ranges: [u8; 256],
    /// What its movement and its state add to attacks on it.
    evasion: i8,
    /// Target numbers, before our move and the terrain.
    its_number: u8,
    our_number: i8,
    /// The score of a point of our fire, and of its fire, by our bearing from it.
    dealt_by_bearing: [f32; 32],
    threat: [f32; 32],
    /// The score of the blow that it may yet close in for, by its target number.
    feared: [f32; NUMBERS],
}

/// An exchange of fire from one hex, before our facing and evasion.
#[derive(Clone, Copy)]
pub struct Exchange {
    pub deal: f32,
    range: u8,
    its_number: u8,
    threat: f32,
}

/// The scores of the blows between neighbours.
pub struct Blows {
    pub kick: f32,
    /// If it would drive the enemy off the map.
    pub push: f32,
    /// If it hits, and the least roll for that, before our evasion.
    pub theirs: (f32, i8),
}

/// 1 at range 1, and otherwise 0. A table, because a comparison would be compiled to a branch.
#[inline(always)]
pub fn is_adjacent(range: u8) -> f32 {
    static TABLE: [f32; 256] = {
        let mut table = [0.0; 256];
        table[1] = 1.0;
        table
    };
    TABLE[usize::from(range)]
}

/// The least roll for a kick between mechs that stand still.
fn kick_roll(set: RuleSet, mech: &Mech) -> i8 {
    match set.all_physical_attacks {
        false => 5,
        true => mech.skill.piloting as i8 - 2,
    }
}

impl<'a> EnemyEstimate<'a> {
    /// `ours` is our appraisal and our usual fire.
    #[inline(always)]
    pub fn new(
        view: &View<'a>,
        weights: &Weights,
        (mech, its): (&'a Mech<'a>, &Appraisal),
        (own, our_fire): (&Appraisal, &Firepower),
        mut scores: DamageScores,
    ) -> EnemyEstimate<'a> {
        let map = &view.ground.map;
        let is_settled =
            mech.turn.moved || mech.is_immobile() || mech.prone && !mech.can_rise(Gait::Run, map);
        let heat = mech.heat_forecast(map) + 2 * i32::from(!is_settled);
        let budget = weights.their_comfort as i32 - heat;
        if mech.is_immobile() {
            scores.taken = 0.0;
        }
        let mut estimate = EnemyEstimate {
            mech,
            lines: view.ground.lines(mech.silhouette()),
            fire: view.tables.firepower(mech, budget),
            scores,
            is_settled,
            slack: 0,
            ranges: [0; 256],
            evasion: mech.evasion() + IMMOBILE * i8::from(mech.is_immobile()),
            its_number: (gunnery(mech).total() + mech.attacker_movement_modifier()) as u8,
            our_number: gunnery(view.me).total() + i8::from(mech.stealth_on),
            dealt_by_bearing: [scores.dealt; 32],
            threat: [scores.taken; 32],
            feared: [0.0; NUMBERS],
        };
        if is_settled {
            let armed = scores.taken * f32::from(u8::from(mech.turn.rams.is_none()));
            let prizes = its.weakness.map(|weakness| scores.dealt * weakness);
            for bearing in Bearing::all() {
                let place = usize::from(bearing.0);
                estimate.dealt_by_bearing[place] = prizes[bearing.flank_of(mech.facing) as usize];
                estimate.threat[place] = armed * estimate.fire.share.at(bearing, mech.facing);
            }
            estimate.our_number += prone_modifier(2) * i8::from(mech.prone);
        } else {
            let speed = (mech.walk_mp() + 1).max(mech.condition.jets);
            let speed = speed.saturating_sub(3 * u8::from(mech.prone));
            let its_scores = DamageScores {
                dealt: 1.0 / its.power,
                taken: weights.their_caution / own.power,
            };
            let wish = its_scores.best_range((mech, &estimate.fire), (view.me, our_fire));
            estimate.slack = (f32::from(speed) * weights.slack) as u8;
            let slack = estimate.slack;
            for (range, then) in estimate.ranges.iter_mut().enumerate() {
                let range = range as u8;
                let (least, most) = (range.saturating_sub(slack), range.saturating_add(slack));
                *then = wish.max(least).min(most).min(RANGES as u8 - 1);
            }
            estimate.its_number += 1;
            estimate.evasion += movement_modifier(speed);
            let blow = weights.feared_blows * physical::best_damage(mech, view.set) * scores.taken;
            let odds = chances::<NUMBERS>(kick_roll(view.set, mech) - gunnery(mech).total());
            estimate.feared = std::array::from_fn(|number| blow * odds[number]);
            estimate.feared[NUMBERS - 1] = 0.0;
        }
        estimate.our_number += estimate.evasion;
        estimate
    }

    /// Our target number at a gait, before range and terrain.
    #[inline(always)]
    pub fn our_number(&self, gait: Gait) -> u8 {
        (self.our_number + gait as i8).max(0) as u8
    }

    /// `SETTLED` is [`EnemyEstimate::is_settled`], for a loop to decide once.
    #[inline(always)]
    pub fn exchange<const SETTLED: bool>(
        &self,
        line: &Line,
        fire: &Firepower,
        our_number: u8,
    ) -> Exchange {
        let (there, back) = (line.there.modifier(), line.back.modifier());
        let (range, its_cover, our_cover, bearing) = if SETTLED {
            // Beyond the last row, the line is blocked.
            (line.range, there, back, line.bearing.0 & 31)
        } else {
            (
                self.ranges[usize::from(line.range)],
                ITS_COVER_KEPT[usize::from(line.woods & 3)][usize::from(there)],
                OUR_COVER_KEPT[usize::from(back)],
                0,
            )
        };
        Exchange {
            deal: fire.at(range, our_number + our_cover)
                * self.dealt_by_bearing[usize::from(bearing)],
            range,
            its_number: self.its_number + its_cover,
            threat: self.threat[usize::from(bearing)],
        }
    }

    #[inline(always)]
    pub fn exchange_at(&self, line: &Line, fire: &Firepower, gait: Gait) -> Exchange {
        let number = self.our_number(gait);
        if self.is_settled {
            let underfoot = 3 * u8::from(line.range == 1 && self.mech.prone);
            self.exchange::<true>(line, fire, number.saturating_sub(underfoot))
        } else {
            self.exchange::<false>(line, fire, number)
        }
    }

    /// The score that it takes from us in an exchange, before our weak sides.
    #[inline(always)]
    pub fn take<const SETTLED: bool>(&self, exchange: Exchange, evasion: u8) -> f32 {
        let number = exchange.its_number + evasion;
        let fire = self.fire.at(exchange.range, number) * exchange.threat;
        if SETTLED {
            return fire;
        }
        fire + self.feared[column(number)] * is_adjacent(exchange.range)
    }

    /// How far round us it can get before it fires.
    #[inline(always)]
    pub fn swing(&self, range: u8) -> i8 {
        (4 * self.slack / range.max(1)).min(8) as i8
    }

    /// No blow of ours scores more, a push aside.
    #[inline]
    pub fn best_blow(&self, view: &View, weights: &Weights, gait: Gait) -> f32 {
        let least = kick_roll(view.set, view.me) + gait as i8 + self.evasion;
        let least = least + prone_modifier(1) * i8::from(self.mech.prone);
        let worth = match self.is_settled {
            true => weights.own_blows * BLOW_BY_RISE[1],
            false => weights.offered_blows,
        };
        worth * physical::best_damage(view.me, view.set) * self.scores.dealt * chance(least)
    }

    /// The blows if we end next to it.
    pub fn blows(&self, view: &View, weights: &Weights, hex: Hex, gait: Gait) -> Blows {
        let (me, enemy, map) = (view.me, self.mech, &view.ground.map);
        let (here, there) = (map.tile(hex), map.tile(enemy.hex));
        let least = kick_roll(view.set, me) + gait as i8 + self.evasion + there.woods as i8;
        let least = least + prone_modifier(1) * i8::from(enemy.prone);
        let kick = physical::best_damage(me, view.set) * self.scores.dealt * chance(least);
        if !self.is_settled {
            return Blows {
                kick: weights.offered_blows * kick,
                push: 0.0,
                theirs: (0.0, 0),
            };
        }
        let rise = (there.floor() - here.floor()).clamp(-2, 2);
        let by_rise = |rise: i8| BLOW_BY_RISE[(rise + 2) as usize];
        let bearing = self.lines[map.index(hex)].bearing;
        let is_near_edge = map.is_on_edge(hex) || map.is_on_edge(enemy.hex);
        let can_push_off = |pusher: &Mech, target: Hex, way: Bearing| {
            is_near_edge
                && view.set.all_physical_attacks
                && rise == 0
                && map.neighbour(target, way.nearest_facing()).is_none()
                && !enemy.prone
                && pusher.has_both_arms()
        };
        let off_map = |mech: &Mech| weights.off_map * view.tables.appraisal(mech).toughness;
        let seen = bearing.seen_from(enemy.facing);
        let theirs = match seen.arc() {
            _ if enemy.prone || enemy.turn.rams.is_some() => 0.0,
            _ if seen.off_the_nose() == 0 && can_push_off(enemy, hex, bearing) => off_map(me),
            arc => {
                let reach = if arc == FiringArc::Front { 1.0 } else { 0.3 };
                weights.their_blows
                    * physical::best_damage(enemy, view.set)
                    * by_rise(-rise)
                    * reach
            }
        };
        let their_least =
            kick_roll(view.set, enemy) + enemy.attacker_movement_modifier() + here.woods as i8;
        Blows {
            kick: weights.own_blows * kick * by_rise(rise),
            push: match can_push_off(me, enemy.hex, bearing.reversed()) {
                true => off_map(enemy) * self.scores.dealt * chance(least + 1),
                false => 0.0,
            },
            theirs: (theirs * self.scores.taken, their_least),
        }
    }
}

impl DamageScores {
    /// The range at which our mech and its fire do best against theirs.
    #[inline]
    pub fn best_range(self, ours: (&Mech, &Firepower), theirs: (&Mech, &Firepower)) -> u8 {
        let balance = |deal: f32, take: f32| deal * self.dealt - take * self.taken;
        let at = |range: usize| balance(ours.1.usual[range], theirs.1.usual[range]);
        let melee = balance(
            physical::usual_damage(ours.0),
            physical::usual_damage(theirs.0),
        );
        let (mut best, mut top) = (1, at(1) + melee);
        for range in 2..=ours.1.reach {
            let here = at(range.into());
            let is_better = (here >= top) & (ours.1.usual[usize::from(range)] * self.dealt > 0.1);
            (best, top) = if is_better {
                (range, here)
            } else {
                (best, top)
            };
        }
        best
    }
}
