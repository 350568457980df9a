//! Building the table of openings.

use super::{Alias, Opening, Uniform, first_bound};
use crate::naval::board::{Bitboard, Ship, Spots};
use crate::naval::rules::{Rules, Symmetry};

/// The most words of bitboards in the openings. A seed's layout depends on it.
const MAX_TABLE_WORDS: usize = 400_000;

/// Every way to place the first `depth` ships, up to the board's symmetries and the order of
/// equal ships.
pub(super) struct Openings<const N: usize> {
    depth: usize,
    ships: Vec<Ship>,
    free: Vec<Bitboard<N>>,
    /// How many mirror images the first ship's spot has.
    images: Vec<u8>,
    /// The number of the opening that each was made from.
    stems: Vec<u32>,
}

impl<const N: usize> Openings<N> {
    pub fn empty_board(rules: &Rules) -> Self {
        Openings {
            depth: 0,
            ships: Vec::new(),
            free: vec![rules.board()],
            images: vec![1],
            stems: vec![0],
        }
    }

    /// The openings of one more ship, unless they are too many.
    #[inline(always)]
    pub fn deepen(&self, rules: &Rules) -> Option<Self> {
        let length = *rules.fleet().get(self.depth)?;
        let mut deeper = Openings {
            depth: self.depth + 1,
            ships: Vec::new(),
            free: Vec::new(),
            images: Vec::new(),
            stems: Vec::new(),
        };
        // Equal ships count once, not in each order, which divides this by at most `depth`.
        let all: u32 = self
            .free
            .iter()
            .map(|&free| Spots::within(free, length).len())
            .sum();
        if all as usize * N > MAX_TABLE_WORDS * deeper.depth {
            return None;
        }
        for (opening, &free) in self.free.iter().enumerate() {
            let before = &self.ships[opening * self.depth..][..self.depth];
            // The first ship is tied to one part of the board, so it takes no part in the order.
            let twin = before
                .last()
                .filter(|last| self.depth > 1 && last.length == length);
            for spot in Spots::within(free, length).each() {
                let ship = spot.ship();
                let images = match self.depth {
                    0 => images_if_first(ship, rules),
                    _ => twin
                        .is_none_or(|&twin| twin < ship)
                        .then_some(self.images[opening]),
                };
                if let Some(images) = images {
                    deeper.ships.extend(before);
                    deeper.ships.push(ship);
                    deeper
                        .free
                        .push(free - spot.covered().exclusion_zone(rules.touching()));
                    deeper.images.push(images);
                    deeper.stems.push(opening as u32);
                }
            }
            if deeper.free.len() * N > MAX_TABLE_WORDS || deeper.ships.len() > 4 * MAX_TABLE_WORDS {
                return None;
            }
        }
        Some(deeper)
    }

    /// `stems` are the openings that these were made from.
    #[inline(always)]
    pub fn table(&self, stems: &Self, rules: &Rules) -> Uniform {
        let length = self.ships.last().map(|ship| ship.length);
        let spots = length.map(|length| Spots::<N>::within(rules.board(), length).each());
        let mut last_ships: Vec<Ship> = spots.into_iter().flatten().map(Spots::ship).collect();
        last_ships.sort();
        let zone = |&ship| {
            Bitboard::<N>::of_ship(ship)
                .exclusion_zone(rules.touching())
                .0
        };
        let mut last_zones: Vec<u64> = last_ships.iter().flat_map(zone).collect();
        // The one opening of an empty board has no last ship.
        last_zones.resize(last_zones.len().max(N), 0);
        let opening = |(number, &stem): (usize, &u32)| {
            let last = self.ships[..(number + 1) * self.depth].last();
            let last = last.map_or(0, |last| last_ships.partition_point(|it| it < last));
            Opening::new(stem as usize, last)
        };
        let openings: Vec<Opening> = self.stems.iter().enumerate().map(opening).collect();
        Uniform {
            depth: self.depth,
            stem_ships: stems.ships.clone(),
            stem_free: stems.free.iter().flat_map(|free| free.0).collect(),
            last_ships,
            last_zones,
            alias: Alias::new(&openings, self.weights(rules)),
        }
    }

    /// Each opening's images times the product of its later ships' bounds, on any common scale.
    #[inline(always)]
    fn weights(&self, rules: &Rules) -> Vec<f64> {
        let later = &rules.fleet()[self.depth..];
        let mut weights = Vec::with_capacity(self.free.len());
        for (&free, &images) in self.free.iter().zip(&self.images) {
            // The weight's exponent is kept apart, because a large fleet's would overflow.
            let (mut weight, mut exponent, mut placed) = (f64::from(images), 0, 0);
            for equals in later.chunk_by(u8::eq) {
                let mut bound = first_bound(Spots::within(free, equals[0]).len(), placed);
                for _ in equals {
                    weight *= f64::from(bound);
                    bound = bound.saturating_sub(1);
                    if weight > 1e200 {
                        (weight, exponent) = (libm::ldexp(weight, -600), exponent + 600);
                    }
                }
                placed += equals.len();
            }
            weights.push((weight, exponent));
        }
        let top = weights
            .iter()
            .filter(|weight| weight.0 > 0.0)
            .map(|weight| weight.1)
            .max();
        let scaled = |&(weight, exponent)| libm::ldexp(weight, exponent - top.unwrap_or(0));
        weights.iter().map(scaled).collect()
    }
}

/// The number of different mirror images of `ship`, if it is the first of them.
fn images_if_first(ship: Ship, rules: &Rules) -> Option<u8> {
    let mut images: Vec<Ship> = Symmetry::all(rules)
        .map(|way| way.apply(ship, rules))
        .collect();
    images.sort();
    images.dedup();
    (images[0] == ship).then_some(images.len() as u8)
}
