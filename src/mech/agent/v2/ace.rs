//! `ace`: a veteran that plays each of its best moves ahead on a copy of the game, and judges the
//! positions that it reaches by the value network.
//!
//! Its effort is a count of moves rather than a time, so that a seed always gives the same game.

use super::Seat;
use super::choice::{Best, Effort, MAX_HEXES_A_GAIT};
use super::movement::MovePlanner;
use super::situation::Situation;
use super::value::{DEALT, MAX_EXCHANGE, TAKEN};
use crate::base::game::{Side, Unobserved};
use crate::base::rng::Random;
use crate::mech::game::{DecisionKind, Log, Move, Order, State, View};

/// What the veteran's score of a move counts for, beside the value of the position that it leads to.
const VETERAN_WEIGHT: f32 = 0.04;
/// The share of a position's value that is the plain balance of this turn's attacks. The value
/// network gives the rest: alone, its small errors would choose between lines that are close.
const DIRECT_SHARE: f32 = 0.7;
/// It sees more chances than a veteran, so it can afford to pass over even exchanges.
const CAUTION: f32 = 0.2;
/// What the next turn counts for, beside this one.
const NEXT_TURN_WEIGHT: f32 = 0.9;
/// How much of what the network expected of the next turn gives way to what the search finds.
const REPLACED_SHARE: f32 = 0.5;
/// For each move of its breadth, how far a line may trail the best and still be followed further.
const MARGIN_A_MOVE: f32 = 0.045;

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
}

pub fn best_move(seat: Seat, breadth: usize, random: &mut Random) -> Move {
    if seat.view.me.prone || seat.view.nearest_enemy().is_none() {
        return seat.best_move(&mut Best::quick());
    }
    let situation = Situation::new(seat);
    let search = Search {
        seat,
        side: seat.view.me.side,
        boldness: 0.5 * situation.leaning.exchange / seat.params.fire_score - CAUTION,
        dice: random.split(),
    };
    let mut lines = search.lines(&situation, breadth);
    lines.sort_by(|a, b| b.value.total_cmp(&a.value));
    let least = lines.first().map_or(0.0, |it| it.value) - MARGIN_A_MOVE * breadth as f32;
    lines.truncate(breadth.div_ceil(2));
    lines.retain(|line| line.value >= least);
    if lines.len() > 1 {
        for line in &mut lines {
            line.value += NEXT_TURN_WEIGHT * search.next_turn_gain(&line.state);
        }
    }
    let best = lines
        .into_iter()
        .rev()
        .max_by(|a, b| a.value.total_cmp(&b.value));
    best.map_or_else(|| seat.view.me.halt(), |line| line.order)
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
        let lines = candidates.into_iter().filter_map(|candidate| {
            let (score, order) = (candidate.score, planner.finish(candidate, chooser)?);
            let mut state = self.seat.view.fork(self.dice.clone());
            apply(&mut state, &Order::Movement(order.clone()));
            self.finish_moving(&mut state, self.seat.view.turn);
            let value = VETERAN_WEIGHT * score + self.value(&state);
            Some(Line {
                order,
                state,
                value,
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
        let Some(view) = state
            .pending()
            .filter(|_| ours && theirs)
            .map(|it| state.view(it))
        else {
            return MAX_EXCHANGE * (f32::from(ours) - f32::from(theirs));
        };
        let position = Seat {
            view: &view,
            ..self.seat
        }
        .position();
        let [dealt, taken] =
            [DEALT, TAKEN].map(|it| position.scale * position.overall[self.side][it]);
        let learnt = self.seat.networks.value.values(&position)[self.side];
        DIRECT_SHARE * (dealt - taken)
            + (1.0 - DIRECT_SHARE) * learnt
            + self.boldness * (dealt + taken)
    }

    /// What the next turn's moves add, over both results of its initiative. This turn's attacks are
    /// already valued, and rolling them would only add noise.
    fn next_turn_gain(&self, state: &State) -> f32 {
        const TRIES: usize = 16;
        let Some(view) = state.pending().map(|it| state.view(it)) else {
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
                self.value(&next) - REPLACED_SHARE * expected
            });
            if let [Some(a), Some(b)] = gains {
                return 0.5 * (a + b);
            }
        }
        gains[0].or(gains[1]).unwrap_or(0.0)
    }
}
