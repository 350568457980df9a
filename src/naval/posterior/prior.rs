//! What a shooter expects of a placement: a weight for each spot of each length of ship.
//!
//! It is learnt from layouts that the placement draws from fixed seeds. A weight for each spot
//! can say where ships tend to lie, but not how they lie to one another.

use super::Posterior;
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::base::rng::Seed;
use crate::naval::bitboard::{Bitboard, LARGE, SMALL};
use crate::naval::field::{Field, SpotField};
use crate::naval::layout::{Layout, Symmetry};
use crate::naval::placement::{Deployer, Placement};
use crate::naval::rules::{Class, Rules};
use crate::naval::spots::Spots;

/// The ships that are watched being placed on a 10x10 board; fewer on a larger, slower one.
const WATCHED_SHIPS: usize = 100_000;
/// The seed of the watched layouts: far from any that a user would type.
const SEED: Seed = Seed(0x9d1c_43a7_52be_f086);
/// Even a spot that was never used keeps this share of the mean weight.
const DOUBT: f32 = 0.002;
const FITTING_ROUNDS: usize = 24;

/// By class and heading, the values of a [`Field`].
#[derive(Debug)]
pub(in crate::naval) struct Prior(Vec<[Vec<f32>; 2]>);

impl Prior {
    /// How often the placement uses each spot.
    pub fn frequencies(placement: &Placement, rules: &Rules) -> Result<Prior, Problem> {
        match rules.is_small() {
            true => watch::<SMALL>(placement, rules),
            false => watch::<LARGE>(placement, rules),
        }
    }

    /// The weights that give these frequencies to ships that also keep out of each other's way.
    pub fn for_whole_fleets(&self, rules: &Rules) -> Prior {
        match rules.is_small() {
            true => self.fit::<SMALL>(rules),
            false => self.fit::<LARGE>(rules),
        }
    }

    pub fn of_class<const N: usize>(&self, class: usize) -> SpotField<N> {
        let mut fields = Field::pair(0.0);
        for (field, values) in fields.iter_mut().zip(&self.0[class]) {
            field.values_mut().copy_from_slice(values);
        }
        fields
    }

    /// Scales each class so that its spots on an empty board weigh 1 on average.
    fn new<const N: usize>(classes: Vec<SpotField<N>>, rules: &Rules) -> Prior {
        let scaled = |(fields, class): (SpotField<N>, &Class)| {
            let spots = Spots::within(rules.board::<N>(), class.length);
            let total: f32 = spots.each().map(|spot| spot.value_in(&fields)).sum();
            let mean = total / spots.len() as f32;
            fields.map(|field| {
                field
                    .values()
                    .iter()
                    .map(|value| (value / mean).max(DOUBT))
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
            posterior.beliefs.confer(&mut posterior.squadrons);
            for (index, (squadron, wanted)) in
                posterior.squadrons.iter_mut().zip(&self.0).enumerate()
            {
                let scale = squadron.clear.len() as f32 * posterior.beliefs.share(index);
                for heading in 0..2 {
                    let found = squadron.untouched[heading].values().iter();
                    let favours = squadron.favour[heading].values_mut().iter_mut();
                    for ((favour, &found), wanted) in favours.zip(found).zip(&wanted[heading]) {
                        if found > 0.0 {
                            // Half a step, as all the weights move at once.
                            *favour *= (wanted / (found * scale)).sqrt().clamp(0.5, 2.0);
                        }
                    }
                }
            }
        }
        let favours = posterior.squadrons.into_iter().map(|it| it.favour);
        Prior::new(favours.collect(), rules)
    }
}

fn watch<const N: usize>(placement: &Placement, rules: &Rules) -> Result<Prior, Problem> {
    let mut counts = vec![Field::<N>::pair(0.0); rules.classes().len()];
    let (mut deployer, mut layout) = (Deployer::<N>::new(placement, rules), Layout::default());
    for game in 0..(WATCHED_SHIPS * SMALL / N / rules.fleet().len()) as u64 {
        deployer.deploy(SEED.of_game(game), Side::B, &mut layout)?;
        let squadrons = layout
            .ships()
            .chunk_by(|one, other| one.length == other.length);
        for (ships, counts) in squadrons.zip(&mut counts) {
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
