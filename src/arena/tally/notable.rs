//! Single games that a tally remembers.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Merge;
use crate::base::game::Side;

/// A game worth replaying. Its digest lets a replay tell whether it is still the same game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notable {
    pub game: u64,
    pub length: u32,
    pub digest: u32,
}

/// The first, the shortest and the longest game. Ties go to the earliest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notables {
    pub first: Option<Notable>,
    pub shortest: Option<Notable>,
    pub longest: Option<Notable>,
}

impl Notables {
    /// Considers a game that comes after all those offered so far.
    #[inline]
    pub fn offer(&mut self, game: u64, length: u32, digest: impl FnOnce() -> u32) {
        let is_ordinary = matches!(
            (&self.shortest, &self.longest),
            (Some(shortest), Some(longest)) if (shortest.length..=longest.length).contains(&length)
        );
        if !is_ordinary {
            self.consider(Notable {
                game,
                length,
                digest: digest(),
            });
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Notable> {
        [self.first, self.shortest, self.longest]
            .into_iter()
            .flatten()
    }

    #[cold]
    fn consider(&mut self, new: Notable) {
        let with = |old: Option<Notable>| old.into_iter().chain([new]);
        self.first = with(self.first).min_by_key(|it| it.game);
        self.shortest = with(self.shortest).min_by_key(|it| (it.length, it.game));
        self.longest = with(self.longest).min_by_key(|it| (Reverse(it.length), it.game));
    }
}

impl Merge for Notables {
    fn merge(&mut self, other: &Notables) {
        other.all().for_each(|notable| self.consider(notable));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeited {
    pub game: u64,
    pub side: Side,
    pub reason: String,
    /// The external players' moves, in the game's own form, so that it replays without them.
    pub moves: serde_json::Value,
}

/// The earliest forfeited games. The list is capped, so that a player who forfeits every game
/// cannot make memory grow with the run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forfeits(pub Vec<Forfeited>);

impl Forfeits {
    pub const MAX_LISTED: usize = 1000;

    pub fn of_game(&self, game: u64) -> Option<&Forfeited> {
        self.0.iter().find(|forfeited| forfeited.game == game)
    }

    /// Lists a game that comes after all those listed so far.
    pub fn add(&mut self, forfeited: impl FnOnce() -> Forfeited) {
        if self.0.len() < Self::MAX_LISTED {
            self.0.push(forfeited());
        }
    }
}

impl Merge for Forfeits {
    fn merge(&mut self, other: &Forfeits) {
        self.0.extend_from_slice(&other.0);
        self.0.sort_by_key(|forfeited| forfeited.game);
        self.0.truncate(Self::MAX_LISTED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_go_to_the_earliest_game_in_any_order_of_merging() {
        let notables = |games: &[(u64, u32)]| {
            let mut notables = Notables::default();
            for &(game, length) in games {
                notables.offer(game, length, || 0);
            }
            notables
        };
        let mut late = notables(&[(4, 30), (5, 90)]);
        late.merge(&notables(&[(0, 50), (1, 30), (2, 90), (3, 30)]));
        let games: Vec<u64> = late.all().map(|notable| notable.game).collect();
        assert_eq!(games, [0, 1, 2]);
    }
}
