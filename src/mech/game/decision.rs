//! The decisions that a game waits for, and the orders that answer them.

use super::order::{Move, Strike, Volley};
use crate::base::game::Side;
use crate::mech::unit::Stance;

/// Who must decide what before the game can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
    pub kind: DecisionKind,
    pub side: Side,
    /// For [`DecisionKind::NextMover`], the first of the units to choose from.
    pub unit: usize,
}

/// In the order in which a turn asks for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecisionKind {
    /// Whether stealth armour or a signature system is on in the coming turn.
    Stealth,
    /// Which of a side's units moves next, if several have yet to.
    NextMover,
    /// Asked again if the move is interrupted with MP left, as after standing up.
    Movement,
    Stance,
    Fire,
    /// Asked only of a unit that stands next to an enemy.
    Strike,
}

impl DecisionKind {
    pub const ALL: [DecisionKind; 6] = [
        DecisionKind::Stealth,
        DecisionKind::NextMover,
        DecisionKind::Movement,
        DecisionKind::Stance,
        DecisionKind::Fire,
        DecisionKind::Strike,
    ];

    /// As bots know it.
    pub fn name(self) -> &'static str {
        ["stealth", "mover", "move", "stance", "fire", "strike"][self as usize]
    }
}

/// The answer to a decision of the same name.
#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a box would cost an allocation for every volley"
)]
pub(crate) enum Order {
    Stealth(bool),
    NextMover(usize),
    Movement(Move),
    Stance(Stance),
    Fire(Volley),
    Strike(Option<Strike>),
    /// Answers any decision: a player from outside has failed in this way, and its side loses.
    Forfeit(String),
}
