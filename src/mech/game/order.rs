//! What a tactic may order. The rules check every order before they carry it out.

use arrayvec::ArrayVec;

use crate::mech::board::{Departure, Facing, Gait, Hex, Path, Place, Step};
use crate::mech::combat::Blow;
use crate::mech::design::MAX_MOUNTS;
use crate::mech::rules::{Location, Locations, Table, chance};
use crate::mech::unit::Mech;

/// One way for a mech to spend its movement phase. [`View::moves`](crate::mech::View::moves) lists them.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub(crate) gait: Gait,
    pub(crate) travel: Travel,
    pub(crate) to: Hex,
    pub(crate) facing: Facing,
    pub(crate) hexes: u8,
    pub(crate) elevation: u8,
    /// A bit for each step of its path that ends in the upper place of a hex.
    pub(crate) climbs: u64,
    /// A VTOL that moves is one harder to hit.
    pub(crate) lift: u8,
    /// The unit that it charges or jumps on, from the hex where the move ends.
    pub(crate) ram: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Travel {
    /// The mech goes no further this turn.
    Halt,
    /// One try to stand, after which the tactic is asked again.
    Rise,
    /// From this facing, which a mech that has just stood up may choose.
    Ground(Facing, Path),
    Air,
    /// Off the map, from its home edge. Only forced withdrawal gives this order.
    Leave,
    /// On foot, by a route that is worked out only if the move is picked.
    Unplanned {
        from: Departure,
        evasion: u8,
    },
}

impl Move {
    /// Where the mech ends.
    pub fn hex(&self) -> Hex {
        self.to
    }

    pub(crate) fn place(&self) -> Place {
        Place {
            hex: self.to,
            elevation: self.elevation,
        }
    }

    /// The way that it then faces.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// How it gets there.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// What the move adds to the target number of attacks on the mech.
    pub fn evasion(&self) -> u8 {
        match self.travel {
            Travel::Unplanned { evasion, .. } => evasion,
            _ => self.gait.evasion(self.hexes) as u8 + self.lift,
        }
    }

    /// Whether the mech drops prone.
    pub fn lies_down(&self) -> bool {
        matches!(&self.travel, Travel::Ground(_, path) if path.contains(&Step::DropProne))
    }

    /// Whether it is a try to stand up. If MP are left afterwards, the tactic is asked again.
    pub fn stands_up(&self) -> bool {
        self.travel == Travel::Rise
    }
}

/// One weapon fired at one enemy. [`View::shots`](crate::mech::View::shots) lists those that can hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub(crate) mode: u8,
    pub(crate) target: u8,
    pub(crate) aim: Option<Location>,
    /// The rest informs the tactic. The rules work it out afresh.
    pub(crate) least_roll: i8,
    pub(crate) heat: u8,
    pub(crate) damage: f32,
}

impl Shot {
    /// The chance that it hits.
    pub fn chance(&self) -> f32 {
        chance(self.least_roll)
    }

    /// The heat that it makes.
    pub fn heat(&self) -> u8 {
        self.heat
    }

    /// The mean damage if it hits.
    pub fn damage(&self) -> f32 {
        self.damage
    }
}

/// What a mech does in the fire phase.
#[derive(Clone, Debug, Default)]
pub(crate) struct Volley {
    pub shots: ArrayVec<Shot, MAX_MOUNTS>,
    /// It tries to clear its jammed rotary cannon or a vehicle's jam, and attacks nothing.
    pub unjams: bool,
    /// All its shots are at this hex, and not at their targets.
    pub at_hex: Option<Hex>,
    /// The unfired PPCs whose capacitors take a charge, or keep one.
    pub charges: u32,
    pub uses_coolant_pod: bool,
    pub uses_radical_sinks: bool,
}

/// A physical attack: one blow with each of the limbs, or a push with both arms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Strike {
    pub blow: Blow,
    pub target: usize,
    pub limbs: Locations,
    /// The table that a hatchet, a sword or a club calls.
    pub called: Option<Table>,
}

impl Mech<'_> {
    /// The order that ends its move where it is.
    pub(crate) fn halt(&self) -> Move {
        Move {
            gait: self.turn.gait,
            travel: Travel::Halt,
            to: self.hex,
            facing: self.facing,
            hexes: self.turn.hexes,
            elevation: self.elevation,
            climbs: 0,
            lift: (self.vehicle.is_flying && self.turn.mp_spent > 0).into(),
            ram: None,
        }
    }

    /// The mech as it would stand if a move went as planned.
    pub(crate) fn after(&self, order: &Move) -> Self {
        let mut arrived = Mech {
            hex: order.to,
            elevation: order.elevation,
            facing: order.facing,
            ..*self
        };
        (arrived.turn.gait, arrived.turn.hexes) = (order.gait, order.hexes);
        arrived
    }

    pub(crate) fn rise(&self, gait: Gait) -> Move {
        Move {
            gait,
            travel: Travel::Rise,
            ..self.halt()
        }
    }
}
