//! A run at a glance, for the terminal and for the report alike: its setting and its tables.

use super::tables::Seat;
use super::text::{counted, elo, fixed, mean, percent, share, thousands};
use crate::arena::plan::{Kind, MechSetting, NavalSetting, Plan, Schedule, Setting};
use crate::arena::stats::Estimate;
use crate::arena::tally::Histogram;
use crate::arena::{Run, Standing};
use crate::game::Side;
use crate::mech::{RuleSet, Victory};
use crate::naval::{PRESETS, Settings, Sunk};

/// A table whose cells are ready to print.
#[derive(Default)]
pub struct Grid {
    pub columns: Vec<Column>,
}

pub struct Column {
    pub heading: &'static str,
    pub is_number: bool,
    pub cells: Vec<String>,
}

impl Grid {
    pub fn words<T>(self, heading: &'static str, rows: &[T], cell: impl Fn(&T) -> String) -> Grid {
        self.with(Column {
            heading,
            is_number: false,
            cells: rows.iter().map(cell).collect(),
        })
    }

    pub fn numbers<T>(
        self,
        heading: &'static str,
        rows: &[T],
        cell: impl Fn(&T) -> String,
    ) -> Grid {
        self.with(Column {
            heading,
            is_number: true,
            cells: rows.iter().map(cell).collect(),
        })
    }

    /// A column with nothing in it is left out.
    fn with(mut self, column: Column) -> Grid {
        if column.cells.iter().any(|cell| !cell.is_empty()) {
            self.columns.push(column);
        }
        self
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }
}

/// The game and its rules, in one line.
pub fn setting(plan: &Plan) -> String {
    match &plan.setting {
        Setting::Naval(NavalSetting { rules, .. }) => {
            let mode = if plan.kind() == Kind::Solo {
                "solo"
            } else {
                "duels"
            };
            format!("Battleship {mode}, {}", naval_rules(rules))
        }
        Setting::Mech(MechSetting {
            rules,
            map_name,
            maps,
        }) => {
            let set = match rules.set {
                RuleSet::Primer => "primer",
                RuleSet::Standard => "standard",
            };
            let until = match rules.victory {
                Victory::Destroyed => "destroyed",
                Victory::Crippled => "crippled",
            };
            let size = maps
                .first()
                .map(|map| format!("{}x{}", map.width(), map.height()));
            let pool = if maps.len() > 1 {
                format!("{} of ", maps.len())
            } else {
                String::new()
            };
            format!(
                "BattleTech, {set} rules, map {map_name} ({pool}{}), until a side is {until} or {}",
                size.unwrap_or_default(),
                counted(rules.max_turns.into(), "turn")
            )
        }
    }
}

pub fn naval_rules(rules: &Settings) -> String {
    let is_preset =
        |preset: &&(&str, &str)| Settings::preset(preset.0).is_ok_and(|it| it == *rules);
    let name = PRESETS
        .iter()
        .find(is_preset)
        .map_or("house", |preset| preset.0);
    let fleet: Vec<String> = rules.fleet.iter().map(u8::to_string).collect();
    format!(
        "{name} rules ({}x{}, ships {}, {}, {}, {})",
        rules.width,
        rules.height,
        fleet.join(" "),
        if rules.touching {
            "may touch"
        } else {
            "no touching"
        },
        if rules.extra_shot {
            "a hit shoots again"
        } else {
            "one shot a turn"
        },
        if rules.sunk == Sunk::Cells {
            "wrecks shown"
        } else {
            "wrecks told by length"
        }
    )
}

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
    let tactics_differ = seats
        .iter()
        .any(|seat| tactic(seat) != tactic(&seats[0]) && !seat.player().name.contains('('))
        || seats.len() <= 2;
    let one_opponent = sole_opponent(&run.plan).is_some();
    let grid = grid
        .words("player", &seats, |seat| seat.player().name.clone())
        .words("tactic", &seats, |seat| {
            unless(
                run.plan.kind() == Kind::Duel || !tactics_differ,
                tactic(seat),
            )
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

/// A histogram in one line of block characters, over `least..=most`.
pub fn sparkline(histogram: &Histogram, least: u64, most: u64) -> String {
    const WIDEST: u64 = 24;
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values_in_a_bin = (most - least + 1).div_ceil(WIDEST);
    let mut bins = vec![0; ((most - least) / values_in_a_bin + 1) as usize];
    for (value, games) in histogram.bars() {
        bins[((value - least) / values_in_a_bin) as usize] += games;
    }
    let tallest = bins.iter().copied().max().unwrap_or(0).max(1);
    // A bin too thin to see at full height stays blank, or every tail would look like a floor.
    let block = |games: &u64| BLOCKS[((games * 8 + tallest * 9 / 10) / tallest) as usize];
    bins.iter().map(block).collect()
}
