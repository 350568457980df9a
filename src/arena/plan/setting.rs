//! What the runner needs from a game in order to play it.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Plan;
use super::player::Player;
use super::schedule::Schedule;
use crate::arena::play::{ExternalPlayers, Matchup};
use crate::arena::stats::Estimate;
use crate::arena::tally::{Data, Details, Forfeited, GameData, Tally};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::spec::{Catalogue, Entry, Spec};

/// A game with its rules: what all the matchups of a plan share.
pub trait Setting: Data {
    /// The game's name in scenarios and in `run.json`.
    fn game(&self) -> &'static str;

    fn main_figure(&self, schedule: Schedule) -> MainFigure;

    /// The [`Outcome::COLUMNS`](crate::arena::Outcome::COLUMNS) of its matchups.
    fn game_columns(&self, schedule: Schedule) -> &'static [&'static str];

    /// Checks these matchups of `plan`, and makes them ready to play.
    fn matchups(
        &self,
        plan: &Plan,
        pairings: &[BySide<usize>],
        external: &ExternalPlayers,
    ) -> Result<Vec<Box<dyn Matchup>>, Problem>;

    /// One matchup whose external players repeat their stored moves, if the game keeps those.
    fn forfeited_matchup(
        &self,
        _: &Plan,
        _: BySide<usize>,
        _: &Forfeited,
    ) -> Option<Box<dyn Matchup>> {
        None
    }

    /// Whether its matchups have a [`Game::play_series`](crate::base::game::Game::play_series)
    /// through which players remember.
    fn has_series(&self) -> bool {
        false
    }

    /// A rough price of this player's part in one game, in quarters of a microsecond.
    fn cost(&self, player: &Player) -> u64;

    /// The built-in strategies for one part of a player.
    fn catalogue(&self, part: Part) -> Option<&'static Catalogue>;

    /// The parameters that an external player takes in this part, if it takes any.
    fn external_entry(&self, _: Part) -> Option<&'static Entry> {
        None
    }

    /// A guess at the player's strength, by which it is given close opponents.
    fn likely_strength(&self, _: &Player) -> u32 {
        0
    }

    /// The parameters of a player's units, if they have any, with its first unit's values.
    fn units_spec(&self, _: &Player) -> Option<Spec> {
        None
    }

    /// Gives all the player's units the value that `spec` has for one of those parameters.
    fn set_for_units(&self, _: &mut Player, _: &Spec, _parameter: &str) {}

    /// The name of a player who was given none, if that follows from its strategies.
    fn default_name(&self, _: &Player) -> Option<String> {
        None
    }

    /// Gives a stored player's `units` their type.
    fn decode_units(&self, _: &mut GameData) -> serde_json::Result<()> {
        Ok(())
    }

    /// Gives a stored tally's `details` their type.
    fn decode_details(&self, _: &mut Details) -> serde_json::Result<()> {
        Ok(())
    }
}

/// What variants of a player can differ in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Strategy,
    Placement,
    Units,
}

/// The figure that a run is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MainFigure {
    /// The strategy wants short games, and the placement long ones.
    MeanLength {
        column: &'static str,
        /// In the plural.
        unit: &'static str,
    },
    WinRate,
    /// A draw counts half.
    Score,
}

impl MainFigure {
    /// Its column in `summary.csv`.
    pub fn column(self) -> &'static str {
        match self {
            MainFigure::MeanLength { column, .. } => column,
            MainFigure::WinRate => "win_rate",
            MainFigure::Score => "score",
        }
    }

    /// Side `a`'s figure.
    pub fn of(self, tally: &Tally) -> Option<Estimate> {
        match self {
            MainFigure::MeanLength { .. } => tally.mean_length(),
            MainFigure::WinRate => tally.win_rate(Side::A),
            MainFigure::Score => tally.score(Side::A),
        }
    }

    /// Whether it lies between 0 and 1.
    pub fn is_fraction(self) -> bool {
        !matches!(self, MainFigure::MeanLength { .. })
    }

    /// Whether a better choice for this part of the first player raises the figure.
    pub fn rises_with(self, part: Part) -> bool {
        self.is_fraction() || part == Part::Placement
    }

    /// Refuses a distance in this figure that can only have been meant in per cent.
    pub fn check_distance(self, flag: &str, distance: Option<f64>) -> Result<(), Problem> {
        match distance {
            Some(distance) if self.is_fraction() && distance >= 1.0 => {
                Err(not_a_fraction(flag, self.column(), distance))
            }
            _ => Ok(()),
        }
    }
}

pub fn not_a_fraction(flag: &str, column: &str, value: f64) -> Problem {
    let advice = match value {
        1.0..=100.0 => format!(
            ": for {value} in a hundred, write {value}% or {}",
            (1e4 * value).round() / 1e6
        ),
        _ => String::new(),
    };
    Problem::new(format!(
        "`{flag}`: `{column}` is a fraction from 0 to 1{advice}"
    ))
}

impl PartialEq for dyn Setting {
    fn eq(&self, other: &dyn Setting) -> bool {
        self.equals(other)
    }
}

/// As an object whose one key is the game's name.
impl Serialize for dyn Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(1))?;
        object.serialize_entry(self.game(), &self.to_json())?;
        object.end()
    }
}
