//! Backpropagation through a network that rates cells, and the steps along its gradient.

use super::whitening::Whitening;
use crate::base::layer::{SCALE, dot};
use crate::base::rng::Random;
use crate::naval::learning::{Activations, Context, Features, NARROW, Network};
use crate::training::adam::Adam;
use crate::training::layers::{add_scaled, add_to_layer, add_to_rows, scatter, where_active};

/// Adds to `gradient` for the cells of one position, each with the slopes of its outputs.
#[inline(always)]
pub fn add_position<'a, const W: usize, const O: usize>(
    (network, gradient): (&Network<W, O>, &mut Network<W, O>),
    context: &Context,
    cells: impl IntoIterator<Item = (&'a Features, &'a Activations<W, O>, [f32; O])>,
) {
    let mut to_context = [0.0; W];
    for (features, activations, slopes) in cells {
        let (mut narrow, mut wide) = ([0.0; NARROW], [0.0; W]);
        for (output, slope) in slopes.into_iter().enumerate() {
            add_scaled(&mut gradient.outputs[output], &activations.narrow, slope);
            add_scaled(&mut narrow, &network.outputs[output], slope);
        }
        let narrow = where_active(&activations.narrow, &narrow, 1.0);
        add_scaled(&mut gradient.middle.bias, &narrow, 1.0);
        let inputs = activations.wide.iter().enumerate();
        let mut active = inputs.fold(0_u64, |bits, (unit, &it)| {
            bits | u64::from(it > 0.0) << unit
        });
        while active != 0 {
            let unit = active.trailing_zeros() as usize;
            active &= active - 1;
            add_scaled(
                &mut gradient.middle.rows[unit],
                &narrow,
                activations.wide[unit],
            );
            wide[unit] = dot(&network.middle.rows[unit], &narrow);
        }
        add_to_rows(&mut gradient.cell, features, &wide);
        add_scaled(&mut to_context, &wide, 1.0);
    }
    add_to_layer(&mut gradient.context, context, &to_context);
}

/// A network in training.
pub struct Trainee<const W: usize, const O: usize> {
    pub network: Box<Network<W, O>>,
    adam: Adam,
    /// Of the steps of the cell layer.
    pub whitening: Option<Whitening>,
}

impl<const W: usize, const O: usize> Trainee<W, O> {
    /// Its outputs start at 0.
    pub fn new(random: &mut Random) -> Self {
        let mut network = Box::<Network<W, O>>::default();
        scatter(&mut network.context, 0.15, random);
        scatter(&mut network.cell, 0.2, random);
        scatter(&mut network.middle, 0.25, random);
        Trainee {
            adam: Adam::new(network.weights().count()),
            network,
            whitening: None,
        }
    }

    /// Adds the gradients up in their order, and steps along the sum.
    pub fn step<'a>(
        &mut self,
        gradients: impl Iterator<Item = &'a mut Network<W, O>>,
        rate: f32,
        decay: f32,
    ) {
        let mut total = Network::<W, O>::default();
        for gradient in gradients {
            total
                .weights()
                .zip(gradient.weights())
                .for_each(|(sum, slope)| *sum += *slope);
        }
        self.whitening
            .iter()
            .for_each(|it| it.of_slopes(&mut total.cell.rows));
        let mut steps = Network::<W, O>::default();
        let taken = self.adam.steps(total.weights().map(|slope| (*slope, rate)));
        steps
            .weights()
            .zip(taken)
            .for_each(|(step, taken)| *step = taken);
        self.whitening
            .iter()
            .for_each(|it| it.of_steps(&mut steps.cell.rows));
        let most = f32::from(i16::MAX) / SCALE;
        for (weight, step) in self.network.weights().zip(steps.weights()) {
            *weight = (*weight + *step - rate * decay * *weight).clamp(-most, most);
        }
    }
}
