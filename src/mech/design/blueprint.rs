//! A design as plain, unchecked data: what every file format is read into, and what is stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::problem::{Problem, excerpt};
use crate::mech::equipment::{Part, spelling};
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
}

impl Engine {
    /// Its slots in the centre torso, and in each side torso.
    pub const fn slots(self) -> (usize, usize) {
        match self {
            Engine::Standard => (6, 0),
            Engine::Compact => (3, 0),
            Engine::Light | Engine::ClanXl => (6, 2),
            Engine::Xl => (6, 3),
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
}

impl Gyro {
    pub const fn slots(self) -> usize {
        match self {
            Gyro::Standard | Gyro::HeavyDuty => 4,
            Gyro::Compact => 2,
            Gyro::Xl => 6,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cockpit {
    #[default]
    Standard,
    Small,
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
    pub tons: u8,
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
    /// Where a Clan chassis has CASE without a slot, if the location holds anything explosive.
    #[serde(default, skip_serializing_if = "is_default")]
    pub free_case: Vec<Location>,
    pub armour: Armour,
    pub slots: Slots,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Points of armour: those of [`Location::ALL`], then the rear of the centre, left and right torso.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Armour(pub [u8; 11]);

impl Armour {
    #[inline]
    const fn index(location: Location, rear: bool) -> usize {
        location as usize + if rear && location.is_torso() { 7 } else { 0 }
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
pub(crate) struct Slots(pub ByLocation<Vec<Part>>);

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
        Location::ALL.map(line).into()
    }
}

impl TryFrom<SlotLines> for Slots {
    type Error = Problem;

    fn try_from(lines: SlotLines) -> Result<Slots, Problem> {
        let mut slots = Slots::default();
        for (location, line) in lines {
            for run in line.split(", ").filter(|run| !run.is_empty()) {
                let (count, name) = counted(run);
                let part = spelling::find_or_suggest(name, false)?;
                if slots.0[location].len() + count > 12 {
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
