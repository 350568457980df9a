//! One hex's terrain, and the short text that stands for it.

use std::fmt;
use std::str::FromStr;

use super::ground::{Ground, Grounds};
use super::hex::Facing;
use super::structure::Structure;
use crate::base::problem::{Problem, excerpt};

/// Written as its level, if not 0, and then `.` for clear ground or any of: `w` light, `W` heavy
/// and `U` ultra-heavy woods, `r` rough, `b` rubble, `p` pavement, `#` impassable, `~` and a depth
/// of water, `=` and a road's exits. So `2W` is heavy woods on level 2. All else follows by name,
/// each after a `+`: `2W+jungle`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tile {
    /// Of the ground, or of the water's surface.
    pub level: i8,
    pub depth: u8,
    /// 0 none, 1 light, 2 heavy, 3 ultra-heavy.
    pub woods: u8,
    pub rough: bool,
    pub rubble: bool,
    pub paved: bool,
    pub impassable: bool,
    /// A bit for each hexside that a road leaves by, clockwise from north.
    pub roads: u8,
    pub ground: Grounds,
    /// The height of a heavy industrial zone.
    pub industrial: u8,
    /// Of the water under its ice. `depth` is 0 until that breaks.
    pub frozen_depth: u8,
    pub structure: Option<Structure>,
}

impl Tile {
    const MAX_LEVELS: u8 = 30;
    /// Of a roof, a deck or an industrial zone.
    const MAX_TOP: i16 = 60;
    const MAX_STRENGTH: u16 = 1000;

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

    /// How high its trees are.
    pub(crate) fn tree_height(self) -> u8 {
        match self.woods {
            0 => 0,
            _ if self.ground.has(Ground::LowTrees) => 1,
            woods => woods.max(2),
        }
    }

    pub(crate) fn building(self) -> Option<Structure> {
        self.structure.filter(|it| it.is_building())
    }

    /// The level below which nothing is seen across it, or jumps over it.
    #[inline]
    pub(crate) fn skyline(self) -> i8 {
        let solid = self.structure.filter(|it| !it.is_bridge());
        self.level + solid.map_or(0, |it| it.height as i8)
    }

    /// The level of the highest thing in it.
    pub(crate) fn summit(self) -> i8 {
        let built = self.structure.map_or(0, |it| it.height);
        self.level + built.max(self.tree_height()).max(self.industrial) as i8
    }

    /// The elevation of a unit on its roof or its deck.
    pub(crate) fn top(self) -> Option<u8> {
        let structure = self
            .structure
            .filter(|it| it.is_bridge() || it.is_building());
        structure.map(|it| it.height + self.depth)
    }

    /// What a unit this many levels above its floor has round it: a roof, a deck, the surface of the
    /// water or the air.
    #[inline]
    pub(crate) fn at(self, elevation: u8) -> Tile {
        if elevation == 0 {
            return self;
        }
        let deck = self
            .structure
            .filter(|it| it.is_bridge() && self.top() == Some(elevation));
        Tile {
            level: self.floor() + elevation as i8,
            roads: deck.map_or(0, |it| it.exits),
            impassable: self.impassable,
            ..Tile::default()
        }
    }

    /// What it adds to attacks on a unit in it. Low trees hide only a unit that `is_low`.
    #[inline]
    pub(crate) fn concealment(&self, is_low: bool) -> u8 {
        if !self.ground.any() && self.industrial == 0 {
            return self.woods;
        }
        self.woods * u8::from(is_low || !self.ground.has(Ground::LowTrees))
            + self.smoke()
            + u8::from(self.industrial > 0)
    }

    /// 1 for light smoke and 2 for heavy.
    pub(crate) fn smoke(self) -> u8 {
        (self
            .ground
            .sum(&[(Ground::LightSmoke, 1), (Ground::HeavySmoke, 2)]))
        .min(2)
    }

    /// Whether the introductory game has all of it.
    pub(crate) fn is_basic(self) -> bool {
        !self.ground.any() && self.woods < 3 && self.industrial == 0 && self.structure.is_none()
    }

    /// The tile of a map that is turned half round.
    pub(super) fn rotated(self) -> Tile {
        let turned = |exits: u8| (exits >> 3 | exits << 3) & 0x3f;
        let structure = self.structure.map(|it| Structure {
            exits: turned(it.exits),
            ..it
        });
        Tile {
            roads: turned(self.roads),
            structure,
            ..self
        }
    }

    pub(crate) fn checked(self) -> Result<Tile, Problem> {
        let built = self
            .structure
            .map_or(0, |it| it.height)
            .max(self.industrial);
        let figures = self
            .structure
            .map_or([0; 3], |it| [it.strength, it.armour, it.blast]);
        let fault = if self
            .level
            .unsigned_abs()
            .max(self.depth)
            .max(self.frozen_depth)
            > Tile::MAX_LEVELS
        {
            format!(
                "a hex's level and depth can be {} at most",
                Tile::MAX_LEVELS
            )
        } else if i16::from(self.level.max(0)) + i16::from(built) > Tile::MAX_TOP {
            format!("nothing can be built higher than level {}", Tile::MAX_TOP)
        } else if figures.iter().any(|&it| it > Tile::MAX_STRENGTH)
            || self.structure.is_some_and(|it| it.strength == 0)
        {
            format!(
                "a construction factor is from 1 to {0}, and armour or a blast at most {0}",
                Tile::MAX_STRENGTH
            )
        } else {
            return Ok(self);
        };
        Err(Problem::new(fault))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            (self.woods == 1, 'w'),
            (self.woods == 2, 'W'),
            (self.woods == 3, 'U'),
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
        let mut text = match (self.level, text.is_empty()) {
            (0, true) => ".".to_owned(),
            (0, false) => text,
            (level, _) => format!("{level}{text}"),
        };
        text.extend(self.ground.names().map(|name| format!("+{name}")));
        for (number, name) in [
            (self.industrial, "industrial"),
            (self.frozen_depth, "frozen"),
        ] {
            text.extend((number > 0).then(|| format!("+{name}:{number}")));
        }
        text.extend(self.structure.map(|it| format!("+{it}")));
        f.pad(&text)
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
        let mut parts = text.split('+');
        let (rest, roads) = split_at(parts.next().unwrap_or(text), '=')?;
        let (rest, depth) = split_at(rest, '~')?;
        let level = rest.trim_end_matches(['.', 'w', 'W', 'U', 'r', 'b', 'p', '#']);
        let has = |flag| rest[level.len()..].contains(flag);
        let mut tile = Tile {
            level: if level.is_empty() {
                0
            } else {
                level.parse().map_err(|_| bad())?
            },
            depth,
            woods: (3 * u8::from(has('U')))
                .max(2 * u8::from(has('W')))
                .max(has('w').into()),
            rough: has('r'),
            rubble: has('b'),
            paved: has('p'),
            impassable: has('#'),
            roads: roads & 0x3f,
            ..Tile::default()
        };
        for part in parts {
            match (
                Ground::ALL.iter().find(|it| it.1 == part),
                part.split_once(':'),
            ) {
                (Some(&(ground, _)), _) => tile.ground.add(ground),
                (_, Some(("industrial", _))) => tile.industrial = split_at(part, ':')?.1,
                (_, Some(("frozen", _))) => tile.frozen_depth = split_at(part, ':')?.1,
                _ => tile.structure = Some(Structure::from_text(part).ok_or_else(bad)?),
            }
        }
        tile.checked()
    }
}

impl serde::Serialize for Tile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
