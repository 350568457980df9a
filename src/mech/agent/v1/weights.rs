//! The fixed parts of a veteran's judgement. A score of 1 is about a good turn of its own fire.
//!
//! The values come from self-play, with all of them varied at once. They are part of what a
//! tactic's revision means.

#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// The score lost for each step from the range that it makes for.
    pub pull: f32,
    /// The same, where the range is a habit or an order.
    pub firm_pull: f32,
    /// What is added to the pull where its weapons are of no use, while friends take the fire.
    pub idle_pull: f32,
    /// The score lost for each 15 degrees that it faces away from its main enemy.
    pub facing_away: f32,
    /// The score lost to a fall on the way.
    pub fall_risk: f32,
    /// The score lost on the map's edge, within the reach of an enemy that has yet to move.
    pub map_edge: f32,
    /// What it is worth to drive a mech off the map, in its toughness.
    pub off_map: f32,
    /// How much bolder it gets with each turn of a long game.
    pub haste: f32,
    /// What its own blows count for, beside fire.
    pub own_blows: f32,
    /// What the blows of an enemy that has moved count for.
    pub their_blows: f32,
    /// What its own blow counts for against an enemy that can still step away.
    pub offered_blows: f32,
    /// What the blows count for of an enemy that can still close in.
    pub feared_blows: f32,
    /// The share of its speed that such an enemy is expected to put into changing the range.
    pub slack: f32,
    /// How an enemy is expected to weigh damage taken against damage dealt.
    pub their_caution: f32,
    /// How much each friend draws an enemy's fire away.
    pub decoy: f32,
    /// The heat that it plans to end a turn on when it picks a hex.
    pub comfort: f32,
    /// The same of an enemy.
    pub their_comfort: f32,
    /// The score lost for each point of heat that is carried into the next turn.
    pub carried_heat: f32,
    /// The score lost for each MP that heat takes.
    pub slowness: f32,
    /// The score lost for each point that heat adds to its target numbers.
    pub poor_aim: f32,
    /// What the heat of a move counts for, beside that of fire.
    pub moving_heat: f32,
    /// What a fall costs beyond its damage, in falls' damage.
    pub lying_down: f32,
    /// The least chance at which it tries to stand while it can fight where it lies.
    pub rising_odds: f32,
    /// What a blow on the punch table is worth, beside fire, before its chance to behead.
    pub punch: f32,
    /// The same on the kick table.
    pub kick: f32,
    /// How much of the weakness of its sides and its back it takes to heart.
    pub flanks: f32,
}

impl Weights {
    pub const VETERAN: Weights = Weights {
        pull: 0.02,
        firm_pull: 0.06,
        idle_pull: 0.12,
        facing_away: 0.012,
        fall_risk: 1.5,
        map_edge: 0.5,
        off_map: 1.5,
        haste: 0.12,
        own_blows: 1.4,
        their_blows: 1.6,
        offered_blows: 0.1,
        feared_blows: 0.7,
        slack: 0.9,
        their_caution: 0.5,
        decoy: 0.5,
        comfort: 8.0,
        their_comfort: 8.0,
        carried_heat: 0.01,
        slowness: 0.07,
        poor_aim: 0.15,
        moving_heat: 0.4,
        lying_down: 1.0,
        rising_odds: 0.35,
        punch: 0.8,
        kick: 1.25,
        flanks: 0.7,
    };
}
