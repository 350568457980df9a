//! The parameters of the first revisions, with their defaults.

use crate::base::spec::Param;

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

pub const VETERAN_PARAMS: &[Param] = &[
    HEAT_LIMIT,
    HEAT_PRICE,
    aggression(1.3),
    RANGE,
    WORST_SHOT,
    PATIENCE,
];

pub const ACE_PARAMS: &[Param] = &[
    HEAT_LIMIT,
    HEAT_PRICE,
    aggression(0.8),
    RANGE,
    WORST_SHOT,
    PATIENCE,
    BREADTH,
];
