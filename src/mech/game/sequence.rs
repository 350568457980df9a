//! The sequence of play: whose decision comes next, and which phase carries its order out.

use super::decision::{Decision, DecisionKind, Order};
use super::event::{Event, Phase};
use super::phase::Progress;
use super::referee::{Fault, Referee};
use super::resolve::{DeclaredBlow, DeclaredShot};
use crate::base::game::{Observer, Side};

/// How far a turn has got.
#[derive(Clone, Default)]
pub(super) struct Sequence {
    pub pending: Option<Decision>,
    stage: Stage,
    /// The stage's place in `sides` during movement, among all units for stealth, and otherwise
    /// in `order`.
    place: usize,
    /// The side to move, for each unit in play.
    pub sides: Vec<Side>,
    /// The units in the order in which they moved, which the later phases keep.
    pub order: Vec<usize>,
    pub shots: Vec<DeclaredShot>,
    blows: Vec<DeclaredBlow>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Stealth,
    NextMover,
    Movement,
    Reaction,
    Stance,
    Fire,
    Physical,
}

impl Sequence {
    fn begin(&mut self, stage: Stage) {
        (self.stage, self.place) = (stage, 0);
    }

    /// Goes on to the next place, at which `stage` comes first.
    fn next(&mut self, stage: Stage) {
        (self.stage, self.place) = (stage, self.place + 1);
    }

    fn start_moving(&mut self, unit: usize) {
        self.order.push(unit);
        self.stage = Stage::Movement;
    }
}

impl<O: Observer<Event>> Referee<'_, O> {
    pub(super) fn begin_turn(&mut self, sequence: &mut Sequence) {
        self.clock.turn += 1;
        let turn = self.clock.turn;
        self.emit(|| Event::Turn { turn });
        self.bring_on_reinforcements();
        sequence.begin(Stage::Stealth);
    }

    /// `sequence.sides` must be filled.
    pub(super) fn begin_movement(&mut self, sequence: &mut Sequence) {
        self.begin(Phase::Movement);
        sequence.order.clear();
        for unit in 0..self.mechs.len() {
            if self.mechs[unit].stuck.is_some() {
                self.try_to_get_free(unit);
            }
            if self.mechs[unit].is_alive() && !self.gets_a_move(&self.mechs[unit]) {
                sequence.order.push(unit);
                self.finish_move(unit);
            }
        }
        sequence.begin(Stage::NextMover);
    }

    fn begin_fire(&mut self, sequence: &mut Sequence) {
        self.begin(Phase::Fire);
        self.designate_targets(&sequence.order);
        sequence.begin(Stage::Stance);
    }

    /// Does all that needs no order, until one is needed or the game ends.
    pub(super) fn run_to_decision(&mut self, sequence: &mut Sequence) {
        let wanted = loop {
            let acting = sequence.order.get(sequence.place).copied();
            match (sequence.stage, acting) {
                (Stage::Stealth, _) => match self.next_with_stealth(sequence.place) {
                    Some(unit) => break Some((DecisionKind::Stealth, unit)),
                    None => {
                        self.roll_initiative(&mut sequence.sides);
                        self.begin_movement(sequence);
                    }
                },
                (Stage::NextMover, _) => match sequence.sides.get(sequence.place) {
                    Some(&side) => match self.first_two_unmoved(side) {
                        [None, _] => sequence.next(Stage::NextMover),
                        [Some(unit), None] => sequence.start_moving(unit),
                        [Some(unit), Some(_)] => break Some((DecisionKind::NextMover, unit)),
                    },
                    None => self.end_movement(sequence),
                },
                (Stage::Movement, _) => match sequence.order[sequence.order.len() - 1] {
                    unit if self.mechs[unit].is_active() => {
                        break Some((DecisionKind::Movement, unit));
                    }
                    unit => {
                        self.finish_move(unit);
                        sequence.next(Stage::NextMover);
                    }
                },
                (Stage::Reaction, Some(unit)) if self.may_twist(unit) => {
                    break Some((DecisionKind::Stance, unit));
                }
                (Stage::Reaction, Some(_)) => sequence.next(Stage::Reaction),
                (Stage::Reaction, None) => self.begin_fire(sequence),
                (Stage::Stance, Some(unit))
                    if !self.rules.set.reaction_phase && self.may_twist(unit) =>
                {
                    break Some((DecisionKind::Stance, unit));
                }
                (Stage::Stance, Some(_)) => sequence.stage = Stage::Fire,
                (Stage::Fire, Some(unit)) => {
                    self.ready_anti_missile(unit);
                    match self.may_fire(unit) {
                        true => break Some((DecisionKind::Fire, unit)),
                        false => sequence.next(Stage::Stance),
                    }
                }
                (Stage::Stance | Stage::Fire, None) => {
                    self.resolve_fire(&sequence.order, &mut sequence.shots);
                    sequence.shots.clear();
                    self.begin(Phase::Physical);
                    sequence.begin(Stage::Physical);
                }
                (Stage::Physical, Some(unit)) if self.may_strike(unit) => {
                    break Some((DecisionKind::Strike, unit));
                }
                (Stage::Physical, Some(unit)) => {
                    self.declare_collision(unit, &mut sequence.blows);
                    sequence.next(Stage::Physical);
                }
                (Stage::Physical, None) => {
                    self.resolve_blows(&sequence.order, &mut sequence.blows);
                    sequence.blows.clear();
                    self.heat_phase(&sequence.order);
                    self.end_phase(&sequence.order);
                    match self.ends_the_game() {
                        true => break None,
                        false => self.begin_turn(sequence),
                    }
                }
            }
        };
        sequence.pending = wanted.map(|(kind, unit)| Decision {
            kind,
            side: self.mechs[unit].side,
            unit,
        });
    }

    fn end_movement(&mut self, sequence: &mut Sequence) {
        self.end_phase_rolls(&sequence.order);
        if self.rules.set.reaction_phase {
            self.begin(Phase::Reaction);
            sequence.begin(Stage::Reaction);
        } else {
            self.begin_fire(sequence);
        }
    }

    /// Each phase checks the whole order before it changes anything.
    pub(super) fn carry_out(
        &mut self,
        Decision { kind, side, unit }: Decision,
        order: &Order,
        sequence: &mut Sequence,
    ) -> Result<(), Fault> {
        match (kind, order) {
            (DecisionKind::Stealth, &Order::Stealth(on)) => {
                self.switch_stealth(unit, on);
                sequence.place = unit + 1;
            }
            (DecisionKind::NextMover, &Order::NextMover(mover)) => {
                match self.mechs.get(mover) {
                    Some(mech) if mech.side == side && mech.has_yet_to_move() => {}
                    _ => return Err("that unit is not one of its side's that have yet to move"),
                }
                sequence.start_moving(mover);
            }
            (DecisionKind::Movement, Order::Movement(order)) => {
                if self.move_unit(unit, order)? == Progress::Finished {
                    self.finish_move(unit);
                    sequence.next(Stage::NextMover);
                }
            }
            (DecisionKind::Stance, &Order::Stance(stance)) => {
                self.take_stance(unit, stance)?;
                match sequence.stage {
                    Stage::Reaction => sequence.next(Stage::Reaction),
                    _ => sequence.stage = Stage::Fire,
                }
            }
            (DecisionKind::Fire, Order::Fire(volley)) => {
                self.declare_volley(unit, volley, &mut sequence.shots)?;
                sequence.next(Stage::Stance);
            }
            (DecisionKind::Strike, &Order::Strike(strike)) => {
                if let Some(strike) = strike {
                    self.declare_strike(unit, strike, &mut sequence.blows)?;
                }
                sequence.next(Stage::Physical);
            }
            _ => return Err("it answers another kind of decision"),
        }
        Ok(())
    }
}
