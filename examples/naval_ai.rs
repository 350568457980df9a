//! A Battleship AI written outside the crate. This program is `cannonade` with one more AI:
//!
//!     cargo run --release --example naval_ai -- naval --mode duel --ai lattice,captain,admiral

use std::process::ExitCode;

use cannonade::naval::{Cell, Shooter, View};
use cannonade::{Cli, Problem, Random};

/// Finishes off wounded ships, and hunts on diagonals spaced by the shortest long ship afloat.
#[derive(Default)]
struct Lattice {
    /// Only a buffer: nothing that matters is kept from one shot to the next.
    targets: Vec<Cell>,
}

impl Shooter for Lattice {
    fn shoot(&mut self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem> {
        let beside_wounds = view.wounded_cells().flat_map(Cell::neighbours);
        self.targets.clear();
        self.targets
            .extend(beside_wounds.filter(|&cell| view.is_open(cell)));
        if self.targets.is_empty() {
            let spacing = view
                .afloat()
                .filter(|&length| length > 1)
                .min()
                .unwrap_or(1);
            let is_on_lattice = |cell: &Cell| (cell.column() + cell.row()).is_multiple_of(spacing);
            self.targets.extend(view.open_cells().filter(is_on_lattice));
        }
        Ok(match self.targets.len() {
            0 => view.random_open_cell(random),
            count => self.targets[random.below(count as u32) as usize],
        })
    }
}

fn main() -> ExitCode {
    Cli::new()
        .ai("lattice", Lattice::default)
        .run(std::env::args_os())
}
