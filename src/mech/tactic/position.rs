//! Where to move: every reachable hex and facing, scored by the damage dealt and taken there.
//!
//! A score of 1 is about a good turn of the mech's own fire. Damage taken is measured against the
//! enemy's power in the same way, so that a weak mech, too, seeks its best exchange and does not
//! simply flee. Each hex first gets a cheap upper bound, and only those that could win get a score.

use std::borrow::Cow;
use std::rc::Rc;

use arrayvec::ArrayVec;

use super::brawl;
use super::firepower::{Appraisal, Firepower, RANGES};
use super::veteran::{Habit, Veteran};
use crate::mech::attack::{IMMOBILE, gunnery, prone_modifier};
use crate::mech::battlefield::Line;
use crate::mech::hex::{Bearing, Facing, FiringArc, Hex};
use crate::mech::order::{Gait, Move, Step, Travel};
use crate::mech::roll::chance;
use crate::mech::routes::{Departure, Stop};
use crate::mech::rules::{RuleSet, movement_modifier};
use crate::mech::state::Mech;
use crate::mech::view::View;

/// The nearest enemies are enough to choose a hex by.
const MOST_FOES: usize = 4;

/// What is left of a cover modifier once an enemy that has yet to move has moved: against its
/// fire, and against ours.
const COVER_KEPT: [[u8; 16]; 2] = [
    [0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2],
    [0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2],
];
const COVER_WHOLE: [[u8; 16]; 2] = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2];

/// An enemy, with all that does not depend on our move worked out.
struct Foe<'a> {
    mech: &'a Mech<'a>,
    lines: Cow<'a, [Line]>,
    fire: Rc<Firepower>,
    /// It can still change the range by `slack`, and will make for `wish`.
    slack: u8,
    wish: u8,
    cover: &'static [[u8; 16]; 2],
    /// Target numbers, before our move and the terrain.
    its_number: i8,
    our_number: i8,
    /// The score of a point of our damage, by our bearing from it.
    prize: [f32; 32],
    /// The same for a point of its damage.
    threat: [f32; 32],
    /// The score of a point of damage that it deals in melee.
    menace: f32,
}

/// An exchange of fire from one hex, before our facing and evasion.
#[derive(Clone, Copy)]
struct Exchange {
    range: u8,
    deal: f32,
    its_number: u8,
    threat: f32,
}

/// One gait's part in the scores.
struct Pace {
    from: Departure,
    fire: Rc<Firepower>,
    /// Its heat and its risks, wherever it ends.
    cost: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub score: f32,
    pub hex: Hex,
    pub facing: Facing,
    pub hexes: u8,
}

pub struct Survey<'a> {
    view: &'a View<'a>,
    temper: &'a Veteran,
    foes: ArrayVec<Foe<'a>, MOST_FOES>,
    own: Appraisal,
    /// What damage from each bearing off our nose is worth.
    exposure: [f32; Bearing::COUNT],
    least_exposure: f32,
    /// The range from the first foe to make for, and the score lost for each step from it.
    goal: u8,
    pull: f32,
    /// The score lost to a roll on the way.
    stumble: f32,
    /// Whether water would flood a leg.
    leaks: bool,
}

/// The range at which `ours` does best against `theirs`.
fn best_range(
    ours: &Firepower,
    weight: f32,
    theirs: &Firepower,
    their_weight: f32,
    melee: f32,
) -> u8 {
    let mut best = (
        1,
        ours.usual[1] * weight - theirs.usual[1] * their_weight + melee,
    );
    for range in 2..=usize::from(ours.reach).min(RANGES - 1) {
        let (deal, take) = (
            ours.usual[range] * weight,
            theirs.usual[range] * their_weight,
        );
        if deal - take >= best.1 && deal > 0.1 {
            best = (range as u8, deal - take);
        }
    }
    best.0
}

/// The last range at which it does a share of its best.
fn last_good_range(ours: &Firepower, share: f32) -> u8 {
    let peak = ours.usual[1..]
        .iter()
        .fold(0.0, |peak, &damage| damage.max(peak));
    let is_good = |&damage: &f32| damage > 0.0 && damage >= share * peak;
    ours.usual
        .iter()
        .rposition(is_good)
        .map_or(1, |range| range.max(1) as u8)
}

impl<'a> Survey<'a> {
    /// `None` if no enemy is left.
    pub fn new(view: &'a View<'a>, temper: &'a Veteran) -> Option<Survey<'a>> {
        let (me, k) = (view.me, &temper.k);
        let own = view.tables.appraisal(me);
        let stalled = f32::from(view.quiet_turns) / temper.patience;
        let boldness = 1.0 + stalled * stalled + (f32::from(view.turn) - k[6]).max(0.0) * k[7];
        let caution = 1.0 / (temper.aggression * boldness);
        let mut nearest: ArrayVec<(u8, &Mech), { MOST_FOES + 1 }> = ArrayVec::new();
        for enemy in view.enemies() {
            let range = me.hex.distance(enemy.hex);
            nearest.insert(
                nearest.partition_point(|&(other, _)| other <= range),
                (range, enemy),
            );
            nearest.truncate(MOST_FOES);
        }
        let appraised: ArrayVec<_, MOST_FOES> = nearest
            .iter()
            .map(|&(range, enemy)| (range, enemy, view.tables.appraisal(enemy)))
            .collect();
        let urgency = |it: &Appraisal| it.power / it.toughness;
        let top_urgency = appraised
            .iter()
            .map(|(.., it)| urgency(it))
            .reduce(f32::max)?;
        let their_power =
            appraised.iter().map(|(.., it)| it.power).sum::<f32>() / appraised.len() as f32;
        // With friends about, each enemy may well fire at one of them.
        let spread = 1.0 / (1.0 + k[13] * view.friends().take(MOST_FOES - 1).count() as f32);
        let mut survey = Survey {
            view,
            temper,
            foes: ArrayVec::new(),
            own,
            exposure: std::array::from_fn(|bearing| {
                own.weakness[Bearing(bearing as u8).flank() as usize]
            }),
            least_exposure: own.weakness.into_iter().fold(1.0, f32::min),
            goal: 1,
            pull: if temper.habit == Habit::Adaptive && temper.range.is_none() {
                k[0]
            } else {
                k[1]
            } * boldness,
            stumble: (1.0 - chance(me.piloting().total())) * k[3],
            leaks: me
                .design
                .legs
                .iter()
                .any(|leg| me.armour.at(leg, false) == 0),
        };
        let fire = survey.fire(1);
        let mut focus = (0, f32::MIN);
        for (place, &(range, enemy, its)) in appraised.iter().enumerate() {
            let appeal = (urgency(&its) / top_urgency).sqrt();
            let foe = survey.foe(
                enemy,
                &its,
                &fire,
                appeal / own.power,
                caution * spread / their_power,
            );
            survey.foes.push(foe);
            let appeal = appeal - 0.05 * f32::from(range);
            if appeal > focus.1 {
                focus = (place, appeal);
            }
        }
        survey.foes.swap(0, focus.0);
        let foe = &survey.foes[0];
        let melee =
            brawl::usual_damage(me) / own.power - brawl::usual_damage(foe.mech) * foe.menace;
        survey.goal = temper.range.unwrap_or_else(|| match temper.habit {
            Habit::Adaptive => best_range(&fire, 1.0 / own.power, &foe.fire, foe.menace, melee),
            Habit::Close if me.condition.hatchets.any() || me.condition.swords.any() => 1,
            Habit::Close => last_good_range(&fire, 0.99),
            Habit::Far => last_good_range(&fire, 0.3 + 0.1 * (boldness - 1.0).min(7.0)),
        });
        // Where the terrain lets no shot through, holding the range gets nowhere.
        survey.goal = survey
            .goal
            .saturating_sub((stalled * stalled).min(30.0) as u8)
            .max(1);
        Some(survey)
    }

    /// Our firepower after a move that makes this heat.
    fn fire(&self, heat: u16) -> Rc<Firepower> {
        let comfort = self.temper.heat_limit.min(self.temper.k[4] as i32);
        self.view.tables.firepower(
            self.view.me,
            comfort - self.view.heat_forecast() - i32::from(heat),
        )
    }

    fn foe(
        &self,
        mech: &'a Mech<'a>,
        its: &Appraisal,
        our_fire: &Firepower,
        prize: f32,
        menace: f32,
    ) -> Foe<'a> {
        let (view, k) = (self.view, &self.temper.k);
        let is_settled = mech.turn.moved
            || mech.is_immobile()
            || mech.prone && !mech.can_rise(Gait::Run, &view.ground.map);
        let heat = mech.heat_forecast(&view.ground.map, view.set) + if is_settled { 0 } else { 2 };
        let fire = view.tables.firepower(mech, k[4] as i32 + 2 - heat);
        let menace = if mech.is_immobile() { 0.0 } else { menace };
        let mut foe = Foe {
            mech,
            lines: view.ground.lines(mech.figure()),
            slack: 0,
            wish: 1,
            cover: &COVER_WHOLE,
            its_number: gunnery(mech).total() + mech.unsteadiness(),
            our_number: gunnery(view.me).total()
                + mech.evasion()
                + IMMOBILE * i8::from(mech.is_immobile())
                + i8::from(mech.stealth_on),
            prize: [prize; 32],
            threat: [menace; 32],
            menace,
            fire,
        };
        if is_settled {
            let armed = menace * f32::from(u8::from(mech.turn.rams.is_none()));
            for bearing in Bearing::all() {
                let seen = bearing.seen_from(mech.facing);
                foe.prize[usize::from(bearing.0)] = prize * its.weakness[seen.flank() as usize];
                foe.threat[usize::from(bearing.0)] = armed * foe.fire.share[usize::from(seen.0)];
            }
            foe.our_number += prone_modifier(2) * i8::from(mech.prone);
        } else {
            let speed = (mech.walk_mp() + 1)
                .max(mech.condition.jets)
                .saturating_sub(3 * u8::from(mech.prone));
            let melee = brawl::usual_damage(mech) / its.power
                - k[9] * brawl::usual_damage(view.me) / self.own.power;
            foe.wish = best_range(
                &foe.fire,
                1.0 / its.power,
                our_fire,
                k[9] / self.own.power,
                melee,
            );
            (foe.slack, foe.cover) = ((f32::from(speed) * k[11]) as u8, &COVER_KEPT);
            foe.its_number += 1;
            foe.our_number += movement_modifier(speed);
        }
        foe
    }

    #[inline(always)]
    fn exchange(foe: &Foe, line: Line, fire: &Firepower, our_number: u8) -> Exchange {
        let range = foe
            .wish
            .max(line.range.saturating_sub(foe.slack))
            .min(line.range.saturating_add(foe.slack));
        let its_cover = line.woods
            + foe.cover[0][usize::from(line.there.modifier().wrapping_sub(line.woods) & 15)];
        let our_cover = foe.cover[1][usize::from(line.back.modifier())];
        let bearing = usize::from(line.bearing.0 & 31);
        Exchange {
            range,
            deal: fire.expect(range, our_number + our_cover) * foe.prize[bearing],
            its_number: foe.its_number as u8 + its_cover,
            threat: foe.threat[bearing],
        }
    }

    #[inline(always)]
    fn our_number(foe: &Foe, gait: Gait) -> u8 {
        (foe.our_number + gait as i8).max(0) as u8
    }

    #[inline(always)]
    fn straying(&self, line: Line) -> f32 {
        self.pull * f32::from(line.trek.abs_diff(self.goal))
    }

    /// No facing in this hex scores more.
    #[inline(always)]
    fn bound(&self, foes: &[Foe], pace: &Pace, stop: &Stop) -> f32 {
        let index = usize::from(stop.index);
        let (mut deal, mut take) = (0.0_f32, 0.0);
        for foe in foes {
            let line = foe.lines[index];
            if line.range <= 1 {
                return f32::MAX;
            }
            let it = Survey::exchange(
                foe,
                line,
                &pace.fire,
                Survey::our_number(foe, pace.from.gait),
            );
            deal = if it.deal > deal { it.deal } else { deal };
            take += foe.fire.expect(it.range, it.its_number + stop.evasion) * it.threat;
        }
        deal - take * self.least_exposure - self.straying(foes[0].lines[index]) - pace.cost
    }

    /// The best facing in a hex, if the hex is free.
    fn score(&self, pace: &Pace, stop: &Stop) -> Option<Choice> {
        let (view, gait, k) = (self.view, pace.from.gait, &self.temper.k);
        let (index, map) = (usize::from(stop.index), &view.ground.map);
        let hex = map.hex_at(index);
        if !view.is_free(hex) {
            return None;
        }
        let (mut deal, mut take) = ([0.0_f32; 6], [0.0_f32; 6]);
        for foe in &self.foes {
            let line = foe.lines[index];
            let is_underfoot = line.range == 1 && foe.mech.prone;
            let number = Survey::our_number(foe, gait).saturating_sub(3 * u8::from(is_underfoot));
            let it = Survey::exchange(foe, line, &pace.fire, number);
            // How far round us an enemy that has yet to move can get.
            let swing = (4 * foe.slack / line.range.max(1)).min(8) as i8;
            let melee = (it.range == 1).then(|| self.melee(foe, line, hex, gait));
            for (facing, hexes) in stop.facings() {
                let evasion = gait.evasion(hexes);
                let seen = line.bearing.reversed().seen_from(facing);
                let blur = |values: &[f32; Bearing::COUNT]| {
                    let at = |by: i8| values[usize::from(seen.shifted(by).0)];
                    if swing == 0 {
                        at(0)
                    } else {
                        0.5 * at(0) + 0.25 * (at(swing) + at(-swing))
                    }
                };
                let mut dealt = it.deal * blur(&pace.fire.share);
                let mut taken = foe.fire.expect(it.range, it.its_number + evasion as u8)
                    * it.threat
                    * blur(&self.exposure);
                if let Some((ours, theirs, their_number)) = melee {
                    dealt += if seen.arc() == FiringArc::Front {
                        ours
                    } else {
                        0.3 * ours
                    };
                    taken += theirs * chance(their_number + evasion);
                }
                deal[facing as usize] = deal[facing as usize].max(dealt);
                take[facing as usize] += taken;
            }
        }
        let line = self.foes[0].lines[index];
        let depth = map.tiles()[index].depth;
        let drowning =
            f32::from(u8::from(depth > 1)) + f32::from(u8::from(depth > 0 && self.leaks)) * 3.0;
        let fixed = self.straying(line) + pace.cost + drowning;
        let stumble = if self.leaks { 3.0 } else { self.stumble };
        let mut best: Option<Choice> = None;
        for (facing, hexes) in stop.facings() {
            let askew = f32::from(line.bearing.reversed().seen_from(facing).off_the_nose());
            let risk = stumble * f32::from(stop.risky >> facing as u8 & 1);
            let score = deal[facing as usize] - take[facing as usize] - fixed - k[2] * askew - risk;
            if best.is_none_or(|best| score > best.score) {
                best = Some(Choice {
                    score,
                    hex,
                    facing,
                    hexes,
                });
            }
        }
        best
    }

    /// The score of our blow from a hex, and that of the foe's if it hits, with its least roll.
    fn melee(&self, foe: &Foe, line: Line, hex: Hex, gait: Gait) -> (f32, f32, i8) {
        let (view, enemy, k) = (self.view, foe.mech, &self.temper.k);
        let (here, there) = (view.ground.map.tile(hex), view.ground.map.tile(enemy.hex));
        let least = |mech: &Mech| {
            if view.set == RuleSet::Primer {
                5
            } else {
                mech.skill.piloting as i8 - 2
            }
        };
        let our_least = least(view.me) + gait as i8 + foe.our_number - gunnery(view.me).total()
            + there.woods as i8
            - 3 * i8::from(enemy.prone);
        let their_least = least(enemy) + foe.its_number - gunnery(enemy).total() + here.woods as i8;
        let (mut ours, mut theirs) = (brawl::best_damage(view.me), brawl::best_damage(enemy));
        if foe.slack == 0 {
            // From above, a kick goes to the head and chest; from below there are only punches.
            let rise = i32::from(here.floor() - there.floor());
            let by_height = |rise: i32| [0.0, 0.6, 1.0, 1.3, 0.0][(rise.clamp(-2, 2) + 2) as usize];
            let is_in_front = line.bearing.seen_from(enemy.facing).arc() == FiringArc::Front;
            ours *= by_height(rise);
            theirs *= by_height(-rise)
                * if is_in_front { 1.0 } else { 0.3 }
                * f32::from(u8::from(!enemy.prone));
        } else {
            // Whether it comes to blows is the enemy's choice.
            (ours, theirs) = (
                ours * k[10] * f32::from(u8::from(line.range == 1)),
                theirs * k[14],
            );
        }
        let prize = foe.prize[usize::from(line.bearing.0)];
        (
            k[8] * ours * prize * chance(our_least),
            k[8] * theirs * foe.menace,
            their_least,
        )
    }

    /// Each gait that the mech may take within its heat limit.
    fn paces(&self) -> ArrayVec<Pace, 5> {
        let (view, me, temper) = (self.view, self.view.me, self.temper);
        let forecast = view.heat_forecast();
        let mut paces = ArrayVec::new();
        let mut add = |from: Departure, risk: f32| {
            let is_paid = me.turn.gait != Gait::Still;
            let heat = if is_paid {
                0
            } else {
                me.gait_heat(from.gait, from.mp, view.set)
            };
            if heat == 0 || forecast + i32::from(heat) <= temper.heat_limit {
                let warmth =
                    temper.heat_cost(forecast + i32::from(heat)) - temper.heat_cost(forecast);
                let stumble = if me.is_unsteady_at(from.gait) {
                    self.stumble
                } else {
                    0.0
                };
                let cost = risk
                    + stumble
                    + temper.k[15] * warmth / self.own.power
                    + 0.001 * f32::from(heat);
                paces.push(Pace {
                    from,
                    fire: self.fire(heat),
                    cost,
                });
            }
        };
        add(
            Departure {
                hex: me.hex,
                facing: Some(me.facing),
                gait: me.turn.gait,
                mp: 0,
                quad: false,
            },
            0.0,
        );
        for gait in [Gait::Walk, Gait::Run, Gait::Jump] {
            let Some(mut from) = view.departure(gait) else {
                continue;
            };
            while gait == Gait::Jump
                && from.mp > 1
                && forecast + i32::from(me.gait_heat(gait, from.mp, view.set)) > temper.heat_limit
            {
                from.mp -= 1;
            }
            add(from, 0.0);
            if gait == Gait::Run && me.can_engage_masc() && me.masc_step <= 1 {
                let mp = (2 * me.walk_mp()).saturating_sub(me.turn.mp_spent);
                add(
                    Departure { mp, ..from },
                    3.0 * (1.0 - chance(me.masc_target_number())),
                );
            }
        }
        paces
    }

    /// The best of `stops`, if it scores more than `floor`.
    fn search(&self, pace: &Pace, stops: &[Stop], floor: f32) -> Option<Choice> {
        const BATCH: usize = 128;
        let (mut best, mut floor) = (None, floor);
        let mut bounds = [0.0; BATCH];
        for stops in stops.chunks(BATCH) {
            let bounds = &mut bounds[..stops.len()];
            match &self.foes[..] {
                [foe] => stops.iter().zip(&mut *bounds).for_each(|(stop, bound)| {
                    *bound = self.bound(std::slice::from_ref(foe), pace, stop)
                }),
                foes => stops
                    .iter()
                    .zip(&mut *bounds)
                    .for_each(|(stop, bound)| *bound = self.bound(foes, pace, stop)),
            }
            loop {
                let top = bounds
                    .iter()
                    .fold(floor, |top, &bound| if bound > top { bound } else { top });
                let Some(place) = bounds
                    .iter()
                    .position(|&bound| bound == top)
                    .filter(|_| top > floor)
                else {
                    break;
                };
                bounds[place] = f32::MIN;
                if let Some(choice) = self
                    .score(pace, &stops[place])
                    .filter(|choice| choice.score > floor)
                {
                    (best, floor) = (Some(choice), choice.score);
                }
            }
        }
        best
    }

    fn stay(&self, pace: &Pace) -> Option<Choice> {
        let me = self.view.me;
        let hexes = Facing::ALL.map(|facing| {
            if facing == me.facing {
                me.turn.hexes
            } else {
                Stop::UNREACHED
            }
        });
        self.score(
            pace,
            &Stop::new(self.view.ground.map.index(me.hex), pace.from.gait, hexes),
        )
    }

    pub fn best_move(&self) -> Move {
        let (view, paces) = (self.view, self.paces());
        let mut best = (
            self.stay(&paces[0]).map_or(f32::MIN, |choice| choice.score),
            view.me.halt(),
        );
        let mut found: ArrayVec<(&Pace, Cow<[Stop]>, Choice), 4> = ArrayVec::new();
        let mut floor = best.0;
        for pace in &paces[1..] {
            let stops = view.ground.stops(pace.from);
            if let Some(ram) = self.ram(pace, &stops, floor) {
                (floor, best) = (ram.0, ram);
            }
            if let Some(choice) = self.search(pace, &stops, floor) {
                floor = choice.score;
                found.push((pace, stops, choice));
            }
        }
        // The routes were found on an empty map. One that an enemy bars is sought again.
        for (pace, stops, choice) in found.iter().rev() {
            let route = |stops: &[Stop], it: &Choice| {
                view.route(stops, pace.from, it.hex, it.facing, it.hexes)
            };
            if choice.score <= best.0 {
                break;
            }
            let order = route(stops, choice);
            if !view.is_obstructed(&order) {
                return order;
            }
            let stops = view.stops_past_enemies(pace.from);
            if let Some(choice) = self.search(pace, &stops, best.0) {
                best = (choice.score, route(&stops, &choice));
            }
        }
        best.1
    }

    /// The best moves, the best first: one for each hex and gait, and no more than `most`.
    pub fn shortlist(&self, most: usize) -> Vec<(f32, Move)> {
        let (view, paces) = (self.view, self.paces());
        let mut moves: Vec<(f32, Move)> = Vec::new();
        moves.extend(
            self.stay(&paces[0])
                .map(|choice| (choice.score, view.me.halt())),
        );
        for pace in &paces[1..] {
            let is_near = view
                .enemies()
                .any(|enemy| enemy.hex.distance(view.me.hex) < pace.from.mp);
            let stops = match is_near && pace.from.gait != Gait::Jump {
                true => Cow::Owned(view.stops_past_enemies(pace.from)),
                false => view.ground.stops(pace.from),
            };
            let mut choices: Vec<Choice> = stops
                .iter()
                .filter_map(|stop| self.score(pace, stop))
                .collect();
            choices.sort_by(|a, b| b.score.total_cmp(&a.score));
            let route = |it: &Choice| {
                (
                    it.score,
                    view.route(&stops, pace.from, it.hex, it.facing, it.hexes),
                )
            };
            moves.extend(choices.iter().take(most).map(route));
        }
        moves.sort_by(|a, b| b.0.total_cmp(&a.0));
        moves.truncate(most);
        moves
    }

    /// The best charge or death from above, if it scores more than `floor`.
    fn ram(&self, pace: &Pace, stops: &[Stop], floor: f32) -> Option<(f32, Move)> {
        let (view, gait, map) = (self.view, pace.from.gait, &self.view.ground.map);
        let mut best = None;
        for foe in self.foes.iter().filter(|_| view.set == RuleSet::Standard) {
            let target = foe.mech;
            let is_open = target.turn.moved && target.turn.rams.is_none() && !target.turn.is_rammed;
            if !is_open || target.hex.distance(view.me.hex) > pace.from.mp {
                continue;
            }
            let place =
                stops.binary_search_by_key(&(map.index(target.hex) as u16), |stop| stop.index);
            let Ok(stop) = place.map(|place| &stops[place]) else {
                continue;
            };
            for (facing, hexes) in stop
                .facings()
                .filter(|&(facing, _)| stop.is_entered_head_on(facing))
            {
                let Some(hex) = map
                    .neighbour(target.hex, facing.opposite())
                    .filter(|&hex| view.is_free(hex))
                else {
                    continue;
                };
                let is_on_the_way = view.me.hex.distance(hex) < hexes
                    && map.tile(hex).depth == 0
                    && !map.tile(hex).impassable;
                if gait == Gait::Jump && !is_on_the_way {
                    continue;
                }
                let mut arrived = Mech {
                    hex,
                    facing,
                    ..*view.me
                };
                (arrived.turn.gait, arrived.turn.hexes) =
                    (gait, hexes - u8::from(gait != Gait::Jump));
                let Some((dealt, suffered)) = brawl::collision(view, &arrived, target) else {
                    continue;
                };
                let take = self.foes.iter().map(|foe| {
                    let it = Survey::exchange(foe, foe.lines[map.index(hex)], &pace.fire, 0);
                    foe.fire
                        .expect(it.range, it.its_number + arrived.evasion() as u8)
                        * it.threat
                });
                let line = foe.lines[map.index(hex)];
                let (_, kick, least) = self.melee(foe, line, hex, gait);
                let score = dealt * foe.prize[usize::from(line.bearing.0)]
                    - suffered * foe.menace.max(0.3 / self.own.power)
                    - take.sum::<f32>()
                    - kick * chance(least + arrived.evasion())
                    - self.straying(self.foes[0].lines[map.index(hex)])
                    - pace.cost
                    - self.stumble * f32::from(stop.risky >> facing as u8 & 1);
                if score > best.as_ref().map_or(floor, |best: &(f32, Move)| best.0) {
                    let mut order =
                        view.route(stops, pace.from, target.hex, facing, arrived.turn.hexes);
                    (order.to, order.ram) = (hex, Some(target.id.into()));
                    if let Travel::Ground(_, path) = &mut order.travel {
                        path.pop();
                        // A charge has no backward step, and cannot be the minimum move.
                        let is_costly = path.is_empty()
                            && map
                                .crossing(hex, facing)
                                .is_none_or(|last| last.cost > pace.from.mp || last.into_water);
                        if path.iter().copied().any(Step::is_backward) || is_costly {
                            continue;
                        }
                    }
                    if !view.is_obstructed(&order) {
                        best = Some((score, order));
                    }
                }
            }
        }
        best
    }
}
