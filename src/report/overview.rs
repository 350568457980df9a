//! A run at a glance, for the terminal and for the report alike: its size and its tables.

use super::grid::Grid;
use super::tables::Seat;
use super::text::{counted, elo, fixed, mean, percent, share, thousands};
use crate::arena::plan::{Kind, Plan, Player, Schedule};
use crate::arena::stats::Estimate;
use crate::arena::{Run, Standing};
use crate::base::game::Side;

/// How many games were played, and from which seed.
pub fn size(run: &Run) -> String {
    let matchups = counted(run.tallies.len() as u64, "matchup");
    let games = match same_games(run) {
        Some(games) => format!("of {}", counted(games, "game")),
        None => format!("with {} in all", counted(run.games_played(), "game")),
    };
    let against = sole_opponent(&run.plan).map(|name| format!(" against {name}"));
    let (against, seed) = (against.unwrap_or_default(), run.plan.seed);
    format!("{matchups} {games}{against}, seed {seed}; ± is the 95% interval")
}

/// The player whom all of several matchups are against, if there is one.
pub fn sole_opponent(plan: &Plan) -> Option<&str> {
    let pairings = plan.pairings();
    let opponent = pairings.get(1)?.b;
    let is_sole = pairings.iter().all(|pairing| pairing.b == opponent);
    is_sole.then(|| plan.players[opponent].name.as_str())
}

fn same_games(run: &Run) -> Option<u64> {
    let first = run.tallies.first()?.games;
    run.tallies
        .iter()
        .all(|tally| tally.games == first)
        .then_some(first)
}

/// A row for each side of each matchup; in a gauntlet or a sweep, for each challenger.
pub fn matchups(run: &Run) -> Grid {
    let is_gauntlet = run.plan.schedule != Schedule::RoundRobin && run.tallies.len() > 1;
    let seats: Vec<Seat> = Seat::all(run)
        .filter(|seat| seat.side == Side::A || !is_gauntlet)
        .collect();
    let once = |cell: &'static dyn Fn(&Seat) -> String| {
        move |seat: &Seat| {
            if seat.side == Side::A {
                cell(seat)
            } else {
                String::new()
            }
        }
    };
    let unless = |hidden: bool, text: String| if hidden { String::new() } else { text };
    let is_even = same_games(run).is_some();
    let games = |seat: &Seat| unless(is_even || seat.side == Side::B, thousands(seat.tally.games));
    let accuracy = |seat: &Seat| percent(seat.tally.sides[seat.side].accuracy.estimate());
    let to_win = |seat: &Seat| mean(seat.tally.sides[seat.side].shots_to_win.mean());
    let grid = Grid::default().numbers("#", &seats, once(&|seat| seat.matchup.to_string()));
    if run.plan.kind() == Kind::Solo {
        return solo_columns(grid, &seats, games).numbers("accuracy", &seats, accuracy);
    }
    let tactic = |seat: &Seat| seat.player().strategy.label.clone();
    // The name of a variant already tells what sets its tactic apart.
    let needs_tactic = |seat: &Seat| {
        let Player { name, swept, .. } = seat.player();
        let stands_out = seats.len() <= 2 || tactic(seat) != tactic(&seats[0]);
        stands_out && swept.is_empty() && !name.contains(&tactic(seat))
    };
    let shows_tactics = run.plan.kind() == Kind::Mech && seats.iter().any(needs_tactic);
    let one_opponent = sole_opponent(&run.plan).is_some();
    let grid = grid
        .words("player", &seats, |seat| seat.player().name.clone())
        .words("tactic", &seats, |seat| {
            unless(!shows_tactics, tactic(seat))
        })
        .words("against", &seats, |seat| {
            unless(!is_gauntlet || one_opponent, seat.opponent().name.clone())
        })
        .numbers("games", &seats, games)
        .numbers("wins", &seats, |seat| {
            percent(seat.tally.win_rate(seat.side))
        });
    if run.plan.kind() == Kind::Duel {
        let opening = |seat: &Seat| {
            let side = &seat.tally.sides[seat.side];
            percent(Estimate::share(side.wins_opening, side.games_opening))
        };
        return grid
            .numbers("when opening", &seats, opening)
            .numbers("shots to win", &seats, to_win)
            .numbers("accuracy", &seats, accuracy);
    }
    let turns = |seat: &Seat| {
        seat.tally
            .lengths
            .mean()
            .map_or("-".to_owned(), |it| fixed(it.value, 1))
    };
    grid.numbers(
        "draws",
        &seats,
        once(&|seat| share(seat.tally.per_game(seat.tally.draws()))),
    )
    .numbers("turns", &seats, |seat| {
        unless(seat.side == Side::B, turns(seat))
    })
    .numbers("shots to win", &seats, to_win)
    .numbers("accuracy", &seats, accuracy)
    .numbers("heat failures", &seats, |seat| {
        percent(seat.tally.heat_failure_rate(seat.side))
    })
}

fn solo_columns(grid: Grid, seats: &[Seat], games: impl Fn(&Seat) -> String) -> Grid {
    let or_dash = |value: Option<u64>| value.map_or("-".to_owned(), |value| value.to_string());
    grid.words("AI", seats, |seat| seat.player().strategy.label.clone())
        .words("placement", seats, |seat| {
            seat.player().placement_label().to_owned()
        })
        .numbers("games", seats, games)
        .numbers("mean shots", seats, |seat| mean(seat.tally.lengths.mean()))
        .numbers("min", seats, |seat| or_dash(seat.tally.lengths.min()))
        .numbers("median", seats, |seat| {
            or_dash(seat.tally.lengths.percentile(50))
        })
        .numbers("max", seats, |seat| or_dash(seat.tally.lengths.max()))
}

pub fn ratings(run: &Run, standings: &[Standing]) -> Grid {
    let ranked: Vec<(usize, &Standing)> = (1..).zip(standings).collect();
    let player = |row: &(usize, &Standing)| &run.plan.players[row.1.player];
    let unless_zero = |number: u32| {
        if number == 0 {
            String::new()
        } else {
            thousands(number.into())
        }
    };
    Grid::default()
        .numbers("rank", &ranked, |row| row.0.to_string())
        .words("player", &ranked, |row| player(row).name.clone())
        .numbers("Elo", &ranked, |row| elo(row.1.elo))
        .numbers("score", &ranked, |row| share(Some(row.1.score)))
        .numbers("tons", &ranked, |row| unless_zero(player(row).tons()))
        .numbers("BV", &ranked, |row| unless_zero(player(row).battle_value()))
}
