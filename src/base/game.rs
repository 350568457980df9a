//! What every game has in common: two sides, events, and a record that a seed determines.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::base::problem::Problem;
use crate::base::rng::Seed;

/// One matchup, ready to be played. A game is a pure function of this value and a seed.
pub(crate) trait Game: Send + Sync {
    /// One step of a game, as a replay tells it.
    type Event;
    /// What the statistics need to know of a finished game.
    type Record;

    /// Plays one game, telling `observer` all that happens.
    fn play(
        &self,
        seed: Seed,
        observer: &mut impl Observer<Self::Event>,
    ) -> Result<Self::Record, Problem>;

    /// Plays the same games as [`Game::play`] and hands over their records in the order of
    /// `seeds`. A game overrides this to reuse buffers or to pick CPU features once.
    fn play_each(
        &self,
        seeds: &[Seed],
        mut each: impl FnMut(&Self::Record),
    ) -> Result<(), Problem> {
        for &seed in seeds {
            each(&self.play(seed, &mut Unobserved)?);
        }
        Ok(())
    }

    /// Plays the first games of a series of `length`, in order, with players who begin it knowing
    /// nothing and may remember. `observer` is told of the last of these games. A game whose
    /// players can remember overrides this.
    fn play_series(
        &self,
        seeds: &[Seed],
        _length: u64,
        observer: &mut impl Observer<Self::Event>,
        mut each: impl FnMut(&Self::Record),
    ) -> Result<(), Problem> {
        if let Some((&last, earlier)) = seeds.split_last() {
            self.play_each(earlier, &mut each)?;
            each(&self.play(last, observer)?);
        }
        Ok(())
    }
}

/// Watches a game. Events are built on demand, so that an unwatched game pays nothing for them.
pub(crate) trait Observer<E> {
    fn observe(&mut self, event: impl FnOnce() -> E);
}

/// The observer of batch games.
pub(crate) struct Unobserved;

impl<E> Observer<E> for Unobserved {
    #[inline(always)]
    fn observe(&mut self, _: impl FnOnce() -> E) {}
}

impl<E> Observer<E> for Vec<E> {
    fn observe(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }
}

/// One of the two sides of a matchup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The player named first.
    A,
    /// The player named second.
    B,
}

impl Side {
    /// Both sides, `A` first.
    pub const BOTH: [Side; 2] = [Side::A, Side::B];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Side {
        match self {
            Side::A => Side::B,
            Side::B => Side::A,
        }
    }

    pub(crate) const fn letter(self) -> &'static str {
        match self {
            Side::A => "a",
            Side::B => "b",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter())
    }
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BySide<T> {
    pub a: T,
    pub b: T,
}

impl<T> BySide<T> {
    pub fn from_fn(mut value: impl FnMut(Side) -> T) -> Self {
        BySide {
            a: value(Side::A),
            b: value(Side::B),
        }
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::A => &self.a,
            Side::B => &self.b,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::A => &mut self.a,
            Side::B => &mut self.b,
        }
    }
}
