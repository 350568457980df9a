//! Grades a shot by its chance of a hit, against the best chance that the shooter had.

use super::Chances;
use crate::naval::board::Cell;
use crate::naval::game::Shot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Best,
    Good,
    Fair,
    Poor,
    /// No ship could be there.
    Wasted,
}

impl Grade {
    pub const ALL: [Grade; 5] = [
        Grade::Best,
        Grade::Good,
        Grade::Fair,
        Grade::Poor,
        Grade::Wasted,
    ];
    /// The least share of the best chance for each grade.
    const SHARES: [f64; 4] = [0.98, 0.8, 0.5, f64::MIN_POSITIVE];

    pub fn word(self) -> &'static str {
        ["best", "good", "fair", "poor", "wasted"][self as usize]
    }
}

pub(crate) struct GradedShot {
    pub shot: Shot,
    pub chance: f64,
    pub rank: usize,
    /// The cell that it is held against, with its chance.
    pub best: (Cell, f64),
}

impl GradedShot {
    pub fn grade(&self) -> Grade {
        let share = self.chance / self.best.1.max(f64::MIN_POSITIVE);
        let is_best = self.best.1 == 0.0;
        let grade = Grade::SHARES
            .iter()
            .position(|&least| share >= least || is_best);
        Grade::ALL[grade.unwrap_or(Grade::SHARES.len())]
    }
}

impl Chances {
    /// Grades the shots of a turn that began at these chances. A salvo's order does not count: its
    /// likeliest cell is held against the likeliest of all, its second against the second, and so on.
    pub fn grade(&self, turn: &[Shot]) -> Vec<GradedShot> {
        let mut order: Vec<Cell> = turn.iter().map(|it| it.cell).collect();
        order.sort_by(|&one, &other| self.of(other).total_cmp(&self.of(one)));
        let graded = |&shot: &Shot| {
            let (chance, place) = (
                self.of(shot.cell),
                order.iter().position(|&it| it == shot.cell),
            );
            let best = place.and_then(|place| self.cells.get(place));
            GradedShot {
                shot,
                chance,
                rank: self.rank(chance),
                best: best.copied().unwrap_or((shot.cell, 0.0)),
            }
        };
        turn.iter().map(graded).collect()
    }
}
