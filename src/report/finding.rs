//! What a run found, in sentences. None claims more than the intervals bear out.

use super::overview::sole_opponent;
use super::tables::summary_figure;
use super::text::{counted, elo, fixed, mean, percent, share};
use crate::arena::compare::{Comparison, Verdict};
use crate::arena::plan::{Kind, Player, Schedule};
use crate::arena::stats::Estimate;
use crate::arena::stats::equilibrium::Choice;
use crate::arena::tally::{Merge, Tally};
use crate::arena::tune::{Goal, Tuning};
use crate::arena::{Matrix, Run, Standing};
use crate::game::Side;

const TOO_FEW_GAMES: &str = "Too few games to tell.";

/// The main finding first, then whatever else the reader should know.
pub fn findings(run: &Run, standings: &[Standing]) -> Vec<String> {
    let mut sentences = match (&run.findings.tuning, &run.findings.comparison) {
        (Some(tuning), Some(check)) => tuned(run, tuning, check),
        (_, Some(comparison)) => vec![compared(run.plan.kind(), comparison)],
        _ => winner(run, standings).unwrap_or_else(|| vec![TOO_FEW_GAMES.to_owned()]),
    };
    sentences.extend(cautions(run));
    sentences
}

fn winner(run: &Run, standings: &[Standing]) -> Option<Vec<String>> {
    let plan = &run.plan;
    let main = |tally| plan.kind().main_figure(tally);
    if !run
        .tallies
        .iter()
        .all(|tally| tally.games >= 2 && main(tally).is_some())
    {
        return None;
    }
    if plan.kind() == Kind::Solo {
        return solo(run);
    }
    let mut sentences = vec![match (&run.tallies[..], plan.schedule) {
        ([only], _) => head_to_head(run, only)?,
        (_, Schedule::RoundRobin) => {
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
        let opener = run.pooled().opener_win_rate()?.value;
        sentences.push(format!(
            "Whoever opens wins {} of the games.",
            share(Some(opener))
        ));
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
        format!("{first} ({ahead}) and {second} ({behind}) lead, too close to call on these games.")
    })
}

fn shots(estimate: Estimate) -> String {
    format!("{} shots", mean(Some(estimate)))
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
        let used = choices
            .iter()
            .zip(names)
            .filter(|(choice, _)| choice.weight >= 0.005);
        let parts: Vec<_> = used
            .map(|(it, name)| format!("{:.0}% {name}", 100.0 * it.weight))
            .collect();
        parts.join(", ")
    };
    let ((ai, at_most), (placement, at_least)) =
        (safest(&found.shooters)?, safest(&found.placements)?);
    Some(vec![
        format!(
            "{} is the safest AI, at {at_most} shots against its worst placement, and {} the \
             safest placement, at {at_least} against its worst AI.",
            matrix.ais[ai], matrix.placements[placement]
        ),
        format!(
            "At the equilibrium a fleet lasts {} shots: place as {}; shoot as {}.",
            fixed(found.shots, 2),
            mix(&found.placements, &matrix.placements),
            mix(&found.shooters, &matrix.ais)
        ),
    ])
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
    let mut pooled = vec![Tally::default(); players.len()];
    for (_, pairing, tally) in run.matchups() {
        pooled[pairing.a].merge(tally);
    }
    let score =
        |(player, tally): (&Player, &Tally)| Some((player.name.clone(), tally.score(Side::A)?));
    let against = sole_opponent(&run.plan).map(|name| format!(" against {name}"));
    let claim = format!("does best{}", against.unwrap_or_default());
    let entries = players.iter().zip(&pooled).filter_map(score).collect();
    lead(entries, true, &claim, |it| {
        format!("a score of {}", percent(Some(it)))
    })
}

/// A difference in the main figure, with its unit.
pub fn difference(kind: Kind, estimate: Estimate) -> String {
    match kind {
        Kind::Solo => shots(estimate),
        Kind::Duel => format!(
            "{} points of win rate",
            percent(Some(estimate)).replace('%', "")
        ),
        Kind::Mech => format!(
            "{} points of score",
            percent(Some(estimate)).replace('%', "")
        ),
    }
}

fn compared(kind: Kind, comparison: &Comparison) -> String {
    let Comparison { a, b, .. } = comparison;
    let Some(estimate) = comparison
        .difference
        .estimate()
        .filter(|it| it.interval.is_some())
    else {
        return TOO_FEW_GAMES.to_owned();
    };
    let games = counted(comparison.difference.games, "game");
    let gap = difference(
        kind,
        Estimate::around(estimate.value.abs(), estimate.margin().unwrap_or(0.0)),
    );
    let signed = difference(kind, estimate);
    let margin = comparison.margin;
    match comparison.verdict() {
        Verdict::A => format!("{a} is better than {b}, by {gap} ({games} each)."),
        Verdict::B => format!("{b} is better than {a}, by {gap} ({games} each)."),
        Verdict::Equal => format!(
            "{a} and {b} are equal within {margin}: they differ by {signed} ({games} each)."
        ),
        Verdict::Undecided => format!(
            "Undecided after {games} each: {a} and {b} differ by {signed}. Raise `--games` or `--margin`."
        ),
    }
}

fn tuned(run: &Run, tuning: &Tuning, check: &Comparison) -> Vec<String> {
    let (best, start) = run.tallies.split_at(run.tallies.len() / 2);
    let figure = |tallies: &[Tally]| {
        let pooled = Tally::pooled(tallies);
        let column = |name: &str| summary_figure(&run.plan, &pooled, name).ok().flatten();
        let metric = &tuning.metric;
        let value = column(metric)?;
        let interval = column(&format!("{metric}_lo")).zip(column(&format!("{metric}_hi")));
        let is_main = metric == run.plan.kind().main_figure_name();
        let estimate = if is_main {
            run.plan.kind().main_figure(&pooled)?
        } else {
            Estimate { value, interval }
        };
        Some(estimate)
    };
    let (Some(best), Some(start)) = (figure(best), figure(start)) else {
        return vec![format!(
            "The search ended at {}, which was not checked on fresh seeds.",
            check.a
        )];
    };
    let metric = &tuning.metric;
    let show = |it: Estimate| match it.margin() {
        Some(margin) if run.plan.kind() != Kind::Solo || it.value < 1.0 => {
            format!("{:.4} ±{margin:.4}", it.value)
        }
        _ => mean(Some(it)),
    };
    let outcome = format!(
        "{} gives {metric} {} on fresh seeds; the start gave {}.",
        check.a,
        show(best),
        show(start)
    );
    let comment = match tuning.goal {
        Goal::Target(target)
            if (best.value - target).abs()
                <= 3.0 * best.margin().unwrap_or(0.02 * target.abs()) =>
        {
            format!("That meets the target of {target}.")
        }
        Goal::Target(target) => {
            format!("That misses the target of {target}: it may lie outside the ranges.")
        }
        Goal::Highest | Goal::Lowest => compared(run.plan.kind(), check),
    };
    vec![outcome, comment]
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
    if let Some(first) = pooled.forfeited.0.first() {
        cautions.push(format!(
            "{} ended in a forfeit (see forfeits.csv), such as: {}",
            counted(forfeits, "game"),
            first.reason
        ));
    }
    cautions
}
