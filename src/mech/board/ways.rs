//! Where one kind of unit can be on a map, and the steps between those places.
//!
//! A hex has a lower place, and may have an upper one: a roof or a deck, or a VTOL's cruising
//! height. Lower places are numbered as their hexes are, and the upper ones follow.

use super::crossing::Crossing;
use super::hex::{Facing, Hex};
use super::map::Map;
use super::motive::Motive;
use super::tile::Tile;

/// A VTOL cruises this far above the map's middle level, which is out of a mech's reach.
const CRUISING_HEIGHT: i8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub hex: Hex,
    /// The levels above the hex's floor.
    pub elevation: u8,
}

impl From<Hex> for Place {
    fn from(hex: Hex) -> Place {
        Place { hex, elevation: 0 }
    }
}

type Exits = [Option<Crossing>; 6];

pub(crate) struct Ways {
    pub motive: Motive,
    pub places: Vec<Place>,
    /// What a unit has round it in each place. One in which it cannot be is impassable.
    pub tiles: Vec<Tile>,
    /// From each place to the lower place of each neighbour.
    pub crossings: Vec<Exits>,
    /// The same to the upper places. It is empty if there are none.
    pub climbs: Vec<Exits>,
    /// For each hex, the number of its upper place or 0. It is empty if there are none.
    uppers: Vec<u16>,
    width: usize,
}

impl Ways {
    /// Routes number the places in 13 bits.
    pub const MAX_PLACES: usize = 1 << 13;

    pub(super) fn new(map: &Map, motive: Motive) -> Ways {
        let mut levels: Vec<i8> = map.tiles().iter().map(|tile| tile.level).collect();
        let cruising_level = *levels.select_nth_unstable(map.tiles().len() / 2).1 + CRUISING_HEIGHT;
        let lower = |hex| Place {
            hex,
            elevation: lowest_elevation(map.tile(hex), motive),
        };
        let (mut places, mut uppers): (Vec<Place>, _) =
            (map.hexes().map(lower).collect(), Vec::new());
        for (index, hex) in map.hexes().enumerate() {
            let tile = map.tile(hex);
            let elevation = match motive {
                Motive::Vtol => u8::try_from(cruising_level - tile.floor())
                    .ok()
                    .filter(|&it| it > places[index].elevation),
                _ => tile.top().filter(|&it| it > 0),
            };
            if let Some(elevation) = elevation {
                uppers.resize(map.tiles().len(), 0);
                uppers[index] = places.len() as u16;
                places.push(Place { hex, elevation });
            }
        }
        let tile = |(index, &place): (usize, &Place)| {
            let (whole, tile) = (map.tile(place.hex), map.tile_at(place));
            let headroom = place.elevation + u8::from(!motive.is_vehicle());
            let is_crushed = uppers.get(index).is_some_and(|&it| it > 0)
                && motive != Motive::Vtol
                && whole
                    .structure
                    .is_some_and(|it| it.is_bridge() || place.elevation > 0)
                && whole.top().is_some_and(|top| top <= headroom);
            let is_barred = tile.bars(motive) && (tile.roads == 0 || tile.depth > 0);
            Tile {
                impassable: tile.is_solid() || is_crushed || is_barred,
                ..tile
            }
        };
        let mut ways = Ways {
            motive,
            tiles: places.iter().enumerate().map(tile).collect(),
            places,
            crossings: Vec::new(),
            climbs: Vec::new(),
            uppers,
            width: map.width().into(),
        };
        let exits = |is_upper: bool| -> Vec<Exits> {
            let exit = |from: usize, way: Facing| {
                let next = map.index(map.neighbour(ways.places[from].hex, way)?);
                let to = if is_upper { ways.upper(next)? } else { next };
                ways.crossing(map, from, way, to)
            };
            let around = |from| Facing::ALL.map(|way| exit(from, way));
            (0..ways.places.len()).map(around).collect()
        };
        let climbs = if ways.uppers.is_empty() {
            Vec::new()
        } else {
            exits(true)
        };
        (ways.crossings, ways.climbs) = (exits(false), climbs);
        ways
    }

    fn crossing(&self, map: &Map, from: usize, way: Facing, to: usize) -> Option<Crossing> {
        let (here, there, motive) = (self.tiles[from], self.tiles[to], self.motive);
        let (Place { hex, elevation }, levels) =
            (self.places[to], there.floor().abs_diff(here.floor()));
        let is_paved = here.is_paved_towards(way) && there.is_paved_towards(way.opposite());
        let by_road = is_paved && here.roads | there.roads != 0;
        let mut crossing = Crossing {
            to: hex,
            elevation,
            place: to as u16,
            cost: 1 + levels,
            easing: 0,
            levels: 0,
            into_water: false,
            into_rubble: false,
            is_paved: false,
            by_road: false,
            is_hazard: false,
            is_eventful: false,
        };
        if motive == Motive::Vtol {
            return (!there.impassable).then_some(crossing);
        }
        let whole = map.tile(hex);
        let is_on_top = whole.top() == Some(elevation);
        let misses_the_deck = is_on_top
            && whole.structure.is_some_and(|it| it.is_bridge())
            && elevation > 0
            && !there.is_paved_towards(way.opposite());
        // Nothing climbs through a ceiling.
        let is_shut_in = here.building().is_some() && is_on_top && here.level < there.level;
        if there.impassable
            || misses_the_deck
            || is_shut_in
            || levels > motive.max_climb()
            || there.bars(motive) && !by_road
        {
            return None;
        }
        crossing.cost = if by_road { 1 } else { there.cost(motive) }
            + there.structure.map_or(0, |it| it.entry_cost())
            + levels * (1 + u8::from(motive.is_vehicle()));
        crossing.easing = u8::from(is_paved && levels > 0) + u8::from(there.depth > 1 && !by_road);
        (crossing.levels, crossing.is_paved, crossing.by_road) = (levels, is_paved, by_road);
        crossing.into_water = there.depth > 0;
        crossing.into_rubble = there.rubble && !by_road && !motive.is_vehicle();
        crossing.is_hazard = there.building().is_some()
            || there.is_treacherous()
            || !by_road && there.bog_modifier(motive).is_some();
        crossing.is_eventful = crossing.is_hazard || is_on_top;
        Some(crossing)
    }

    /// The number of the upper place of the hex of this number.
    #[inline]
    pub fn upper(&self, hex: usize) -> Option<usize> {
        self.uppers
            .get(hex)
            .map(|&it| usize::from(it))
            .filter(|&it| it > 0)
    }

    /// The number of a place, or of the nearest in its hex.
    #[inline]
    pub fn index(&self, Place { hex, elevation }: Place) -> usize {
        let lower = usize::from(hex.y) * self.width + usize::from(hex.x);
        let gap = |index: usize| self.places[index].elevation.abs_diff(elevation);
        match self.upper(lower) {
            Some(upper) if gap(upper) <= gap(lower) => upper,
            _ => lower,
        }
    }

    #[inline]
    pub fn is_upper(&self, index: usize) -> bool {
        !self.uppers.is_empty() && index >= self.uppers.len()
    }

    /// The step out of a place by one hexside, to the lower or to the upper place beyond.
    #[inline]
    pub fn exit(&self, from: usize, way: Facing, climbs: bool) -> Option<Crossing> {
        match climbs {
            false => self.crossings[from][way as usize],
            true => self.climbs.get(from)?[way as usize],
        }
    }

    /// The cheaper of those two steps.
    #[inline]
    pub fn easiest_exit(&self, from: usize, way: Facing) -> Option<Crossing> {
        match (self.exit(from, way, false), self.exit(from, way, true)) {
            (Some(lower), Some(upper)) if upper.cost < lower.cost => Some(upper),
            (lower, upper) => lower.or(upper),
        }
    }

    /// Every step out of a place.
    pub fn exits(&self, from: usize) -> impl Iterator<Item = &Crossing> {
        let climbs = self.climbs.get(from).into_iter().flatten();
        self.crossings[from].iter().chain(climbs).flatten()
    }

    /// Where a unit that comes down on a hex lands, or a VTOL enters the game.
    #[inline]
    pub fn topmost(&self, hex: Hex) -> usize {
        let lower = usize::from(hex.y) * self.width + usize::from(hex.x);
        self.upper(lower).unwrap_or(lower)
    }

    /// Whether the hex of this number is ground that such a unit can stand on, with nothing built there.
    pub fn is_open_ground(&self, hex: usize) -> bool {
        let tile = self.tiles[hex];
        self.places[hex].elevation == 0 && tile.structure.is_none() && !tile.impassable
    }

    /// Whether a unit can be set down in a hex, and is safe there.
    pub fn is_fit_to_start(&self, hex: Hex) -> bool {
        let index = self.topmost(hex);
        let tile = self.tiles[index];
        !tile.impassable
            && !tile.is_treacherous()
            && !tile.is_deadly(self.motive)
            && tile.structure.is_none()
            && (self.motive == Motive::Vtol || !self.is_upper(index))
    }

    /// Where such a unit is when it starts in a hex: on the ground if it can be.
    pub fn start_in(&self, hex: Hex) -> usize {
        let lower = usize::from(hex.y) * self.width + usize::from(hex.x);
        let is_on_the_ground = !self.tiles[lower].impassable
            && self.motive != Motive::Vtol
            && self.tiles[lower].structure.is_none_or(|it| !it.is_bridge());
        if is_on_the_ground {
            lower
        } else {
            self.topmost(hex)
        }
    }
}

/// A hovercraft rides on the water, and a VTOL keeps above all that stands in a hex.
fn lowest_elevation(tile: Tile, motive: Motive) -> u8 {
    match motive {
        Motive::Hover => tile.depth,
        Motive::Vtol => (tile.summit() - tile.floor()) as u8 + 1,
        _ => 0,
    }
}
