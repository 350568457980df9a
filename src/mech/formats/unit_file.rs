//! A unit file of either of MegaMek's formats, told apart by what it holds.

use super::blk::{blk_names, is_blk};
use super::mtf::{mtf_names, mtf_warnings};
use crate::base::problem::Problem;
use crate::mech::design::Design;

impl Design {
    pub(crate) fn from_unit_file(text: &str) -> Result<Design, Problem> {
        if super::lines(text).all(|(_, line)| line.is_empty()) {
            Err(Problem::new("the unit file is empty"))
        } else if is_blk(text) {
            Design::from_blk(text)
        } else {
            Design::from_mtf(text)
        }
    }

    /// That of MegaMek's file for such a unit.
    pub fn file_ending(&self) -> &'static str {
        if self.is_vehicle() { "blk" } else { "mtf" }
    }
}

/// The names of the unit in a file, the main one first, even if it cannot be played.
pub(crate) fn unit_names(text: &str) -> Vec<String> {
    if is_blk(text) {
        blk_names(text)
    } else {
        mtf_names(text)
    }
}

/// What the file says in one place and contradicts in another.
pub(crate) fn unit_warnings(text: &str, design: &Design) -> Vec<Problem> {
    if design.is_vehicle() {
        Vec::new()
    } else {
        mtf_warnings(text, design)
    }
}
