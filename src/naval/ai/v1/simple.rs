//! The four AIs that follow a rule of thumb. Each names a set of cells, and shoots at any of them.

use crate::naval::board::{Bitboard, Heading};
use crate::naval::simd::{Chance, Draws, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simple {
    Random,
    Sailor { focus: Chance },
    Captain,
    Admiral,
}

/// The part of a shooter's knowledge that a simple AI reads.
#[derive(Clone, Copy)]
pub(crate) struct SimpleInput<const N: usize, W> {
    pub open: Bitboard<N, W>,
    pub wounded: Bitboard<N, W>,
    /// The admiral's colour while a ship longer than one cell is afloat, then nothing.
    pub colour: Bitboard<N, W>,
}

impl Simple {
    /// The admiral's chessboard colour for one game. The others draw none.
    #[inline(always)]
    pub fn colour<const N: usize, W: Word>(
        self,
        chequer: Bitboard<N>,
        draws: &mut impl Draws<W>,
    ) -> Bitboard<N, W> {
        match self {
            Simple::Admiral => {
                Bitboard::splat(chequer) ^ Bitboard([draws.happens(Chance::EVEN); N])
            }
            _ => Bitboard::empty(),
        }
    }

    #[inline(always)]
    pub fn targets<const N: usize, W: Word>(
        self,
        input: SimpleInput<N, W>,
        draws: &mut impl Draws<W>,
    ) -> Bitboard<N, W> {
        let SimpleInput { open, wounded, .. } = input;
        // One game on its own is mostly hunting, and then skips the work on wounds.
        let is_hunting = W::LANES == 1 && wounded.none().any();
        let near = if is_hunting {
            wounded
        } else {
            wounded.sides() & open
        };
        match self {
            Simple::Random => open,
            Simple::Sailor { focus } => near.when(draws.happens(focus)).or_else(open),
            Simple::Captain => near.or_else(open),
            Simple::Admiral => {
                let hunted = (open & input.colour).or_else(open);
                if is_hunting {
                    return hunted;
                }
                let ends = line_ends(wounded, Heading::Across) | line_ends(wounded, Heading::Down);
                (ends & open).or_else(near).or_else(hunted)
            }
        }
    }
}

/// The cells that would extend a line of two or more `wounded` cells.
#[inline(always)]
fn line_ends<const N: usize, W: Word>(wounded: Bitboard<N, W>, heading: Heading) -> Bitboard<N, W> {
    (wounded & wounded.beside(heading)).beside(heading)
}
