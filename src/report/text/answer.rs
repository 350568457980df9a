//! The answers of `compare` and `tune`, in sentences.

use super::figures::{TOO_FEW_GAMES, fraction, mean, points, signed, two_digits};
use crate::arena::plan::MainFigure;
use crate::arena::stats::Estimate;
use crate::arena::tally::Tally;
use crate::base::text::counted;
use crate::report::csv::summary_figure;
use crate::report::results::Results;
use crate::study::{Comparison, Goal, Tuning, Verdict};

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
    let figure = |tallies: &[Tally]| {
        let pooled = Tally::pooled(tallies);
        let column = |name: &str| {
            summary_figure(run.game, &run.plan, &pooled, name)
                .ok()
                .flatten()
        };
        let metric = &tuning.metric;
        let value = column(metric)?;
        let interval = column(&format!("{metric}_lo")).zip(column(&format!("{metric}_hi")));
        let is_main = metric == run.plan.main_figure().column();
        let estimate = if is_main {
            run.plan.main_figure().of(&pooled)?
        } else {
            Estimate { value, interval }
        };
        Some(estimate.over_shared_seeds(tallies.len()))
    };
    let (Some(best), Some(start)) = (figure(best), figure(start)) else {
        return vec![format!(
            "The search ended at {}, which was not checked on fresh seeds.",
            check.a
        )];
    };
    let metric = &tuning.metric;
    let show = |it: Estimate| {
        if tuning.is_of_a_fraction() {
            fraction(it)
        } else {
            mean(Some(it))
        }
    };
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

/// How close a tuning came to its target.
fn nearness(tuning: &Tuning, target: f64, best: Estimate) -> String {
    let figures = || tuning.trials.iter().filter_map(|trial| trial.figure);
    let is_in_reach = figures().any(|it| it <= target) && figures().any(|it| it >= target);
    let gap = (best.value - target).abs();
    if gap <= best.margin().unwrap_or(0.0) {
        format!("That meets the target of {target}, within its interval.")
    } else if is_in_reach {
        format!(
            "That is {} from the target of {target}; more `--games` come closer.",
            two_digits(gap)
        )
    } else {
        format!("That misses the target of {target}, which no trial reached: widen the ranges.")
    }
}
