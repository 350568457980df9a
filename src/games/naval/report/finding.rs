//! What a solo run found, in sentences.

use super::matrix::Matrix;
use crate::arena::stats::Estimate;
use crate::arena::stats::equilibrium::Choice;
use crate::games::naval::exploit::origins;
use crate::report::Results;
use crate::report::text::figures::{fixed, mean};
use crate::report::text::finding::lead;

/// `57.00 ±0.01 shots`.
fn shots(estimate: Estimate) -> String {
    format!("{} shots", mean(Some(estimate)))
}

/// The name of a solo player's side that shoots.
pub fn shooter_name(run: &Results, player: usize) -> String {
    let own = &run.plan.players[player];
    if run.plan.has_own_name(own) {
        run.name(player)
    } else {
        &own.strategy.label
    }
    .to_owned()
}

pub fn solo_finding(run: &Results) -> Option<Vec<String>> {
    let entries = |name: &dyn Fn(usize) -> String| -> Option<Vec<_>> {
        let rows = run.tallies.iter().enumerate();
        rows.map(|(player, tally)| Some((name(player), tally.mean_length()?)))
            .collect()
    };
    let by_name = || {
        lead(
            entries(&|it| run.name(it).to_owned())?,
            false,
            "needs the fewest shots",
            shots,
        )
    };
    let Some(matrix) = Matrix::of(run) else {
        return Some(vec![by_name()?]);
    };
    Some(vec![match (&matrix.ais[..], &matrix.placements[..]) {
        ([_], [_]) => format!(
            "{} sinks a fleet in {}.",
            shooter_name(run, 0),
            shots(run.tallies[0].mean_length()?)
        ),
        (_, [_]) => lead(
            entries(&|it| shooter_name(run, it))?,
            false,
            "sinks a fleet fastest",
            shots,
        )?,
        ([ai], _) => {
            let claim = format!("is the hardest placement for {ai}");
            let hardest = lead(
                entries(&|it| run.plan.players[it].placement_label().to_owned())?,
                true,
                &claim,
                shots,
            )?;
            return Some([hardest].into_iter().chain(origins(&run.plan)).collect());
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
        Some((index, fixed(choices[index].worst, 2)))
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
    let (placements, mixes_placements) = mix(&found.columns, &matrix.placements);
    let (ais, mixes_ais) = mix(&found.rows, &matrix.ais);
    let mut sentences = vec![format!(
        "At the equilibrium the placement is {placements} and the AI {ais}: a fleet then lasts {}.",
        shots(found.value)
    )];
    if mixes_placements || mixes_ais {
        let ((ai, at_most), (placement, at_least)) =
            (safest(&found.rows)?, safest(&found.columns)?);
        sentences.push(format!(
            "Unmixed, {} is the safest placement (at worst {at_least} shots), and {} the safest AI \
             (at worst {at_most}).",
            matrix.placements[placement], matrix.ais[ai]
        ));
    }
    Some(sentences)
}
