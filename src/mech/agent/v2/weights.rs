//! All that the second revisions have learnt, and the form in which it is embedded.

use std::sync::LazyLock;

use crate::base::layer::read_weights;

use super::network::Scorer;
use super::value::ValueNetwork;
use super::{fire, move_features, move_order, shortlist};

pub type MoveScorer = Scorer<{ move_features::COUNT }, { shortlist::WEIGHTS }>;
pub type FireScorer = Scorer<{ fire::FEATURES }, 0>;
pub type OrderScorer = Scorer<{ move_order::FEATURES }, 0>;

#[derive(Clone, Default)]
pub struct Networks {
    /// For moving before the main enemy does, and after it.
    pub moves: [Box<MoveScorer>; 2],
    pub fire: Box<FireScorer>,
    pub move_order: Box<OrderScorer>,
    pub value: Box<ValueNetwork>,
}

impl Networks {
    /// What `examples/train_tactics.rs` writes: for mechs on the terrain of the introductory game, or
    /// for `mixed` battles, which are all others.
    pub fn trained(mixed: bool) -> &'static Networks {
        const TESTED: &str = "the weights are tested";
        static MECHS: LazyLock<Networks> =
            LazyLock::new(|| Networks::from_bytes(include_bytes!("weights.bin")).expect(TESTED));
        static MIXED: LazyLock<Networks> =
            LazyLock::new(|| Networks::from_bytes(include_bytes!("mixed.bin")).expect(TESTED));
        if mixed { &MIXED } else { &MECHS }
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Networks> {
        let mut networks = Networks::default();
        read_weights(bytes, networks.weights())?;
        Some(networks)
    }

    /// In the order in which they are stored.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers = self.moves.iter_mut().flat_map(|it| it.weights());
        let layers = layers
            .chain(self.fire.weights())
            .chain(self.move_order.weights());
        layers.chain(self.value.weights()).flatten().flatten()
    }
}
