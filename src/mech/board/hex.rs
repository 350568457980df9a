//! The grid: hexes, facings, and the arcs and flanks that a bearing falls in.
//!
//! Hexes are flat-topped and stand in columns; every second column lies half a hex lower.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::problem::{Problem, excerpt};

/// A place on a map, written as its column and row from `0101` at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hex {
    /// The column, from 0.
    pub(crate) x: u8,
    /// The row, from 0.
    pub(crate) y: u8,
}

/// The way from one hex to another, in cube coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offset {
    pub q: i32,
    pub r: i32,
}

impl Offset {
    pub const fn s(self) -> i32 {
        -self.q - self.r
    }

    pub fn length(self) -> i32 {
        self.q.abs().max(self.r.abs()).max(self.s().abs())
    }
}

impl Hex {
    /// Labels have two digits for the column and two for the row.
    pub(crate) const MAX_SIDE: u8 = 99;

    pub(crate) const fn new(x: u8, y: u8) -> Hex {
        Hex { x, y }
    }

    /// The range to `other`, in hexes.
    pub fn distance(self, other: Hex) -> u8 {
        self.offset_to(other).length() as u8
    }

    /// The hexsides, from 0 to 3, that a mech here must turn from `facing` to look most squarely
    /// at `target`.
    pub fn turns_to_face(self, facing: Facing, target: Hex) -> u8 {
        (self.bearing_to(target).seen_from(facing).off_the_nose() + 1) / 4
    }

    pub(crate) fn offset_to(self, other: Hex) -> Offset {
        let r = |hex: Hex| i32::from(hex.y) - i32::from(hex.x / 2);
        Offset {
            q: i32::from(other.x) - i32::from(self.x),
            r: r(other) - r(self),
        }
    }

    /// The hex at `offset`, unless that is above or to the left of every map.
    pub(crate) fn moved(self, offset: Offset) -> Option<Hex> {
        let x = u8::try_from(i32::from(self.x) + offset.q).ok()?;
        let y = i32::from(self.y) - i32::from(self.x / 2) + offset.r + i32::from(x / 2);
        Some(Hex::new(x, u8::try_from(y).ok()?))
    }

    pub(crate) fn bearing_to(self, other: Hex) -> Bearing {
        let offset = self.offset_to(other);
        let (q, r, s) = (offset.q, offset.r, offset.s());
        // How far the offset goes along each of two neighbouring facings, for each such pair.
        let sixths = [(s, q), (-r, -s), (q, r), (-s, -q), (r, s), (-q, -r)];
        let within = |&(first, second): &(i32, i32)| first > 0 && second >= 0;
        let Some(sixth) = sixths.iter().position(within) else {
            return Bearing(0);
        };
        let (first, second) = sixths[sixth];
        let part = u8::from(second > 0) + u8::from(second >= first) + u8::from(second > first);
        Bearing(4 * sixth as u8 + part)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}{:02}", self.x + 1, self.y + 1)
    }
}

impl FromStr for Hex {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Hex, Problem> {
        let text = text.trim();
        let is_label = text.len() == 4 && text.bytes().all(|byte| byte.is_ascii_digit());
        let from_zero = |digits: &str| digits.parse::<u8>().ok()?.checked_sub(1);
        let read = || Some(Hex::new(from_zero(&text[..2])?, from_zero(&text[2..])?));
        is_label.then(read).flatten().ok_or_else(|| {
            Problem::new(format!(
                "`{}` is not a hex: write two digits for the column and two for the row, from 0101",
                excerpt(text)
            ))
        })
    }
}

/// The side of its hex that a mech faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Facing {
    /// Towards row 01.
    North,
    /// One hexside clockwise from north.
    NorthEast,
    /// Two hexsides clockwise from north.
    SouthEast,
    /// Away from row 01.
    South,
    /// Two hexsides anticlockwise from north.
    SouthWest,
    /// One hexside anticlockwise from north.
    NorthWest,
}

impl Facing {
    /// Clockwise from north.
    pub(crate) const ALL: [Facing; 6] = [
        Facing::North,
        Facing::NorthEast,
        Facing::SouthEast,
        Facing::South,
        Facing::SouthWest,
        Facing::NorthWest,
    ];
    const NAMES: [&str; 6] = ["N", "NE", "SE", "S", "SW", "NW"];

    /// This facing turned clockwise by up to six hexsides either way.
    #[must_use]
    #[inline]
    pub(crate) fn turned(self, hexsides: i8) -> Facing {
        const THRICE_ROUND: [Facing; 18] = {
            let (mut facings, mut place) = ([Facing::North; _], 0);
            while place < facings.len() {
                facings[place] = Facing::ALL[place % 6];
                place += 1;
            }
            facings
        };
        THRICE_ROUND[(self as i8 + hexsides + 6) as usize]
    }

    pub(crate) fn opposite(self) -> Facing {
        self.turned(3)
    }

    pub(crate) const fn offset(self) -> Offset {
        let (q, r) = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)][self as usize];
        Offset { q, r }
    }
}

impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Facing::NAMES[*self as usize])
    }
}

impl FromStr for Facing {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Facing, Problem> {
        let text = text.trim();
        let mut names = Facing::NAMES.iter();
        match names.position(|name| name.eq_ignore_ascii_case(text)) {
            Some(index) => Ok(Facing::ALL[index]),
            None => Err(Problem::new(format!(
                "`{}` is not a facing: choose from {}",
                excerpt(text),
                Facing::NAMES.join(", ")
            ))),
        }
    }
}

stored_as_text!(Hex, Facing);

/// A direction, as exactly as the rules ever ask: `2k` is `30k` degrees clockwise, and the odd
/// numbers are all that lies strictly between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bearing(pub u8);

impl Bearing {
    pub const COUNT: usize = 24;

    pub fn all() -> impl Iterator<Item = Bearing> {
        (0..Bearing::COUNT as u8).map(Bearing)
    }

    /// This bearing turned clockwise by up to a whole circle either way.
    #[inline]
    pub fn shifted(self, by: i8) -> Bearing {
        // Of these three, the two that are out of range wrap to large numbers.
        let sum = self.0.wrapping_add_signed(by);
        Bearing(sum.min(sum.wrapping_add(24)).min(sum.wrapping_sub(24)))
    }

    #[inline]
    pub fn reversed(self) -> Bearing {
        self.shifted(12)
    }

    /// The same direction for a mech with this facing, whose nose is 0.
    #[inline]
    pub fn seen_from(self, facing: Facing) -> Bearing {
        self.shifted(-4 * facing as i8)
    }

    /// How far this is from 0 by the shorter way round, from 0 to 12.
    #[inline]
    pub fn off_the_nose(self) -> u8 {
        self.0.min(24 - self.0)
    }

    pub fn nearest_facing(self) -> Facing {
        Facing::ALL[usize::from(self.shifted(1).0 / 4)]
    }

    #[inline]
    pub fn arc(self) -> FiringArc {
        match self.0 {
            5..=8 => FiringArc::Right,
            9..=15 => FiringArc::Rear,
            16..=19 => FiringArc::Left,
            _ => FiringArc::Front,
        }
    }

    /// The side that a mech with this facing shows to this bearing from north.
    #[inline]
    pub fn flank_of(self, facing: Facing) -> Flank {
        FLANKS[usize::from(self.0) + Bearing::COUNT - 4 * facing as usize]
    }

    #[inline]
    pub fn flank(self) -> Flank {
        FLANKS[usize::from(self.0) % FLANKS.len()]
    }
}

impl Bearing {
    /// The side of a vehicle that this bearing from its nose strikes. Its front is narrower than a mech's.
    #[inline]
    pub fn vehicle_flank(self) -> Flank {
        match self.0 {
            3..=10 => Flank::Right,
            11..=13 => Flank::Rear,
            14..=21 => Flank::Left,
            _ => Flank::Front,
        }
    }
}

/// By the bearing from a mech's nose, more than twice round.
static FLANKS: [Flank; 64] = {
    let (mut flanks, mut place) = ([Flank::Front; _], 0);
    while place < flanks.len() {
        flanks[place] = match place % Bearing::COUNT {
            7..=10 => Flank::Right,
            11..=13 => Flank::Rear,
            14..=17 => Flank::Left,
            _ => Flank::Front,
        };
        place += 1;
    }
    flanks
};

/// Where a target lies for the attacker, which decides the weapons that bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FiringArc {
    Front,
    Right,
    Rear,
    Left,
}

/// The side of the target that an attack strikes, which decides the hit location column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Flank {
    Front,
    Right,
    Rear,
    Left,
}

impl Flank {
    pub(crate) const ALL: [Flank; 4] = [Flank::Front, Flank::Right, Flank::Rear, Flank::Left];

    pub(crate) const fn name(self) -> &'static str {
        ["front", "right", "rear", "left"][self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mech::tests::hex;
    use crate::mech::tests::hexes;

    #[test]
    fn neighbours_and_distances() {
        let around = |label| Facing::ALL.map(|facing| hex(label).moved(facing.offset()).unwrap());
        assert_eq!(around("0505"), *hexes("0504 0604 0605 0506 0405 0404"));
        assert_eq!(around("0605"), *hexes("0604 0705 0706 0606 0506 0505"));
        let far = ["0201", "0202", "1601", "1517"].map(|to| hex("0101").distance(hex(to)));
        assert_eq!(far, [1, 2, 15, 23]);
        let turns = |to| Facing::ALL.map(|facing| hex("0505").turns_to_face(facing, hex(to)));
        assert_eq!(
            ["0501", "0705"].map(turns),
            [[0, 1, 2, 3, 2, 1], [1, 0, 0, 1, 2, 2]]
        );
    }

    #[test]
    fn worked_arcs_and_flanks() {
        let seen = |to, facing| hex("0505").bearing_to(to).seen_from(facing);
        for (facing, labels, arc) in [
            (Facing::North, "0501 0704 0304", FiringArc::Front),
            (Facing::North, "0705 0706", FiringArc::Right),
            (Facing::North, "0305 0306", FiringArc::Left),
            (Facing::North, "0606 0507 0406", FiringArc::Rear),
            (Facing::NorthEast, "0706", FiringArc::Front),
            (Facing::NorthEast, "0507", FiringArc::Right),
            (Facing::NorthEast, "0304", FiringArc::Left),
            (Facing::NorthEast, "0305", FiringArc::Rear),
        ] {
            for to in hexes(labels) {
                assert_eq!(seen(to, facing).arc(), arc, "{to}");
            }
        }
        for (labels, flank) in [
            ("0604 0705 0305", Flank::Front),
            ("0605 0606", Flank::Right),
            ("0405 0406", Flank::Left),
            ("0506", Flank::Rear),
        ] {
            for from in hexes(labels) {
                assert_eq!(seen(from, Facing::North).flank(), flank, "{from}");
            }
        }
    }

    #[test]
    fn bearings_agree_with_the_cube_inequalities() {
        let centre = Hex::new(31, 31);
        let all = (0..63).flat_map(|x| (0..63).map(move |y| Hex::new(x, y)));
        for other in all.filter(|&other| other != centre) {
            let offset = centre.offset_to(other);
            let (mut q, mut r, mut s) = (offset.q, offset.r, offset.s());
            for facing in Facing::ALL {
                let arc = match (r <= 0, s >= 0) {
                    (true, true) => FiringArc::Front,
                    (true, false) => FiringArc::Right,
                    (false, true) => FiringArc::Left,
                    (false, false) => FiringArc::Rear,
                };
                let flank = match () {
                    () if r <= s => Flank::Front,
                    () if r > q && q > s => Flank::Rear,
                    () if q > 0 => Flank::Right,
                    () => Flank::Left,
                };
                let seen = centre.bearing_to(other).seen_from(facing);
                assert_eq!((seen.arc(), seen.flank()), (arc, flank));
                (q, r, s) = (-s, -q, -r);
            }
            assert_eq!(
                centre.bearing_to(other).reversed(),
                other.bearing_to(centre)
            );
        }
    }

    #[test]
    fn labels_are_checked() {
        assert_eq!(hex("0815").to_string(), "0815");
        assert_eq!(" ne ".parse(), Ok(Facing::NorthEast));
        for bad in ["815", "0015", "08 5", "é15", ""] {
            assert!(bad.parse::<Hex>().is_err(), "{bad}");
        }
        assert!("E".parse::<Facing>().is_err());
    }
}
