//! The rungs of a ladder, and the figure of a tuned player.

use super::csv::summary_figure;
use super::results::Results;
use crate::arena::plan::Player;
use crate::arena::stats::Estimate;
use crate::arena::tally::Tally;
use crate::base::game::BySide;
use crate::study::{Goal, Ladder, Tuning};

pub struct Rung<'a> {
    pub tuning: &'a Tuning,
    pub target: f64,
    pub player: &'a Player,
    /// For each of its matchups.
    pub games: u64,
    /// On fresh seeds.
    pub figure: Option<Estimate>,
}

pub fn rungs<'a>(run: &'a Results, ladder: &'a Ladder) -> Vec<Rung<'a>> {
    let (size, pairings) = (
        run.tallies.len() / ladder.rungs.len().max(1),
        run.plan.pairings(),
    );
    let matchups = run
        .tallies
        .chunks(size.max(1))
        .zip(pairings.chunks(size.max(1)));
    let rung = |(tuning, (tallies, pairings)): (&'a Tuning, (&[Tally], &[BySide<usize>]))| {
        let Goal::Target(target) = tuning.goal else {
            return None;
        };
        let (player, figure) = (
            &run.plan.players[pairings[0].a],
            tuned_figure(run, tuning, tallies),
        );
        Some(Rung {
            tuning,
            target,
            player,
            games: tallies[0].games,
            figure,
        })
    };
    ladder.rungs.iter().zip(matchups).filter_map(rung).collect()
}

/// The tuning's metric over one player's matchups.
pub fn tuned_figure(run: &Results, tuning: &Tuning, tallies: &[Tally]) -> Option<Estimate> {
    let (pooled, metric) = (Tally::pooled(tallies), &tuning.metric);
    let column = |name: &str| {
        summary_figure(run.game, &run.plan, &pooled, name)
            .ok()
            .flatten()
    };
    let value = column(metric)?;
    let interval = column(&format!("{metric}_lo")).zip(column(&format!("{metric}_hi")));
    let estimate = match metric == run.plan.main_figure().column() {
        true => run.plan.main_figure().of(&pooled)?,
        false => Estimate { value, interval },
    };
    Some(estimate.over_shared_seeds(tallies.len()))
}
