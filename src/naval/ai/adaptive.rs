//! The `adaptive` AI: `grand-admiral@2`, with a prior that it learns from the ships that it sinks.

use super::habits::{Habits, KnownHabits};
use super::v1::Inference;
use super::v2::{LearntAdmiral, Preparation};
use crate::base::rng::Random;
use crate::naval::board::Bitboard;
use crate::naval::game::{Knowledge, View};
use crate::naval::position::Position;
use crate::naval::rules::Rules;

pub(super) struct Adaptive<const N: usize> {
    pub admiral: LearntAdmiral<N>,
    /// Whether it plays a series.
    pub remembers: bool,
    /// For an opponent with no habit.
    unprepared: Preparation,
    habits: Habits<N>,
    /// The game under way.
    position: Position,
}

impl<const N: usize> Adaptive<N> {
    pub fn new(rules: &Rules, preparation: &Preparation, known: &KnownHabits) -> Self {
        Adaptive {
            admiral: LearntAdmiral::new(rules, preparation),
            remembers: false,
            unprepared: preparation.clone(),
            habits: Habits::new(rules, known),
            position: Position::new(rules),
        }
    }

    pub fn targets(&mut self, known: &Knowledge<N>, random: &mut Random) -> Bitboard<N> {
        if self.remembers {
            self.position.catch_up(&View::of(known));
        }
        self.admiral.targets(known, random)
    }

    /// At the end of a game.
    pub fn learn(&mut self, known: &Knowledge<N>) {
        if !self.remembers {
            return;
        }
        let rules = &known.rules;
        self.position.catch_up(&View::of(known));
        let game = std::mem::replace(&mut self.position, Position::new(rules));
        game.wrecks()
            .into_iter()
            .for_each(|ship| self.habits.add(ship));
        let preparation = self.habits.frequencies().map(|it| {
            Preparation::new(
                Inference::new(self.unprepared.inference.effort, Some(&it), rules),
                rules,
            )
        });
        self.admiral = LearntAdmiral::new(rules, preparation.as_ref().unwrap_or(&self.unprepared));
    }
}
