//! Plays games with some exploration, and works out how much better than expected each choice did.

use std::fmt;

use super::advantage::{Lesson, importance, remove_the_foreseeable};
use super::gradient::{self, Choice};
use super::matchups::Matchup;
use super::reward::{expected_harm, harm_on_the_way};
use super::uniform;
use crate::base::game::{BySide, Side, Unobserved};
use crate::base::rng::{Random, Seed, Stream};
use crate::mech::learning::choice::{Chooser, Effort, Topic};
use crate::mech::learning::network::Context;
use crate::mech::learning::params::{Goal, Params};
use crate::mech::learning::shortlist::{self, QuickScorer, Terms};
use crate::mech::learning::situation::Situation;
use crate::mech::learning::value::{MAX_EXCHANGE, MOVES_NEXT, Position};
use crate::mech::learning::weights::Networks;
use crate::mech::learning::{DecisionKind, Log, Seat};

/// What an exchange counts for when it is one turn further off.
const DISCOUNT: f32 = 0.9;
/// What each turn in a row without damage costs both sides, which teaches it to fight, not to wait.
const IDLE_COST: f32 = 0.02;
/// How much of the credit for a choice comes from what happened later rather than from the value
/// network: at the start of a turn, between moves, and once all have moved.
const LAMBDA_AT_START: f32 = 0.7;
const LAMBDA_BETWEEN_MOVES: f32 = 0.9;
const LAMBDA_AFTER_MOVES: f32 = 0.9;
/// The reward for keeping choices open. It halves in the course of training.
const ENTROPY_BONUS: f32 = 0.05;
/// They are apart from the users' defaults, which can then change without new training.
const PARAMS: Params = Params {
    heat_limit: 18,
    heat_price: 1.0,
    aggression: 1.0,
    goal: Goal::Free,
    worst_shot: 11,
    patience: 6.0,
    late_turn: 22.0,
    haste: 4.0,
    dread: 0.0,
    haste_in_numbers: 1.0,
    fire_score: 10.0,
    fires_indirectly: false,
};

#[derive(Default)]
pub struct Outcomes {
    games: u32,
    turns: u32,
    timeouts: u32,
    sparring_games: u32,
    sparring_score: f32,
    sparring_reward: f32,
}

/// A position on which the value network was asked.
struct Estimate {
    position: Position,
    values: BySide<f32>,
    turn: u16,
    lambda: f32,
    /// What each side gained from the roll for initiative that led here.
    luck: BySide<f32>,
    /// What each side earns between this position and the next.
    reward: BySide<f32>,
}

/// Picks at random by the scores, and keeps each choice for the gradient.
struct Explorer {
    random: Random,
    /// Each with the side that made it, and the place of the last estimate before it.
    choices: Vec<(Choice, Side, usize)>,
    side: Side,
    estimate: usize,
    /// For the next choice: how the quick weights should move to rank as the full scores do.
    quick: [f32; shortlist::WEIGHTS],
}

pub struct Learner<'a> {
    networks: &'a Networks,
    params: Params,
    entropy_bonus: f32,
    lessons: Vec<Lesson>,
    gradient: Networks,
    outcomes: Outcomes,
}

impl<'a> Learner<'a> {
    pub fn new(networks: &'a Networks, progress: f32) -> Learner<'a> {
        Learner {
            networks,
            params: PARAMS,
            entropy_bonus: ENTROPY_BONUS * (1.0 - 0.5 * progress),
            lessons: Vec::new(),
            gradient: Networks::default(),
            outcomes: Outcomes::default(),
        }
    }

    pub fn play(&mut self, matchup: &Matchup, random: &mut Random) {
        let caches = matchup.battle.caches();
        let (tables, log) = (
            caches.v2(),
            &mut Log {
                observer: &mut Unobserved,
                record: None,
            },
        );
        for _ in 0..matchup.games {
            let seed = Seed(u64::from(random.word()) << 32 | u64::from(random.word()));
            let mut partner = matchup
                .partner
                .as_ref()
                .map(|partner| partner.agent(&caches));
            let mut explorer = Explorer {
                random: seed.stream(Stream::Decisions(Side::A)),
                choices: Vec::new(),
                side: Side::A,
                estimate: 0,
                quick: [0.0; _],
            };
            let (mut state, mut estimates) =
                (matchup.battle.start(seed, log), Vec::<Estimate>::new());
            let mut last = DecisionKind::Strike;
            while let Some(decision) = state.pending() {
                let view = state.view(decision);
                let seat = Seat {
                    view: &view,
                    tables: &tables,
                    networks: self.networks,
                    params: &self.params,
                };
                let is_new_turn = estimates.last().is_none_or(|last| last.turn < view.turn);
                let lambda = match (last, decision.kind) {
                    (_, DecisionKind::Stealth)
                    | (DecisionKind::NextMover, DecisionKind::Movement) => None,
                    _ if is_new_turn => Some(LAMBDA_AT_START),
                    (_, DecisionKind::NextMover | DecisionKind::Movement) => {
                        Some(LAMBDA_BETWEEN_MOVES)
                    }
                    (DecisionKind::Movement, _) => Some(LAMBDA_AFTER_MOVES),
                    _ => None,
                };
                if let Some(lambda) = lambda.filter(|_| view.nearest_enemy().is_some()) {
                    let mut position = seat.position();
                    let (values, mut luck) =
                        (self.networks.value.values(&position), BySide::default());
                    if is_new_turn {
                        let swap = |position: &mut Position| {
                            Side::BOTH.map(|side| position.overall[side][MOVES_NEXT] *= -1.0)
                        };
                        swap(&mut position);
                        let otherwise = self.networks.value.values(&position);
                        swap(&mut position);
                        luck = BySide::from_fn(|side| 0.5 * (values[side] - otherwise[side]));
                    }
                    let idle = -IDLE_COST
                        * position.scale
                        * f32::from(view.quiet_turns.min(5))
                        * f32::from(is_new_turn);
                    let reward = BySide { a: idle, b: idle };
                    estimates.push(Estimate {
                        position,
                        values,
                        turn: view.turn,
                        lambda,
                        luck,
                        reward,
                    });
                }
                (explorer.side, explorer.estimate, last) = (
                    decision.side,
                    estimates.len().saturating_sub(1),
                    decision.kind,
                );
                let order = match partner.as_mut().filter(|_| decision.side == Side::B) {
                    Some(partner) => partner.decide(&view, random),
                    None => seat.decide(&mut explorer),
                };
                let mut harm = |unit: usize, side: Side, damage: f32| {
                    if let Some(Estimate {
                        position, reward, ..
                    }) = estimates.last_mut()
                    {
                        let worth = (damage * position.prices[unit]).min(MAX_EXCHANGE);
                        reward[side] -= worth;
                        reward[side.other()] += worth;
                    }
                };
                expected_harm(seat, &order, |unit, damage| {
                    harm(unit, view.mechs[unit].side, damage)
                });
                let (before, toughness, turn) = (
                    state.mechs()[decision.unit],
                    tables.profile(view.me).toughness,
                    view.turn,
                );
                state
                    .apply(&order, log)
                    .expect("the tactics give legal orders");
                // Where the turn has run on, what the unit lost was lost to attacks.
                let is_same_turn = state.pending().is_none_or(|next| {
                    state.view(next).turn == turn && next.kind != DecisionKind::Strike
                });
                if decision.kind == DecisionKind::Movement && is_same_turn {
                    harm(
                        decision.unit,
                        decision.side,
                        harm_on_the_way(&before, &state.mechs()[decision.unit], toughness),
                    );
                }
            }
            let survives = BySide::from_fn(|side| state.has_units_left(side));
            let score = 0.5 * (1.0 + f32::from(survives.a) - f32::from(survives.b));
            self.outcomes.add(&Outcomes {
                games: 1,
                turns: estimates.last().map_or(0, |last| last.turn.into()),
                timeouts: (survives.a && survives.b).into(),
                sparring_games: partner.is_some().into(),
                sparring_score: score * f32::from(partner.is_some()),
                sparring_reward: f32::from(partner.is_some())
                    * estimates
                        .iter()
                        .map(|it| (it.reward.a - it.reward.b) / 2.0 / it.position.scale)
                        .sum::<f32>(),
            });
            self.learn(&estimates, explorer.choices);
        }
    }

    fn learn(&mut self, estimates: &[Estimate], choices: Vec<(Choice, Side, usize)>) {
        let mut returns: Vec<BySide<f32>> =
            estimates.iter().map(|estimate| estimate.reward).collect();
        for place in (1..estimates.len()).rev() {
            let (next, later) = (&estimates[place], returns[place]);
            let discount = if estimates[place - 1].turn < next.turn {
                DISCOUNT
            } else {
                1.0
            };
            for side in Side::BOTH {
                let expected = next.lambda * later[side] + (1.0 - next.lambda) * next.values[side];
                returns[place - 1][side] += discount * (expected - next.luck[side]);
            }
        }
        let surprise = |place: usize| {
            let Estimate {
                values, position, ..
            } = &estimates[place];
            let weight = importance(position) / position.scale.sqrt();
            BySide::from_fn(|side| weight * (returns[place][side] - values[side]))
        };
        for (place, estimate) in estimates.iter().enumerate() {
            gradient::add_value(
                &self.networks.value,
                &mut self.gradient.value,
                &estimate.position,
                surprise(place),
            );
        }
        for (choice, side, place) in choices {
            let weight = 1.0 / estimates[place].position.scale.sqrt();
            self.lessons.push(Lesson {
                choice,
                expected: weight * estimates[place].values[side],
                advantage: surprise(place)[side],
                weight,
                importance: importance(&estimates[place].position),
            });
        }
    }

    /// The gradient of all the games played, and how they went.
    pub fn finish(mut self) -> (Networks, Outcomes) {
        remove_the_foreseeable(&mut self.lessons);
        for it in &self.lessons {
            let entropy_bonus = self.entropy_bonus * it.weight * it.importance;
            it.choice.add_gradient(
                self.networks,
                &mut self.gradient,
                it.advantage,
                entropy_bonus,
            );
        }
        (self.gradient, self.outcomes)
    }
}

fn softmax(scores: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut shares: Vec<f32> = scores.collect();
    let top = shares.iter().copied().fold(f32::MIN, f32::max);
    shares
        .iter_mut()
        .for_each(|share| *share = libm::expf(*share - top));
    let sum: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= sum);
    shares
}

impl Chooser for Explorer {
    fn effort(&self) -> Effort {
        Effort {
            hexes_a_gait: 4,
            margin: 5.0,
        }
    }

    fn choose<'a>(
        &mut self,
        topic: Topic,
        context: &Context,
        candidates: impl Iterator<Item = (&'a [f32], f32)>,
    ) -> usize {
        let (mut features, count) = (Vec::new(), candidates.size_hint().0);
        let chances = softmax(candidates.map(|(figures, score)| {
            features.reserve_exact(count * figures.len() - features.len());
            features.extend_from_slice(figures);
            score
        }));
        let mut left = uniform(&mut self.random);
        let is_drawn = |&chance: &f32| {
            left -= chance;
            left < 0.0
        };
        let chosen = chances.iter().position(is_drawn).unwrap_or(0);
        let quick = std::mem::replace(&mut self.quick, [0.0; _]);
        if chances.len() > 1 {
            let choice = Choice {
                topic,
                context: *context,
                features,
                chances,
                chosen,
                quick,
            };
            self.choices.push((choice, self.side, self.estimate));
        }
        chosen
    }

    /// Now and then it is large, so that hexes which the quick score underrates get their turn.
    #[inline(always)]
    fn noise(&mut self) -> f32 {
        let draw = uniform(&mut self.random);
        let fourth_power = (draw * draw) * (draw * draw);
        draw + 3.0 * fourth_power * fourth_power
    }

    fn compare(
        &mut self,
        situation: &Situation,
        quick: &QuickScorer,
        listed: impl Iterator<Item = (Terms, f32)>,
    ) {
        let listed: Vec<(Terms, f32)> = listed.collect();
        let wanted = softmax(listed.iter().map(|(_, score)| *score));
        let given = softmax(listed.iter().map(|(terms, _)| quick.score(terms)));
        for (place, (terms, _)) in listed.iter().enumerate() {
            let error = wanted[place] - given[place];
            let distance = (terms.distance - listed[0].0.distance) * situation.per_mp;
            self.quick[shortlist::DEALT] += error * terms.dealt;
            self.quick[shortlist::TAKEN] += error * terms.taken;
            self.quick[shortlist::DISTANCE] += error * distance.clamp(-2.0, 2.0);
            self.quick[shortlist::BALANCE] += error * situation.balance[terms.range];
            for class in terms
                .classes
                .into_iter()
                .chain([shortlist::range_class(terms.range)])
            {
                self.quick[class] += error;
            }
        }
    }
}

impl Outcomes {
    pub fn add(&mut self, other: &Outcomes) {
        self.games += other.games;
        self.turns += other.turns;
        self.timeouts += other.timeouts;
        self.sparring_games += other.sparring_games;
        self.sparring_score += other.sparring_score;
        self.sparring_reward += other.sparring_reward;
    }
}

impl fmt::Display for Outcomes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.games as f32;
        write!(
            f,
            "{} games of {:.1} turns, {:.1}% timeouts, {:.1}% and a reward of {:.2} against the first revisions",
            self.games,
            self.turns as f32 / games,
            100.0 * self.timeouts as f32 / games,
            100.0 * self.sparring_score / self.sparring_games as f32,
            self.sparring_reward / self.sparring_games as f32
        )
    }
}
