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
            for cell in ship.cells() {
                fleet.unhit.insert(cell);
                if cell != ship.stern() {
                    fleet.links[ship.heading as usize].insert(cell);
                }
            }
        }
        let overlaps = fleet.unhit.len() < rules.ship_cell_count().into();
        (!overlaps && (rules.touching() || !fleet.has_contact())).then_some(fleet)
    }

    /// Whether two ships meet, at a side or a corner.
    #[inline(always)]
    fn has_contact(&self) -> bool {
        let (cells, [across, down]) = (self.unhit, self.links);
        let beside = (cells.back(Heading::Across) - across) | (cells.back(Heading::Down) - down);
        cells.meets(beside | cells.corners())
    }

    /// Takes the hits that an earlier part of the game made.
    pub fn with_hits(mut self, hits: Bitboard<N>) -> Self {
        self.unhit -= hits;
        self
    }

    #[inline(always)]
    pub fn answer(&mut self, cell: Cell, rules: &Rules) -> Shot {
        let mut shot = Shot::plain(cell, ShotResult::Miss);
        if !self.unhit.contains(cell) {
            return shot;
        }
        self.unhit.remove(cell);
        shot.result = ShotResult::Hit;
        if let Some(ship) = self
            .sunk_ship_on(cell)
            .filter(|_| rules.announces_sinkings())
        {
            shot.result = ShotResult::Sunk;
            shot.sunk_length = Some(ship.length);
            shot.sunk_ship = (!rules.hides_sunk_cells()).then_some(ship);
        }
        shot
    }

    /// Follows the links both ways from a cell that was hit, unless it meets an unhit cell.
    #[inline(always)]
    fn sunk_ship_on(&self, cell: Cell) -> Option<Ship> {
        let mut ship = Ship {
            bow: cell,
            heading: Heading::Across,
            length: 1,
        };
        for heading in Heading::BOTH {
            let links = &self.links[heading as usize];
            while let Some(before) = heading.before(ship.bow).filter(|&it| links.contains(it)) {
                if self.unhit.contains(before) {
                    return None;
                }
                ship = Ship {
                    bow: before,
                    heading,
                    length: ship.length + 1,
                };
            }
            while links.contains(ship.stern()) {
                ship = Ship {
                    heading,
                    length: ship.length + 1,
                    ..ship
                };
                if self.unhit.contains(ship.stern()) {
                    return None;
                }
            }
        }
        Some(ship)
    }

    /// Counts the bows that the links lead to from an unhit cell.
    pub fn ships_afloat(&self) -> usize {
        let (mut reached, mut before) = (self.unhit, Bitboard::EMPTY);
        let [across, down] = self.links;
        while reached != before {
            before = reached;
            reached |= reached.back(Heading::Across) & across | reached.back(Heading::Down) & down;
        }
        (reached - across.ahead(Heading::Across) - down.ahead(Heading::Down)).len() as usize
    }

    #[inline(always)]
    pub fn is_sunk(&self) -> bool {
        self.unhit.is_empty()
    }
}
