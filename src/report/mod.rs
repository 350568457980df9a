//! Turns results into tables, sentences and pages. It names no game: each brings its own columns
//! and pictures through [`Presentation`].

mod bots;
pub mod csv;
pub mod html;
mod ladder;
mod names;
mod presentation;
mod replay;
mod results;
pub mod text;

pub use self::csv::{Row, SKIPPED, Table, summary_figure};
pub use self::presentation::{NamedFigure, Presentation};
pub use self::replay::ReplayedGame;
pub use self::results::{BEST_TOML, COMMON_FILES, REPORT, Results, files_of};
