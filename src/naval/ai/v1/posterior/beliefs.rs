//! Where the ships are if none is wounded, estimated by loopy belief propagation.
//!
//! A message from one ship to another gives, for every spot, the chance that the sender is out of
//! that spot's way. The sender computes it from its own chances, with the receiver's message
//! divided out. A spot's weight is the product of all the messages to its ship. That is exact for
//! two ships and close for more, and unlike a sample it has no noise. A shot changes little, so
//! only one class of ships sends after each shot, in turn, and all send after a sinking.

use super::ClassState;
use crate::naval::board::{Grid, Heading, SpotGrid, at_least, offsets};
use crate::naval::rules::Rules;

/// Messages are divisors, so none may be zero.
const MIN_MESSAGE: f32 = 1e-4;
/// Keeps a product that underflows from ruling a spot out.
const MIN_WEIGHT: f32 = 1e-15;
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
    /// By receiving class, then by sending class.
    messages: Vec<Vec<SpotGrid<N>>>,
    opening: Vec<Vec<SpotGrid<N>>>,
    next_sender: usize,
    /// For each class, the weight of every spot, clear or not.
    weights: Vec<SpotGrid<N>>,
    /// For each class, one over the weight of its clear spots together.
    shares: Vec<f32>,
    cavity: SpotGrid<N>,
    scratch: Grid<N>,
}

impl<const N: usize> Beliefs<N> {
    /// `classes` are those of an empty board.
    pub fn new(rules: &Rules, classes: &mut [ClassState<N>]) -> Self {
        let count = classes.len();
        let mut beliefs = Beliefs {
            reach: u8::from(!rules.touching()),
            messages: vec![vec![Grid::pair(1.0); count]; count],
            opening: Vec::new(),
            next_sender: 0,
            weights: vec![Grid::pair(1.0); count],
            shares: vec![0.0; count],
            cavity: Grid::pair(0.0),
            scratch: Grid::filled(0.0),
        };
        for _ in 0..OPENING_ROUNDS {
            beliefs.update_all(classes);
        }
        beliefs.opening = beliefs.messages.clone();
        beliefs
    }

    pub fn reset(&mut self) {
        let opening = self.opening.iter().flatten().flatten();
        for (message, opening) in self.messages.iter_mut().flatten().flatten().zip(opening) {
            message.values_mut().copy_from_slice(opening.values());
        }
        self.next_sender = 0;
    }

    /// Has every class send its messages.
    pub fn update_all(&mut self, classes: &mut [ClassState<N>]) {
        self.update(classes, true);
    }

    /// Leaves in `untouched` the weights of each class's clear spots.
    #[inline(always)]
    pub fn update(&mut self, classes: &mut [ClassState<N>], all_send: bool) {
        let count = classes.len();
        let mut senders = if all_send { count } else { 1 };
        // The sender comes first, so that the others are weighed by its messages. If all send, all
        // are weighed again.
        for step in 0..2 * count {
            let index = (self.next_sender + step) % count;
            if classes[index].afloat > 0 && (step < count || all_send) {
                self.weigh(classes, index);
                if senders > 0 && step < count {
                    senders -= 1;
                    for receiver in 0..count {
                        if classes[receiver].afloat > u16::from(receiver == index) {
                            self.send(classes, index, receiver);
                        }
                    }
                }
            }
        }
        let mut later = (1..=count).map(|step| (self.next_sender + step) % count);
        self.next_sender = later.find(|&index| classes[index].afloat > 0).unwrap_or(0);
    }

    /// What turns a class's weights into one ship's chances.
    #[inline(always)]
    pub fn share(&self, index: usize) -> f32 {
        self.shares[index]
    }

    /// The odds of one of a class's ships being on this spot, against its being on a clear one.
    #[inline(always)]
    pub fn odds(&self, index: usize, heading: Heading, at: usize) -> f32 {
        self.weights[index][heading as usize].values()[at] * self.shares[index]
    }

    #[inline(always)]
    fn weigh(&mut self, classes: &mut [ClassState<N>], index: usize) {
        let mut room = 0.0;
        for &heading in Heading::of_length(classes[index].length) {
            let way = heading as usize;
            let weights = &mut self.weights[index][way];
            let incoming = self.messages[index].iter().zip(classes.iter()).enumerate();
            let factors = incoming.map(|(other, (message, sender))| {
                (&message[way], sender.afloat - u16::from(other == index))
            });
            weights.set_product(&classes[index].prior[way], factors.clone(), MIN_WEIGHT);
            if self.reach > 0 {
                let clash = CLASH / (f32::from(classes[index].length) + CLASH_LENGTH);
                weights.discount_clashes(factors, clash);
            }
            let class = &mut classes[index];
            class.untouched[way].set_masked(weights, class.clear.along(heading));
            room += class.untouched[way].total();
        }
        self.shares[index] = 1.0 / if room > 0.0 { room } else { NO_ROOM };
    }

    #[inline(always)]
    fn send(&mut self, classes: &[ClassState<N>], sender: usize, receiver: usize) {
        let (from, to) = (&classes[sender], &classes[receiver]);
        let mut total = 0.0;
        for &heading in Heading::of_length(from.length) {
            let way = heading as usize;
            let incoming = &self.messages[sender][receiver][way];
            self.cavity[way]
                .set_merged(&from.untouched[way], incoming, |own, message| own / message);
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
            message.update(|in_the_way| at_least(1.0 - in_the_way * share, MIN_MESSAGE));
        }
    }
}
