//! The built-in tactics by name, with their parameters.

use super::Commander;
use super::ace::Ace;
use super::drill::{Cadet, Dummy, Turret};
use super::veteran::{Habit, Veteran};
use crate::base::spec::{Entry, Param, Spec, Strategies, strategies};

const HEAT_LIMIT: Param = Param::whole(
    "heat_limit",
    "the most heat that it is willing to end a turn on",
    [0, 12, 30],
);
const HEAT_PRICE: Param = Param::real(
    "heat_price",
    "how dearly it counts the heat that it carries; 0 rides up to `heat_limit`",
    [0.0, 1.0, 10.0],
);
const fn aggression(default: f64) -> Param {
    let about = "how much damage dealt counts against damage taken";
    Param::real("aggression", about, [0.1, default, 10.0])
}
const RANGE: Param = Param::whole(
    "range",
    "the range that it makes for; 0 lets it work that out",
    [0, 0, 30],
);
const WORST_SHOT: Param = Param::whole(
    "worst_shot",
    "the highest roll to hit that is worth scarce ammunition",
    [2, 11, 12],
);
const PATIENCE: Param = Param::real(
    "patience",
    "the turns without damage that halve its caution",
    [0.5, 3.0, 100.0],
);
const BREADTH: Param = Param::whole(
    "breadth",
    "how many of its best moves it plays ahead",
    [1, 16, 200],
);

const TEMPER: &[Param] = &[
    HEAT_LIMIT,
    HEAT_PRICE,
    aggression(1.3),
    RANGE,
    WORST_SHOT,
    PATIENCE,
];

pub(crate) static TACTICS: Strategies<fn(&Spec) -> Commander> = strategies! {
    "tactic";
    Entry::new("dummy", "does nothing, and does not get up", &[])
        => |_| Commander::of(Dummy),
    Entry::new("turret", "never moves; fires all that can hit, whatever the heat", &[])
        => |_| Commander::of(Turret),
    Entry::new(
        "cadet",
        "runs at the nearest enemy, fires all that can hit and kicks: it overheats",
        &[],
    ) => |_| Commander::of(Cadet),
    Entry::new("brawler", "closes to its shortest weapons, within a heat limit", TEMPER)
        => |spec| Commander::of(Veteran::new(spec, Habit::Close)),
    Entry::new("sniper", "holds its longest good range, within a heat limit", TEMPER)
        => |spec| Commander::of(Veteran::new(spec, Habit::Far)),
    Entry::new(
        "veteran",
        "weighs every hex and facing by the damage that it expects to deal and take",
        TEMPER,
    ) => |spec| Commander::of(Veteran::new(spec, Habit::Adaptive)),
    Entry::new(
        "ace",
        "a veteran that plays its best moves two turns ahead, with the enemy's answers",
        &[HEAT_LIMIT, HEAT_PRICE, aggression(0.8), RANGE, WORST_SHOT, PATIENCE, BREADTH],
    ) => |spec| Commander::of(Ace::new(spec)),
};
