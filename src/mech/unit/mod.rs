//! A unit in play, and what follows from its damage.

mod crippling;
mod loss;
mod mech;
mod mobility;
mod setup;
mod stance;

pub(crate) use self::loss::Loss;
pub use self::mech::Mech;
pub(crate) use self::mech::{MYOMER_HEAT, STEALTH_HEAT, ThisPhase, ThisTurn};
pub(crate) use self::setup::{MAX_UNITS, Unit};
pub(crate) use self::stance::Stance;
