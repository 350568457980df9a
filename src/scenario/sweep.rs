//! A matchup for each value of the first player's parameters.

use super::draft::Given;
use super::opposition::first_is_the_opponent;
use super::values::Sweep;
use super::variants::Parameter;
use crate::arena::plan::{MAX_MATCHUPS, Plan, Player, Schedule, number_twins};
use crate::base::problem::Problem;

/// Refuses a parameter that the first player lacks, or a value that it cannot take.
pub fn check_sweep(plan: &Plan, sweep: &Sweep) -> Result<(), Problem> {
    let parameter = [Parameter::find(plan, &sweep.name)?];
    let try_value = |value| {
        Parameter::set_all(
            plan,
            &parameter,
            std::slice::from_ref(value),
            &plan.players[0],
        )
    };
    sweep
        .values
        .iter()
        .try_for_each(|value| try_value(value).map(drop))
}

/// Replaces the first player by a variant for each point of the sweeps' grid.
pub fn sweep(plan: &mut Plan, sweeps: &[Given<Sweep>]) -> Result<(), Problem> {
    let Some(last) = sweeps.last() else {
        return Ok(());
    };
    let first = plan.players[0].clone();
    let (mut parameters, mut grid) = (Vec::new(), vec![Vec::new()]);
    for given in sweeps {
        given.read(|sweep| {
            parameters.push(Parameter::find(plan, &sweep.name)?);
            Parameter::check_distinct(&parameters)?;
            if grid.len() * sweep.values.len() * plan.players.len() > 2 * MAX_MATCHUPS {
                return Err(Problem::new(format!(
                    "the sweep makes more than {MAX_MATCHUPS} matchups"
                )));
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
                && parameters
                    .iter()
                    .all(|parameter| parameter.part.of(player) == parameter.part.of(&first))
    };
    let mut players = Vec::new();
    for (index, player) in plan.players.iter().enumerate() {
        if is_first(index, player) {
            for point in &grid {
                players.push(Parameter::set_all(plan, &parameters, point, player)?);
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
    number_twins(&mut players);
    plan.players = players;
    Ok(())
}
