//! AIs from outside the crate, and the blunders that weaken them.

use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::board::Cell;
use crate::naval::game::{Debrief, Seat, View};
use crate::naval::rules::Rules;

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

    /// Whether it can play under these rules; if not, it is refused before the first game. By
    /// default it plays neither [salvos](Rules::has_salvos) nor
    /// [unannounced sinkings](Rules::announces_sinkings).
    fn plays(&self, rules: &Rules) -> bool {
        rules.settings().is_plain()
    }

    /// Chooses so many different open cells, in place of [`Shooter::shoot`] where the rules have
    /// salvos. Their answers come in [`View::last_salvo`].
    ///
    /// # Errors
    /// An error, like an illegal salvo, forfeits the game.
    fn salvo(
        &mut self,
        _view: &View<'_>,
        _shots: usize,
        _random: &mut Random,
    ) -> Result<Vec<Cell>, Problem> {
        Err(Problem::new("names no salvos"))
    }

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

/// Adds open cells at random until a legal start of a salvo has so many shots.
pub(crate) fn fill_salvo(
    cells: &mut Vec<Cell>,
    shots: usize,
    view: &View<'_>,
    random: &mut Random,
) {
    while cells.len() < shots {
        let free: Vec<Cell> = view.open_cells().filter(|it| !cells.contains(it)).collect();
        cells.push(free[random.below(free.len() as u32) as usize]);
    }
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

    fn plays(&self, rules: &Rules) -> bool {
        self.shooter.plays(rules)
    }

    fn salvo(
        &mut self,
        view: &View<'_>,
        shots: usize,
        random: &mut Random,
    ) -> Result<Vec<Cell>, Problem> {
        let mut cells = self.shooter.salvo(view, shots, random)?;
        view.check_salvo(&cells, shots)?;
        cells.retain(|_| !(self.chance > 0.0 && random.chance(self.chance)));
        fill_salvo(&mut cells, shots, view, random);
        Ok(cells)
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
