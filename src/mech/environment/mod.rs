//! A battle whose sides are stepped from outside, one choice at a time, and a learner's policy as
//! a tactic. Neither is asked where there is only one choice.

mod actions;
mod observation;

use self::actions::Actions;
use self::observation::Scene;
pub use self::observation::UNIT_FIELDS;
use crate::base::game::{BySide, Observer, Side};
use crate::base::policy::{Observation, Policy};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed};
use crate::mech::agent::briefing::ShownChoices;
use crate::mech::agent::choices::Chooser;
use crate::mech::agent::{Agent, AgentFactory, Caches};
use crate::mech::battle::{Agents, Battle};
use crate::mech::game::{Event, Log, Order, Record, State, View};
use crate::mech::narrate::Narrator;

/// One battle, played a game at a time.
pub struct MechEnvironment {
    battle: Battle,
    caches: Caches,
    is_outside: BySide<bool>,
    actions: Actions,
    game: Game,
    observation: Vec<f32>,
    mask: Vec<u8>,
}

/// How a battle ended.
pub struct MechOutcome {
    /// 0 for side `a`, 1 for `b`.
    pub winner: Option<usize>,
    /// It was drawn at the turn limit.
    pub is_timeout: bool,
    /// How many it lasted.
    pub turns: u16,
}

struct Game {
    state: State,
    agents: Agents,
    record: Record,
    story: Story,
    chooser: Chooser,
}

/// What has happened since it was last read, if anyone reads it.
struct Story(Option<(Narrator, String)>);

impl Observer<Event> for Story {
    fn observe(&mut self, event: impl FnOnce() -> Event) {
        if let Some((narrator, text)) = &mut self.0 {
            let told = narrator.tell(&event());
            text.extend([&told, "\n"].into_iter().filter(|_| !told.is_empty()));
        }
    }
}

impl Game {
    fn new(battle: &Battle, caches: &Caches, seed: Seed, narrates: bool) -> Game {
        let (mut record, mut story) = (
            battle.blank_record(),
            Story(narrates.then(Default::default)),
        );
        let log = &mut Log {
            observer: &mut story,
            record: Some(&mut record),
        };
        let mut agents = battle.agents(caches);
        agents.begin_game(seed);
        Game {
            state: battle.start(seed, log),
            agents,
            record,
            story,
            chooser: Chooser::default(),
        }
    }

    /// Carries out `order`, and plays on until an outside player has a choice or the game is over.
    fn play_on(
        &mut self,
        mut order: Option<Order>,
        is_outside: BySide<bool>,
    ) -> Result<(), Problem> {
        let log = &mut Log {
            observer: &mut self.story,
            record: Some(&mut self.record),
        };
        loop {
            if let Some(order) = &order {
                self.state.apply(order, log)?;
            }
            self.agents
                .play(&mut self.state, log, |side| !is_outside[side])?;
            order = (self.state.pending()).and_then(|it| self.chooser.open(&self.state.view(it)));
            if order.is_none() {
                return Ok(());
            }
        }
    }
}

impl MechEnvironment {
    pub(crate) fn new(battle: Battle, [a, b]: [bool; 2], narrates: bool) -> Result<Self, Problem> {
        let caches = battle.caches();
        let game = Game::new(&battle, &caches, Seed(0), narrates);
        let actions = Actions::of(game.state.mechs(), game.state.map());
        if battle
            .maps()
            .any(|map| Actions::of(game.state.mechs(), map) != actions)
        {
            return Err(Problem::new(
                "the maps of an environment must have one size",
            ));
        }
        Ok(MechEnvironment {
            battle,
            caches,
            is_outside: BySide { a, b },
            actions,
            game,
            observation: Vec::new(),
            mask: Vec::new(),
        })
    }

    /// The name and the shape of each part of the mask, in order.
    pub fn action_parts(&self) -> Vec<(&'static str, Vec<usize>)> {
        self.actions.parts()
    }

    /// The same for an observation.
    pub fn observation_parts(&self) -> Vec<(&'static str, Vec<usize>)> {
        observation::parts(&self.actions)
    }

    /// Begins the game of this seed.
    pub fn start(&mut self, seed: u64) -> Result<(), Problem> {
        let narrates = self.game.story.0.is_some();
        self.game = Game::new(&self.battle, &self.caches, Seed(seed), narrates);
        self.game.play_on(None, self.is_outside)
    }

    /// 0 for side `a`, 1 for `b`, and `None` once the game is over.
    pub fn side_to_act(&self) -> Option<usize> {
        Some(self.game.state.pending()?.side as usize)
    }

    /// An illegal action changes nothing.
    pub fn step(&mut self, action: usize) -> Result<(), Problem> {
        let view = pending_view(&self.game.state)?;
        let place = (self.actions).find(action, self.game.chooser.choices(), &view)?;
        let order = self.game.chooser.take(&view, place);
        self.game.play_on(order, self.is_outside)
    }

    /// A legal action as the JSON that a bot would be shown.
    pub fn describe(&self, action: usize) -> Result<String, Problem> {
        let (view, choices) = (pending_view(&self.game.state)?, self.game.chooser.choices());
        let place = self.actions.find(action, choices, &view)?;
        let shown = ShownChoices::new(&view).show(action, &choices[place]);
        Ok(serde_json::to_string(&shown).expect("a choice is plain data"))
    }

    /// A side's observation and its mask, which is all 0 unless the side is to act.
    pub fn observe(&mut self, side: usize) -> (&[f32], &[u8]) {
        let (state, side) = (&self.game.state, Side::BOTH[side % 2]);
        let view = state
            .pending()
            .filter(|it| it.side == side)
            .map(|it| state.view(it));
        let scene = match &view {
            Some(view) => Scene::of_decision(view, &self.game.chooser),
            None => Scene {
                side,
                turn: state.turn(),
                mechs: state.mechs(),
                map: state.map(),
                offer: None,
            },
        };
        scene.write(&self.actions, &mut self.observation, &mut self.mask);
        (&self.observation, &self.mask)
    }

    /// It means something once the game is over.
    pub fn outcome(&self) -> MechOutcome {
        let record = &self.game.record;
        MechOutcome {
            winner: record.winner.map(|side| side as usize),
            is_timeout: record.timeout,
            turns: record.turns,
        }
    }

    /// What has happened since the last call, and the map; nothing unless it narrates.
    pub fn render(&mut self) -> Option<String> {
        let (narrator, text) = self.game.story.0.as_mut()?;
        Some(std::mem::take(text) + &narrator.draw(true))
    }
}

fn pending_view(state: &State) -> Result<View<'_>, Problem> {
    let decision = state
        .pending()
        .ok_or_else(|| Problem::new("the game is over"))?;
    Ok(state.view(decision))
}

#[derive(Clone)]
struct PolicyAgent {
    policy: Policy,
    chooser: Chooser,
}

/// A policy that fails forfeits the game.
pub(crate) fn policy_agent(policy: Policy) -> AgentFactory {
    AgentFactory::of(PolicyAgent {
        policy,
        chooser: Chooser::default(),
    })
}

impl Agent for PolicyAgent {
    fn decide(&mut self, view: &View, _: &mut Random) -> Order {
        let actions = Actions::of(view.mechs, &view.ground.map);
        let (mut observation, mut mask) = (Vec::new(), Vec::new());
        loop {
            if let Some(order) = self.chooser.open(view) {
                return order;
            }
            Scene::of_decision(view, &self.chooser).write(&actions, &mut observation, &mut mask);
            let action = (self.policy)(Observation::Vector(&observation), &mask);
            match action.and_then(|action| actions.find(action, self.chooser.choices(), view)) {
                Ok(place) => match self.chooser.take(view, place) {
                    Some(order) => return order,
                    None => continue,
                },
                Err(problem) => {
                    self.chooser = Chooser::default();
                    return Order::Forfeit(problem.to_string());
                }
            }
        }
    }
}
