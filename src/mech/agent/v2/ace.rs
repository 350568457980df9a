//! `ace`: a veteran that plays each of its best moves ahead on a copy of the game, and judges the
//! positions that it reaches by the value network.
//!
//! Its effort is a count of moves rather than a time, so that a seed always gives the same game.

use super::Seat;
use super::choice::{Best, Effort, MAX_HEXES_A_GAIT};
use super::move_features::RISK;
use super::movement::MovePlanner;
use super::situation::{FIRE_SCORE, Situation};
use super::value::{DEALT, MAX_EXCHANGE, TAKEN};
use crate::base::game::{Side, Unobserved};
use crate::base::rng::Random;
use crate::mech::game::{DecisionKind, Log, Move, Order, State, View};

/// What the veteran's score of a move counts for, beside the value of the position that it leads to.
const VETERAN_WEIGHT: f32 = 0.025;
/// A line rolls its dice once, and mostly passes a piloting roll that could have felled it.
const RISK_COST: f32 = 0.25;
/// It sees more chances than a veteran, so it can afford to pass over even exchanges.
const ACE_CAUTION: f32 = 0.1;
/// What a turn counts for, beside the one before it.
const NEXT_TURN_WEIGHT: f32 = 0.8;
const EXPECTED_WEIGHT: f32 = 0.6;
const DIRECT_SHARE: f32 = 0.0;
const TURNS_AHEAD: usize = 1;
const DEEP_SHARE: f32 = 0.5;
const ACE_MARGIN: f32 = 99.0;
const LINE_MARGIN: f32 = 99.0;

struct Search<'a> {
    seat: Seat<'a>,
    side: Side,
    /// What each point of damage, dealt or taken, adds to a position's value.
    boldness: f32,
    /// Every line rolls the same dice, so that luck does not choose between them.
    dice: Random,
}

/// One of our moves, with the game after everyone's answers to it.
struct Line {
    order: Move,
    state: State,
    value: f32,
    /// What looking further ahead has added.
    gain: f32,
}

pub fn best_move(seat: Seat, breadth: usize, random: &mut Random) -> Move {
    if seat.view.me.prone || seat.view.nearest_enemy().is_none() {
        return seat.best_move(&mut Best::quick());
    }
    let situation = Situation::new(seat);
    let search = Search {
        seat,
        side: seat.view.me.side,
        boldness: 0.75 * situation.leaning.exchange / FIRE_SCORE - ACE_CAUTION,
        dice: random.split(),
    };
    let mut lines = search.lines(&situation, breadth);
    // The better half of the lines is followed one turn further, and so on.
    for turns in 1..=TURNS_AHEAD {
        lines.sort_by(|a, b| b.total().total_cmp(&a.total()));
        let least = lines.first().map_or(0.0, Line::total) - LINE_MARGIN / turns as f32;
        lines.truncate((lines.len() as f32 * DEEP_SHARE).ceil() as usize);
        lines.retain(|line| line.total() >= least);
        if lines.len() > 1 {
            for line in &mut lines {
                line.gain = search.gain_ahead(&line.state, turns);
            }
        }
    }
    let best = lines
        .into_iter()
        .rev()
        .max_by(|a, b| a.total().total_cmp(&b.total()));
    best.map_or_else(|| seat.view.me.halt(), |line| line.order)
}

impl Line {
    fn total(&self) -> f32 {
        self.value + self.gain
    }
}

fn apply(state: &mut State, order: &Order) {
    let log = &mut Log {
        observer: &mut Unobserved,
        record: None,
    };
    state
        .apply(order, log)
        .expect("the veteran gives legal orders");
}

fn is_moving(view: &View) -> bool {
    matches!(view.kind, DecisionKind::NextMover | DecisionKind::Movement)
}

impl Search<'_> {
    /// For the `count` moves that a veteran likes best.
    fn lines(&self, situation: &Situation, count: usize) -> Vec<Line> {
        let chooser = &mut Best(Effort {
            hexes_a_gait: (count / 2).clamp(4, MAX_HEXES_A_GAIT),
            margin: f32::INFINITY,
        });
        let planner = MovePlanner::new(situation);
        let mut candidates = planner.candidates(chooser);
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        let least = candidates[0].score - ACE_MARGIN;
        let lines = candidates
            .into_iter()
            .filter(|it| it.score >= least)
            .filter_map(|candidate| {
                let start = VETERAN_WEIGHT * candidate.score - RISK_COST * candidate.features[RISK];
                let order = planner.finish(candidate, chooser)?;
                let mut state = self.seat.view.fork(self.dice.clone());
                apply(&mut state, &Order::Movement(order.clone()));
                self.finish_moving(&mut state, self.seat.view.turn);
                let value = start + self.value(&state);
                Some(Line {
                    order,
                    state,
                    value,
                    gain: 0.0,
                })
            });
        lines.take(count).collect()
    }

    /// Plays the rest of a turn's movement as veterans would.
    fn finish_moving(&self, state: &mut State, turn: u16) {
        while let Some(view) = state.pending().map(|it| state.view(it))
            && is_moving(&view)
            && view.turn == turn
        {
            let seat = Seat {
                view: &view,
                ..self.seat
            };
            let order = seat.decide(&mut Best::quick());
            apply(state, &order);
        }
    }

    fn value(&self, state: &State) -> f32 {
        let [ours, theirs] = [self.side, self.side.other()].map(|side| state.has_units_left(side));
        match state.pending().map(|it| state.view(it)) {
            Some(view) if ours && theirs => {
                let position = Seat {
                    view: &view,
                    ..self.seat
                }
                .position();
                let overall = position.overall[self.side];
                (1.0 - DIRECT_SHARE) * self.seat.networks.value.values(&position)[self.side]
                    + position.scale
                        * (DIRECT_SHARE * (overall[DEALT] - overall[TAKEN])
                            + self.boldness * (overall[DEALT] + overall[TAKEN]))
            }
            _ => MAX_EXCHANGE * (f32::from(ours) - f32::from(theirs)),
        }
    }

    /// How much better the moves of the next `turns` turn out than the value network expects, over
    /// both results of each initiative. Attacks are valued but not rolled, which would only add noise.
    fn gain_ahead(&self, state: &State, turns: usize) -> f32 {
        const TRIES: usize = 16;
        let Some(view) = state
            .pending()
            .map(|it| state.view(it))
            .filter(|_| turns > 0)
        else {
            return 0.0;
        };
        let (mut dice, mut gains) = (self.dice.clone(), [None; 2]);
        for _ in 0..TRIES {
            let mut next = view.fork(dice.split());
            while let Some(view) = next.pending().map(|it| next.view(it))
                && !is_moving(&view)
            {
                let order = view.pass();
                apply(&mut next, &order);
            }
            let Some(first) = next.pending() else {
                return 0.0;
            };
            gains[first.side as usize].get_or_insert_with(|| {
                let (expected, turn) = (self.value(&next), next.view(first).turn);
                self.finish_moving(&mut next, turn);
                self.value(&next) - EXPECTED_WEIGHT * expected + self.gain_ahead(&next, turns - 1)
            });
            if let [Some(a), Some(b)] = gains {
                return NEXT_TURN_WEIGHT * 0.5 * (a + b);
            }
        }
        NEXT_TURN_WEIGHT * gains[0].or(gains[1]).unwrap_or(0.0)
    }
}
