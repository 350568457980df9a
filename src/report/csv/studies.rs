//! The CSV files of studies.

use super::seat::Seat;
use super::table::{Row, Table};
use crate::arena::Run;
use crate::base::game::Side;
use crate::report::ladder::{Rung, rungs};
use crate::report::results::Results;
use crate::store::OutputFile;
use crate::study::{Cell, Comparison, Findings, Goal, Ladder, Robustness, Trial, Tuning};

pub const COMPARISON: OutputFile = OutputFile {
    name: "comparison.csv",
    marks: &["a,b,metric,games,"],
};
pub const TRIALS: OutputFile = OutputFile {
    name: "trials.csv",
    marks: &["trial,round,"],
};
pub const LADDER: OutputFile = OutputFile {
    name: "ladder.csv",
    marks: &["target,player,"],
};
pub const ROBUSTNESS: OutputFile = OutputFile {
    name: "robustness.csv",
    marks: &["matchup,tactic_a,tactic_b,"],
};

pub fn study_tables(run: &Results) -> Vec<(OutputFile, Table<'_>)> {
    let Findings {
        comparison: compared,
        tuning,
        ladder: rungs,
        robustness: panel,
        // Their columns are their game's.
        balancing: _,
        picking: _,
    } = &run.findings;
    let compared = compared.iter().map(|it| (COMPARISON, comparison(run, it)));
    compared
        .chain(
            tuning
                .iter()
                .map(|it| (TRIALS, trials(std::slice::from_ref(it)))),
        )
        .chain(
            rungs
                .iter()
                .flat_map(|it| [(LADDER, ladder(run, it)), (TRIALS, trials(&it.rungs))]),
        )
        .chain(panel.iter().map(|it| (ROBUSTNESS, robustness(it))))
        .collect()
}

/// Adds the panel's columns to a row of `summary.csv`, if the run had one.
pub fn with_robustness(row: Row, run: &Results, seat: Seat) -> Row {
    let Some(robustness) = &run.findings.robustness else {
        return row;
    };
    let scores = robustness.matchups.get(seat.matchup - 1);
    let extremes = scores.and_then(|it| it.extremes(seat.side));
    row.real("score_min", extremes.map(|[least, _]| least.1.value))
        .real("score_max", extremes.map(|[_, most]| most.1.value))
        .real(
            "score_equilibrium",
            scores.and_then(|it| it.equilibrium(seat.side)),
        )
}

fn robustness(robustness: &Robustness) -> Table<'_> {
    fn row(matchup: u64, cell: Option<Cell>) -> Row {
        Row::default()
            .count("matchup", matchup)
            .name("tactic_a", cell.map_or("", |it| it.strategies.a))
            .name("tactic_b", cell.map_or("", |it| it.strategies.b))
            .name("map", cell.map_or("", |it| it.map))
            .count("games", cell.map(|it| it.games()))
            .estimate("score", cell.and_then(|it| it.score(Side::A)))
    }
    let rows = (1..)
        .zip(&robustness.matchups)
        .flat_map(|(matchup, scores)| scores.cells().map(move |cell| row(matchup, Some(cell))));
    Table::new(row(0, None), rows)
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

fn ladder<'a>(run: &'a Results, ladder: &'a Ladder) -> Table<'a> {
    let row = |rung: Rung| {
        let (metric, interval) = (&rung.tuning.metric, rung.figure.and_then(|it| it.interval));
        let row = Row::default()
            .real("target", rung.target)
            .name("player", &rung.player.name)
            .real(metric.clone(), rung.figure.map(|it| it.value))
            .real(format!("{metric}_lo"), interval.map(|it| it.0))
            .real(format!("{metric}_hi"), interval.map(|it| it.1))
            .count("games", rung.games)
            .name("strategy", &rung.player.strategy.with_revision());
        with_values(row, rung.tuning, &rung.tuning.best)
    };
    Table::never_empty(rungs(run, ladder).into_iter().map(row))
}

fn with_values(row: Row, tuning: &Tuning, values: &[f64]) -> Row {
    let named = tuning.ranges.iter().zip(values);
    named.fold(row, |row, (range, value)| {
        row.literal(range.name.clone(), value)
    })
}

/// Of one tuning, or of a ladder's, which end with their target.
fn trials(tunings: &[Tuning]) -> Table<'_> {
    let row = |number: u64, tuning: &Tuning, trial: &Trial| {
        let row = Row::default()
            .count("trial", number)
            .count("round", u64::from(trial.round));
        let row = with_values(row, tuning, &trial.values)
            .count("games", trial.games)
            .real(tuning.metric.clone(), trial.figure);
        match tuning.goal {
            Goal::Target(target) if tunings.len() > 1 => row.real("target", target),
            _ => row,
        }
    };
    let blank = |tuning: &Tuning| {
        let values = vec![0.0; tuning.ranges.len()];
        row(
            0,
            tuning,
            &Trial {
                round: 0,
                values,
                games: 0,
                figure: None,
            },
        )
    };
    let header = tunings.first().map(blank).unwrap_or_default();
    let all = tunings
        .iter()
        .flat_map(|tuning| tuning.trials.iter().map(move |trial| (tuning, trial)));
    Table::new(
        header,
        (1..)
            .zip(all)
            .map(move |(number, (tuning, trial))| row(number, tuning, trial)),
    )
}
