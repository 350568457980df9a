//! An AI in the plain loop.

use super::v1::posterior::Posterior;
use super::v1::{Density, GrandAdmiral, Simple, SimpleInput, WeightedDensity};
use super::{Ai, Method, Shooter};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Cell};
use crate::naval::game::{Debrief, Knowledge, Seat, View};
use crate::naval::rules::Rules;
use crate::naval::simd::{cpu, mask};

/// An AI at work, with the buffers that it needs.
pub(crate) struct RunningAi<'a, const N: usize> {
    ai: &'a Ai,
    engine: Engine<N>,
}

enum Engine<const N: usize> {
    Simple {
        rule: Simple,
        chequer: Bitboard<N>,
        colour: Bitboard<N>,
    },
    Density(Density<N, u64>),
    WeightedDensity(Box<WeightedDensity<N>>),
    Bayes(Box<Posterior<N>>),
    GrandAdmiral(Box<GrandAdmiral<N>>),
    Custom(Box<dyn Shooter>),
}

impl<'a, const N: usize> RunningAi<'a, N> {
    pub fn new(ai: &'a Ai, rules: &Rules) -> Self {
        let engine = match &ai.method {
            &Method::Simple(rule) => Engine::Simple {
                rule,
                chequer: Bitboard::chequer(),
                colour: Bitboard::EMPTY,
            },
            Method::Density => Engine::Density(Density::new(rules)),
            Method::WeightedDensity(prior) => {
                Engine::WeightedDensity(Box::new(WeightedDensity::new(rules, prior)))
            }
            Method::Bayes(inference) => Engine::Bayes(Box::new(inference.posterior(rules))),
            Method::GrandAdmiral(inference) => {
                Engine::GrandAdmiral(Box::new(GrandAdmiral::new(rules, inference)))
            }
            Method::Custom(factory, blunder) => Engine::Custom(factory(*blunder)),
        };
        RunningAi { ai, engine }
    }

    /// Starts a game.
    #[inline(always)]
    pub fn reset(&mut self, random: &mut Random) {
        match &mut self.engine {
            Engine::Simple {
                rule,
                chequer,
                colour,
            } => *colour = rule.colour(*chequer, random),
            Engine::Density(_) | Engine::WeightedDensity(_) | Engine::Custom(_) => {}
            Engine::Bayes(posterior) => posterior.reset(),
            Engine::GrandAdmiral(admiral) => admiral.reset(),
        }
    }

    /// Chooses a cell. Only a custom shooter can fail, or choose one that is not open.
    #[inline(always)]
    pub fn aim(&mut self, known: &Knowledge<N>, random: &mut Random) -> Result<Cell, Problem> {
        let (open, wounded) = (known.open, known.wounded);
        let targets = match &mut self.engine {
            Engine::Simple { rule, colour, .. } => {
                let colour = colour.when(mask(known.has_long_ship()));
                let input = SimpleInput {
                    open,
                    wounded,
                    colour,
                };
                rule.targets(input, random)
            }
            Engine::Density(density) => cpu::accelerated(
                #[inline(always)]
                || {
                    density.count_afloat(known);
                    density.targets(open, wounded)
                },
            ),
            Engine::WeightedDensity(density) => density.targets(known),
            Engine::Bayes(posterior) => {
                posterior.update(known, random);
                posterior.likeliest(open)
            }
            Engine::GrandAdmiral(admiral) => admiral.targets(known, random),
            Engine::Custom(shooter) => return shooter.shoot(&View::of(known), random),
        };
        let targets = self.ai.with_blunders(targets, open, random);
        Ok(targets.pick(random).first())
    }

    #[inline(always)]
    pub fn finish(&mut self, known: &Knowledge<N>) {
        if let Engine::Custom(shooter) = &mut self.engine {
            shooter.game_over(&View::of(known));
        }
    }

    pub fn take_seat(&mut self, seat: Seat) {
        if let Engine::Custom(shooter) = &mut self.engine {
            shooter.take_seat(seat);
        }
    }

    #[inline(always)]
    pub fn learn(&mut self, game: &Debrief<'_>) {
        if let Engine::Custom(shooter) = &mut self.engine {
            shooter.learn(game);
        }
    }

    pub fn is_custom(&self) -> bool {
        matches!(self.engine, Engine::Custom(_))
    }
}
