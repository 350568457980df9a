//! The tables, pictures and replays of BattleTech runs.

mod choices;
mod drawing;
mod figure;
mod listing;
mod par;
mod pilots;
mod presentation;
mod sections;
mod tables;
mod viewer;
mod work;
mod worth;

pub use self::choices::{
    BALANCE, BALANCED_HEADING, BALANCED_TOML, BEST_MUL, PICKED_HEADING, PICKS,
};
pub use self::listing::units_listing;
pub use self::presentation::{ALL_FILES, MechPresentation};
