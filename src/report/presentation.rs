//! What a game brings to the tables, the report and the replays.

use maud::Markup;

use super::csv::{Row, Seat, Table};
use super::html::duels;
use super::html::viewer::{Entry, Frames};
use super::replay::ReplayedGame;
use super::results::Results;
use super::text::grid::{Column, Grid};
use super::text::{finding, overview};
use crate::arena::plan::{Plan, Player};
use crate::arena::stats::Estimate;
use crate::arena::tally::{Histogram, Tally};
use crate::base::game::Side;
use crate::store::OutputFile;

/// The name of a figure, and how to get it from a matchup's tally.
/// A name that starts with `%` is that of a fraction.
pub type NamedFigure = (&'static str, fn(&Tally) -> Option<Estimate>);

/// How one kind of game is shown. The defaults suit a plain game between two sides.
pub trait Presentation: Sync {
    /// The game and its rules, in one line.
    fn describe(&self, plan: &Plan) -> String;

    /// What a player's strategy is called, such as "AI".
    fn strategy_noun(&self) -> &'static str;

    /// What a game's length counts, such as "turn".
    fn length_noun(&self) -> &'static str;

    /// A side's row of `summary.csv`, up to the columns that all games end with.
    fn summary_row(&self, seat: Seat) -> Row;

    /// Adds the row's last columns. New ones go here, so that all others keep their places.
    fn summary_end(&self, row: Row, _: Seat) -> Row {
        row
    }

    /// The metrics of a side in `histogram.csv`.
    fn histograms<'a>(&self, seat: Seat<'a>) -> Vec<(&'static str, &'a Histogram)>;

    /// Adds to the rows of `ratings.csv`, which follow the standings.
    fn rating_rows(&self, rows: Vec<Row>, _: &Results) -> Vec<Row> {
        rows
    }

    /// The further CSV files that a run of `plan` may have.
    fn files(&self, _: &Plan) -> &'static [OutputFile] {
        &[]
    }

    /// The contents of those files.
    fn tables<'a>(&self, _: &'a Results) -> Vec<(OutputFile, Table<'a>)> {
        Vec::new()
    }

    /// Adds to the table of matchups, after each one's number.
    fn overview(&self, grid: Grid, run: &Results, seats: &[Seat]) -> Grid {
        overview::win_columns(overview::player_column(grid, run, seats), run, seats)
    }

    /// A last column of that table, for the terminal only.
    fn terminal_column(&self, _: &Results) -> Option<Column> {
        None
    }

    /// Adds to the table of ratings.
    fn rating_columns(&self, grid: Grid, _: &Results) -> Grid {
        grid
    }

    /// The table that answers a study of the game's own. The terminal shows it in place of the
    /// matchups and the ratings.
    fn answer_table(&self, _: &Results) -> Option<Grid> {
        None
    }

    /// Further tables for the terminal, each with its title.
    fn further_tables(&self, _: &Results) -> Vec<(String, Grid)> {
        Vec::new()
    }

    /// What `report.html` opens with, where the run answers a question of the game's own.
    fn answer_sections(&self, _: &Results) -> Markup {
        Markup::default()
    }

    /// Who won, in sentences; `None` if the games are too few to tell.
    fn finding(&self, run: &Results) -> Option<Vec<String>> {
        Some(vec![finding::strongest(run)?])
    }

    /// The game's pictures in `report.html`.
    fn sections(&self, run: &Results) -> Markup {
        duels::sections(run)
    }

    /// What is plotted against a swept parameter.
    fn sweep_figures(&self) -> &'static [NamedFigure] {
        &[("% of games won", |tally| tally.win_rate(Side::A))]
    }

    /// A player's units, one phrase each.
    fn units_in_words(&self, _: &Player) -> Vec<String> {
        Vec::new()
    }

    /// For each of several players of one name, what it has that the others may lack, as a list
    /// of phrases for each aspect. Their strategies are added to it.
    fn traits(&self, _: &Player) -> Vec<Vec<String>> {
        Vec::new()
    }

    /// One game as text.
    fn narrate(&self, replayed: &ReplayedGame) -> String {
        replayed.replay.json_lines()
    }

    /// One game as the steps of the viewer.
    fn frames(&self, replayed: &ReplayedGame) -> Frames {
        let entry = |line: &str| Entry {
            text: line.to_owned(),
            is_landmark: false,
        };
        Frames {
            stage: Markup::default(),
            log: self.narrate(replayed).lines().map(entry).collect(),
            scenes: Vec::new(),
        }
    }
}
