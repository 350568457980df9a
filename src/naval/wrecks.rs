//! What can be deduced about sunk ships when a sinking tells only a length.
//!
//! A *reading* of a sinking is a run of that many wounded cells through the sinking shot.

use super::bitboard::Bitboard;
use super::spots::Spots;

/// How hard a shooter thinks about a sinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deduction {
    /// It takes as sunk the cells common to all readings, and forgets the sinking.
    Simple,
    /// It also keeps the readings, and narrows them as later sinkings allow.
    Thorough,
}

/// A sunk ship with more than one reading.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wreck<const N: usize> {
    pub readings: Spots<N>,
    /// The cells common to all readings. They no longer count as wounded.
    pub certain: Bitboard<N>,
}

#[derive(Clone, Debug)]
pub(super) struct Wrecks<const N: usize> {
    deduction: Deduction,
    doubtful: Vec<Wreck<N>>,
}

impl<const N: usize> Wrecks<N> {
    pub fn new(deduction: Deduction, ships: usize) -> Self {
        Wrecks {
            deduction,
            doubtful: Vec::with_capacity(ships),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.doubtful.clear();
    }

    pub fn doubtful(&self) -> &[Wreck<N>] {
        &self.doubtful
    }

    /// Notes that `shot`, one of `wounded`, sank a ship. Returns the cells that stay wounded.
    pub fn sink(&mut self, shot: Bitboard<N>, length: u8, mut wounded: Bitboard<N>) -> Bitboard<N> {
        self.doubtful.push(Wreck {
            readings: Spots::within(wounded, length).through(shot),
            certain: Bitboard::EMPTY,
        });
        loop {
            let before = wounded;
            self.doubtful.retain_mut(|wreck| wreck.narrow(&mut wounded));
            if self.deduction == Deduction::Simple {
                self.clear();
            }
            if wounded == before {
                break;
            }
        }
        let missing = |wreck: &Wreck<N>| u32::from(wreck.readings.length) - wreck.certain.len();
        if self.doubtful.iter().map(missing).sum::<u32>() == wounded.len() {
            // Whichever wreck each of them belongs to, none is left for a ship afloat.
            self.clear();
            return Bitboard::EMPTY;
        }
        wounded
    }
}

impl<const N: usize> Wreck<N> {
    /// Drops the readings that need another wreck's cells, and claims the cells common to the
    /// rest. Returns whether doubt remains.
    fn narrow(&mut self, wounded: &mut Bitboard<N>) -> bool {
        let available = *wounded | self.certain;
        self.readings = self.readings.avoiding(self.readings.covered() - available);
        let common = |cells, reading: Spots<N>| cells & reading.covered();
        self.certain = self.readings.each().fold(available, common);
        *wounded -= self.certain;
        self.readings.len() > 1
    }
}
