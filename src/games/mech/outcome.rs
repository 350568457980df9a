//! How a finished BattleTech game enters the statistics.

use super::tally::ForceTally;
use crate::arena::tally::{Tally, halves};
use crate::arena::{Field, Fields, Outcome};
use crate::base::game::{BySide, Side};
use crate::mech::{self, SideRecord, UnitRecord, WeaponRecord};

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
    const DIGESTED_COLUMNS: usize = 8;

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
        [winner]
            .into_iter()
            .chain(counts.map(Field::count))
            .collect()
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
            tally
                .details
                .get_mut::<ForceTally>()
                .add(record, totals.heat_failures);
            // A win by forfeit says nothing of how many shots a win takes.
            if self.winner == Some(side) && self.forfeit.is_none() {
                tally.shots_to_win.add(totals.shots);
            }
        }
        if let Some(forfeit) = &self.forfeit {
            tally.add_forfeit(game, forfeit.side, &forfeit.reason, &forfeit.answers);
        }
    }
}
