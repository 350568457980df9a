//! One game, written out for people or for programs.

pub(super) mod naval_log;
mod naval_text;

use std::fmt::Write;

use serde::Serialize;
use serde_json::{Map, Value};

pub use self::naval_log::Sign;
use super::setting_in_words;
use super::text::plain_json;
use crate::arena::plan::{Plan, Setting};
use crate::arena::{Events, Field, Replay};
use crate::base::game::BySide;
use crate::base::rng::Seed;
use crate::mech;

/// A replayed game, and which game of which run it is.
pub struct Retelling<'a> {
    pub plan: &'a Plan,
    /// From 1.
    pub matchup: usize,
    /// Unknown if the game was asked for by its seed.
    pub game: Option<u64>,
    pub seed: Seed,
    pub replay: &'a Replay,
}

impl Retelling<'_> {
    fn pairing(&self) -> BySide<usize> {
        self.plan.pairings()[self.matchup - 1]
    }

    pub(super) fn names(&self) -> BySide<&str> {
        self.plan.names(self.pairing())
    }

    pub(super) fn caption(&self) -> String {
        let BySide { a, b } = self.names();
        let game = self
            .game
            .map(|game| format!("game {game}, "))
            .unwrap_or_default();
        format!(
            "Matchup {}, {game}seed {}: {a} (a) against {b} (b)",
            self.matchup, self.seed
        )
    }

    pub fn text(&self) -> String {
        let story = match (&self.replay.events, &self.plan.setting) {
            (Events::Naval(events), Setting::Naval(setting)) => {
                naval_text::tell(events, &setting.rules, self.names(), self.plan.kind())
            }
            (Events::Mech(events), _) => mech::narrate(events),
            (Events::Naval(_), Setting::Mech(_)) => unreachable!("a plan replays its own game"),
        };
        format!(
            "{}\n{}\n\n{story}",
            setting_in_words(self.plan),
            self.caption()
        )
    }

    pub fn json_lines(&self) -> String {
        let mut lines = match &self.replay.events {
            Events::Naval(events) => json_lines(events),
            Events::Mech(events) => json_lines(events),
        };
        let _ = writeln!(lines, "{}", Value::Object(self.end()));
        plain_json(&lines).into_owned()
    }

    /// The game's row of `games.csv`.
    fn end(&self) -> Map<String, Value> {
        let head = [
            ("event", Value::from("end")),
            ("matchup", self.matchup.into()),
            ("game", self.game.into()),
            ("seed", self.seed.to_string().into()),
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

fn json_lines(events: &[impl Serialize]) -> String {
    let line = |event| serde_json::to_string(event).expect("events are plain data") + "\n";
    events.iter().map(line).collect()
}
