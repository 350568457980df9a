//! A unit as the first event of a game describes it.

use crate::base::game::Side;
use crate::mech::board::{Edge, Facing, Hex, Motive};
use crate::mech::design::{Bin, Mount, is_default};
use crate::mech::equipment::Part;
use crate::mech::rules::{ByLocation, Location, Skill};
use crate::mech::unit::Mech;
use serde::Serialize;

/// A unit as the game begins.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Entrant {
    pub side: Side,
    pub name: String,
    pub tons: u8,
    pub quad: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub motive: Motive,
    pub skill: Skill,
    pub hex: Hex,
    pub facing: Facing,
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: u8,
    pub armour: Points,
    /// 0 but for the torsos. Hardened armour is counted in half points.
    pub rear_armour: Points,
    pub structure: Points,
    /// The heat that its sinks shed in a turn.
    pub cooling: u8,
    pub weapons: Vec<Fitting>,
    pub bins: Vec<Fitting>,
    #[serde(skip_serializing_if = "is_default")]
    pub heat: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub prone: bool,
    /// One for each slot that is already hit.
    #[serde(skip_serializing_if = "is_default")]
    pub hits: Vec<Fitting>,
    #[serde(skip_serializing_if = "is_default")]
    pub flooded: Vec<Location>,
    /// The turn in which it enters, if it is not there from the start.
    #[serde(skip_serializing_if = "is_default")]
    pub arrives: u16,
    /// The edge by which it leaves once it is crippled.
    #[serde(skip_serializing_if = "is_default")]
    pub withdraws: Option<Edge>,
    #[serde(skip_serializing_if = "is_default")]
    pub network: Option<u8>,
    #[serde(skip)]
    pub has_stealth_armour: bool,
}

impl Entrant {
    pub fn of(mech: &Mech) -> Entrant {
        let design = mech.design;
        let fitting = |part: Part, location, shots| Fitting {
            name: part.to_string(),
            location,
            shots,
        };
        let weapon = |mount: &Mount| fitting(mount.part(), mount.location, None);
        let bin = |(bin, shots): (&Bin, u8)| {
            fitting(Part::Ammunition(bin.ammunition), bin.location, Some(shots))
        };
        let locations = design.blueprint.locations();
        let points = |points| Points { locations, points };
        let hits = locations.iter().flat_map(|&at| {
            design.items.iter().flat_map(move |item| {
                let count = if item.slots & mech.struck == 0 {
                    0
                } else {
                    (item.slots & mech.struck & design.slots_in(at)).count_ones()
                };
                (0..count).map(move |_| fitting(item.part, at, None))
            })
        });
        Entrant {
            side: mech.side,
            name: design.name().to_owned(),
            tons: design.tons(),
            quad: design.is_quad(),
            motive: design.motive(),
            elevation: mech.elevation,
            skill: mech.skill,
            hex: mech.hex,
            facing: mech.facing,
            armour: points(ByLocation::from_fn(|at| mech.armour.at(at, false))),
            rear_armour: points(ByLocation::from_fn(|at| {
                mech.armour.at(at, true) * u8::from(at.is_torso() && !design.is_vehicle())
            })),
            structure: points(mech.structure),
            cooling: mech.condition.cooling,
            weapons: design.weapons().iter().map(weapon).collect(),
            bins: design.bins.iter().zip(mech.shots).map(bin).collect(),
            heat: mech.heat,
            wounds: mech.wounds,
            prone: mech.prone,
            hits: hits.collect(),
            flooded: mech.flooded.iter().collect(),
            arrives: mech.arrives,
            withdraws: mech.home,
            network: mech.network,
            has_stealth_armour: design.stealth,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Fitting {
    pub name: String,
    pub location: Location,
    /// Of a bin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shots: Option<u8>,
}

/// Points by location, of which only the unit's own are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Points {
    pub locations: &'static [Location],
    pub points: ByLocation<u8>,
}

impl std::ops::Index<Location> for Points {
    type Output = u8;

    fn index(&self, location: Location) -> &u8 {
        &self.points[location]
    }
}

impl Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.locations.iter().map(|&at| (at, self.points[at])))
    }
}
