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
    let misses = BySide::from_fn(|side| logs[side].misses.reverse_bits() >> (128 - shots[side]));
    // The turns that a side completes before the one in which it would win.
    let turns = BySide::from_fn(|side| match extra_shot {
        true => misses[side].count_ones(),
        false => shots[side] - 1,
    });
    let opener_wins = turns[first] <= turns[first.other()];
    let winner = if opener_wins { first } else { first.other() };
    let (loser, losers_turns) = (winner.other(), turns[winner] + u32::from(!opener_wins));
    shots[loser] = match losers_turns.checked_sub(1) {
        Some(earlier) if extra_shot => place_of_one(misses[loser], earlier) + 1,
        _ => losers_turns,
    };
    let hits = |side| (!misses[side] & ((1 << shots[side]) - 1)).count_ones() as u16;
    Turns {
        winner,
        shots: BySide::from_fn(|side| shots[side] as u16),
        hits: BySide::from_fn(hits),
    }
}

/// The place of the set bit that has `n` set bits below it.
fn place_of_one(bits: u128, n: u32) -> u32 {
    let (low, high) = (bits as u64, (bits >> 64) as u64);
    match n.checked_sub(low.count_ones()) {
        None => cpu::nth_one(low, n).trailing_zeros(),
        Some(n) => 64 + cpu::nth_one(high, n).trailing_zeros(),
    }
}
