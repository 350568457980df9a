//! The built-in tactics: a row for each revision.

use super::{AgentFactory, v1, v2};
use crate::base::spec::{Entry, Param, Spec, Strategies, strategies};

const fn second(name: &'static str, about: &'static str, params: &'static [Param]) -> Entry {
    Entry {
        revision: 2,
        ..Entry::new(name, about, params)
    }
}

pub(crate) static TACTICS: Strategies<fn(&Spec) -> AgentFactory> = strategies! {
    "tactic";
    Entry::new("dummy", "does nothing, and does not get up", &[])
        => |_| AgentFactory::of(v1::Dummy),
    Entry::new("turret", "never moves; fires all that can hit, whatever the heat", &[])
        => |_| AgentFactory::of(v1::Turret),
    Entry::new(
        "cadet",
        "runs at the nearest enemy, fires all that can hit and kicks: it overheats",
        &[],
    ) => |_| AgentFactory::of(v1::Cadet),
    Entry::new(
        "brawler",
        "closes to its shortest weapons, within a heat limit",
        v1::VETERAN_PARAMS,
    ) => |spec| v1::veteran(spec, v1::RangePreference::Close),
    Entry::new(
        "sniper",
        "holds its longest good range, within a heat limit",
        v1::VETERAN_PARAMS,
    ) => |spec| v1::veteran(spec, v1::RangePreference::Far),
    Entry::new(
        "veteran",
        "weighs every hex and facing by the damage that it expects to deal and take",
        v1::VETERAN_PARAMS,
    ) => |spec| v1::veteran(spec, v1::RangePreference::Adaptive),
    Entry::new(
        "ace",
        "a veteran that plays its best moves two turns ahead, with the enemy's answers",
        v1::ACE_PARAMS,
    ) => v1::ace,
    second("brawler", "a veteran that closes to where its own weapons do most", v2::VETERAN_PARAMS)
        => |spec| v2::veteran(spec, v2::Goal::Close),
    second("sniper", "a veteran that holds its longest good range", v2::VETERAN_PARAMS)
        => |spec| v2::veteran(spec, v2::Goal::Far),
    second(
        "veteran",
        "picks its hexes, targets and heat by what won in millions of its own games",
        v2::VETERAN_PARAMS,
    ) => |spec| v2::veteran(spec, v2::Goal::Free),
    second(
        "ace",
        "a veteran that plays its best moves ahead on copies of the game",
        v2::ACE_PARAMS,
    ) => v2::ace,
};
