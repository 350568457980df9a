//! Who meets whom, and which games a shard plays.

use serde::{Deserialize, Serialize};

use crate::base::game::BySide;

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
}

/// Part `index` (from 1) of a run cut into `count` ranges of game numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Schedule {
    pub fn pairings(self, players: usize) -> impl Iterator<Item = BySide<usize>> {
        let opponents = move |a: usize| match self {
            Schedule::Solo => a..a + 1,
            Schedule::RoundRobin => a + 1..players,
            Schedule::Challengers(challengers) if a < challengers => challengers..players,
            Schedule::Against(b) if a != b => b..b.saturating_add(1),
            Schedule::Challengers(_) | Schedule::Against(_) => 0..0,
        };
        (0..players).flat_map(move |a| opponents(a).map(move |b| BySide { a, b }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matchups_follow_the_order_of_the_players() {
        let pairs = |schedule: Schedule| -> Vec<_> {
            schedule.pairings(3).map(|it| (it.a, it.b)).collect()
        };
        assert_eq!(pairs(Schedule::Solo), [(0, 0), (1, 1), (2, 2)]);
        assert_eq!(pairs(Schedule::RoundRobin), [(0, 1), (0, 2), (1, 2)]);
        assert_eq!(pairs(Schedule::Challengers(2)), [(0, 2), (1, 2)]);
        assert_eq!(pairs(Schedule::Against(1)), [(0, 1), (2, 1)]);
    }
}
