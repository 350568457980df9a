//! The shooters.

mod catalogue;
mod density;
mod simple;

use std::sync::Arc;

pub(crate) use catalogue::AIS;
pub(super) use density::Density;
pub(super) use simple::{Glance, Simple};

use super::bitboard::Bitboard;
use super::cell::Cell;
use super::chart::Chart;
use super::rules::Rules;
use super::view::View;
use super::word::{Chance, Draws, mask};
use super::wrecks::Deduction;
use crate::problem::Problem;
use crate::rng::Random;
use crate::spec::Spec;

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
    Custom(Arc<dyn Fn() -> Box<dyn Shooter> + Send + Sync>),
}

impl Ai {
    /// `spec` comes from [`AIS`].
    pub fn new(spec: &Spec, _rules: &Rules) -> Result<Ai, Problem> {
        let method = match spec.name() {
            "random" => Method::Simple(Simple::Random),
            "sailor" => Method::Simple(Simple::Sailor {
                focus: Chance::new(spec.number("focus")),
            }),
            "captain" => Method::Simple(Simple::Captain),
            "admiral" => Method::Simple(Simple::Admiral),
            "density" => Method::Density,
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

    pub(super) fn deduction(&self) -> Deduction {
        match self.method {
            Method::Simple(_) => Deduction::Simple,
            _ => Deduction::Thorough,
        }
    }
}

/// An AI at work, with the buffers that it needs.
pub(super) struct Gunner<'a, const N: usize> {
    ai: &'a Ai,
    mind: Mind<N>,
}

enum Mind<const N: usize> {
    Simple {
        rule: Simple,
        chequer: Bitboard<N>,
        colour: Bitboard<N>,
    },
    Density(Density<N, u64>),
    Custom {
        shooter: Box<dyn Shooter>,
        moves: Vec<Cell>,
    },
}

impl<'a, const N: usize> Gunner<'a, N> {
    pub fn new(ai: &'a Ai, rules: &Rules) -> Self {
        let mind = match &ai.method {
            &Method::Simple(rule) => Mind::Simple {
                rule,
                chequer: Bitboard::chequer(),
                colour: Bitboard::EMPTY,
            },
            Method::Density => Mind::Density(Density::new(rules)),
            Method::Custom(factory) => Mind::Custom {
                shooter: factory(),
                moves: Vec::new(),
            },
        };
        Gunner { ai, mind }
    }

    /// Starts a game.
    #[inline(always)]
    pub fn reset(&mut self, random: &mut Random) {
        match &mut self.mind {
            Mind::Simple {
                rule,
                chequer,
                colour,
            } => *colour = rule.colour(*chequer, random),
            Mind::Density(_) => {}
            Mind::Custom { moves, .. } => moves.clear(),
        }
    }

    /// Chooses an open cell. Only a custom shooter can fail to.
    #[inline(always)]
    pub fn aim(&mut self, chart: &Chart<N>, random: &mut Random) -> Result<Cell, Problem> {
        let (open, wounded) = (chart.open, chart.wounded);
        let mut targets = match &mut self.mind {
            Mind::Simple { rule, colour, .. } => {
                let colour = colour.when(mask(chart.has_long_ship()));
                let glance = Glance {
                    open,
                    wounded,
                    colour,
                };
                rule.targets(glance, random)
            }
            Mind::Density(density) => {
                for (length, afloat) in density.afloat() {
                    *afloat = chart.afloat(length).into();
                }
                density.targets(open, wounded)
            }
            Mind::Custom { shooter, moves } => {
                let cell = shooter.shoot(&View::of(chart), random)?;
                if !open.contains(cell) {
                    return Err(illegal_shot(cell, &chart.rules));
                }
                moves.push(cell);
                return Ok(cell);
            }
        };
        if self.ai.blunder != Chance::NEVER {
            targets |= open.when(random.happens(self.ai.blunder));
        }
        Ok(targets.pick(random).first())
    }

    /// A custom shooter's shots so far. A built-in one's follow from the seed, and are not kept.
    pub fn moves(&self) -> Vec<Cell> {
        match &self.mind {
            Mind::Custom { moves, .. } => moves.clone(),
            _ => Vec::new(),
        }
    }
}

#[cold]
fn illegal_shot(cell: Cell, rules: &Rules) -> Problem {
    Problem::new(if rules.holds(cell) {
        format!("shot at {cell}, which was already shot or marked as water")
    } else {
        format!("shot at {cell}, which is off the board")
    })
}
