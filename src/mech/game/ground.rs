//! What one game has done to its map. The map that all games share never changes: a game that
//! changes a hex goes on with tables of its own.

use std::sync::{Arc, OnceLock};

use crate::mech::board::{Ground, Hex, Map, MapTables, Tile};

/// What breaks the ice over water.
const ICE_POINTS: u16 = 40;

/// The tables that follow the referee's. It cannot replace those that it borrows, so it appends,
/// and the state catches up after each order.
#[derive(Default)]
pub(super) struct Successor(OnceLock<Box<(Arc<MapTables>, Successor)>>);

impl Successor {
    pub fn append(&self, tables: MapTables) -> (&MapTables, &Successor) {
        let next = self
            .0
            .get_or_init(|| Box::new((Arc::new(tables), Successor::default())));
        (&next.0, &next.1)
    }

    #[inline]
    pub fn catch_up(&mut self, ground: &mut Arc<MapTables>) {
        while let Some(next) = self.0.take() {
            (*ground, *self) = *next;
        }
    }
}

/// A state is only copied between orders, when there is none.
impl Clone for Successor {
    fn clone(&self) -> Successor {
        Successor::default()
    }
}

/// A hex that has been damaged or changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HexDamage {
    pub hex: Hex,
    /// The points of what can be destroyed there: now, and as the phase began.
    pub left: u16,
    pub at_phase_start: u16,
    /// The number of the building that it was part of, once it has come down.
    pub collapsed: Option<u16>,
    pub has_no_basement: bool,
}

#[derive(Clone, Default)]
pub(crate) struct GroundDamage(Vec<HexDamage>);

/// The points of what fire at a hex would destroy: its structure, its trees or its ice.
pub(crate) fn whole_points(tile: Tile) -> u16 {
    match tile.structure {
        Some(structure) => structure.strength + structure.armour,
        None if tile.woods > 0 => {
            [50, 90, 120][usize::from(tile.woods - 1)]
                + 10 * u16::from(tile.ground.has(Ground::Jungle))
        }
        None => ICE_POINTS * u16::from(tile.frozen_depth > 0),
    }
}

impl GroundDamage {
    #[inline]
    pub fn hexes(&self) -> &[HexDamage] {
        &self.0
    }

    pub fn of(&self, map: &Map, hex: Hex) -> HexDamage {
        let found = self.0.iter().find(|it| it.hex == hex);
        found.copied().unwrap_or_else(|| {
            let left = whole_points(map.tile(hex));
            HexDamage {
                hex,
                left,
                at_phase_start: left,
                collapsed: None,
                has_no_basement: false,
            }
        })
    }

    pub(super) fn entry(&mut self, map: &Map, hex: Hex) -> &mut HexDamage {
        let place = self
            .0
            .iter()
            .position(|it| it.hex == hex)
            .unwrap_or_else(|| {
                self.0.push(self.of(map, hex));
                self.0.len() - 1
            });
        &mut self.0[place]
    }

    /// The construction factor of a hex now, and as the phase began; 0 if nothing is built there.
    pub fn strength(&self, map: &Map, hex: Hex) -> [u16; 2] {
        let (it, whole) = (
            self.of(map, hex),
            map.tile(hex).structure.map_or(0, |it| it.strength),
        );
        [it.left.min(whole), it.at_phase_start.min(whole)]
    }

    #[inline]
    pub(super) fn begin_phase(&mut self) {
        self.0.iter_mut().for_each(|it| it.at_phase_start = it.left);
    }
}
