//! The settings of a rule set, and the built-in ones by name and revision.

use std::cmp::Reverse;
use std::fmt;
use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use crate::base::problem::Problem;
use crate::base::spec::{Entry, Strategies, strategies};
use crate::naval::board::MAX_SIDE;

/// A released row never changes: a corrected rule set is a further row of the same name.
pub(crate) static PRESETS: Strategies<fn() -> Settings> = strategies! {
    "rule set";
    Entry::new(
        "classic",
        "10x10, ships 4 3 3 2 2 2 1 1 1 1 that may not touch; a hit shoots again; a sunk ship is shown",
        &[],
    ) => || Settings {
        width: 10,
        height: 10,
        fleet: vec![4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
        touching: false,
        extra_shot: true,
        sunk: Sunk::Cells,
salvo: None,
    },
    Entry::new(
        "hasbro",
        "10x10, ships 5 4 3 3 2 that may touch; one shot a turn; a sinking tells only the length",
        &[],
    ) => || Settings {
        width: 10,
        height: 10,
        fleet: vec![5, 4, 3, 3, 2],
        touching: true,
        extra_shot: false,
        sunk: Sunk::Length,
salvo: None,
    },
};

/// What a sinking tells the shooter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sunk {
    Cells,
    Length,
    /// Nothing: it is told as a hit, and no water is marked.
    None,
}

/// The shots of a turn, which are all named before any is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Salvo {
    /// One for each of the shooter's own ships afloat.
    Ships,
    #[serde(untagged)]
    Shots(NonZeroU16),
}

impl Sunk {
    pub const WORDS: [(&str, Sunk); 3] = [
        ("cells", Sunk::Cells),
        ("length", Sunk::Length),
        ("none", Sunk::None),
    ];

    pub fn word(self) -> &'static str {
        Sunk::WORDS[self as usize].0
    }
}

impl fmt::Display for Salvo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Salvo::Ships => f.write_str("ships"),
            Salvo::Shots(shots) => shots.fmt(f),
        }
    }
}

/// A rule set as a user wrote it, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub width: u8,
    pub height: u8,
    pub fleet: Vec<u8>,
    pub touching: bool,
    pub extra_shot: bool,
    pub sunk: Sunk,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub salvo: Option<Salvo>,
}

impl Settings {
    /// The built-in rule set of this name, such as `classic` or `hasbro@1`.
    pub fn preset(name: &str) -> Result<Settings, Problem> {
        Ok(PRESETS.constructor(&PRESETS.parse(name)?)?())
    }

    /// The name of the built-in rule set that has just these settings, in any revision.
    pub fn preset_name(&self) -> Option<&'static str> {
        let mut presets = PRESETS.entries.iter().zip(PRESETS.constructors);
        let (entry, _) = presets.find(|(_, settings)| settings() == *self)?;
        Some(entry.name)
    }

    /// Whether shots come one at a time and sinkings are announced, as in the built-in rule sets.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.salvo.is_none() && self.sunk != Sunk::None
    }

    /// As the protocol's `game` line gives them.
    pub fn words(&self) -> String {
        let lengths: Vec<String> = self.longest_first().iter().map(u8::to_string).collect();
        format!(
            "width={} height={} fleet={} touching={} extra_shot={} sunk={}{}",
            self.width,
            self.height,
            lengths.join(","),
            self.touching,
            self.extra_shot,
            self.sunk.word(),
            self.salvo
                .map_or(String::new(), |it| format!(" salvo={it}"))
        )
    }

    pub(super) fn longest_first(&self) -> Vec<u8> {
        let mut fleet = self.fleet.clone();
        fleet.sort_by_key(|&length| Reverse(length));
        fleet
    }

    pub(super) fn check_limits(&self) -> Result<(), Problem> {
        let (width, height) = (self.width, self.height);
        let longest = self.fleet.iter().copied().max();
        let fault = if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            format!("`width` and `height` must be from 1 to {MAX_SIDE}, not {width}x{height}")
        } else if longest.is_none() {
            "`fleet` must hold at least one ship".to_owned()
        } else if self.fleet.contains(&0) {
            "every ship in `fleet` must be at least 1 long".to_owned()
        } else if let Some(length) = longest.filter(|&length| length > width.max(height)) {
            format!("a ship of length {length} does not fit on a {width}x{height} board")
        } else {
            return Ok(());
        };
        Err(Problem::new(fault))
    }
}
