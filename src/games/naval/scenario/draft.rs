//! A Battleship scenario as a user gave it.

use crate::base::problem::Problem;
use crate::games::naval::setting::{DEFAULT_PLACEMENT, NavalSetting};
use crate::naval::{Rules, Salvo, Settings, Sunk};
use crate::scenario::{Given, Place};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Solo,
    Duel,
}

#[derive(Clone, Debug, Default)]
pub struct NavalDraft {
    pub mode: Option<Mode>,
    pub rules: RulesDraft,
    pub ais: Vec<Given>,
    pub placements: Vec<Given>,
    /// Stands in for the two lists.
    pub players: Vec<NavalPlayerDraft>,
}

#[derive(Clone, Debug)]
pub struct NavalPlayerDraft {
    pub name: Option<String>,
    pub ai: Given,
    pub placement: Option<Given>,
}

/// A preset, and whatever is set apart from it.
#[derive(Clone, Debug, Default)]
pub struct RulesDraft {
    /// Takes the blame for rules that do not fit together.
    pub place: Place,
    pub preset: Option<Settings>,
    pub width: Option<u8>,
    pub height: Option<u8>,
    pub fleet: Option<Vec<u8>>,
    pub touching: Option<bool>,
    pub extra_shot: Option<bool>,
    pub sunk: Option<Sunk>,
    pub salvo: Option<Option<Salvo>>,
}

impl NavalDraft {
    pub const DEFAULT_AIS: [&str; 3] = ["sailor", "captain", "admiral"];
    pub const DEFAULT_PLACEMENT: &str = DEFAULT_PLACEMENT;
    const DEFAULT_RULES: &str = "classic";

    /// The setting, with no layouts yet, and its checked rules.
    pub fn setting(&self) -> Result<(NavalSetting, Rules), Problem> {
        let own = self.rules.clone();
        let preset = own
            .preset
            .map_or_else(|| Settings::preset(NavalDraft::DEFAULT_RULES), Ok)?;
        let rules = Rules::new(Settings {
            width: own.width.unwrap_or(preset.width),
            height: own.height.unwrap_or(preset.height),
            fleet: own.fleet.unwrap_or(preset.fleet),
            touching: own.touching.unwrap_or(preset.touching),
            extra_shot: own.extra_shot.unwrap_or(preset.extra_shot),
            sunk: own.sunk.unwrap_or(preset.sunk),
            salvo: own.salvo.unwrap_or(preset.salvo),
        });
        let rules = rules.map_err(|problem| own.place.blame(problem))?;
        let setting = NavalSetting {
            rules: rules.settings().clone(),
            layouts: Vec::new(),
        };
        Ok((setting, rules))
    }
}
