//! From what a user wrote to a plan: a scenario file or a command line becomes a [`Draft`], and
//! resolving that finds every name and file and checks every value.

mod built_in;
mod draft;
pub mod files;
mod library;
pub mod maps;
mod mech;
pub mod mms;
mod naval;
mod opposition;
mod read;
mod resolve;
mod rivals;
mod sweep;
mod toml_tree;
mod tuned;
pub mod values;
mod variants;

pub use built_in::EXAMPLES;
pub use draft::{
    Draft, Filter, GameDraft, Given, MechDraft, Mode, NavalDraft, NavalPlayerDraft, Place, Roster,
    RunSeed, SideDraft,
};
pub use library::{Library, unit_files};
pub use naval::typed_placement;
pub use opposition::Opposition;
pub use read::{Source, is_scenario};
pub use resolve::{Resolver, Skipped};
pub use tuned::tuned_scenario;
pub use variants::{Knob, Part};
