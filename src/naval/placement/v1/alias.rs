//! Walker's alias method: a draw among many weighted choices in constant time.
//!
//! It is written here, not taken from a crate, because a seed's draws must never change.

use crate::base::rng::Random;

/// For each choice, the chance in 2^32 of keeping it, and the choice to take otherwise.
#[derive(Debug)]
pub(super) struct Alias(Vec<(u32, u32)>);

impl Alias {
    /// At least one weight is positive.
    pub fn new(mut weights: Vec<f64>) -> Alias {
        let mean = weights.iter().sum::<f64>() / weights.len() as f64;
        let choices = 0..weights.len() as u32;
        let mut slots: Vec<_> = choices.clone().map(|choice| (u32::MAX, choice)).collect();
        let (mut light, mut heavy): (Vec<u32>, Vec<u32>) =
            choices.partition(|&choice| weights[choice as usize] < mean);
        while let (Some(small), Some(&large)) = (light.pop(), heavy.last()) {
            let weight = weights[small as usize];
            slots[small as usize] = ((weight / mean * 4_294_967_296.0) as u32, large);
            weights[large as usize] -= mean - weight;
            if weights[large as usize] < mean {
                light.extend(heavy.pop());
            }
        }
        Alias(slots)
    }

    #[inline(always)]
    pub fn draw(&self, random: &mut Random) -> usize {
        let choice = random.below(self.0.len() as u32);
        let (keep, other) = self.0[choice as usize];
        std::hint::select_unpredictable(random.word() < keep, choice, other) as usize
    }
}
