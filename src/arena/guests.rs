//! Strategies from outside the crate, by name.

use std::collections::BTreeMap;

use crate::{mech, naval};

/// The outside players that this process was given. A scenario or a stored run can only name a
/// guest, never bring one, so no file can make us run a program.
#[derive(Clone, Default)]
pub struct Guests {
    pub ais: BTreeMap<String, naval::Ai>,
    pub placements: BTreeMap<String, naval::Placement>,
    pub tactics: BTreeMap<String, mech::AgentFactory>,
}
