//! Plays games with shots drawn from the policy, and works out what each shot was worth.
//!
//! A game's misses vary by 9 with the fleet, while two good shots differ by a few hundredths. So
//! the luck of each shot, which is how far its answer was from the expected one times what that
//! answer is worth, is taken out of the misses. That leaves their mean as it was.

use arrayvec::ArrayVec;

use super::gradient::add_position;
use super::whitening::Spread;
use crate::base::cpu::accelerated;
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::ShotResult;
use crate::naval::learning::{Activations, Network, Policy, Practice, SHORTLIST, Shortlist};
use crate::training::uniform;

/// How far a shot is blamed for what went wrong one shot later: where ships may not touch, and
/// where they may. In the first case the cost of a miss beside a ship shows only when that sinks.
const TRACES: [f32; 2] = [0.96, 0.85];

/// Cells that are drawn more rarely than this are left out of the gradient's baseline.
const LEAST_PULL: f32 = 0.01;
/// Misses for each unit of the value network's output.
const VALUE_SCALE: f32 = 4.0;
/// The cells of a shortlist, beside the chosen one, on which the chance of a hit is learnt.
const CHECKED_CELLS: usize = 3;

/// The policy and its three helpers, or a gradient of each.
pub struct Networks<P, V, C, L> {
    pub policy: P,
    /// The misses still to come.
    pub value: V,
    /// What the posterior's chances of a hit, and of a hit's being a sinking, are off by, in log odds.
    pub chance: C,
    /// The misses that a hit adds, and that a sinking adds to those.
    pub luck: L,
}

pub type Weights<'a> =
    Networks<&'a Policy, &'a Network<64, 1>, &'a Network<32, 2>, &'a Network<64, 2>>;
pub type Gradient = Networks<Policy, Network<64, 1>, Network<32, 2>, Network<64, 2>>;

/// Sums over some games.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub games: f64,
    pub shots: f64,
    pub luck: f64,
    pub squared_errors: f64,
    pub regret: f64,
}

struct Step {
    shortlist: Shortlist,
    ratings: ArrayVec<Activations<32, 1>, SHORTLIST>,
    /// The chance of drawing each candidate.
    draws: ArrayVec<f32, SHORTLIST>,
    /// The misses that the chosen one is thought to cost, against the best.
    regret: f32,
    chosen: usize,
    is_miss: bool,
    /// How far the answer was from the expected one: as a hit, and as a sinking.
    surprise: [f32; 2],
}

pub struct Learner {
    practice: Practice,
    steps: Vec<Step>,
    pub gradient: Box<Gradient>,
    pub totals: Totals,
    /// A cell that is thought to cost this many misses more than the best is drawn an eighth as often.
    /// Without a temperature it plays as the AI does.
    pub temperature: Option<f32>,
    /// Of the cells that it chose, while that is wanted.
    pub spread: Option<Spread>,
}

impl Learner {
    pub fn new(preset: &str) -> Result<Learner, Problem> {
        Ok(Learner {
            practice: Practice::new(preset)?,
            steps: Vec::new(),
            gradient: no_gradient(),
            totals: Totals::default(),
            temperature: None,
            spread: Some(Spread::default()),
        })
    }

    pub fn play(
        &mut self,
        weights: &Weights,
        seeds: impl Iterator<Item = Seed>,
    ) -> Result<(), Problem> {
        self.gradient = no_gradient();
        for seed in seeds {
            let random = &mut seed.stream(Stream::Dice);
            self.practice.start(seed)?;
            while let Some(shortlist) = self.practice.shortlist(random).cloned() {
                let step = accelerated(
                    #[inline(always)]
                    || self.shoot(weights, shortlist, random),
                )?;
                self.steps.push(step);
            }
            self.totals.games += 1.0;
            self.totals.shots += self.steps.len() as f64;
            accelerated(
                #[inline(always)]
                || self.learn(weights),
            );
            self.steps.clear();
        }
        Ok(())
    }

    #[inline(always)]
    fn shoot(
        &mut self,
        weights: &Weights,
        shortlist: Shortlist,
        random: &mut Random,
    ) -> Result<Step, Problem> {
        let (context, candidates) = (
            weights.policy.read(&shortlist.context),
            &shortlist.candidates,
        );
        let (mut ratings, mut gains) = (ArrayVec::new(), ArrayVec::<f32, SHORTLIST>::new());
        for candidate in candidates {
            let rating = weights.policy.rate(&context, &candidate.features);
            gains.push(candidate.gain(rating.outputs[0]));
            ratings.push(rating);
        }
        let best = gains.iter().copied().fold(f32::MIN, f32::max);
        let weigh = |gain: &f32| {
            let odds = 1.0 / (1.0 + (best - gain) / self.temperature.unwrap_or(1.0));
            odds * odds * odds
        };
        let mut draws: ArrayVec<f32, SHORTLIST> = gains.iter().map(weigh).collect();
        let total: f32 = draws.iter().sum();
        draws.iter_mut().for_each(|it| *it /= total);
        let mut mark = uniform(random);
        let chosen = draws.iter().position(|chance| {
            mark -= chance;
            mark < 0.0
        });
        let chosen = if self.temperature.is_some() {
            chosen.unwrap_or(0)
        } else {
            self.practice.choose(&gains)
        };
        let chances = self.correct_chances(weights, &shortlist, chosen, random);
        let result = self.practice.shoot(candidates[chosen].cell)?;
        Ok(Step {
            surprise: surprise(result, chances),
            is_miss: result == ShotResult::Miss,
            shortlist,
            ratings,
            draws,
            regret: f32::from(self.temperature.is_some()) * (best - gains[chosen]),
            chosen,
        })
    }

    /// The chances for the chosen cell. The posterior is only an estimate, and the policy
    /// would otherwise seek out the cells that it overrates.
    #[inline(always)]
    fn correct_chances(
        &mut self,
        weights: &Weights,
        shortlist: &Shortlist,
        chosen: usize,
        random: &mut Random,
    ) -> [f32; 2] {
        let context = weights.chance.read(&shortlist.context);
        let mut checked = ArrayVec::<_, { CHECKED_CELLS + 1 }>::new();
        let count = shortlist.candidates.len().min(SHORTLIST / 2) as u32;
        let others = [(); CHECKED_CELLS].map(|()| random.below(count) as usize);
        for index in [chosen].into_iter().chain(others) {
            let candidate = &shortlist.candidates[index];
            let rating = weights.chance.rate(&context, &candidate.features);
            let [hits, sinks] = candidate.chances;
            let corrected = |estimate: f32, output: usize| {
                let estimate = estimate.clamp(0.0, 1.0);
                let raised = estimate * libm::expf((0.1 * rating.outputs[output]).clamp(-5.0, 5.0));
                raised / (raised + 1.0 - estimate)
            };
            let chances = [corrected(hits, 0), corrected(sinks / hits.max(1e-6), 1)];
            checked.push((candidate, rating, chances));
        }
        let slopes = checked.iter().map(|(candidate, rating, chances)| {
            (
                &candidate.features,
                rating,
                surprise(self.practice.peek(candidate.cell), *chances),
            )
        });
        add_position(
            (weights.chance, &mut self.gradient.chance),
            &shortlist.context,
            slopes,
        );
        checked[0].2
    }

    /// Goes through the game from its end.
    #[inline(always)]
    fn learn(&mut self, weights: &Weights) {
        let (gradient, totals) = (&mut *self.gradient, &mut self.totals);
        let trace = TRACES[usize::from(self.practice.rules().touching())];
        let (mut next_value, mut excess) = (0.0, 0.0);
        for step in self.steps.iter().rev() {
            let Shortlist {
                context,
                candidates,
            } = &step.shortlist;
            let (first, chosen) = (&candidates[0].features, &candidates[step.chosen].features);
            if let Some(spread) = &mut self.spread {
                spread.add(chosen);
            }
            let value = weights.value.rate(&weights.value.read(context), first);
            let worth = weights.luck.rate(&weights.luck.read(context), chosen);
            let luck =
                step.surprise[0] * (worth.outputs[0] - 1.0) + step.surprise[1] * worth.outputs[1];
            let expected = VALUE_SCALE * value.outputs[0];
            // The misses from here on, beyond those that were expected.
            excess = f32::from(step.is_miss) - luck - step.regret + next_value - expected
                + trace * excess;
            next_value = expected;
            add_position(
                (weights.value, &mut gradient.value),
                context,
                [(first, &value, [excess])],
            );
            let slopes = step.surprise.map(|it| it * excess);
            add_position(
                (weights.luck, &mut gradient.luck),
                context,
                [(chosen, &worth, slopes)],
            );

            let slopes = step.draws.iter().enumerate().filter_map(|(index, chance)| {
                let pull = f32::from(index == step.chosen) - chance;
                let slope = -excess * pull;
                (pull.abs() > LEAST_PULL).then_some((
                    &candidates[index].features,
                    &step.ratings[index],
                    [slope],
                ))
            });
            add_position((weights.policy, &mut gradient.policy), context, slopes);
            totals.luck += f64::from(luck);
            totals.squared_errors += f64::from(excess * excess);
            totals.regret += f64::from(step.regret);
        }
    }
}

#[inline(always)]
fn surprise(result: ShotResult, [hits, sinks_if_hit]: [f32; 2]) -> [f32; 2] {
    let hit = f32::from(result != ShotResult::Miss);
    [
        hit - hits,
        f32::from(result == ShotResult::Sunk) - hit * sinks_if_hit,
    ]
}

fn no_gradient() -> Box<Gradient> {
    Box::new(Networks {
        policy: Network::default(),
        value: Network::default(),
        chance: Network::default(),
        luck: Network::default(),
    })
}
