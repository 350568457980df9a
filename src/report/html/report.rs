//! `report.html`: the finding, the table, the pictures that apply, and how to get them again.

use maud::{Markup, html};

use super::{figure, games, page, scenario, sentence, studies, table};
use crate::report::results::Results;
use crate::report::text::finding::findings;
use crate::report::text::overview;
use crate::store::run_json::Notes;

const MAX_TABLE_ROWS: usize = 200;
/// A larger round robin is read from its ratings and its matrix.
const MAX_MATCHUPS_LISTED: usize = 28;

/// What the columns count, where their headings do not say it.
const MEANINGS: [(&str, &str); 5] = [
    (
        "score",
        "Score is the share of games won, with a draw as half.",
    ),
    (
        "when opening",
        "Wins when opening are of the games in which it shot first.",
    ),
    (
        "shots to win",
        "Shots to win is the mean over the games that it won.",
    ),
    ("accuracy", "Accuracy is all hits over all shots."),
    (
        "heat failures",
        "Heat failures is the share of games in which heat caused a shutdown, an explosion or a wound.",
    ),
];

fn matchups(run: &Results) -> Markup {
    let grid = overview::matchups(run);
    let shown = MEANINGS
        .iter()
        .filter(|(heading, _)| grid.columns.iter().any(|it| it.heading == *heading));
    let note = Vec::from_iter(shown.map(|it| it.1)).join(" ");
    figure("summary", "Matchups", &note, &table(&grid, MAX_TABLE_ROWS))
}

pub fn report(run: &Results, notes: &Notes) -> String {
    let (plan, sentences) = (&run.plan, findings(run));
    let is_listed =
        run.tallies.len() <= MAX_MATCHUPS_LISTED || run.tallies.len() <= plan.players.len();
    let body = html! {
        header {
            h1 { (sentence(&sentences[0])) }
            @for text in &sentences[1..] { p { (sentence(text)) } }
            p.note { (run.game.describe(plan)) ". " (overview::size(run)) "." }
        }
        main {
            (run.game.answer_sections(run))
            (studies::sections(run))
            @if is_listed { (matchups(run)) }
            (run.game.sections(run))
            (games::viewers(run))
            (figure("scenario", "Scenario", "", &scenario::players(run)))
            (figure("reproduce", "Play it again", "Run these in the folder that holds this page.", &games::commands(run, notes)))
        }
        footer.note { "cannonade " (env!("CARGO_PKG_VERSION")) }
    };
    page(
        "cannonade",
        &sentences[0].replace('`', ""),
        include_str!("report.css"),
        &body,
    )
}
