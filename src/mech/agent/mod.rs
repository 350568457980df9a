//! Agents, which users know as tactics: who decides for a side. An agent proposes, and the
//! referee checks every order.

pub(crate) mod briefing;
mod catalogue;
pub(crate) mod choices;
mod outside;
mod picker;
mod v1;
pub(crate) mod v2;

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use self::catalogue::TACTICS;
use self::outside::TacticAgent;
pub use self::outside::{Tactic, View};
pub(crate) use self::picker::{Answer, Picker, Question};
pub(crate) use self::v1::Dummy;
use crate::base::problem::Problem;
use crate::base::rng::Random;
use crate::base::spec::Spec;
use crate::mech::game::{self, DecisionKind, Order, Record};
use crate::mech::rules::RuleSet;

/// Makes every decision of one side in one game, or in one series.
pub(crate) trait Agent {
    /// `random` is the side's own stream, so that an extra draw does not move the dice.
    fn decide(&mut self, view: &game::View, random: &mut Random) -> Order;

    fn begin_series(&mut self, _games: u64) {}

    /// Each [`Picker`] in it adds what it answered in this game to `answers`.
    fn end_game(&mut self, _: &Record, _answers: &mut Vec<String>) {}
}

/// What the agents of one battle on one thread share between games, to save work. No decision
/// depends on what they hold.
pub(crate) struct Caches {
    set: RuleSet,
    units: usize,
    /// Whether there are vehicles, or terrain beyond that of the introductory game.
    is_mixed: bool,
    v1: OnceCell<Rc<v1::Tables>>,
    v2: OnceCell<Rc<v2::Tables>>,
}

impl Caches {
    pub fn new(set: RuleSet, units: usize, is_mixed: bool) -> Caches {
        Caches {
            set,
            units,
            is_mixed,
            v1: OnceCell::new(),
            v2: OnceCell::new(),
        }
    }

    pub fn v2(&self) -> Rc<v2::Tables> {
        let new = || Rc::new(v2::Tables::new(self.set, self.units, self.is_mixed));
        Rc::clone(self.v2.get_or_init(new))
    }

    fn v1(&self) -> Rc<v1::Tables> {
        let new = || Rc::new(v1::Tables::new(self.set, self.units));
        Rc::clone(self.v1.get_or_init(new))
    }
}

struct Team {
    side: Box<dyn Agent>,
    units: Vec<(u8, Box<dyn Agent>)>,
}

impl Team {
    fn members(&mut self) -> impl Iterator<Item = &mut Box<dyn Agent>> {
        let units = self.units.iter_mut().map(|(_, agent)| agent);
        [&mut self.side].into_iter().chain(units)
    }
}

impl Agent for Team {
    fn decide(&mut self, view: &game::View, random: &mut Random) -> Order {
        let is_its_own = |rank: u8| rank == view.me.rank && view.kind != DecisionKind::NextMover;
        match self.units.iter_mut().find(|(rank, _)| is_its_own(*rank)) {
            Some((_, agent)) => agent.decide(view, random),
            None => self.side.decide(view, random),
        }
    }

    fn begin_series(&mut self, games: u64) {
        self.members().for_each(|agent| agent.begin_series(games));
    }

    fn end_game(&mut self, record: &Record, answers: &mut Vec<String>) {
        (self.members()).for_each(|agent| agent.end_game(record, answers));
    }
}

type Build = dyn Fn(&Caches) -> Box<dyn Agent> + Send + Sync;

/// A tactic that is ready to lead a side: it makes a fresh agent for each game.
#[derive(Clone)]
pub(crate) struct AgentFactory {
    build: Arc<Build>,
    /// Whether it can play a battle that has vehicles on either side.
    pub plays_vehicles: bool,
}

impl AgentFactory {
    /// The built-in tactic that `spec` names.
    pub fn new(spec: &Spec) -> Result<AgentFactory, Problem> {
        Ok(TACTICS.constructor(spec)?(spec))
    }

    /// A tactic from outside the crate.
    pub fn custom<T: Tactic + 'static>(
        tactic: impl Fn() -> T + Send + Sync + 'static,
    ) -> AgentFactory {
        AgentFactory::with(move |caches| TacticAgent {
            tactic: tactic(),
            tables: caches.v1(),
        })
        .for_mechs_only()
    }

    fn for_mechs_only(self) -> AgentFactory {
        AgentFactory {
            plays_vehicles: false,
            ..self
        }
    }

    /// Copies of one agent.
    pub fn of(agent: impl Agent + Clone + Send + Sync + 'static) -> AgentFactory {
        AgentFactory::with(move |_| agent.clone())
    }

    /// The same, but each of `units`, by its place in the side, has a tactic of its own. The side's
    /// tactic still picks which unit moves next.
    pub fn with_unit_tactics(self, units: Vec<(u8, AgentFactory)>) -> AgentFactory {
        if units.is_empty() {
            return self;
        }
        let plays_vehicles = self.plays_vehicles && units.iter().all(|it| it.1.plays_vehicles);
        let team = AgentFactory::with(move |caches| Team {
            side: self.agent(caches),
            units: units
                .iter()
                .map(|(rank, tactic)| (*rank, tactic.agent(caches)))
                .collect(),
        });
        AgentFactory {
            plays_vehicles,
            ..team
        }
    }

    fn with<A: Agent + 'static>(
        build: impl Fn(&Caches) -> A + Send + Sync + 'static,
    ) -> AgentFactory {
        AgentFactory {
            build: Arc::new(move |caches| Box::new(build(caches))),
            plays_vehicles: true,
        }
    }

    pub fn agent(&self, caches: &Caches) -> Box<dyn Agent> {
        (self.build)(caches)
    }
}

impl fmt::Debug for AgentFactory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("AgentFactory")
    }
}
