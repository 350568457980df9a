//! The CSV files of studies.

use super::table::{Row, Table};
use crate::arena::Run;
use crate::report::results::Results;
use crate::store::OutputFile;
use crate::study::{Comparison, Findings, Trial, Tuning};

pub const COMPARISON: OutputFile = OutputFile {
    name: "comparison.csv",
    marks: &["a,b,metric,games,"],
};
pub const TRIALS: OutputFile = OutputFile {
    name: "trials.csv",
    marks: &["trial,round,"],
};

pub fn study_tables(run: &Results) -> Vec<(OutputFile, Table<'_>)> {
    let Findings {
        comparison: compared,
        tuning,
    } = &run.findings;
    let compared = compared.iter().map(|it| (COMPARISON, comparison(run, it)));
    compared
        .chain(tuning.iter().map(|it| (TRIALS, trials(it))))
        .collect()
}

fn comparison(run: &Run, comparison: &Comparison) -> Table<'static> {
    let plan = &run.plan;
    let widest = comparison.difference.widest();
    let widest: Vec<String> = widest
        .map(|(game, _)| plan.seed.of_game(game).to_string())
        .collect();
    let [forfeits_a, forfeits_b] = Comparison::forfeits(run);
    let row = Row::default()
        .name("a", &comparison.a)
        .name("b", &comparison.b)
        .literal("metric", plan.main_figure().column())
        .count("games", comparison.difference.games)
        .estimate("difference", comparison.difference.estimate())
        .literal("verdict", comparison.verdict().word())
        .real("margin", comparison.margin)
        .literal("widest_seeds", widest.join(" "))
        .count("forfeits_a", forfeits_a)
        .count("forfeits_b", forfeits_b);
    Table::never_empty([row].into_iter())
}

fn trials(tuning: &Tuning) -> Table<'_> {
    let row = |number: u64, trial: &Trial| {
        let mut row = Row::default()
            .count("trial", number)
            .count("round", u64::from(trial.round));
        for (range, value) in tuning.ranges.iter().zip(&trial.values) {
            row = row.literal(range.name.clone(), value);
        }
        row.count("games", trial.games)
            .real(tuning.metric.clone(), trial.figure)
    };
    let blank = Trial {
        round: 0,
        values: vec![0.0; tuning.ranges.len()],
        games: 0,
        figure: None,
    };
    let rows = (1..)
        .zip(&tuning.trials)
        .map(move |(number, trial)| row(number, trial));
    Table::new(row(0, &blank), rows)
}
