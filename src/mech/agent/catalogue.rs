//! The built-in tactics: a row for each revision.

use super::{AgentFactory, v1};
use crate::base::spec::{Entry, Spec, Strategies, strategies};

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
};
