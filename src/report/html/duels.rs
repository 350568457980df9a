//! The pictures of two-sided games: who beats whom.

use maud::{Markup, html};

use super::bars::{self, Dot, Stack};
use super::{Colour, figure, legend, shading};
use crate::arena::Standing;
use crate::arena::plan::Schedule;
use crate::arena::tally::Tally;
use crate::base::game::{BySide, Side};
use crate::report::results::Results;
use crate::report::text::figures::{elo, fixed, percent, share};

/// Keeps the page within a few megabytes.
const MAX_IN_MATRIX: usize = 150;
pub const MAX_ROWS: usize = 400;
const MAX_RESULT_BARS: usize = 28;

pub fn sections(run: &Results) -> Markup {
    let standings = &run.standings;
    let has_matrix = match run.plan.schedule {
        // Of a larger field's matrix, the part that fits would be nearly empty.
        Schedule::Opponents(_) => standings.len() <= MAX_IN_MATRIX,
        schedule => schedule == Schedule::RoundRobin,
    };
    html! {
        @if run.tallies.len() <= MAX_RESULT_BARS { (results(run)) }
        @if !standings.is_empty() {
            (ratings(run))
            @if has_matrix { (matrix(run)) }
        }
    }
}

fn results(run: &Results) -> Markup {
    let players = &run.plan.players;
    let is_few = players.len() <= Colour::PLAYERS;
    let stack = |(number, pairing, tally): (usize, BySide<usize>, &Tally)| {
        let part = |count: u64| 100.0 * tally.per_game(count).unwrap_or(0.0);
        let won = |side: Side| {
            let colour = if is_few {
                Colour::Player(pairing[side])
            } else {
                Colour::Seat(side)
            };
            (
                part(tally.sides[side].wins),
                colour,
                run.name(pairing[side]).to_owned(),
            )
        };
        Stack {
            name: format!("{number}. {}", run.title(pairing)),
            parts: vec![
                won(Side::A),
                (part(tally.draws()), Colour::Draw, "draws".to_owned()),
                won(Side::B),
            ],
            text: Side::BOTH
                .map(|side| share(tally.per_game(tally.sides[side].wins)))
                .join(" : "),
        }
    };
    let mut entries: Vec<(&str, Colour)> = match is_few {
        true => (0..players.len())
            .map(|index| (run.name(index), Colour::Player(index)))
            .collect(),
        false => vec![
            ("the first named wins", Colour::Seat(Side::A)),
            ("the second wins", Colour::Seat(Side::B)),
        ],
    };
    if run.tallies.iter().any(|tally| tally.draws() > 0) {
        entries.push(("draws", Colour::Draw));
    }
    let picture = html! { (legend(entries)) (bars::stacks("% of games", run.matchups().map(stack).collect())) };
    figure("results", "Wins and draws", "", &picture)
}

fn ratings(run: &Results) -> Markup {
    let standings = &run.standings;
    let dot = |standing: &Standing| Dot {
        name: run.name(standing.player).to_owned(),
        colour: Colour::of(standing.player, standings.len()),
        estimate: standing.elo,
        text: elo(standing.elo),
    };
    let mut note = match standings.iter().any(|it| it.elo.interval.is_some()) {
        true => "With 95% intervals.",
        false => "The games are too few for intervals.",
    }
    .to_owned();
    note += " The mean is 0, and a lead of 191 wins three games in four.";
    if standings.len() > MAX_ROWS {
        note += &format!(" These are the best {MAX_ROWS}; ratings.csv has them all.");
    }
    let dots = standings.iter().take(MAX_ROWS).map(dot).collect();
    figure("ratings", "Ratings", &note, &bars::dots("Elo", dots, None))
}

fn matrix(run: &Results) -> Markup {
    let standings = &run.standings;
    let shown = &standings[..standings.len().min(MAX_IN_MATRIX)];
    let mut scores = vec![vec![None; shown.len()]; shown.len()];
    let mut ranks = vec![None; standings.len()];
    shown
        .iter()
        .enumerate()
        .for_each(|(rank, it)| ranks[it.player] = Some(rank));
    for (number, pairing, tally) in run.matchups() {
        if let (Some(a), Some(b)) = (ranks[pairing.a], ranks[pairing.b]) {
            let score = |side| Some((tally.score(side)?, number));
            (scores[a][b], scores[b][a]) = (score(Side::A), score(Side::B));
        }
    }
    let name = |standing: &Standing| run.name(standing.player).to_owned();
    let is_small = shown.len() <= 16;
    let picture = html! {
        .scroll { table.matrix.dense[!is_small] {
            tr { th {} @for (rank, standing) in (1..).zip(shown) { th title=(name(standing)) { (rank) } } }
            @for ((rank, standing), row) in (1..).zip(shown).zip(&scores) { tr {
                th { (rank) " " (name(standing)) }
                @for score in row { @match score {
                    Some((it, number)) => td class=(shading::lean(it.value)) title={ "matchup " (number) @if is_small { ": " (percent(Some(*it))) } } {
                        (fixed(100.0 * it.value, 0))
                    },
                    None => td {},
                } }
            } }
        } }
    };
    let mut note = "The row's wins against the column, in per cent, a draw counting half. Purple \
        above the diagonal is an upset that one rating hides. A pointer on a cell shows its matchup's number."
        .to_owned();
    if shown.len() < standings.len() {
        note += &format!(" These are the best {MAX_IN_MATRIX}; summary.csv has them all.");
    }
    figure("matrix", "Who beats whom", &note, &picture)
}
