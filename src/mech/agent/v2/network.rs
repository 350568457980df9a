//! Small neural networks that score the candidates of a decision.
//!
//! The sums are in single precision and in a fixed order, with no fused multiply-add, so every CPU
//! gives the same bits whatever the width of its vector registers.

use crate::base::cpu::accelerated;

/// The figures that describe the situation of a decision.
pub const CONTEXT: usize = 40;
/// The width of a hidden layer.
pub const HIDDEN: usize = 32;

pub type Context = [f32; CONTEXT];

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

/// Scores candidates of `F` features each. The context is read once for a decision: it sets the
/// weight of each feature, the bias of a hidden layer over them, and `Q` weights for quick scores.
#[derive(Clone, Default)]
pub struct Scorer<const F: usize, const Q: usize> {
    pub context: Layer<CONTEXT, HIDDEN>,
    pub to_bias: Layer<HIDDEN, HIDDEN>,
    pub to_linear: Layer<HIDDEN, F>,
    pub to_quick: Layer<HIDDEN, Q>,
    /// Its `bias` holds the weights from the hidden layer to the score.
    pub features: Layer<F, HIDDEN>,
}

/// A scorer that has read the context of a decision.
pub struct Primed<'a, const F: usize, const Q: usize> {
    pub scorer: &'a Scorer<F, Q>,
    pub bias: [f32; HIDDEN],
    pub linear: [f32; F],
    pub quick: [f32; Q],
}

impl<const F: usize, const Q: usize> Scorer<F, Q> {
    pub fn read(&self, context: &Context) -> Primed<'_, F, Q> {
        accelerated(
            #[inline(always)]
            || {
                let hidden = rectified(self.context.apply(context));
                Primed {
                    scorer: self,
                    bias: self.to_bias.apply(&hidden),
                    linear: self.to_linear.apply(&hidden),
                    quick: self.to_quick.apply(&hidden),
                }
            },
        )
    }

    pub fn weights(&mut self) -> [[&mut [f32]; 2]; 5] {
        [
            self.context.weights(),
            self.to_bias.weights(),
            self.to_linear.weights(),
            self.to_quick.weights(),
            self.features.weights(),
        ]
    }
}

impl<const F: usize, const Q: usize> Primed<'_, F, Q> {
    pub fn score(&self, features: &[f32; F]) -> f32 {
        accelerated(
            #[inline(always)]
            || {
                let layer = &self.scorer.features;
                let hidden = rectified(layer.add_to(self.bias, features));
                dot(&hidden, &layer.bias) + dot(features, &self.linear)
            },
        )
    }
}
