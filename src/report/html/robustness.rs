//! The pictures of `--robust`: how far each score ranges, and the score of each pair of tactics.

use maud::{Markup, html};

use super::bars::{self, Dot};
use super::{Colour, breakable, figure, shading};
use crate::arena::stats::Estimate;
use crate::base::game::{BySide, Side};
use crate::report::results::Results;
use crate::report::text::figures::{fixed, percent, share};
use crate::study::PanelScores;

/// The first matchups get a grid for each map.
const MAX_WITH_GRIDS: usize = 6;

pub fn sections(run: &Results) -> Markup {
    let all = run.findings.robustness.iter().flat_map(|it| &it.matchups);
    let matchups: Vec<_> = run.plan.pairings().into_iter().zip(all).collect();
    let range = |&(pairing, scores): &(BySide<usize>, &PanelScores)| {
        let [least, most] = scores.extremes(Side::A)?.map(|(_, score)| score.value);
        let at_best = scores.equilibrium(Side::A)?;
        Some(Dot {
            name: run.title(pairing),
            colour: Colour::Neutral,
            estimate: Estimate {
                value: 100.0 * at_best,
                interval: Some((100.0 * least, 100.0 * most)),
            },
            text: format!(
                "{} ({} to {})",
                share(Some(at_best)),
                share(Some(least)),
                share(Some(most))
            ),
        })
    };
    let ranges: Vec<Dot> = matchups.iter().filter_map(range).collect();
    let note = "The first side's score. The line spans every pair of tactics on every map, and the dot is \
        the score when each side picks its best mix of them. A line that crosses the band can go either way.";
    html! {
        @if !ranges.is_empty() {
            (figure("robustness", "How far the result holds", note, &bars::dots("score, %", ranges, Some((49.0, 51.0)))))
        }
        @for (number, (pairing, scores)) in (1..).zip(matchups).take(MAX_WITH_GRIDS) {
            (grids(number, &run.side_names(pairing), scores))
        }
    }
}

fn grids(number: usize, BySide { a, b }: &BySide<String>, scores: &PanelScores) -> Markup {
    let picture = html! { @for (map, rows) in scores.by_map() {
        .scroll { table.matrix {
            tr { th { "On " (map) } @for tactic in &scores.strategies.b { th { (tactic) } } }
            @for (tactic, row) in scores.strategies.a.iter().zip(rows) { tr {
                th { (breakable(tactic)) }
                @for score in row.iter().filter_map(|cell| cell.score(Side::A)) {
                    td class=(shading::lean(score.value)) title=(percent(Some(score))) { (fixed(100.0 * score.value, 0)) }
                }
            } }
        } }
    } };
    let note = format!(
        "The score of {a} in per cent, with its tactics in the rows and those of {b} in the columns."
    );
    figure(
        &format!("panel-{number}"),
        &format!("{a} against {b}, by tactics and map"),
        &note,
        &picture,
    )
}
