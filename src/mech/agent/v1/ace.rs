//! `ace`: a veteran that plays its best moves ahead, on copies of the mechs and with mean damage.

use arrayvec::ArrayVec;

use super::move_scorer::MoveScorer;
use super::veteran::{RangePreference, Veteran};
use super::{View, gunnery, physical};
use crate::base::spec::Spec;
use crate::mech::game::{DecisionKind, Move, Order, Travel, Volley};
use crate::mech::unit::{Mech, ThisTurn};

/// The nearest enemies, whose answers it works out.
const MAX_RIVALS: usize = 2;
/// What the veteran's score of a move still counts for: it knows the way to the enemy.
const VETERAN_SCORE_WEIGHT: f32 = 0.4;
/// What the next turn counts for, beside this one.
const NEXT_TURN_WEIGHT: f32 = 0.7;

#[derive(Clone)]
pub struct Ace {
    veteran: Veteran,
    breadth: usize,
}

/// A turn that might be: copies of all the mechs, of which only ours and its rivals act.
#[derive(Clone)]
struct Lookahead<'a> {
    now: &'a View<'a>,
    params: &'a Veteran,
    mechs: Vec<Mech<'a>>,
    rivals: ArrayVec<usize, MAX_RIVALS>,
    caution: f32,
}

impl<'a> Lookahead<'a> {
    fn me(&self) -> usize {
        self.now.me.id.into()
    }

    fn view(&self, unit: usize) -> View<'_> {
        let mut view = *self.now;
        (view.game.mechs, view.game.me) = (&self.mechs, &self.mechs[unit]);
        view
    }

    fn params(&self, unit: usize) -> &'a Veteran {
        match unit == self.me() {
            true => self.params,
            false => Veteran::usual(),
        }
    }

    fn place(&mut self, unit: usize, order: &Move) {
        let mech = &mut self.mechs[unit];
        (mech.hex, mech.facing, mech.turn.moved) = (order.to, order.facing, true);
        (mech.turn.gait, mech.turn.hexes) = (order.gait, order.hexes);
        mech.turn.rams = order.ram.map(|target| target as u8);
    }

    /// Moves a mech that has yet to move as a veteran would, taking it that it gets up if it tries.
    fn advance(&mut self, unit: usize) {
        while self.mechs[unit].is_active() && !self.mechs[unit].turn.moved {
            let order = self.params(unit).best_move(&self.view(unit));
            self.place(unit, &order);
            if order.travel == Travel::Rise {
                let mech = &mut self.mechs[unit];
                (mech.prone, mech.turn.moved, mech.turn.has_risen) = (false, false, true);
                mech.turn.mp_spent += 2;
                mech.turn.tries_to_stand += 1;
            }
        }
    }

    fn advance_rivals(&mut self) {
        for rival in self.rivals.clone() {
            self.advance(rival);
        }
    }

    /// What a mech's attacks are worth in points of damage, and what it suffers by making them.
    fn attack(&mut self, unit: usize) -> (f32, f32) {
        let (mech, params) = (&self.mechs[unit], self.params(unit));
        if !mech.is_active() {
            return (0.0, 0.0);
        }
        if let Some(target) = mech.turn.rams {
            let target = &self.mechs[usize::from(target)];
            return physical::collision(&self.view(unit), &params.weights, mech, target)
                .unwrap_or_default();
        }
        if mech.can_twist() {
            self.mechs[unit].turn.stance = gunnery::stance(&self.view(unit));
        }
        let mut volley = Volley::default();
        let fire = gunnery::plan(&self.view(unit), params, &mut volley);
        let mech = &mut self.mechs[unit];
        for shot in &volley.shots {
            let mount = mech.design.modes[usize::from(shot.mode)].mount;
            mech.turn.fired_from |= mech.design.mounts[usize::from(mount)].location;
            mech.turn.weapon_heat += u16::from(shot.heat);
        }
        let blow = physical::best_strike(&self.view(unit), &params.weights, Default::default());
        (fire + blow.map_or(0.0, |(_, worth)| worth), 0.0)
    }

    /// The score of this turn's attacks. Afterwards the mechs stand ready for the next turn.
    fn fight(&mut self) -> f32 {
        let (me, now) = (self.me(), self.now);
        let power = |mech: &Mech| now.tables.appraisal(mech).power;
        let (mut dealt, mut taken) = self.attack(me);
        let mut their_power = 0.0;
        for rival in self.rivals.clone() {
            let (theirs, suffered) = self.attack(rival);
            (dealt, taken) = (dealt + suffered, taken + theirs);
            their_power += power(&self.mechs[rival]) / self.rivals.len() as f32;
        }
        for unit in self.rivals.iter().copied().chain([me]) {
            let mech = &mut self.mechs[unit];
            mech.heat = mech.heat_forecast(&now.ground.map).max(0) as u16;
            mech.turn = ThisTurn::default();
        }
        dealt / power(now.me) - self.caution * taken / their_power
    }

    /// The mean score of the next turn, whoever wins its initiative.
    fn next_turn_score(&self) -> f32 {
        let scores = [true, false].map(|we_wait| {
            let mut next = self.clone();
            if we_wait {
                next.advance_rivals();
            }
            next.advance(self.me());
            next.advance_rivals();
            next.fight()
        });
        0.5 * (scores[0] + scores[1])
    }
}

impl Ace {
    pub fn new(spec: &Spec) -> Ace {
        Ace {
            veteran: Veteran::new(spec, RangePreference::Adaptive),
            breadth: spec.number("breadth") as usize,
        }
    }

    pub fn decide(&self, view: &View) -> Order {
        match view.kind {
            DecisionKind::Movement => Order::Movement(self.best_move(view)),
            _ => self.veteran.decide(view),
        }
    }

    fn best_move(&self, view: &View) -> Move {
        if view.me.prone || view.nearest_enemy().is_none() {
            return self.veteran.best_move(view);
        }
        let scorer = MoveScorer::new(view, &self.veteran);
        let rivals = view.nearest_enemies::<MAX_RIVALS>();
        let present = Lookahead {
            now: view,
            params: &self.veteran,
            mechs: view.mechs.to_vec(),
            rivals: rivals.iter().map(|rival| rival.id.into()).collect(),
            caution: scorer.caution,
        };
        let this_turn = |(score, order): (f32, Move)| {
            let mut lookahead = present.clone();
            lookahead.place(present.me(), &order);
            lookahead.advance_rivals();
            (
                VETERAN_SCORE_WEIGHT * score + lookahead.fight(),
                order,
                lookahead,
            )
        };
        let shortlist = scorer.shortlist(self.breadth);
        let mut lines: Vec<_> = shortlist.into_iter().map(this_turn).collect();
        lines.sort_by(|a, b| b.0.total_cmp(&a.0));
        lines.truncate(self.breadth.div_ceil(2));
        for (score, _, lookahead) in &mut lines {
            *score += NEXT_TURN_WEIGHT * lookahead.next_turn_score();
        }
        let best = lines.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or_else(|| view.me.halt(), |(_, order, _)| order)
    }
}
