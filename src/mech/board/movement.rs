//! Movement modes, the steps of a path, and what they add to attacks.

use arrayvec::ArrayVec;
use serde::Serialize;

/// More than the fastest mech has, with MASC.
pub(crate) const MAX_MP: usize = 48;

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
    pub(crate) fn evasion(self, hexes: u8) -> i8 {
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
    pub(crate) const ALL: [Step; 8] = [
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
    pub(crate) fn heading(self) -> Option<i8> {
        [0, 3, -1, 1, -2, 2].get(self as usize).copied()
    }

    #[inline]
    pub(crate) fn turn(self) -> i8 {
        i8::from(self == Step::TurnRight) - i8::from(self == Step::TurnLeft)
    }

    #[inline]
    pub(crate) fn is_backward(self) -> bool {
        matches!(
            self,
            Step::Backward | Step::BackwardLeft | Step::BackwardRight
        )
    }

    /// The hexes that count as moved after this step, and whether the last was entered backwards.
    #[inline]
    pub(crate) fn count(self, (hexes, backward): (u8, bool)) -> (u8, bool) {
        match self.heading() {
            None => (hexes, backward),
            Some(_) if self.is_backward() == backward => (hexes + 1, backward),
            Some(_) => (1, !backward),
        }
    }

    #[inline]
    pub(crate) fn is_diagonal(self) -> bool {
        self.heading().is_some_and(|heading| heading % 3 != 0)
    }
}

pub(crate) type Path = ArrayVec<Step, MAX_MP>;

/// What attacks on a mech suffer for the hexes that it moved, a jump's extra point aside.
#[inline]
pub(crate) const fn movement_modifier(hexes: u8) -> i8 {
    const BY_HEXES: [i8; 26] = [
        0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 6,
    ];
    BY_HEXES[if hexes < 25 { hexes as usize } else { 25 }]
}

pub(crate) const fn running_mp(walk: u8) -> u8 {
    walk + walk.div_ceil(2)
}
