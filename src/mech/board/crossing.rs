//! One step from a hex into its neighbour: what it costs, and who may take it.

use super::hex::Hex;
use super::movement::{Gait, Step};
use super::ways::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub to: Hex,
    pub elevation: u8,
    /// The number of the place that it leads to.
    pub place: u16,
    /// In MP, by [`Footing::Strict`].
    pub cost: u8,
    /// What the other footings take off that.
    pub easing: u8,
    /// Up or down.
    pub levels: u8,
    pub into_water: bool,
    pub into_rubble: bool,
    /// Both hexes have pavement, a road or a deck on this side.
    pub is_paved: bool,
    /// The ground beside the road does not count.
    pub by_road: bool,
    /// It goes through a wall, or onto ground that may hold the unit or give way.
    pub is_hazard: bool,
    /// It is a hazard, or puts a load on a roof or a deck.
    pub is_eventful: bool,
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
    /// As `Strict`, for a vehicle that keeps to the pavement for the MP that this gives it.
    Paved,
    /// As `Strict`, for a vehicle that goes on after a sideslip, and so has no minimum move.
    Resumed,
}

impl Footing {
    pub const COUNT: usize = 5;

    #[inline]
    pub fn skids(self) -> bool {
        !matches!(self, Footing::Eased | Footing::Lame)
    }
}

impl Crossing {
    #[inline]
    pub fn place(self) -> Place {
        Place {
            hex: self.to,
            elevation: self.elevation,
        }
    }

    /// The MP of a step, whatever the gait.
    #[inline]
    pub fn price(self, step: Step, footing: Footing) -> u8 {
        let easing = self.easing * u8::from(!footing.skids());
        self.cost - easing + u8::from(step.is_diagonal())
    }

    /// Even the minimum move cannot take such a step.
    #[inline]
    pub fn is_out_of_bounds(self, footing: Footing) -> bool {
        footing == Footing::Lame && self.levels > 1 || footing == Footing::Paved && !self.is_paved
    }

    /// The MP of a step, if the gait allows it.
    #[inline]
    pub fn step_cost(self, step: Step, gait: Gait, footing: Footing) -> Option<u8> {
        let is_barred = match gait {
            Gait::Walk => step.is_backward() && self.levels > u8::from(footing == Footing::Eased),
            _ => step.is_backward() || self.into_water && footing == Footing::Strict,
        };
        (!is_barred && !self.is_out_of_bounds(footing)).then(|| self.price(step, footing))
    }

    #[inline]
    pub fn is_backed_over_a_level(self, step: Step) -> bool {
        step.is_backward() && self.levels > 0
    }

    /// Whether a step calls for a piloting roll.
    #[inline]
    pub fn is_risky(self, step: Step, gait: Gait, footing: Footing) -> bool {
        let splashes = self.into_water && (footing == Footing::Strict || gait == Gait::Run);
        splashes || self.is_hazard || self.into_rubble || self.is_backed_over_a_level(step)
    }
}
