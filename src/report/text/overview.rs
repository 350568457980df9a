//! A run at a glance, for the terminal and for the report alike: its size and its tables.

use super::figures::{elo, mean, percent, share};
use super::grid::Grid;
use crate::arena::plan::Schedule;
use crate::arena::{Run, Standing};
use crate::base::game::Side;
use crate::base::text::{counted, thousands};
use crate::report::csv::Seat;
use crate::report::results::Results;

/// How many games were played, and from which seed.
pub fn size(run: &Results) -> String {
    let matchups = counted(run.tallies.len() as u64, "matchup");
    let games = match same_games(run) {
        Some(games) => format!("of {}", counted(games, "game")),
        None => format!("with {} in all", counted(run.games_played(), "game")),
    };
    let against = match run.plan.schedule {
        Schedule::Opponents(count) => Some(format!(", {count} for each player")),
        _ => sole_opponent(run).map(|name| format!(" against {name}")),
    };
    let (against, seed) = (against.unwrap_or_default(), run.plan.seed);
    let series = run
        .plan
        .series
        .map(|length| format!(" in series of {length}"));
    let series = series.unwrap_or_default();
    let fresh = if run.plan.fresh_seeds {
        " (fresh for each)"
    } else {
        ""
    };
    format!("{matchups} {games}{series}{against}, seed {seed}{fresh}; ± is the 95% interval")
}

/// The player whom all of several matchups are against, if there is one.
pub fn sole_opponent(run: &Results) -> Option<&str> {
    let pairings = run.plan.pairings();
    let opponent = pairings.get(1)?.b;
    let is_sole = pairings.iter().all(|pairing| pairing.b == opponent);
    is_sole.then(|| run.name(opponent))
}

fn same_games(run: &Run) -> Option<u64> {
    let first = run.tallies.first()?.games;
    run.tallies
        .iter()
        .all(|tally| tally.games == first)
        .then_some(first)
}

/// A row for each side of each matchup; in a gauntlet or a sweep, for each challenger.
pub fn matchups(run: &Results) -> Grid {
    let is_shown = |seat: &Seat| seat.side == Side::A || !is_gauntlet(run);
    let seats: Vec<Seat> = Seat::all(run).filter(is_shown).collect();
    let numbered = Grid::default().numbers("#", &seats, once(|seat| seat.matchup.to_string()));
    run.game.overview(numbered, run, &seats)
}

fn is_gauntlet(run: &Run) -> bool {
    let schedule = run.plan.schedule;
    !schedule.is_tournament() && schedule != Schedule::Pairs && run.tallies.len() > 1
}

/// A cell that is the same for both sides, and so is shown in the first one's row only.
pub fn once(cell: impl Fn(&Seat) -> String) -> impl Fn(&Seat) -> String {
    move |seat| {
        if seat.side == Side::A {
            cell(seat)
        } else {
            String::new()
        }
    }
}

pub fn player_column(grid: Grid, run: &Results, seats: &[Seat]) -> Grid {
    grid.words("player", seats, |seat| run.name(seat.index()).to_owned())
}

/// Only where the matchups differ in their number of games.
pub fn games_column(grid: Grid, run: &Results, seats: &[Seat]) -> Grid {
    if same_games(run).is_some() {
        return grid;
    }
    grid.numbers("games", seats, once(|seat| thousands(seat.tally.games)))
}

/// The opponent and the games, where they need saying, and the share of games won.
pub fn win_columns(mut grid: Grid, run: &Results, seats: &[Seat]) -> Grid {
    if is_gauntlet(run) && sole_opponent(run).is_none() {
        grid = grid.words("against", seats, |seat| run.name(seat.pairing.b).to_owned());
    }
    games_column(grid, run, seats).numbers("wins", seats, |seat| {
        percent(seat.tally.win_rate(seat.side))
    })
}

pub fn accuracy_column(grid: Grid, seats: &[Seat]) -> Grid {
    grid.numbers("accuracy", seats, |seat| {
        percent(seat.tally.accuracy(seat.side))
    })
}

/// The shots that a win took, and the accuracy.
pub fn shot_columns(grid: Grid, seats: &[Seat]) -> Grid {
    let to_win = |seat: &Seat| mean(seat.tally.mean_shots_to_win(seat.side));
    accuracy_column(grid.numbers("shots to win", seats, to_win), seats)
}

pub fn ratings(run: &Results) -> Grid {
    let ranked: Vec<(usize, &Standing)> = (1..).zip(&run.standings).collect();
    let grid = Grid::default()
        .numbers("rank", &ranked, |row| row.0.to_string())
        .words("player", &ranked, |row| run.name(row.1.player).to_owned())
        .numbers("Elo", &ranked, |row| elo(row.1.elo))
        .numbers("score", &ranked, |row| share(Some(row.1.score)));
    run.game.rating_columns(grid, run)
}
