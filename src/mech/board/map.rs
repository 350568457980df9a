//! A map: its hexes, and what it costs to go from one to the next.

use serde::{Deserialize, Serialize};

use super::ground::Ground;
use super::hex::{Facing, Hex};
use super::tile::Tile;
use super::ways::{Place, Ways};
use crate::base::problem::Problem;

/// The name and description of each built-in map. All are 16 by 17.
pub(crate) const MAPS: &[(&str, &str)] = &[
    ("open", "flat and clear"),
    ("woods", "flat, with scattered light and heavy woods"),
    (
        "hills",
        "ridges up to three levels high, with rough ground and a few trees",
    ),
    (
        "river",
        "a river between wooded banks, with a deep pool and two fords",
    ),
    (
        "ruins",
        "a paved square among rubble and roads, where running mechs skid",
    ),
    (
        "town",
        "buildings on both banks of a river, with two bridges, fuel tanks, fields and swamp",
    ),
];

/// Those that every revision of the rules plays.
pub(crate) const BASIC_MAPS: &[(&str, &str)] = MAPS.split_at(5).0;

/// It is stored as a line of [`Tile`]s for each row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub(crate) struct Map {
    width: u8,
    height: u8,
    tiles: Vec<Tile>,
}

impl Map {
    /// Sixteen map sheets.
    pub const MAX_HEXES: usize = 16 * 16 * 17;

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Problem> {
        let side = 1..=usize::from(Hex::MAX_SIDE);
        match side.contains(&width) && side.contains(&height) && width * height <= Map::MAX_HEXES {
            true => Ok(()),
            false => Err(Problem::new(format!(
                "a map has from 1 to {} hexes a side and at most {} in all, not {width} by {height}",
                side.end(),
                Map::MAX_HEXES
            ))),
        }
    }

    pub(crate) fn new(width: usize, height: usize, tiles: Vec<Tile>) -> Result<Map, Problem> {
        Map::check_size(width, height)?;
        if tiles.len() != width * height {
            return Err(Problem::new(format!(
                "a map of {width} by {height} needs {} hexes, and this has {}",
                width * height,
                tiles.len()
            )));
        }
        let tops = tiles.iter().filter(|tile| tile.top().is_some()).count();
        if tiles.len() + tops > Ways::MAX_PLACES {
            return Err(Problem::new(format!(
                "a map's hexes, roofs and decks are at most {} in all, not {}",
                Ways::MAX_PLACES,
                tiles.len() + tops
            )));
        }
        let (width, height) = (width as u8, height as u8);
        let mut map = Map {
            width,
            height,
            tiles,
        };
        map.number_buildings();
        Ok(map)
    }

    /// Gives one number to the hexes of each structure, which are those that exits join.
    fn number_buildings(&mut self) {
        self.tiles
            .iter_mut()
            .flat_map(|tile| &mut tile.structure)
            .for_each(|it| it.building = 0);
        for first in self.hexes() {
            let (number, mut pending) = (self.index(first) as u16 + 1, vec![first]);
            while let Some(hex) = pending.pop() {
                let Some(here) = self
                    .tile_mut(hex)
                    .structure
                    .as_mut()
                    .filter(|it| it.building == 0)
                else {
                    continue;
                };
                here.building = number;
                let here = *here;
                pending.extend(Facing::ALL.into_iter().filter_map(|way| {
                    let next = self.neighbour(hex, way)?;
                    let there = self.tile(next).structure?;
                    let exits = here.exits >> way as u8 | there.exits >> way.opposite() as u8;
                    (exits & 1 == 1 && there.noun() == here.noun()).then_some(next)
                }));
            }
        }
    }

    pub fn built_in(name: &str) -> Option<Map> {
        let text = match name.trim().to_ascii_lowercase().as_str() {
            "open" => return Map::new(16, 17, vec![Tile::default(); 16 * 17]).ok(),
            "woods" => include_str!("built_in/woods.txt"),
            "hills" => include_str!("built_in/hills.txt"),
            "river" => include_str!("built_in/river.txt"),
            "ruins" => include_str!("built_in/ruins.txt"),
            "town" => include_str!("built_in/town.txt"),
            _ => return None,
        };
        let rows: Vec<String> = text.lines().map(str::to_owned).collect();
        Some(rows.try_into().expect("the built-in maps are tested"))
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn height(&self) -> u8 {
        self.height
    }

    pub fn contains(&self, hex: Hex) -> bool {
        hex.x < self.width && hex.y < self.height
    }

    #[inline]
    pub(crate) fn is_on_edge(&self, hex: Hex) -> bool {
        (hex.x == 0) | (hex.y == 0) | (hex.x + 1 == self.width) | (hex.y + 1 == self.height)
    }

    /// Every hex, row by row.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Hex::new(x, y)))
    }

    /// The hexes at this range from `centre` or nearer, row by row.
    pub fn hexes_within(&self, centre: Hex, range: u8) -> impl Iterator<Item = Hex> + use<> {
        let span =
            |at: u8, end: u8| at.saturating_sub(range)..end.min(at.saturating_add(range + 1));
        let columns = span(centre.x, self.width);
        let square = span(centre.y, self.height)
            .flat_map(move |y| columns.clone().map(move |x| Hex::new(x, y)));
        square.filter(move |&hex| centre.distance(hex) <= range)
    }

    /// The terrain of a hex that is on the map.
    #[inline]
    pub fn tile(&self, hex: Hex) -> Tile {
        self.tiles[self.index(hex)]
    }

    /// What a unit has round it in a place.
    #[inline]
    pub(crate) fn tile_at(&self, place: Place) -> Tile {
        self.tile(place.hex).at(place.elevation)
    }

    /// Whether the introductory game has all its terrain.
    pub fn is_basic(&self) -> bool {
        self.tiles.iter().all(|tile| tile.is_basic())
    }

    pub(crate) fn tile_mut(&mut self, hex: Hex) -> &mut Tile {
        let index = self.index(hex);
        &mut self.tiles[index]
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    #[inline]
    pub(crate) fn index(&self, hex: Hex) -> usize {
        usize::from(hex.y) * usize::from(self.width) + usize::from(hex.x)
    }

    #[inline]
    pub(crate) fn hex_at(&self, index: usize) -> Hex {
        let (index, width) = (index as u16, u16::from(self.width));
        Hex::new((index % width) as u8, (index / width) as u8)
    }

    #[inline]
    pub(crate) fn neighbour(&self, hex: Hex, facing: Facing) -> Option<Hex> {
        hex.moved(facing.offset()).filter(|&hex| self.contains(hex))
    }

    /// Lays maps of one size edge to edge.
    pub fn join(rows: &[Vec<Map>]) -> Result<Map, Problem> {
        let first = rows.first().and_then(|row| row.first());
        let first = first.ok_or_else(|| Problem::new("there are no maps to join"))?;
        let (width, height) = (usize::from(first.width), usize::from(first.height));
        let across = rows[0].len();
        if rows.iter().any(|row| row.len() != across) {
            return Err(Problem::new(
                "every row of joined maps must have as many maps",
            ));
        }
        let mut sheets = rows.iter().flatten();
        if let Some(odd) = sheets.find(|map| (map.width, map.height) != (first.width, first.height))
        {
            return Err(Problem::new(format!(
                "joined maps must be of one size, not {width} by {height} and {} by {}",
                odd.width, odd.height
            )));
        }
        if across > 1 && width % 2 == 1 {
            return Err(Problem::new("maps of an odd width do not fit side by side"));
        }
        Map::check_size(width * across, height * rows.len())?;
        let mut tiles = Vec::new();
        for row in rows {
            for y in 0..height {
                tiles.extend(row.iter().flat_map(|map| &map.tiles[y * width..][..width]));
            }
        }
        Map::new(width * across, height * rows.len(), tiles)
    }

    /// The map turned by 180 degrees. If its width is odd, the last hex of each low column has no
    /// place in the turned outline, and stays where it is.
    #[must_use]
    pub fn rotated(&self) -> Map {
        let turned = |hex: Hex| {
            let lift = self.width % 2 * (hex.x % 2);
            let y = (self.height - 1 - hex.y).checked_sub(lift).unwrap_or(hex.y);
            self.tile(Hex::new(self.width - 1 - hex.x, y)).rotated()
        };
        let mut map = Map {
            tiles: self.hexes().map(turned).collect(),
            ..*self
        };
        map.number_buildings();
        map
    }

    /// Its size and what covers it, in a line.
    pub fn describe(&self) -> String {
        let share = |name: &str, covers: &dyn Fn(&Tile) -> bool| {
            let count = self.tiles.iter().filter(|tile| covers(tile)).count();
            let percent = (100.0 * count as f64 / self.tiles.len() as f64)
                .round()
                .max(1.0);
            (count > 0).then(|| format!(", {percent}% {name}"))
        };
        let built = |noun| {
            share(&format!("{noun}s"), &|tile| {
                tile.structure.is_some_and(|it| it.noun() == noun)
            })
        };
        let grounds = (Ground::ALL.into_iter())
            .filter(|it| ![Ground::LowTrees, Ground::Ultra].contains(&it.0))
            .map(|(ground, name)| share(&name.replace('_', " "), &|tile| tile.ground.has(ground)));
        let shares = [
            share("woods", &|tile| {
                tile.woods > 0 && !tile.ground.has(Ground::Jungle)
            }),
            share("water", &|tile| tile.depth > 0),
            share("rough", &|tile| tile.rough),
            share("rubble", &|tile| tile.rubble),
            share("paved", &|tile| tile.is_slippery()),
            share("impassable", &|tile| tile.impassable),
            share("industrial", &|tile| tile.industrial > 0),
            built("building"),
            built("bridge"),
            built("fuel tank"),
        ];
        let levels = self.tiles.iter().map(|tile| tile.level);
        let relief = match (levels.clone().min(), levels.max()) {
            (Some(low), Some(high)) if low < high => format!("levels {low} to {high}"),
            _ => "flat".to_owned(),
        };
        let shares: String = shares.into_iter().chain(grounds).flatten().collect();
        format!("{}x{}, {relief}{shares}", self.width, self.height)
    }
}

impl From<Map> for Vec<String> {
    fn from(map: Map) -> Vec<String> {
        let line = |row: &[Tile]| {
            row.iter()
                .map(Tile::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        };
        map.tiles.chunks(map.width.into()).map(line).collect()
    }
}

impl TryFrom<Vec<String>> for Map {
    type Error = Problem;

    fn try_from(rows: Vec<String>) -> Result<Map, Problem> {
        let length = |row: &String| row.split_whitespace().count();
        let width = rows.first().map_or(0, length);
        if rows.iter().any(|row| length(row) != width) {
            return Err(Problem::new("the rows of a map must be of one length"));
        }
        let words = rows.iter().flat_map(|row| row.split_whitespace());
        Map::new(
            width,
            rows.len(),
            words.map(str::parse).collect::<Result<_, _>>()?,
        )
    }
}
