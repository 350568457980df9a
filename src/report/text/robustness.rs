//! Whether each winner holds across tactics and maps, in sentences.

use super::figures::share;
use crate::arena::stats::Estimate;
use crate::base::game::{BySide, Side};
use crate::report::results::Results;
use crate::study::{Cell, PanelScores};

/// More matchups than this are only counted.
const MAX_TOLD: usize = 3;

/// From the firmest to the weakest. Each rests on intervals that are clear of an even score.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Holds(Side),
    HoldsWithBestTactics(Side),
    DependsOnTheMap,
    /// It wins some maps, and the others are too close to call.
    Leans(Side),
    DependsOnTactics,
    TooClose,
}

pub fn verdicts(run: &Results) -> Vec<String> {
    let Some(robustness) = &run.findings.robustness else {
        return Vec::new();
    };
    if run.tallies.len() <= MAX_TOLD {
        let matchups = run.plan.pairings().into_iter().zip(&robustness.matchups);
        return matchups
            .filter_map(|(pairing, it)| in_words(it, &run.side_names(pairing)))
            .collect();
    }
    let mut counts = [0; 4];
    for verdict in robustness.matchups.iter().filter_map(verdict) {
        counts[match verdict {
            Verdict::Holds(_) => 0,
            Verdict::HoldsWithBestTactics(_) => 1,
            Verdict::DependsOnTheMap | Verdict::DependsOnTactics => 2,
            Verdict::Leans(_) | Verdict::TooClose => 3,
        }] += 1;
    }
    let [always, at_best, turns, close] = counts;
    vec![format!(
        "The winner holds under every pair of tactics on every map in {always} of {} matchups, and in {at_best} more when each side picks its best tactics. It depends on the tactics or the map in {turns}, and is too close to call on some map in {close}.",
        robustness.matchups.len()
    )]
}

fn is_a_win(score: Estimate) -> bool {
    score.interval.is_some_and(|(low, _)| low > 0.5)
}

/// The maps on which a side wins when both pick their best tactics.
fn maps_won(scores: &PanelScores, side: Side) -> Option<Vec<&str>> {
    let won = scores
        .equilibria(side)?
        .into_iter()
        .filter(|it| is_a_win(it.1));
    Some(won.map(|(map, _)| map).collect())
}

fn verdict(scores: &PanelScores) -> Option<Verdict> {
    let wins = |side| move |cell: Cell| cell.score(side).is_some_and(is_a_win);
    let won = BySide {
        a: maps_won(scores, Side::A)?.len(),
        b: maps_won(scores, Side::B)?.len(),
    };
    let side = if won.a >= won.b { Side::A } else { Side::B };
    Some(match (won[side], won[side.other()]) {
        (0, _) if Side::BOTH.iter().all(|&it| scores.cells().any(wins(it))) => {
            Verdict::DependsOnTactics
        }
        (0, _) => Verdict::TooClose,
        (_, 1..) => Verdict::DependsOnTheMap,
        _ if scores.cells().all(wins(side)) => Verdict::Holds(side),
        (maps, _) if maps == scores.by_map().count() => Verdict::HoldsWithBestTactics(side),
        _ => Verdict::Leans(side),
    })
}

fn in_words(scores: &PanelScores, names: &BySide<String>) -> Option<String> {
    let verdict = verdict(scores)?;
    let maps: Vec<&str> = scores.by_map().map(|(map, _)| map).collect();
    let everywhere = match maps[..] {
        [only] => format!("on {only}"),
        _ => format!("on all {} maps", maps.len()),
    };
    let won = |side| maps_won(scores, side).unwrap_or_default().join(", ");
    let (BySide { a, b }, at_best) = (names, "when each side picks its best tactics");
    let (side, claim) = match verdict {
        Verdict::Holds(side) => (
            side,
            format!(
                "The winner holds: {} wins under every pair of tactics, {everywhere}",
                names[side]
            ),
        ),
        Verdict::HoldsWithBestTactics(side) => (
            side,
            format!(
                "The winner holds {at_best}: {} then wins {everywhere}, but it is not shown to win under every pair",
                names[side]
            ),
        ),
        Verdict::DependsOnTheMap => (
            Side::A,
            format!(
                "The winner depends on the map: {at_best}, {a} wins on {} and {b} on {}",
                won(Side::A),
                won(Side::B)
            ),
        ),
        Verdict::Leans(side) => (
            side,
            format!(
                "The winner holds on some maps only: {at_best}, {} wins on {}, and the rest are too close to call",
                names[side],
                won(side)
            ),
        ),
        Verdict::DependsOnTactics => (
            Side::A,
            format!(
                "The winner depends on the tactics: {a} and {b} are too close to call {at_best}"
            ),
        ),
        Verdict::TooClose => (
            Side::A,
            format!("No winner holds: {a} and {b} are too close to call {everywhere}"),
        ),
    };
    let [least, most] = scores.extremes(side)?.map(|(cell, score)| {
        let (own, other) = (cell.strategies[side], cell.strategies[side.other()]);
        format!(
            "{} ({own} against {other}, on {})",
            share(Some(score.value)),
            cell.map
        )
    });
    let (name, mean) = (&names[side], share(scores.equilibrium(side)));
    Some(format!(
        "{claim}. {name} scores from {least} to {most}, and {mean} with the best tactics."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_claims_no_more_than_the_intervals_bear_out() {
        let (strong, weak, even) = ([7000; 4], [3000; 4], [5020; 4]);
        let (has_an_answer, is_a_guess) = ([7000, 6000, 3000, 8000], [7000, 3000, 3000, 7000]);
        for (plain, wood, expected) in [
            (weak, weak, Verdict::Holds(Side::B)),
            (
                strong,
                has_an_answer,
                Verdict::HoldsWithBestTactics(Side::A),
            ),
            (strong, weak, Verdict::DependsOnTheMap),
            (even, weak, Verdict::Leans(Side::B)),
            (even, is_a_guess, Verdict::DependsOnTactics),
            (even, even, Verdict::TooClose),
        ] {
            let scores = PanelScores::of(&[("plain", plain), ("wood", wood)]);
            assert_eq!(verdict(&scores), Some(expected));
        }
    }

    #[test]
    fn it_names_the_maps_and_the_extremes() {
        let scores = PanelScores::of(&[
            ("plain", [7000, 6000, 6500, 5900]),
            ("wood", [3000, 2000, 4000, 3500]),
        ]);
        let names = BySide {
            a: "Ant".to_owned(),
            b: "Bee".to_owned(),
        };
        assert_eq!(
            in_words(&scores, &names).unwrap(),
            "The winner depends on the map: when each side picks its best tactics, Ant wins on plain and Bee on wood. \
             Ant scores from 20.0% (near against far, on wood) to 70.0% (near against near, on plain), and 47.5% with the best tactics."
        );
    }
}
