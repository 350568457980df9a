//! All that the second revisions have learnt, and the form in which it is embedded.

use std::sync::LazyLock;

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

/// Each weight is stored as a little-endian `i16`, in units of one over this.
pub const SCALE: f32 = 2048.0;

impl Networks {
    /// What `examples/train_tactics.rs` writes.
    pub fn trained() -> &'static Networks {
        static TRAINED: LazyLock<Networks> = LazyLock::new(|| {
            Networks::from_bytes(include_bytes!("weights.bin")).expect("the weights are tested")
        });
        &TRAINED
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Networks> {
        let (mut networks, (pairs, odd)) = (Networks::default(), bytes.as_chunks());
        let mut stored = pairs
            .iter()
            .map(|&pair| f32::from(i16::from_le_bytes(pair)) / SCALE);
        for weight in networks.weights() {
            *weight = stored.next()?;
        }
        (stored.next().is_none() && odd.is_empty()).then_some(networks)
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
