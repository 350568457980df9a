//! Plays one game of a stored run again, and checks that it is still the stored game.

use std::path::Path;

use super::games_csv;
use super::output::GAMES_CSV;
use super::run_json::Stored;
use crate::arena::plan::{MAX_GAMES, Plan};
use crate::arena::tally::{Forfeited, Forfeits};
use crate::arena::{ExternalPlayers, Matchup, Replay};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::rng::Seed;

/// A larger `games.csv` takes seconds to search, so it is read only where nothing else can tell.
const MAX_BYTES_SEARCHED: u64 = 64 << 20;
const CORRECTED: &str = "a rule has been corrected";

/// One game of a plan.
#[derive(Clone, Copy)]
pub struct GameId {
    /// From 1.
    pub matchup: usize,
    /// Unknown if the seed is not one of the run's.
    pub number: Option<u64>,
    pub seed: Seed,
}

impl GameId {
    pub fn new(plan: &Plan, matchup: usize, seed: Seed) -> Result<GameId, Problem> {
        let number = seed_of_matchup(plan, matchup)?.game_of(seed);
        let number = number.filter(|&game| game <= MAX_GAMES);
        Ok(GameId {
            matchup,
            number,
            seed,
        })
    }

    /// The game with this number in its matchup.
    pub fn numbered(plan: &Plan, matchup: usize, number: u64) -> Result<GameId, Problem> {
        GameId::new(
            plan,
            matchup,
            seed_of_matchup(plan, matchup)?.of_game(number),
        )
    }

    /// Plays it, after the earlier games of its series if it has one.
    pub fn replay(self, plan: &Plan, matchup: &dyn Matchup) -> Result<Replay, Problem> {
        match plan.series.zip(self.number) {
            Some((length, number)) => {
                matchup.replay_in_series(plan.seed_of(self.pairing(plan)), number, length)
            }
            None => matchup.replay(self.seed),
        }
    }

    pub fn pairing(self, plan: &Plan) -> BySide<usize> {
        plan.pairings()[self.matchup - 1]
    }
}

fn seed_of_matchup(plan: &Plan, matchup: usize) -> Result<Seed, Problem> {
    let pairings = plan.pairings();
    match pairings.get(matchup.wrapping_sub(1)) {
        Some(&pairing) => Ok(plan.seed_of(pairing)),
        None => Err(Problem::new(format!(
            "there is no matchup {matchup}: this run has 1 to {}",
            pairings.len()
        ))),
    }
}

impl Stored {
    /// The game's matchup. A forfeited game needs no external players, since its moves are stored.
    pub fn matchup(
        &self,
        game: GameId,
        external: &ExternalPlayers,
    ) -> Result<Box<dyn Matchup>, Problem> {
        let (plan, pairing) = (&self.run.plan, game.pairing(&self.run.plan));
        plan.matchup(pairing, external).or_else(|problem| {
            let from_moves = |forfeit| plan.setting.forfeited_matchup(plan, pairing, forfeit);
            self.forfeit(game).and_then(from_moves).ok_or(problem)
        })
    }

    /// Refuses a replay that is not the stored game. Gives the reasons to doubt one that may be.
    pub fn check_replay(
        &self,
        folder: &Path,
        game: GameId,
        matchup: &dyn Matchup,
        replay: &Replay,
    ) -> Result<Vec<String>, Problem> {
        let (plan, tally) = (&self.run.plan, &self.run.tallies[game.matchup - 1]);
        let pairing = game.pairing(plan);
        let has_external = Side::BOTH
            .iter()
            .any(|&side| plan.players[pairing[side]].is_external());
        let changed = |number: u64| {
            let cause = if !self.same_rules {
                &format!("; {CORRECTED} since")
            } else if has_external {
                "; a bot may have changed, or may not take all its luck from its seed"
            } else {
                ""
            };
            Err(Problem::new(format!(
                "this replay would not be the stored game: game {number} no longer ends as it did in cannonade {}{cause}",
                self.program_version
            )))
        };
        let mut doubts = Vec::new();
        if !self.same_rules {
            doubts.push(format!(
                "{CORRECTED} since cannonade {} stored this run",
                self.program_version
            ));
        }
        let first = plan.game_numbers().start;
        match game.number.filter(|number| (first..first + tally.games).contains(number)) {
            None => doubts.push("this game is not one of those that the stored run played".to_owned()),
            Some(number) => match self.is_stored_game(folder, game, replay, has_external) {
                Some(true) => return Ok(doubts),
                Some(false) => return changed(number),
                None if has_external => doubts.push(
                    "cannot tell whether this is the stored game: a bot played it, and there is no row for it in games.csv (see `--per-game`)".to_owned(),
                ),
                None => {}
            },
        }
        // If built-in players still play the matchup's first game as stored, they have not changed.
        let again = |number| GameId::numbered(plan, game.matchup, number)?.replay(plan, matchup);
        match tally.notable.first.filter(|_| !has_external) {
            Some(first) if again(first.game)?.digest != first.digest => changed(first.game),
            _ => Ok(doubts),
        }
    }

    /// `None` if nothing was stored of this game itself.
    fn is_stored_game(
        &self,
        folder: &Path,
        game: GameId,
        replay: &Replay,
        has_external: bool,
    ) -> Option<bool> {
        let tally = &self.run.tallies[game.matchup - 1];
        let was_forfeit = self.forfeit(game).is_some();
        if was_forfeit != replay.is_forfeit
            && (was_forfeit || tally.forfeited.0.len() < Forfeits::MAX_LISTED)
        {
            return Some(false);
        }
        if let Some(notable) = tally.notable.all().find(|it| Some(it.game) == game.number) {
            return Some(notable.digest == replay.digest);
        }
        let is_searched = self.run.plan.per_game
            && (has_external || self.notes.games_csv_bytes <= MAX_BYTES_SEARCHED);
        let row = is_searched
            .then(|| games_csv::find_row(&folder.join(GAMES_CSV.name), game.matchup, game.seed));
        let Some(row) = row.flatten() else {
            return was_forfeit.then_some(true);
        };
        let mut fields = replay.columns.iter().zip(&replay.fields);
        Some(fields.all(|(column, field)| {
            row.iter()
                .all(|(name, value)| name != column || *value == field.to_string())
        }))
    }

    fn forfeit(&self, game: GameId) -> Option<&Forfeited> {
        self.run.tallies[game.matchup - 1]
            .forfeited
            .of_game(game.number?)
    }
}
