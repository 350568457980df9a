//! A fleet under fire. Only the referee holds it, and it answers each shot.

use super::{Shot, ShotResult};
use crate::naval::board::{Bitboard, Cell, Heading, Ship};
use crate::naval::rules::Rules;

/// It is kept as sets of cells, so that a copy allocates nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HiddenFleet<const N: usize> {
    unhit: Bitboard<N>,
    /// By heading, the cells whose ship also covers the next cell that way.
    links: [Bitboard<N>; 2],
}

impl<const N: usize> HiddenFleet<N> {
    pub const EMPTY: Self = HiddenFleet {
        unhit: Bitboard::EMPTY,
        links: [Bitboard::EMPTY; 2],
    };

    /// `None` unless `ships`, longest first, are the fleet of `rules` in legal places.
    #[inline(always)]
    pub fn new(ships: &[Ship], rules: &Rules) -> Option<Self> {
        let mut fleet = Self::EMPTY;
        if ships.len() != rules.fleet().len() {
            return None;
        }
        for (&ship, &length) in ships.iter().zip(rules.fleet()) {
            if ship.length != length || !rules.holds(ship.stern()) {
                return None;
            }
            let cells = Bitboard::of_ship(ship);
            if cells.exclusion_zone(rules.touching()).meets(fleet.unhit) {
                return None;
            }
            fleet.unhit |= cells;
            fleet.links[ship.heading as usize] |= cells & cells.back(ship.heading);
        }
        Some(fleet)
    }

    /// Takes the hits that an earlier part of the game made.
    pub fn with_hits(mut self, hits: Bitboard<N>) -> Self {
        self.unhit -= hits;
        self
    }

    #[inline(always)]
    pub fn answer(&mut self, cell: Cell, rules: &Rules) -> Shot {
        let mut shot = Shot {
            cell,
            result: ShotResult::Miss,
            sunk_length: None,
            sunk_ship: None,
        };
        if !self.unhit.contains(cell) {
            return shot;
        }
        let hit = Bitboard::of_cell(cell);
        self.unhit -= hit;
        shot.result = ShotResult::Hit;
        if let Some(ship) = self.sunk_ship_on(hit) {
            shot.result = ShotResult::Sunk;
            shot.sunk_length = Some(ship.length);
            shot.sunk_ship = (!rules.hides_sunk_cells()).then_some(ship);
        }
        shot
    }

    /// Follows the links from a cell that was hit, until it meets an unhit cell or both ends.
    #[inline(always)]
    fn sunk_ship_on(&self, mut cells: Bitboard<N>) -> Option<Ship> {
        loop {
            let mut longer = cells;
            for heading in Heading::BOTH {
                let links = self.links[heading as usize];
                longer |= (cells & links).ahead(heading) | (cells.back(heading) & links);
            }
            if longer.meets(self.unhit) {
                return None;
            } else if longer == cells {
                let is_down = cells.meets(self.links[Heading::Down as usize]);
                let heading = Heading::BOTH[usize::from(is_down)];
                return Some(Ship {
                    bow: (cells - cells.ahead(heading)).first(),
                    heading,
                    length: cells.len() as u8,
                });
            }
            cells = longer;
        }
    }

    #[inline(always)]
    pub fn is_sunk(&self) -> bool {
        self.unhit.is_empty()
    }
}
