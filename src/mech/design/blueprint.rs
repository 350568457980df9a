//! A design as plain, unchecked data: what every file format is read into, and what is stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::problem::{Problem, excerpt};
use crate::mech::board::Motive;
use crate::mech::equipment::{Frame, Part, Plating, spelling};
use crate::mech::rules::{ByLocation, Location};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TechBase {
    #[default]
    InnerSphere,
    Clan,
    Mixed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Engine {
    #[default]
    Standard,
    Compact,
    Light,
    Xl,
    ClanXl,
    Xxl,
    ClanXxl,
    Ice,
    FuelCell,
    Fission,
}

impl Engine {
    /// Its slots in the centre torso, and in each side torso.
    pub const fn slots(self) -> (usize, usize) {
        match self {
            Engine::Standard | Engine::Ice | Engine::FuelCell | Engine::Fission => (6, 0),
            Engine::Compact => (3, 0),
            Engine::Light | Engine::ClanXl => (6, 2),
            Engine::Xl => (6, 3),
            Engine::ClanXxl => (6, 4),
            Engine::Xxl => (6, 6),
        }
    }

    pub const fn is_fusion(self) -> bool {
        !matches!(self, Engine::Ice | Engine::FuelCell | Engine::Fission)
    }

    /// The heat sinks that come with it.
    pub const fn free_heat_sinks(self) -> u8 {
        match self {
            Engine::Ice => 0,
            Engine::FuelCell => 1,
            Engine::Fission => 5,
            _ => 10,
        }
    }

    /// The heat of standing still, of walking and of running.
    pub const fn heat(self) -> [u8; 3] {
        match self {
            Engine::Xxl | Engine::ClanXxl => [2, 4, 6],
            Engine::Ice | Engine::FuelCell => [0; 3],
            _ => [0, 1, 2],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gyro {
    #[default]
    Standard,
    Compact,
    HeavyDuty,
    Xl,
    /// An interface cockpit does its work.
    None,
}

impl Gyro {
    pub const fn slots(self) -> usize {
        match self {
            Gyro::Standard | Gyro::HeavyDuty => 4,
            Gyro::Compact => 2,
            Gyro::Xl => 6,
            Gyro::None => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cockpit {
    #[default]
    Standard,
    Small,
    Industrial,
    Primitive,
    PrimitiveIndustrial,
    TorsoMounted,
    CommandConsole,
    Interface,
    QuadVee,
}

impl Cockpit {
    pub const fn is_primitive(self) -> bool {
        matches!(self, Cockpit::Primitive | Cockpit::PrimitiveIndustrial)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blueprint {
    pub chassis: String,
    pub model: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub clan_name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub year: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tech: TechBase,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quad: bool,
    /// A land-air mech that can fly with its legs out. Only its Battle Value depends on that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flies: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motive: Motive,
    /// A vehicle's. The second is the front turret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turrets: u8,
    pub tons: u8,
    /// A vehicle's cruising MP.
    pub walk: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub engine: Engine,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gyro: Gyro,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cockpit: Cockpit,
    /// Those in the engine too.
    pub heat_sinks: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub double_heat_sinks: bool,
    /// Doubles that make ammunition a little safer from heat.
    #[serde(default, skip_serializing_if = "is_default")]
    pub laser_heat_sinks: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: Frame,
    /// In the order of [`Location::ALL`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub plating: [Plating; 8],
    /// Where a Clan chassis has CASE without a slot, if the location holds anything explosive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub free_case: Vec<Location>,
    pub armour: Armour,
    pub slots: Slots,
    /// Those of the slots that ignore their first critical hit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armoured: Slots,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Points of armour: those of [`Location::ALL`], then the rear of the centre, left and right torso.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Armour(pub [u8; 11]);

impl Armour {
    #[inline]
    const fn index(location: Location, rear: bool) -> usize {
        location.slot() + if rear && location.is_torso() { 7 } else { 0 }
    }

    /// What faces an attack from the rear, or from elsewhere.
    #[inline]
    pub const fn at(&self, location: Location, rear: bool) -> u8 {
        self.0[Armour::index(location, rear)]
    }

    #[inline]
    pub const fn at_mut(&mut self, location: Location, rear: bool) -> &mut u8 {
        &mut self.0[Armour::index(location, rear)]
    }

    pub fn total(&self) -> u16 {
        self.0.iter().map(|&points| u16::from(points)).sum()
    }
}

/// What fills each used slot. It is stored as text, a line for each location: `6 Engine, 4 Gyro`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "SlotLines", try_from = "SlotLines")]
pub(crate) struct Slots(pub ByLocation<Vec<Part>>, pub Listing);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Listing {
    #[default]
    BySlot,
    /// A vehicle has no slots, so each item is listed once.
    ByItem,
}

/// The most items of a vehicle.
pub const MAX_ITEMS: usize = 96;

type SlotLines = BTreeMap<Location, String>;

impl Slots {
    /// Each kind of part in a location with the slots that it fills, once they are sorted.
    pub fn runs(&self, location: Location) -> impl Iterator<Item = (Part, usize)> {
        let runs = self.0[location].chunk_by(|a, b| a == b);
        runs.map(|run| (run[0], run.len()))
    }
}

impl From<Slots> for SlotLines {
    fn from(slots: Slots) -> SlotLines {
        let line = |location| {
            let runs = slots.runs(location);
            let runs: Vec<String> = runs.map(|(part, n)| format!("{n} {part}")).collect();
            (location, runs.join(", "))
        };
        match slots.1 {
            Listing::BySlot => Location::ALL.map(line).into(),
            Listing::ByItem => Location::OF_VEHICLES.map(line).into(),
        }
    }
}

impl TryFrom<SlotLines> for Slots {
    type Error = Problem;

    fn try_from(lines: SlotLines) -> Result<Slots, Problem> {
        let mut slots = Slots::default();
        for (location, line) in lines {
            let room = if location.is_of_a_vehicle() {
                MAX_ITEMS
            } else {
                12
            };
            if location.is_of_a_vehicle() {
                slots.1 = Listing::ByItem;
            }
            for run in line.split(", ").filter(|run| !run.is_empty()) {
                let (count, name) = counted(run);
                let part = spelling::find_or_suggest(name, false)?;
                if slots.0[location].len() + count > room {
                    let line = excerpt(&line);
                    return Err(Problem::new(format!("too many slots in `{line}`")));
                }
                slots.0[location].extend(std::iter::repeat_n(part, count));
            }
        }
        Ok(slots)
    }
}

/// Splits `2 Medium Laser` into its count and its name. The count may be left out.
pub fn counted(text: &str) -> (usize, &str) {
    let text = text.trim();
    let split = text.split_once(' ');
    let counted = split.and_then(|(count, name)| Some((count.parse::<u8>().ok()?.into(), name)));
    counted.unwrap_or((1, text))
}

/// All the names that find a unit, the main one first.
pub fn names(chassis: &str, clan_name: Option<&str>, model: &str) -> Vec<String> {
    let mut chassis_names = vec![chassis.to_owned()];
    if let Some(clan) = clan_name {
        chassis_names.extend([
            format!("{chassis} ({clan})"),
            clan.to_owned(),
            format!("{clan} ({chassis})"),
        ]);
    }
    let whole = |chassis: &String| format!("{chassis} {model}").trim_end().to_owned();
    chassis_names.iter().map(whole).collect()
}
