//! A position as a list of answered shots, and all the layouts that would have given those answers.
//!
//! Each answer only rules spots out or demands a ship on a cell. So the layouts that fit are the
//! ways to cover the hits with the fleet, each ship on a spot that agrees with every answer.

mod counting;
mod grading;
mod puzzle;
mod sampling;

pub(crate) use self::grading::{Grade, GradedShot};
use self::puzzle::Puzzle;
use crate::base::problem::Problem;
use crate::naval::board::{Bitboard, Cell, Heading, LARGE, SMALL, Ship};
use crate::naval::game::{Shot, ShotResult, View};
use crate::naval::rules::Rules;

#[derive(Clone)]
pub(crate) struct Position {
    rules: Rules,
    shots: Vec<Shot>,
}

/// How much work is spent on counting before the layouts are sampled instead.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    /// A fraction of a second, for each of many positions.
    Quick,
    /// Some seconds, and some hundreds of megabytes.
    Thorough,
}

/// Where the ships may be, if every layout that fits is as likely as any other.
pub(crate) struct Chances {
    /// With equal ships interchangeable.
    pub layouts: f64,
    /// How far a chance may be off, if the layouts were sampled.
    pub margin: Option<f64>,
    /// Each open cell with its chance of holding a ship, likeliest first.
    pub cells: Vec<(Cell, f64)>,
}

pub(crate) enum Verdict {
    Possible(Chances),
    /// No layout fits the shots up to the one with this index.
    Impossible(usize),
    /// The layouts are too many to count, and too crowded to sample.
    Unknown,
}

/// Calls a generic function with the puzzle of a position's first so many shots.
macro_rules! with_puzzle {
    ($position:expr, $shots:expr, $puzzle:ident => $body:expr) => {{
        let (rules, shots) = (&$position.rules, &$position.shots[..$shots]);
        if rules.is_small() {
            let $puzzle = Puzzle::<SMALL>::new(rules, shots);
            $body
        } else {
            let $puzzle = Puzzle::<LARGE>::new(rules, shots);
            $body
        }
    }};
}

impl Position {
    pub fn new(rules: &Rules) -> Position {
        Position {
            rules: rules.clone(),
            shots: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Adds the shooter's last turn, unless it has it already.
    pub fn catch_up(&mut self, view: &View<'_>) {
        if self.shots.last().copied() != view.last_shot() {
            self.shots.extend(view.last_turn());
        }
    }

    /// Adds a shot as a user tells it. A sinking's length or ship is filled in where it follows.
    pub fn add(
        &mut self,
        cell: Cell,
        result: ShotResult,
        length: Option<u8>,
        ship: Option<Ship>,
    ) -> Result<(), Problem> {
        let (width, height) = (self.rules.width(), self.rules.height());
        let length = length.or(ship.map(Ship::length));
        let fault = if !self.rules.holds(cell) {
            format!("{cell} is off the {width}x{height} board")
        } else if self.shots.iter().any(|it| it.cell == cell) {
            format!("{cell} is shot twice")
        } else if result != ShotResult::Sunk {
            self.shots.push(Shot::plain(cell, result));
            return Ok(());
        } else if !self.rules.announces_sinkings() {
            "these rules announce no sinking: write it as a `hit`".to_owned()
        } else if let Some(ship) =
            ship.filter(|it| it.steps_to(cell) > 0 || Some(it.length) != length)
        {
            format!(
                "{ship} is not a ship of length {} through {cell}",
                length.unwrap_or(0)
            )
        } else {
            let run = (!self.rules.touching()).then(|| self.run_through(cell));
            match length.or(run.map(Ship::length)) {
                None => "where ships may touch, a sinking needs its length, as in `sunk B6 2`"
                    .to_owned(),
                Some(length) if !self.rules.fleet().contains(&length) => {
                    format!("the fleet has no ship of length {length}")
                }
                sunk_length => {
                    let sunk_ship = ship.or(run.filter(|it| Some(it.length) == sunk_length));
                    self.shots.push(Shot {
                        sunk_length,
                        sunk_ship,
                        ..Shot::plain(cell, result)
                    });
                    return Ok(());
                }
            }
        };
        Err(Problem::new(fault))
    }

    /// The longest straight run of hits that a hit on `cell` makes.
    fn run_through(&self, cell: Cell) -> Ship {
        let hits = self.hits();
        let along = |heading| {
            let (mut run, mut before) = (Bitboard::of_cell(cell), Bitboard::EMPTY);
            while run != before {
                before = run;
                run |= run.beside(heading) & hits;
            }
            Ship {
                bow: run.cells().min().unwrap_or(cell),
                heading,
                length: run.len() as u8,
            }
        };
        let [across, down] = Heading::BOTH.map(along);
        if down.length > across.length {
            down
        } else {
            across
        }
    }

    fn hits(&self) -> Bitboard<LARGE> {
        let hits = self.shots.iter().filter(|it| it.result != ShotResult::Miss);
        hits.fold(Bitboard::EMPTY, |cells, it| {
            cells | Bitboard::of_cell(it.cell)
        })
    }

    /// Whether every cell of the fleet has been hit.
    pub fn is_over(&self) -> bool {
        self.hits().len() == u32::from(self.rules.ship_cell_count())
    }

    /// The ships that were hit on every cell, in one of the layouts that fit.
    pub fn wrecks(&self) -> Vec<Ship> {
        let found = with_puzzle!(self, self.shots.len(), puzzle => puzzle.any_layout());
        let (mut ships, hits) = (found.flatten().unwrap_or_default(), self.hits());
        ships.retain(|ship| ship.cells().all(|cell| hits.contains(cell)));
        ships
    }

    /// As it stood after so many shots.
    pub fn analyse(&self, shots: usize, effort: Effort) -> Verdict {
        let is_impossible =
            |shots: usize| with_puzzle!(self, shots, puzzle => puzzle.is_impossible(effort));
        if is_impossible(shots) {
            let counts: Vec<usize> = (1..shots).collect();
            return Verdict::Impossible(counts.partition_point(|&it| !is_impossible(it)));
        }
        let chances = with_puzzle!(self, shots, puzzle => puzzle.chances(effort));
        chances.map_or(Verdict::Unknown, Verdict::Possible)
    }
}

/// The estimate for a small board, even where it could be counted.
#[cfg(test)]
pub(super) fn sampled(position: &Position) -> Chances {
    let puzzle = Puzzle::<SMALL>::new(&position.rules, &position.shots);
    puzzle.chances_from(puzzle.sample(Effort::Quick)).unwrap()
}

impl Chances {
    /// Chances that differ by less than this share are equal but for rounding.
    const TIE: f64 = 1e-9;

    pub fn is_exact(&self) -> bool {
        self.margin.is_none()
    }

    /// From 1. Cells of equal chance share the best rank among them.
    pub fn rank(&self, chance: f64) -> usize {
        1 + self
            .cells
            .partition_point(|it| it.1 > chance * (1.0 + Chances::TIE))
    }

    /// 0 for a cell that is not open.
    pub fn of(&self, cell: Cell) -> f64 {
        self.cells
            .iter()
            .find(|it| it.0 == cell)
            .map_or(0.0, |it| it.1)
    }
}
