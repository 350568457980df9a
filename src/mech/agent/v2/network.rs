//! Small neural networks that score the candidates of a decision.

use crate::base::cpu::widely_accelerated;
use crate::base::layer::{Layer, dot, rectified};

/// The figures that describe the situation of a decision.
pub const CONTEXT: usize = 40;
/// The width of a hidden layer.
pub const HIDDEN: usize = 32;

pub type Context = [f32; CONTEXT];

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
        widely_accelerated(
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
        widely_accelerated(
            #[inline(always)]
            || {
                let layer = &self.scorer.features;
                let hidden = rectified(layer.add_to(self.bias, features));
                dot(&hidden, &layer.bias) + dot(features, &self.linear)
            },
        )
    }
}
