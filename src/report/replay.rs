//! One game, written out for people or for programs.

use serde_json::{Map, Value};

use super::html::viewer::viewer;
use super::names::{display_names, side_names};
use super::presentation::Presentation;
use crate::arena::plan::Plan;
use crate::arena::{Field, Replay};
use crate::base::game::BySide;
use crate::base::text::{one_line, plain_json};
use crate::store::GameId;

/// A replayed game, and which game of which run it is.
pub struct ReplayedGame<'a> {
    pub plan: &'a Plan,
    pub replay: &'a Replay,
    id: GameId,
    game: &'static dyn Presentation,
    names: BySide<String>,
}

impl<'a> ReplayedGame<'a> {
    pub fn new(
        plan: &'a Plan,
        id: GameId,
        replay: &'a Replay,
        game: &'static dyn Presentation,
    ) -> ReplayedGame<'a> {
        let names = side_names(plan, &display_names(plan, game), id.pairing(plan));
        ReplayedGame {
            plan,
            replay,
            id,
            game,
            names,
        }
    }

    pub fn names(&self) -> BySide<&str> {
        BySide::from_fn(|side| self.names[side].as_str())
    }

    pub fn caption(&self) -> String {
        let (
            BySide { a, b },
            GameId {
                matchup,
                number,
                seed,
            },
        ) = (self.names(), self.id);
        let game = number
            .map(|game| match self.plan.series {
                Some(length) => format!("game {game} in series {}, ", game / length),
                None => format!("game {game}, "),
            })
            .unwrap_or_default();
        format!("Matchup {matchup}, {game}seed {seed}: {a} (a) against {b} (b)")
    }

    pub fn text(&self) -> String {
        let setting = one_line(&self.game.describe(self.plan));
        format!(
            "{setting}\n{}\n\n{}",
            self.caption(),
            self.game.narrate(self)
        )
    }

    /// One page that steps through the game.
    pub fn html(&self) -> String {
        viewer(
            &self.caption(),
            &self.game.describe(self.plan),
            self.game.frames(self),
        )
    }

    pub fn json_lines(&self) -> String {
        let lines = format!(
            "{}{}\n",
            self.replay.json_lines(),
            Value::Object(self.end())
        );
        plain_json(&lines).into_owned()
    }

    /// The game's row of `games.csv`.
    fn end(&self) -> Map<String, Value> {
        let head = [
            ("event", Value::from("end")),
            ("matchup", self.id.matchup.into()),
            ("game", self.id.number.into()),
            ("seed", self.id.seed.to_string().into()),
        ];
        let values = self.replay.fields.iter().map(|field| match *field {
            Field::Count(count) => Value::from(count),
            Field::Word(word) => word.into(),
        });
        let fields = head
            .into_iter()
            .chain(self.replay.columns.iter().copied().zip(values));
        fields
            .map(|(name, value)| (name.to_owned(), value))
            .collect()
    }
}
