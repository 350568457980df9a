//! A matchup: two forces on a battlefield, and the loop that plays their games.

mod deployment;

use std::sync::Arc;

use crate::base::game::{BySide, Game, Observer, Side, Unobserved};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::mech::agent::{Agent, AgentFactory, Caches};
use crate::mech::board::{Battlefield, Ways};
use crate::mech::game::{Event, Log, Record, State};
use crate::mech::rules::Rules;
use crate::mech::unit::{MAX_UNITS, Mech, Unit};

#[derive(Clone)]
pub(crate) struct Force {
    pub units: Vec<Unit>,
    pub agent: AgentFactory,
}

pub(crate) struct Battle {
    rules: Rules,
    battlefield: Arc<Battlefield>,
    forces: BySide<Force>,
    /// Side `a`'s units and then side `b`'s, before they are deployed.
    mechs: Vec<Mech<'static>>,
    deploys_together: bool,
}

impl Battle {
    pub const MAX_UNITS: usize = MAX_UNITS;

    pub fn new(
        rules: Rules,
        battlefield: Arc<Battlefield>,
        forces: BySide<Force>,
    ) -> Result<Battle, Problem> {
        if rules.max_turns == 0 {
            return Err(Problem::new("`max_turns` must be at least 1"));
        }
        for count in [&forces.a, &forces.b].map(|force| force.units.len()) {
            if !(1..=Battle::MAX_UNITS).contains(&count) {
                let most = Battle::MAX_UNITS;
                return Err(Problem::new(format!(
                    "a side has from 1 to {most} units, not {count}"
                )));
            }
        }
        let mut mechs = Vec::new();
        for side in Side::BOTH {
            for (rank, unit) in (0..).zip(&forces[side].units) {
                let (id, posting) = (mechs.len() as u8, &unit.posting);
                let mut mech =
                    Mech::new(unit.design.interned(rules.set), unit.skill, side, id, rank);
                mech.wear_out(&unit.wear)?;
                mech.arrives = if posting.arrives > 1 {
                    posting.arrives
                } else {
                    0
                };
                mech.is_withdrawing = posting.withdraws && mech.is_crippled();
                if rules.set.shares_targets {
                    let is_a_friend = |&master: &u8| usize::from(master) < forces[side].units.len();
                    (mech.network, mech.master) = (
                        posting.network,
                        posting.master.filter(is_a_friend).map(|it| id - rank + it),
                    );
                }
                mechs.push(mech);
            }
        }
        let battle = Battle {
            mechs,
            deploys_together: rules.set.deploys_together,
            rules,
            battlefield,
            forces,
        };
        for unit in battle.units() {
            unit.skill.checked()?;
        }
        battle.check_combined_arms()?;
        for ground in &battle.battlefield.pool {
            battle.check_starts(ground)?;
        }
        Ok(battle)
    }

    /// Refuses the vehicles and the terrain that the rules or a tactic cannot play.
    fn check_combined_arms(&self) -> Result<(), Problem> {
        let (set, maps) = (self.rules.set, &self.battlefield.pool);
        let vehicle = self
            .mechs
            .iter()
            .find(|it| it.design.is_vehicle())
            .map(Mech::name);
        let flies = self.mechs.iter().any(|it| it.vehicle.is_flying);
        let unable = Side::BOTH
            .into_iter()
            .find(|&side| !self.forces[side].agent.plays_vehicles);
        let fault = match (vehicle, unable) {
            (Some(name), _) if !set.has_combined_arms => format!(
                "{name} is a vehicle, and {set} has only mechs: use `--rules {}`",
                set.name
            ),
            (Some(name), Some(side)) => format!(
                "{name} is a vehicle, and the tactic of side {side} knows only mechs: use a newer one, such as `veteran`"
            ),
            _ if !set.has_combined_arms && maps.iter().any(|it| !it.is_basic) => format!(
                "the map has terrain that {set} does not: use `--rules {}`",
                set.name
            ),
            _ if flies
                && maps
                    .iter()
                    .any(|it| 2 * it.map.tiles().len() > Ways::MAX_PLACES) =>
            {
                format!(
                    "a map with VTOLs has at most {} hexes",
                    Ways::MAX_PLACES / 2
                )
            }
            _ => return Ok(()),
        };
        Err(Problem::unsupported(fault))
    }

    /// With each unit anywhere along its edge, so that training meets every formation.
    #[cfg(any(test, feature = "training"))]
    pub fn scattered(self) -> Battle {
        Battle {
            deploys_together: false,
            ..self
        }
    }

    fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.forces.a.units.iter().chain(&self.forces.b.units)
    }

    /// The game of this seed at its first decision.
    pub fn start(&self, seed: Seed, log: &mut Log<impl Observer<Event>>) -> State {
        let (ground, mut mechs) = (self.battlefield.ground(seed), self.mechs.clone());
        self.deploy(ground, seed, &mut mechs);
        State::start(
            self.rules,
            ground,
            mechs,
            seed.stream(Stream::Dice),
            self.units().map(|unit| unit.wear.random_damage),
            log,
        )
    }

    pub fn caches(&self) -> Caches {
        let is_mixed = self.mechs.iter().any(|it| it.design.is_vehicle())
            || self.battlefield.pool.iter().any(|it| !it.is_basic);
        Caches::new(self.rules.set, self.mechs.len(), is_mixed)
    }

    #[cfg(feature = "embedding")]
    pub fn maps(&self) -> impl Iterator<Item = &crate::mech::board::Map> {
        self.battlefield.pool.iter().map(|ground| &ground.map)
    }

    pub fn blank_record(&self) -> Record {
        Record::blank(&self.mechs)
    }

    pub fn agents(&self, caches: &Caches) -> Agents {
        Agents {
            agents: BySide::from_fn(|side| self.forces[side].agent.agent(caches)),
            random: Agents::streams(Seed(0)),
        }
    }

    fn play_into(
        &self,
        seed: Seed,
        agents: &mut Agents,
        record: &mut Record,
        observer: &mut impl Observer<Event>,
    ) -> Result<(), Problem> {
        record.clear();
        let log = &mut Log {
            observer,
            record: Some(record),
        };
        let mut state = self.start(seed, log);
        agents.begin_game(seed);
        agents.play(&mut state, log, |_| true)?;
        agents.end_game(record);
        Ok(())
    }
}

/// The agents of one game or series, each with its stream.
pub(crate) struct Agents {
    agents: BySide<Box<dyn Agent>>,
    random: BySide<Random>,
}

impl Agents {
    fn streams(seed: Seed) -> BySide<Random> {
        BySide::from_fn(|side| seed.stream(Stream::Decisions(side)))
    }

    pub fn begin_game(&mut self, seed: Seed) {
        self.random = Agents::streams(seed);
    }

    fn end_game(&mut self, record: &mut Record) {
        for side in Side::BOTH {
            let mut answers = Vec::new();
            self.agents[side].end_game(record, &mut answers);
            if let Some(forfeit) = &mut record.forfeit {
                forfeit.answers[side] = answers;
            }
        }
    }

    /// The one loop that batches, replays and environments run. It goes on as long as the pending
    /// decision is of a side for which an agent `decides`.
    #[inline]
    pub fn play(
        &mut self,
        state: &mut State,
        log: &mut Log<impl Observer<Event>>,
        decides: impl Fn(Side) -> bool,
    ) -> Result<(), Problem> {
        while let Some(decision) = state.pending().filter(|it| decides(it.side)) {
            let side = decision.side;
            let order = self.agents[side].decide(&state.view(decision), &mut self.random[side]);
            state.apply(&order, log)?;
        }
        Ok(())
    }
}

impl Game for Battle {
    type Event = Event;
    type Record = Record;

    fn play(&self, seed: Seed, observer: &mut impl Observer<Event>) -> Result<Record, Problem> {
        let mut record = self.blank_record();
        let agents = &mut self.agents(&self.caches());
        self.play_into(seed, agents, &mut record, observer)?;
        Ok(record)
    }

    fn play_each(&self, seeds: &[Seed], mut each: impl FnMut(&Record)) -> Result<(), Problem> {
        let (caches, mut record) = (self.caches(), self.blank_record());
        for &seed in seeds {
            let agents = &mut self.agents(&caches);
            self.play_into(seed, agents, &mut record, &mut Unobserved)?;
            each(&record);
        }
        Ok(())
    }

    fn play_series(
        &self,
        seeds: &[Seed],
        length: u64,
        observer: &mut impl Observer<Event>,
        mut each: impl FnMut(&Record),
    ) -> Result<(), Problem> {
        let (mut agents, mut record) = (self.agents(&self.caches()), self.blank_record());
        for side in Side::BOTH {
            agents.agents[side].begin_series(length);
        }
        for (number, &seed) in (1..).zip(seeds) {
            match number == seeds.len() {
                true => self.play_into(seed, &mut agents, &mut record, observer)?,
                false => self.play_into(seed, &mut agents, &mut record, &mut Unobserved)?,
            }
            each(&record);
        }
        Ok(())
    }
}
