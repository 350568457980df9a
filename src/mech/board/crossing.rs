//! One step from a hex into its neighbour: what it costs, and who may take it.

use super::hex::Hex;
use super::movement::{Gait, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub to: Hex,
    /// In MP, by [`Footing::Strict`].
    pub cost: u8,
    /// What the other footings take off that.
    pub easing: u8,
    /// Up or down.
    pub levels: u8,
    pub into_water: bool,
    pub into_rubble: bool,
}

/// How the rules let a mech cross the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Footing {
    /// It cannot run into water or back over a level, and it can skid on pavement.
    Strict,
    /// It can do both at the risk of a fall, and never skids. Deep water and paved slopes cost less.
    Eased,
    /// The same on a bad leg: one level a step at most, and none backward.
    Lame,
}

impl Footing {
    pub const COUNT: usize = 3;

    #[inline]
    pub fn skids(self) -> bool {
        self == Footing::Strict
    }
}

impl Crossing {
    /// The MP of a step, whatever the gait.
    #[inline]
    pub fn price(self, step: Step, footing: Footing) -> u8 {
        let easing = self.easing * u8::from(footing != Footing::Strict);
        self.cost - easing + u8::from(step.is_diagonal())
    }

    /// Even the minimum move cannot take such a step.
    #[inline]
    pub fn is_too_steep(self, footing: Footing) -> bool {
        footing == Footing::Lame && self.levels > 1
    }

    /// The MP of a step, if the gait allows it.
    #[inline]
    pub fn step_cost(self, step: Step, gait: Gait, footing: Footing) -> Option<u8> {
        let is_barred = match gait {
            Gait::Walk => step.is_backward() && self.levels > u8::from(footing == Footing::Eased),
            _ => step.is_backward() || self.into_water && footing == Footing::Strict,
        };
        (!is_barred && !self.is_too_steep(footing)).then(|| self.price(step, footing))
    }

    #[inline]
    pub fn is_backed_over_a_level(self, step: Step) -> bool {
        step.is_backward() && self.levels > 0
    }

    /// Whether a step calls for a piloting roll.
    #[inline]
    pub fn is_risky(self, step: Step, gait: Gait, footing: Footing) -> bool {
        let splashes = self.into_water && (footing == Footing::Strict || gait == Gait::Run);
        splashes || self.into_rubble || self.is_backed_over_a_level(step)
    }
}
