//! Turns a plan into matchups that can be played.

use std::collections::BTreeMap;

use super::Plan;
use super::player::Strategy;
use crate::arena::play::{ExternalPlayers, Matchup};
use crate::base::game::BySide;
use crate::base::problem::Problem;

/// Every matchup of a plan, checked and ready to play.
pub struct Lineup(Vec<Box<dyn Matchup>>);

impl Lineup {
    pub fn new(plan: &Plan, external: &ExternalPlayers) -> Result<Lineup, Problem> {
        plan.check()?;
        plan.setting
            .matchups(plan, &plan.pairings(), external)
            .map(Lineup)
    }

    pub fn matchups(&self) -> &[Box<dyn Matchup>] {
        &self.0
    }
}

impl Plan {
    /// One matchup, which needs only its own external players.
    pub fn matchup(
        &self,
        pairing: BySide<usize>,
        external: &ExternalPlayers,
    ) -> Result<Box<dyn Matchup>, Problem> {
        Ok(self.setting.matchups(self, &[pairing], external)?.remove(0))
    }
}

/// Builds each strategy of one type once, however many matchups it plays in.
pub struct StrategyCache<'a, T, F> {
    external: &'a ExternalPlayers,
    built: BTreeMap<&'a str, T>,
    build: F,
}

impl<'a, T: Clone + 'static, F: Fn(&str) -> Result<T, Problem>> StrategyCache<'a, T, F> {
    /// `build` makes a built-in strategy from its spec.
    pub fn new(external: &'a ExternalPlayers, build: F) -> Self {
        StrategyCache {
            external,
            built: BTreeMap::new(),
            build,
        }
    }

    pub fn get(&mut self, strategy: &'a Strategy) -> Result<T, Problem> {
        let Some(spec) = strategy.spec.as_deref() else {
            return self.external.require(&strategy.label).cloned();
        };
        if !self.built.contains_key(spec) {
            self.built.insert(spec, (self.build)(spec)?);
        }
        Ok(self.built[spec].clone())
    }
}
