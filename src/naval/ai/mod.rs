//! The AIs that shoot.

mod catalogue;
mod custom;
mod running;
pub(super) mod v1;

use std::sync::Arc;

pub(crate) use catalogue::{AIS, CUSTOM_AI};
pub use custom::Shooter;
pub(crate) use custom::blunder_shot;
pub(crate) use running::RunningAi;

use self::custom::Blundering;
use self::v1::posterior::Prior;
use self::v1::{Inference, Simple};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::base::spec::Spec;
use crate::naval::board::{Bitboard, Cell};
use crate::naval::game::{BySize, Deduction, Knowledge, View};
use crate::naval::rules::Rules;
use crate::naval::simd::{Chance, Draws, Word};

/// A shooter with its parameters, ready for any number of games on any thread.
#[derive(Clone)]
pub(crate) struct Ai {
    pub(super) method: Method,
    pub(super) blunder: Chance,
}

/// The code that an AI runs. Rows of the catalogue choose one.
#[derive(Clone)]
pub(super) enum Method {
    Simple(Simple),
    Density,
    WeightedDensity(Arc<Prior>),
    Bayes(Inference),
    GrandAdmiral(Inference),
    /// The factory is given the chance of a blunder.
    Custom(Arc<dyn Fn(f64) -> Box<dyn Shooter> + Send + Sync>, f64),
}

impl Ai {
    /// `spec` comes from [`AIS`].
    pub fn new(spec: &Spec, rules: &Rules) -> Result<Ai, Problem> {
        AIS.constructor(spec)?(spec, rules)
    }

    /// `factory` makes one shooter for each batch of games.
    pub fn custom<S: Shooter + 'static>(factory: impl Fn() -> S + Send + Sync + 'static) -> Ai {
        Ai::with_own_blunders(move |chance| Blundering {
            shooter: factory(),
            chance,
        })
    }

    /// Like [`Ai::custom`], for shooters that blunder by themselves at the chance that they are given.
    pub fn with_own_blunders<S: Shooter + 'static>(
        factory: impl Fn(f64) -> S + Send + Sync + 'static,
    ) -> Ai {
        Ai {
            method: Method::Custom(Arc::new(move |chance| Box::new(factory(chance))), 0.0),
            blunder: Chance::NEVER,
        }
    }

    /// This custom AI with the parameters of `spec`, which is of [`CUSTOM_AI`].
    pub fn configured(mut self, spec: &Spec) -> Ai {
        if let Method::Custom(_, chance) = &mut self.method {
            *chance = spec.number("blunder");
        }
        self
    }

    /// The cells that the shot is drawn from: the `best`, or after a blunder all that are `open`.
    #[inline(always)]
    pub(super) fn with_blunders<const N: usize, W: Word>(
        &self,
        best: Bitboard<N, W>,
        open: Bitboard<N, W>,
        draws: &mut impl Draws<W>,
    ) -> Bitboard<N, W> {
        match self.blunder {
            Chance::NEVER => best,
            chance => best | open.when(draws.happens(chance)),
        }
    }

    /// Where it would shoot if it took over a game at this point.
    pub fn advice(&self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem> {
        match view.knowledge() {
            BySize::Small(known) => self.advice_on(known, random),
            BySize::Large(known) => self.advice_on(known, random),
        }
    }

    fn advice_on<const N: usize>(
        &self,
        known: &Knowledge<N>,
        random: &mut Random,
    ) -> Result<Cell, Problem> {
        let mut ai = RunningAi::new(self, &known.rules);
        ai.reset(random);
        // An AI refines its estimate a little with each shot, and this one has seen none.
        let mut cell = None;
        for _ in 0..=2 * known.rules.classes().len() {
            cell = Some(ai.aim(known, random)?);
        }
        Ok(cell.expect("it aims at least once"))
    }

    pub(super) fn deduction(&self) -> Deduction {
        match self.method {
            Method::Simple(_) => Deduction::Simple,
            _ => Deduction::Thorough,
        }
    }
}
