//! What a replay tells of a game.

use serde::Serialize;

use super::cell::Cell;
use crate::base::game::Side;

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
