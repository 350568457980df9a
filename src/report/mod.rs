//! Everything that is written out: results folders, tables for people, and replays.

mod answer;
mod finding;
mod folder;
mod games_csv;
mod grid;
pub mod html;
pub mod listing;
mod mech_tables;
mod merge;
mod outline;
mod overview;
pub mod replay;
mod setting;
pub mod store;
mod table;
mod tables;
pub mod terminal;
pub mod text;

pub use folder::{Folder, REPORT, SKIPPED};
pub use games_csv::write_row;
pub use merge::Shards;
pub use setting::{naval_rules_in_words, setting_in_words};
pub use table::{Row, Table};
pub use tables::summary_figure;
