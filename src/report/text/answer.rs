//! The answers of `compare` and `tune`, in sentences.

use super::figures::{TOO_FEW_GAMES, fraction, mean, points, signed, two_digits};
use crate::arena::plan::MainFigure;
use crate::arena::stats::Estimate;
use crate::base::text::counted;
use crate::report::ladder::{Rung, rungs, tuned_figure};
use crate::report::results::Results;
use crate::study::{Comparison, Goal, Ladder, Tuning, Verdict};

/// A difference in the main figure, with its unit.
pub fn difference(figure: MainFigure, estimate: Estimate) -> String {
    match figure {
        MainFigure::MeanLength { unit, .. } => format!("{} {unit}", signed(estimate)),
        MainFigure::WinRate => format!("{} points of win rate", points(estimate)),
        MainFigure::Score => format!("{} points of score", points(estimate)),
    }
}

/// `remedy` names the flags that would settle an undecided comparison.
pub fn compared(figure: MainFigure, comparison: &Comparison, remedy: &str) -> String {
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
        figure,
        Estimate::around(estimate.value.abs(), estimate.margin().unwrap_or(0.0)),
    );
    let signed = difference(figure, estimate);
    let margin = match figure {
        MainFigure::MeanLength { unit, .. } => format!("{} {unit}", comparison.margin),
        MainFigure::WinRate | MainFigure::Score => {
            format!("{} points", (1e8 * comparison.margin).round() / 1e6)
        }
    };
    match comparison.verdict() {
        Verdict::A => format!("{a} is better than {b}, by {gap} ({games} each)."),
        Verdict::B => format!("{b} is better than {a}, by {gap} ({games} each)."),
        Verdict::Equal => format!(
            "{a} and {b} are equal within {margin}: they differ by {signed} ({games} each)."
        ),
        Verdict::Undecided => {
            format!("Undecided after {games} each: {a} and {b} differ by {signed}. Raise {remedy}.")
        }
    }
}

/// A comparison that stops as soon as it can tends to do so when luck has widened the difference.
pub fn roughness(comparison: &Comparison) -> Option<String> {
    let estimate = comparison.difference.estimate()?;
    let has_winner = matches!(comparison.verdict(), Verdict::A | Verdict::B);
    let advice = "The size of that difference is rough: `--precision` plays on until it is known.";
    (has_winner && estimate.margin()? > estimate.value.abs() / 2.0).then(|| advice.to_owned())
}

pub fn tuned(run: &Results, tuning: &Tuning, check: &Comparison) -> Vec<String> {
    let (best, start) = run.tallies.split_at(run.tallies.len() / 2);
    let figure = |tallies| tuned_figure(run, tuning, tallies);
    let (Some(best), Some(start)) = (figure(best), figure(start)) else {
        return vec![format!(
            "The search ended at {}, which was not checked on fresh seeds.",
            check.a
        )];
    };
    let metric = &tuning.metric;
    let show = |it| shown(tuning, it);
    let outcome = format!(
        "{} gives {metric} {} on fresh seeds; the start gave {}.",
        check.a,
        show(best),
        show(start)
    );
    let comment = match tuning.goal {
        Goal::Target(target) => nearness(tuning, target, best),
        Goal::Highest | Goal::Lowest => compared(run.plan.main_figure(), check, "`--games`"),
    };
    vec![outcome, comment]
}

fn shown(tuning: &Tuning, figure: Estimate) -> String {
    match tuning.is_of_a_fraction() {
        true => fraction(figure),
        false => mean(Some(figure)),
    }
}

/// A sentence for the whole, and one for each rung.
pub fn laddered(run: &Results, ladder: &Ladder) -> Vec<String> {
    let sentence = |(number, rung): (usize, Rung)| {
        let Rung {
            tuning,
            target,
            player,
            ..
        } = rung;
        let Some(figure) = rung.figure else {
            return format!("Rung {number}, for {target}, was not checked on fresh seeds.");
        };
        let verdict = match is_in_reach(tuning, target) {
            true => "",
            false => ", which no trial reached: widen the ranges",
        };
        format!(
            "Rung {number}: {} gives {} {} for a target of {target}{verdict}.",
            player.name,
            tuning.metric,
            shown(tuning, figure)
        )
    };
    let rungs = Vec::from_iter(rungs(run, ladder));
    let whole = rungs.first().zip(rungs.last()).map(|(first, last)| {
        let size = counted(rungs.len() as u64, "rung");
        format!(
            "The ladder has {size}, from {} to {}.",
            first.player.name, last.player.name
        )
    });
    whole
        .into_iter()
        .chain((1..).zip(rungs).map(sentence))
        .collect()
}

fn is_in_reach(tuning: &Tuning, target: f64) -> bool {
    let figures = || tuning.trials.iter().filter_map(|trial| trial.figure);
    figures().any(|it| it <= target) && figures().any(|it| it >= target)
}

/// How close a tuning came to its target.
fn nearness(tuning: &Tuning, target: f64, best: Estimate) -> String {
    let gap = (best.value - target).abs();
    if gap <= best.margin().unwrap_or(0.0) {
        format!("That meets the target of {target}, within its interval.")
    } else if is_in_reach(tuning, target) {
        format!(
            "That is {} from the target of {target}; more `--games` come closer.",
            two_digits(gap)
        )
    } else {
        format!("That misses the target of {target}, which no trial reached: widen the ranges.")
    }
}
