//! The hex grid, maps, line of sight and routes.

mod areas;
mod battlefield;
mod crossing;
mod ground;
mod hex;
mod map;
mod motive;
mod movement;
mod random_map;
pub(crate) mod routes;
pub(crate) mod sight;
mod structure;
mod surroundings;
mod tile;
mod ways;
mod zone;

pub(crate) use self::battlefield::{Battlefield, Line, MapTables};
pub(crate) use self::crossing::{Crossing, Footing};
pub(crate) use self::ground::Ground;
pub(crate) use self::hex::{Bearing, FiringArc, Flank};
pub use self::hex::{Facing, Hex};
pub(crate) use self::map::{BASIC_MAPS, MAPS, Map};
pub(crate) use self::motive::Motive;
pub use self::movement::Gait;
pub(crate) use self::movement::{Path, Step, movement_modifier, running_mp};
pub(crate) use self::random_map::RandomMap;
pub(crate) use self::routes::{Arrival, Departure, Destination, flight};
pub(crate) use self::sight::{Cover, MAX_RANGE, Silhouette, intervening};
pub(crate) use self::structure::{Basement, BuildingClass, Structure, StructureKind};
pub(crate) use self::tile::Tile;
pub(crate) use self::ways::{Place, Ways};

pub(crate) use self::sight::MAX_EXTENDED_RANGE;
pub(crate) use self::zone::{Edge, Zone};

pub(crate) use self::movement::MAX_MP;
