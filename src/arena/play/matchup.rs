//! One matchup of any game, played in batches or one game at a time with its events.
//!
//! The runner calls through [`Matchup`] once for a range of games. Within the range the loop is
//! compiled for the game's own types.

use std::any::Any;
use std::ops::Range;

use serde::Serialize;

use super::outcome::{Field, Fields, Outcome};
use crate::arena::tally::{Merge, Tally};
use crate::base::game::{Game, Unobserved};
use crate::base::problem::Problem;
use crate::base::rng::Seed;

/// Seeds go to a game in slices that stay in the fastest cache.
const SLICE: u64 = 2048;

/// Appends the row of one game, given its matchup's index, its number and its seed.
pub type RowWriter = fn(&mut Vec<u8>, usize, u64, Seed, &[Field]);

/// How to write the rows of `games.csv`.
#[derive(Clone, Copy)]
pub struct RowFormat {
    pub write: RowWriter,
    /// How many of a game's fields the file has: one begun by an earlier release may have fewer.
    pub fields: usize,
}

/// What a batch keeps of each game beyond the tally.
pub enum PerGame<'a> {
    Nothing,
    /// With the matchup's index.
    Rows(RowFormat, usize, &'a mut Vec<u8>),
    /// Twice its part in side `a`'s main figure.
    Figures(&'a mut Vec<u32>),
}

/// A [`Game`] whose type the runner need not know.
pub trait Matchup: Send + Sync {
    /// Plays the games with these numbers.
    fn tally(&self, run_seed: Seed, games: Range<u64>, kept: PerGame) -> Result<Tally, Problem>;

    /// Plays the series with these numbers, each of `length` games.
    fn tally_series(
        &self,
        run_seed: Seed,
        series: Range<u64>,
        length: u64,
        kept: PerGame,
    ) -> Result<Tally, Problem>;

    fn replay(&self, seed: Seed) -> Result<Replay, Problem>;

    /// The game with this number, after those that came before it in its series.
    fn replay_in_series(&self, run_seed: Seed, game: u64, length: u64) -> Result<Replay, Problem>;
}

/// One game, told in full.
pub struct Replay {
    events: Box<dyn Events>,
    pub columns: &'static [&'static str],
    pub fields: Fields,
    pub digest: u32,
    pub is_forfeit: bool,
}

trait Events: Any {
    fn json_lines(&self) -> String;
}

impl<E: Serialize + 'static> Events for Vec<E> {
    fn json_lines(&self) -> String {
        let line = |event| serde_json::to_string(event).expect("events are plain data") + "\n";
        self.iter().map(line).collect()
    }
}

impl Replay {
    /// The events, for the game that knows their type.
    pub fn events<E: 'static>(&self) -> &[E] {
        let events = (&*self.events as &dyn Any).downcast_ref::<Vec<E>>();
        events.expect("a game reads its own replays")
    }

    /// One JSON object for each event.
    pub fn json_lines(&self) -> String {
        self.events.json_lines()
    }

    fn new<E: Serialize + 'static, R: Outcome>(events: Vec<E>, record: &R) -> Replay {
        let mut tally = Tally::default();
        record.add_details(0, &mut tally);
        Replay {
            events: Box::new(events),
            columns: R::COLUMNS,
            fields: record.fields(),
            digest: record.digest(),
            is_forfeit: !tally.forfeited.0.is_empty(),
        }
    }
}

impl PerGame<'_> {
    #[inline(always)]
    fn keep(&mut self, record: &impl Outcome, number: u64, seed: Seed) {
        match self {
            PerGame::Nothing => {}
            PerGame::Rows(format, matchup, rows) => {
                let fields = &record.fields()[..format.fields];
                (format.write)(rows, *matchup, number, seed, fields);
            }
            PerGame::Figures(figures) => figures.push(record.doubled_figure()),
        }
    }
}

impl<G: Game<Record: Outcome, Event: Serialize + 'static>> Matchup for G {
    fn tally(
        &self,
        run_seed: Seed,
        games: Range<u64>,
        mut kept: PerGame,
    ) -> Result<Tally, Problem> {
        let mut tally = Tally::default();
        let mut seeds = Vec::new();
        for start in games.clone().step_by(SLICE as usize) {
            let slice = start..games.end.min(start + SLICE);
            seeds.clear();
            seeds.extend(slice.map(|number| run_seed.of_game(number)));
            let mut number = start;
            self.play_each(&seeds, |record| {
                record.add_to(number, &mut tally);
                if !matches!(kept, PerGame::Nothing) {
                    kept.keep(record, number, seeds[(number - start) as usize]);
                }
                number += 1;
            })?;
        }
        Ok(tally)
    }

    fn tally_series(
        &self,
        run_seed: Seed,
        series: Range<u64>,
        length: u64,
        mut kept: PerGame,
    ) -> Result<Tally, Problem> {
        let mut total = Tally::default();
        for series in series {
            let (mut tally, mut number) = (Tally::default(), series * length);
            let seeds = seeds(run_seed, number..number + length);
            self.play_series(&seeds, length, &mut Unobserved, |record| {
                record.add_to(number, &mut tally);
                kept.keep(record, number, run_seed.of_game(number));
                number += 1;
            })?;
            total.merge(&tally.into_series(series));
        }
        Ok(total)
    }

    fn replay(&self, seed: Seed) -> Result<Replay, Problem> {
        let mut events = Vec::new();
        let record = self.play(seed, &mut events)?;
        Ok(Replay::new(events, &record))
    }

    fn replay_in_series(&self, run_seed: Seed, game: u64, length: u64) -> Result<Replay, Problem> {
        let (mut events, mut last) = (Vec::new(), None);
        let seeds = seeds(run_seed, game - game % length..game + 1);
        self.play_series(&seeds, length, &mut events, |record| {
            last = Some(Replay::new(Vec::<G::Event>::new(), record));
        })?;
        Ok(Replay {
            events: Box::new(events),
            ..last.expect("each seed gives a record")
        })
    }
}

fn seeds(run_seed: Seed, games: Range<u64>) -> Vec<Seed> {
    games.map(|number| run_seed.of_game(number)).collect()
}
