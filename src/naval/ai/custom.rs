//! AIs from outside the crate, and the blunders that weaken them.

use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::board::Cell;
use crate::naval::game::{Debrief, Seat, View};

/// A way of shooting, written outside the crate.
///
/// One value plays many games, one after another; a game is new when [`View::last_shot`] is
/// `None`. For a seed to give the same game every time, take all luck from `random` and carry
/// nothing over from one game to the next, except within a [series](Seat::series).
pub trait Shooter {
    /// Chooses an open cell.
    ///
    /// # Errors
    /// An error, like a cell that is not open, forfeits the game.
    fn shoot(&mut self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem>;

    /// Is told that a game has ended, in whatever way.
    fn game_over(&mut self, _view: &View<'_>) {}

    /// Is told, before its first game, whether it plays a series. Each series has a new value.
    fn take_seat(&mut self, _seat: Seat) {}

    /// Is told how a game went, after [`Shooter::game_over`].
    fn learn(&mut self, _game: &Debrief<'_>) {}
}

/// With this chance, an open cell at random. A chance of 0 takes nothing from `random`.
pub(crate) fn blunder_shot(chance: f64, view: &View<'_>, random: &mut Random) -> Option<Cell> {
    (chance > 0.0 && random.chance(chance)).then(|| view.random_open_cell(random))
}

/// A shooter whose choice is sometimes overruled. It is asked all the same, so that it sees every
/// shot in [`View::last_shot`].
pub(super) struct Blundering<S> {
    pub shooter: S,
    pub chance: f64,
}

impl<S: Shooter> Shooter for Blundering<S> {
    fn shoot(&mut self, view: &View<'_>, random: &mut Random) -> Result<Cell, Problem> {
        let chosen = self.shooter.shoot(view, random)?;
        Ok(blunder_shot(self.chance, view, random).unwrap_or(chosen))
    }

    fn game_over(&mut self, view: &View<'_>) {
        self.shooter.game_over(view);
    }

    fn take_seat(&mut self, seat: Seat) {
        self.shooter.take_seat(seat);
    }

    fn learn(&mut self, game: &Debrief<'_>) {
        self.shooter.learn(game);
    }
}
