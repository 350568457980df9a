//! The geometry of a board: cells, ships, sets of them, and a number for each cell.

mod bitboard;
mod cell;
mod counting;
mod grid;
mod ship;
mod spots;

pub use cell::Cell;
pub use ship::Ship;

pub(crate) use bitboard::{Bitboard, Cells, LARGE, SIXTEEN, SMALL, TWELVE, side};
pub(crate) use cell::{MAX_SIDE, read_cells};
pub(crate) use counting::Rank;
pub(crate) use grid::{Grid, SpotGrid, at_least, offsets};
pub(crate) use ship::Heading;
pub(crate) use spots::Spots;
