//! How solo runs are shown: each AI against each placement.

use maud::Markup;

use super::finding::solo_finding;
use super::matrix::Matrix;
use super::rules::naval_rules_in_words;
use super::{narration, sections, viewer};
use crate::arena::plan::Plan;
use crate::arena::stats::Estimate;
use crate::arena::stats::equilibrium::Choice;
use crate::arena::tally::{Histogram, Tally};
use crate::games::naval::outcome::Salvos;
use crate::games::naval::setting::NavalSetting;
use crate::report::csv::Seat;
use crate::report::html::viewer::Frames;
use crate::report::text::figures::mean;
use crate::report::text::grid::{Column, Grid, sparkline};
use crate::report::text::overview;
use crate::report::{NamedFigure, Presentation, ReplayedGame, Results, Row, Table};
use crate::store::OutputFile;

pub const EQUILIBRIUM: OutputFile = OutputFile {
    name: "equilibrium.csv",
    marks: &["role,choice,weight,"],
};

pub struct SoloPresentation;

impl Presentation for SoloPresentation {
    fn describe(&self, plan: &Plan) -> String {
        format!(
            "Battleship solo, {}",
            naval_rules_in_words(&plan.setting::<NavalSetting>().rules)
        )
    }

    fn strategy_noun(&self) -> &'static str {
        "AI"
    }

    fn length_noun(&self) -> &'static str {
        "shot"
    }

    fn summary_row(&self, seat: Seat) -> Row {
        let (shots, shooter) = (&seat.tally.lengths, &seat.tally.sides.a);
        Row::default()
            .count("matchup", seat.matchup as u64)
            .name("ai", &seat.player().strategy.label)
            .name("placement", seat.player().placement_label())
            .count("games", seat.tally.games)
            .real(
                "shots_mean",
                seat.tally.mean_length().map(|mean| mean.value),
            )
            .real(
                "shots_ci95",
                seat.tally.mean_length().and_then(|mean| mean.margin()),
            )
            .real("shots_sd", shots.standard_deviation())
            .count("shots_min", shots.min())
            .count("shots_p50", shots.percentile(50))
            .count("shots_p90", shots.percentile(90))
            .count("shots_p99", shots.percentile(99))
            .count("shots_max", shots.max())
            .estimate("accuracy", seat.tally.accuracy(seat.side))
            .count("forfeits", shooter.forfeits + seat.tally.sides.b.forfeits)
    }

    fn summary_end(&self, row: Row, seat: Seat) -> Row {
        match has_salvos(seat.plan) {
            true => row.estimate("turns_mean", mean_turns(seat.tally)),
            false => row,
        }
    }

    fn histograms<'a>(&self, seat: Seat<'a>) -> Vec<(&'static str, &'a Histogram)> {
        let turns = seat.own().details.get::<Salvos>().map(|it| ("turns", it));
        [("shots", &seat.tally.lengths)]
            .into_iter()
            .chain(turns)
            .collect()
    }

    fn files(&self, plan: &Plan) -> &'static [OutputFile] {
        let first = &plan.players[0];
        let has_choices = plan.players.iter().any(|it| it.strategy != first.strategy)
            && plan
                .players
                .iter()
                .any(|it| it.placement != first.placement);
        if has_choices { &[EQUILIBRIUM] } else { &[] }
    }

    fn tables<'a>(&self, run: &'a Results) -> Vec<(OutputFile, Table<'a>)> {
        let table = Matrix::of(run).and_then(|matrix| equilibrium_table(&matrix));
        table
            .map(|table| (EQUILIBRIUM, table))
            .into_iter()
            .collect()
    }

    fn overview(&self, mut grid: Grid, run: &Results, seats: &[Seat]) -> Grid {
        if run.plan.players.iter().any(|it| run.plan.has_own_name(it)) {
            grid = overview::player_column(grid, run, seats);
        }
        let or_dash = |value: Option<u64>| value.map_or("-".to_owned(), |value| value.to_string());
        let grid = grid
            .words("AI", seats, |seat| seat.player().strategy.label.clone())
            .words("placement", seats, |seat| {
                seat.player().placement_label().to_owned()
            });
        let grid = overview::games_column(grid, run, seats)
            .numbers("mean shots", seats, |seat| mean(seat.tally.mean_length()))
            .numbers("mean turns", seats, |seat| match has_salvos(&run.plan) {
                true => mean(mean_turns(seat.tally)),
                false => String::new(),
            })
            .numbers("min", seats, |seat| or_dash(seat.tally.lengths.min()))
            .numbers("median", seats, |seat| {
                or_dash(seat.tally.lengths.percentile(50))
            })
            .numbers("max", seats, |seat| or_dash(seat.tally.lengths.max()));
        overview::accuracy_column(grid, seats)
    }

    fn terminal_column(&self, run: &Results) -> Option<Column> {
        let all = run.pooled().lengths;
        let (least, most) = (all.min()?, all.max()?);
        let lines = run
            .tallies
            .iter()
            .map(|tally| sparkline(&tally.lengths, least, most));
        Some(Column {
            heading: "fewer shots … more",
            is_number: false,
            cells: lines.collect(),
        })
    }

    fn finding(&self, run: &Results) -> Option<Vec<String>> {
        solo_finding(run)
    }

    fn answer_sections(&self, run: &Results) -> Markup {
        sections::answer_sections(run)
    }

    fn sections(&self, run: &Results) -> Markup {
        sections::sections(run)
    }

    fn sweep_figures(&self) -> &'static [NamedFigure] {
        &[("mean shots", |tally| tally.mean_length())]
    }

    fn narrate(&self, replayed: &ReplayedGame) -> String {
        narration::tell(replayed)
    }

    fn frames(&self, replayed: &ReplayedGame) -> Frames {
        viewer::frames(replayed)
    }
}

fn has_salvos(plan: &Plan) -> bool {
    plan.setting::<NavalSetting>().rules.salvo.is_some()
}

/// The games of a series may all go alike, so there the interval is that of one game of each.
fn mean_turns(tally: &Tally) -> Option<Estimate> {
    let turns = tally.sides.a.details.get::<Salvos>()?.mean()?;
    Some(turns.over_shared_seeds((tally.games / tally.observations()) as usize))
}

fn equilibrium_table(matrix: &Matrix) -> Option<Table<'static>> {
    let found = matrix.equilibrium()?;
    let rows = |role: &str, choices: &[Choice], names: &[&str], answers: &[&str]| -> Vec<Row> {
        let row = |(choice, name): (&Choice, &&str)| {
            Row::default()
                .literal("role", role)
                .name("choice", name)
                .real("weight", choice.weight)
                .name("best_answer", answers[choice.answer])
                .real("worst_case_shots", choice.worst)
                .real("exploitability", choice.exploitability)
                .estimate("equilibrium_shots", Some(found.value))
        };
        choices.iter().zip(names).map(row).collect()
    };
    let ais = rows("ai", &found.rows, &matrix.ais, &matrix.placements);
    let placements = rows("placement", &found.columns, &matrix.placements, &matrix.ais);
    Some(Table::never_empty(ais.into_iter().chain(placements)))
}
