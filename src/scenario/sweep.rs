//! A matchup for each value of the first player's parameters.

use super::draft::Given;
use super::opposition::first_is_the_opponent;
use super::resolve::name_twins;
use super::values::Sweep;
use super::variants::Knob;
use crate::arena::plan::{MOST_MATCHUPS, Plan, Player, Schedule};
use crate::base::problem::Problem;

/// Replaces the first player by a variant for each point of the sweeps' grid.
pub(super) fn sweep(plan: &mut Plan, sweeps: &[Given<Sweep>]) -> Result<(), Problem> {
    let Some(last) = sweeps.last() else {
        return Ok(());
    };
    let first = plan.players[0].clone();
    let (mut knobs, mut grid) = (Vec::new(), vec![Vec::new()]);
    for given in sweeps {
        given.read(|sweep| {
            knobs.push(Knob::find(&first, &sweep.name)?);
            Knob::check_distinct(&knobs)?;
            if grid.len() * sweep.values.len() * plan.players.len() > 2 * MOST_MATCHUPS {
                return Err(Problem::new(format!(
                    "the sweep makes more than {MOST_MATCHUPS} matchups"
                )));
            }
            for value in &sweep.values {
                Knob::turn_all(
                    &knobs[knobs.len() - 1..],
                    std::slice::from_ref(value),
                    &first,
                )?;
            }
            let extended = |point: &Vec<String>| -> Vec<Vec<String>> {
                sweep
                    .values
                    .iter()
                    .map(|it| [&point[..], std::slice::from_ref(it)].concat())
                    .collect()
            };
            grid = grid.iter().flat_map(extended).collect();
            Ok(())
        })?;
    }
    // In solo games the first AI meets every placement, so it is swept against each of them.
    let is_solo = plan.schedule == Schedule::Solo;
    let is_first = |index: usize, player: &Player| {
        index == 0
            || is_solo
                && knobs
                    .iter()
                    .all(|knob| knob.part.of(player) == knob.part.of(&first))
    };
    let mut players = Vec::new();
    for (index, player) in plan.players.iter().enumerate() {
        if is_first(index, player) {
            for point in &grid {
                players.push(Knob::turn_all(&knobs, point, player)?);
            }
        } else {
            players.push(player.clone());
        }
    }
    plan.schedule = match plan.schedule {
        Schedule::Against(0) => return Err(last.place.blame(first_is_the_opponent())),
        Schedule::Against(opponent) => Schedule::Against(opponent + grid.len() - 1),
        Schedule::RoundRobin if plan.players.len() > 1 => Schedule::Challengers(grid.len()),
        schedule => schedule,
    };
    name_twins(&mut players);
    plan.players = players;
    Ok(())
}
