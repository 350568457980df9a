//! Who plays.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::arena::tally::GameData;
use crate::base::problem::Problem;
use crate::base::spec::{Entry, Spec};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// What makes its moves.
    pub strategy: Strategy,
    /// What sets up its pieces, in a game that has a separate strategy for that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placement: Option<Strategy>,
    /// The pieces that it brings, in a game where players differ in them.
    #[serde(default, skip_serializing_if = "GameData::is_empty")]
    pub units: GameData,
    /// The pieces that follow a strategy of their own, each by its place among them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unit_strategies: Vec<(u8, Strategy)>,
    /// The parameters and values that a sweep gave this player.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swept: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strategy {
    /// As results show it.
    pub label: String,
    /// With its revision and every parameter; `None` for an external player, which the label names.
    pub spec: Option<String>,
}

impl Player {
    pub fn new(name: String, strategy: Strategy) -> Player {
        Player {
            name,
            strategy,
            placement: None,
            units: GameData::Empty,
            unit_strategies: Vec::new(),
            swept: Vec::new(),
        }
    }

    pub fn placement_label(&self) -> &str {
        self.placement.as_ref().map_or("", |it| &it.label)
    }

    /// The strategy of the piece in this place, if it has one of its own.
    pub fn unit_strategy(&self, place: usize) -> Option<&Strategy> {
        let own = self
            .unit_strategies
            .iter()
            .find(|it| usize::from(it.0) == place);
        own.map(|(_, strategy)| strategy)
    }

    /// Whether a bot, or a library user's strategy, makes any of its decisions.
    pub fn is_external(&self) -> bool {
        let of_units = self.unit_strategies.iter().map(|(_, strategy)| strategy);
        let mut strategies = self
            .placement
            .iter()
            .chain([&self.strategy])
            .chain(of_units);
        strategies.any(|strategy| strategy.spec.is_none())
    }

    /// Its name without the number that [`number_twins`] gave it.
    pub fn unnumbered_name(&self) -> &str {
        let parts = self
            .name
            .strip_suffix(')')
            .and_then(|it| it.rsplit_once(" ("));
        let numbered = parts.filter(|(_, number)| number.parse::<u32>().is_ok());
        numbered.map_or(&self.name, |(name, _)| name)
    }
}

/// The name in `name:parameter=value`.
pub fn without_parameters(label: &str) -> &str {
    label.split(':').next().unwrap_or(label).trim()
}

impl Strategy {
    /// The external player of this name, with the parameters that `spec` sets.
    pub fn external(name: &str, spec: &Spec) -> Strategy {
        Strategy {
            label: name.to_owned() + &spec.to_string()[spec.name().len()..],
            spec: None,
        }
    }

    /// The parameters that its label gives an external player, which takes those of `entry`.
    pub fn external_spec(&self, entry: &'static Entry) -> Result<Spec, Problem> {
        entry.with_settings(self.label.split_once(':').map_or("", |it| it.1))
    }

    /// The name in its catalogue, unless it is external.
    pub fn built_in_name(&self) -> Option<&str> {
        self.spec.as_deref()?.split('@').next()
    }

    /// The label with its revision: a short form that means the same in every later release.
    pub fn with_revision(&self) -> String {
        let Some(name) = self.spec.as_deref().and_then(|it| it.split(':').next()) else {
            return self.label.clone();
        };
        let settings = self.label.find(':').map_or("", |at| &self.label[at..]);
        format!("{name}{settings}")
    }
}

impl From<&Spec> for Strategy {
    fn from(spec: &Spec) -> Strategy {
        Strategy {
            label: spec.to_string(),
            spec: Some(spec.pinned()),
        }
    }
}

/// Gives the second player of a name ` (2)`, the third ` (3)`, and so on.
pub fn number_twins(players: &mut [Player]) {
    let mut taken: BTreeSet<String> = players.iter().map(|it| it.name.clone()).collect();
    let mut last_numbers = BTreeMap::new();
    for player in players {
        let number = last_numbers.entry(player.name.clone()).or_insert(0);
        *number += 1;
        if *number > 1 {
            while !taken.insert(format!("{} ({number})", player.name)) {
                *number += 1;
            }
            player.name = format!("{} ({number})", player.name);
        }
    }
}
