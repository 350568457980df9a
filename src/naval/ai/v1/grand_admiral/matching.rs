//! Which cells belong to a smallest set of shots that is sure to find a ship of two cells.
//!
//! The ship's spots are the edges of a graph on the cells, and such a set is a minimum vertex
//! cover. The graph is bipartite, so by Kőnig's theorem a largest set of disjoint spots (a
//! matching, here of dominoes) tells which cells are in every such cover, and which in none.

use crate::naval::board::{Bitboard, Heading, Spots, side};

pub(crate) struct Matching<const N: usize> {
    dominoes: Spots<N>,
    chequer: Bitboard<N>,
    /// The cells that a search for a longer matching reached at each step.
    layers: Vec<Bitboard<N>>,
}

pub(crate) struct Covers<const N: usize> {
    pub in_every: Bitboard<N>,
    pub in_none: Bitboard<N>,
}

impl<const N: usize> Matching<N> {
    pub fn new() -> Self {
        Matching {
            dominoes: Spots::within(Bitboard::EMPTY, 2),
            chequer: Bitboard::chequer(),
            layers: Vec::with_capacity(side(N).pow(2) / 2 + 1),
        }
    }

    /// The covers of the spots on `cells`. The dominoes of the last call are kept as a start;
    /// the answer does not depend on them.
    #[inline(always)]
    pub fn covers(&mut self, cells: Bitboard<N>) -> Covers<N> {
        let lost = self.dominoes.covered() - cells;
        self.dominoes = self.dominoes.without(self.dominoes.through(lost));
        let dark = loop {
            if let Some(reached) = self.search(cells, self.chequer) {
                break reached;
            }
        };
        let light = self.search(cells, cells - self.chequer);
        let in_none = dark | light.unwrap_or(Bitboard::EMPTY);
        Covers {
            in_every: in_none.sides() & cells,
            in_none,
        }
    }

    /// Follows paths that alternate between free and matched edges, from the unmatched cells of
    /// one colour. Returns the cells of that colour that they reach, or else adds a domino.
    #[inline(always)]
    fn search(&mut self, cells: Bitboard<N>, colour: Bitboard<N>) -> Option<Bitboard<N>> {
        let unmatched = cells - self.dominoes.covered();
        let mut frontier = unmatched & colour;
        let mut reached = frontier;
        self.layers.clear();
        while !frontier.is_empty() {
            self.layers.push(frontier);
            let beside = frontier.sides() & cells;
            if beside.meets(unmatched) {
                self.augment((beside & unmatched).pop());
                return None;
            }
            frontier = self.dominoes.through(beside).covered() - beside - reached;
            reached |= frontier;
        }
        Some(reached)
    }

    /// Shifts every domino along the path back from `end`, which makes room for one more.
    #[inline(always)]
    fn augment(&mut self, mut end: Bitboard<N>) {
        while let Some(layer) = self.layers.pop() {
            let step = (end.sides() & layer).pop();
            let (pair, old) = (step | end, self.dominoes.through(step));
            self.dominoes = self.dominoes.without(old);
            self.dominoes.across |= pair & pair.back(Heading::Across);
            self.dominoes.down |= pair & pair.back(Heading::Down);
            end = old.covered() - step;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::mix;
    use crate::naval::board::SMALL;

    #[test]
    fn covers_equal_those_of_trying_every_set_of_cells() {
        let (board, mut matching) = (Bitboard::<SMALL>::rectangle(4, 3), Matching::new());
        let subset = |bits: u64| {
            let chosen = board
                .cells()
                .enumerate()
                .filter(|(index, _)| bits >> index & 1 == 1);
            chosen.fold(Bitboard::EMPTY, |set, (_, cell)| {
                set | Bitboard::of_cell(cell)
            })
        };
        let subsets: Vec<_> = (0..1 << 12).map(subset).collect();
        for trial in 0..200 {
            let spots = Spots::within(subset(mix(trial) | mix(!trial)), 2);
            let covers = subsets
                .iter()
                .filter(|&&set| spots.avoiding(set).is_empty());
            let least = covers.clone().map(|set| set.len()).min();
            let (mut in_every, mut in_none) = (board, spots.covered());
            for &cover in covers.filter(|set| Some(set.len()) == least) {
                in_every &= cover;
                in_none -= cover;
            }
            let found = matching.covers(spots.covered());
            assert_eq!((found.in_every, found.in_none), (in_every, in_none));
        }
    }
}
