//! The parts of a map in which units can be told to start, and the edges by which they leave.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::hex::Hex;
use super::map::Map;
use super::ways::Ways;
use crate::base::problem::Problem;

/// An edge of the map, a corner with its two edges, or all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Edge(u8);

/// A bit for north, east, south and west.
const EDGES: [(&str, &str, u8); 9] = [
    ("N", "north", 1),
    ("NE", "northeast", 3),
    ("E", "east", 2),
    ("SE", "southeast", 6),
    ("S", "south", 4),
    ("SW", "southwest", 12),
    ("W", "west", 8),
    ("NW", "northwest", 9),
    ("edge", "edg", 15),
];

impl Edge {
    pub const NORTH: Edge = Edge(1);
    pub const SOUTH: Edge = Edge(4);

    pub fn opposite(self) -> Edge {
        Edge((self.0 << 2 | self.0 >> 2) & 15)
    }

    /// The hexes between this one and the north, east, south and west edges.
    fn margins(map: &Map, hex: Hex) -> [u8; 4] {
        [
            hex.y,
            map.width() - 1 - hex.x,
            map.height() - 1 - hex.y,
            hex.x,
        ]
    }

    fn has(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }

    /// 0 for a hex on it.
    pub fn distance(self, map: &Map, hex: Hex) -> u8 {
        let margins = Edge::margins(map, hex);
        (0..4)
            .filter(|&side| self.has(side))
            .map(|side| margins[side])
            .min()
            .unwrap_or(0)
    }

    pub fn nearest(map: &Map, hex: Hex) -> Edge {
        let margins = Edge::margins(map, hex);
        Edge(
            1 << [0, 2, 1, 3]
                .into_iter()
                .min_by_key(|&side| margins[side])
                .unwrap_or(0),
        )
    }

    /// A corner takes the nearer half of each of its edges.
    fn is_alongside(self, map: &Map, hex: Hex) -> bool {
        let margins = Edge::margins(map, hex);
        self.0.count_ones() != 2
            || (0..4).all(|side| !self.has(side) || margins[side] <= margins[(side + 2) % 4])
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            EDGES
                .iter()
                .find(|it| it.2 == self.0)
                .map_or("edge", |it| it.0),
        )
    }
}

impl FromStr for Edge {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Edge, Problem> {
        let word = text.trim().replace(['-', ' ', '_'], "");
        let found = EDGES.iter().find(|(short, long, _)| {
            [short, long]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&word))
        });
        found
            .map(|it| Edge(it.2))
            .ok_or_else(|| Problem::unknown("edge", text, EDGES.map(|it| it.0)))
    }
}

stored_as_text!(Edge);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Zone {
    /// `depth` rows, of which the first is `offset` from the edge.
    Edge {
        edge: Edge,
        depth: u8,
        offset: u8,
    },
    /// The middle third each way.
    Centre,
    Anywhere,
    Hexes(Vec<Hex>),
}

impl Zone {
    pub fn along(edge: Edge) -> Zone {
        Zone::Edge {
            edge,
            depth: 1,
            offset: 0,
        }
    }

    pub fn edge(&self) -> Option<Edge> {
        match *self {
            Zone::Edge { edge, .. } => Some(edge),
            _ => None,
        }
    }

    /// Those in which a unit can start: the dry ones, or else the shallows.
    pub fn starts(&self, map: &Map, ways: &Ways) -> Vec<Hex> {
        let is_middle = |at: u8, size: u8| (size / 3..size - size / 3).contains(&at);
        let holds = |&hex: &Hex| match self {
            Zone::Edge {
                edge,
                depth,
                offset,
            } => {
                edge.is_alongside(map, hex)
                    && edge
                        .distance(map, hex)
                        .checked_sub(*offset)
                        .is_some_and(|it| it < *depth)
            }
            Zone::Centre => is_middle(hex.x, map.width()) && is_middle(hex.y, map.height()),
            Zone::Anywhere => true,
            Zone::Hexes(hexes) => hexes.contains(&hex),
        };
        let open: Vec<Hex> = map
            .hexes()
            .filter(holds)
            .filter(|&hex| ways.is_fit_to_start(hex))
            .collect();
        let depth = |hex: Hex| ways.tiles[map.index(hex)].depth;
        let deepest = u8::from(open.iter().all(|&hex| depth(hex) > 0));
        open.into_iter()
            .filter(|&hex| depth(hex) <= deepest)
            .collect()
    }
}

impl FromStr for Zone {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Zone, Problem> {
        match text.trim().to_ascii_lowercase().as_str() {
            "centre" | "center" | "ctr" => Ok(Zone::Centre),
            "anywhere" | "any" => Ok(Zone::Anywhere),
            _ => text.parse().map(Zone::along).map_err(|_| {
                let words = EDGES.iter().map(|it| it.0).chain(["centre", "anywhere"]);
                Problem::unknown("zone", text, words)
            }),
        }
    }
}
