//! How a finished Battleship game enters the statistics.

use crate::arena::tally::{Histogram, Tally, halves};
use crate::arena::{Field, Fields, Outcome};
use crate::base::game::Side;
use crate::naval::{DuelRecord, Forfeit, SoloRecord};

/// The turns that solo games took, where the rules have salvos.
pub type Salvos = Histogram;

#[inline]
fn add_forfeit(forfeit: Option<&Forfeit>, game: u64, tally: &mut Tally) {
    if let Some(Forfeit {
        side,
        reason,
        moves,
    }) = forfeit
    {
        tally.add_forfeit(game, *side, reason, moves);
    }
}

impl Outcome for SoloRecord {
    const COLUMNS: &'static [&'static str] = &["shots", "hits"];
    const DIGESTED_COLUMNS: usize = 2;

    fn fields(&self) -> Fields {
        Fields::from_iter([Field::count(self.shots), Field::count(self.hits)])
    }

    #[inline]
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
        if self.salvos > 0 {
            tally
                .sides
                .a
                .details
                .get_mut::<Salvos>()
                .add(self.salvos.into());
        }
        add_forfeit(self.forfeit.as_deref(), game, tally);
    }
}

impl Outcome for DuelRecord {
    const COLUMNS: &'static [&'static str] =
        &["winner", "shots_a", "hits_a", "shots_b", "hits_b", "first"];
    const DIGESTED_COLUMNS: usize = 6;

    fn fields(&self) -> Fields {
        Fields::from_iter([
            Field::Word(self.winner.letter()),
            Field::count(self.shots.a),
            Field::count(self.hits.a),
            Field::count(self.shots.b),
            Field::count(self.hits.b),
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
