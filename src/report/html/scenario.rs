//! The end of a report: exactly who played.

use maud::{Markup, html};

use crate::arena::plan::{Player, Strategy};
use crate::report::results::Results;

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
