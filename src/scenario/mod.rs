//! From what a user wrote to a plan: a scenario file or a command line becomes a [`Draft`], and
//! resolving that finds every name and file and checks every value. Each game brings its keys
//! through [`Syntax`].

mod built_in;
mod draft;
pub mod files;
mod keys;
mod opposition;
mod resolve;
mod rivals;
pub mod search;
mod source;
mod sweep;
mod syntax;
mod tuned;
pub mod values;
mod variants;

pub use self::built_in::EXAMPLES;
pub use self::draft::{Draft, Given, Place, RunSeed};
pub use self::keys::{Keys, Node, Vocabulary, same_key};
pub use self::opposition::Opposition;
pub use self::resolve::Resolved;
pub use self::rivals::{Rivals, most_telling};
#[cfg(test)]
pub use self::source::COMMON_KEYS;
pub use self::source::{Source, is_scenario};
pub use self::syntax::{
    Entrants, GameDraft, Panel, Remarks, Resolver, Skipped, Syntax, find_strategy,
};
pub use self::tuned::{TUNED_HEADING, toml_table, toml_value, tuned_scenario, written_scenario};
pub use self::variants::Parameter;
