//! Choosing a stance, a target and a volley. The network weighs a few volleys at each likely
//! target: the most damage that stays under each line of the heat scale.

use arrayvec::ArrayVec;

use super::Seat;
use super::choice::{Chooser, Topic};
use super::firepower::USUAL_NUMBER;
use super::shots::{ShotOption, ShotOptions};
use super::situation::number;
use crate::mech::board::FiringArc;
use crate::mech::combat::LineOfFire;
use crate::mech::design::MAX_MOUNTS;
use crate::mech::game::Volley;
use crate::mech::rules::{chance, explosion_number, heat_penalty, members, shutdown_number};
use crate::mech::unit::{MYOMER_HEAT, Stance, TurretState};

pub const FEATURES: usize = 16;
/// The places of the features that the parameters and the start of training refer to.
pub const WORTH: usize = 0;
pub const HEAT: usize = 1;
pub const FAILURE: usize = 2;

const MAX_TARGETS: usize = 3;
/// The damage that it is worth giving up to free a turret.
const JAMMED_TURRET_WORTH: f32 = 6.0;
/// The last heat before each line of the scale.
const HEAT_STEPS: [i32; 9] = [0, 4, 7, 9, 12, 13, 17, 18, 22];

/// A target, with every weapon that could be fired at it.
struct Target<'a> {
    line: LineOfFire<'a>,
    options: ShotOptions,
    reserved: [u8; MAX_MOUNTS],
}

struct Candidate {
    target: usize,
    /// Places among the target's options.
    fired: u32,
    features: [f32; FEATURES],
}

impl<'a> Seat<'a> {
    /// The enemies that our fire would do most good on, the best first. `share` is the part of our
    /// fire that bears along a line.
    fn likely_targets(
        &self,
        share: impl Fn(&LineOfFire) -> f32,
    ) -> ArrayVec<LineOfFire<'a>, MAX_TARGETS> {
        let (view, mut enemies) = (self.view, self.view.enemies());
        if enemies.clone().nth(1).is_none() {
            return enemies
                .next()
                .map(|enemy| view.sight(enemy))
                .into_iter()
                .collect();
        }
        let (fire, mut ranked) = (
            self.tables.firepower(view.me, -50),
            ArrayVec::<_, MAX_TARGETS>::new(),
        );
        for line in enemies
            .map(|enemy| view.sight(enemy))
            .filter(|line| line.clear != 0)
        {
            let its = self.tables.profile(line.target);
            let damage = (fire.at(line.range, number(line.base())) + 0.01) * share(&line);
            let appeal = damage * its.weakness[line.flank as usize] * its.urgency();
            let place = ranked.partition_point(|&(other, _)| other >= appeal);
            if place < MAX_TARGETS {
                ranked.truncate(MAX_TARGETS - 1);
                ranked.insert(place, (appeal, line));
            }
        }
        ranked.into_iter().map(|(_, line)| line).collect()
    }

    /// The twist or flip that brings most to bear on the likeliest target.
    pub fn stance(&self) -> Stance {
        let me = self.view.me;
        let is_ahead = |enemy: &crate::mech::unit::Mech| {
            me.hex.bearing_to(enemy.hex).seen_from(me.facing).arc() == FiringArc::Front
        };
        if me.ready & !me.design.groups.rear != 0 && self.view.enemies().all(is_ahead) {
            return Stance::default();
        }
        let fire = self.tables.sustained(me);
        let targets = self.likely_targets(|line| fire.share[usize::from(line.bearing.0)]);
        let can_attack = |line: &&LineOfFire| line.clear != 0 || line.range == 1;
        let Some(line) = targets.first().filter(can_attack) else {
            return self.stance_for_indirect_fire();
        };
        let options = self.shot_options(line, line.clear, 0, &mut [0; MAX_MOUNTS]);
        let mut best = (Stance::default(), -1.0);
        for stance in me.stances() {
            let weapons = line.weapons(stance);
            let fire = options
                .iter()
                .filter(|it| weapons >> it.mount & 1 == 1)
                .map(|it| it.worth);
            let is_behind = line.bearing.shifted(-4 * stance.twist).arc() == FiringArc::Rear;
            let total =
                fire.sum::<f32>() + f32::from(line.range == 1 && !stance.flipped && !is_behind);
            best = if total > best.1 {
                (stance, total)
            } else {
                best
            };
        }
        best.0
    }

    pub fn volley(&self, chooser: &mut impl Chooser) -> Volley {
        let (view, me) = (self.view, self.view.me);
        let bearing =
            |line: &LineOfFire| view.me.without_propping_arm(line.weapons(me.turn.stance));
        let share =
            |line: &LineOfFire| bearing(line).count_ones() as f32 / line.clear.count_ones() as f32;
        let (mut targets, mut candidates) = (
            ArrayVec::<Target, MAX_TARGETS>::new(),
            ArrayVec::<Candidate, 36>::new(),
        );
        let (forecast, is_in_melee) = (
            self.forecast_with_coolant(),
            view.adjacent_enemies().next().is_some(),
        );
        for line in self.likely_targets(share) {
            let mut reserved = [0; MAX_MOUNTS];
            let mut options = self.shot_options(&line, bearing(&line), 0, &mut reserved);
            if is_in_melee {
                self.free_limbs(&mut options);
            }
            if !options.is_empty() {
                for fired in self.volleys(&mut options, forecast) {
                    candidates.push(Candidate {
                        target: targets.len(),
                        fired,
                        features: [0.0; FEATURES],
                    });
                }
                targets.push(Target {
                    line,
                    options,
                    reserved,
                });
            }
        }
        let (mut volley, mut worth) = (Volley::default(), 0.0);
        if !candidates.is_empty() {
            let chosen = if candidates.len() == 1 {
                0
            } else {
                self.choose_volley(&targets, &mut candidates, chooser)
            };
            let target = &mut targets[candidates[chosen].target];
            for option in members(candidates[chosen].fired).map(|place| &target.options[place]) {
                volley.shots.push(option.shot);
                worth += option.worth;
            }
            self.add_secondary_shots(target, forecast, &mut volley);
        } else if !is_in_melee {
            self.add_indirect_shots(&mut volley);
        }
        let jammed =
            members(me.jammed & me.condition.mounts).map(|mount| me.design.mounts[mount].weapon);
        let regained: f32 = jammed
            .map(|weapon| 3.0 * f32::from(weapon.damage[0] * weapon.rack))
            .sum::<f32>()
            + JAMMED_TURRET_WORTH * f32::from(me.vehicle.turret == TurretState::Jammed);
        let forgone = if me.fires_while_unjamming() {
            0.0
        } else {
            worth
        };
        volley.unjams =
            regained > forgone && (!is_in_melee || me.design.is_vehicle()) && me.may_unjam();
        if volley.unjams && !me.fires_while_unjamming() {
            volley.shots.clear();
        }
        if self.tables.is_mixed && !volley.unjams && !is_in_melee {
            volley = self.demolition(worth).unwrap_or(volley);
        }
        self.add_gear_orders(&mut volley);
        volley
    }

    /// The sets of options that are worth weighing. It sorts the options by worth for their heat.
    fn volleys(&self, options: &mut ShotOptions, forecast: i32) -> ArrayVec<u32, 12> {
        let (limit, mut volleys) = (self.params.heat_limit, ArrayVec::new());
        let all_out = forecast
            + options
                .iter()
                .map(|it| i32::from(it.shot.heat))
                .sum::<i32>();
        let all = u32::MAX >> (32 - options.len());
        if all_out > limit.min(4) {
            options.sort_by(|a, b| {
                (b.worth * (f32::from(a.shot.heat) + 0.1))
                    .total_cmp(&(a.worth * (f32::from(b.shot.heat) + 0.1)))
            });
            let steps = HEAT_STEPS
                .into_iter()
                .filter(|&step| (forecast..limit.min(all_out)).contains(&step));
            for step in steps.chain((all_out > limit).then_some(limit)) {
                let fired = best_within(options, (step - forecast).max(0));
                if volleys.last() != Some(&fired) {
                    volleys.push(fired);
                }
            }
        }
        if all_out <= limit {
            volleys.push(all);
        }
        // One more saves scarce ammunition for better odds.
        let is_wasteful = |&place: &usize| options[place].worth < 0.35 * options[place].ammunition;
        let wasteful = (0..options.len())
            .filter(is_wasteful)
            .fold(0, |set, place| set | 1 << place);
        if let Some(&last) = volleys.last().filter(|&&last| last & wasteful != 0) {
            volleys.push(last & !wasteful);
        }
        volleys
    }

    fn choose_volley(
        &self,
        targets: &[Target],
        candidates: &mut [Candidate],
        chooser: &mut impl Chooser,
    ) -> usize {
        let (view, me, main) = (self.view, self.view.me, targets[0].line.target);
        let (own, forecast, price) = (
            self.tables.profile(me),
            self.forecast_with_coolant(),
            self.params.heat_price,
        );
        let (own_fire, its_fire) = (self.tables.sustained(me), self.tables.sustained(main));
        let reply = view.seat_of(main).sight(me);
        let threat = its_fire
            .at(reply.range, number(reply.base()))
            .max(view.declared_damage(me));
        let context = self.context(
            &own_fire,
            main,
            &its_fire,
            (3.0 * threat / own.toughness).min(3.0),
        );
        let (scorer, top_urgency) = (
            self.networks.fire.read(&context),
            self.tables.profile(main).urgency(),
        );
        let explodes = members(me.loaded).any(|bin| me.design.bins[bin].ammunition.blast() > 0);
        for candidate in candidates.iter_mut() {
            let Target { line, options, .. } = &targets[candidate.target];
            let (its, declared) = (
                self.tables.profile(line.target),
                view.declared_damage(line.target),
            );
            let (mut worth, mut ammunition, mut heat) = (0.0, 0.0, forecast);
            for option in members(candidate.fired).map(|place| &options[place]) {
                (worth, ammunition) = (worth + option.worth, ammunition + option.ammunition);
                heat += i32::from(option.shot.heat);
            }
            let (heat, harm) = (
                heat.max(0) as u16,
                worth * its.weakness[line.flank as usize],
            );
            let failure = |least: Option<i8>| least.map_or(0.0, |least| 1.0 - chance(least));
            let added =
                |limit: f32| ((declared + worth) / limit).min(1.2) - (declared / limit).min(1.2);
            let appeal = (its.urgency() / top_urgency).sqrt();
            candidate.features = [
                harm * appeal / own.power,
                f32::from(heat) / 8.0,
                3.0 * failure(shutdown_number(heat)),
                3.0 * failure(explosion_number(heat).filter(|_| explodes)),
                f32::from(heat / 5) / 2.0,
                f32::from(heat_penalty(heat)),
                f32::from(me.design.triple_strength && heat >= MYOMER_HEAT),
                harm / own.power,
                3.0 * added(its.toughness),
                added(20.0) * f32::from(!line.target.prone),
                harm / own.power * declared / its.toughness,
                harm / own.power * its.bare,
                0.3 * ammunition / own.power,
                worth / own.power * f32::from(line.target.prone || line.target.is_immobile()),
                own_fire.at(line.range, USUAL_NUMBER) / own.power * f32::from(heat) / 8.0,
                f32::from(line.range) / 10.0,
            ]
            .map(|figure| figure.min(4.0));
        }
        // At a price of 0 only the damage counts, and above 1 heat costs more than was learnt.
        let score = |features: &[f32; FEATURES]| {
            let (learnt, excess) = (price.min(1.0), (price - 1.0).max(0.0));
            learnt * scorer.score(features) + 8.0 * (1.0 - learnt) * features[WORTH]
                - excess * (features[HEAT] + features[FAILURE])
        };
        chooser.choose(
            Topic::Fire,
            &context,
            candidates
                .iter()
                .map(|it| (&it.features[..], score(&it.features))),
        )
    }

    /// Weapons that cannot reach the main target may try another, while their heat costs nothing.
    fn add_secondary_shots(&self, main: &mut Target, forecast: i32, volley: &mut Volley) {
        let (view, me) = (self.view, self.view.me);
        let mut others = view
            .enemies()
            .filter(|enemy| enemy.id != main.line.target.id)
            .peekable();
        if volley.shots.is_empty()
            || others.peek().is_none()
            || view.adjacent_enemies().next().is_some()
        {
            return;
        }
        let mut idle = view.me.without_propping_arm(me.usable())
            & !main.options.iter().fold(0, |set, it| set | 1 << it.mount);
        let mut heat = forecast
            + volley
                .shots
                .iter()
                .map(|shot| i32::from(shot.heat))
                .sum::<i32>();
        for line in others.map(|enemy| view.sight(enemy)) {
            let keeps_primary = main.line.is_in_front() || !line.is_in_front();
            let Some(penalty) = line.as_secondary().filter(|_| keeps_primary && idle != 0) else {
                continue;
            };
            for option in self.shot_options(
                &line,
                idle & line.weapons(me.turn.stance),
                penalty,
                &mut main.reserved,
            ) {
                let is_cool = heat + i32::from(option.shot.heat) <= self.params.heat_limit.min(4);
                if is_cool && option.worth >= 0.35 * option.ammunition {
                    (heat, idle) = (
                        heat + i32::from(option.shot.heat),
                        idle & !(1 << option.mount),
                    );
                    volley.shots.push(option.shot);
                }
            }
        }
    }
}

/// The options to fire within `budget` points of heat. They are sorted by worth for their heat, and
/// are taken in that order, either from the start or with the first that would not fit put first.
fn best_within(options: &[ShotOption], budget: i32) -> u32 {
    let fill = |first: Option<usize>| {
        let (mut fired, mut left, mut worth, mut passed_over) = (0_u32, budget, 0.0, None);
        for place in first
            .into_iter()
            .chain((0..options.len()).filter(|&place| Some(place) != first))
        {
            let heat = i32::from(options[place].shot.heat);
            if heat <= left {
                (fired, left, worth) = (
                    fired | 1 << place,
                    left - heat,
                    worth + options[place].worth,
                );
            } else if heat <= budget {
                passed_over = passed_over.or(Some(place));
            }
        }
        (fired, worth, passed_over)
    };
    let (fired, worth, passed_over) = fill(None);
    let other = passed_over.map(|place| fill(Some(place)));
    other
        .filter(|other| other.1 > worth)
        .map_or(fired, |other| other.0)
}
