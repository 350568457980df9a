//! What the studies that choose among players found. Their runs hold what they chose, best first,
//! on fresh seeds.

use serde::{Deserialize, Serialize};

use crate::arena::Run;
use crate::arena::plan::Schedule;
use crate::arena::stats::Estimate;
use crate::arena::tally::Tally;
use crate::base::game::Side;

/// Of `balance`: each matchup of the run is the same fight, changed in another way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Balancing {
    /// How far from a half an even score may be.
    pub margin: f64,
    /// In words, for each matchup; none for the fight as it was given.
    pub changes: Vec<Vec<String>>,
    /// How many changed fights the search played.
    pub tried: u64,
}

/// Of `pick`: the run's challengers are the best forces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picking {
    pub budget: u32,
    /// Whether the search chose their opponents too.
    pub has_own_field: bool,
    /// How many different forces the search played.
    pub tried: u64,
}

impl Balancing {
    /// The matchup with the smallest change that is even, from 0. The first is the fight as it was
    /// given: where the search went on from it, it has been seen to be uneven, so it comes last.
    pub fn best(&self, run: &Run) -> Option<usize> {
        (1..run.tallies.len())
            .chain([0])
            .find(|&it| self.is_even(&run.tallies[it]))
    }

    pub fn is_even(&self, tally: &Tally) -> bool {
        (tally.score(Side::A)).is_some_and(|it| (it.value - 0.5).abs() <= self.margin + 1e-12)
    }
}

impl Picking {
    /// The games of each chosen force, and its score against all its opponents.
    pub fn scores(run: &Run) -> Vec<(u64, Option<Estimate>)> {
        let Schedule::Challengers(picks @ 1..) = run.plan.schedule else {
            return Vec::new();
        };
        let score = |tallies: &[Tally]| {
            let pooled = Tally::pooled(tallies);
            (pooled.games, pooled.score_over(tallies.len()))
        };
        run.tallies
            .chunks(run.tallies.len() / picks)
            .map(score)
            .collect()
    }
}
