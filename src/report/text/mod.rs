//! Tables and sentences for people, in the terminal and in the report.

pub mod answer;
pub mod figures;
pub mod finding;
pub mod grid;
pub mod listing;
pub mod overview;
pub mod terminal;
