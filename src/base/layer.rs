//! The layers of small neural networks, and the form in which their weights are stored.
//!
//! The sums are in single precision and in a fixed order, with no fused multiply-add, so every CPU
//! gives the same bits whatever the width of its vector registers.

/// Each weight is stored as a little-endian `i16`, in units of one over this.
pub const SCALE: f32 = 2048.0;

/// A linear map from `I` inputs to `O` outputs. It is aligned so that no vector straddles two lines
/// of the CPU's cache.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Layer<const I: usize, const O: usize> {
    /// The weights of each input.
    pub rows: [[f32; O]; I],
    pub bias: [f32; O],
}

impl<const I: usize, const O: usize> Default for Layer<I, O> {
    fn default() -> Self {
        Layer {
            rows: [[0.0; O]; I],
            bias: [0.0; O],
        }
    }
}

impl<const I: usize, const O: usize> Layer<I, O> {
    #[inline(always)]
    pub fn apply(&self, inputs: &[f32; I]) -> [f32; O] {
        self.add_to(self.bias, inputs)
    }

    /// With `sums` in place of the bias.
    #[inline(always)]
    pub fn add_to(&self, mut sums: [f32; O], inputs: &[f32; I]) -> [f32; O] {
        const { assert!(I.is_multiple_of(2)) };
        // Inputs go in pairs, which halves the chain of additions that wait for each other.
        let (rows, _) = self.rows.as_chunks::<2>();
        for ([first, second], [x, y]) in rows.iter().zip(inputs.as_chunks::<2>().0) {
            for output in 0..O {
                sums[output] += x * first[output] + y * second[output];
            }
        }
        sums
    }

    pub fn weights(&mut self) -> [&mut [f32]; 2] {
        [self.rows.as_flattened_mut(), &mut self.bias]
    }
}

/// Unlike `f32::max`, which looks out for NaN, it is one instruction.
#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn rectified<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = greater(*value, 0.0);
    }
    values
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(8)) };
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

/// Sets `weights` from their stored form. `None` unless `bytes` hold just so many.
pub fn read_weights<'a>(bytes: &[u8], weights: impl Iterator<Item = &'a mut f32>) -> Option<()> {
    let (pairs, odd) = bytes.as_chunks();
    let mut stored = pairs.iter();
    for weight in weights {
        *weight = f32::from(i16::from_le_bytes(*stored.next()?)) / SCALE;
    }
    (stored.next().is_none() && odd.is_empty()).then_some(())
}
