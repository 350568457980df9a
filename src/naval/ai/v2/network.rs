//! The network that rates a cell from its features and those of the whole position.

use std::sync::LazyLock;

use super::features::{CONTEXT, Context, FEATURES, Features};
use crate::base::layer::{Layer, dot, read_weights, rectified};
use crate::naval::rules::{Rules, Settings};

pub const NARROW: usize = 32;

/// The rule sets that a network was trained on, each with what `examples/train_admiral.rs` wrote.
const TRAINED: [(&str, &[u8]); 2] = [
    ("classic@1", include_bytes!("classic.bin")),
    ("hasbro@1", include_bytes!("hasbro.bin")),
];

/// It has `W` units in its first layer, and `O` outputs. The context is read once for all the cells of a position.
#[derive(Clone)]
pub struct Network<const W: usize, const O: usize> {
    pub context: Layer<CONTEXT, W>,
    /// Its bias is not used.
    pub cell: Layer<FEATURES, W>,
    pub middle: Layer<W, NARROW>,
    pub outputs: [[f32; NARROW]; O],
}

/// The one that the AI plays by.
pub type Policy = Network<32, 1>;

/// What each layer gave for one cell.
#[cfg_attr(
    not(any(test, feature = "training")),
    expect(dead_code, reason = "only training reads the hidden layers")
)]
pub struct Activations<const W: usize, const O: usize> {
    pub wide: [f32; W],
    pub narrow: [f32; NARROW],
    pub outputs: [f32; O],
}

impl<const W: usize, const O: usize> Default for Network<W, O> {
    fn default() -> Self {
        Network {
            context: Layer::default(),
            cell: Layer::default(),
            middle: Layer::default(),
            outputs: [[0.0; NARROW]; O],
        }
    }
}

impl<const W: usize, const O: usize> Network<W, O> {
    #[inline(always)]
    pub fn read(&self, context: &Context) -> [f32; W] {
        self.context.apply(context)
    }

    /// `context` comes from [`Network::read`].
    #[inline(always)]
    pub fn rate(&self, context: &[f32; W], cell: &Features) -> Activations<W, O> {
        let wide = rectified(self.cell.add_to(*context, cell));
        let narrow = rectified(self.middle.apply(&wide));
        let mut outputs = [0.0; O];
        for (output, weights) in outputs.iter_mut().zip(&self.outputs) {
            *output = dot(&narrow, weights);
        }
        Activations {
            wide,
            narrow,
            outputs,
        }
    }

    /// In the order in which they are stored.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let ends = [
            self.cell.rows.as_flattened_mut(),
            self.outputs.as_flattened_mut(),
        ];
        [self.context.weights(), self.middle.weights(), ends]
            .into_iter()
            .flatten()
            .flatten()
    }
}

impl Policy {
    /// The one for this board and fleet. Whose turn comes after a hit is no concern of a shooter.
    pub fn trained_for(rules: &Rules) -> Option<&'static Policy> {
        static NETWORKS: LazyLock<Vec<(Settings, Policy)>> = LazyLock::new(|| {
            let load = |(name, bytes)| {
                let mut network = Network::default();
                read_weights(bytes, network.weights())?;
                Some((Settings::preset(name).ok()?, network))
            };
            TRAINED
                .map(|it| load(it).expect("the weights are tested"))
                .into()
        });
        let fits = |it: &Settings| {
            (it.width, it.height, it.touching) == (rules.width(), rules.height(), rules.touching())
                && it.fleet == rules.fleet()
        };
        NETWORKS.iter().find(|it| fits(&it.0)).map(|it| &it.1)
    }
}
