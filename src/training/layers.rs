//! Backpropagation through one layer, and the weights that a layer starts from.

use super::uniform;
use crate::base::layer::{Layer, dot};
use crate::base::rng::Random;

pub fn scatter<const I: usize, const O: usize>(
    layer: &mut Layer<I, O>,
    most: f32,
    random: &mut Random,
) {
    for weight in layer.weights().into_iter().flatten() {
        *weight = most * (2.0 * uniform(random) - 1.0);
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sums: &mut [f32; N], values: &[f32; N], scale: f32) {
    for place in 0..N {
        sums[place] += scale * values[place];
    }
}

/// The gradient of a layer's weights, given that of its outputs.
#[inline(always)]
pub fn add_to_rows<const I: usize, const O: usize>(
    gradient: &mut Layer<I, O>,
    inputs: &[f32; I],
    outputs: &[f32; O],
) {
    for (row, &input) in gradient.rows.iter_mut().zip(inputs) {
        add_scaled(row, outputs, input);
    }
}

#[inline(always)]
pub fn add_to_layer<const I: usize, const O: usize>(
    gradient: &mut Layer<I, O>,
    inputs: &[f32; I],
    outputs: &[f32; O],
) {
    add_to_rows(gradient, inputs, outputs);
    add_scaled(&mut gradient.bias, outputs, 1.0);
}

/// The same, and it adds the gradient of the layer's inputs to `back`.
#[inline(always)]
pub fn through_layer<const I: usize, const O: usize>(
    (layer, gradient): (&Layer<I, O>, &mut Layer<I, O>),
    inputs: &[f32; I],
    outputs: &[f32; O],
    back: &mut [f32; I],
) {
    add_to_layer(gradient, inputs, outputs);
    for (sum, row) in back.iter_mut().zip(&layer.rows) {
        *sum += dot(row, outputs);
    }
}

/// `gradient` times `scale`, where a rectified layer was active.
#[inline(always)]
pub fn where_active<const N: usize>(
    hidden: &[f32; N],
    gradient: &[f32; N],
    scale: f32,
) -> [f32; N] {
    let mut passed = [0.0; N];
    for place in 0..N {
        passed[place] = if hidden[place] > 0.0 {
            scale * gradient[place]
        } else {
            0.0
        };
    }
    passed
}
