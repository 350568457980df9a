//! The first revision of every tactic. Recorded seeds depend on each number and each tie here, so
//! this folder is frozen: a better tactic is a new revision, in a folder of its own.

mod ace;
mod appraisal;
mod by_bearing;
mod enemy;
mod firepower;
mod gunnery;
mod move_scorer;
mod move_search;
mod params;
mod physical;
mod simple;
mod tables;
#[cfg(test)]
mod tests;
mod veteran;
mod weights;

use std::ops::Deref;
use std::rc::Rc;

use self::ace::Ace;
pub use self::params::{ACE_PARAMS, VETERAN_PARAMS};
pub use self::simple::{Cadet, Dummy, Turret};
pub use self::tables::Tables;
pub use self::veteran::{RangePreference, Veteran};
use super::{Agent, AgentFactory};
use crate::base::rng::Random;
use crate::base::spec::Spec;
use crate::mech::game::{self, Order};

/// The game's view, with the tables that these tactics keep.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    game: game::View<'a>,
    tables: &'a Tables,
}

impl<'a> View<'a> {
    #[inline]
    pub fn new(game: &game::View<'a>, tables: &'a Tables) -> View<'a> {
        View {
            game: *game,
            tables,
        }
    }
}

impl<'a> Deref for View<'a> {
    type Target = game::View<'a>;

    #[inline]
    fn deref(&self) -> &game::View<'a> {
        &self.game
    }
}

/// An agent that decides with the tables at hand.
struct WithTables<F>(F, Rc<Tables>);

impl<F: Fn(&View) -> Order> Agent for WithTables<F> {
    fn decide(&mut self, view: &game::View, _: &mut Random) -> Order {
        self.0(&View::new(view, &self.1))
    }
}

fn factory(decide: impl Fn(&View) -> Order + Clone + Send + Sync + 'static) -> AgentFactory {
    AgentFactory::with(move |caches| WithTables(decide.clone(), caches.v1())).for_mechs_only()
}

pub fn veteran(spec: &Spec, preference: RangePreference) -> AgentFactory {
    let veteran = Veteran::new(spec, preference);
    factory(move |view| veteran.decide(view))
}

pub fn ace(spec: &Spec) -> AgentFactory {
    let ace = Ace::new(spec);
    factory(move |view| ace.decide(view))
}
