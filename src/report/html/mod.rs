//! Self-contained HTML pages: the report of a run, and the viewers of single games.

pub mod bars;
pub mod curves;
pub mod duels;
mod games;
pub mod plot;
mod report;
mod robustness;
mod scenario;
pub mod shading;
mod studies;
pub mod viewer;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::report::report;
use super::text::grid::Grid;
use crate::base::game::Side;

/// The policy makes the browser itself hold the page to loading nothing.
/// `generator` is the mark by which a results folder knows its own report.
fn page(generator: &str, title: &str, style: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content={ (generator) " " (env!("CARGO_PKG_VERSION")) };
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

/// A sentence for the terminal, with what it has in backticks as code.
fn sentence(text: &str) -> Markup {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    html! { @if is_paired { @for (place, piece) in text.split('`').enumerate() {
        @if place % 2 == 1 { code { (piece) } } @else { (piece) }
    } } @else { (text) } }
}

/// A name that a narrow page may break between a strategy, its parameters and their values.
pub fn breakable(name: &str) -> Markup {
    html! { @for (place, piece) in name.split_inclusive([':', '/', '=']).enumerate() {
        @if place > 0 { wbr; } (piece)
    } }
}

/// A titled picture, with a line on how to read it.
pub fn figure(id: &str, title: &str, note: &str, picture: &Markup) -> Markup {
    html! {
        section id=(id) {
            h2 { (title) }
            @if !note.is_empty() { p.note { (sentence(note)) } }
            (picture)
        }
    }
}

/// The first `most` rows of a grid.
pub fn table(grid: &Grid, most: usize) -> Markup {
    /// A phone wraps a column that has longer names than this.
    const SHORT_NAME: usize = 12;
    let names = grid.columns.iter().position(|it| !it.is_number);
    let is_long = |name: &String| name.chars().count() > SHORT_NAME;
    let wraps = names.is_some_and(|place| grid.columns[place].cells.iter().any(is_long));
    let columns = || {
        grid.columns
            .iter()
            .enumerate()
            .map(|(place, it)| (it, Some(place) == names))
    };
    html! {
        .scroll { table.long-names[wraps] {
            thead { tr { @for (column, is_name) in columns() { th.number[column.is_number].row-name[is_name] { (column.heading) } } } }
            tbody {
                @for row in 0..grid.rows().min(most) {
                    tr { @for (column, is_name) in columns() { td.number[column.is_number].row-name[is_name] {
                        @if is_name && wraps { (breakable(&column.cells[row])) } @else { (column.cells[row]) }
                    } } }
                }
            }
        } }
        @if grid.rows() > most { p.note { "The first " (most) " of " (grid.rows()) " rows; the CSV files have them all." } }
    }
}

/// A table that the reader can search and sort. Without scripts it is a plain one.
pub fn sortable_table(grid: &Grid, most: usize) -> Markup {
    html! {
        .sortable {
            p { input type="search" placeholder="Search" aria-label="Search the table" hidden; " " output.note {} }
            (table(grid, most))
        }
        script { (PreEscaped(include_str!("sortable.js"))) }
    }
}

/// What a mark stands for. Players and categories draw on separate palettes, so that a colour
/// means one thing throughout a page.
#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    /// By place in the run; past the palette's end, players share the neutral colour.
    Player(usize),
    Cause(usize),
    /// Where players are too many for a colour each: the one named first or second.
    Seat(Side),
    Neutral,
    Draw,
}

impl Colour {
    pub const PLAYERS: usize = 8;

    /// The colour of one of `count` players.
    pub fn of(player: usize, count: usize) -> Colour {
        if count <= Colour::PLAYERS {
            Colour::Player(player)
        } else {
            Colour::Neutral
        }
    }

    pub fn class(self) -> String {
        match self {
            Colour::Player(index) => format!("player-{}", index % Colour::PLAYERS),
            Colour::Cause(index) => format!("cause-{index}"),
            Colour::Seat(side) => shading::lean(if side == Side::A { 0.9 } else { 0.1 }),
            Colour::Neutral => "neutral".to_owned(),
            Colour::Draw => "draw".to_owned(),
        }
    }
}

pub fn legend<'a>(entries: impl IntoIterator<Item = (&'a str, Colour)>) -> Markup {
    html! { ul.legend { @for (name, colour) in entries { li class=(colour.class()) { i {} (name) } } } }
}
