//! What a shooter is told of a shot, and what a replay tells of a game.

use serde::Serialize;

use crate::base::game::Side;
use crate::naval::board::{Cell, Ship};

/// What a shot did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ShotResult {
    /// It fell in the water.
    Miss,
    /// It hit a ship that is still afloat or, where sinkings are not announced, any ship.
    Hit,
    /// It hit a ship's last cell.
    Sunk,
}

/// A shot, and all that the shooter was told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shot {
    /// Where it fell.
    pub cell: Cell,
    /// What it did.
    pub result: ShotResult,
    /// The length of the ship that it sank.
    pub sunk_length: Option<u8>,
    /// The ship that it sank, unless ships may touch and a sinking tells only the length.
    pub sunk_ship: Option<Ship>,
}

impl Shot {
    /// One that tells of no sinking.
    #[inline(always)]
    pub(crate) const fn plain(cell: Cell, result: ShotResult) -> Shot {
        Shot {
            cell,
            result,
            sunk_length: None,
            sunk_ship: None,
        }
    }

    /// As the protocol tells it.
    pub(crate) fn line(self) -> String {
        let cell = self.cell;
        match (self.result, self.sunk_length, self.sunk_ship) {
            (ShotResult::Miss, ..) => format!("miss {cell}"),
            (_, None, _) => format!("hit {cell}"),
            (_, Some(length), None) => format!("sunk {cell} {length}"),
            (_, Some(length), Some(ship)) => format!("sunk {cell} {length} {ship}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum Event {
    /// One ship of `side`'s fleet.
    Place {
        side: Side,
        cells: Vec<Cell>,
    },
    /// The cells that `side` names at once. A shot at each follows, until the fleet is sunk.
    Salvo {
        side: Side,
        cells: Vec<Cell>,
    },
    Shot {
        side: Side,
        cell: Cell,
        result: ShotResult,
    },
    /// The water round a ship that `side` sank, marked at no shot.
    Mark {
        side: Side,
        cells: Vec<Cell>,
    },
    Forfeit {
        side: Side,
        reason: String,
    },
}
