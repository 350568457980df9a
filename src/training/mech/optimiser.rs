//! The weights that training starts from, and the steps that it takes.

use crate::base::layer::SCALE;
use crate::base::rng::Random;
use crate::mech::learning::network::Scorer;
use crate::mech::learning::weights::Networks;
use crate::mech::learning::{fire, move_features, move_order, shortlist, value};
use crate::training::adam::Adam;
use crate::training::layers::scatter;

/// It falls to nothing by the end of training.
const LEARNING_RATE: f32 = 0.0022;
/// What the layers take of that rate.
const CONTEXT_RATE: f32 = 0.3;
const FEATURE_RATE: f32 = 0.5;
const VALUE_RATE: f32 = 0.7;
/// Pulls each weight towards its start, so that those which the games say little of do not wander.
const DECAY: f32 = 0.06;

/// Random hidden layers, and the plain sense of `linear` for a start.
fn scorer<const F: usize, const Q: usize>(
    linear: &[(usize, f32)],
    random: &mut Random,
) -> Box<Scorer<F, Q>> {
    let mut scorer = Box::<Scorer<F, Q>>::default();
    scatter(&mut scorer.context, 0.3, random);
    scatter(&mut scorer.to_bias, 0.15, random);
    scatter(&mut scorer.features, 0.25, random);
    scorer.features.bias = scorer.features.bias.map(|weight| 0.3 * weight);
    for &(feature, weight) in linear {
        scorer.to_linear.bias[feature] = weight;
    }
    scorer
}

pub fn initial(random: &mut Random) -> Networks {
    use move_features::{ADVANCE, BLOW_DEALT, BLOW_TAKEN, DEALT, OPEN_TO_A_SHOVE, RISK, TAKEN};
    let mut moves = || {
        let linear = [
            (DEALT, 8.0),
            (TAKEN, -8.0),
            (BLOW_DEALT, 8.0),
            (BLOW_TAKEN, -8.0),
            (ADVANCE, 1.0),
            (RISK, -4.0),
            (OPEN_TO_A_SHOVE, -20.0),
        ];
        let mut scorer = scorer(&linear, random);
        for (term, weight) in [
            (shortlist::DEALT, 8.0),
            (shortlist::TAKEN, -8.0),
            (shortlist::DISTANCE, -1.0),
        ] {
            scorer.to_quick.bias[term] = weight;
        }
        scorer
    };
    let mut networks = Networks {
        moves: [moves(), moves()],
        fire: scorer(
            &[
                (fire::WORTH, 10.0),
                (fire::HEAT, -3.0),
                (fire::FAILURE, -8.0),
            ],
            random,
        ),
        move_order: scorer(
            &[(move_order::IS_DOWN, 3.0), (move_order::RANGE, 1.0)],
            random,
        ),
        value: Default::default(),
    };
    scatter(&mut networks.value.unit, 0.3, random);
    scatter(&mut networks.value.sides, 0.2, random);
    scatter(&mut networks.value.output, 0.04, random);
    let direct = &mut networks.value.direct.bias;
    (
        direct[value::DEALT],
        direct[value::TAKEN],
        direct[value::MOVES_NEXT],
    ) = (1.0, -1.0, -0.3);
    networks
}

/// A weight that is one of many in a sum moves less, since their errors add up.
fn rates() -> Networks {
    fn for_scorer<const F: usize, const Q: usize>(scorer: &mut Scorer<F, Q>) {
        scorer
            .weights()
            .into_iter()
            .flatten()
            .flatten()
            .for_each(|rate| *rate = CONTEXT_RATE);
        scorer
            .features
            .weights()
            .into_iter()
            .for_each(|rates| rates.fill(FEATURE_RATE));
        scorer.to_linear.bias.fill(4.0);
        scorer.to_quick.bias.fill(4.0);
    }
    let mut rates = Networks::default();
    rates.weights().for_each(|rate| *rate = VALUE_RATE);
    rates.moves.iter_mut().for_each(|it| for_scorer(it));
    for_scorer(&mut rates.fire);
    for_scorer(&mut rates.move_order);
    rates
}

pub struct Optimiser {
    /// Of each weight, beside the learning rate.
    rates: Networks,
    start: Networks,
    adam: Adam,
}

impl Optimiser {
    pub fn new(start: &Networks) -> Optimiser {
        let mut rates = rates();
        Optimiser {
            start: start.clone(),
            adam: Adam::new(rates.weights().count()),
            rates,
        }
    }

    /// Adds the gradients up in their order, and steps along the sum.
    pub fn step(
        &mut self,
        networks: &mut Networks,
        gradients: impl Iterator<Item = Networks>,
        progress: f32,
    ) {
        let mut total = Networks::default();
        for mut gradient in gradients {
            total
                .weights()
                .zip(gradient.weights())
                .for_each(|(sum, slope)| *sum += *slope);
        }

        let (rate, most) = (
            LEARNING_RATE * (1.0 - progress),
            f32::from(i16::MAX) / SCALE,
        );
        let slopes = total.weights().zip(self.rates.weights());
        let steps = self.adam.steps(slopes.map(|(slope, rate)| (*slope, *rate)));
        for ((weight, start), step) in networks.weights().zip(self.start.weights()).zip(steps) {
            *weight = (*weight + rate * (step - DECAY * (*weight - *start))).clamp(-most, most);
        }
    }
}
