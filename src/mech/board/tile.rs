//! One hex's terrain, and the short text that stands for it.

use std::fmt;
use std::str::FromStr;

use super::hex::Facing;
use crate::base::problem::{Problem, excerpt};

/// Written as its level, if not 0, and then `.` for clear ground or any of: `w` light and `W`
/// heavy woods, `r` rough, `b` rubble, `p` pavement, `#` impassable, `~` and a depth of water,
/// `=` and a road's exits. So `2W` is heavy woods on level 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tile {
    /// Of the ground, or of the water's surface.
    pub level: i8,
    pub depth: u8,
    /// 0 none, 1 light, 2 heavy.
    pub woods: u8,
    pub rough: bool,
    pub rubble: bool,
    pub paved: bool,
    pub impassable: bool,
    /// A bit for each hexside that a road leaves by, clockwise from north.
    pub roads: u8,
}

impl Tile {
    const MAX_LEVELS: u8 = 30;

    /// The level that a mech stands on.
    #[inline]
    pub fn floor(self) -> i8 {
        self.level - self.depth as i8
    }

    /// Whether a running mech that turns here can skid.
    pub(crate) fn is_slippery(self) -> bool {
        self.paved || self.roads != 0
    }

    pub(crate) fn is_paved_towards(self, facing: Facing) -> bool {
        self.paved || self.roads >> facing as u8 & 1 == 1
    }

    /// The MP to enter it off the road, levels aside.
    pub(crate) fn cost(self) -> u8 {
        let water = [0, 1, 3][usize::from(self.depth.min(2))];
        1 + self.woods + u8::from(self.rough) + u8::from(self.rubble) + water
    }

    pub(crate) fn checked(self) -> Result<Tile, Problem> {
        match self.level.unsigned_abs().max(self.depth) > Tile::MAX_LEVELS {
            true => Err(Problem::new(format!(
                "a hex's level and depth can be {} at most",
                Tile::MAX_LEVELS
            ))),
            false => Ok(self),
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            (self.woods == 1, 'w'),
            (self.woods == 2, 'W'),
            (self.rough, 'r'),
            (self.rubble, 'b'),
            (self.paved, 'p'),
            (self.impassable, '#'),
        ];
        let mut text: String = flags
            .iter()
            .filter(|flag| flag.0)
            .map(|flag| flag.1)
            .collect();
        for (number, mark) in [(self.depth, '~'), (self.roads, '=')] {
            if number > 0 {
                text = format!("{text}{mark}{number}");
            }
        }
        match (self.level, text.is_empty()) {
            (0, true) => f.pad("."),
            (0, false) => f.pad(&text),
            (level, _) => f.pad(&format!("{level}{text}")),
        }
    }
}

impl FromStr for Tile {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Tile, Problem> {
        let bad = || Problem::new(format!("`{}` is not a hex of a map", excerpt(text)));
        let split_at = |text, mark| match str::split_once(text, mark) {
            Some((rest, number)) => Ok((rest, number.parse::<u8>().map_err(|_| bad())?)),
            None => Ok((text, 0)),
        };
        let (rest, roads) = split_at(text, '=')?;
        let (rest, depth) = split_at(rest, '~')?;
        let level = rest.trim_end_matches(['.', 'w', 'W', 'r', 'b', 'p', '#']);
        let has = |flag| rest[level.len()..].contains(flag);
        let tile = Tile {
            level: if level.is_empty() {
                0
            } else {
                level.parse().map_err(|_| bad())?
            },
            depth,
            woods: if has('W') { 2 } else { has('w').into() },
            rough: has('r'),
            rubble: has('b'),
            paved: has('p'),
            impassable: has('#'),
            roads: roads & 0x3f,
        };
        tile.checked()
    }
}
