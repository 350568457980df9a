//! One side's shots at the other's fleet: the plain code that defines the game.

use super::ai::{Ai, Gunner};
use super::bitboard::Bitboard;
use super::cell::{Cell, MOST_SIDE};
use super::chart::Chart;
use super::event::{Event, ShotResult};
use super::layout::Layout;
use super::placement::{Deployer, Placement};
use super::rules::Rules;
use super::script::{Forfeit, Moves};
use super::view::Shot;
use crate::base::game::{BySide, Observer, Side};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};

/// A fleet under fire: the secret, and the referee that answers for it.
pub(super) struct Waters<const N: usize> {
    pub layout: Layout,
    hides_wrecks: bool,
    unhit: Bitboard<N>,
    /// The number of the ship on each cell, by row and column. Stale where there is no ship.
    ship_at: [[u16; MOST_SIDE as usize]; MOST_SIDE as usize],
    cells_left: Vec<u8>,
}

impl<const N: usize> Waters<N> {
    pub fn new(rules: &Rules) -> Self {
        Waters {
            layout: rules.witness().clone(),
            hides_wrecks: rules.hides_wrecks(),
            unhit: Bitboard::EMPTY,
            ship_at: Default::default(),
            cells_left: rules.fleet().to_vec(),
        }
    }

    /// Starts a game with the ships of `self.layout`.
    #[inline(always)]
    pub fn launch(&mut self) {
        self.unhit = Bitboard::EMPTY;
        for (number, ship) in self.layout.ships.iter().enumerate() {
            self.cells_left[number] = ship.length;
            for cell in ship.cells() {
                self.unhit |= Bitboard::of_cell(cell);
                self.ship_at[usize::from(cell.row())][usize::from(cell.column())] = number as u16;
            }
        }
    }

    #[inline(always)]
    pub fn answer(&mut self, cell: Cell) -> Shot {
        let mut shot = Shot {
            cell,
            result: ShotResult::Miss,
            sunk_length: None,
            sunk_ship: None,
        };
        if self.unhit.contains(cell) {
            self.unhit -= Bitboard::of_cell(cell);
            let number = self.ship_at[usize::from(cell.row())][usize::from(cell.column())];
            let cells_left = &mut self.cells_left[usize::from(number)];
            *cells_left -= 1;
            shot.result = ShotResult::Hit;
            if *cells_left == 0 {
                let ship = self.layout.ships[usize::from(number)];
                shot.result = ShotResult::Sunk;
                shot.sunk_length = Some(ship.length);
                shot.sunk_ship = (!self.hides_wrecks).then_some(ship);
            }
        }
        shot
    }

    #[inline(always)]
    pub fn all_sunk(&self) -> bool {
        self.unhit.is_empty()
    }
}

/// Why a game ends early.
pub(super) enum Halt {
    Forfeit(Box<Forfeit>),
    /// A built-in strategy could not go on, which ends the run.
    Failure(Problem),
}

/// One side's AI against the other side's placement. It is reused from game to game.
pub(super) struct Attack<'a, const N: usize> {
    side: Side,
    gunner: Gunner<'a, N>,
    chart: Chart<N>,
    random: Random,
    deployer: Deployer<'a, N>,
    is_deployed: bool,
    pub waters: Waters<N>,
    pub shots: u16,
    pub hits: u16,
}

impl<'a, const N: usize> Attack<'a, N> {
    pub fn new(side: Side, ai: &'a Ai, target: &'a Placement, rules: &'a Rules) -> Self {
        Attack {
            side,
            gunner: Gunner::new(ai, rules),
            chart: Chart::new(rules, ai.deduction()),
            random: Seed(0).stream(Stream::Decisions(side)),
            deployer: Deployer::new(target, rules),
            is_deployed: false,
            waters: Waters::new(rules),
            shots: 0,
            hits: 0,
        }
    }

    /// Forgets the last game.
    #[inline(always)]
    pub fn reset(&mut self, seed: Seed) {
        (self.shots, self.hits, self.is_deployed) = (0, 0, false);
        self.random = seed.stream(Stream::Decisions(self.side));
        self.chart.wipe();
        self.gunner.reset(&mut self.random);
    }

    /// Has the enemy place its fleet.
    #[inline(always)]
    pub fn deploy(&mut self, seed: Seed, observer: &mut impl Observer<Event>) -> Result<(), Halt> {
        let side = self.side.other();
        match self.deployer.deploy(seed, side, &mut self.waters.layout) {
            Ok(()) => {
                self.waters.launch();
                self.is_deployed = true;
            }
            Err(problem) if self.deployer.is_custom() => {
                return Err(forfeit(side, &problem, observer));
            }
            Err(problem) => return Err(Halt::Failure(problem)),
        }
        for ship in self.waters.layout.ships() {
            observer.observe(|| Event::Place {
                side,
                cells: ship.cells().collect(),
            });
        }
        Ok(())
    }

    #[inline(always)]
    pub fn fire(&mut self, observer: &mut impl Observer<Event>) -> Result<ShotResult, Halt> {
        let side = self.side;
        let cell = match self.gunner.aim(&self.chart, &mut self.random) {
            Ok(cell) => cell,
            Err(problem) => return Err(forfeit(side, &problem, observer)),
        };
        let shot = self.waters.answer(cell);
        let result = shot.result;
        self.shots += 1;
        self.hits += u16::from(result != ShotResult::Miss);
        observer.observe(|| Event::Shot { side, cell, result });
        let marked = self.chart.note(shot);
        if !marked.is_empty() {
            observer.observe(|| {
                let mut cells: Vec<Cell> = marked.cells().collect();
                cells.sort();
                Event::Mark { side, cells }
            });
        }
        Ok(result)
    }

    /// Ends a game. If it was forfeited, notes what custom strategies did in it.
    #[inline(always)]
    pub fn finish(&mut self, forfeit: Option<&mut Box<Forfeit>>) {
        self.gunner.finish(&self.chart);
        if let Some(forfeit) = forfeit {
            self.note_moves(&mut forfeit.moves);
        }
    }

    #[cold]
    fn note_moves(&self, moves: &mut BySide<Moves>) {
        let shots: Vec<String> = self.gunner.moves().iter().map(Cell::to_string).collect();
        moves[self.side].shots = shots.join(" ");
        if self.is_deployed && self.deployer.is_custom() {
            moves[self.side.other()].fleet = self.waters.layout.to_string();
        }
    }
}

#[cold]
fn forfeit(side: Side, problem: &Problem, observer: &mut impl Observer<Event>) -> Halt {
    let reason = problem.to_string();
    observer.observe(|| Event::Forfeit {
        side,
        reason: reason.clone(),
    });
    Halt::Forfeit(Box::new(Forfeit {
        side,
        reason,
        moves: BySide::default(),
    }))
}
