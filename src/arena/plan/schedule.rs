//! Who meets whom, and which games a shard plays.

use serde::{Deserialize, Serialize};

use super::neighbours::neighbours;
use crate::base::game::BySide;
use crate::base::rng::Seed;

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Schedule {
    /// Each player's strategy plays alone, against that player's own placement.
    Solo,
    RoundRobin,
    /// Each of this many leading players meets each of the rest.
    Challengers(usize),
    /// Everyone else meets this player.
    Against(usize),
    /// Each player meets this many of those near it in the list, as the run's seed picks them.
    Opponents(usize),
    /// The first player meets the second, the third the fourth, and so on.
    Pairs,
}

/// Part `index` (from 1) of a run cut into `count` ranges of game numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Schedule {
    /// Whether all players meet on equal terms, so that their ratings are what the run is for.
    pub fn is_tournament(self) -> bool {
        matches!(self, Schedule::RoundRobin | Schedule::Opponents(_))
    }

    pub fn pairings(self, players: usize, seed: Seed) -> Box<dyn Iterator<Item = BySide<usize>>> {
        if let Schedule::Opponents(count @ 2..) = self
            && count < players.saturating_sub(1)
        {
            return Box::new(neighbours(players, count, seed));
        }
        let opponents = move |a: usize| match self {
            Schedule::Solo => a..a + 1,
            Schedule::RoundRobin | Schedule::Opponents(_) => a + 1..players,
            Schedule::Pairs if a.is_multiple_of(2) => a + 1..a + 2,
            Schedule::Challengers(challengers) if a < challengers => challengers..players,
            Schedule::Against(b) if a != b => b..b.saturating_add(1),
            Schedule::Challengers(_) | Schedule::Against(_) | Schedule::Pairs => 0..0,
        };
        Box::new((0..players).flat_map(move |a| opponents(a).map(move |b| BySide { a, b })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matchups_follow_the_order_of_the_players() {
        let pairs = |schedule: Schedule| -> Vec<_> {
            schedule
                .pairings(3, Seed::from(1))
                .map(|it| (it.a, it.b))
                .collect()
        };
        assert_eq!(pairs(Schedule::Solo), [(0, 0), (1, 1), (2, 2)]);
        assert_eq!(pairs(Schedule::RoundRobin), [(0, 1), (0, 2), (1, 2)]);
        assert_eq!(pairs(Schedule::Challengers(2)), [(0, 2), (1, 2)]);
        assert_eq!(pairs(Schedule::Against(1)), [(0, 1), (2, 1)]);
        assert_eq!(pairs(Schedule::Opponents(9)), pairs(Schedule::RoundRobin));
    }
}
