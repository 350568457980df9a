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
    /// It hit a ship that is still afloat.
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(crate) enum Event {
    /// One ship of `side`'s fleet.
    Place {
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
