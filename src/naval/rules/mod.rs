//! The rule sets (a board, a fleet and four switches), and the layouts that they allow.

mod cache;
mod layout;
mod packing;
mod settings;
mod symmetry;

use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use layout::Layout;
pub(crate) use settings::{PRESETS, Salvo, Settings, Sunk};
pub(crate) use symmetry::Symmetry;

use self::cache::Cache;
use crate::base::problem::Problem;
use crate::naval::board::{Bitboard, Cell, SMALL, side};

/// A rule set whose fleet is known to fit on its board.
#[derive(Clone, Debug)]
pub struct Rules(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    settings: Settings,
    fleet: Vec<u8>,
    classes: Vec<ShipClass>,
    example_layout: Layout,
    cache: Cache,
}

/// The ships of one length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShipClass {
    pub length: u8,
    pub ships: u16,
}

impl Rules {
    /// A command checks one rule set several times over, so the last is kept, with its cache.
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
        let fleet = settings.longest_first();
        let class = |ships: &[u8]| ShipClass {
            length: ships[0],
            ships: u16::try_from(ships.len()).unwrap_or(u16::MAX),
        };
        let classes: Vec<ShipClass> = fleet.chunk_by(u8::eq).map(class).collect();
        let example_layout = packing::fit(&settings, &classes)?;
        Ok(Rules(Arc::new(Checked {
            settings,
            fleet,
            classes,
            example_layout,
            cache: Cache::default(),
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

    /// Whether a hit or a sinking earns another shot, or another salvo.
    #[must_use]
    #[inline]
    pub fn extra_shot(&self) -> bool {
        self.settings().extra_shot
    }

    /// Whether a turn's shots are all named before any is answered.
    #[must_use]
    #[inline]
    pub fn has_salvos(&self) -> bool {
        self.settings().salvo.is_some()
    }

    /// Whether each shot is answered before the next is chosen, as it is in a salvo of one.
    #[inline]
    pub(crate) fn is_shot_by_shot(&self) -> bool {
        self.salvo_size(self.fleet().len()) == 1
    }

    /// Whether a shooter is told all that it is under the built-in rule sets, and as soon.
    #[inline]
    pub(crate) fn tells_as_usual(&self) -> bool {
        self.is_shot_by_shot() && self.announces_sinkings()
    }

    /// Whether a sinking is told apart from a hit.
    #[must_use]
    #[inline]
    pub fn announces_sinkings(&self) -> bool {
        self.settings().sunk != Sunk::None
    }

    /// The shots of a turn for a shooter with so many ships afloat, if so many cells are open.
    pub(crate) fn salvo_size(&self, own_ships: usize) -> usize {
        match self.settings().salvo {
            None => 1,
            Some(Salvo::Ships) => own_ships,
            Some(Salvo::Shots(shots)) => shots.get().into(),
        }
    }

    #[inline]
    pub(crate) fn holds(&self, cell: Cell) -> bool {
        cell.column() < self.width() && cell.row() < self.height()
    }

    /// In reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |row| (0..width).map(move |column| Cell::at(column, row)))
    }

    pub(crate) fn cell_count(&self) -> u16 {
        u16::from(self.width()) * u16::from(self.height())
    }

    pub(crate) fn ship_cell_count(&self) -> u16 {
        self.fleet().iter().copied().map(u16::from).sum()
    }

    /// Whether a sinking can leave doubt about the ship's cells. Ships that may not touch are
    /// given away by their hits, whatever a sinking tells.
    #[inline]
    pub(crate) fn hides_sunk_cells(&self) -> bool {
        self.touching() && self.settings().sunk == Sunk::Length
    }

    /// Longest first.
    #[inline]
    pub(crate) fn classes(&self) -> &[ShipClass] {
        &self.0.classes
    }

    /// Whether the board fits a `Bitboard<SMALL>`.
    pub(crate) fn is_small(&self) -> bool {
        usize::from(self.width().max(self.height())) <= side(SMALL)
    }

    pub(crate) fn board<const N: usize>(&self) -> Bitboard<N> {
        Bitboard::rectangle(self.width(), self.height())
    }

    /// Each set of diagonals that crosses every spot of this length once.
    pub(crate) fn diagonals<const N: usize>(&self, length: u8) -> Vec<Bitboard<N>> {
        let mut sets = vec![Bitboard::EMPTY; 2 * usize::from(length)];
        for cell in self.cells().filter(|_| length > 0) {
            let rising = (cell.column() + cell.row()) % length;
            let falling = (cell.column() + self.height() - cell.row()) % length;
            for set in [rising, length + falling] {
                sets[usize::from(set)].insert(cell);
            }
        }
        sets
    }

    /// One legal layout.
    pub(crate) fn example_layout(&self) -> &Layout {
        &self.0.example_layout
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.0.cache
    }
}
