//! Strategies from outside the crate, by name.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::problem::Problem;

/// The bots and the library users' strategies that this process was given, by their type and name.
/// A scenario or a stored run can only name one, so no file can make us run a program.
#[derive(Clone, Default)]
pub struct ExternalPlayers(BTreeMap<(TypeId, String), Arc<dyn Any + Send + Sync>>);

impl ExternalPlayers {
    pub fn insert<T: Any + Send + Sync>(&mut self, name: &str, strategy: T) {
        self.0
            .insert((TypeId::of::<T>(), name.to_owned()), Arc::new(strategy));
    }

    pub fn get<T: Any>(&self, name: &str) -> Option<&T> {
        self.0
            .get(&(TypeId::of::<T>(), name.to_owned()))?
            .downcast_ref()
    }

    /// Like [`Self::get`], for a name that a plan holds.
    pub fn require<T: Any>(&self, name: &str) -> Result<&T, Problem> {
        self.get(name).ok_or_else(|| {
            Problem::new(format!(
                "`{name}` is not built in: give it again as when the run was made, a bot with `--bot`"
            ))
        })
    }

    /// The names of the strategies of one type, in order.
    pub fn names<T: Any>(&self) -> Vec<&str> {
        let of_type = self.0.keys().filter(|key| key.0 == TypeId::of::<T>());
        of_type.map(|key| key.1.as_str()).collect()
    }
}
