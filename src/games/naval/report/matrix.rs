//! A solo run as a game of AIs against placements.

use std::collections::{BTreeMap, BTreeSet};

use crate::arena::Run;
use crate::arena::stats::Estimate;
use crate::arena::stats::equilibrium::{Equilibrium, equilibrium};

/// Mean shots of every AI against every placement.
pub struct Matrix<'a> {
    pub ais: Vec<&'a str>,
    pub placements: Vec<&'a str>,
    /// By AI, then placement.
    pub shots: Vec<Vec<Estimate>>,
}

impl<'a> Matrix<'a> {
    /// `None` unless this is a solo run in which every AI has met every placement.
    pub fn of(run: &'a Run) -> Option<Matrix<'a>> {
        if !run.plan.is_solo() {
            return None;
        }
        let players = &run.plan.players;
        let ais = distinct(players.iter().map(|it| it.strategy.label.as_str()));
        let placements = distinct(players.iter().map(|it| it.placement_label()));
        let cells = players
            .iter()
            .map(|it| (it.strategy.label.as_str(), it.placement_label()));
        let tallies: BTreeMap<_, _> = cells.zip(&run.tallies).collect();
        let row = |&ai| {
            let cell = |&placement| tallies.get(&(ai, placement))?.mean_length();
            placements.iter().map(cell).collect()
        };
        let shots = ais.iter().map(row).collect::<Option<_>>()?;
        Some(Matrix {
            ais,
            placements,
            shots,
        })
    }

    /// `None` unless both players have a choice.
    pub fn equilibrium(&self) -> Option<Equilibrium> {
        (self.ais.len() > 1 && self.placements.len() > 1).then(|| equilibrium(&self.shots))?
    }
}

/// In the order of their first appearance.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = BTreeSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}
