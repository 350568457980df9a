//! Line of sight: the hexes between two mechs, and the cover that they give.

use std::sync::OnceLock;

use super::ground::Ground;
use super::hex::{Hex, Offset};
use super::map::Map;
use super::tile::Tile;
use super::ways::Place;

/// Only extended LRMs reach further, so longer lines are traced only for them, and are not kept.
pub(crate) const MAX_RANGE: u8 = 30;
pub(crate) const MAX_EXTENDED_RANGE: u8 = 38;

/// A unit as line of sight knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Silhouette {
    pub hex: Hex,
    pub elevation: u8,
    /// Its top is its floor, as that of a vehicle or of a prone mech is.
    pub is_low: bool,
}

impl Silhouette {
    pub fn standing(hex: Hex) -> Silhouette {
        Silhouette {
            hex,
            elevation: 0,
            is_low: false,
        }
    }

    #[inline]
    pub fn place(self) -> Place {
        Place {
            hex: self.hex,
            elevation: self.elevation,
        }
    }

    #[inline]
    fn tile(self, map: &Map) -> Tile {
        map.tile_at(self.place())
    }

    fn top(self, map: &Map) -> i8 {
        self.tile(map).floor() + i8::from(!self.is_low)
    }

    #[inline]
    pub fn is_submerged(self, map: &Map) -> bool {
        self.tile(map).depth > u8::from(!self.is_low)
    }

    /// The number of the building that it is inside, with its top below the roof.
    pub fn building(self, map: &Map) -> Option<u16> {
        let building = self.tile(map).building();
        building
            .filter(|_| !self.looks_over_the_roof(map))
            .map(|it| it.building)
    }

    /// A mech that stands in a building of one level has partial cover, and no more.
    fn looks_over_the_roof(self, map: &Map) -> bool {
        let tile = self.tile(map);
        !self.is_low && tile.building().is_some() && tile.top() == Some(1)
    }

    /// What its own hex adds to attacks on it.
    #[inline]
    pub fn concealment(self, map: &Map) -> u8 {
        self.tile(map).concealment(self.is_low)
    }
}

/// What terrain does to an attack along one line, in a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cover(u8);

impl Cover {
    /// Its modifier is more than any roll can meet.
    pub const BLOCKED: Cover = Cover(15);
    /// More could not be told from a blocked line, and no roll meets it either.
    const MOST_WOODS: u8 = 13;
    const PARTIAL: u8 = 1 << 4;
    const LEGS_MASKED: u8 = 1 << 5;
    const BY_THE_LEFT: u8 = 1 << 6;
    const BY_THE_RIGHT: u8 = 1 << 7;

    fn new(woods: u8, partial: bool, legs_masked: bool) -> Cover {
        let partial = u8::from(partial) * (1 + Cover::PARTIAL);
        Cover(woods + partial + u8::from(legs_masked) * Cover::LEGS_MASKED)
    }

    /// Of woods and partial cover together.
    #[inline]
    pub fn modifier(self) -> u8 {
        self.0 & 15
    }

    #[inline]
    pub fn is_blocked(self) -> bool {
        self.modifier() == Cover::BLOCKED.0
    }

    #[inline]
    pub fn is_partial(self) -> bool {
        self.0 & Cover::PARTIAL != 0
    }

    /// Whether the attacker's own cover silences its leg weapons.
    #[inline]
    pub fn masks_legs(self) -> bool {
        self.0 & Cover::LEGS_MASKED != 0
    }

    /// How the path that was used shifts the attacker's bearing from the target.
    #[inline]
    pub fn lean(self) -> i8 {
        i8::from(self.0 & Cover::BY_THE_LEFT != 0) - i8::from(self.0 & Cover::BY_THE_RIGHT != 0)
    }

    /// What is left of it for missiles that come down from above: the woods alone.
    pub fn lobbed(self) -> Cover {
        Cover(self.modifier() - u8::from(self.is_partial()))
    }

    /// Of the two paths beside a line that runs along hex edges, the one worse for the attacker.
    fn worse(left: Cover, right: Cover) -> Cover {
        let severity = |cover: Cover| (cover.modifier(), cover.is_partial());
        match severity(left).cmp(&severity(right)) {
            std::cmp::Ordering::Greater => Cover(left.0 | Cover::BY_THE_LEFT),
            std::cmp::Ordering::Less => Cover(right.0 | Cover::BY_THE_RIGHT),
            std::cmp::Ordering::Equal => Cover(left.0 | right.0),
        }
    }
}

/// A hex that a line touches.
#[derive(Clone, Copy, Debug)]
struct Touched {
    offset: Offset,
    /// Whether it is part of the left-hand path, and of the right-hand one.
    paths: [bool; 2],
    beside_start: bool,
    beside_end: bool,
}

/// What lies between the centres of two hexes within weapon range, worked out once for each offset.
fn touched(end: Offset) -> &'static [Touched] {
    const REACH: i32 = MAX_EXTENDED_RANGE as i32;
    const SPAN: usize = 2 * REACH as usize + 1;
    static LINES: [OnceLock<Box<[Touched]>>; SPAN * SPAN] = [const { OnceLock::new() }; _];
    LINES[(end.q + REACH) as usize * SPAN + (end.r + REACH) as usize].get_or_init(|| trace(end))
}

fn trace(end: Offset) -> Box<[Touched]> {
    // In these units every centre and corner is whole, so the test is exact.
    const CORNERS: [(i32, i32); 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];
    let centre = |offset: Offset| (3 * offset.q, 2 * offset.r + offset.q);
    let (end_x, end_y) = centre(end);
    let side = |x: i32, y: i32| (end_x * y - end_y * x).signum();
    let along_edges = end.q == end.r || end.r == end.s() || end.s() == end.q;
    let span = |to: i32| to.min(0) - 1..=to.max(0) + 1;
    let near = span(end.q).flat_map(|q| span(end.r).map(move |r| Offset { q, r }));
    near.filter_map(|offset| {
        let rest = Offset {
            q: end.q - offset.q,
            r: end.r - offset.r,
        };
        let (x, y) = centre(offset);
        let corners: i32 = CORNERS.iter().map(|(dx, dy)| side(x + dx, y + dy)).sum();
        let between = offset.length().max(rest.length()) < end.length();
        (between && corners.abs() < 6).then(|| Touched {
            offset,
            paths: [1, -1].map(|far_side| !along_edges || side(x, y) != far_side),
            beside_start: offset.length() == 1,
            beside_end: rest.length() == 1,
        })
    })
    .collect()
}

/// The hexes between two that are within weapon range.
pub(crate) fn intervening(from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
    let line = touched(from.offset_to(to)).iter();
    line.filter_map(move |touched| from.moved(touched.offset))
}

/// The structure that gives a target partial cover, if it is one that does.
pub(crate) fn covering_structure(map: &Map, from: Hex, to: Silhouette) -> Option<Hex> {
    if to.looks_over_the_roof(map) {
        return Some(to.hex);
    }
    intervening(from, to.hex)
        .filter(|&hex| map.contains(hex))
        .find(|&hex| {
            let tile = map.tile(hex);
            hex.distance(to.hex) == 1
                && tile.skyline() == to.top(map)
                && tile.skyline() > tile.level
        })
}

/// The cover against fire through the air. Beyond [`MAX_RANGE`] there is no line.
pub(crate) fn cover(map: &Map, from: Silhouette, to: Silhouette) -> Cover {
    cover_within(map, from, to, MAX_RANGE)
}

/// The same, up to a range of at most [`MAX_EXTENDED_RANGE`].
pub(crate) fn cover_within(map: &Map, from: Silhouette, to: Silhouette, range: u8) -> Cover {
    match from.is_submerged(map) || to.is_submerged(map) || from.hex.distance(to.hex) > range {
        true => Cover::BLOCKED,
        false => cover_along(map, from, to, false),
    }
}

/// The cover against a weapon that is under water: the line must keep to the water.
pub(crate) fn cover_under_water(map: &Map, from: Silhouette, to: Silhouette) -> Cover {
    match to.tile(map).depth {
        0 => Cover::BLOCKED,
        _ if from.hex.distance(to.hex) > MAX_RANGE => Cover::BLOCKED,
        _ => cover_along(map, from, to, true),
    }
}

/// What lies along one of the paths of a line. Each kind blocks it on its own.
#[derive(Clone, Copy, Default)]
struct Obstacles {
    /// With smoke. Heavy woods count twice, and a hill as enough to block.
    woods: u8,
    fields: u8,
    industrial: u8,
    /// The hexes and levels of a building that both units are in.
    indoors: u8,
    partial: bool,
    masked: bool,
}

impl Obstacles {
    const BLOCKING: u8 = 3;

    fn modifiers(self) -> [u8; 4] {
        [self.woods, self.fields / 2, self.industrial, self.indoors]
    }

    fn blocks(self) -> bool {
        self.modifiers().iter().any(|&it| it >= Obstacles::BLOCKING)
    }

    /// Of one hex with more than hills and woods, or of any hex under water. `clear` is the
    /// highest level that is not in the way. Also gives the hex's skyline.
    #[inline(never)]
    fn of(tile: &Tile, clear: i8, shared: Option<u16>, under_water: bool) -> (Obstacles, i8) {
        let reaches =
            |levels: u8| u8::from(!under_water && levels > 0 && tile.level + levels as i8 > clear);
        let is_indoors = shared.is_some() && tile.building().map(|it| it.building) == shared;
        let skyline = if is_indoors {
            tile.level
        } else {
            tile.skyline()
        };
        let woods = match under_water {
            true if tile.depth == 0 || tile.floor() > clear => Obstacles::BLOCKING,
            false if skyline > clear => Obstacles::BLOCKING,
            _ => tile.woods * reaches(tile.tree_height()) + tile.smoke() * reaches(2),
        };
        let found = Obstacles {
            woods,
            fields: reaches(tile.ground.has(Ground::Fields).into()),
            industrial: reaches(tile.industrial),
            indoors: is_indoors.into(),
            ..Obstacles::default()
        };
        (found, skyline)
    }
}

fn cover_along(map: &Map, from: Silhouette, to: Silhouette, under_water: bool) -> Cover {
    let offset = from.hex.offset_to(to.hex);
    let (from_top, to_top) = (from.top(map), to.top(map));
    let wades = |silhouette: Silhouette| silhouette.tile(map).depth == 1 && !silhouette.is_low;
    let shared = from
        .building(map)
        .filter(|&it| to.building(map) == Some(it));
    let mut paths = [Obstacles {
        partial: wades(to) || to.looks_over_the_roof(map),
        masked: wades(from) && !under_water,
        indoors: shared.map_or(0, |_| {
            1 + from.tile(map).floor().abs_diff(to.tile(map).floor())
        }),
        ..Obstacles::default()
    }; 2];
    for step in touched(offset) {
        let Some(hex) = from.hex.moved(step.offset).filter(|&hex| map.contains(hex)) else {
            continue;
        };
        let tile = &map.tiles()[map.index(hex)];
        let is_plain = !under_water && tile.is_basic();
        if is_plain && tile.woods == 0 && tile.level < from_top.min(to_top) {
            continue;
        }
        let clear = match (step.beside_start, step.beside_end) {
            (false, false) => from_top.max(to_top),
            (true, false) => from_top,
            (false, true) => to_top,
            (true, true) => from_top.min(to_top),
        };
        let (woods, skyline) = if !is_plain {
            let (found, skyline) = Obstacles::of(tile, clear, shared, under_water);
            for (path, _) in paths.iter_mut().zip(step.paths).filter(|(_, on_it)| *on_it) {
                path.fields += found.fields;
                path.industrial += found.industrial;
                path.indoors += found.indoors;
            }
            (found.woods, skyline)
        } else if tile.level > clear {
            (Obstacles::BLOCKING, tile.level)
        } else {
            (tile.woods * u8::from(tile.level + 2 > clear), tile.level)
        };
        for (path, on_it) in paths.iter_mut().zip(step.paths) {
            path.woods = path.woods.saturating_add(woods * u8::from(on_it));
        }
        if paths.iter().all(|path| path.woods >= Obstacles::BLOCKING) {
            return Cover::BLOCKED;
        }
        if (step.beside_start || step.beside_end) && !under_water {
            let shields = |silhouette: Silhouette, top, other_top| {
                !silhouette.is_low && skyline == top && other_top <= top
            };
            for (path, on_it) in paths.iter_mut().zip(step.paths) {
                path.partial |= on_it && step.beside_end && shields(to, to_top, from_top);
                path.masked |= on_it && step.beside_start && shields(from, from_top, to_top);
            }
        }
    }
    let [left, right] = paths.map(|path| match path.blocks() {
        true => Cover::BLOCKED,
        false => {
            let modifier = path.modifiers().iter().sum::<u8>() + to.concealment(map);
            Cover::new(modifier.min(Cover::MOST_WOODS), path.partial, path.masked)
        }
    });
    Cover::worse(left, right)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mech::tests::hex;
    use crate::mech::tests::hexes;
    use crate::mech::tests::map_with;

    fn between(to: &str, path: usize) -> Vec<Hex> {
        let line = touched(hex("0505").offset_to(hex(to))).iter();
        let on_path = line.filter(|step| step.paths[path]);
        on_path
            .filter_map(|step| hex("0505").moved(step.offset))
            .collect()
    }

    fn cover_to(to: &str, terrain: &str) -> Cover {
        let [from, to] = ["0505", to].map(|label| Silhouette::standing(hex(label)));
        cover(&map_with(terrain), from, to)
    }

    #[test]
    fn intervening_hexes() {
        assert_eq!(between("0804", 0), hexes("0604 0705"));
        assert_eq!(between("0807", 1), hexes("0605 0606 0706 0707"));
        assert_eq!(between("0609", 0), hexes("0506 0507 0508 0606 0607 0608"));
        assert_eq!(between("0905", 0), hexes("0604 0705 0804"));
        assert_eq!(between("0905", 1), hexes("0605 0705 0805"));
    }

    #[test]
    fn a_line_along_edges_takes_the_worse_side_and_never_mixes_them() {
        let cover = cover_to("0905", "0604:w 0805:W");
        assert_eq!((cover.modifier(), cover.lean()), (2, -1));
        assert_eq!(cover_to("0905", "0604:w 0805:w").lean(), 0);
    }

    #[test]
    fn woods_and_hills() {
        for (terrain, modifier, partial) in [
            ("0506:w 0507:w 0509:W", 4, false),
            ("0506:w 0507:W 0509:W", 15, false),
            ("0508:1", 1, true),
            ("0508:1 0505:1", 0, false),
            ("0507:1", 0, false),
            ("0507:2", 15, false),
            ("0505:2 0507:w", 0, false),
            ("0505:2 0508:w", 1, false),
            ("0505:W", 0, false),
            ("0509:~1 0505:3", 1, true),
            ("0509:~2", 15, false),
        ] {
            let cover = cover_to("0509", terrain);
            assert_eq!(
                (cover.modifier(), cover.is_partial()),
                (modifier, partial),
                "{terrain}"
            );
        }
        assert!(cover_to("0509", "0506:1").masks_legs());
        assert!(!cover_to("0509", "0506:1 0509:1").masks_legs());
    }

    #[test]
    fn a_line_under_water_keeps_to_the_water() {
        let [from, to] = ["0505", "0507"].map(|label| Silhouette::standing(hex(label)));
        let line = |terrain| cover_under_water(&map_with(terrain), from, to);
        assert_eq!(line("0505:~2 0506:~2 0507:~2").modifier(), 0);
        assert!(line("0505:~2 0506:~1 0507:~1").is_partial());
        assert!(line("0505:~2 0507:~2").is_blocked());
        assert!(line("0505:~2 0506:~2").is_blocked());
    }
}
