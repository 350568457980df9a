//! Placing a fleet one ship after another, longest first, by some preference among the legal spots.

use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Spots};
use crate::naval::rules::{Layout, Rules};
use crate::naval::simd::Draws;

/// After so many ships placed in failed attempts, a fleet is too crowded to place by starting over.
const MAX_PLACED_SHIPS: usize = 20_000;
/// How often each ship of such a fleet is lifted and put down again.
const MOVES_PER_SHIP: usize = 12;

pub(crate) trait Preference<const N: usize> {
    /// One of `spots`, which is not empty. `others` are the cells of the other ships.
    fn choose(&self, spots: Spots<N>, others: Bitboard<N>, random: &mut Random) -> Spots<N>;
}

/// No preference: the `random` placement.
pub(crate) struct NoPreference;

impl<const N: usize> Preference<N> for NoPreference {
    #[inline(always)]
    fn choose(&self, spots: Spots<N>, _: Bitboard<N>, random: &mut Random) -> Spots<N> {
        spots.nth(random.index(spots.size()))
    }
}

/// Draws a fleet into `layout`, starting over at a dead end.
#[inline(always)]
pub(crate) fn place<const N: usize>(
    rules: &Rules,
    board: Bitboard<N>,
    preference: &impl Preference<N>,
    random: &mut Random,
    layout: &mut Layout,
) {
    'attempt: for _ in 0..MAX_PLACED_SHIPS / rules.fleet().len() {
        layout.ships.clear();
        let mut others = Bitboard::EMPTY;
        for &length in rules.fleet() {
            let spots = Spots::within(board - others.exclusion_zone(rules.touching()), length);
            if spots.is_empty() {
                continue 'attempt;
            }
            let spot = preference.choose(spots, others, random);
            others |= spot.covered();
            layout.ships.push(spot.ship());
        }
        return;
    }
    place_by_moves(rules, board, preference, random, layout);
}

/// Places a fleet that barely fits: from a layout known to be legal, moves one ship at a time.
#[cold]
fn place_by_moves<const N: usize>(
    rules: &Rules,
    board: Bitboard<N>,
    preference: &impl Preference<N>,
    random: &mut Random,
    layout: &mut Layout,
) {
    layout.ships.clone_from(&rules.example_layout().ships);
    layout.reorient(rules, random);
    let mut cells = Bitboard::of_ships(&layout.ships);
    for _ in 0..MOVES_PER_SHIP {
        for ship in &mut layout.ships {
            cells -= Bitboard::of_ship(*ship);
            let spots = Spots::within(board - cells.exclusion_zone(rules.touching()), ship.length);
            let spot = preference.choose(spots, cells, random);
            cells |= spot.covered();
            *ship = spot.ship();
        }
    }
}

/// The index of one of `weights`, with a chance in proportion. At least one is positive.
#[inline(always)]
pub(crate) fn weighted_index(weights: &[f64], random: &mut Random) -> usize {
    let share = f64::from(random.word()) / 4_294_967_296.0;
    let mark = share * weights.iter().sum::<f64>();
    let (mut sum, mut passed) = (0.0, 0);
    for weight in weights {
        sum += weight;
        passed += usize::from(sum <= mark);
    }
    passed
}
