//! The rule sets: a board, a fleet, and three switches.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use super::bitboard::{Bitboard, SMALL, side};
use super::cell::{Cell, MOST_SIDE};
use super::layout::Layout;
use super::packing;
use super::placement::Uniform;
use super::posterior::Prior;
use crate::base::problem::Problem;

/// The built-in rule sets, each with a description.
pub(crate) const PRESETS: &[(&str, &str)] = &[
    (
        "classic",
        "10x10, ships 4 3 3 2 2 2 1 1 1 1 that may not touch; a hit shoots again; a sunk ship is shown",
    ),
    (
        "hasbro",
        "10x10, ships 5 4 3 3 2 that may touch; one shot a turn; a sinking tells only the length",
    ),
];

/// What a sinking tells the shooter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sunk {
    Cells,
    Length,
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
}

impl Settings {
    pub fn preset(name: &str) -> Result<Settings, Problem> {
        let (fleet, touching, extra_shot, sunk) = match name.trim().to_lowercase().as_str() {
            "classic" => (vec![4, 3, 3, 2, 2, 2, 1, 1, 1, 1], false, true, Sunk::Cells),
            "hasbro" => (vec![5, 4, 3, 3, 2], true, false, Sunk::Length),
            _ => {
                let names = PRESETS.iter().map(|&(name, _)| name);
                return Err(Problem::unknown("rule set", name, names));
            }
        };
        Ok(Settings {
            width: 10,
            height: 10,
            fleet,
            touching,
            extra_shot,
            sunk,
        })
    }

    fn check_limits(&self) -> Result<(), Problem> {
        let (width, height) = (self.width, self.height);
        let longest = self.fleet.iter().copied().max();
        let fault = if width.min(height) == 0 || width.max(height) > MOST_SIDE {
            format!("`width` and `height` must be from 1 to {MOST_SIDE}, not {width}x{height}")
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

/// A rule set whose fleet is known to fit on its board.
#[derive(Clone, Debug)]
pub struct Rules(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    settings: Settings,
    fleet: Vec<u8>,
    classes: Vec<Class>,
    witness: Layout,
    tables: Tables,
}

/// What is costly to work out about a rule set, kept with it from the first use.
#[derive(Debug, Default)]
pub(super) struct Tables {
    pub uniform: OnceLock<Result<Arc<Uniform>, Problem>>,
    /// By the placement that was watched.
    pub frequencies: Mutex<BTreeMap<String, Arc<Prior>>>,
}

/// The ships of one length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Class {
    pub length: u8,
    pub ships: u16,
}

impl Rules {
    /// A command checks one rule set several times over, so the last is kept, with its tables.
    pub(crate) fn new(settings: Settings) -> Result<Rules, Problem> {
        static LAST: Mutex<Option<Rules>> = Mutex::new(None);
        let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rules) = last().clone().filter(|rules| *rules.settings() == settings) {
            return Ok(rules);
        }
        let rules = Rules::check(settings)?;
        Ok(last().insert(rules).clone())
    }

    fn check(settings: Settings) -> Result<Rules, Problem> {
        settings.check_limits()?;
        let mut fleet = settings.fleet.clone();
        fleet.sort_by_key(|&length| Reverse(length));
        let class = |ships: &[u8]| Class {
            length: ships[0],
            ships: u16::try_from(ships.len()).unwrap_or(u16::MAX),
        };
        let classes: Vec<Class> = fleet.chunk_by(u8::eq).map(class).collect();
        let witness = packing::fit(&settings, &classes)?;
        Ok(Rules(Arc::new(Checked {
            settings,
            fleet,
            classes,
            witness,
            tables: Tables::default(),
        })))
    }

    #[inline]
    pub(crate) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The number of columns.
    #[must_use]
    #[inline]
    pub fn width(&self) -> u8 {
        self.settings().width
    }

    /// The number of rows.
    #[must_use]
    #[inline]
    pub fn height(&self) -> u8 {
        self.settings().height
    }

    /// The length of each ship, longest first.
    #[must_use]
    #[inline]
    pub fn fleet(&self) -> &[u8] {
        &self.0.fleet
    }

    /// Whether ships may touch. If not, they may not even meet at a corner.
    #[must_use]
    #[inline]
    pub fn touching(&self) -> bool {
        self.settings().touching
    }

    /// Whether a hit or a sinking earns another shot.
    #[must_use]
    #[inline]
    pub fn extra_shot(&self) -> bool {
        self.settings().extra_shot
    }

    pub(crate) fn holds(&self, cell: Cell) -> bool {
        cell.column() < self.width() && cell.row() < self.height()
    }

    /// In reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |row| (0..width).map(move |column| Cell::at(column, row)))
    }

    pub(super) fn cell_count(&self) -> u16 {
        u16::from(self.width()) * u16::from(self.height())
    }

    pub(super) fn ship_cell_count(&self) -> u16 {
        self.fleet().iter().copied().map(u16::from).sum()
    }

    /// Whether a sinking can leave doubt about the ship's cells. Ships that may not touch are
    /// given away by their hits, whatever a sinking tells.
    #[inline]
    pub(super) fn hides_wrecks(&self) -> bool {
        self.touching() && self.settings().sunk == Sunk::Length
    }

    /// Longest first.
    #[inline]
    pub(super) fn classes(&self) -> &[Class] {
        &self.0.classes
    }

    /// Whether the board fits a `Bitboard<SMALL>`.
    pub(super) fn is_small(&self) -> bool {
        usize::from(self.width().max(self.height())) <= side(SMALL)
    }

    pub(super) fn board<const N: usize>(&self) -> Bitboard<N> {
        Bitboard::rectangle(self.width(), self.height())
    }

    /// One legal layout.
    pub(super) fn witness(&self) -> &Layout {
        &self.0.witness
    }

    pub(super) fn tables(&self) -> &Tables {
        &self.0.tables
    }
}
