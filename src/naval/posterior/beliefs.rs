//! Where the ships are if none is wounded, estimated by belief propagation.
//!
//! Each ship tells each other one, for every spot, the chance that it is out of that spot's way.
//! It works that out from its own chances, leaving aside what the other told it. A spot's weight
//! is the product of what all the other ships say. That is exact for two ships and close for more,
//! and unlike a sample it has no noise. A shot changes little, so the squadrons take turns to
//! speak, one for each shot, and all speak only after a sinking.

use super::Squadron;
use crate::naval::field::{Field, SpotField, at_least, offsets};
use crate::naval::rules::Rules;
use crate::naval::ship::Heading;

/// No message rules a spot out, since it is divided by.
const LEAST_MESSAGE: f32 = 1e-4;
/// Nor does a product that underflows.
const LEAST_WEIGHT: f32 = 1e-15;
/// Stands for the weight of no clear spot at all, so that such a ship is taken to be wounded.
const NO_ROOM: f32 = 1e-9;
/// Where ships may not touch, two that are both in a spot's way would mostly be in each other's,
/// which a plain product overlooks. The correction, by the spot's length, was fitted to the exact
/// chances of the classic fleet.
const CLASH: f32 = 5.6;
const CLASH_LENGTH: f32 = 4.0;
/// Rounds of messages on the empty board.
const OPENING_ROUNDS: usize = 4;

pub(super) struct Beliefs<const N: usize> {
    /// How far a ship keeps others away.
    reach: u8,
    /// By receiving squadron, then by sending squadron.
    messages: Vec<Vec<SpotField<N>>>,
    opening: Vec<Vec<SpotField<N>>>,
    speaker: usize,
    /// For each squadron, the weight of every spot, clear or not.
    weights: Vec<SpotField<N>>,
    /// For each squadron, one over the weight of its clear spots together.
    shares: Vec<f32>,
    cavity: SpotField<N>,
    scratch: Field<N>,
}

impl<const N: usize> Beliefs<N> {
    /// `squadrons` are those of an empty board.
    pub fn new(rules: &Rules, squadrons: &mut [Squadron<N>]) -> Self {
        let count = squadrons.len();
        let mut beliefs = Beliefs {
            reach: u8::from(!rules.touching()),
            messages: vec![vec![Field::pair(1.0); count]; count],
            opening: Vec::new(),
            speaker: 0,
            weights: vec![Field::pair(1.0); count],
            shares: vec![0.0; count],
            cavity: Field::pair(0.0),
            scratch: Field::filled(0.0),
        };
        for _ in 0..OPENING_ROUNDS {
            beliefs.confer(squadrons);
        }
        beliefs.opening = beliefs.messages.clone();
        beliefs
    }

    pub fn reset(&mut self) {
        let opening = self.opening.iter().flatten().flatten();
        for (message, opening) in self.messages.iter_mut().flatten().flatten().zip(opening) {
            message.values_mut().copy_from_slice(opening.values());
        }
        self.speaker = 0;
    }

    /// Has all the squadrons speak.
    pub fn confer(&mut self, squadrons: &mut [Squadron<N>]) {
        self.update(squadrons, true);
    }

    /// Leaves in `untouched` the weights of each squadron's clear spots.
    #[inline(always)]
    pub fn update(&mut self, squadrons: &mut [Squadron<N>], all_speak: bool) {
        let count = squadrons.len();
        let mut speakers = if all_speak { count } else { 1 };
        // The speaker comes first, so that the others are weighed by what it says. If all speak,
        // all are weighed again.
        for step in 0..2 * count {
            let index = (self.speaker + step) % count;
            if squadrons[index].afloat > 0 && (step < count || all_speak) {
                self.weigh(squadrons, index);
                if speakers > 0 && step < count {
                    speakers -= 1;
                    for receiver in 0..count {
                        if squadrons[receiver].afloat > u16::from(receiver == index) {
                            self.send(squadrons, index, receiver);
                        }
                    }
                }
            }
        }
        let mut later = (1..=count).map(|step| (self.speaker + step) % count);
        self.speaker = later
            .find(|&index| squadrons[index].afloat > 0)
            .unwrap_or(0);
    }

    /// What turns a squadron's weights into one ship's chances.
    #[inline(always)]
    pub fn share(&self, index: usize) -> f32 {
        self.shares[index]
    }

    /// The odds of one of a squadron's ships being on this spot, against its being on a clear one.
    #[inline(always)]
    pub fn odds(&self, index: usize, heading: Heading, place: usize) -> f32 {
        self.weights[index][heading as usize].values()[place] * self.shares[index]
    }

    #[inline(always)]
    fn weigh(&mut self, squadrons: &mut [Squadron<N>], index: usize) {
        let mut room = 0.0;
        for &heading in Heading::of_length(squadrons[index].length) {
            let way = heading as usize;
            let weights = &mut self.weights[index][way];
            let told = self.messages[index]
                .iter()
                .zip(squadrons.iter())
                .enumerate();
            let factors = told.map(|(other, (message, sender))| {
                (&message[way], sender.afloat - u16::from(other == index))
            });
            weights.set_product(&squadrons[index].favour[way], factors.clone(), LEAST_WEIGHT);
            if self.reach > 0 {
                let clash = CLASH / (f32::from(squadrons[index].length) + CLASH_LENGTH);
                weights.discount_clashes(factors, clash);
            }
            let squadron = &mut squadrons[index];
            squadron.untouched[way].set_masked(weights, squadron.clear.along(heading));
            room += squadron.untouched[way].total();
        }
        self.shares[index] = 1.0 / if room > 0.0 { room } else { NO_ROOM };
    }

    #[inline(always)]
    fn send(&mut self, squadrons: &[Squadron<N>], sender: usize, receiver: usize) {
        let (from, to) = (&squadrons[sender], &squadrons[receiver]);
        let mut total = 0.0;
        for &heading in Heading::of_length(from.length) {
            let way = heading as usize;
            let told = &self.messages[sender][receiver][way];
            self.cavity[way].set_merged(&from.untouched[way], told, |own, told| own / told);
            total += self.cavity[way].total();
        }
        let share = 1.0 / total.max(f32::MIN_POSITIVE);
        for &heading in Heading::of_length(to.length) {
            let message = &mut self.messages[receiver][sender][heading as usize];
            message.clear();
            for &other in Heading::of_length(from.length) {
                let near = offsets(
                    heading.extent(to.length),
                    other.extent(from.length),
                    self.reach,
                );
                message.add_box(&self.cavity[other as usize], &near, &mut self.scratch);
            }
            message.update(|in_the_way| at_least(1.0 - in_the_way * share, LEAST_MESSAGE));
        }
    }
}
