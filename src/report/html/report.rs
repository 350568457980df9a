//! `report.html`: the finding, the table, the pictures that apply, and how to get them again.

use maud::{Markup, html};

use super::{duels, figure, mech, naval, page, questions, table};
use crate::arena::plan::Kind;
use crate::arena::tally::{Notable, Notables};
use crate::arena::{Run, Standing};
use crate::report::finding::findings;
use crate::report::overview::{self, Grid};
use crate::report::text::argument;

const MOST_TABLE_ROWS: usize = 200;
/// A larger round robin is read from its ratings and its matrix.
const MOST_MATCHUPS_LISTED: usize = 28;

/// `command` holds the arguments that started the run, if they are known.
pub fn report(run: &Run, standings: &[Standing], command: &[String]) -> String {
    let (plan, sentences) = (&run.plan, findings(run, standings));
    let is_listed =
        run.tallies.len() <= MOST_MATCHUPS_LISTED || run.tallies.len() <= plan.players.len();
    let body = html! {
        header {
            h1 { (sentences[0]) }
            @for sentence in &sentences[1..] { p { (sentence) } }
            p.note { (overview::setting(plan)) ". " (overview::size(run)) "." }
        }
        main {
            (questions::sections(run))
            @if is_listed { (figure("summary", "Matchups", "", &table(&overview::matchups(run), MOST_TABLE_ROWS))) }
            @if plan.kind() != Kind::Solo { (duels::sections(run, standings)) }
            @if plan.kind() == Kind::Mech { (mech::sections(run, standings)) } @else { (naval::sections(run)) }
            (figure("scenario", "Scenario", "", &table(&players(run), MOST_TABLE_ROWS)))
            (figure("reproduce", "Play it again", "Run these in the folder that holds this page.", &commands(run, command)))
        }
        footer.note { "cannonade " (env!("CARGO_PKG_VERSION")) }
    };
    page(&sentences[0], include_str!("report.css"), &body)
}

fn players(run: &Run) -> Grid {
    let players = &run.plan.players;
    let pinned = |it: &crate::arena::plan::Strategy| {
        it.spec.clone().unwrap_or(format!("{} (a guest)", it.label))
    };
    let member = |unit: &crate::mech::Unit| {
        format!(
            "{} {}/{}",
            unit.design.name(),
            unit.skill.gunnery,
            unit.skill.piloting
        )
    };
    let heading = if run.plan.kind() == Kind::Mech {
        "tactic"
    } else {
        "AI"
    };
    Grid::default()
        .words("player", players, |it| it.name.clone())
        .words("units", players, |it| {
            it.units.iter().map(member).collect::<Vec<_>>().join(", ")
        })
        .words(heading, players, |it| pinned(&it.strategy))
        .words("placement", players, |it| {
            it.placement.as_ref().map(pinned).unwrap_or_default()
        })
}

fn commands(run: &Run, command: &[String]) -> Markup {
    let original: Vec<_> = command.iter().map(|word| argument(word)).collect();
    let notable = |pick: fn(&Notables) -> Option<Notable>, sign: i64| {
        let games = run
            .matchups()
            .filter_map(|(number, pairing, it)| Some((number, pairing, pick(&it.notable)?)));
        games.min_by_key(|game| sign * i64::from(game.2.length))
    };
    let unit = if run.plan.kind() == Kind::Mech {
        "turns"
    } else {
        "shots"
    };
    let games = [
        ("shortest", notable(|it| it.shortest, 1)),
        ("longest", notable(|it| it.longest, -1)),
    ];
    html! { dl {
        dt { "These matchups, from the stored scenario and seed " (run.plan.seed) }
        dd { code { "cannonade run . --out again" } }
        @for (which, game) in games { @if let Some((matchup, pairing, game)) = game {
            dt { "The " (which) " game: " (run.plan.title(pairing)) ", " (game.length) " " (unit) }
            dd { code {
                "cannonade replay . --matchup " (matchup) " --seed " (run.plan.seed.of_game(game.game))
                " --format html > " (which) ".html"
            } }
        } }
        @if !original.is_empty() {
            dt { "The command that made this run, from where it was started" }
            dd { code { "cannonade " (original.join(" ")) } }
        }
    } }
}
