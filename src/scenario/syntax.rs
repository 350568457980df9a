//! What a game brings to scenarios: its keys, and how their values become players.

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use super::draft::{Draft, Given};
use super::keys::{Keys, Vocabulary};
use super::source::Source;
use crate::arena::ExternalPlayers;
use crate::arena::plan::{Part, Plan, Player, Schedule, Setting, Strategy};
use crate::base::problem::Problem;
use crate::base::spec::Catalogue;

/// The keys of one game.
pub trait Syntax: Sync {
    /// The value of `game`.
    fn name(&self) -> &'static str;

    /// Beyond those that every scenario has.
    fn vocabulary(&self) -> Vocabulary;

    fn read(&self, keys: &Keys) -> Box<dyn GameDraft>;

    /// Another program's scenario as one of ours; `None` if the file is not of such a format.
    fn convert(&self, _: &Path) -> Option<Result<Source, Problem>> {
        None
    }
}

/// The part of a draft that belongs to its game.
pub trait GameDraft: Any {
    /// Finds every name and file, and reports all the faults. `draft` is the whole that holds it.
    fn resolve<'a>(
        &'a self,
        draft: &Draft,
        external: &'a ExternalPlayers,
    ) -> Result<Entrants<'a>, Problem>;

    /// The game's keys for a scenario in which the first player is that of `plan`. They name
    /// revisions and whole paths, so that they mean the same anywhere and in any later release.
    fn tuned_keys(&self, _: &Draft, _: &Plan) -> Result<toml::Table, Problem> {
        Err(Problem::unsupported("this game cannot be tuned"))
    }
}

/// The players that a draft names, and the means to name more.
pub struct Entrants<'a> {
    pub players: Vec<Player>,
    pub schedule: Schedule,
    pub resolver: Box<dyn Resolver + 'a>,
}

/// Looks names up under one scenario's rules.
pub trait Resolver {
    /// With whatever the names so far have added to it.
    fn setting(&self) -> Arc<dyn Setting>;

    fn strategy(&mut self, part: Part, given: &Given) -> Result<Strategy, Problem>;

    /// A further player, as `against` names one.
    fn newcomer(&mut self, given: &Given) -> Result<Player, Problem> {
        let strategy = self.strategy(Part::Strategy, given)?;
        Ok(Player::new(strategy.label.clone(), strategy))
    }

    /// What the A and B of a comparison may be, in the order in which that is tried.
    fn parts(&self) -> &'static [Part] {
        &[Part::Strategy]
    }

    /// A label for these units, and `player` with them.
    fn with_units(&mut self, _: &Player, _: &Given) -> Result<(String, Player), Problem> {
        Err(Problem::unsupported(
            "the players of this game have no units",
        ))
    }

    /// What `--robust` varies.
    fn panel(&mut self) -> Result<Panel, Problem> {
        Err(Problem::unsupported(
            "`--robust` varies tactics and maps, which this game does not have",
        ))
    }

    fn remarks(&self) -> Remarks {
        Remarks::default()
    }
}

/// The strategies and the maps on which a result might depend.
pub struct Panel {
    pub strategies: Vec<Strategy>,
    /// Each with its name.
    pub maps: Vec<(String, Arc<dyn Setting>)>,
}

/// What the user should be told of a scenario that can be played.
#[derive(Clone, Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    pub skipped: Vec<Skipped>,
}

impl Remarks {
    /// Each warning is kept once.
    pub fn add(&mut self, more: Remarks) {
        for warning in more.warnings {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        self.skipped.extend(more.skipped);
    }
}

/// A file of a folder of players that cannot be played.
#[derive(Clone)]
pub struct Skipped {
    pub file: String,
    pub problem: Problem,
}

/// The external player of this name, or else a strategy of the catalogue.
pub fn find_strategy(
    text: &str,
    catalogue: &Catalogue,
    external: &[&str],
) -> Result<Strategy, Problem> {
    match external
        .iter()
        .find(|name| name.eq_ignore_ascii_case(text.trim()))
    {
        Some(&name) => Ok(Strategy {
            label: name.to_owned(),
            spec: None,
        }),
        None => Ok(Strategy::from(&catalogue.parse(text)?)),
    }
}
