//! What can be deduced about sunk ships when a sinking tells only a length.
//!
//! A *candidate* for a sunk ship is a run of that many wounded cells through the sinking shot.

use crate::naval::board::{Bitboard, Spots};

/// How much a shooter infers from a sinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deduction {
    /// It takes as sunk the cells common to all candidates, and forgets the sinking.
    Simple,
    /// It also keeps the candidates, and narrows them as later sinkings allow.
    Thorough,
}

/// A sunk ship with more than one candidate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AmbiguousSinking<const N: usize> {
    pub candidates: Spots<N>,
    /// The cells common to all candidates. They no longer count as wounded.
    pub certain: Bitboard<N>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sinkings<const N: usize> {
    deduction: Deduction,
    ambiguous: Vec<AmbiguousSinking<N>>,
}

impl<const N: usize> Sinkings<N> {
    pub fn new(deduction: Deduction) -> Self {
        Sinkings {
            deduction,
            ambiguous: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.ambiguous.clear();
    }

    pub fn ambiguous(&self) -> &[AmbiguousSinking<N>] {
        &self.ambiguous
    }

    /// Notes that `shot`, one of `wounded`, sank a ship. Returns the cells that stay wounded.
    pub fn sink(&mut self, shot: Bitboard<N>, length: u8, mut wounded: Bitboard<N>) -> Bitboard<N> {
        self.ambiguous.push(AmbiguousSinking {
            candidates: Spots::within(wounded, length).through(shot),
            certain: Bitboard::EMPTY,
        });
        loop {
            let before = wounded;
            self.ambiguous
                .retain_mut(|sinking| sinking.narrow(&mut wounded));
            if self.deduction == Deduction::Simple {
                self.clear();
            }
            if wounded == before {
                break;
            }
        }
        let missing = |sinking: &AmbiguousSinking<N>| {
            u32::from(sinking.candidates.length) - sinking.certain.len()
        };
        if self.ambiguous.iter().map(missing).sum::<u32>() == wounded.len() {
            // Whichever sunk ship each of them belongs to, none is left for a ship afloat.
            self.clear();
            return Bitboard::EMPTY;
        }
        wounded
    }
}

impl<const N: usize> AmbiguousSinking<N> {
    /// Drops the candidates that need another sunk ship's cells, and claims the cells common to the
    /// rest. Returns whether doubt remains.
    fn narrow(&mut self, wounded: &mut Bitboard<N>) -> bool {
        let available = *wounded | self.certain;
        self.candidates = self
            .candidates
            .avoiding(self.candidates.covered() - available);
        let common = |cells, candidate: Spots<N>| cells & candidate.covered();
        self.certain = self.candidates.each().fold(available, common);
        *wounded -= self.certain;
        self.candidates.len() > 1
    }
}
