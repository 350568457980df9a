//! Tests of whole games, and their tools.

mod audit;
mod fast_paths;
mod figures;
mod further_rules;
mod golden;
mod inference;
mod learning;
mod pinned;
mod placements;
mod positions;
mod shooters;
mod state;

use super::*;
use crate::base::game::{BySide, Game};
use crate::base::rng::{Random, Seed, Stream};
use crate::naval::board::{Bitboard, LARGE};
use crate::naval::game::{Deduction, HiddenFleet, Knowledge};

fn preset(name: &str) -> Rules {
    Rules::new(Settings::preset(name).unwrap()).unwrap()
}

fn settings(size: (u8, u8), fleet: &[u8], touching: bool, sunk: Sunk) -> Settings {
    Settings {
        width: size.0,
        height: size.1,
        fleet: fleet.to_vec(),
        touching,
        extra_shot: false,
        sunk,
        salvo: None,
    }
}

fn rules(size: (u8, u8), fleet: &[u8], touching: bool, sunk: Sunk) -> Rules {
    Rules::new(settings(size, fleet, touching, sunk)).unwrap()
}

fn ai(spec: &str, rules: &Rules) -> Ai {
    Ai::new(&AIS.parse(spec).unwrap(), rules).unwrap()
}

fn placement(spec: &str, rules: &Rules) -> Placement {
    Placement::new(&PLACEMENTS.parse(spec).unwrap(), rules).unwrap()
}

fn solo(rules: &Rules, shooter: &str, placer: &str) -> Solo {
    Solo::new(rules, ai(shooter, rules), placement(placer, rules))
}

/// Each player is an AI and a placement.
fn duel(rules: &Rules, a: [&str; 2], b: [&str; 2]) -> Duel {
    let [a, b] = [a, b].map(|[shooter, placer]| Player {
        ai: ai(shooter, rules),
        placement: placement(placer, rules),
    });
    Duel::new(rules, BySide { a, b })
}

fn seeds(run: u64, games: u64) -> Vec<Seed> {
    (0..games).map(|game| Seed(run).of_game(game)).collect()
}

fn records<G: Game<Record: Clone>>(game: &G, seeds: &[Seed]) -> Vec<G::Record> {
    let mut records = Vec::new();
    (game.play_each(seeds, |record| records.push(record.clone()))).unwrap();
    records
}

fn events(game: &impl Game<Event = Event>, seed: Seed) -> Vec<Event> {
    let mut events = Vec::new();
    game.play(seed, &mut events).unwrap();
    events
}

/// The mean shots, and its standard error.
fn mean_shots(game: &Solo, games: u64) -> (f64, f64) {
    let records = records(game, &seeds(20, games));
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        records.iter().map(|it| value(it.shots.into())).sum::<f64>() / games as f64
    };
    let mean = mean_of(&|shots| shots);
    (
        mean,
        (mean_of(&|shots| (shots - mean).powi(2)) / games as f64).sqrt(),
    )
}

fn cell(text: &str) -> Cell {
    text.parse().unwrap()
}

fn layout(text: &str, rules: &Rules) -> Layout {
    Layout::new(read_ships(text).unwrap(), rules).unwrap()
}

/// What a shooter knows after these shots at this fleet.
fn knowledge_after(
    rules: &Rules,
    fleet: &str,
    shots: &str,
    deduction: Deduction,
) -> Knowledge<LARGE> {
    let mut known = Knowledge::new(rules, deduction);
    let mut fleet = hidden::<LARGE>(&layout(fleet, rules), rules);
    for shot in shots.split_whitespace() {
        known.record(fleet.answer(cell(shot), rules));
    }
    known
}

fn hidden<const N: usize>(layout: &Layout, rules: &Rules) -> HiddenFleet<N> {
    HiddenFleet::new(layout.ships(), rules).unwrap()
}

fn names<const N: usize>(cells: Bitboard<N>) -> String {
    let mut cells: Vec<Cell> = cells.cells().collect();
    cells.sort();
    cells
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

fn random_stream(seed: u64) -> Random {
    Seed(seed).stream(Stream::Dice)
}

fn any<'a>(of: &[&'a str], random: &mut Random) -> &'a str {
    of[random.below(of.len() as u32) as usize]
}

/// Any board up to this size, with any mix of rules and a fleet that fits.
fn any_rules(max_side: u32, random: &mut Random) -> Rules {
    loop {
        let (width, height) = (1 + random.below(max_side), 1 + random.below(max_side));
        let longest = 1 + random.below(width.max(height));
        let ships = 1 + random.below((width * height / (longest + 3)).clamp(1, 17));
        let settings = Settings {
            width: width as u8,
            height: height as u8,
            fleet: (0..ships)
                .map(|_| 1 + random.below(longest) as u8)
                .collect(),
            touching: random.chance(0.5),
            extra_shot: random.chance(0.5),
            sunk: [Sunk::Cells, Sunk::Length][random.below(2) as usize],
            salvo: None,
        };
        if let Ok(rules) = Rules::new(settings) {
            return rules;
        }
    }
}

/// These rules with salvos of so many shots, or with 0 of one for each ship.
fn with_salvo(rules: &Rules, shots: u16) -> Rules {
    let salvo = Some(std::num::NonZeroU16::new(shots).map_or(Salvo::Ships, Salvo::Shots));
    Rules::new(Settings {
        salvo,
        ..rules.settings().clone()
    })
    .unwrap()
}

fn unannounced(rules: &Rules) -> Rules {
    Rules::new(Settings {
        sunk: Sunk::None,
        ..rules.settings().clone()
    })
    .unwrap()
}

/// Any built-in placement that these rules allow.
fn any_placement(rules: &Rules, random: &mut Random) -> &'static str {
    let all = [
        "random",
        "random",
        "uniform",
        "edge",
        "centre",
        "spread",
        "cluster:strength=10",
        "perelman",
        "adaptive",
    ];
    let name = any(&all, random);
    // `uniform` may take a second to build its table for a crowded board, or to refuse it.
    let is_crowded = rules.ship_cell_count() * 6 > rules.cell_count();
    if name == "uniform" && is_crowded {
        "random"
    } else {
        name
    }
}

/// Every spot of a ship of this length, the slow way.
fn all_spots(rules: &Rules, length: u8) -> Vec<Ship> {
    let cells: Vec<Cell> = rules.board::<LARGE>().cells().collect();
    let ends = cells.iter().flat_map(|&one| {
        cells
            .iter()
            .filter(move |&&other| one <= other)
            .map(move |&other| (one, other))
    });
    let ships = ends.filter_map(|(one, other)| Ship::between(one, other));
    ships.filter(|ship| ship.length() == length).collect()
}

/// Every layout, with equal ships interchangeable, the slow way.
fn all_layouts(rules: &Rules) -> Vec<Vec<Ship>> {
    let mut layouts = vec![Vec::<Ship>::new()];
    for &length in rules.fleet() {
        let (spots, mut longer) = (all_spots(rules, length), Vec::new());
        for ships in &layouts {
            for &ship in &spots {
                let is_in_order = ships
                    .last()
                    .is_none_or(|&last| last.length() > length || last < ship);
                if is_in_order && ships.iter().all(|&other| are_apart(ship, other, rules)) {
                    longer.push([&ships[..], &[ship]].concat());
                }
            }
        }
        layouts = longer;
    }
    layouts
}

/// What a fleet would have answered to the last of these shots.
fn answer(ships: &[Ship], shots: &[Cell], rules: &Rules) -> (bool, Option<u8>, Option<Ship>) {
    let ship = ships
        .iter()
        .find(|ship| ship.cells().any(|cell| Some(&cell) == shots.last()));
    let is_sunk = |ship: &Ship| ship.cells().all(|cell| shots.contains(&cell));
    let sunk = ship
        .copied()
        .filter(|it| is_sunk(it) && rules.settings().sunk != Sunk::None);
    let shown = sunk.filter(|_| rules.settings().sunk == Sunk::Cells);
    (ship.is_some(), sunk.map(Ship::length), shown)
}

fn share_on(layouts: &[Vec<Ship>], cell: Cell) -> f64 {
    let holds = |ships: &&Vec<Ship>| ships.iter().any(|ship| ship.cells().any(|it| it == cell));
    layouts.iter().filter(holds).count() as f64 / layouts.len() as f64
}

fn steps_between(one: Cell, other: Cell) -> u8 {
    (one.column().abs_diff(other.column())).max(one.row().abs_diff(other.row()))
}

fn are_apart(one: Ship, other: Ship, rules: &Rules) -> bool {
    let least = if rules.touching() { 1 } else { 2 };
    one.cells().all(|cell| {
        other
            .cells()
            .all(|other| steps_between(cell, other) >= least)
    })
}
