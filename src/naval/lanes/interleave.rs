//! A duel from its two halves. Neither side's shots depend on the other's, so each can be played
//! to its end alone, and the turns dealt out afterwards.

use super::Log;
use crate::base::game::{BySide, Side};
use crate::naval::simd::cpu;

/// How a duel ends, and what each side has fired by then.
pub(crate) struct Turns {
    pub winner: Side,
    pub shots: BySide<u16>,
    pub hits: BySide<u16>,
}

pub(crate) fn interleave(logs: BySide<Log>, first: Side, extra_shot: bool) -> Turns {
    let mut shots = BySide::from_fn(|side| u32::from(logs[side].shots));
    let misses = BySide::from_fn(|side| logs[side].misses_in_last(shots[side]));
    // The turns that a side completes before the one in which it would win.
    let turns = BySide::from_fn(|side| match extra_shot {
        true => misses[side],
        false => shots[side] - 1,
    });
    let opener_wins = turns[first] <= turns[first.other()];
    let winner = if opener_wins { first } else { first.other() };
    let (loser, losers_turns) = (winner.other(), turns[winner] + u32::from(!opener_wins));
    shots[loser] = match losers_turns.checked_sub(1) {
        Some(earlier) if extra_shot => {
            shots[loser] - logs[loser].shots_after_miss(misses[loser] - 1 - earlier)
        }
        _ => losers_turns,
    };
    let hits = |side: Side| {
        let unfired = u32::from(logs[side].shots) - shots[side];
        (shots[side] + logs[side].misses_in_last(unfired) - misses[side]) as u16
    };
    Turns {
        winner,
        shots: BySide::from_fn(|side| shots[side] as u16),
        hits: BySide::from_fn(hits),
    }
}

impl Log {
    fn misses_in_last(&self, shots: u32) -> u32 {
        let in_word = |(word, bits): (u32, &u64)| {
            let beyond = u64::MAX.checked_shl(shots.saturating_sub(64 * word));
            (bits & !beyond.unwrap_or(0)).count_ones()
        };
        (0..shots.div_ceil(64)).zip(&self.misses).map(in_word).sum()
    }

    /// The shots that follow the miss that has `later` misses after it.
    fn shots_after_miss(&self, mut later: u32) -> u32 {
        let mut word = 0;
        while later >= self.misses[word].count_ones() {
            later -= self.misses[word].count_ones();
            word += 1;
        }
        64 * word as u32 + cpu::nth_one(self.misses[word], later).trailing_zeros()
    }
}
