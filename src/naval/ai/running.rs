//! An AI in the plain loop.

use super::adaptive::Adaptive;
use super::v1::posterior::Posterior;
use super::v1::{Density, GrandAdmiral, Simple, SimpleInput, WeightedDensity};
use super::v2::LearntAdmiral;
use super::{Ai, Method, Shooter, inferred};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Cell};
use crate::naval::game::{Debrief, Knowledge, Seat, View};
use crate::naval::rules::Rules;
use crate::naval::simd::cpu;

/// An AI at work, with the buffers that it needs.
pub(crate) struct RunningAi<'a, const N: usize> {
    ai: &'a Ai,
    engine: Engine<N>,
    /// Whether it must work out for itself which ships have sunk.
    infers_sinkings: bool,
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
    LearntAdmiral(Box<LearntAdmiral<N>>),
    Adaptive(Box<Adaptive<N>>),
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
            Method::LearntAdmiral(preparation) => {
                Engine::LearntAdmiral(Box::new(LearntAdmiral::new(rules, preparation)))
            }
            Method::Adaptive(preparation, habits) => {
                Engine::Adaptive(Box::new(Adaptive::new(rules, preparation, habits)))
            }
            Method::Custom(factory, blunder) => Engine::Custom(factory(*blunder)),
        };
        let can_infer = !matches!(
            ai.method,
            Method::Custom(..) | Method::Simple(Simple::Random)
        );
        RunningAi {
            ai,
            engine,
            infers_sinkings: can_infer && !rules.announces_sinkings(),
        }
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
            Engine::LearntAdmiral(admiral) => admiral.reset(),
            Engine::Adaptive(adaptive) => adaptive.admiral.reset(),
        }
    }

    /// Chooses a cell. Only a custom shooter can fail, or choose one that is not open.
    #[inline(always)]
    pub fn aim(&mut self, known: &Knowledge<N>, random: &mut Random) -> Result<Cell, Problem> {
        if self.infers_sinkings {
            return Ok(self.salvo(known, 1, random)?[0]);
        }
        if let Engine::Custom(shooter) = &mut self.engine {
            return shooter.shoot(&View::of(known), random);
        }
        let targets = self.engine.targets(known, random);
        let targets = self.ai.with_blunders(targets, known.open, random);
        Ok(targets.pick_cell(random))
    }

    /// Chooses so many of the open cells. Each leaves out what those before it will find.
    #[inline(never)]
    pub fn salvo(
        &mut self,
        told: &Knowledge<N>,
        shots: usize,
        random: &mut Random,
    ) -> Result<Vec<Cell>, Problem> {
        if let Engine::Custom(shooter) = &mut self.engine {
            return shooter.salvo(&View::of(told), shots, random);
        }
        let (mut known, mut unnamed) = (told.clone(), told.open);
        let weighs_fleets = self.engine.posterior().is_some();
        if self.infers_sinkings && !(weighs_fleets && told.rules.touching()) {
            inferred::take_closed_runs_as_sunk(&mut known);
        }
        let follows_lines = matches!(
            self.ai.method,
            Method::Simple(Simple::Admiral) | Method::Density | Method::WeightedDensity(_)
        );
        if shots > 1 && follows_lines {
            known.open -= inferred::unpromising(&known);
        }
        let mut cells = Vec::with_capacity(shots);
        cpu::accelerated(
            #[inline(always)]
            || {
                while cells.len() < shots {
                    known.open = known.open.or_else(unnamed);
                    let targets = match cells.is_empty() || !weighs_fleets {
                        true => self.engine.targets(&known, random),
                        false => self.engine.further_targets(&known).or_else(known.open),
                    };
                    let cell = self.ai.with_blunders(targets, unnamed, random).pick(random);
                    (known.open, unnamed) = (known.open - cell, unnamed - cell);
                    self.engine
                        .posterior()
                        .into_iter()
                        .for_each(|it| it.discount(cell));
                    cells.push(cell.first());
                }
            },
        );
        Ok(cells)
    }

    #[inline(always)]
    pub fn finish(&mut self, known: &Knowledge<N>) {
        match &mut self.engine {
            Engine::Custom(shooter) => shooter.game_over(&View::of(known)),
            Engine::Adaptive(adaptive) => adaptive.learn(known),
            _ => {}
        }
    }

    pub fn take_seat(&mut self, seat: Seat) {
        match &mut self.engine {
            Engine::Custom(shooter) => shooter.take_seat(seat),
            Engine::Adaptive(adaptive) => adaptive.remembers = seat.series.is_some(),
            _ => {}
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

impl<const N: usize> Engine<N> {
    /// The cells that it likes best.
    #[inline(always)]
    fn targets(&mut self, known: &Knowledge<N>, random: &mut Random) -> Bitboard<N> {
        let (open, wounded) = (known.open, known.wounded);
        match self {
            Engine::Simple { rule, colour, .. } => {
                let colour = if known.has_long_ship() {
                    *colour
                } else {
                    Bitboard::EMPTY
                };
                rule.targets(
                    SimpleInput {
                        open,
                        wounded,
                        colour,
                    },
                    random,
                )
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
            Engine::LearntAdmiral(admiral) => admiral.targets(known, random),
            Engine::Adaptive(adaptive) => adaptive.targets(known, random),
            Engine::Custom(_) => unreachable!("a custom shooter names its own cell"),
        }
    }

    /// The same for a later shot of a salvo, from its posterior as that stands.
    fn further_targets(&mut self, known: &Knowledge<N>) -> Bitboard<N> {
        match self.admiral() {
            Some(admiral) => admiral.further_targets(known),
            None => self
                .posterior()
                .map_or(known.open, |it| it.likeliest(known.open)),
        }
    }

    fn admiral(&mut self) -> Option<&mut GrandAdmiral<N>> {
        match self {
            Engine::GrandAdmiral(admiral) => Some(admiral),
            Engine::LearntAdmiral(admiral) => Some(&mut admiral.first),
            Engine::Adaptive(adaptive) => Some(&mut adaptive.admiral.first),
            _ => None,
        }
    }

    fn posterior(&mut self) -> Option<&mut Posterior<N>> {
        match self {
            Engine::Bayes(posterior) => Some(posterior),
            _ => self.admiral().map(|it| &mut it.posterior),
        }
    }
}
