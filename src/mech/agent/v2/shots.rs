//! The best way to fire each weapon at one target, and what that is worth in points of damage.

use arrayvec::ArrayVec;

use super::Seat;
use super::firepower::{armed_share, mean_hit};
use super::profile::Profile;
use crate::mech::combat::{FiringSolution, LineOfFire};
use crate::mech::design::{MAX_MOUNTS, Mode};
use crate::mech::equipment::{Family, Guidance, Harm, Plating, Round};
use crate::mech::game::Shot;
use crate::mech::rules::{Location, Locations, chance, members};
use crate::mech::unit::Mech;

/// Turns of fire below which ammunition counts as scarce.
const SCARCE_TURNS: f32 = 14.0;
/// The damage that a point of a weapon's own heat costs, in choosing between its rates of fire.
const HEAT_COST: f32 = 0.25;

#[derive(Clone, Copy)]
pub struct ShotOption {
    pub shot: Shot,
    pub mount: u8,
    pub worth: f32,
    /// The damage that the ammunition could have done later, if it is scarce.
    pub ammunition: f32,
}

pub type ShotOptions = ArrayVec<ShotOption, MAX_MOUNTS>;

impl<'a> Seat<'a> {
    /// One option for each of the `weapons` that is worth firing, with ammunition for all of them.
    pub fn shot_options(
        &self,
        line: &LineOfFire,
        weapons: u32,
        penalty: i8,
        reserved: &mut [u8; MAX_MOUNTS],
    ) -> ShotOptions {
        let (view, design) = (self.view, self.view.me.design);
        let mut options = ShotOptions::new();
        if weapons == 0 {
            return options;
        }
        let its = self.tables.profile(line.target);
        for mount in members(weapons) {
            let mut best: Option<(ShotOption, f32)> = None;
            for place in design.mounts[mount].modes.clone() {
                let mode = &design.modes[place];
                let Some(solution) = line.solve(mode).filter(|_| view.can_spare(mode, reserved))
                else {
                    continue;
                };
                let mut shot = view.shot(place, line, &solution);
                shot.least_roll += penalty;
                let scarcity = self.scarcity(mode);
                let worst = if scarcity > 0.0 {
                    self.params.worst_shot
                } else {
                    12
                };
                let hit = self.hit_worth(mode, solution.bracket, line.target, &its)
                    * self.exposure_in(line.target, line.target.place())
                    * armed_share(mode, line.range);
                let jam = (1.0 - chance(mode.jams_on() as i8 + 1))
                    * if mode.family == Family::Rotary {
                        0.8
                    } else {
                        1.5
                    };
                let (worth, ammunition) = (hit * (shot.chance() - jam), hit * scarcity);
                let merit = worth - 0.1 * ammunition - HEAT_COST * f32::from(mode.heat);
                if shot.least_roll <= worst && worth > 0.0 && best.is_none_or(|best| merit > best.1)
                {
                    shot.aim = self.aim(line, mode, &solution, shot.least_roll);
                    best = Some((
                        ShotOption {
                            shot,
                            mount: mount as u8,
                            worth,
                            ammunition,
                        },
                        merit,
                    ));
                }
            }
            if let Some((option, _)) = best {
                view.reserve(&design.modes[usize::from(option.shot.mode)], reserved);
                options.push(option);
            }
        }
        options
    }

    /// From 0 for ammunition that will last the game to 1 for the last shot.
    #[inline]
    pub fn scarcity(&self, mode: &Mode) -> f32 {
        let me = self.view.me;
        match mode.family {
            _ if mode.weapon.is_single_use() => 1.0,
            // A Streak spends nothing on a miss.
            Family::Streak | Family::Iatm => 0.0,
            _ if !mode.needs_ammunition => 0.0,
            _ => {
                let a_turn = mode.shells * me.design.mounts[usize::from(mode.mount)].sharers;
                (1.0 - f32::from(me.shots_in(mode.bins)) / (SCARCE_TURNS * f32::from(a_turn)))
                    .max(0.0)
            }
        }
    }

    #[inline]
    fn hit_worth(&self, mode: &Mode, bracket: usize, target: &Mech, its: &Profile) -> f32 {
        let spreads = mode.round == Round::Swarm
            || (mode.family, mode.round) == (Family::Artillery, Round::Standard);
        if spreads
            && self
                .view
                .friends()
                .chain([self.view.me])
                .any(|it| it.hex.distance(target.hex) <= 1)
        {
            return 0.0;
        }
        if (mode.family, mode.round) == (Family::Narc, Round::Standard) {
            let homes = |mech: &Mech| {
                members(mech.loaded)
                    .any(|bin| mech.design.bins[bin].ammunition.guidance == Guidance::Narc)
            };
            let is_wanted =
                !target.pods.any() && self.view.friends().chain([self.view.me]).any(homes);
            return 6.0 * f32::from(is_wanted);
        }
        // Heavy hits open holes, and many small ones find the holes that there are.
        let placing = match mode.group(bracket) {
            0..3 => 0.9 + 1.5 * its.bare,
            3..10 => 1.0,
            _ => 1.15,
        };
        let homing = if mode.guidance == Guidance::Narc && target.pods.any() {
            1.2
        } else {
            1.0
        };
        // Heat hurts a unit that is already warm, and hardly one that has sinks to spare. To a
        // vehicle it is damage.
        let heat_worth = if target.design.is_vehicle() {
            1.5
        } else {
            0.3 + 0.12 * f32::from(target.heat.min(12))
        };
        mean_hit(mode, bracket, heat_worth)
            * placing
            * homing
            * self.against_armour(mode, bracket, target)
    }

    /// What special armour leaves of a hit, and what a piercing round adds to it.
    #[inline]
    fn against_armour(&self, mode: &Mode, bracket: usize, target: &Mech) -> f32 {
        let (plating, set) = (target.design.plating(Location::CentreTorso), self.view.set);
        let pierces = matches!(mode.harm, Harm::ArmourPiercing | Harm::TandemCharge)
            && plating.against_piercing(mode.harm, set).is_some();
        let share = match (plating, mode.group(bracket)) {
            (Plating::Standard, _) | (_, 0) => 1.0,
            (_, group) => f32::from(plating.reduce(group, mode.harm, set)) / f32::from(group),
        };
        if pierces { 1.2 * share } else { share }
    }

    /// At the head if that is likely to kill, or at the centre torso if aiming costs little.
    #[inline]
    fn aim(
        &self,
        line: &LineOfFire,
        mode: &Mode,
        solution: &FiringSolution,
        least_roll: i8,
    ) -> Option<Location> {
        let target = line.target;
        if !target.is_sitting_target() && !self.view.me.condition.computer {
            return None;
        }
        let keeps = |at, share: f32| {
            let cost = line.aiming(mode, solution, at);
            cost.is_some_and(|cost| chance(least_roll + cost) >= share * chance(least_roll))
                .then_some(at)
        };
        if target.design.is_vehicle() {
            return keeps(Location::facing(line.flank), 0.9);
        }
        let head = target.armour.at(Location::Head, false) + target.structure[Location::Head];
        let beheads = mode.shot.damage[solution.bracket] >= head;
        keeps(Location::Head, if beheads { 0.15 } else { 0.4 })
            .or(keeps(Location::CentreTorso, 0.7))
    }

    /// Drops the weapons of limbs that would do more in a physical attack.
    pub fn free_limbs(&self, options: &mut ShotOptions) {
        let limb =
            |option: &ShotOption| self.view.me.design.mounts[usize::from(option.mount)].location;
        let firing = options.iter().map(limb).collect::<Locations>() & Locations::legs(true);
        let best = firing
            .any()
            .then(|| self.best_strike(Locations::NONE))
            .flatten();
        if let Some((strike, worth)) = best.filter(|(strike, _)| (strike.limbs & firing).any()) {
            let is_in_the_way = |option: &ShotOption| strike.limbs.has(limb(option));
            let forgone: f32 = options
                .iter()
                .filter(|it| is_in_the_way(it))
                .map(|it| it.worth)
                .sum();
            if worth > forgone + self.best_strike(firing).map_or(0.0, |(_, other)| other) {
                options.retain(|option| !is_in_the_way(option));
            }
        }
    }
}
