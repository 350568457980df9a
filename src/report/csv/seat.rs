//! The unit of most tables: one side of one matchup.

use super::table::Row;
use crate::arena::Run;
use crate::arena::plan::{Plan, Player};
use crate::arena::tally::{Notable, SideTally, Tally};
use crate::base::game::{BySide, Side};

/// One side of one matchup.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub plan: &'a Plan,
    pub matchup: usize,
    pub pairing: BySide<usize>,
    pub side: Side,
    pub tally: &'a Tally,
}

impl<'a> Seat<'a> {
    /// Every side that plays, matchup by matchup.
    pub fn all(run: &'a Run) -> impl Iterator<Item = Seat<'a>> {
        let plan = &run.plan;
        let sides = if plan.is_solo() { 1 } else { 2 };
        run.matchups().flat_map(move |(matchup, pairing, tally)| {
            let seat = move |side| Seat {
                plan,
                matchup,
                pairing,
                side,
                tally,
            };
            Side::BOTH.into_iter().take(sides).map(seat)
        })
    }

    /// The index of this side's player.
    pub fn index(&self) -> usize {
        self.pairing[self.side]
    }

    pub fn own(&self) -> &'a SideTally {
        &self.tally.sides[self.side]
    }

    pub fn player(&self) -> &'a Player {
        &self.plan.players[self.pairing[self.side]]
    }

    pub fn opponent(&self) -> &'a Player {
        &self.plan.players[self.pairing[self.side.other()]]
    }

    /// The columns that say whose row this is.
    pub fn key(&self) -> Row {
        let row = Row::default().count("matchup", self.matchup as u64);
        row.literal("side", self.side)
            .name("player", &self.player().name)
    }

    pub fn seed(&self, notable: Option<Notable>) -> String {
        let seed = notable.map(|notable| self.plan.seed_of(self.pairing).of_game(notable.game));
        seed.map(|seed| seed.to_string()).unwrap_or_default()
    }
}
