//! The tables, pictures and replays of BattleTech runs.

mod drawing;
mod listing;
mod presentation;
mod sections;
mod tables;
mod viewer;

pub use self::listing::units_listing;
pub use self::presentation::MechPresentation;
pub use self::tables::FILES;
