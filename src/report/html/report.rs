//! `report.html`: the finding, the table, the pictures that apply, and how to get them again.

use maud::html;

use super::{figure, page, scenario, studies, table};
use crate::report::results::Results;
use crate::report::text::finding::findings;
use crate::report::text::overview;
use crate::store::run_json::Notes;

const MAX_TABLE_ROWS: usize = 200;
/// A larger round robin is read from its ratings and its matrix.
const MAX_MATCHUPS_LISTED: usize = 28;

pub fn report(run: &Results, notes: &Notes) -> String {
    let (plan, sentences) = (&run.plan, findings(run));
    let is_listed =
        run.tallies.len() <= MAX_MATCHUPS_LISTED || run.tallies.len() <= plan.players.len();
    let body = html! {
        header {
            h1 { (sentences[0]) }
            @for sentence in &sentences[1..] { p { (sentence) } }
            p.note { (run.game.describe(plan)) ". " (overview::size(run)) "." }
        }
        main {
            (run.game.answer_sections(run))
            (studies::sections(run))
            @if is_listed { (figure("summary", "Matchups", "", &table(&overview::matchups(run), MAX_TABLE_ROWS))) }
            (run.game.sections(run))
            (figure("scenario", "Scenario", "", &scenario::players(run)))
            (figure("reproduce", "Play it again", "Run these in the folder that holds this page.", &scenario::commands(run, notes)))
        }
        footer.note { "cannonade " (env!("CARGO_PKG_VERSION")) }
    };
    page(
        "cannonade",
        &sentences[0],
        include_str!("report.css"),
        &body,
    )
}
