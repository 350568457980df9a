//! The `adaptive` placement: each ship prefers the spots that the opponent has been slow to search.
//!
//! A cell's *danger* is the share of the opponent's hunting shots that it drew while it was still
//! open. Shots beside a hit only follow the ships, so they are not counted.

use super::sequential::{self, Preference, weighted_index};
use crate::base::rng::Random;
use crate::naval::board::{Bitboard, Cell, Grid, Spots};
use crate::naval::rules::{Layout, Rules};

/// What is left of a game's weight one game later, so that a change of ways is followed.
const MEMORY: f32 = 0.97;
/// Only the first hunting shots count, one for so many cells. The later ones have little choice.
const CELLS_A_COUNTED_SHOT: u32 = 7;
/// Cells must differ this many times as much as luck would make them, to show a habit.
const CAUTION: f32 = 1.2;

pub(crate) struct Adaptive<const N: usize> {
    tries: u32,
    /// The hunting shots that each cell drew, and those that were fired while it was open.
    drawn: Grid<N>,
    exposure: Grid<N>,
    /// The games so far, each by its weight and by the square of that.
    games: [f32; 2],
    /// 1 on average.
    danger: Grid<N>,
    /// Of the game under way.
    fleet: Bitboard<N>,
}

impl<const N: usize> Adaptive<N> {
    pub fn new(tries: u32) -> Self {
        Adaptive {
            tries,
            drawn: Grid::filled(0.0),
            exposure: Grid::filled(0.0),
            games: [0.0; 2],
            danger: Grid::filled(1.0),
            fleet: Bitboard::EMPTY,
        }
    }

    /// Keeps in `layout` the best of its tries, each drawn into `spare`.
    #[inline(never)]
    pub fn place(
        &mut self,
        rules: &Rules,
        board: Bitboard<N>,
        random: &mut Random,
        [layout, spare]: [&mut Layout; 2],
    ) {
        let mut longest = 0.0;
        for _ in 0..self.tries {
            sequential::place(rules, board, self, random, spare);
            let life = |&ship| 1.0 / self.danger_on(Bitboard::of_ship(ship));
            let lives: f32 = spare.ships.iter().map(life).sum();
            if lives > longest {
                longest = lives;
                std::mem::swap(layout, spare);
            }
        }
        self.fleet = Bitboard::of_ships(&layout.ships);
    }

    pub fn learn(&mut self, enemy_shots: &[Cell], board: Bitboard<N>) {
        self.drawn.update(|it| MEMORY * it);
        self.exposure.update(|it| MEMORY * it);
        let (mut hunted, mut left) = (board, board.len().div_ceil(CELLS_A_COUNTED_SHOT));
        for cell in enemy_shots.iter().map(|&it| Bitboard::of_cell(it)) {
            if hunted.meets(cell) && left > 0 {
                left -= 1;
                self.exposure.add_on(hunted, 1.0);
                self.drawn.add_on(cell, 1.0);
            }
            hunted -= if self.fleet.meets(cell) {
                cell.halo()
            } else {
                cell
            };
        }
        self.games = [
            MEMORY * self.games[0] + 1.0,
            MEMORY * MEMORY * self.games[1] + 1.0,
        ];
        if self.drawn.total() > 0.0 {
            self.estimate_danger(board.len() as f32);
        }
    }

    /// Believes a cell's own rate only as far as the cells differ by more than luck.
    fn estimate_danger(&mut self, cells: f32) {
        let (shots, rate) = (
            self.drawn.total(),
            self.drawn.total() / self.exposure.total(),
        );
        self.danger
            .set_merged(&self.drawn, &self.exposure, |drawn, exposure| {
                (drawn - rate * exposure) * (drawn - rate * exposure)
            });
        let by_luck = CAUTION * shots * self.games[1] / self.games[0];
        let variance = (self.danger.total() - by_luck).max(0.0) * cells / (shots * shots);
        self.danger
            .set_merged(&self.drawn, &self.exposure, |drawn, exposure| {
                (variance * drawn + 1.0) / (variance * rate * exposure + 1.0)
            });
    }

    fn danger_on(&self, cells: Bitboard<N>) -> f32 {
        let mut danger = 0.0;
        cells.for_each_index(|at| danger += self.danger.values()[at]);
        danger
    }
}

impl<const N: usize> Preference<N> for Adaptive<N> {
    /// In proportion to the fourth power of the time that a ship should last there.
    fn choose(&self, spots: Spots<N>, _: Bitboard<N>, random: &mut Random) -> Spots<N> {
        let weigh = |spot: Spots<N>| {
            let life = 1.0 / f64::from(self.danger_on(spot.covered()));
            (life * life) * (life * life)
        };
        let weights: Vec<f64> = spots.each().map(weigh).collect();
        spots.nth(weighted_index(&weights, random) as u64)
    }
}
