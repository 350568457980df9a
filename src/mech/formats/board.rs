//! `.board` files: a `size`, then a `hex` line for each hex, row by row.

use super::terrain::Terrain;
use super::{Refusals, lines, number};
use crate::base::problem::{Problem, excerpt};
use crate::mech::board::{Facing, Ground, Map, Tile};
use crate::mech::rules::RuleSet;

/// What a board holds besides its tiles.
#[derive(Default)]
struct Findings {
    refusals: Refusals,
    /// Each terrain that is not modelled, what stands in for it, and in how many hexes.
    stand_ins: Vec<(String, &'static str, usize)>,
    /// The tiles whose road has no exits of its own, and so joins its neighbours.
    open_roads: Vec<usize>,
    /// The same for structures.
    open_structures: Vec<usize>,
    /// Whether the rules have only the terrain of the introductory game.
    is_basic: bool,
}

impl Map {
    /// Reads a board. Terrain that these rules do not have is refused or, with `approximate`, replaced by
    /// the nearest that is, with a warning.
    pub(crate) fn from_board(
        text: &str,
        set: RuleSet,
        approximate: bool,
    ) -> Result<(Map, Vec<String>), Problem> {
        let (mut size, mut tiles, mut findings) = (None, Vec::new(), Findings::default());
        findings.is_basic = !set.has_combined_arms;
        let (mut joins_pavement, mut unknown_option) = (true, None);
        for (line, command) in lines(text) {
            let placed = |problem: Problem| problem.at_line(line);
            let (word, rest) = command.split_once([' ', '\t']).unwrap_or((command, ""));
            match (word.to_ascii_lowercase().as_str(), size) {
                ("size", None) => size = Some(read_size(rest).map_err(placed)?),
                ("hex", Some((width, height))) if tiles.len() < width * height => {
                    tiles.push(findings.read_hex(rest, tiles.len(), line).map_err(placed)?);
                }
                ("hex", Some(_)) => {
                    return Err(placed(Problem::new("more hexes than `size` says")));
                }
                ("hex", None) => return Err(placed(Problem::new("a hex comes before `size`"))),
                ("size", Some(_)) => return Err(placed(Problem::new("`size` is given twice"))),
                ("option", _) => match read_road_option(rest).map_err(placed)? {
                    Some(value) => joins_pavement = value,
                    None => {
                        unknown_option =
                            Some(format!("the option `{}` is not played", excerpt(rest)))
                    }
                },
                ("end", _) => break,
                // Tags, notes and pictures.
                _ => {}
            }
        }
        let (width, height) = size.ok_or_else(|| Problem::new("the board gives no `size`"))?;
        let map = Map::new(width, height, tiles)?;
        if !approximate {
            findings
                .refusals
                .check("; `--approximate` plays the nearest terrain that is")?;
        }
        let warning = |(name, stand_in, hexes): &(String, &str, usize)| {
            let hexes = if *hexes == 1 {
                "1 hex".to_owned()
            } else {
                format!("{hexes} hexes")
            };
            format!("{name} in {hexes} is played as {stand_in}")
        };
        let burns = |tile: &Tile| tile.ground.has(Ground::Fire) || tile.smoke() > 0;
        let still = map
            .tiles()
            .iter()
            .any(burns)
            .then(|| "its fire and smoke stay where they are".to_owned());
        let warnings = findings
            .stand_ins
            .iter()
            .map(warning)
            .chain(unknown_option)
            .chain(still);
        let map = join_structures(map, &findings.open_structures, &findings.open_roads)?;
        Ok((
            join_roads(map, &findings.open_roads, joins_pavement),
            warnings.collect(),
        ))
    }
}

fn read_size(text: &str) -> Result<(usize, usize), Problem> {
    let mut words = text.split_whitespace();
    let mut next = |what| number::<u16>(what, words.next().unwrap_or("")).map(usize::from);
    let (width, height) = (next("a board's width")?, next("a board's height")?);
    Map::check_size(width, height)?;
    Ok((width, height))
}

/// The value of `exit_roads_to_pavement`, which is MegaMek's only option; `None` for any other.
fn read_road_option(text: &str) -> Result<Option<bool>, Problem> {
    let text = text.replace('"', " ").to_ascii_lowercase();
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["exit_roads_to_pavement", "true"] => Ok(Some(true)),
        ["exit_roads_to_pavement", "false"] => Ok(Some(false)),
        ["exit_roads_to_pavement", ..] => Err(Problem::new(
            "`exit_roads_to_pavement` must be true or false",
        )),
        _ => Ok(None),
    }
}

/// A structure with no exits of its own joins its like, and a bridge joins roads and pavement too.
fn join_structures(mut map: Map, open: &[usize], open_roads: &[usize]) -> Result<Map, Problem> {
    for &index in open {
        let (hex, kind) = (
            map.hex_at(index),
            map.tiles()[index].structure.map(|it| it.kind),
        );
        let is_bridge = map.tile(hex).structure.is_some_and(|it| it.is_bridge());
        let joins = |&facing: &Facing| {
            map.neighbour(hex, facing).is_some_and(|next| {
                let (tile, is_a_road) = (
                    map.tile(next),
                    open_roads.binary_search(&map.index(next)).is_ok(),
                );
                tile.structure.map(|it| it.kind) == kind
                    || is_bridge && (is_a_road || tile.is_slippery())
            })
        };
        let exits = Facing::ALL
            .into_iter()
            .filter(joins)
            .fold(0, |all, facing| all | 1 << facing as u8);
        map.tile_mut(hex)
            .structure
            .iter_mut()
            .for_each(|it| it.exits = exits);
    }
    // A deck that lies on the ground is a road.
    let laid = |&tile: &Tile| match tile.structure.filter(|_| tile.top() == Some(0)) {
        Some(deck) => Tile {
            roads: tile.roads | deck.exits,
            ..tile
        },
        None => tile,
    };
    Map::new(
        map.width().into(),
        map.height().into(),
        map.tiles().iter().map(laid).collect(),
    )
}

fn join_roads(mut map: Map, open_roads: &[usize], joins_pavement: bool) -> Map {
    for &index in open_roads {
        let hex = map.hex_at(index);
        let joins = |&facing: &Facing| {
            map.neighbour(hex, facing).is_none_or(|next| {
                let tile = map.tile(next);
                tile.paved && joins_pavement
                    || tile.roads != 0
                    || tile.structure.is_some_and(|it| {
                        it.is_bridge() && it.exits >> facing.opposite() as u8 & 1 == 1
                    })
                    || open_roads.contains(&map.index(next))
            })
        };
        let exits = Facing::ALL.into_iter().filter(joins);
        map.tile_mut(hex).roads = exits.fold(0, |roads, facing| roads | 1 << facing as u8);
    }
    map
}

impl Findings {
    fn read_hex(&mut self, text: &str, index: usize, line: usize) -> Result<Tile, Problem> {
        let mut quoted = text.split('"');
        let mut words = quoted.next().unwrap_or("").split_whitespace();
        // The label is not used: hexes are filled in file order.
        let level = number("a hex's level", words.nth(1).unwrap_or(""))?;
        let mut tile = Tile {
            level,
            ..Tile::default()
        };
        let terrains = quoted.next().or(words.next()).unwrap_or("").split(';');
        let terrains = terrains
            .map(str::trim)
            .filter(|terrain| !terrain.is_empty());
        let terrains: Vec<Terrain> = terrains
            .map(|it| self.read_terrain(it))
            .collect::<Result<_, _>>()?;
        for terrain in &terrains {
            match terrain.exits {
                Some(exits) if terrain.name == "road" => tile.roads = exits,
                None if terrain.name == "road" => self.open_roads.push(index),
                None if terrain.is_a_structure() && !self.is_basic => {
                    self.open_structures.push(index)
                }
                _ => {}
            }
            let stand_in = match self.is_basic {
                true => terrain.lay_basic(&mut tile),
                false => terrain.lay(&mut tile, &terrains)?,
            };
            if let Some((name, stand_in)) = stand_in {
                self.refusals.add(&name, line);
                let has_room = self.stand_ins.len() < 100;
                match self.stand_ins.iter_mut().find(|known| known.0 == name) {
                    Some(known) => known.2 += 1,
                    None if has_room => self.stand_ins.push((name, stand_in, 1)),
                    None => return Err(Problem::new("more than 100 kinds of unknown terrain")),
                }
            }
        }
        if tile.ground.has(Ground::Ice) {
            tile.frozen_depth = std::mem::take(&mut tile.depth);
        }
        tile.checked()
    }

    fn read_terrain(&self, text: &str) -> Result<Terrain, Problem> {
        let mut fields = text.split(':');
        let mut terrain = Terrain {
            name: fields.next().unwrap_or("").trim().to_ascii_lowercase(),
            level: number("a terrain's level", fields.next().unwrap_or(""))?,
            exits: None,
        };
        // Elsewhere the exits only pick a picture.
        let has_exits = terrain.name == "road" || terrain.is_a_structure() && !self.is_basic;
        if let Some(exits) = fields.next().filter(|_| has_exits) {
            terrain.exits = Some((number::<i32>("a terrain's exits", exits)? & 0x3f) as u8);
        }
        Ok(terrain)
    }
}
