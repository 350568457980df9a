//! Players who enter a stored run: its matchups are kept, and only theirs are left to play.

use std::collections::BTreeMap;

use crate::arena::Run;
use crate::arena::plan::Plan;
use crate::base::game::BySide;

/// The stored run with the players and matchups of `plan`, if those only add to its own.
pub fn with_late_entries(stored: &Run, plan: &Plan) -> Option<Run> {
    let old = &stored.plan;
    if plan.players.len() <= old.players.len() || plan.is_solo() != old.is_solo() {
        return None;
    }
    let places = (old.players.iter()).map(|player| plan.players.iter().position(|it| it == player));
    let places: Vec<usize> = places.collect::<Option<_>>()?;
    let pairings = plan.pairings().into_iter().enumerate();
    let matchups: BTreeMap<_, _> = pairings.map(|(index, it)| ((it.a, it.b), index)).collect();
    let mut run = Run::new(Plan {
        players: plan.players.clone(),
        schedule: plan.schedule,
        ..old.clone()
    });
    for (_, BySide { a, b }, tally) in stored.matchups() {
        run.tallies[*matchups.get(&(places[a], places[b]))?].clone_from(tally);
    }
    Some(run)
}
