//! A unit as a scenario or a force file gives it.

use std::sync::Arc;

use crate::mech::board::{Facing, Hex};
use crate::mech::design::Design;
use crate::mech::rules::Skill;

/// The most units of a side: a battalion.
pub(crate) const MAX_UNITS: usize = 36;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Unit {
    pub design: Arc<Design>,
    pub skill: Skill,
    /// Without it, the unit starts on its side's edge.
    pub at: Option<Hex>,
    /// Without it, the unit faces the enemy.
    pub facing: Option<Facing>,
}
