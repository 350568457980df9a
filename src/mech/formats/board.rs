//! `.board` files: a `size`, then a `hex` line for each hex, row by row.

use super::{Refusals, lines, number};
use crate::base::problem::{Problem, excerpt};
use crate::mech::board::{Facing, Map, Tile};

/// What a board holds besides its tiles.
#[derive(Default)]
struct Findings {
    refusals: Refusals,
    /// Each terrain that is not modelled, what stands in for it, and in how many hexes.
    stand_ins: Vec<(String, &'static str, usize)>,
    /// The tiles whose road has no exits of its own, and so joins its neighbours.
    open_roads: Vec<usize>,
}

impl Map {
    /// Reads a board. Terrain that is not modelled is refused or, with `approximate`, replaced by
    /// the nearest that is, with a warning.
    pub(crate) fn from_board(text: &str, approximate: bool) -> Result<(Map, Vec<String>), Problem> {
        let (mut size, mut tiles, mut findings) = (None, Vec::new(), Findings::default());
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
        let warnings = findings.stand_ins.iter().map(warning).chain(unknown_option);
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

fn join_roads(mut map: Map, open_roads: &[usize], joins_pavement: bool) -> Map {
    for &index in open_roads {
        let hex = map.hex_at(index);
        let joins = |&facing: &Facing| {
            map.neighbour(hex, facing).is_none_or(|next| {
                let tile = map.tile(next);
                tile.paved && joins_pavement
                    || tile.roads != 0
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
        for terrain in terrains
            .map(str::trim)
            .filter(|terrain| !terrain.is_empty())
        {
            let mut fields = terrain.split(':');
            let name = fields.next().unwrap_or("").trim().to_ascii_lowercase();
            let level: i32 = number("a terrain's level", fields.next().unwrap_or(""))?;
            let exits = fields
                .next()
                .map(|exits| number::<i32>("a terrain's exits", exits));
            if name == "road" {
                match exits.transpose()? {
                    Some(exits) => tile.roads = (exits & 0x3f) as u8,
                    None => self.open_roads.push(index),
                }
            }
            if let Some((name, stand_in)) = lay(&mut tile, &name, level) {
                self.refusals.add(&name, line);
                let has_room = self.stand_ins.len() < 100;
                match self.stand_ins.iter_mut().find(|known| known.0 == name) {
                    Some(known) => known.2 += 1,
                    None if has_room => self.stand_ins.push((name, stand_in, 1)),
                    None => return Err(Problem::new("more than 100 kinds of unknown terrain")),
                }
            }
        }
        tile.checked()
    }
}

/// Adds a terrain to a tile. If it is not modelled, gives its name and what stands in for it.
fn lay(tile: &mut Tile, name: &str, level: i32) -> Option<(String, &'static str)> {
    let is_detail = name.ends_with("fluff")
        || ["bldg_", "bridge_", "fuel_tank_", "incline_"]
            .iter()
            .any(|of| name.starts_with(of));
    let mut name = excerpt(name);
    let stand_in = match (name.as_str(), level) {
        _ if is_detail => None,
        ("none" | "cliff_bottom", _) | ("foliage_elev", 2) | ("road", ..=2) => None,
        ("woods", 1..=2) => {
            tile.woods = level as u8;
            None
        }
        ("water", 0..) => {
            tile.depth = level.min(u8::MAX.into()) as u8;
            None
        }
        ("rough", 1) | ("rubble", 1..=5) | ("pavement" | "impassable", _) => {
            tile.rough |= name == "rough";
            tile.rubble |= name == "rubble";
            tile.paved |= name == "pavement";
            tile.impassable |= name == "impassable";
            None
        }
        ("woods" | "jungle", _) => {
            tile.woods = level.clamp(1, 2) as u8;
            Some("woods")
        }
        ("rough" | "rubble" | "swamp" | "mud" | "snow" | "heavy_industrial", _) => {
            tile.rough = true;
            Some("rough ground")
        }
        ("building" | "fuel_tank", _) => {
            (tile.impassable, tile.level) = (true, tile.level.saturating_add(2));
            Some("an impassable block, two levels high")
        }
        ("foliage_elev", _) => Some("trees two levels high"),
        ("road", _) => Some("a paved road"),
        _ => Some("if it were not there"),
    }?;
    if ["woods", "rough", "rubble", "foliage_elev", "road", "water"].contains(&name.as_str()) {
        name = format!("{name}:{level}");
    }
    Some((name, stand_in))
}
