//! `report.html`: the finding, the table, the pictures that apply, and how to get them again.

use maud::html;

use super::{duels, figure, mech, naval, page, questions, scenario, table};
use crate::arena::plan::Kind;
use crate::arena::{Run, Standing};
use crate::report::finding::findings;
use crate::report::store::Notes;
use crate::report::{overview, setting_in_words};

const MOST_TABLE_ROWS: usize = 200;
/// A larger round robin is read from its ratings and its matrix.
const MOST_MATCHUPS_LISTED: usize = 28;

pub fn report(run: &Run, standings: &[Standing], notes: &Notes) -> String {
    let (plan, sentences) = (&run.plan, findings(run, standings));
    let is_listed =
        run.tallies.len() <= MOST_MATCHUPS_LISTED || run.tallies.len() <= plan.players.len();
    let body = html! {
        header {
            h1 { (sentences[0]) }
            @for sentence in &sentences[1..] { p { (sentence) } }
            p.note { (setting_in_words(plan)) ". " (overview::size(run)) "." }
        }
        main {
            (questions::sections(run))
            @if is_listed { (figure("summary", "Matchups", "", &table(&overview::matchups(run), MOST_TABLE_ROWS))) }
            @if plan.kind() != Kind::Solo { (duels::sections(run, standings)) }
            @if plan.kind() == Kind::Mech { (mech::sections(run, standings)) } @else { (naval::sections(run)) }
            (figure("scenario", "Scenario", "", &scenario::players(run)))
            (figure("reproduce", "Play it again", "Run these in the folder that holds this page.", &scenario::commands(run, notes)))
        }
        footer.note { "cannonade " (env!("CARGO_PKG_VERSION")) }
    };
    page(&sentences[0], include_str!("report.css"), &body)
}
