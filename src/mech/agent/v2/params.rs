//! What a user can set. The defaults leave every judgement to the networks.

use crate::base::spec::{Param, Spec};

const HEAT_LIMIT: Param = Param::whole(
    "heat_limit",
    "the most heat that it is willing to end a turn on",
    [0, 18, 30],
);
const HEAT_PRICE: Param = Param::real(
    "heat_price",
    "how dearly it counts the heat that it carries; 0 rides up to `heat_limit`",
    [0.0, 1.0, 10.0],
);
const AGGRESSION: Param = Param::real(
    "aggression",
    "how much damage dealt counts against damage taken",
    [0.1, 1.0, 10.0],
);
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
    [0.5, 12.0, 100.0],
);
const BREADTH: Param = Param::whole(
    "breadth",
    "how many of its best moves it plays ahead",
    [1, 10, 200],
);

pub const VETERAN_PARAMS: &[Param] = &[
    HEAT_LIMIT, HEAT_PRICE, AGGRESSION, RANGE, WORST_SHOT, PATIENCE,
];
pub const ACE_PARAMS: &[Param] = &[
    HEAT_LIMIT, HEAT_PRICE, AGGRESSION, RANGE, WORST_SHOT, PATIENCE, BREADTH,
];

/// The range that a tactic makes for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Whichever it judges best at each move.
    Free,
    /// Where its own weapons do most.
    Close,
    /// As far out as its weapons do well.
    Far,
    Range(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Params {
    pub heat_limit: i32,
    pub heat_price: f32,
    pub aggression: f32,
    pub goal: Goal,
    pub worst_shot: i8,
    pub patience: f32,
    /// From this turn on it presses harder with each turn, so that games end.
    pub late_turn: f32,
    /// The turns after that which halve its caution.
    pub haste: f32,
    /// The score that it gives up, beyond what was learnt, to keep clear of a flood or of a shove
    /// off the map. Training meets these too seldom to price them well.
    pub dread: f32,
    /// How much faster its patience runs out when it has twice the enemy's units.
    pub haste_in_numbers: f32,
    /// About the score that the networks give to a good turn's fire.
    pub fire_score: f32,
    /// Training does without, as no network weighs those shots.
    pub fires_indirectly: bool,
}

impl Params {
    /// `goal` holds unless the user gave a `range`.
    pub fn new(spec: &Spec, goal: Goal) -> Params {
        Params {
            heat_limit: spec.number("heat_limit") as i32,
            heat_price: spec.number("heat_price") as f32,
            aggression: spec.number("aggression") as f32,
            goal: match spec.number("range") as u8 {
                0 => goal,
                range => Goal::Range(range),
            },
            worst_shot: spec.number("worst_shot") as i8,
            patience: spec.number("patience") as f32,
            late_turn: 20.0,
            haste: 4.0,
            dread: 12.0,
            haste_in_numbers: 4.0,
            fire_score: 25.0,
            fires_indirectly: true,
        }
    }
}
