//! The ways to fire one weapon: each kind of round that it has, at each rate.

use super::Bin;
use crate::mech::equipment::{Ballistics, Family, Guidance, Round, Weapon};
use crate::mech::rules::{RuleSet, mean_cluster_hits};

#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// The weapon's place among the design's mounts.
    pub mount: u8,
    pub family: Family,
    pub round: Round,
    pub guidance: Guidance,
    /// Shots taken from the bins, and for rapid fire the size of the cluster.
    pub shells: u8,
    /// A flamer that heats its target.
    pub burns: bool,
    can_jam: bool,
    /// What it adds to the cluster roll at any range.
    pub scatter: i8,
    /// The damage of missiles or pellets that goes to one location.
    salvo_group: u8,
    /// The bins that it draws on.
    pub bins: u32,
    pub needs_ammunition: bool,
    pub heat: u8,
    pub to_hit: i8,
    pub takes_computer: bool,
    pub shot: Ballistics,
    /// The mean damage of a hit in each range bracket, with no interference.
    pub mean_damage: [f32; 3],
}

impl Mode {
    pub(super) fn all(
        mount: usize,
        weapon: &Weapon,
        artemis: bool,
        bins: &[Bin],
        set: RuleSet,
    ) -> Vec<Mode> {
        let mut loads: Vec<((Round, Guidance), u32)> = Vec::new();
        for (index, Bin { ammunition, .. }) in bins.iter().enumerate() {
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
        let (mut modes, is_flamer) = (Vec::new(), weapon.family == Family::Flamer);
        let scatters = weapon.family == Family::Mrm && set.mrms_scatter;
        for ((round, guidance), bins) in loads {
            for shells in 1..=weapon.family.top_rate() {
                let mut mode = Mode {
                    mount: mount as u8,
                    family: weapon.family,
                    round,
                    guidance,
                    shells,
                    burns: is_flamer && set.flamers_do_both,
                    can_jam: shells > 1 && (weapon.family != Family::Ultra || set.ultras_jam),
                    scatter: -i8::from(scatters),
                    salvo_group: if weapon.family == Family::Atm {
                        set.atm_group
                    } else {
                        5
                    },
                    bins,
                    needs_ammunition: weapon.shots > 0,
                    heat: weapon.heat * shells,
                    to_hit: weapon.to_hit - i8::from(round == Round::Cluster || scatters),
                    takes_computer: weapon.family.takes_computer() && round != Round::Cluster,
                    shot: round.ballistics(weapon),
                    mean_damage: [0.0; 3],
                };
                let guided =
                    weapon.family == Family::Atm || artemis && guidance == Guidance::Artemis;
                mode.mean_damage = [0, 1, 2].map(|bracket| mode.mean(bracket, guided));
                modes.push(mode);
                if is_flamer && !set.flamers_do_both {
                    (mode.burns, mode.shot.damage, mode.mean_damage) = (true, [0; 3], [0.0; 3]);
                    modes.push(mode);
                }
            }
        }
        modes
    }

    fn mean(&self, bracket: usize, guided: bool) -> f32 {
        let modifier = self.spread(bracket) + self.scatter + 2 * i8::from(guided);
        let landed = match self.cluster() {
            size if size == 1 || self.family == Family::Streak => f32::from(size),
            size => mean_cluster_hits(size, modifier),
        };
        landed * f32::from(self.shot.damage[bracket])
    }

    /// The row of the cluster table; 1 for a single hit.
    #[inline]
    pub fn cluster(&self) -> u8 {
        self.shot.rack * self.shells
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
        match (self.family, self.round) {
            (Family::Lrm | Family::Mrm | Family::Rocket | Family::Atm | Family::Hag, _) => {
                self.salvo_group
            }
            (Family::Mml, Round::Standard) => self.salvo_group,
            _ => self.shot.damage[bracket],
        }
    }

    /// The highest natural attack roll that jams it; 0 if none does.
    #[inline]
    pub fn jams_on(&self) -> u8 {
        if self.can_jam { self.shells / 2 + 1 } else { 0 }
    }

    /// The heat that a hit puts on its target: points, and dice.
    #[inline]
    pub fn heats_target(&self) -> (u8, u8) {
        match self.family {
            Family::Flamer if self.burns => (2, 0),
            Family::PlasmaRifle => (0, 1),
            Family::PlasmaCannon => (0, 2),
            _ => (0, 0),
        }
    }

    /// The round, the rate or the like, if the weapon has a choice.
    pub fn describe(&self) -> String {
        match (self.family, self.round) {
            _ if self.shells > 1 => format!("{} shells", self.shells),
            _ if self.burns && self.shot.damage[0] == 0 => "for heat".to_owned(),
            (Family::Mml, Round::Standard) => "LRM".to_owned(),
            (_, round) => round.suffix().trim().to_owned(),
        }
    }

    /// Whether it is one damaging hit, which alone can be aimed.
    pub fn is_aimable(&self) -> bool {
        self.cluster() == 1 && self.shot.damage[0] > 0
    }
}
