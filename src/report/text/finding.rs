//! What a run found, in sentences. None claims more than the intervals bear out.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::answer::{compared, laddered, roughness, tuned};
use super::figures::{TOO_FEW_GAMES, elo, percent, share};
use super::overview::sole_opponent;
use super::robustness;
use crate::arena::plan::Schedule;
use crate::arena::stats::Estimate;
use crate::arena::tally::{Merge, Tally};
use crate::base::game::Side;
use crate::base::text::{counted, one_line};
use crate::report::results::Results;

/// Below this a mean's interval is too hopeful to name a winner on.
pub const MIN_GAMES: u64 = 20;

/// Who forfeited, since that colours all the rest; then the main finding; then whatever else the reader should know.
pub fn findings(run: &Results) -> Vec<String> {
    let mut sentences = match (&run.findings.tuning, &run.findings.comparison) {
        (Some(tuning), Some(check)) => tuned(run, tuning, check),
        (_, Some(comparison)) => {
            let verdict = compared(
                run.plan.main_figure(),
                comparison,
                "`--games` or `--margin`",
            );
            [verdict].into_iter().chain(roughness(comparison)).collect()
        }
        _ => (run.findings.ladder.as_ref())
            .map(|it| laddered(run, it))
            .or_else(|| winner(run))
            .unwrap_or_else(|| vec![TOO_FEW_GAMES.to_owned()]),
    };
    sentences.splice(..0, forfeits(run));
    sentences.extend(robustness::verdicts(run));
    sentences.extend(cautions(run));
    sentences.iter().map(|it| one_line(it)).collect()
}

fn winner(run: &Results) -> Option<Vec<String>> {
    // Ratings draw on many matchups, and know when they have too few games for an interval.
    let is_rated = run.plan.schedule.is_tournament() && !run.standings.is_empty();
    // So do the studies that choose players.
    let is_chosen = run.findings.balancing.is_some() || run.findings.picking.is_some();
    if !is_rated && !is_chosen && run.tallies.iter().any(|tally| tally.games < MIN_GAMES) {
        return None;
    }
    run.game.finding(run)
}

/// Which player of a two-sided run did best.
pub fn strongest(run: &Results) -> Option<String> {
    match (&run.tallies[..], run.plan.schedule) {
        ([only], _) => head_to_head(run, only),
        (_, Schedule::RoundRobin | Schedule::Opponents(_)) => {
            run.standings.first()?.elo.interval?;
            let rated = run
                .standings
                .iter()
                .map(|it| (run.name(it.player).to_owned(), it.elo));
            lead(rated.collect(), true, "is the strongest", |it| {
                format!("{} Elo", elo(it))
            })
        }
        (all, Schedule::Pairs) => Some(format!("These are {} separate fights.", all.len())),
        _ => best_challenger(run),
    }
}

/// Names the best of several, if its interval is clear of the runner-up's.
pub fn lead(
    mut entries: Vec<(String, Estimate)>,
    highest: bool,
    claim: &str,
    show: impl Fn(Estimate) -> String,
) -> Option<String> {
    let sign = if highest { -1.0 } else { 1.0 };
    entries.sort_by(|x, y| (sign * x.1.value).total_cmp(&(sign * y.1.value)));
    let [(first, best), (second, next), ..] = &entries[..] else {
        return None;
    };
    let (ahead, behind) = (show(*best), show(*next));
    Some(if best.clearly_below(next) || next.clearly_below(best) {
        format!("{first} {claim}: {ahead}, against {behind} for {second}.")
    } else {
        format!(
            "{first} and {second} lead, too close to call on these games: {ahead}, against {behind}."
        )
    })
}

fn head_to_head(run: &Results, tally: &Tally) -> Option<String> {
    let pairing = run.plan.pairings()[0];
    let side = if tally.sides.a.wins >= tally.sides.b.wins {
        Side::A
    } else {
        Side::B
    };
    let [ahead, behind] = [side, side.other()].map(|side| run.name(pairing[side]));
    let wins = percent(tally.win_rate(side));
    let record = match tally.draws() {
        0 => format!("wins {wins} of the games"),
        draws => format!(
            "wins {wins} of the games and draws {}",
            share(tally.per_game(draws))
        ),
    };
    Some(if tally.score(side)?.interval?.0 > 0.5 {
        format!("{ahead} beats {behind}: it {record}.")
    } else {
        format!("Neither is shown to be stronger: {ahead} {record} against {behind}.")
    })
}

fn best_challenger(run: &Results) -> Option<String> {
    let players = &run.plan.players;
    let mut all_totals = vec![(Tally::default(), 0); players.len()];
    for (_, pairing, tally) in run.matchups() {
        let (pooled, matchups) = &mut all_totals[pairing.a];
        pooled.merge(tally);
        *matchups += 1;
    }
    let score = |(player, (pooled, matchups)): (usize, &(Tally, usize))| {
        Some((
            run.name(player).to_owned(),
            pooled.score(Side::A)?.over_shared_seeds(*matchups),
        ))
    };
    let against = sole_opponent(run).map(|name| format!(" against {name}"));
    let claim = format!("does best{}", against.unwrap_or_default());
    let figure = run.plan.main_figure().column().replace('_', " ");
    let entries = all_totals.iter().enumerate().filter_map(score).collect();
    lead(entries, true, &claim, |it| {
        format!("a {figure} of {}", percent(Some(it)))
    })
}

fn cautions(run: &Results) -> Vec<String> {
    let (plan, pooled) = (&run.plan, run.pooled());
    let mut cautions = Vec::new();
    if !run.complete {
        cautions.push("These results are partial: the run was stopped before its end.".to_owned());
    } else if let Some(precision) = plan.precision {
        let short = run
            .tallies
            .iter()
            .filter(|tally| !plan.is_precise(tally))
            .count() as u64;
        if short > 0 {
            let (matchups, games) = (counted(short, "matchup"), counted(plan.games, "game"));
            cautions.push(format!(
                "{matchups} did not reach ±{precision} within {games}: raise `--games`."
            ));
        }
    }
    if let Some(shard) = plan.shard {
        cautions.push(format!(
            "This is only shard {}/{}: `merge` joins them all.",
            shard.index, shard.count
        ));
    }
    if let Some(timeouts) = pooled
        .per_game(pooled.timeouts)
        .filter(|&share| share >= 0.05)
    {
        cautions.push(format!(
            "{} of the games reached the turn limit, and count as draws.",
            share(Some(timeouts))
        ));
    }
    cautions
}

/// Names the players who forfeited games, those with the most first.
fn forfeits(run: &Results) -> Option<String> {
    const MAX_NAMED: usize = 5;
    // By name: the forfeits, and the first reason.
    let mut players: BTreeMap<String, (u64, Option<&str>)> = BTreeMap::new();
    for (_, pairing, tally) in run.matchups() {
        let names = run.side_names(pairing);
        for side in Side::BOTH
            .into_iter()
            .filter(|&it| tally.sides[it].forfeits > 0)
        {
            let (forfeits, reason) = players.entry(names[side].clone()).or_default();
            *forfeits += tally.sides[side].forfeits;

            let first = tally.forfeited.0.iter().find(|it| it.side == side);
            *reason = reason.or(first.map(|it| it.reason.as_str()));
        }
    }
    let mut players: Vec<_> = players.into_iter().collect();
    players.sort_by_key(|(_, (forfeits, _))| Reverse(*forfeits));
    let told = players
        .iter()
        .take(MAX_NAMED)
        .map(|(name, (forfeits, reason))| {
            let first = reason.map(|it| format!(" (the first: {it})"));
            format!(
                "{name} forfeited {}{}",
                counted(*forfeits, "game"),
                first.unwrap_or_default()
            )
        });
    let mut told: Vec<String> = told.collect();
    if let Some(more @ 1..) = players.len().checked_sub(MAX_NAMED) {
        told.push(format!(
            "{} forfeited too",
            counted(more as u64, "other player")
        ));
    }
    (!told.is_empty()).then(|| format!("{}. See forfeits.csv.", told.join("; ")))
}
