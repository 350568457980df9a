//! Gives each of many players a few opponents, so that all can be rated.
//!
//! The players come in order of their likely strength. They stand on a ring that runs up through
//! every second one and down through the rest, and each meets those at a few distances on either
//! side. So all have as many opponents, most games are close, and the longer distances tie the
//! weak end of the field to the strong one.

use crate::base::game::BySide;
use crate::base::rng::{Seed, Stream};

/// The longest distance is about this part of the ring.
const REACH: usize = 8;

/// `count` opponents for each player, with `count` from 2 to `players - 2`. Where both numbers are
/// odd, one player has one more.
pub fn neighbours(players: usize, count: usize, seed: Seed) -> impl Iterator<Item = BySide<usize>> {
    let at = move |place: usize| match 2 * (place % players) {
        up if up < players => up,
        past => 2 * players - 1 - past,
    };
    let pairing = move |place: usize, distance: usize| {
        let (one, other) = (at(place), at(place + distance));
        BySide {
            a: one.min(other),
            b: one.max(other),
        }
    };
    let rings = distances(players, count, seed).into_iter();
    let rings =
        rings.flat_map(move |distance| (0..players).map(move |place| pairing(place, distance)));
    // An odd opponent is the next on the ring, on one side only.
    let couples = (0..players * (count % 2)).step_by(2);
    rings.chain(couples.map(move |place| pairing(place, 1)))
}

/// One from each of equal stretches of the reach. Together they link the whole ring.
fn distances(players: usize, count: usize, seed: Seed) -> Vec<usize> {
    let (wanted, shortest) = (count / 2, 1 + count % 2);
    let longest = (players / REACH)
        .max(shortest + count)
        .min((players - 1) / 2);
    let start = |stretch: usize| shortest + (longest + 1 - shortest) * stretch / wanted;
    let mut random = seed.stream(Stream::Map);
    let draw = |it: usize| start(it) + random.below((start(it + 1) - start(it)) as u32) as usize;
    let mut distances: Vec<usize> = (0..wanted).map(draw).collect();
    while distances[0] > shortest && distances.iter().copied().fold(players, common_divisor) > 1 {
        distances[0] -= 1;
    }
    distances
}

fn common_divisor(one: usize, other: usize) -> usize {
    match other {
        0 => one,
        _ => common_divisor(other, one % other),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_player_has_its_number_of_opponents_and_all_are_linked() {
        for players in (4..40).chain([128, 301]) {
            for count in 2..(players - 1).min(45) {
                let mut opponents = vec![BTreeSet::new(); players];
                for BySide { a, b } in neighbours(players, count, Seed::from(count as u64)) {
                    assert!(a < b && opponents[a].insert(b) && opponents[b].insert(a));
                }
                let extra = opponents
                    .iter()
                    .map(|it| it.len().checked_sub(count).unwrap());
                assert_eq!(
                    extra.sum::<usize>(),
                    players * count % 2,
                    "{players} {count}"
                );
                let (mut reached, mut waiting) = (BTreeSet::from([0]), vec![0]);
                while let Some(player) = waiting.pop() {
                    waiting.extend(opponents[player].iter().filter(|&&it| reached.insert(it)));
                }
                assert_eq!(reached.len(), players, "{players} {count}");
            }
        }
    }

    #[test]
    fn opponents_are_near_in_strength_and_follow_the_seed() {
        let of = |seed| neighbours(1000, 20, Seed::from(seed)).collect::<Vec<_>>();
        assert!(of(1).iter().all(|it| it.b - it.a <= 250));
        assert!(of(1) == of(1) && of(1) != of(2));
    }
}
