//! What `benches/` measures from inside the game. This is not part of the public interface.

use std::sync::Arc;

use super::agent::{AgentFactory, TACTICS};
use super::battle::{Battle, Force};
use super::board::{Battlefield, Map};
use super::design::{Design, built_in_designs};
use super::game::{DecisionKind, Log};
use super::rules::{RuleSet, Rules, Victory};
use super::unit::Unit;
use crate::base::game::{BySide, Side, Unobserved};
use crate::base::rng::{Seed, Stream};

/// Each call copies a game of four against four as a search does, and drops the copy. The game is
/// paused late in a fire phase, when its state is largest.
pub fn copy_a_state() -> impl Fn() {
    let rules = Rules {
        set: RuleSet::STANDARD,
        victory: Victory::Destroyed,
        max_turns: 40,
    };
    let tactic = AgentFactory::new(&TACTICS.parse("cadet").unwrap()).unwrap();
    let force = |side: Side| Force {
        units: built_in_designs()[4 * (1 + side as usize)..][..4]
            .iter()
            .map(unit)
            .collect(),
        agent: tactic.clone(),
    };
    let field = Battlefield::new(Vec::from_iter(Map::built_in("woods"))).unwrap();
    let battle = Battle::new(rules, Arc::new(field), BySide::from_fn(force)).unwrap();
    let (mut agent, mut random) = (tactic.agent(&battle.caches()), Seed(1).stream(Stream::Map));
    let log = &mut Log {
        observer: &mut Unobserved,
        record: None,
    };
    let (mut state, mut volleys) = (battle.start(Seed(1), log), 0);
    let decision = loop {
        let decision = state.pending().unwrap();
        volleys += usize::from(decision.kind == DecisionKind::Fire);
        if volleys == 3 * 8 {
            break decision;
        }
        let order = agent.decide(&state.view(decision), &mut random);
        state.apply(&order, log).unwrap();
    };
    move || {
        drop(std::hint::black_box(
            state.view(decision).fork(random.clone()),
        ))
    }
}

fn unit(design: &Arc<Design>) -> Unit {
    Unit::new(Arc::clone(design), Default::default())
}
