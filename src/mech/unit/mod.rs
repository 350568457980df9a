//! A unit as it is given, a unit in play, and what follows from its damage.

mod arcs;
mod crippling;
mod force;
mod gear;
mod heat;
mod loss;
mod marks;
mod mech;
mod mobility;
mod setup;
mod stance;
mod vehicle;

pub(crate) use self::force::{battle_values, link_network};
pub(crate) use self::gear::SecondPilot;
pub(crate) use self::heat::STEALTH_HEAT;
pub(crate) use self::loss::Loss;
pub(crate) use self::marks::{Load, Mark, Slot};
pub use self::mech::Mech;
pub(crate) use self::mech::{MYOMER_HEAT, Stuck, ThisPhase, ThisTurn};
pub(crate) use self::setup::{MAX_UNITS, Posting, Unit, Wear};
pub(crate) use self::stance::Stance;
pub(crate) use self::vehicle::{TurretState, VehicleState};
