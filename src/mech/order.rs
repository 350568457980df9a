//! What a tactic may order. The rules check every order before they carry it out.

use arrayvec::ArrayVec;
use serde::Serialize;

use super::design::MOST_MOUNTS;
use super::hex::{Facing, Hex};
use super::location::{Location, Locations, Table};
use super::roll::chance;
use super::routes::Departure;
use super::rules::movement_modifier;

/// More than the fastest mech has, with MASC.
pub(super) const MOST_MP: usize = 48;

/// How a mech moves in a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gait {
    /// It stays as it is.
    #[default]
    Still,
    /// +1 on its own attacks, and 1 heat.
    Walk,
    /// +2 on its own attacks, and 2 heat.
    Run,
    /// +3 on its own attacks, and heat by the hex.
    Jump,
}

impl Gait {
    /// What attacks on a mech suffer when it has moved this way.
    #[inline]
    pub(super) fn evasion(self, hexes: u8) -> i8 {
        movement_modifier(hexes) + i8::from(self == Gait::Jump)
    }
}

/// One thing that a mech on the ground does with its MP. Only quads take the diagonal steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step {
    Forward,
    Backward,
    ForwardLeft,
    ForwardRight,
    BackwardLeft,
    BackwardRight,
    TurnLeft,
    TurnRight,
    DropProne,
}

impl Step {
    /// Those that routes are made of: a biped's strides, a quad's, and the turns.
    pub(super) const ALL: [Step; 8] = [
        Step::Forward,
        Step::Backward,
        Step::ForwardLeft,
        Step::ForwardRight,
        Step::BackwardLeft,
        Step::BackwardRight,
        Step::TurnLeft,
        Step::TurnRight,
    ];

    /// The hexside that it leaves by, clockwise from the facing.
    #[inline]
    pub(super) fn heading(self) -> Option<i8> {
        [0, 3, -1, 1, -2, 2].get(self as usize).copied()
    }

    #[inline]
    pub(super) fn turn(self) -> i8 {
        i8::from(self == Step::TurnRight) - i8::from(self == Step::TurnLeft)
    }

    #[inline]
    pub(super) fn is_backward(self) -> bool {
        matches!(
            self,
            Step::Backward | Step::BackwardLeft | Step::BackwardRight
        )
    }

    /// The hexes that count as moved after this step, and whether the last was entered backwards.
    #[inline]
    pub(super) fn count(self, (hexes, backward): (u8, bool)) -> (u8, bool) {
        match self.heading() {
            None => (hexes, backward),
            Some(_) if self.is_backward() == backward => (hexes + 1, backward),
            Some(_) => (1, !backward),
        }
    }

    #[inline]
    pub(super) fn is_diagonal(self) -> bool {
        self.heading().is_some_and(|heading| heading % 3 != 0)
    }
}

pub(super) type Path = ArrayVec<Step, MOST_MP>;

/// One way for a mech to spend its movement phase. [`View::moves`](super::View::moves) lists them.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub(super) gait: Gait,
    pub(super) travel: Travel,
    pub(super) to: Hex,
    pub(super) facing: Facing,
    pub(super) hexes: u8,
    /// The unit that it charges or jumps on, from the hex where the move ends.
    pub(super) ram: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Travel {
    /// The mech goes no further this turn.
    Halt,
    /// One try to stand, after which the tactic is asked again.
    Rise,
    /// From this facing, which a mech that has just stood up may choose.
    Ground(Facing, Path),
    Air,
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
            _ => self.gait.evasion(self.hexes) as u8,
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

/// Where the torso and the arms point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stance {
    /// In hexsides clockwise: -1, 0 or 1.
    pub twist: i8,
    pub flipped: bool,
}

/// One weapon fired at one enemy. [`View::shots`](super::View::shots) lists those that can hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub(super) mode: u8,
    pub(super) target: u8,
    pub(super) aim: Option<Location>,
    /// The rest informs the tactic. The rules work it out afresh.
    pub(super) least_roll: i8,
    pub(super) heat: u8,
    pub(super) damage: f32,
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
pub(super) struct Volley {
    pub shots: ArrayVec<Shot, MOST_MOUNTS>,
    /// It tries to clear its jammed rotary cannon, and attacks nothing.
    pub unjams: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Blow {
    Punch,
    Kick,
    Hatchet,
    Sword,
    Push,
    Charge,
    DeathFromAbove,
}

/// A physical attack: one blow with each of the limbs, or a push with both arms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Strike {
    pub blow: Blow,
    pub target: usize,
    pub limbs: Locations,
    /// The table that a hatchet or sword calls.
    pub called: Option<Table>,
}
