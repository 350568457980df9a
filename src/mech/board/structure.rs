//! One hex of a building, a bridge or a fuel tank.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Structure {
    pub kind: StructureKind,
    /// Of the roof or the deck, above the hex's level.
    pub height: u8,
    /// Its construction factor: the damage that it takes, and the tons that it bears.
    pub strength: u16,
    /// A bit for each hexside by which it joins the rest, clockwise from north.
    pub exits: u8,
    pub class: BuildingClass,
    /// It is lost before any strength.
    pub armour: u16,
    pub basement: Basement,
    /// The damage of a fuel tank's explosion in its own hex.
    pub blast: u16,
    /// The hexes of one building share it. [`Map::new`](super::Map::new) works it out.
    pub building: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StructureKind {
    Light,
    Medium,
    Heavy,
    Hardened,
    Bridge,
    FuelTank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuildingClass {
    Standard,
    Hangar,
    Fortress,
    GunEmplacement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basement {
    /// The dice decide, once the floor is overloaded.
    Unknown,
    None,
    OneLevel,
    TwoLevels,
    /// The floor has given way, and the hex's level is now that of the basement.
    Open,
}

impl StructureKind {
    pub const ALL: [StructureKind; 6] = [
        StructureKind::Light,
        StructureKind::Medium,
        StructureKind::Heavy,
        StructureKind::Hardened,
        StructureKind::Bridge,
        StructureKind::FuelTank,
    ];

    pub fn name(self) -> &'static str {
        [
            "light",
            "medium",
            "heavy",
            "hardened",
            "bridge",
            "fuel_tank",
        ][self as usize]
    }
}

impl BuildingClass {
    pub const ALL: [BuildingClass; 4] = [
        BuildingClass::Standard,
        BuildingClass::Hangar,
        BuildingClass::Fortress,
        BuildingClass::GunEmplacement,
    ];
}

impl Structure {
    /// With the strength that a board need not give.
    pub fn new(kind: StructureKind) -> Structure {
        Structure {
            kind,
            height: u8::from(kind != StructureKind::Bridge),
            strength: [15, 40, 90, 120, 40, 15][kind as usize],
            exits: 0,
            class: BuildingClass::Standard,
            armour: 0,
            basement: Basement::Unknown,
            blast: 0,
            building: 0,
        }
    }

    pub fn is_bridge(self) -> bool {
        self.kind == StructureKind::Bridge
    }

    pub fn is_building(self) -> bool {
        !self.is_bridge() && self.kind != StructureKind::FuelTank
    }

    /// `building`, `bridge` or `fuel tank`.
    pub fn noun(self) -> &'static str {
        match self.kind {
            StructureKind::Bridge => "bridge",
            StructureKind::FuelTank => "fuel tank",
            _ => "building",
        }
    }

    /// Whether its walls keep out every mech and vehicle.
    pub fn is_sealed(self) -> bool {
        self.kind == StructureKind::FuelTank
            || self.armour > 0
            || self.class == BuildingClass::GunEmplacement
    }

    /// What its walls add to the MP of its hex.
    pub fn entry_cost(self) -> u8 {
        let whole = [1, 2, 3, 4, 0, 0][self.kind as usize];
        match self.class {
            BuildingClass::Hangar => whole - whole.min(1),
            BuildingClass::Fortress => whole + 1,
            _ => whole,
        }
    }

    /// What its walls add to the roll for passing through them.
    pub fn entry_modifier(self) -> i8 {
        [0, 1, 2, 5, 0, 0][self.kind as usize]
    }

    /// What it loses to this much damage.
    pub fn loss_to(self, damage: u16) -> u16 {
        match self.class {
            BuildingClass::Fortress | BuildingClass::GunEmplacement => damage / 2,
            _ => damage,
        }
    }

    /// What it does to a unit, where a standard building would do this much.
    pub fn harm_of(self, damage: u16) -> u16 {
        match self.class {
            BuildingClass::Standard => damage,
            BuildingClass::Hangar => damage / 2,
            _ => 2 * damage,
        }
    }

    /// Reads what [`fmt::Display`] writes.
    pub(super) fn from_text(text: &str) -> Option<Structure> {
        use Basement::{OneLevel, Open, TwoLevels, Unknown};
        let (name, numbers) = text.split_once(':')?;
        let kind = StructureKind::ALL
            .into_iter()
            .find(|it| it.name() == name)?;
        let mut figures = [0_u16; 7];
        for (place, number) in numbers.split(':').enumerate() {
            *figures.get_mut(place)? = number.parse().ok()?;
        }
        let [height, strength, exits, basement, class, armour, blast] = figures;
        let basements = [Unknown, Basement::None, OneLevel, TwoLevels, Open];
        Some(Structure {
            kind,
            height: height.try_into().ok()?,
            strength,
            exits: (exits & 0x3f) as u8,
            class: *BuildingClass::ALL.get(usize::from(class))?,
            armour,
            basement: *basements.get(usize::from(basement))?,
            blast,
            building: 0,
        })
    }
}

/// Its kind, and then its height, strength, exits, basement, class, armour and blast, less the
/// zeros at the end: `medium:2:40`.
impl fmt::Display for Structure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figures = [
            self.height.into(),
            self.strength,
            self.exits.into(),
            self.basement as u16,
            self.class as u16,
            self.armour,
            self.blast,
        ];
        let last = figures.iter().rposition(|&it| it > 0).unwrap_or(0);
        f.write_str(self.kind.name())?;
        figures[..=last]
            .iter()
            .try_for_each(|it| write!(f, ":{it}"))
    }
}
