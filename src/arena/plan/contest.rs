//! What makes a contest fair where players can remember: series, and seeds for each pairing.

use std::collections::BTreeSet;
use std::ops::Range;

use sha2::{Digest, Sha256};

use super::{MAX_GAMES, Plan, without_parameters};
use crate::base::game::{BySide, Side};
use crate::base::rng::Seed;
use crate::base::text::thousands;

/// A series is one piece of work, of which nothing is saved until it ends.
pub const MAX_SERIES: u64 = 100_000;

impl Plan {
    /// The games that are played and counted as one: a series, or else a single game.
    pub fn series_length(&self) -> u64 {
        self.series.unwrap_or(1)
    }

    /// The numbers of the series that this run, or this shard of it, plays in each matchup.
    pub fn series_numbers(&self) -> Range<u64> {
        let games = self.game_numbers();
        games.start / self.series_length()..games.end / self.series_length()
    }

    /// The seed from which a pairing's games get theirs. A fresh one follows from the names, so
    /// that it stays when other players enter, and by a hash, so that it tells nothing of another.
    pub fn seed_of(&self, pairing: BySide<usize>) -> Seed {
        if !self.fresh_seeds {
            return self.seed;
        }
        let mut hash = Sha256::new_with_prefix(self.seed.0.to_be_bytes());
        for side in Side::BOTH {
            hash.update(Sha256::digest(&self.players[pairing[side]].name));
        }
        let hash = hash.finalize();
        Seed(u64::from_be_bytes(std::array::from_fn(|index| hash[index])))
    }

    /// The names of the bots, and of library users' strategies, that decide for one side.
    pub fn externals(&self, pairing: BySide<usize>, side: Side) -> impl Iterator<Item = &str> {
        let player = &self.players[pairing[side]];
        let has_role = |role: Side| !self.is_solo() || side == role;
        let (moves, places) = (has_role(Side::A), has_role(Side::B));
        let strategies = (moves.then_some(&player.strategy).into_iter())
            .chain(player.placement.iter().filter(move |_| places))
            .chain(player.unit_strategies.iter().map(|(_, strategy)| strategy));
        let external = strategies.filter(|strategy| strategy.spec.is_none());
        external.map(|strategy| without_parameters(&strategy.label))
    }

    /// Whether an external player is in several matchups, and could carry one's games to another.
    pub fn has_external_in_several_matchups(&self) -> bool {
        let mut seen = BTreeSet::new();
        self.pairings().into_iter().any(|pairing| {
            let names = Side::BOTH.map(|side| self.externals(pairing, side));
            let names: BTreeSet<&str> = names.into_iter().flatten().collect();
            names.into_iter().any(|name| !seen.insert(name))
        })
    }

    pub(super) fn series_fault(&self) -> Option<String> {
        let (length, games) = (self.series?, self.games);
        Some(if !self.setting.has_series() {
            "`series` does not apply to this game: none of its players remembers".to_owned()
        } else if !(1..=MAX_SERIES).contains(&length) {
            format!("a series has from 1 to {} games", thousands(MAX_SERIES))
        } else if !games.is_multiple_of(length) {
            format!(
                "`games` must be a whole number of series of {length}, such as {}, not {games}",
                games.next_multiple_of(length)
            )
        } else if games > MAX_GAMES / length {
            // The sums of squares of whole series must fit in 64 bits.
            format!(
                "in series of {length}, a matchup has at most {} games",
                MAX_GAMES / length
            )
        } else {
            return None;
        })
    }
}
