//! How a finished game enters the statistics.

use arrayvec::ArrayVec;

use crate::arena::tally::Tally;
use crate::base::rng::mix;

/// One value of a game's row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Count(u32),
    Word(&'static str),
}

pub type Fields = ArrayVec<Field, 16>;

/// The record of a finished game, as the runner sees it.
pub trait Outcome {
    /// The names of [`Outcome::fields`] in `games.csv`. A new column goes at the end.
    const COLUMNS: &'static [&'static str];
    /// How many leading columns the digest covers. Results folders store digests, so this never
    /// changes, however many columns are added.
    const DIGESTED_COLUMNS: usize;

    fn fields(&self) -> Fields;

    /// What makes a game the shortest or the longest.
    fn length(&self) -> u32;

    /// Twice this game's part in side `a`'s main figure, so that a draw is a whole number.
    fn doubled_figure(&self) -> u32;

    /// Adds what is particular to this kind of game.
    fn add_details(&self, game: u64, tally: &mut Tally);

    #[inline]
    fn add_to(&self, game: u64, tally: &mut Tally) {
        tally.games += 1;
        tally.lengths.add(self.length());
        tally.notable.offer(game, self.length(), || self.digest());
        self.add_details(game, tally);
    }

    /// A fingerprint by which a replay can tell that it is still the stored game.
    fn digest(&self) -> u32 {
        let fold = |hash, field: &Field| match *field {
            Field::Count(count) => mix(hash ^ u64::from(count)),
            Field::Word(word) => word
                .bytes()
                .fold(hash, |hash, byte| mix(hash ^ u64::from(byte))),
        };
        self.fields()[..Self::DIGESTED_COLUMNS].iter().fold(0, fold) as u32
    }
}

impl Field {
    pub fn count(value: impl Into<u32>) -> Field {
        Field::Count(value.into())
    }
}

impl std::fmt::Display for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Field::Count(count) => count.fmt(f),
            Field::Word(word) => word.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A record with this many columns, of which the digest covers two.
    struct Record<const N: usize>([u32; N]);

    impl<const N: usize> Outcome for Record<N> {
        const COLUMNS: &'static [&'static str] = &[""; N];
        const DIGESTED_COLUMNS: usize = 2;

        fn fields(&self) -> Fields {
            self.0.into_iter().map(Field::Count).collect()
        }

        fn length(&self) -> u32 {
            self.0[0]
        }

        fn doubled_figure(&self) -> u32 {
            2 * self.length()
        }

        fn add_details(&self, _: u64, _: &mut Tally) {}
    }

    #[test]
    fn a_new_column_leaves_the_digest_as_it_was() {
        assert_eq!(Record([57, 20]).digest(), Record([57, 20, 9]).digest());
        assert_ne!(Record([57, 20]).digest(), Record([57, 21]).digest());
    }
}
