//! How each bot fared, in all its matchups and roles together.

use std::collections::{BTreeMap, BTreeSet};

use super::results::Results;
use super::text::grid::Grid;
use crate::arena::tally::BotRecord;
use crate::base::game::Side;
use crate::base::text::thousands;

pub struct BotRow<'a> {
    pub name: &'a str,
    pub games: u64,
    pub forfeits: u64,
    pub record: &'a BotRecord,
}

/// The bots that are in a matchup, by name.
pub fn bot_rows(run: &Results) -> Vec<BotRow<'_>> {
    let mut totals = BTreeMap::<&str, (u64, u64)>::new();
    for (_, pairing, tally) in run.matchups().take_while(|_| !run.bots.is_empty()) {
        let [a, b] = Side::BOTH.map(|side| BTreeSet::from_iter(run.plan.externals(pairing, side)));
        for name in a.union(&b) {
            let (games, forfeits) = totals.entry(name).or_default();
            *games += tally.games;
            *forfeits += u64::from(a.contains(name)) * tally.sides.a.forfeits;
            *forfeits += u64::from(b.contains(name)) * tally.sides.b.forfeits;
        }
    }
    let rows = totals.into_iter().filter_map(|(name, (games, forfeits))| {
        Some(BotRow {
            name,
            games,
            forfeits,
            record: run.bots.get(name)?,
        })
    });
    rows.collect()
}

pub fn bot_grid(run: &Results) -> Grid {
    let bots = bot_rows(run);
    let time = |bot: &BotRow, microseconds: u64, moves: u64| match bot.record.moves {
        0 => "-".to_owned(),
        _ => format!("{:.2} ms", microseconds as f64 / 1e3 / moves as f64),
    };
    Grid::default()
        .words("bot", &bots, |bot| bot.name.to_owned())
        .numbers("games", &bots, |bot| thousands(bot.games))
        .numbers("forfeits", &bots, |bot| thousands(bot.forfeits))
        .numbers("time a move", &bots, |bot| {
            time(bot, bot.record.microseconds, bot.record.moves)
        })
        .numbers("slowest", &bots, |bot| {
            time(bot, bot.record.slowest_microseconds, 1)
        })
        .words("", &bots, |bot| match bot.record.disqualified {
            Some(_) => "disqualified".to_owned(),
            None => String::new(),
        })
}
