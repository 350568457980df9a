//! What a run found, in sentences. None claims more than the intervals bear out.

use super::answer::{compared, roughness, tuned};
use super::overview::sole_opponent;
use super::text::{TOO_FEW_GAMES, counted, elo, fixed, percent, share, shots};
use crate::arena::plan::{Kind, Player, Schedule};
use crate::arena::stats::Estimate;
use crate::arena::stats::equilibrium::Choice;
use crate::arena::tally::{Merge, Tally};
use crate::arena::{Matrix, Run, Standing};
use crate::base::game::Side;

/// Below this a mean's normal interval is too hopeful to name a winner on.
const FEWEST_GAMES: u64 = 20;

/// The main finding first, then whatever else the reader should know.
pub fn findings(run: &Run, standings: &[Standing]) -> Vec<String> {
    let mut sentences = match (&run.findings.tuning, &run.findings.comparison) {
        (Some(tuning), Some(check)) => tuned(run, tuning, check),
        (_, Some(comparison)) => {
            let verdict = compared(run.plan.kind(), comparison);
            [verdict].into_iter().chain(roughness(comparison)).collect()
        }
        _ => winner(run, standings).unwrap_or_else(|| vec![TOO_FEW_GAMES.to_owned()]),
    };
    sentences.extend(cautions(run));
    sentences
}

fn winner(run: &Run, standings: &[Standing]) -> Option<Vec<String>> {
    let plan = &run.plan;
    // Ratings draw on many matchups, and know when they have too few games for an interval.
    let is_rated = plan.schedule == Schedule::RoundRobin && !standings.is_empty();
    if !is_rated && run.tallies.iter().any(|tally| tally.games < FEWEST_GAMES) {
        return None;
    }
    if plan.kind() == Kind::Solo {
        return solo(run);
    }
    let mut sentences = vec![match (&run.tallies[..], plan.schedule) {
        ([only], _) => head_to_head(run, only)?,
        (_, Schedule::RoundRobin) => {
            standings.first()?.elo.interval?;
            let rated = standings
                .iter()
                .map(|it| (plan.players[it.player].name.clone(), it.elo));
            lead(rated.collect(), true, "is the strongest", |it| {
                format!("{} Elo", elo(it))
            })?
        }
        _ => best_challenger(run)?,
    }];
    if plan.kind() == Kind::Duel {
        let opener = run.pooled().opener_win_rate()?;
        let opener = percent(Some(opener.over_shared_seeds(run.tallies.len())));
        sentences.push(format!("Whoever opens wins {opener} of the games."));
    }
    Some(sentences)
}

/// Names the best of several, if its interval is clear of the runner-up's.
fn lead(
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

fn solo(run: &Run) -> Option<Vec<String>> {
    let rows = || run.plan.players.iter().zip(&run.tallies);
    let entries = |name: &dyn Fn(&Player) -> String| -> Option<Vec<_>> {
        rows()
            .map(|(player, tally)| Some((name(player), tally.lengths.mean()?)))
            .collect()
    };
    let by_name = || {
        lead(
            entries(&|it| it.name.clone())?,
            false,
            "needs the fewest shots",
            shots,
        )
    };
    let Some(matrix) = run.matrix() else {
        return Some(vec![by_name()?]);
    };
    Some(vec![match (&matrix.ais[..], &matrix.placements[..]) {
        ([ai], [_]) => format!(
            "{ai} sinks a fleet in {}.",
            shots(run.tallies[0].lengths.mean()?)
        ),
        (_, [_]) => lead(
            entries(&|it| it.strategy.label.clone())?,
            false,
            "sinks a fleet fastest",
            shots,
        )?,
        ([ai], _) => {
            let claim = format!("is the hardest placement for {ai}");
            lead(
                entries(&|it| it.placement_label().to_owned())?,
                true,
                &claim,
                shots,
            )?
        }
        _ => return equilibrium(&matrix),
    }])
}

fn equilibrium(matrix: &Matrix) -> Option<Vec<String>> {
    let found = matrix.equilibrium()?;
    let safest = |choices: &[Choice]| {
        let least = |x: &usize, y: &usize| {
            choices[*x]
                .exploitability
                .total_cmp(&choices[*y].exploitability)
        };
        let index = (0..choices.len()).min_by(least)?;
        Some((index, fixed(choices[index].worst_shots, 2)))
    };
    let mix = |choices: &[Choice], names: &[&str]| {
        let all = choices.iter().zip(names);
        let used: Vec<_> = all.filter(|(choice, _)| choice.weight >= 0.005).collect();
        let part = |(it, name): &(&Choice, &&str)| format!("{:.0}% {name}", 100.0 * it.weight);
        match used[..] {
            [(_, only)] => (only.to_string(), false),
            _ => (
                format!(
                    "a mix ({})",
                    used.iter().map(part).collect::<Vec<_>>().join(", ")
                ),
                true,
            ),
        }
    };
    let (placements, mixes_placements) = mix(&found.placements, &matrix.placements);
    let (ais, mixes_ais) = mix(&found.shooters, &matrix.ais);
    let mut sentences = vec![format!(
        "At the equilibrium the placement is {placements} and the AI {ais}: a fleet then lasts {}.",
        shots(found.shots)
    )];
    if mixes_placements || mixes_ais {
        let ((ai, at_most), (placement, at_least)) =
            (safest(&found.shooters)?, safest(&found.placements)?);
        sentences.push(format!(
            "Unmixed, {} is the safest placement (at worst {at_least} shots), and {} the safest AI \
             (at worst {at_most}).",
            matrix.placements[placement], matrix.ais[ai]
        ));
    }
    Some(sentences)
}

fn head_to_head(run: &Run, tally: &Tally) -> Option<String> {
    let pairing = run.plan.pairings()[0];
    let side = if tally.sides.a.wins >= tally.sides.b.wins {
        Side::A
    } else {
        Side::B
    };
    let [ahead, behind] = [side, side.other()].map(|side| &run.plan.players[pairing[side]].name);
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

fn best_challenger(run: &Run) -> Option<String> {
    let players = &run.plan.players;
    let mut careers = vec![(Tally::default(), 0); players.len()];
    for (_, pairing, tally) in run.matchups() {
        let (pooled, matchups) = &mut careers[pairing.a];
        pooled.merge(tally);
        *matchups += 1;
    }
    let score = |(player, (pooled, matchups)): (&Player, &(Tally, usize))| {
        Some((
            player.name.clone(),
            pooled.score(Side::A)?.over_shared_seeds(*matchups),
        ))
    };
    let against = sole_opponent(&run.plan).map(|name| format!(" against {name}"));
    let claim = format!("does best{}", against.unwrap_or_default());
    let figure = if run.plan.kind() == Kind::Duel {
        "win rate"
    } else {
        "score"
    };
    let entries = players.iter().zip(&careers).filter_map(score).collect();
    lead(entries, true, &claim, |it| {
        format!("a {figure} of {}", percent(Some(it)))
    })
}

fn cautions(run: &Run) -> Vec<String> {
    let (plan, pooled) = (&run.plan, run.pooled());
    let mut cautions = Vec::new();
    if !run.is_complete() {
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
    let forfeits = pooled.sides.a.forfeits + pooled.sides.b.forfeits;
    let first = run
        .matchups()
        .find_map(|(_, pairing, tally)| Some((pairing, &tally.forfeited.0.first()?.forfeit)));
    if let Some((pairing, first)) = first {
        cautions.push(format!(
            "{} ended in a forfeit (see forfeits.csv), such as by {}: {}",
            counted(forfeits, "game"),
            plan.names(pairing)[first.side],
            first.reason
        ));
    }
    cautions
}
