//! Learns the weights of `grand-admiral@2` for one rule set, by an actor-critic policy gradient.

mod episode;
mod gradient;
mod whitening;

use rayon::prelude::*;

use self::episode::{Learner, Networks, Totals};
use self::gradient::Trainee;
use self::whitening::Whitening;
use super::to_bytes;
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};

/// A round's games are played in this many parts, each with a gradient of its own.
const PARTS: u64 = 4;
const GAMES_A_PART: u64 = 8;
/// The first rounds teach only the helpers, whose errors would mislead the policy.
const WARM_UP: u64 = 400;
/// These fall to nothing by the end of training.
const POLICY_RATE: f32 = 0.00016;
const HELPER_RATE: f32 = 0.0016;
/// At the start of training, and at its end.
const TEMPERATURES: [f32; 2] = [0.04, 0.02];
const DECAY: f32 = 0.2;
/// The result is a running mean of the weights, which evens out the noise of single steps.
const AVERAGING: f32 = 0.0005;
const ROUNDS_A_REPORT: u64 = 1000;

type Trainees = Networks<Trainee<32, 1>, Trainee<64, 1>, Trainee<32, 2>, Trainee<64, 2>>;

/// Trains from nothing, and gives the bytes of the rule set's weights. Now and then `report` is
/// handed a line on the games just played.
pub fn train(
    preset: &str,
    seed: u64,
    rounds: u64,
    mut report: impl FnMut(&str),
) -> Result<Vec<u8>, Problem> {
    let random = &mut Seed(seed).stream(Stream::Map);
    let mut trainees = Networks {
        policy: Trainee::new(random),
        value: Trainee::new(random),
        chance: Trainee::new(random),
        luck: Trainee::new(random),
    };
    let mut average = trainees.policy.network.clone();
    let mut learners: Vec<Learner> = (0..PARTS)
        .map(|_| Learner::new(preset))
        .collect::<Result<_, _>>()?;
    for round in 0..rounds {
        let left = 1.0 - round as f32 / rounds as f32;
        let temperature = TEMPERATURES[1] + left * (TEMPERATURES[0] - TEMPERATURES[1]);
        learners
            .iter_mut()
            .for_each(|it| it.temperature = Some(temperature));
        play_round(&mut learners, &trainees, Seed(seed).of_round(round))?;
        let Networks {
            policy,
            value,
            chance,
            luck,
        } = &mut trainees;
        let rate = HELPER_RATE * left;
        value.step(
            learners.iter_mut().map(|it| &mut it.gradient.value),
            rate / 2.0,
            0.0,
        );
        chance.step(
            learners.iter_mut().map(|it| &mut it.gradient.chance),
            rate / 2.0,
            DECAY,
        );
        luck.step(
            learners.iter_mut().map(|it| &mut it.gradient.luck),
            rate,
            0.0,
        );
        if round == WARM_UP.min(rounds / 2) {
            let spreads: Vec<_> = learners
                .iter_mut()
                .filter_map(|it| it.spread.take())
                .collect();
            policy.whitening = Some(Whitening::new(&spreads));
        }
        let rate = POLICY_RATE * left * f32::from(policy.whitening.is_some());
        policy.step(
            learners.iter_mut().map(|it| &mut it.gradient.policy),
            rate,
            DECAY,
        );
        for (mean, weight) in average.weights().zip(policy.network.weights()) {
            *mean += AVERAGING * (*weight - *mean);
        }
        if (round + 1) % ROUNDS_A_REPORT == 0 {
            report(&format!(
                "round {} of {rounds}: {}",
                round + 1,
                progress(&mut learners)
            ));
        }
    }
    let bytes = to_bytes(average.weights());
    trainees.policy.network = average;
    progress(&mut learners);
    learners.iter_mut().for_each(|it| it.temperature = None);
    for round in rounds..rounds + ROUNDS_A_REPORT.min(rounds) {
        play_round(&mut learners, &trainees, Seed(seed).of_round(round))?;
    }
    report(&format!("the result: {}", progress(&mut learners)));
    Ok(bytes)
}

fn play_round(learners: &mut [Learner], trainees: &Trainees, seed: Seed) -> Result<(), Problem> {
    let weights = Networks {
        policy: &*trainees.policy.network,
        value: &*trainees.value.network,
        chance: &*trainees.chance.network,
        luck: &*trainees.luck.network,
    };
    learners
        .par_iter_mut()
        .enumerate()
        .try_for_each(|(part, learner)| {
            let first = part as u64 * GAMES_A_PART;
            learner.play(
                &weights,
                (first..first + GAMES_A_PART).map(|game| seed.of_game(game)),
            )
        })
}

/// Of the games since the last call.
fn progress(learners: &mut [Learner]) -> String {
    let totals: Vec<Totals> = learners
        .iter_mut()
        .map(|it| std::mem::take(&mut it.totals))
        .collect();
    let sum = |figure: fn(&Totals) -> f64| totals.iter().map(figure).sum::<f64>();
    let (games, shots) = (sum(|it| it.games), sum(|it| it.shots));
    format!(
        "{:.2} shots, {:.3} without luck and trials; error {:.3}",
        shots / games,
        (shots - sum(|it| it.luck + it.regret)) / games,
        (sum(|it| it.squared_errors) / shots).sqrt()
    )
}

#[cfg(test)]
mod tests {
    use crate::base::layer::read_weights;
    use crate::naval::learning::Policy;

    #[test]
    fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
        let on = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| super::train("hasbro", seed, 1, |_| {}).unwrap())
        };
        let weights = on(1, 1);
        assert!(weights == on(3, 1) && weights != on(1, 2));
        assert!(read_weights(&weights, Policy::default().weights()).is_some());
    }
}
