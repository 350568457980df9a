//! The end of a report: exactly who played, and the commands that play it again.

use maud::{Markup, html};

use crate::arena::plan::{Player, Strategy};
use crate::arena::tally::{Notable, Notables};
use crate::base::text::{arguments, counted};
use crate::report::results::Results;
use crate::store::run_json::Notes;

const MAX_PLAYERS: usize = 200;

/// What all players have in common is told once.
pub fn players(run: &Results) -> Markup {
    let players = &run.plan.players;
    let part = run.game.strategy_noun();
    let same_strategy = players.iter().all(|it| it.strategy == players[0].strategy);
    let same_placement = players
        .iter()
        .all(|it| it.placement == players[0].placement);
    let strategies = |player: &Player, shared: bool| {
        html! {
            @if same_strategy == shared { span { (part) " " (pinned(&player.strategy)) } }
            @if let Some(it) = player.placement.as_ref().filter(|_| same_placement == shared) {
                span { "placement " (pinned(it)) }
            }
        }
    };
    let common = strategies(&players[0], true);
    html! {
        dl.players {
            @if !common.0.is_empty() { dt { "Every player" } dd { (common) } }
            @for (index, player) in players.iter().enumerate().take(MAX_PLAYERS) {
                dt { (run.name(index)) }
                dd {
                    @for unit in run.game.units_in_words(player) { span { (unit) } }
                    (strategies(player, false))
                }
            }
        }
        @if players.len() > MAX_PLAYERS { p.note { "The first " (MAX_PLAYERS) " players; run.json has them all." } }
    }
}

/// With its revision and every parameter, between which a line may break.
fn pinned(strategy: &Strategy) -> Markup {
    html! { @match &strategy.spec {
        Some(spec) => @for piece in spec.split_inclusive(':') { (piece) wbr; },
        None => { (strategy.label) " (external)" },
    } }
}

/// The notes hold the arguments that started the run, if they are known.
pub fn commands(run: &Results, notes: &Notes) -> Markup {
    let (original, bots) = (arguments(&notes.command), arguments(&notes.bot_flags));
    let notable = |pick: fn(&Notables) -> Option<Notable>, sign: i64| {
        let games = run
            .matchups()
            .filter_map(|(number, pairing, it)| Some((number, pairing, pick(&it.notable)?)));
        games.min_by_key(|game| sign * i64::from(game.2.length))
    };
    let unit = run.game.length_noun();
    let games = [
        ("shortest", notable(|it| it.shortest, 1)),
        ("longest", notable(|it| it.longest, -1)),
    ];
    html! { dl {
        dt { "These matchups, from the stored scenario and seed " (run.plan.seed) }
        dd { code { "cannonade run . --out again" (bots) } }
        @for (which, game) in games { @if let Some((matchup, pairing, game)) = game {
            dt { "The " (which) " game: " (run.title(pairing)) ", " (counted(game.length.into(), unit)) }
            dd { code {
                "cannonade replay . --matchup " (matchup) " --seed " (run.plan.seed_of(pairing).of_game(game.game))
                (bots) " --format html > " (which) ".html"
            } }
        } }
        @if !original.is_empty() {
            dt { "The command that made this run, from where it was started" }
            dd { code { "cannonade" (original) } }
        }
    } }
}
