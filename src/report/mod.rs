//! Everything that is written out: results folders, tables for people, and replays.

mod answer;
mod finding;
mod folder;
mod games_csv;
pub mod html;
pub mod listing;
mod mech_tables;
mod merge;
mod overview;
pub mod replay;
pub mod store;
mod table;
mod tables;
pub mod terminal;
pub mod text;

pub use folder::{Folder, REPORT, SKIPPED};
pub use games_csv::write_row;
pub use merge::Shards;
pub use overview::{naval_rules as naval_rules_in_words, setting as setting_in_words};
pub use table::{Row, Table};
pub use tables::summary_figure;
