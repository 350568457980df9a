//! Walker's alias method: a draw among many weighted choices in constant time.
//!
//! It is written here, not taken from a crate, because a seed's draws must never change.

use crate::base::rng::Random;

#[derive(Debug)]
pub(super) struct Alias<T>(Vec<Column<T>>);

#[derive(Clone, Copy, Debug)]
struct Column<T> {
    /// The chance in 2^32 of its own choice.
    keep: u32,
    own: T,
    other: T,
}

/// The luck of one draw. It is taken apart from the look into the table, which waits for memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Throw {
    column: u32,
    height: u32,
}

impl<T: Copy> Alias<T> {
    /// At least one weight is positive.
    pub fn new(choices: &[T], mut weights: Vec<f64>) -> Self {
        let mean = weights.iter().sum::<f64>() / weights.len() as f64;
        let whole = |&own| Column {
            keep: u32::MAX,
            own,
            other: own,
        };
        let mut columns: Vec<_> = choices.iter().map(whole).collect();
        let (mut light, mut heavy): (Vec<u32>, Vec<u32>) =
            (0..weights.len() as u32).partition(|&choice| weights[choice as usize] < mean);
        while let (Some(small), Some(&large)) = (light.pop(), heavy.last()) {
            let weight = weights[small as usize];
            let column = &mut columns[small as usize];
            column.keep = (weight / mean * 4_294_967_296.0) as u32;
            column.other = choices[large as usize];
            weights[large as usize] -= mean - weight;
            if weights[large as usize] < mean {
                light.extend(heavy.pop());
            }
        }
        Alias(columns)
    }

    #[inline(always)]
    pub fn throw(&self, random: &mut Random) -> Throw {
        Throw {
            column: random.below(self.0.len() as u32),
            height: random.word(),
        }
    }

    #[inline(always)]
    pub fn choice(&self, throw: Throw) -> T {
        let Column { keep, own, other } = self.0[throw.column as usize];
        std::hint::select_unpredictable(throw.height < keep, own, other)
    }
}
