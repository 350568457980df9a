//! The columns of the CSV files. Scripts rely on them: add, but never rename or remove.

use super::mech_tables;
use super::table::{Row, Table};
use crate::arena::compare::Comparison;
use crate::arena::plan::{Kind, Plan, Player};
use crate::arena::stats::equilibrium::Choice;
use crate::arena::tally::{Forfeited, Histogram, Notable, Tally};
use crate::arena::tune::{Trial, Tuning};
use crate::arena::{Matrix, Run, Standing};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;

/// One side of one matchup.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub plan: &'a Plan,
    pub matchup: usize,
    pub pairing: BySide<usize>,
    pub side: Side,
    pub tally: &'a Tally,
}

impl<'a> Seat<'a> {
    /// Every side that shoots, matchup by matchup.
    pub fn all(run: &'a Run) -> impl Iterator<Item = Seat<'a>> {
        let plan = &run.plan;
        let sides = if plan.kind() == Kind::Solo { 1 } else { 2 };
        run.matchups().flat_map(move |(matchup, pairing, tally)| {
            let seat = move |side| Seat {
                plan,
                matchup,
                pairing,
                side,
                tally,
            };
            Side::BOTH.into_iter().take(sides).map(seat)
        })
    }

    pub fn player(&self) -> &'a Player {
        &self.plan.players[self.pairing[self.side]]
    }

    pub fn opponent(&self) -> &'a Player {
        &self.plan.players[self.pairing[self.side.other()]]
    }

    /// The columns that say whose row this is.
    pub fn key(&self) -> Row {
        let row = Row::default().count("matchup", self.matchup as u64);
        row.literal("side", self.side)
            .name("player", &self.player().name)
    }

    fn seed(&self, notable: Option<Notable>) -> String {
        let seed = notable.map(|notable| self.plan.seed.of_game(notable.game));
        seed.map(|seed| seed.to_string()).unwrap_or_default()
    }
}

/// Every table of a run but `games.csv`.
pub fn tables<'a>(run: &'a Run, standings: &'a [Standing]) -> Vec<Table<'a>> {
    let mut tables = vec![
        Table::never_empty("summary.csv", Seat::all(run).map(summary)),
        histograms(run),
    ];
    if !standings.is_empty() {
        let rows = standings.iter().map(|standing| rating(&run.plan, standing));
        tables.push(Table::never_empty("ratings.csv", rows));
    }
    if run.plan.kind() == Kind::Mech {
        tables.extend(mech_tables::tables(run));
    }
    tables.extend(run.matrix().and_then(|matrix| equilibrium(&matrix)));
    tables.extend(forfeits(run));
    tables.extend(
        run.findings
            .comparison
            .iter()
            .map(|it| comparison(&run.plan, it)),
    );
    tables.extend(run.findings.tuning.iter().map(trials));
    tables
}

/// One column of side `a`'s row in `summary.csv`, for a tally of `plan`'s first matchup.
pub fn summary_figure(plan: &Plan, tally: &Tally, column: &str) -> Result<Option<f64>, Problem> {
    let row = summary(Seat {
        plan,
        matchup: 1,
        pairing: plan.pairings()[0],
        side: Side::A,
        tally,
    });
    // A total, such as `wins`, grows with the number of games, so it is no figure to aim for.
    let is_figure = |name: &str| {
        ["_mean", "_rate", "accuracy", "score", "shots_"]
            .iter()
            .any(|it| name.contains(it))
    };
    let figures = || row.numbers().filter(|(name, _)| is_figure(name));
    let found = figures().find(|(name, _)| *name == column);
    let unknown = || Problem::unknown("figure of summary.csv", column, figures().map(|it| it.0));
    found.map(|(_, figure)| figure).ok_or_else(unknown)
}

fn summary(seat: Seat) -> Row {
    let row = match seat.plan.kind() {
        Kind::Solo => solo_summary(seat),
        Kind::Duel => duel_summary(seat),
        Kind::Mech => mech_tables::summary(seat),
    };
    let notable = &seat.tally.notable;
    let row = row.literal("shortest_seed", seat.seed(notable.shortest));
    let row = row.literal("longest_seed", seat.seed(notable.longest));
    // Both rows of a matchup carry its swept values, so that either can be plotted against them.
    let values = [seat.player(), seat.opponent()].map(|player| &player.swept);
    with_swept(row, seat.plan, values.into_iter().flatten())
}

/// Adds a column for each swept parameter, taking the first of `values` that has its name.
fn with_swept<'a>(
    mut row: Row,
    plan: &Plan,
    values: impl Iterator<Item = &'a (String, String)> + Clone,
) -> Row {
    for (name, _) in &plan.players[0].swept {
        let value = values.clone().find(|(swept, _)| swept == name);
        row = row.literal(name.clone(), value.map_or("", |(_, value)| value));
    }
    row
}

fn solo_summary(seat: Seat) -> Row {
    let (shots, shooter) = (&seat.tally.lengths, &seat.tally.sides.a);
    Row::default()
        .count("matchup", seat.matchup as u64)
        .name("ai", &seat.player().strategy.label)
        .name("placement", seat.player().placement_label())
        .count("games", seat.tally.games)
        .real("shots_mean", shots.mean().map(|mean| mean.value))
        .real("shots_ci95", shots.mean().and_then(|mean| mean.margin()))
        .real("shots_sd", shots.standard_deviation())
        .count("shots_min", shots.min())
        .count("shots_p50", shots.percentile(50))
        .count("shots_p90", shots.percentile(90))
        .count("shots_p99", shots.percentile(99))
        .count("shots_max", shots.max())
        .estimate("accuracy", shooter.accuracy.estimate())
        .count("forfeits", shooter.forfeits + seat.tally.sides.b.forfeits)
}

fn duel_summary(seat: Seat) -> Row {
    let side = &seat.tally.sides[seat.side];
    seat.key()
        .name("opponent", &seat.opponent().name)
        .name("ai", &seat.player().strategy.label)
        .name("placement", seat.player().placement_label())
        .count("games", seat.tally.games)
        .count("wins", side.wins)
        .estimate("win_rate", seat.tally.win_rate(seat.side))
        .count("games_opening", side.games_opening)
        .count("wins_opening", side.wins_opening)
        .estimate("shots_to_win_mean", side.shots_to_win.mean())
        .estimate("accuracy", side.accuracy.estimate())
        .count("forfeits", side.forfeits)
}

fn histograms(run: &Run) -> Table<'_> {
    fn row(
        matchup: usize,
        side: Side,
        player: &str,
        metric: &str,
        (value, games): (u64, u64),
    ) -> Row {
        let row = Row::default()
            .count("matchup", matchup as u64)
            .name("player", player);
        row.literal("metric", metric)
            .count("value", value)
            .count("games", games)
            .literal("side", side)
    }
    fn metrics<'a>(seat: &Seat<'a>) -> Vec<(&'static str, &'a Histogram)> {
        let side = &seat.tally.sides[seat.side];
        let to_win = ("shots_to_win", &side.shots_to_win);
        match seat.plan.kind() {
            Kind::Solo => vec![("shots", &seat.tally.lengths)],
            Kind::Duel => vec![to_win],
            Kind::Mech => vec![
                ("turns", &seat.tally.lengths),
                to_win,
                ("heat_peak", &side.force.heat_peaks),
            ],
        }
    }
    let rows = Seat::all(run).flat_map(|seat| {
        metrics(&seat)
            .into_iter()
            .flat_map(move |(metric, histogram)| {
                histogram
                    .bars()
                    .map(move |bar| row(seat.matchup, seat.side, &seat.player().name, metric, bar))
            })
    });
    Table::new("histogram.csv", row(0, Side::A, "", "", (0, 0)), rows)
}

fn rating(plan: &Plan, standing: &Standing) -> Row {
    let player = &plan.players[standing.player];
    let mut row = Row::default()
        .name("player", &player.name)
        .estimate("elo", Some(standing.elo))
        .count("games", standing.games)
        .real("score", standing.score);
    if plan.kind() == Kind::Mech {
        row = mech_tables::with_weight(row, player);
    }
    with_swept(row, plan, player.swept.iter())
}

fn equilibrium(matrix: &Matrix) -> Option<Table<'static>> {
    let found = matrix.equilibrium()?;
    let rows = |role: &str, choices: &[Choice], names: &[&str], answers: &[&str]| -> Vec<Row> {
        let row = |(choice, name): (&Choice, &&str)| {
            Row::default()
                .literal("role", role)
                .name("choice", name)
                .real("weight", choice.weight)
                .name("best_answer", answers[choice.answer])
                .real("worst_case_shots", choice.worst_shots)
                .real("exploitability", choice.exploitability)
                .estimate("equilibrium_shots", Some(found.shots))
        };
        choices.iter().zip(names).map(row).collect()
    };
    let ais = rows("ai", &found.shooters, &matrix.ais, &matrix.placements);
    let placements = rows(
        "placement",
        &found.placements,
        &matrix.placements,
        &matrix.ais,
    );
    Some(Table::never_empty(
        "equilibrium.csv",
        ais.into_iter().chain(placements),
    ))
}

fn forfeits(run: &Run) -> Option<Table<'_>> {
    let plan = &run.plan;
    let rows = run.matchups().flat_map(move |(matchup, pairing, tally)| {
        tally.forfeited.0.iter().map(move |forfeited: &Forfeited| {
            Seat {
                plan,
                matchup,
                pairing,
                side: forfeited.forfeit.side,
                tally,
            }
            .key()
            .count("game", forfeited.game)
            .literal("seed", plan.seed.of_game(forfeited.game))
            .name("reason", &forfeited.forfeit.reason)
        })
    });
    let has_forfeits = run
        .tallies
        .iter()
        .any(|tally| !tally.forfeited.0.is_empty());
    has_forfeits.then(|| Table::never_empty("forfeits.csv", rows))
}

fn comparison(plan: &Plan, comparison: &Comparison) -> Table<'static> {
    let widest = comparison.difference.widest();
    let widest: Vec<String> = widest
        .map(|(game, _)| plan.seed.of_game(game).to_string())
        .collect();
    let row = Row::default()
        .name("a", &comparison.a)
        .name("b", &comparison.b)
        .literal("metric", plan.kind().main_figure_name())
        .count("games", comparison.difference.games)
        .estimate("difference", comparison.difference.estimate())
        .literal("verdict", comparison.verdict().word())
        .real("margin", comparison.margin)
        .literal("widest_seeds", widest.join(" "));
    Table::never_empty("comparison.csv", [row].into_iter())
}

fn trials(tuning: &Tuning) -> Table<'_> {
    let row = |number: u64, trial: &Trial| {
        let mut row = Row::default()
            .count("trial", number)
            .count("round", u64::from(trial.round));
        for (dial, value) in tuning.dials.iter().zip(&trial.values) {
            row = row.literal(dial.name.clone(), value);
        }
        row.count("games", trial.games)
            .real(tuning.metric.clone(), trial.figure)
    };
    let blank = Trial {
        round: 0,
        values: vec![0.0; tuning.dials.len()],
        games: 0,
        figure: None,
    };
    let rows = (1..)
        .zip(&tuning.trials)
        .map(move |(number, trial)| row(number, trial));
    Table::new("trials.csv", row(0, &blank), rows)
}
