//! A mech's MP, and the gaits that are open to it.

use super::mech::Mech;
use crate::mech::board::{Departure, Footing, Gait, MAX_MP, Map, running_mp};
use crate::mech::rules::Locations;

impl Mech<'_> {
    /// How it crosses the ground. Jumps share one footing, so that their routes are kept only once.
    #[inline]
    pub(crate) fn footing(&self, gait: Gait) -> Footing {
        match self.design.set.eases_terrain && gait != Gait::Jump {
            _ if self.design.is_vehicle() && self.turn.mp_spent > 0 => Footing::Resumed,
            _ if self.design.is_vehicle() => Footing::Strict,
            false => Footing::Strict,
            true if self.condition.balance.is_lame => Footing::Lame,
            true => Footing::Eased,
        }
    }

    #[inline]
    pub(crate) fn walk_mp(&self) -> u8 {
        let boost = 2 * u16::from(self.has_triple_strength() && self.condition.lost_legs == 0);
        match self.condition.walk {
            0 => 0,
            walk => (u16::from(walk) + boost).saturating_sub(self.heat / 5) as u8,
        }
    }

    /// The MP of a whole turn at this gait, with boosters only once they have been used and held.
    #[inline(always)]
    pub(crate) fn mp(&self, gait: Gait, map: &Map) -> u8 {
        match gait {
            Gait::Still => 0,
            Gait::Walk => self.walk_mp(),
            Gait::Run if self.condition.balance.cannot_run => 0,
            Gait::Run => self.boosted_mp(self.turn.boosters.unwrap_or(0)),
            Gait::Jump
                if self.condition.jets == 0
                    || self.elevation == 0 && map.tile(self.hex).building().is_some() =>
            {
                0
            }
            Gait::Jump => match self.depth(map) {
                0 => self.condition.jets,
                1 => self.condition.jets - self.condition.leg_jets,
                _ => 0,
            },
        }
    }

    /// Its running MP with none, one or both of MASC and a supercharger.
    #[inline]
    pub(crate) fn boosted_mp(&self, boosters: u8) -> u8 {
        let walk = self.walk_mp();
        let run = match boosters {
            0 => running_mp(walk),
            1 => 2 * walk,
            _ => (5 * walk).div_ceil(2).min(MAX_MP as u8),
        };
        run.saturating_sub(self.design.running_loss)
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
        self.turn.mp_spent == 0 && self.walk_mp() > 0 && !self.vehicle.is_flying
    }

    /// Whether it may charge or jump on a unit of that kind, where that is.
    #[inline]
    pub(crate) fn may_collide_with(&self, target: &Mech, gait: Gait, map: &Map) -> bool {
        let is_in_the_open = target.elevation == 0
            && !target.vehicle.is_flying
            && map.tile(target.hex).structure.is_none();
        is_in_the_open
            && self.can_attack()
            && !self.vehicle.is_flying
            && (gait == Gait::Jump || self.design.is_vehicle() || !target.design.is_vehicle())
    }

    /// Whether a whole move on pavement would give it one more MP.
    #[inline]
    pub(crate) fn gains_on_pavement(&self, map: &Map) -> bool {
        self.motive().rolls() && self.has_minimum_move() && self.tile(map).is_slippery()
    }

    /// How many of MASC and a supercharger it could engage now.
    pub(crate) fn boosters(&self) -> u8 {
        let is_free = self.turn.boosters.is_none() && !self.condition.balance.cannot_run;
        (u8::from(self.condition.masc) + u8::from(self.condition.supercharger)) * u8::from(is_free)
    }

    /// MASC, or a supercharger in its place.
    pub(crate) fn can_engage_masc(&self) -> bool {
        self.boosters() > 0
    }

    pub(crate) fn masc_target_number(&self) -> i8 {
        self.design.set.masc_numbers[usize::from(self.masc_step.min(4))]
    }

    /// Whether its damage would ever let it stand up.
    fn can_stand(&self) -> bool {
        let has_limbs = match (self.design.is_quad(), self.condition.lost_legs) {
            (true, lost) => lost <= 2 + u8::from(self.design.set.milder_leg_damage),
            (false, lost) => lost == 0 || lost == 1 && Locations::ARMS.without(self.gone()).any(),
        };
        has_limbs && self.condition.gyro_damage < 2
    }

    /// Whether its damage keeps it in its hex for good.
    pub(crate) fn is_stranded(&self) -> bool {
        if self.stuck.is_some() {
            let mut freed = Mech {
                stuck: None,
                ..*self
            };
            freed.reassess();
            return freed.is_stranded();
        }
        match self.prone {
            true => self.condition.walk == 0 || !self.can_stand(),
            false => self.condition.walk + self.condition.jets == 0,
        }
    }

    pub(crate) fn can_rise(&self, gait: Gait, map: &Map) -> bool {
        let has_mp = match gait {
            Gait::Walk => self.mp_left(gait, map) >= 2,
            Gait::Run => self.mp_left(gait, map) >= 2 || self.has_minimum_move(),
            Gait::Still | Gait::Jump => false,
        };
        self.prone && self.may_go_at(gait) && has_mp && self.can_stand()
    }

    /// Whether it is a quad that stands up with no roll.
    pub(crate) fn is_four_footed(&self) -> bool {
        self.design.is_quad() && self.condition.lost_legs == 0
    }

    /// The rolls that damage calls for after moving this way.
    #[inline]
    pub(crate) fn rolls_after(&self, gait: Gait) -> u8 {
        match gait {
            Gait::Run => self.condition.balance.rolls_after_run,
            Gait::Jump => self.condition.balance.rolls_after_jump,
            Gait::Still | Gait::Walk => 0,
        }
    }

    #[inline]
    pub(crate) fn must_roll_after(&self, gait: Gait) -> bool {
        self.rolls_after(gait) > 0
    }
}

impl Departure {
    /// For a mech that goes no further.
    pub fn standstill(mech: &Mech) -> Departure {
        Departure {
            hex: mech.hex,
            elevation: mech.elevation,
            facing: Some(mech.facing),
            gait: mech.turn.gait,
            mp: 0,
            quad: false,
            footing: mech.footing(mech.turn.gait),
        }
    }
}
