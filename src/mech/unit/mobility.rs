//! A mech's MP, and the gaits that are open to it.

use super::mech::Mech;
use crate::mech::board::{Departure, Gait, Map, running_mp};
use crate::mech::rules::Locations;

impl Mech<'_> {
    /// Whether it has too few legs left to do more than hop.
    fn is_hobbled(&self) -> bool {
        self.condition.lost_legs > self.design.is_quad().into()
    }

    #[inline]
    pub(crate) fn walk_mp(&self) -> u8 {
        let boost = 2 * u16::from(self.has_triple_strength() && self.condition.lost_legs == 0);
        match self.condition.walk {
            0 => 0,
            walk => (u16::from(walk) + boost).saturating_sub(self.heat / 5) as u8,
        }
    }

    /// The MP of a whole turn at this gait, with MASC only once it has been used and held.
    #[inline]
    pub(crate) fn mp(&self, gait: Gait, map: &Map) -> u8 {
        match gait {
            Gait::Still => 0,
            Gait::Walk => self.walk_mp(),
            Gait::Run if self.is_hobbled() => 0,
            Gait::Run if self.turn.masc == Some(true) => 2 * self.walk_mp(),
            Gait::Run => running_mp(self.walk_mp()),
            Gait::Jump => match map.tile(self.hex).depth {
                0 => self.condition.jets,
                1 => self.condition.jets - self.condition.leg_jets,
                _ => 0,
            },
        }
    }

    #[inline]
    pub(crate) fn mp_left(&self, gait: Gait, map: &Map) -> u8 {
        self.mp(gait, map).saturating_sub(self.turn.mp_spent)
    }

    /// Whether it is free to take this gait, or has already taken it.
    #[inline]
    pub(crate) fn may_go_at(&self, gait: Gait) -> bool {
        match self.turn.gait {
            Gait::Still => gait != Gait::Jump || !self.prone,
            taken => taken == gait && gait != Gait::Jump,
        }
    }

    /// The gait at which it would turn or drop where it is.
    pub(crate) fn gait_in_place(&self) -> Gait {
        match self.turn.gait {
            Gait::Still => Gait::Walk,
            taken => taken,
        }
    }

    /// Whether it may still make the minimum move, or a single try to stand, whatever they cost.
    #[inline]
    pub(crate) fn has_minimum_move(&self) -> bool {
        self.turn.mp_spent == 0 && self.walk_mp() > 0
    }

    pub(crate) fn can_engage_masc(&self) -> bool {
        self.condition.masc && self.turn.masc.is_none() && !self.is_hobbled()
    }

    pub(crate) fn masc_target_number(&self) -> i8 {
        [3, 5, 7, 11, 13][usize::from(self.masc_step.min(4))]
    }

    pub(crate) fn can_rise(&self, gait: Gait, map: &Map) -> bool {
        let has_limbs = match (self.design.is_quad(), self.condition.lost_legs) {
            (true, lost) => lost <= 2,
            (false, lost) => lost == 0 || lost == 1 && Locations::ARMS.without(self.gone()).any(),
        };
        let has_mp = match gait {
            Gait::Walk => self.mp_left(gait, map) >= 2,
            Gait::Run => self.mp_left(gait, map) >= 2 || self.has_minimum_move(),
            Gait::Still | Gait::Jump => false,
        };
        self.prone && self.may_go_at(gait) && has_limbs && has_mp && self.condition.gyro_damage < 2
    }

    /// Whether it is a quad that stands up with no roll.
    pub(crate) fn is_four_footed(&self) -> bool {
        self.design.is_quad() && self.condition.lost_legs == 0
    }

    /// Whether damage makes it roll to keep its feet after moving this way.
    #[inline]
    pub(crate) fn must_roll_after(&self, gait: Gait) -> bool {
        let it = &self.condition;
        match gait {
            Gait::Run => it.gyro_damage + it.hip_hits > 0,
            Gait::Jump => it.gyro_damage + it.hip_hits + it.leg_hits + it.lost_legs > 0,
            Gait::Still | Gait::Walk => false,
        }
    }
}

impl Departure {
    /// For a mech that goes no further.
    pub fn standstill(mech: &Mech) -> Departure {
        Departure {
            hex: mech.hex,
            facing: Some(mech.facing),
            gait: mech.turn.gait,
            mp: 0,
            quad: false,
        }
    }
}
