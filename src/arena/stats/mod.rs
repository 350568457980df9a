//! Figures and their 95% intervals, derived from integer tallies.

mod correlation;
pub mod equilibrium;
mod estimate;
mod line;
pub mod rating;
pub mod sequential;

pub use correlation::rank_correlation;
pub use estimate::Estimate;
pub use line::Line;
