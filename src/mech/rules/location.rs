//! The locations of a mech and of a vehicle, and the tables that say which one a hit strikes.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::problem::Problem;
use crate::mech::board::Flank;

/// A quad's front legs take the place of the arms. A vehicle's locations follow a mech's, and share
/// their eight slots in every table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) enum Location {
    Head,
    CentreTorso,
    LeftTorso,
    RightTorso,
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    Body,
    Front,
    Left,
    Right,
    Rear,
    Turret,
    FrontTurret,
    Rotor,
}

use Location::{
    CentreTorso as CT, Head as HD, LeftArm as LA, LeftLeg as LL, LeftTorso as LT, RightArm as RA,
    RightLeg as RL, RightTorso as RT,
};

impl Location {
    pub const ALL: [Location; 8] = [HD, CT, LT, RT, LA, RA, LL, RL];
    pub const OF_VEHICLES: [Location; 8] = [
        Location::Body,
        Location::Front,
        Location::Left,
        Location::Right,
        Location::Rear,
        Location::Turret,
        Location::FrontTurret,
        Location::Rotor,
    ];
#[rustfmt::skip]
    const CODES: [&str; 16] = [
        "HD", "CT", "LT", "RT", "LA", "RA", "LL", "RL",
        "body", "front", "left", "right", "rear", "turret", "front_turret", "rotor",
    ];

    /// Its place in a table of eight.
    #[inline]
    pub const fn slot(self) -> usize {
        self as usize & 7
    }

    #[inline]
    pub const fn is_of_a_vehicle(self) -> bool {
        self as usize >= 8
    }

    pub const fn is_turret(self) -> bool {
        matches!(self, Location::Turret | Location::FrontTurret)
    }

    /// The side of a vehicle.
    pub const fn facing(flank: Flank) -> Location {
        [
            Location::Front,
            Location::Right,
            Location::Rear,
            Location::Left,
        ][flank as usize]
    }

    pub const fn code(self) -> &'static str {
        Location::CODES[self as usize]
    }

    /// The code on a record sheet, which for a quad tells front legs from rear.
    pub const fn label(self, quad: bool) -> &'static str {
        match (quad, self) {
            (true, LA) => "FLL",
            (true, RA) => "FRL",
            (true, LL) => "RLL",
            (true, RL) => "RRL",
            _ => self.code(),
        }
    }

    pub const fn is_torso(self) -> bool {
        matches!(self, CT | LT | RT)
    }

    /// Where damage goes on to.
    pub(crate) const fn inward(self) -> Option<Location> {
        match self {
            LT | RT => Some(CT),
            LA | LL => Some(LT),
            RA | RL => Some(RT),
            _ => None,
        }
    }

    /// The arm that is lost with this side torso.
    pub(crate) const fn arm(self) -> Option<Location> {
        match self {
            LT => Some(LA),
            RT => Some(RA),
            _ => None,
        }
    }

    pub(crate) const fn slots(self, quad: bool) -> usize {
        match self {
            HD | LL | RL => 6,
            LA | RA if quad => 6,
            _ => 12,
        }
    }

    /// The internal structure at a weight of 10 to 100 tons, in fives.
    pub(crate) fn structure(self, tons: u8, quad: bool) -> u8 {
        #[rustfmt::skip]
        const POINTS: [[u8; 19]; 3] = [
            [4, 5, 6, 8, 10, 11, 12, 14, 16, 18, 20, 21, 22, 23, 25, 27, 29, 30, 31],
            [3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15, 15, 16, 17, 18, 19, 20, 21],
            [1, 2, 3, 4, 5, 6, 6, 7, 8, 9, 10, 10, 11, 12, 13, 14, 15, 16, 17],
        ];
        let [centre, side, arm] = POINTS.map(|row| row[usize::from(tons / 5 - 2)]);
        match self {
            HD => 3,
            CT => centre,
            LT | RT => side,
            LA | RA if !quad => arm,
            _ => side - u8::from(tons <= 20),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl FromStr for Location {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Location, Problem> {
        let is_named = |location: &Location| {
            let labels = [location.label(false), location.label(true)];
            labels.iter().any(|label| label.eq_ignore_ascii_case(text))
        };
        let found = Location::ALL
            .into_iter()
            .chain(Location::OF_VEHICLES)
            .find(is_named);
        found.ok_or_else(|| {
            let (text, codes) = (
                crate::base::problem::excerpt(text),
                Location::CODES[..8].join(", "),
            );
            Problem::new(format!(
                "unknown location `{text}`; choose from {codes}, or for a vehicle {}",
                Location::CODES[8..].join(", ")
            ))
        })
    }
}

stored_as_text!(Location);

/// One value for each location, in the order of [`Location::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByLocation<T>(pub [T; 8]);

impl<T> ByLocation<T> {
    pub fn from_fn(value: impl FnMut(Location) -> T) -> Self {
        ByLocation(Location::ALL.map(value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Location, &T)> {
        Location::ALL.into_iter().zip(&self.0)
    }
}

impl<T: Serialize> Serialize for ByLocation<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<T> Index<Location> for ByLocation<T> {
    type Output = T;

    fn index(&self, location: Location) -> &T {
        &self.0[location.slot()]
    }
}

impl<T> IndexMut<Location> for ByLocation<T> {
    fn index_mut(&mut self, location: Location) -> &mut T {
        &mut self.0[location.slot()]
    }
}

/// A set of locations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Locations(u8);

impl Locations {
    pub const NONE: Locations = Locations(0);
    pub const ALL: Locations = Locations(u8::MAX);
    pub const ARMS: Locations = Locations(1 << LA as u8 | 1 << RA as u8);
    pub const SIDE_TORSOS: Locations = Locations(1 << LT as u8 | 1 << RT as u8);

    pub const fn legs(quad: bool) -> Locations {
        let rear = 1 << LL as u8 | 1 << RL as u8;
        Locations(if quad { rear | Locations::ARMS.0 } else { rear })
    }

    pub const fn has(self, location: Location) -> bool {
        self.0 >> location.slot() & 1 == 1
    }

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub const fn without(self, other: Locations) -> Locations {
        Locations(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Location> {
        members(self.0.into()).map(|index| Location::ALL[index])
    }
}

/// The positions of a mask's set bits, lowest first.
#[inline]
pub(crate) fn members(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}

impl From<Location> for Locations {
    fn from(location: Location) -> Locations {
        Locations(1 << location.slot())
    }
}

impl FromIterator<Location> for Locations {
    fn from_iter<I: IntoIterator<Item = Location>>(locations: I) -> Locations {
        let locations = locations.into_iter();
        locations.fold(Locations::NONE, |set, location| set | location)
    }
}

impl<T: Into<Locations>> BitOr<T> for Locations {
    type Output = Locations;

    fn bitor(self, other: T) -> Locations {
        Locations(self.0 | other.into().0)
    }
}

impl<T: Into<Locations>> BitOrAssign<T> for Locations {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl BitAnd for Locations {
    type Output = Locations;

    fn bitand(self, other: Locations) -> Locations {
        Locations(self.0 & other.0)
    }
}

/// A hit location table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Table {
    /// Two dice, the whole mech.
    Full,
    /// One die, above the waist.
    Punch,
    /// One die, the legs.
    Kick,
}

impl Table {
    #[inline]
    pub(crate) const fn location(self, flank: Flank, roll: u8, quad: bool) -> Location {
        let roll = roll as usize;
        match (self, flank, quad) {
            (Table::Full, Flank::Left, _) => [LT, LL, LA, LA, LL, LT, CT, RT, RA, RL, HD][roll - 2],
            (Table::Full, Flank::Right, _) => {
                [RT, RL, RA, RA, RL, RT, CT, LT, LA, LL, HD][roll - 2]
            }
            (Table::Full, ..) => [CT, RA, RA, RL, RT, CT, LT, LL, LA, LA, HD][roll - 2],
            (Table::Punch, Flank::Left, false) => [LT, LT, CT, LA, LA, HD][roll - 1],
            (Table::Punch, Flank::Left, true) => [LT, LT, CT, LA, LL, HD][roll - 1],
            (Table::Punch, Flank::Right, false) => [RT, RT, CT, RA, RA, HD][roll - 1],
            (Table::Punch, Flank::Right, true) => [RT, RT, CT, RA, RL, HD][roll - 1],
            (Table::Punch, Flank::Rear, true) => [LL, LT, CT, RT, RL, HD][roll - 1],
            (Table::Punch, ..) => [LA, LT, CT, RT, RA, HD][roll - 1],
            (Table::Kick, Flank::Left, false) => LL,
            (Table::Kick, Flank::Left, true) => [LA, LL][roll / 4],
            (Table::Kick, Flank::Right, false) => RL,
            (Table::Kick, Flank::Right, true) => [RA, RL][roll / 4],
            (Table::Kick, Flank::Front, true) => [RA, LA][roll / 4],
            (Table::Kick, ..) => [RL, LL][roll / 4],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn location_odds() {
        let odds = |flank| {
            let mut ways = ByLocation([0; 8]);
            for roll in (1..=6).flat_map(|die| die + 1..=die + 6) {
                ways[Table::Full.location(flank, roll, false)] += 1;
            }
            ways.0
        };
        assert_eq!(odds(Flank::Front), [1, 7, 5, 5, 5, 5, 4, 4]);
        assert_eq!(odds(Flank::Left), [1, 5, 7, 4, 7, 3, 7, 2]);
        assert_eq!(odds(Flank::Right), [1, 5, 4, 7, 3, 7, 2, 7]);
    }

    #[test]
    fn total_structure() {
        let total = |tons| Location::ALL.map(|at| at.structure(tons, false));
        let totals = [20, 55, 100].map(|tons| total(tons).iter().sum::<u8>());
        assert_eq!(totals, [33, 91, 152]);
        let legs = [10, 15, 20, 25].map(|tons| LL.structure(tons, false));
        assert_eq!(legs, [2, 3, 4, 6]);
    }
}
