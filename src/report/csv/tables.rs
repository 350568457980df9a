//! The columns of the CSV files. Scripts rely on them: add, but never rename or remove.

use super::seat::Seat;
use super::studies::{study_tables, with_robustness};
use super::table::{Row, Table};
use crate::arena::plan::Plan;
use crate::arena::tally::{Forfeited, Tally};
use crate::arena::{Run, Standing};
use crate::base::game::Side;
use crate::base::problem::Problem;
use crate::report::bots::{BotRow, bot_rows};
use crate::report::presentation::Presentation;
use crate::report::results::Results;
use crate::scenario::Skipped;
use crate::store::OutputFile;

pub const SUMMARY: OutputFile = OutputFile {
    name: "summary.csv",
    marks: &[
        "matchup,side,player,opponent,",
        "matchup,ai,placement,games,",
    ],
};
pub const HISTOGRAM: OutputFile = OutputFile {
    name: "histogram.csv",
    marks: &["matchup,player,metric,"],
};
pub const RATINGS: OutputFile = OutputFile {
    name: "ratings.csv",
    marks: &["player,elo,elo_lo,"],
};
pub const FORFEITS: OutputFile = OutputFile {
    name: "forfeits.csv",
    marks: &["matchup,side,player,game,"],
};
pub const BOTS: OutputFile = OutputFile {
    name: "bots.csv",
    marks: &["player,games,forfeits,"],
};
pub const SKIPPED: OutputFile = OutputFile {
    name: "skipped.csv",
    marks: &["file,status,line,"],
};

/// Every table that is derived from the tallies.
pub fn tables(run: &Results) -> Vec<(OutputFile, Table<'_>)> {
    // A solo row has no column for a name, so one is added where the scenario gives names.
    let is_named =
        run.plan.is_solo() && run.plan.players.iter().any(|it| run.plan.has_own_name(it));
    let summaries = Seat::all(run).map(move |seat| {
        let row = with_robustness(summary(run.game, seat), run, seat);
        if is_named {
            row.name("player", &seat.player().name)
        } else {
            row
        }
    });
    let mut tables = vec![
        (SUMMARY, Table::never_empty(summaries)),
        (HISTOGRAM, histograms(run)),
    ];
    if !run.standings.is_empty() {
        tables.push((RATINGS, ratings(run)));
    }
    tables.extend(run.game.tables(run));
    tables.extend(forfeits(run).map(|table| (FORFEITS, table)));
    tables.extend(bots(run).map(|table| (BOTS, table)));
    tables.extend(study_tables(run));
    tables
}

pub fn skipped_table(skipped: &[Skipped]) -> Table<'_> {
    Table::never_empty(skipped.iter().map(|Skipped { file, problem }| {
        Row::default()
            .name("file", file)
            .literal("status", problem.status())
            .count("line", problem.line.map(|line| line as u64))
            .name("message", &problem.message)
    }))
}

/// One column of side `a`'s row in `summary.csv`, for a tally of `plan`'s first matchup.
pub fn summary_figure(
    game: &dyn Presentation,
    plan: &Plan,
    tally: &Tally,
    column: &str,
) -> Result<Option<f64>, Problem> {
    let row = summary(
        game,
        Seat {
            plan,
            matchup: 1,
            pairing: plan.pairings()[0],
            side: Side::A,
            tally,
        },
    );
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

fn summary(game: &dyn Presentation, seat: Seat) -> Row {
    let row = game.summary_row(seat);
    let notable = &seat.tally.notable;
    let row = row.literal("shortest_seed", seat.seed(notable.shortest));
    let row = row.literal("longest_seed", seat.seed(notable.longest));
    // Both rows of a matchup carry its swept values, so that either can be plotted against them.
    let values = [seat.player(), seat.opponent()].map(|player| &player.swept);
    game.summary_end(
        with_swept(row, seat.plan, values.into_iter().flatten()),
        seat,
    )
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

fn histograms(run: &Results) -> Table<'_> {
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
    let rows = Seat::all(run).flat_map(|seat| {
        run.game
            .histograms(seat)
            .into_iter()
            .flat_map(move |(metric, histogram)| {
                histogram
                    .bars()
                    .map(move |bar| row(seat.matchup, seat.side, &seat.player().name, metric, bar))
            })
    });
    Table::new(row(0, Side::A, "", "", (0, 0)), rows)
}

fn ratings(run: &Results) -> Table<'_> {
    let player = |standing: &Standing| &run.plan.players[standing.player];
    let row = |standing: &Standing| {
        Row::default()
            .name("player", &player(standing).name)
            .estimate("elo", Some(standing.elo))
            .count("games", standing.games)
            .real("score", standing.score)
    };
    let rows = run
        .game
        .rating_rows(run.standings.iter().map(row).collect(), run);
    let rows = rows.into_iter().zip(&run.standings);
    Table::never_empty(
        rows.map(move |(row, it)| with_swept(row, &run.plan, player(it).swept.iter())),
    )
}

fn bots(run: &Results) -> Option<Table<'_>> {
    let row = |bot: BotRow| {
        Row::default()
            .name("player", bot.name)
            .count("games", bot.games)
            .count("forfeits", bot.forfeits)
            .truth("disqualified", bot.record.disqualified.is_some())
    };
    let bots = bot_rows(run);
    (!bots.is_empty()).then(|| Table::never_empty(bots.into_iter().map(row)))
}

fn forfeits(run: &Run) -> Option<Table<'_>> {
    let plan = &run.plan;
    let rows = run.matchups().flat_map(move |(matchup, pairing, tally)| {
        tally.forfeited.0.iter().map(move |forfeited: &Forfeited| {
            Seat {
                plan,
                matchup,
                pairing,
                side: forfeited.side,
                tally,
            }
            .key()
            .count("game", forfeited.game)
            .literal("seed", plan.seed_of(pairing).of_game(forfeited.game))
            .name("reason", &forfeited.reason)
        })
    });
    let has_forfeits = run
        .tallies
        .iter()
        .any(|tally| !tally.forfeited.0.is_empty());
    has_forfeits.then(|| Table::never_empty(rows))
}
