//! The areas of a map that can be walked about in, and those of them in which sides start.

use std::sync::OnceLock;

use super::battlefield::MapTables;
use super::hex::Hex;
use super::map::Map;
use super::movement::MAX_MP;
use super::ways::Ways;

/// Places in [`Areas::candidates`].
const NORTH: usize = 0;
const SOUTH: usize = 1;
const LARGEST: usize = 2;

pub(crate) struct Areas {
    /// For each place, the number of its area; `None` if it is impassable.
    numbers: Vec<Option<usize>>,
    /// The largest area at the north edge, the same at the south edge, and the largest of all.
    candidates: [Area; 3],
    /// For each jump MP, whether each candidate can be reached from each.
    reachable: Vec<OnceLock<[[bool; 3]; 3]>>,
}

struct Area {
    number: Option<usize>,
    /// Where a unit may start, row by row from the north.
    dry: Vec<Hex>,
    /// The same with the shallows of the edge rows that have no dry hex.
    starts: Vec<Hex>,
}

impl Areas {
    pub(super) fn new(map: &Map, ways: &Ways) -> Areas {
        let (mut numbers, mut sizes) = (vec![None; ways.places.len()], Vec::new());
        for first in (0..ways.places.len()).filter(|&index| !ways.tiles[index].impassable) {
            let (mut size, mut pending) = (0, vec![first]);
            while let Some(index) = pending.pop() {
                if numbers[index].is_none() {
                    (numbers[index], size) = (Some(sizes.len()), size + 1);
                    pending.extend(ways.exits(index).map(|it| usize::from(it.place)));
                }
            }
            sizes.extend(Some(size).filter(|&size| size > 0));
        }
        let largest_in = |row: Option<u8>| {
            let hexes = map
                .hexes()
                .filter(|&hex| row.is_none_or(|row| hex.y == row) && ways.is_fit_to_start(hex));
            let areas = hexes.filter_map(|hex| numbers[map.index(hex)]);
            let number = areas.min_by_key(|&number| (std::cmp::Reverse(sizes[number]), number));
            let is_in_it = |&hex: &Hex| {
                number.is_some() && numbers[map.index(hex)] == number && ways.is_fit_to_start(hex)
            };
            Area::new(map, ways, number, map.hexes().filter(is_in_it).collect())
        };
        Areas {
            candidates: [Some(0), Some(map.height() - 1), None].map(largest_in),
            numbers,
            reachable: vec![OnceLock::new(); MAX_MP],
        }
    }

    /// The dry hexes of the largest area, in which nobody starts trapped.
    pub fn largest(&self) -> &[Hex] {
        &self.candidates[LARGEST].dry
    }
}

impl Area {
    fn new(map: &Map, ways: &Ways, number: Option<usize>, hexes: Vec<Hex>) -> Area {
        let depth = |hex: &Hex| ways.tiles[map.index(*hex)].depth;
        let dry: Vec<Hex> = hexes
            .iter()
            .copied()
            .filter(|hex| depth(hex) == 0)
            .collect();
        if dry.is_empty() {
            let (dry, starts) = (hexes.clone(), hexes);
            return Area {
                number,
                dry,
                starts,
            };
        }
        let is_wet_edge =
            |row: u8| [0, map.height() - 1].contains(&row) && dry.iter().all(|hex| hex.y != row);
        let may_start = |hex: &Hex| depth(hex) == 0 || depth(hex) == 1 && is_wet_edge(hex.y);
        let starts = hexes.into_iter().filter(may_start).collect();
        Area {
            number,
            dry,
            starts,
        }
    }
}

impl MapTables {
    /// Where the north side and the south side may start, row by row from the north: as near their
    /// edges as leaves one of them a way to the other. `jets` is each side's best jump, and
    /// `units` counts both sides.
    pub fn starts(&self, jets: [u8; 2], units: usize) -> [&[Hex]; 2] {
        let areas = &self.areas().candidates;
        let suits = |&[north, south]: &[usize; 2]| {
            let has_room = areas[north].starts.len().min(areas[south].starts.len()) >= units;
            has_room
                && (areas[north].number == areas[south].number
                    || self.reachable(jets[0])[north][south]
                    || self.reachable(jets[1])[south][north])
        };
        let choices = [[NORTH, SOUTH], [NORTH, LARGEST], [LARGEST, SOUTH]];
        let chosen = choices.into_iter().find(suits).unwrap_or([LARGEST; 2]);
        chosen.map(|area| &areas[area].starts[..])
    }

    fn reachable(&self, jets: u8) -> &[[bool; 3]; 3] {
        let areas = &self.areas().candidates;
        self.areas().reachable[usize::from(jets)].get_or_init(|| {
            areas.each_ref().map(|from| {
                let reached = self.areas_reached(from.number, jets);
                (areas.each_ref()).map(|to| to.number.is_some_and(|to| reached.contains(&to)))
            })
        })
    }

    /// By walking and jumping, for any number of turns.
    fn areas_reached(&self, first: Option<usize>, jets: u8) -> Vec<usize> {
        let number = |hex: Hex| self.areas().numbers[self.map.index(hex)];
        let (mut reached, mut done) = (Vec::from_iter(first), 0);
        while let Some(&area) = reached.get(done) {
            done += 1;
            let can_take_off =
                |&hex: &Hex| number(hex) == Some(area) && self.map.tile(hex).depth < 2;
            for from in self.map.hexes().filter(can_take_off) {
                for to in self.map.hexes_within(from, jets) {
                    if let Some(next) = number(to).filter(|next| !reached.contains(next))
                        && self.can_jump(from, to, jets)
                    {
                        reached.push(next);
                    }
                }
            }
        }
        reached
    }
}
