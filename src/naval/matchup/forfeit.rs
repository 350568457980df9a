//! The moves of a forfeited game, kept so that it replays without the program that made them.

use serde::{Deserialize, Serialize};

use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::naval::ai::{Ai, Shooter};
use crate::naval::board::{Cell, Ship};
use crate::naval::game::View;
use crate::naval::placement::{Placement, Placer, read_ships};
use crate::naval::rules::Rules;

/// A game lost by a custom strategy's error or illegal move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Forfeit {
    pub side: Side,
    pub reason: String,
    pub moves: BySide<Moves>,
}

/// One side's legal moves, where a custom strategy made them. A built-in one's follow from the seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Moves {
    /// As a layout displays.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub fleet: String,
    /// Cells, with spaces between them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub shots: String,
}

impl Forfeit {
    /// Strategies that repeat one side's moves, and then fail as the game did.
    pub fn scripted_strategies(&self, side: Side) -> (Ai, Placement) {
        let script = Script {
            moves: self.moves[side].clone(),
            ending: Problem::new(&self.reason),
            shots_made: 0,
        };
        let placer = script.clone();
        (
            Ai::custom(move || script.clone()),
            Placement::custom(move || placer.clone()),
        )
    }
}

#[derive(Clone)]
struct Script {
    moves: Moves,
    ending: Problem,
    shots_made: usize,
}

impl Shooter for Script {
    fn shoot(&mut self, _: &View<'_>, _: &mut Random) -> Result<Cell, Problem> {
        let shot = self.moves.shots.split_whitespace().nth(self.shots_made);
        self.shots_made += 1;
        shot.ok_or_else(|| self.ending.clone())?.parse()
    }

    fn plays(&self, _: &Rules) -> bool {
        true
    }

    fn salvo(
        &mut self,
        view: &View<'_>,
        shots: usize,
        random: &mut Random,
    ) -> Result<Vec<Cell>, Problem> {
        (0..shots).map(|_| self.shoot(view, random)).collect()
    }

    fn game_over(&mut self, _: &View<'_>) {
        self.shots_made = 0;
    }
}

impl Placer for Script {
    fn place(&mut self, _: &Rules, _: &mut Random) -> Result<Vec<Ship>, Problem> {
        match self.moves.fleet.as_str() {
            "" => Err(self.ending.clone()),
            fleet => read_ships(fleet),
        }
    }
}
