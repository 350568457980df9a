//! A PCG32 in each lane, which gives the words that [`Random`](crate::base::rng::Random) gives.

use crate::base::rng::{GOLDEN_GAMMA, MIX_LAST_SHIFT, MIX_ROUNDS, Seed, Stream};
use crate::naval::simd::{Draws, Lanes};

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;

#[derive(Clone, Copy)]
pub(super) struct Streams<W> {
    pub state: W,
    pub increment: W,
}

impl<W: Lanes> Streams<W> {
    /// One stream of each of these games. Lanes beyond the seeds get some stream.
    #[inline(always)]
    pub fn new(seeds: &[Seed], stream: Stream) -> Self {
        let mut word = W::splat(0);
        match seeds.get(..W::LANES) {
            // A whole word's seeds are moved in one step.
            Some(seeds) => Self::fill(&mut word, seeds),
            None => Self::fill(&mut word, seeds),
        }
        let [start, sequence] = stream.offsets();
        let (start, sequence) = (
            mix(word.plus(W::splat(start))),
            mix(word.plus(W::splat(sequence))),
        );
        let increment = sequence << 1 | W::splat(1);
        let mut streams = Streams {
            state: start.plus(increment),
            increment,
        };
        streams.step();
        streams
    }

    #[inline(always)]
    fn fill(word: &mut W, seeds: &[Seed]) {
        for (lane, seed) in word.lanes_mut().iter_mut().zip(seeds) {
            *lane = seed.0;
        }
    }

    /// Writes the states that follow one draw and two.
    #[inline(always)]
    pub fn look_ahead(&self, states: &mut [W; 2]) {
        W::multiply_and_add_twice(&self.state, MULTIPLIER, &self.increment, states);
    }

    #[inline(always)]
    fn step(&mut self) {
        self.state = self.state.wrapping_times(MULTIPLIER).plus(self.increment);
    }
}

/// [`mix`](crate::base::rng::mix) in each lane.
#[inline(always)]
fn mix<W: Lanes>(word: W) -> W {
    let mut word = word.plus(W::splat(GOLDEN_GAMMA));
    for (shift, factor) in MIX_ROUNDS {
        word = (word ^ word >> shift).wrapping_times(factor);
    }
    word ^ word >> MIX_LAST_SHIFT
}

impl<W: Lanes> Draws<W> for Streams<W> {
    #[inline(always)]
    fn next(&mut self) -> W {
        let state = self.state;
        self.step();
        ((state >> 18 ^ state) >> 27).rotated(state >> 59)
    }
}
