//! A game in progress: its state, what each side knows of it, and the loop that plays it.

mod agent;
mod event;
mod fleet;
mod knowledge;
mod series;
mod sinkings;
mod state;
mod view;

pub use event::{Shot, ShotResult};
pub use series::{Debrief, Seat};
pub use view::View;

pub(crate) use agent::{Agent, Fault, play};
pub(crate) use event::Event;
#[cfg(any(test, feature = "training"))]
pub(crate) use fleet::HiddenFleet;
pub(crate) use knowledge::Knowledge;
pub(crate) use sinkings::{AmbiguousSinking, Deduction, Sinkings};
#[cfg(any(test, feature = "embedding", feature = "training"))]
pub(crate) use state::Action;
pub(crate) use state::{Decision, Mode, SideView, State};
pub(crate) use view::{BySize, either_size};
