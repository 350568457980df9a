//! The shooters.

mod catalogue;
mod density;
mod expectant;
mod grand_admiral;
mod gunner;
mod inference;
mod simple;

use std::sync::Arc;

pub(crate) use catalogue::AIS;
pub(super) use density::Density;
pub(super) use gunner::Gunner;
pub(super) use simple::{Glance, Simple};

use self::inference::{Inference, expected_frequencies};
use super::bitboard::Bitboard;
use super::cell::Cell;
use super::posterior::Prior;
use super::rules::Rules;
use super::view::View;
use super::word::{Chance, Draws, Word};
use super::wrecks::Deduction;
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::base::spec::Spec;

/// A way of shooting, written outside the crate.
///
/// One value plays many games, one after another; a game is new when [`View::last_shot`] is
/// `None`. For a seed to give the same game every time, take all luck from `random` and carry
/// nothing over from one game to the next.
pub trait Shooter {
    /// Chooses an open cell.
    ///
    /// # Errors
    /// An error, like a cell that is not open, forfeits the game.
    fn shoot(&mut self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem>;

    /// Is told that a game has ended, in whatever way.
    fn game_over(&mut self, _view: &View<'_>) {}
}

/// A shooter with its parameters, ready for any number of games on any thread.
#[derive(Clone)]
pub(crate) struct Ai {
    pub(super) method: Method,
    pub(super) blunder: Chance,
}

#[derive(Clone)]
pub(super) enum Method {
    Simple(Simple),
    Density,
    Expectant(Arc<Prior>),
    Bayes(Inference),
    GrandAdmiral(Inference),
    Custom(Arc<dyn Fn() -> Box<dyn Shooter> + Send + Sync>),
}

impl Ai {
    /// `spec` comes from [`AIS`].
    pub fn new(spec: &Spec, rules: &Rules) -> Result<Ai, Problem> {
        let method = match spec.name() {
            "random" => Method::Simple(Simple::Random),
            "sailor" => Method::Simple(Simple::Sailor {
                focus: Chance::new(spec.number("focus")),
            }),
            "captain" => Method::Simple(Simple::Captain),
            "admiral" => Method::Simple(Simple::Admiral),
            "density" => match expected_frequencies(spec, rules)? {
                Some(prior) => Method::Expectant(prior),
                None => Method::Density,
            },
            "bayes" => Method::Bayes(Inference::new(spec, rules)?),
            "grand-admiral" => Method::GrandAdmiral(Inference::new(spec, rules)?),
            other => return Err(Problem::new(format!("`{other}` is not an AI"))),
        };
        Ok(Ai {
            method,
            blunder: Chance::new(spec.number("blunder")),
        })
    }

    /// `factory` makes one shooter for each batch of games.
    pub fn custom<S: Shooter + 'static>(factory: impl Fn() -> S + Send + Sync + 'static) -> Ai {
        Ai {
            method: Method::Custom(Arc::new(move || Box::new(factory()))),
            blunder: Chance::NEVER,
        }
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

    pub(super) fn deduction(&self) -> Deduction {
        match self.method {
            Method::Simple(_) => Deduction::Simple,
            _ => Deduction::Thorough,
        }
    }
}
