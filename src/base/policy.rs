//! A player that sees a game as its learning environment shows it.

use std::sync::Arc;

use super::problem::Problem;

/// What a policy is shown.
pub enum Observation<'a> {
    /// With their number, rows and columns.
    Planes(&'a [u8], [usize; 3]),
    /// One flat list of numbers.
    Vector(&'a [f32]),
}

/// Is given an observation and a mask that is 1 for each legal action, and picks one of those.
pub type Policy = Arc<dyn Fn(Observation<'_>, &[u8]) -> Result<usize, Problem> + Send + Sync>;
