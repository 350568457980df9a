//! Tables and sentences for people, in the terminal and in the report.

pub mod answer;
pub mod figures;
pub mod finding;
pub mod grid;
pub mod listing;
pub mod overview;
mod robustness;
pub mod terminal;
