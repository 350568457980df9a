//! The AIs that shoot.

mod adaptive;
mod catalogue;
mod custom;
mod habits;
mod inferred;
mod running;
pub(super) mod v1;
pub(super) mod v2;

use std::sync::Arc;

pub(crate) use catalogue::{AIS, CUSTOM_AI};
pub use custom::Shooter;
pub(crate) use custom::{blunder_shot, fill_salvo};
pub(crate) use running::RunningAi;

use self::custom::Blundering;
use self::habits::KnownHabits;
use self::v1::posterior::Prior;
use self::v1::{Inference, Simple};
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};
use crate::base::spec::Spec;
use crate::naval::board::{Bitboard, Cell, LARGE, SMALL};
use crate::naval::game::{Deduction, Knowledge};
use crate::naval::position::Position;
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
    LearntAdmiral(v2::Preparation),
    Adaptive(v2::Preparation, KnownHabits),
    /// The factory is given the chance of a blunder.
    Custom(Arc<dyn Fn(f64) -> Box<dyn Shooter> + Send + Sync>, f64),
}

impl Ai {
    /// `spec` comes from [`AIS`].
    pub fn new(spec: &Spec, rules: &Rules) -> Result<Ai, Problem> {
        Ai::expecting(spec, rules, None)
    }

    /// `layouts` is the text of the file that its `prior_file` names.
    pub fn expecting(spec: &Spec, rules: &Rules, layouts: Option<&str>) -> Result<Ai, Problem> {
        AIS.constructor(spec)?(spec, rules, layouts)
    }

    /// Refuses rules that a custom shooter has not said it plays.
    pub fn check_rules(&self, rules: &Rules) -> Result<(), Problem> {
        let refused = match &self.method {
            Method::Custom(..) if rules.settings().is_plain() => return Ok(()),
            Method::Custom(factory, _) if !factory(0.0).plays(rules) => {
                match (rules.has_salvos(), rules.announces_sinkings()) {
                    (true, true) => "`salvo`",
                    (true, false) => "`salvo` with `sunk = \"none\"`",
                    (false, _) => "`sunk = \"none\"`",
                }
            }
            _ => return Ok(()),
        };
        Err(Problem::unsupported(format!("does not play {refused}")))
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

    /// The next so many shots that it would name if it took over a game at this position, which a
    /// layout must fit.
    pub fn advice(&self, position: &Position, shots: usize) -> Result<Vec<Cell>, Problem> {
        match position.rules().is_small() {
            true => self.advice_on::<SMALL>(position, shots),
            false => self.advice_on::<LARGE>(position, shots),
        }
    }

    fn advice_on<const N: usize>(
        &self,
        position: &Position,
        shots: usize,
    ) -> Result<Vec<Cell>, Problem> {
        let random = &mut Seed(0).stream(Stream::Dice);
        let mut known = Knowledge::<N>::new(position.rules(), self.deduction());
        let mut ai = RunningAi::new(self, position.rules());
        ai.reset(random);
        // An AI refines its estimate a little with each shot, so it is taken through them all.
        for &shot in position.shots() {
            ai.salvo(&known, 1, random)?;
            known.record(shot);
        }
        ai.salvo(&known, shots.min(known.open.len() as usize), random)
    }

    pub(super) fn deduction(&self) -> Deduction {
        match self.method {
            Method::Simple(_) => Deduction::Simple,
            _ => Deduction::Thorough,
        }
    }
}
