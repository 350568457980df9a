//! A PCG32 in each lane, which gives the words that [`Random`](crate::base::rng::Random) gives.

use crate::base::rng::{Seed, Stream};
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
        let (mut start, mut sequence) = (W::splat(0), W::splat(0));
        for (lane, seed) in seeds.iter().take(W::LANES).enumerate() {
            (start.lanes_mut()[lane], sequence.lanes_mut()[lane]) = seed.stream_key(stream);
        }
        let increment = sequence << 1 | W::splat(1);
        let mut streams = Streams {
            state: start.plus(increment),
            increment,
        };
        streams.step();
        streams
    }

    #[inline(always)]
    fn step(&mut self) {
        self.state = self.state.wrapping_times(MULTIPLIER).plus(self.increment);
    }
}

impl<W: Lanes> Draws<W> for Streams<W> {
    #[inline(always)]
    fn next(&mut self) -> W {
        let state = self.state;
        self.step();
        ((state >> 18 ^ state) >> 27).rotated(state >> 59)
    }
}
