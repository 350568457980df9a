//! Learns the weights of the built-in networks. The same seed and number of rounds give the same
//! weights on any number of threads.

mod adam;
mod layers;
pub mod mech;
pub mod naval;

use crate::base::layer::SCALE;
use crate::base::rng::Random;

fn to_bytes<'a>(weights: impl Iterator<Item = &'a mut f32>) -> Vec<u8> {
    let stored = weights.map(|weight| (*weight * SCALE).round() as i16);
    stored.flat_map(i16::to_le_bytes).collect()
}

/// Strictly between 0 and 1.
fn uniform(random: &mut Random) -> f32 {
    ((random.word() >> 9) as f32 + 0.5) / (1 << 23) as f32
}
