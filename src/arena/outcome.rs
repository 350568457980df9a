//! How each kind of finished game enters the statistics.

use arrayvec::ArrayVec;

use super::tally::{Forfeited, Tally, halves};
use crate::base::game::{BySide, Side};
use crate::base::rng::mix;
use crate::mech::{self, SideRecord, UnitRecord, WeaponRecord};
use crate::naval::{DuelRecord, Forfeit, SoloRecord};

/// One value of a game's row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Count(u32),
    Word(&'static str),
}

pub type Fields = ArrayVec<Field, 8>;

/// The record of a finished game, as the runner sees it.
pub trait Outcome {
    /// The names of [`Outcome::fields`].
    const COLUMNS: &'static [&'static str];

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
        tally
            .notable
            .offer(game, self.length(), || digest(&self.fields()));
        self.add_details(game, tally);
    }
}

/// A fingerprint of a game's row. Results folders store it, so it never changes.
pub fn digest(fields: &[Field]) -> u32 {
    let fold = |hash, field: &Field| match *field {
        Field::Count(count) => mix(hash ^ u64::from(count)),
        Field::Word(word) => word
            .bytes()
            .fold(hash, |hash, byte| mix(hash ^ u64::from(byte))),
    };
    fields.iter().fold(0, fold) as u32
}

fn count(value: impl Into<u32>) -> Field {
    Field::Count(value.into())
}

#[inline]
fn add_forfeit(forfeit: Option<&Forfeit>, game: u64, tally: &mut Tally) {
    if let Some(forfeit) = forfeit {
        tally.sides[forfeit.side].forfeits += 1;
        tally.forfeited.add(Forfeited {
            game,
            forfeit: forfeit.clone(),
        });
    }
}

impl Outcome for SoloRecord {
    const COLUMNS: &'static [&'static str] = &["shots", "hits"];

    fn fields(&self) -> Fields {
        Fields::from_iter([count(self.shots), count(self.hits)])
    }

    fn length(&self) -> u32 {
        self.shots.into()
    }

    fn doubled_figure(&self) -> u32 {
        2 * self.length()
    }

    #[inline]
    fn add_details(&self, game: u64, tally: &mut Tally) {
        tally
            .sides
            .a
            .accuracy
            .add(self.hits.into(), self.shots.into());
        add_forfeit(self.forfeit.as_deref(), game, tally);
    }
}

impl Outcome for DuelRecord {
    const COLUMNS: &'static [&'static str] =
        &["winner", "shots_a", "hits_a", "shots_b", "hits_b", "first"];

    fn fields(&self) -> Fields {
        Fields::from_iter([
            Field::Word(self.winner.letter()),
            count(self.shots.a),
            count(self.hits.a),
            count(self.shots.b),
            count(self.hits.b),
            Field::Word(self.first.letter()),
        ])
    }

    fn length(&self) -> u32 {
        u32::from(self.shots.a) + u32::from(self.shots.b)
    }

    fn doubled_figure(&self) -> u32 {
        halves(Some(self.winner))
    }

    #[inline]
    fn add_details(&self, game: u64, tally: &mut Tally) {
        tally.add_result(game, Some(self.winner));
        for side in Side::BOTH {
            tally.sides[side]
                .accuracy
                .add(self.hits[side].into(), self.shots[side].into());
        }
        tally.sides[self.first].games_opening += 1;
        tally.sides[self.first].wins_opening += u64::from(self.winner == self.first);
        // A win by forfeit says nothing of how many shots a win takes.
        if self.forfeit.is_none() {
            tally.sides[self.winner]
                .shots_to_win
                .add(self.shots[self.winner].into());
        }
        add_forfeit(self.forfeit.as_deref(), game, tally);
    }
}

struct SideTotals {
    shots: u32,
    hits: u32,
    heat_failures: u32,
}

impl SideTotals {
    fn of(side: &SideRecord) -> SideTotals {
        let weapons = || side.units.iter().flat_map(|unit| &unit.weapons);
        let total = |count: fn(&WeaponRecord) -> u32| weapons().map(count).sum();
        let failures = |unit: &UnitRecord| {
            let kinds = [
                unit.shutdowns,
                unit.heat_ammo_explosions,
                unit.heat_pilot_hits,
            ];
            kinds.map(u32::from)
        };
        SideTotals {
            shots: total(|weapon| weapon.shots),
            hits: total(|weapon| weapon.hits),
            heat_failures: side.units.iter().flat_map(failures).sum(),
        }
    }
}

impl Outcome for mech::Record {
    const COLUMNS: &'static [&'static str] = &[
        "winner",
        "shots_a",
        "hits_a",
        "shots_b",
        "hits_b",
        "turns",
        "heat_failures_a",
        "heat_failures_b",
    ];

    fn fields(&self) -> Fields {
        let BySide { a, b } = BySide::from_fn(|side| SideTotals::of(&self.sides[side]));
        let winner = Field::Word(self.winner.map_or("draw", Side::letter));
        let counts = [
            a.shots,
            a.hits,
            b.shots,
            b.hits,
            self.length(),
            a.heat_failures,
            b.heat_failures,
        ];
        [winner].into_iter().chain(counts.map(count)).collect()
    }

    fn length(&self) -> u32 {
        self.turns.into()
    }

    fn doubled_figure(&self) -> u32 {
        halves(self.winner)
    }

    fn add_details(&self, game: u64, tally: &mut Tally) {
        tally.add_result(game, self.winner);
        tally.timeouts += u64::from(self.timeout);
        for side in Side::BOTH {
            let (record, tally) = (&self.sides[side], &mut tally.sides[side]);
            let totals = SideTotals::of(record);
            tally.accuracy.add(totals.hits, totals.shots);
            tally.force.add(record, totals.heat_failures);
            if self.winner == Some(side) {
                tally.shots_to_win.add(totals.shots);
            }
        }
    }
}
