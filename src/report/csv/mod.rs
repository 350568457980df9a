//! The tables for programs: CSV files, and the same as JSON.

mod json;
mod seat;
mod studies;
mod table;
mod tables;

pub use self::json::{write_json, written_table};
pub use self::seat::Seat;
pub use self::studies::{COMPARISON, LADDER, ROBUSTNESS, TRIALS};
pub use self::table::{Row, Table};
pub use self::tables::{
    BOTS, FORFEITS, HISTOGRAM, RATINGS, SKIPPED, SUMMARY, skipped_table, summary_figure, tables,
};
