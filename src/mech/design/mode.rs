//! The ways to fire one weapon: each kind of round that it has, at each rate.

use super::{Bin, Design};
use crate::mech::equipment::{
    Ballistics, Family, Guidance, Harm, Ranges, Role, Round, Trait, Weapon,
};
use crate::mech::rules::mean_cluster_hits;

/// What a charged capacitor adds to a shot's damage and heat, and what it costs to keep charged.
pub const CAPACITOR_CHARGE: u8 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Mode {
    pub weapon: &'static Weapon,
    /// The weapon's place among the design's mounts.
    pub mount: u8,
    pub family: Family,
    pub round: Round,
    pub guidance: Guidance,
    /// Shots taken from the bins, and for rapid fire the size of the cluster.
    pub shells: u8,
    /// A flamer that heats its target.
    pub burns: bool,
    /// A PPC with its capacitor's charge.
    pub is_charged: bool,
    /// Its target number needs more than range, cover and `to_hit`: see `combat/special.rs`.
    pub is_special: bool,
    /// At this range or nearer it does half its damage; 0 for most.
    pub arms_beyond: u8,
    jams_on: u8,
    /// What it adds to the cluster roll at any range.
    pub scatter: i8,
    /// The damage of missiles or pellets that goes to one location; 0 if each goes alone.
    salvo_group: u8,
    /// The bins that it draws on.
    pub bins: u32,
    pub needs_ammunition: bool,
    pub heat: u8,
    pub to_hit: i8,
    pub takes_computer: bool,
    pub harm: Harm,
    pub shot: Ballistics,
    /// The mean damage of a hit in each range bracket, with no interference.
    pub mean_damage: [f32; 3],
}

impl Mode {
    pub(super) fn all(design: &Design, mount: usize) -> Vec<Mode> {
        let (weapon, set) = (design.mounts[mount].weapon, design.set);
        let mut loads: Vec<((Round, Guidance), u32)> = Vec::new();
        for (index, Bin { ammunition, .. }) in design.bins.iter().enumerate() {
            let load = (ammunition.round, ammunition.guidance);
            match loads.iter_mut().find(|(known, _)| *known == load) {
                _ if !ammunition.feeds(weapon) => {}
                Some((_, bins)) => *bins |= 1 << index,
                None => loads.push((load, 1 << index)),
            }
        }
        if weapon.shots == 0 {
            loads.push(((Round::Standard, Guidance::None), 0));
        }
        let mut modes = Vec::new();
        for (load, bins) in loads.into_iter().filter(|_| weapon.family != Family::Idle) {
            for shells in 1..=weapon.family.top_rate() {
                let mut mode = Mode::new(design, mount, load, bins, shells);
                modes.push(mode);
                if weapon.family == Family::Flamer && !set.flamers_do_both {
                    (mode.burns, mode.shot.damage, mode.mean_damage) = (true, [0; 3], [0.0; 3]);
                    modes.push(mode);
                }
                if design.groups.capacitors >> mount & 1 == 1 {
                    mode.shot.damage = mode.shot.damage.map(|it| it + CAPACITOR_CHARGE);
                    mode.mean_damage = mode.shot.damage.map(f32::from);
                    (mode.is_charged, mode.heat) = (true, mode.heat + CAPACITOR_CHARGE);
                    mode.jams_on = 2 * u8::from(set.capacitors_burn_out);
                    modes.push(mode);
                }
            }
        }
        // A vehicle tracks no heat.
        modes
            .iter_mut()
            .filter(|_| design.is_vehicle())
            .for_each(|mode| mode.heat = 0);
        modes
    }

    fn new(
        design: &Design,
        mount: usize,
        (round, guidance): (Round, Guidance),
        bins: u32,
        shells: u8,
    ) -> Mode {
        let (weapon, set, groups) = (design.mounts[mount].weapon, design.set, &design.groups);
        let (family, is_in) = (weapon.family, |group: u32| group >> mount & 1 == 1);
        let scatters = family == Family::Mrm && set.mrms_scatter;
        let mut shot = round.ballistics(weapon);
        if weapon.has(Trait::Torpedo) {
            shot.ranges = Ranges {
                brackets: [0; 3],
                ..shot.ranges
            };
        }
        let has_arm_gear = design.items.iter().any(|item| {
            item.location == design.mounts[mount].location
                && matches!(item.part.role(), Some(Role::Enhancement | Role::Shield(_)))
        });
        let must_arm = family == Family::Thunderbolt || weapon.has(Trait::Extended);
        let mut mode = Mode {
            weapon,
            mount: mount as u8,
            family,
            round,
            guidance,
            shells,
            burns: family == Family::Flamer && set.flamers_do_both,
            is_charged: false,
            is_special: has_arm_gear
                || is_in(groups.capacitors | groups.apollo)
                || family == Family::Artillery
                || weapon.has(Trait::VariableSpeed)
                || matches!(round, Round::Precision | Round::SemiGuided),
            arms_beyond: weapon.ranges.minimum * u8::from(must_arm && set.missiles_need_to_arm),
            jams_on: match (family, shells) {
                (Family::Ultra | Family::Rotary, 1) => 0,
                (Family::Ultra, _) => weapon.jams.max(2 * u8::from(set.ultras_jam)),
                (Family::Rotary, _) => shells / 2 + 1,
                _ => weapon.jams,
            },
            scatter: weapon.cluster - i8::from(scatters),
            salvo_group: match (family, round) {
                (Family::Atm | Family::Iatm, _) => set.atm_group,
                (
                    Family::Lrm | Family::Mrm | Family::Rocket | Family::Hag | Family::Artillery,
                    _,
                )
                | (_, Round::Flak) => 5,
                (Family::Mml | Family::Streak, _) if shot.damage[0] == 1 => 5,
                _ => 0,
            },
            bins,
            needs_ammunition: weapon.shots > 0,
            heat: weapon.heat * shells,
            to_hit: weapon.to_hit - i8::from(round == Round::Cluster || scatters)
                + i8::from(round == Round::ArmourPiercing && !set.pierces_more_armours),
            takes_computer: family.takes_computer()
                && !matches!(round, Round::Cluster | Round::Flak),
            harm: match round {
                Round::ArmourPiercing => Harm::ArmourPiercing,
                Round::TandemCharge => Harm::TandemCharge,
                _ if weapon.has(Trait::Reengineered) => Harm::Reengineered,
                _ => family.harm(),
            },
            shot,
            mean_damage: [0.0; 3],
        };
        let guided = match guidance {
            Guidance::Artemis if is_in(groups.artemis) => 2,
            Guidance::ArtemisV if is_in(groups.artemis_v) => 3,
            _ => 2 * i8::from(family == Family::Atm),
        };
        mode.mean_damage = [0, 1, 2]
            .map(|bracket| mode.mean_hits(bracket, guided) * f32::from(shot.damage[bracket]));
        mode
    }

    fn mean_hits(&self, bracket: usize, guided: i8) -> f32 {
        match self.salvo(bracket, u8::MAX) {
            (size, _) if size == 1 || self.family.locks_on() => f32::from(size),
            (size, _) => mean_cluster_hits(size, self.spread(bracket) + self.scatter + guided),
        }
    }

    /// The row of the cluster table, unless the range thins it; 1 for a single hit.
    #[inline]
    pub fn cluster(&self) -> u8 {
        self.shot.rack * self.shells
    }

    /// The row of the cluster table at a range, and the damage of each projectile.
    #[inline]
    pub fn salvo(&self, bracket: usize, range: u8) -> (u8, u8) {
        let (size, each) = (self.cluster(), self.shot.damage[bracket]);
        match self.family {
            Family::MPod => (size - 5 * bracket as u8, each),
            _ if range > self.arms_beyond => (size, each),
            Family::Thunderbolt => (size, each / 2),
            _ => (size.div_ceil(2), each),
        }
    }

    /// What the weapon itself adds to its target number in a range bracket.
    #[inline]
    pub fn modifier_in(&self, bracket: usize) -> i8 {
        self.to_hit + bracket as i8 * i8::from(self.weapon.has(Trait::VariableSpeed))
    }

    /// What it adds to its target number against a VTOL in the air.
    pub fn against_flight(&self) -> i8 {
        match (self.family, self.round) {
            (Family::Hag, _) => -3,
            (Family::SilverBullet, _) | (_, Round::Cluster | Round::Flak) => -2,
            _ => 0,
        }
    }

    /// Whether it can be fired at a hex.
    pub fn harms_terrain(&self) -> bool {
        self.shot.damage[0] > 0 && self.family != Family::Artillery
    }

    /// What the range adds to the cluster roll.
    pub fn spread(&self, bracket: usize) -> i8 {
        match self.family {
            Family::Hag => [2, 0, -2][bracket],
            _ => 0,
        }
    }

    /// The damage that goes to one location at most.
    #[inline]
    pub fn group(&self, bracket: usize) -> u8 {
        match self.salvo_group {
            0 => self.shot.damage[bracket],
            group => group,
        }
    }

    /// The highest natural attack roll that jams it; 0 if none does.
    #[inline]
    pub fn jams_on(&self) -> u8 {
        self.jams_on
    }

    /// The heat that a hit puts on its target: points, and dice. For infernos, that of a usual salvo.
    #[inline]
    pub fn heats_target(&self) -> (u8, u8) {
        match self.family {
            // An ER flamer trades heat for range.
            Family::Flamer if self.burns && self.weapon.ranges.long() > 4 => (1, 0),
            Family::Flamer if self.burns => (self.weapon.damage[0], 0),
            Family::PlasmaRifle => (0, 1),
            Family::PlasmaCannon => (0, 2),
            _ if self.round == Round::Inferno => (4 * self.shot.rack / 3, 0),
            _ => (0, 0),
        }
    }

    /// Whether it can be fired at a target that only a friend sees.
    pub fn can_fire_indirectly(&self) -> bool {
        let is_lobbed = matches!(self.family, Family::Lrm | Family::Mml | Family::Thunderbolt);
        is_lobbed && !self.round.is_short_for(self.weapon) && !self.weapon.has(Trait::Torpedo)
    }

    /// The round, the rate or the like, if the weapon has a choice.
    pub fn describe(&self) -> String {
        match (self.family, self.round) {
            _ if self.shells > 1 => format!("{} shells", self.shells),
            _ if self.is_charged => "charged".to_owned(),
            _ if self.burns && self.shot.damage[0] == 0 => "for heat".to_owned(),
            (Family::Mml, Round::Standard) => "LRM".to_owned(),
            (_, round) => round.suffix().trim().to_owned(),
        }
    }

    /// Whether it is one damaging hit, which alone can be aimed.
    pub fn is_aimable(&self) -> bool {
        self.cluster() == 1
            && self.shot.damage[0] > 0
            && !self.family.is_missile()
            && self.family != Family::Artillery
    }
}
