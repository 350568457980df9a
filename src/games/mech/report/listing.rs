//! A table of mechs.

use std::sync::Arc;

use crate::base::text::thousands;
use crate::mech::{Design, Skill};
use crate::report::text::grid::{Grid, render};

pub fn units_listing(designs: &[Arc<Design>], skill: Skill) -> String {
    let grid = Grid::default()
        .words("unit", designs, |design| design.name().to_owned())
        .numbers("tons", designs, |design| design.tons().to_string())
        .numbers("BV", designs, |design| {
            thousands(design.battle_value(skill).into())
        })
        .numbers("year", designs, |design| {
            design.year().map(|it| it.to_string()).unwrap_or_default()
        })
        .words("", designs, |design| design.describe());
    render(&grid)
}
