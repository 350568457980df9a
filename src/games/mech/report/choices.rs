//! The answers of `balance` and `pick`: their CSV files, their tables and their sentences.

use maud::{Markup, html};

use crate::arena::plan::Player;
use crate::arena::stats::Estimate;
use crate::base::game::{BySide, Side};
use crate::base::text::{counted, thousands};
use crate::games::mech::setting::{battle_value_of, units_of};
use crate::mech::Unit;
use crate::report::html::bars::{self, Dot};
use crate::report::html::{Colour, figure, table};
use crate::report::text::figures::{fixed, percent};
use crate::report::text::finding::MIN_GAMES;
use crate::report::text::grid::Grid;
use crate::report::{Results, Row, Table};
use crate::store::OutputFile;
use crate::study::{Balancing, Picking};

pub const BALANCE: OutputFile = OutputFile {
    name: "balance.csv",
    marks: &["rank,change,bv_a,"],
};
pub const PICKS: OutputFile = OutputFile {
    name: "picks.csv",
    marks: &["rank,units,bv,"],
};
pub const BALANCED_HEADING: &str = "# The balanced scenario.";
pub const BALANCED_TOML: OutputFile = OutputFile {
    name: "balanced.toml",
    marks: &[BALANCED_HEADING],
};
pub const PICKED_HEADING: &str = "The force that cannonade picked.";
pub const BEST_MUL: OutputFile = OutputFile {
    name: "best.mul",
    marks: &[PICKED_HEADING],
};

/// One matchup of a balancing.
struct Way {
    /// From 0, which is the fight as it was given.
    matchup: usize,
    change: String,
    values: BySide<u32>,
    games: u64,
    score: Option<Estimate>,
    is_even: bool,
}

/// One force of a picking.
struct Pick<'a> {
    rank: u64,
    player: &'a Player,
    value: u32,
    games: u64,
    score: Option<Estimate>,
}

fn way(run: &Results, balancing: &Balancing, matchup: usize) -> Way {
    let (tally, pairing) = (&run.tallies[matchup], run.plan.pairings()[matchup]);
    let phrases = balancing.changes.get(matchup).filter(|it| !it.is_empty());
    Way {
        matchup,
        change: phrases.map_or("none".to_owned(), |it| it.join("; ")),
        values: BySide::from_fn(|side| {
            battle_value_of(&run.plan, &run.plan.players[pairing[side]])
        }),
        games: tally.games,
        score: tally.score(Side::A),
        is_even: balancing.is_even(tally),
    }
}

/// The ways that are even; or if none is, those that were nearest.
fn ways(run: &Results, balancing: &Balancing) -> Vec<Way> {
    let changed = (1..run.tallies.len()).map(|it| way(run, balancing, it));
    match balancing.best(run) {
        Some(1..) => changed.filter(|it| it.is_even).collect(),
        None if run.tallies.len() > 1 => changed.collect(),
        _ => vec![way(run, balancing, 0)],
    }
}

/// The same, after the fight as it was given.
fn shown_ways(run: &Results, balancing: &Balancing) -> Vec<Way> {
    let changed = ways(run, balancing).into_iter().filter(|it| it.matchup > 0);
    [way(run, balancing, 0)]
        .into_iter()
        .chain(changed)
        .filter(|it| it.games > 0)
        .collect()
}

fn picks(run: &Results) -> Vec<Pick<'_>> {
    let scored = (1..).zip(&run.plan.players).zip(Picking::scores(run));
    let pick = |((rank, player), (games, score))| Pick {
        rank,
        player,
        value: battle_value_of(&run.plan, player),
        games,
        score,
    };
    scored.map(pick).collect()
}

fn joined(player: &Player, words: fn(&Unit) -> String) -> String {
    units_of(player)
        .iter()
        .map(words)
        .collect::<Vec<_>>()
        .join(" + ")
}

/// Its units with their pilots. Those that are alike are counted.
fn force_in_words(player: &Player) -> String {
    let words = |alike: &[Unit]| {
        let count = if alike.len() > 1 {
            format!("{} x ", alike.len())
        } else {
            String::new()
        };
        format!("{count}{} {}", alike[0].design.name(), alike[0].skill)
    };
    units_of(player)
        .chunk_by(PartialEq::eq)
        .map(words)
        .collect::<Vec<_>>()
        .join(" + ")
}

pub fn tables(run: &Results) -> Option<(OutputFile, Table<'_>)> {
    if let Some(balancing) = &run.findings.balancing {
        let row = |(rank, way): (u64, Way)| {
            Row::default()
                .count("rank", rank)
                .name("change", &way.change)
                .count("bv_a", u64::from(way.values.a))
                .count("bv_b", u64::from(way.values.b))
                .count("games", way.games)
                .estimate("score", way.score)
                .count("even", u64::from(way.is_even))
                .count("matchup", way.matchup as u64 + 1)
        };
        return Some((
            BALANCE,
            Table::never_empty((1..).zip(ways(run, balancing)).map(row)),
        ));
    }
    let row = |pick: Pick| {
        Row::default()
            .count("rank", pick.rank)
            .name(
                "units",
                &joined(pick.player, |it| it.design.name().to_owned()),
            )
            .count("bv", u64::from(pick.value))
            .count("games", pick.games)
            .estimate("score", pick.score)
            .name("skills", &joined(pick.player, |it| it.skill.to_string()))
    };
    run.findings.picking.as_ref()?;
    Some((PICKS, Table::never_empty(picks(run).into_iter().map(row))))
}

pub fn grid(run: &Results) -> Option<Grid> {
    if let Some(balancing) = &run.findings.balancing {
        let ways = shown_ways(run, balancing);
        let number = |way: &Way| {
            Some(way.matchup)
                .filter(|&it| it > 0)
                .map(|it| it.to_string())
                .unwrap_or_default()
        };
        return Some(
            Grid::default()
                .numbers("way", &ways, number)
                .numbers("BV a", &ways, |it| thousands(it.values.a.into()))
                .numbers("BV b", &ways, |it| thousands(it.values.b.into()))
                .numbers("score of a", &ways, |it| percent(it.score))
                .words("change", &ways, |it| it.change.clone()),
        );
    }
    run.findings.picking.as_ref()?;
    let picks: Vec<Pick> = picks(run).into_iter().filter(|it| it.games > 0).collect();
    Some(
        Grid::default()
            .numbers("rank", &picks, |it| it.rank.to_string())
            .numbers("BV", &picks, |it| thousands(it.value.into()))
            .numbers("score", &picks, |it| percent(it.score))
            .words("force", &picks, |it| force_in_words(it.player)),
    )
}

/// `None` if the run is of neither study.
pub fn sentences(run: &Results) -> Option<Vec<String>> {
    Some(match (&run.findings.balancing, &run.findings.picking) {
        (None, None) => return None,
        _ if !run.complete => vec!["The search has no answer yet.".to_owned()],
        (Some(balancing), _) => balanced(run, balancing),
        (_, Some(picking)) => picked(run, picking)?,
    })
}

fn balanced(run: &Results, balancing: &Balancing) -> Vec<String> {
    let (given, first) = (way(run, balancing, 0), ways(run, balancing).swap_remove(0));
    let margin = format!("{} points", (1e8 * balancing.margin).round() / 1e6);
    let (change, score) = (&first.change, percent(first.score));
    let answer = match balancing.best(run) {
        Some(0) => format!("The fight is even as it is, within {margin}."),
        Some(_) => format!("To make it even, change {change}. Side a then scores {score}."),
        None if first.matchup == 0 => {
            "Nothing within reach makes the fight even: there is nothing that may be changed."
                .to_owned()
        }
        None => format!(
            "Nothing within reach makes the fight even within {margin}. The nearest change is to {change}, when side a scores {score}."
        ),
    };
    let BySide { a, b } = run.side_names(run.plan.pairings()[0]);
    let mut sentences = vec![
        answer,
        format!(
            "As it is, side a ({a}) scores {} against side b ({b}).",
            percent(given.score)
        ),
    ];
    if balancing.tried > 0 {
        sentences.push(format!(
            "The search played {}; the scores above are from fresh seeds.",
            counted(balancing.tried, "changed fight")
        ));
    }
    if first
        .score
        .and_then(|it| it.margin())
        .is_none_or(|it| it > 1.5 * balancing.margin)
    {
        sentences
            .push("These are too few games to be sure of that margin: raise `--games`.".to_owned());
    }
    sentences
}

fn picked(run: &Results, picking: &Picking) -> Option<Vec<String>> {
    let picks = picks(run);
    let (best, opponents) = (picks.first()?, run.plan.players.len() - picks.len());
    let against = match (picking.has_own_field, opponents) {
        (true, _) => format!(
            "a field of {} from the search",
            counted(opponents as u64, "strong force")
        ),
        (false, 1) => run.name(picks.len()).to_owned(),
        (false, _) => format!("the {opponents} given sides"),
    };
    let mut sentences = vec![
        format!(
            "The best force found for {} BV is {}.",
            thousands(picking.budget.into()),
            force_in_words(best.player)
        ),
        format!(
            "It scores {} on fresh seeds, against {against}. The search played {}.",
            percent(best.score),
            counted(picking.tried, "force")
        ),
    ];
    let is_close = |it: &&Pick| {
        it.score
            .zip(best.score)
            .is_none_or(|(own, best)| !own.clearly_below(&best))
    };
    match picks[1..].iter().take_while(is_close).count() {
        _ if best.games < MIN_GAMES => {
            sentences.push("These are too few games to trust: raise `--games`.".to_owned())
        }
        0 => {}
        1 => sentences.push("The next is too close to it to call.".to_owned()),
        close => sentences.push(format!("The next {close} are too close to it to call.")),
    }
    Some(sentences)
}

pub fn sections(run: &Results) -> Markup {
    let Some(grid) = grid(run).filter(|it| it.rows() > 0) else {
        return html! {};
    };
    let dot = |name: String, score: Option<Estimate>| {
        let estimate = score?.map(|it| 100.0 * it);
        Some(Dot {
            name,
            colour: Colour::Neutral,
            estimate,
            text: percent(score),
        })
    };
    let rows = table(&grid, usize::MAX);
    let Some(balancing) = &run.findings.balancing else {
        let dots = picks(run)
            .into_iter()
            .filter_map(|it| dot(run.name(it.rank as usize - 1).to_owned(), it.score));
        let note = "Each score is over all the opponents, a draw counting half, on seeds that the search never saw. best.mul holds the first.";
        return figure(
            "picks",
            "The best forces",
            note,
            &html! { (rows) (bars::dots("score, %", dots.collect(), None)) },
        );
    };
    let name = |way: &Way| {
        if way.matchup == 0 {
            "as it is".to_owned()
        } else {
            format!("way {}", way.matchup)
        }
    };
    let shown = shown_ways(run, balancing);
    let hides_some = shown.len() < run.tallies.len();
    let dots = shown.into_iter().filter_map(|it| dot(name(&it), it.score));
    let (low, high) = (
        50.0 - 100.0 * balancing.margin,
        50.0 + 100.0 * balancing.margin,
    );
    let mut note = format!(
        "A draw counts half, and the band from {}% to {}% is even. The smallest change comes first.",
        fixed(low, 1),
        fixed(high, 1)
    );
    if hides_some {
        note += " Further ways under Matchups did not come out even on fresh seeds.";
    }
    figure(
        "balance",
        "Ways to an even fight",
        &note,
        &html! { (rows) (bars::dots("score of side a, %", dots.collect(), Some((low, high)))) },
    )
}
