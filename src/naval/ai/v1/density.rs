//! The `density` AI: the cell that the most legal positions of the ships afloat cover.
//!
//! Positions through wounded cells come first: only those through the most wounds are counted.
//! The counts of all cells are kept bit-sliced, a board for each binary digit, so that one logical
//! operation adds to every cell.

use crate::naval::board::{Bitboard, Heading, Spots};
use crate::naval::game::Knowledge;
use crate::naval::rules::{Rules, ShipClass};
use crate::naval::simd::Word;

/// Positions through this many wounds or more rank alike.
pub(super) const MAX_WOUNDS: usize = 2;
/// Binary digits enough for the usual fleets, and for any fleet.
const FEW_DIGITS: usize = 6;
const ALL_DIGITS: usize = 11;

pub(crate) struct Density<const N: usize, W> {
    touching: bool,
    digits: u32,
    /// Shortest first. Ships of one cell add the same to every cell, and are left out.
    by_class: Vec<ClassPositions<N, W>>,
}

struct ClassPositions<const N: usize, W> {
    class: ShipClass,
    afloat: W,
    /// The bows of the legal positions, by heading and by the least number of wounds covered.
    bows: [[Bitboard<N, W>; MAX_WOUNDS + 1]; 2],
}

impl<const N: usize, W: Word> Density<N, W> {
    pub fn new(rules: &Rules) -> Self {
        let long = rules
            .classes()
            .iter()
            .rev()
            .filter(|class| class.length > 1);
        let positions = |&class| ClassPositions {
            class,
            afloat: W::splat(0),
            bows: [[Bitboard::empty(); MAX_WOUNDS + 1]; 2],
        };
        let cover = |class: &ShipClass| 2 * u32::from(class.length) * u32::from(class.ships);
        Density {
            touching: rules.touching(),
            digits: u32::BITS - long.clone().map(cover).sum::<u32>().leading_zeros(),
            by_class: long.map(positions).collect(),
        }
    }

    /// Each length that is counted, shortest first, with the number afloat for the caller to set.
    #[inline(always)]
    pub fn afloat(&mut self) -> impl Iterator<Item = (u8, &mut W)> {
        (self.by_class.iter_mut()).map(|positions| (positions.class.length, &mut positions.afloat))
    }

    /// The open cells of the highest count.
    #[inline(always)]
    pub fn targets(&mut self, open: Bitboard<N, W>, wounded: Bitboard<N, W>) -> Bitboard<N, W> {
        self.find_counted(open, wounded);
        if self.digits as usize <= FEW_DIGITS {
            self.most_covered::<FEW_DIGITS>(open)
        } else {
            self.most_covered::<ALL_DIGITS>(open)
        }
    }

    /// Leaves the positions that count in `bows[heading][0]`.
    #[inline(always)]
    fn find_counted(&mut self, open: Bitboard<N, W>, wounded: Bitboard<N, W>) {
        if W::LANES == 1 && wounded.none().any() {
            self.find_positions::<0>(open, wounded);
        } else {
            self.find_positions::<MAX_WOUNDS>(open, wounded);
        }
    }

    #[inline(always)]
    fn find_positions<const WOUNDS: usize>(
        &mut self,
        open: Bitboard<N, W>,
        wounded: Bitboard<N, W>,
    ) {
        let mut found = [Bitboard::empty(); MAX_WOUNDS + 1];
        self.find_along::<WOUNDS>(Heading::Across, open, wounded, &mut found);
        self.find_along::<WOUNDS>(Heading::Down, open, wounded, &mut found);
        let mut absent = [W::splat(0); MAX_WOUNDS + 1];
        for wounds in 1..=WOUNDS {
            absent[wounds] = found[wounds].none();
        }
        for positions in &mut self.by_class {
            for bows in &mut positions.bows {
                let mut best = bows[WOUNDS];
                for wounds in (0..WOUNDS).rev() {
                    best |= bows[wounds].when(absent[wounds + 1]);
                }
                bows[0] = best;
            }
        }
    }

    #[inline(always)]
    fn find_along<const WOUNDS: usize>(
        &mut self,
        heading: Heading,
        open: Bitboard<N, W>,
        wounded: Bitboard<N, W>,
        found: &mut [Bitboard<N, W>; MAX_WOUNDS + 1],
    ) {
        let apart = WOUNDS > 0 && !self.touching;
        let mut free = open | wounded;
        // Where ships may not touch, a position has no wound at its corners or just past its ends.
        let (mut before, mut past) = (Bitboard::empty(), wounded.back(heading));
        if apart {
            free -= wounded.corners();
            before = wounded.ahead(heading);
        }
        let (mut fits, mut dead, mut length) = (free, wounded, 1);
        let mut through = [Bitboard::empty(); MAX_WOUNDS + 1];
        through[1] = wounded;
        for positions in &mut self.by_class {
            while length < positions.class.length {
                length += 1;
                fits = free & fits.back(heading);
                dead = wounded & dead.back(heading);
                for wounds in (2..=WOUNDS).rev() {
                    through[wounds] |= through[wounds - 1] & past;
                }
                through[1] |= past;
                past = past.back(heading);
            }
            // A ship that was hit on every cell would have sunk.
            let mut legal = (fits - dead).when(!positions.afloat.is_zero());
            if apart {
                legal -= before | past;
            }
            let bows = &mut positions.bows[heading as usize];
            bows[0] = legal;
            for wounds in 1..=WOUNDS {
                bows[wounds] = legal & through[wounds];
                found[wounds] |= bows[wounds];
            }
        }
    }

    #[inline(always)]
    fn most_covered<const DIGITS: usize>(&self, open: Bitboard<N, W>) -> Bitboard<N, W> {
        let mut counts = [Bitboard::<N, W>::empty(); DIGITS];
        for positions in &self.by_class {
            for ship in 0..positions.class.ships {
                let afloat = positions.afloat.exceeds(W::splat(ship.into()));
                let mut cells = [
                    positions.bows[0][0].when(afloat),
                    positions.bows[1][0].when(afloat),
                ];
                // Two cells at a time halve the carries that must run through all the digits.
                for _ in 0..positions.class.length / 2 {
                    let (first, second) = (
                        add_and_advance(&mut counts[0], &mut cells),
                        add_and_advance(&mut counts[0], &mut cells),
                    );
                    let fours = add(&mut counts[1], first, second);
                    carry(&mut counts[2..], fours);
                }
                if positions.class.length % 2 == 1 {
                    let twos = add_and_advance(&mut counts[0], &mut cells);
                    carry(&mut counts[1..], twos);
                }
            }
        }
        let mut best = open;
        for digit in (0..DIGITS).rev() {
            best = (best & counts[digit]).or_else(best);
        }
        best
    }
}

/// Adds one cell of every position, across and down, and steps on to the next cell.
#[inline(always)]
fn add_and_advance<const N: usize, W: Word>(
    units: &mut Bitboard<N, W>,
    cells: &mut [Bitboard<N, W>; 2],
) -> Bitboard<N, W> {
    let [across, down] = *cells;
    *cells = [across.ahead(Heading::Across), down.ahead(Heading::Down)];
    add(units, across, down)
}

/// Adds two bits to a digit in every cell, and returns the carries.
#[inline(always)]
fn add<const N: usize, W: Word>(
    digit: &mut Bitboard<N, W>,
    one: Bitboard<N, W>,
    other: Bitboard<N, W>,
) -> Bitboard<N, W> {
    let either = one ^ other;
    let carries = (one & other) | (*digit & either);
    *digit = *digit ^ either;
    carries
}

#[inline(always)]
fn carry<const N: usize, W: Word>(digits: &mut [Bitboard<N, W>], mut carries: Bitboard<N, W>) {
    for digit in digits {
        (*digit, carries) = (*digit ^ carries, *digit & carries);
    }
}

impl<const N: usize> Density<N, u64> {
    #[inline(always)]
    pub fn count_afloat(&mut self, known: &Knowledge<N>) {
        for (length, afloat) in self.afloat() {
            *afloat = known.afloat(length).into();
        }
    }

    /// The positions that count, for each length above one.
    #[inline(always)]
    pub fn positions(
        &mut self,
        open: Bitboard<N>,
        wounded: Bitboard<N>,
    ) -> impl Iterator<Item = Spots<N>> {
        self.find_counted(open, wounded);
        self.by_class.iter().map(|positions| Spots {
            across: positions.bows[0][0],
            down: positions.bows[1][0],
            length: positions.class.length,
        })
    }
}
