//! An AI in the plain loop.

use super::expectant::Expectant;
use super::grand_admiral::GrandAdmiral;
use super::{Ai, Density, Glance, Method, Shooter, Simple};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::bitboard::Bitboard;
use crate::naval::cell::Cell;
use crate::naval::chart::Chart;
use crate::naval::cpu;
use crate::naval::posterior::Posterior;
use crate::naval::rules::Rules;
use crate::naval::view::View;
use crate::naval::word::mask;

/// An AI at work, with the buffers that it needs.
pub(in crate::naval) struct Gunner<'a, const N: usize> {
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
    Expectant(Box<Expectant<N>>),
    Bayes(Box<Posterior<N>>),
    GrandAdmiral(Box<GrandAdmiral<N>>),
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
            Method::Expectant(prior) => Mind::Expectant(Box::new(Expectant::new(rules, prior))),
            Method::Bayes(inference) => Mind::Bayes(Box::new(inference.posterior(rules))),
            Method::GrandAdmiral(inference) => {
                Mind::GrandAdmiral(Box::new(GrandAdmiral::new(rules, inference)))
            }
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
            Mind::Density(_) | Mind::Expectant(_) => {}
            Mind::Bayes(posterior) => posterior.reset(),
            Mind::GrandAdmiral(admiral) => admiral.reset(),
            Mind::Custom { moves, .. } => moves.clear(),
        }
    }

    /// Chooses an open cell. Only a custom shooter can fail to.
    #[inline(always)]
    pub fn aim(&mut self, chart: &Chart<N>, random: &mut Random) -> Result<Cell, Problem> {
        let (open, wounded) = (chart.open, chart.wounded);
        let targets = match &mut self.mind {
            Mind::Simple { rule, colour, .. } => {
                let colour = colour.when(mask(chart.has_long_ship()));
                let glance = Glance {
                    open,
                    wounded,
                    colour,
                };
                rule.targets(glance, random)
            }
            Mind::Density(density) => cpu::accelerated(
                #[inline(always)]
                || {
                    density.count_afloat(chart);
                    density.targets(open, wounded)
                },
            ),
            Mind::Expectant(density) => density.targets(chart),
            Mind::Bayes(posterior) => {
                posterior.update(chart, random);
                posterior.likeliest(open)
            }
            Mind::GrandAdmiral(admiral) => admiral.targets(chart, random),
            Mind::Custom { shooter, moves } => {
                let cell = shooter.shoot(&View::of(chart), random)?;
                if !open.contains(cell) {
                    return Err(illegal_shot(cell, &chart.rules));
                }
                moves.push(cell);
                return Ok(cell);
            }
        };
        let targets = self.ai.with_blunders(targets, open, random);
        Ok(targets.pick(random).first())
    }

    #[inline(always)]
    pub fn finish(&mut self, chart: &Chart<N>) {
        if let Mind::Custom { shooter, .. } = &mut self.mind {
            shooter.game_over(&View::of(chart));
        }
    }

    /// A custom shooter's shots so far. A built-in one's follow from the seed, and are not kept.
    pub fn moves(&self) -> &[Cell] {
        match &self.mind {
            Mind::Custom { moves, .. } => moves,
            _ => &[],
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
