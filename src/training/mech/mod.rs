//! Learns the weights of `veteran@2` and `ace@2` from games between random forces.
//!
//! The method is an actor-critic policy gradient with generalised advantage estimation (Schulman
//! and others, 2015).

mod advantage;
mod designs;
mod episode;
mod gradient;
mod maps;
mod matchups;
mod optimiser;
mod reward;
mod vehicles;

use rayon::prelude::*;

use self::episode::{Learner, Outcomes};
use self::matchups::Stock;
use self::optimiser::Optimiser;
use super::{to_bytes, uniform};
use crate::base::rng::{Random, Seed, Stream};
use crate::mech::learning::weights::Networks;

/// A round's games are played in this many parts, each with a gradient of its own.
const PARTS: u64 = 4;
const MATCHUPS_A_PART: u64 = 16;
/// The result is a running mean of the weights, which evens out the noise of single steps.
const AVERAGING: f32 = 0.01;

/// Trains from nothing, and gives the bytes of `weights.bin`; or goes on from those with `mixed`
/// battles, and gives `mixed.bin`. Every hundred rounds, `report` is handed a line on the games just
/// played and the weights so far.
pub fn train(seed: u64, rounds: u64, mixed: bool, mut report: impl FnMut(&str, &[u8])) -> Vec<u8> {
    let mut random = Seed(seed).stream(Stream::Map);
    let mut networks = if mixed {
        Networks::trained(false).clone()
    } else {
        optimiser::initial(&mut random)
    };
    let mut stock = Stock::new(mixed, &mut random);
    let mut average = networks.clone();
    let (mut optimiser, mut outcomes) = (Optimiser::new(&networks), Outcomes::default());
    for round in 0..rounds {
        let progress = round as f32 / rounds as f32;
        let play = |part: u64| {
            let mut learner = Learner::new(&networks, progress);
            let mut random = Seed(seed).of_game(round * PARTS + part).stream(Stream::Map);
            for _ in 0..MATCHUPS_A_PART {
                // Runs of games on one map keep its tables in the CPU's cache.
                let map = round * PARTS + part;
                learner.play(&stock.matchup(map as usize, &mut random), &mut random);
            }
            learner.finish()
        };
        let parts: Vec<(Networks, Outcomes)> = (0..PARTS).into_par_iter().map(play).collect();
        let gradients = parts.into_iter().map(|(gradient, part)| {
            outcomes.add(&part);
            gradient
        });
        optimiser.step(&mut networks, gradients, progress);
        average
            .weights()
            .zip(networks.weights())
            .for_each(|(mean, weight)| *mean += AVERAGING * (*weight - *mean));
        stock.renew(round, &mut random);
        if (round + 1) % 100 == 0 {
            let line = format!(
                "round {} of {rounds}: {}",
                round + 1,
                std::mem::take(&mut outcomes)
            );
            report(&line, &to_bytes(average.weights()));
        }
    }
    to_bytes(average.weights())
}

fn pick<T: Clone>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len() as u32) as usize].clone()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
        let on = |threads, rounds, mixed| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| super::train(1, rounds, mixed, |_, _| {}))
        };
        // The stored weights are too coarse to show the first steps from weights that were stored.
        for (mixed, rounds) in [(false, 1), (true, 3)] {
            let weights = on(1, rounds, mixed);
            assert!(weights == on(3, rounds, mixed) && weights != on(1, 0, mixed));
            assert!(super::Networks::from_bytes(&weights).is_some());
        }
    }
}
