//! A game in progress, which can be paused at any decision, copied, and sent to another thread.

use std::sync::Arc;

use super::decision::{Decision, DecisionKind, Order};
use super::entrant::Entrant;
use super::event::Event;
use super::ground::{GroundDamage, Successor};
use super::record::Record;
use super::referee::{Clock, Referee};
use super::sequence::Sequence;
use crate::base::game::{Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::mech::board::MapTables;
use crate::mech::rules::{Dice, Rules};
use crate::mech::unit::Mech;

/// Agents are never handed the real state, which holds the dice: they get a [`View`](super::View).
#[derive(Clone)]
pub(crate) struct State {
    pub(super) rules: Rules,
    pub(super) ground: Arc<MapTables>,
    pub(super) successor: Successor,
    pub(super) ground_damage: GroundDamage,
    pub(super) mechs: Vec<Mech<'static>>,
    pub(super) dice: Dice,
    pub(super) clock: Clock,
    pub(super) sequence: Sequence,
}

/// Where what happens in a game goes. Neither part belongs to the state, so a copy carries neither.
pub(crate) struct Log<'a, O> {
    pub observer: &'a mut O,
    /// The statistics, which a search does without.
    pub record: Option<&'a mut Record>,
}

impl State {
    /// Starts a game between units that are already deployed, and runs it to its first decision.
    /// `random_damage` is what each of them takes first.
    pub fn start(
        rules: Rules,
        ground: &Arc<MapTables>,
        mechs: Vec<Mech<'static>>,
        dice: Random,
        random_damage: impl Iterator<Item = u16>,
        log: &mut Log<impl Observer<Event>>,
    ) -> State {
        log.observer.observe(|| Event::Start {
            rules,
            map: ground.map.clone(),
            units: mechs.iter().map(Entrant::of).collect(),
        });
        let mut state = State::before_the_first_turn(rules, ground, mechs, dice);
        let (mut referee, sequence) = state.referee(log);
        for (unit, damage) in random_damage.enumerate().filter(|it| it.1 > 0) {
            referee.damage_before_the_game(unit, damage);
        }
        referee.begin_turn(sequence);
        referee.run_to_decision(sequence);
        state.go_on(log);
        state
    }

    pub(super) fn before_the_first_turn(
        rules: Rules,
        ground: &Arc<MapTables>,
        mechs: Vec<Mech<'static>>,
        dice: Random,
    ) -> State {
        State {
            rules,
            ground: Arc::clone(ground),
            successor: Successor::default(),
            ground_damage: GroundDamage::default(),
            mechs,
            dice: Dice(dice),
            clock: Clock::default(),
            sequence: Sequence::default(),
        }
    }

    /// `None` once the game is over.
    #[inline]
    pub fn pending(&self) -> Option<Decision> {
        self.sequence.pending
    }

    #[cfg(any(test, feature = "training", feature = "embedding"))]
    pub fn mechs(&self) -> &[Mech<'static>] {
        &self.mechs
    }

    #[cfg(feature = "embedding")]
    pub fn map(&self) -> &crate::mech::board::Map {
        &self.ground.map
    }

    #[cfg(feature = "embedding")]
    pub fn turn(&self) -> u16 {
        self.clock.turn
    }

    pub fn has_units_left(&self, side: Side) -> bool {
        self.mechs
            .iter()
            .any(|mech| mech.side == side && mech.is_alive())
    }

    /// Checks an order for the pending decision, carries it out, and runs on to the next decision.
    /// An illegal order changes nothing.
    pub fn apply(
        &mut self,
        order: &Order,
        log: &mut Log<impl Observer<Event>>,
    ) -> Result<(), Problem> {
        let Some(decision) = self.pending() else {
            return Err(Problem::new("the game is over"));
        };
        if let Order::Forfeit(reason) = order {
            self.forfeit(decision.side, reason, log);
            return Ok(());
        }
        let (mut referee, sequence) = self.referee(log);
        match referee.carry_out(decision, order, sequence) {
            Ok(()) => referee.run_to_decision(sequence),
            Err(fault) => return Err(self.illegal(decision, fault)),
        }
        self.go_on(log);
        Ok(())
    }

    /// Takes over the map as the referee has left it. Then it makes the moves of units under forced
    /// withdrawal, as long as one of those is pending.
    #[inline]
    fn go_on(&mut self, log: &mut Log<impl Observer<Event>>) {
        self.successor.catch_up(&mut self.ground);
        while let Some(decision) = self.pending()
            && self.mechs[decision.unit].is_withdrawing
            && let (DecisionKind::Movement, Some(home)) =
                (decision.kind, self.mechs[decision.unit].home)
        {
            let order = Order::Movement(self.view(decision).withdrawal(home));
            let (mut referee, sequence) = self.referee(log);
            referee
                .carry_out(decision, &order, sequence)
                .expect("it is one of the moves on offer");
            referee.run_to_decision(sequence);
            self.successor.catch_up(&mut self.ground);
        }
    }

    #[inline]
    pub(super) fn referee<'a, O>(
        &'a mut self,
        log: &'a mut Log<O>,
    ) -> (Referee<'a, O>, &'a mut Sequence) {
        let referee = Referee {
            rules: self.rules,
            ground: &self.ground,
            successor: &self.successor,
            ground_damage: &mut self.ground_damage,
            mechs: &mut self.mechs,
            dice: &mut self.dice,
            clock: &mut self.clock,
            record: log.record.as_deref_mut(),
            observer: &mut *log.observer,
            exploding: None,
        };
        (referee, &mut self.sequence)
    }

    #[cold]
    fn illegal(&self, decision: Decision, fault: &str) -> Problem {
        Problem::new(format!(
            "in turn {}, the tactic of side {} gave {} an illegal order: {fault}",
            self.clock.turn,
            decision.side,
            self.mechs[decision.unit].name()
        ))
    }
}
