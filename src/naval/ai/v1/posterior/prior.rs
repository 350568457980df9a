//! What a shooter expects of a placement: a weight for each spot of each length of ship.
//!
//! It is learnt from layouts that the placement draws from fixed seeds. A weight for each spot
//! can say where ships tend to lie, but not how they lie to one another.

use super::Posterior;
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};
use crate::naval::board::{Bitboard, Grid, LARGE, SMALL, SpotGrid, Spots};
use crate::naval::placement::{Placement, RunningPlacement};
use crate::naval::rules::{Layout, Rules, ShipClass, Symmetry};

/// The ships that are sampled on a 10x10 board; fewer on a larger, slower one.
const SAMPLED_SHIPS: usize = 100_000;
/// The seed of the sampled layouts: far from any that a user would type.
const SEED: Seed = Seed(0x9d1c_43a7_52be_f086);
/// Even a spot that was never used keeps this share of the mean weight.
const MIN_SHARE: f32 = 0.002;
const FITTING_ROUNDS: usize = 24;

/// By class and heading, the values of a [`Grid`].
#[derive(Debug)]
pub(crate) struct Prior(Vec<[Vec<f32>; 2]>);

impl Prior {
    /// How often the placement uses each spot.
    pub fn frequencies(placement: &Placement, rules: &Rules) -> Result<Prior, Problem> {
        match rules.is_small() {
            true => sample::<SMALL>(placement, rules),
            false => sample::<LARGE>(placement, rules),
        }
    }

    /// The weights that give these frequencies to ships that also keep out of each other's way.
    pub fn for_whole_fleets(&self, rules: &Rules) -> Prior {
        match rules.is_small() {
            true => self.fit::<SMALL>(rules),
            false => self.fit::<LARGE>(rules),
        }
    }

    pub fn of_class<const N: usize>(&self, class: usize) -> SpotGrid<N> {
        let mut grids = Grid::pair(0.0);
        for (grid, values) in grids.iter_mut().zip(&self.0[class]) {
            grid.values_mut().copy_from_slice(values);
        }
        grids
    }

    /// Scales each class so that its spots on an empty board weigh 1 on average.
    pub fn new<const N: usize>(classes: Vec<SpotGrid<N>>, rules: &Rules) -> Prior {
        let scaled = |(grids, class): (SpotGrid<N>, &ShipClass)| {
            let spots = Spots::within(rules.board::<N>(), class.length);
            let total: f32 = spots.each().map(|spot| spot.value_in(&grids)).sum();
            let mean = total / spots.len() as f32;
            grids.map(|grid| {
                grid.values()
                    .iter()
                    .map(|value| (value / mean).max(MIN_SHARE))
                    .collect()
            })
        };
        Prior(
            classes
                .into_iter()
                .zip(rules.classes())
                .map(scaled)
                .collect(),
        )
    }

    fn fit<const N: usize>(&self, rules: &Rules) -> Prior {
        let mut posterior = Posterior::<N>::new(rules, Some(self), 0);
        for _ in 0..FITTING_ROUNDS {
            posterior.beliefs.update_all(&mut posterior.classes);
            for (index, (class, wanted)) in posterior.classes.iter_mut().zip(&self.0).enumerate() {
                let scale = class.clear.len() as f32 * posterior.beliefs.share(index);
                for heading in 0..2 {
                    let found = class.untouched[heading].values().iter();
                    let priors = class.prior[heading].values_mut().iter_mut();
                    for ((prior, &found), wanted) in priors.zip(found).zip(&wanted[heading]) {
                        if found > 0.0 {
                            // Half a step, as all the weights move at once.
                            *prior *= (wanted / (found * scale)).sqrt().clamp(0.5, 2.0);
                        }
                    }
                }
            }
        }
        let priors = posterior.classes.into_iter().map(|it| it.prior);
        Prior::new(priors.collect(), rules)
    }
}

fn sample<const N: usize>(placement: &Placement, rules: &Rules) -> Result<Prior, Problem> {
    let mut counts = vec![Grid::<N>::pair(0.0); rules.classes().len()];
    let (mut placer, mut layout) = (
        RunningPlacement::<N>::new(placement, rules),
        Layout::default(),
    );
    for game in 0..(SAMPLED_SHIPS * SMALL / N / rules.fleet().len()) as u64 {
        let random = &mut SEED.of_game(game).stream(Stream::Placement(Side::B));
        placer.place(random, &mut layout)?;
        let by_length = layout
            .ships()
            .chunk_by(|one, other| one.length == other.length);
        for (ships, counts) in by_length.zip(&mut counts) {
            // Every built-in placement treats the board's mirror images alike.
            for (symmetry, &ship) in
                Symmetry::all(rules).flat_map(|way| ships.iter().map(move |ship| (way, ship)))
            {
                let image = symmetry.apply(ship, rules);
                counts[image.heading as usize].add_on(Bitboard::of_cell(image.bow), 1.0);
            }
        }
    }
    Ok(Prior::new(counts, rules))
}
