//! The damage that tactics expect of a mech, at each range and target number.

use super::by_bearing::ByBearing;
use crate::mech::board::Bearing;
use crate::mech::combat::{arm_penalty, is_computed};
use crate::mech::design::{Design, MAX_MOUNTS, Mode};
use crate::mech::equipment::{Family, Ranges};
use crate::mech::rules::{RuleSet, chance, chances, members};
use crate::mech::unit::Mech;

/// Rows of a damage table. The last is beyond every weapon.
pub const RANGES: usize = Ranges::LONGEST as usize + 2;
/// Columns of a damage table. The last is hopeless.
pub const NUMBERS: usize = 16;
/// The target number, before range, of a usual shot between moving mechs.
const USUAL_NUMBER: i8 = 7;
/// A weapon that does well over this many hexes counts for its whole damage, and half its best.
const USUAL_REACH: f32 = 12.0;
/// The damage that a point of heat on the target is as good as.
pub const HEAT_WORTH: f32 = 0.7;

#[derive(Debug, PartialEq)]
pub struct Firepower {
    /// The mean damage by range, and by the target number before range and weapon modifiers.
    pub damage: [[f32; NUMBERS]; RANGES],
    /// The column of `damage` for a usual shot.
    pub usual: [f32; RANGES],
    /// The share of it that the best twist brings to bear, by bearing from the legs.
    pub share: ByBearing,
    /// Of the longest weapon.
    pub reach: u8,
}

impl Firepower {
    #[inline(always)]
    pub fn expect(&self, range: u8, number: u8) -> f32 {
        self.at(range.min(RANGES as u8 - 1), number)
    }

    /// The same, if the range has a row or the number is hopeless.
    #[inline(always)]
    pub fn at(&self, range: u8, number: u8) -> f32 {
        self.damage[usize::from(range) % RANGES][column(number)]
    }
}

/// The column for a target number. A table, because `min` would be compiled to a branch.
#[inline(always)]
pub fn column(number: u8) -> usize {
    static COLUMNS: [u8; 256] = {
        let (mut columns, mut number) = ([NUMBERS as u8 - 1; 256], 0);
        while number < NUMBERS {
            columns[number] = number as u8;
            number += 1;
        }
        columns
    };
    usize::from(COLUMNS[usize::from(number)]) % NUMBERS
}

/// One mode at one range.
#[derive(Clone, Copy, PartialEq)]
struct FireOption {
    mode: u8,
    modifier: i8,
    damage: f32,
}

/// A design's modes at each range, those with the most damage for their heat first.
pub struct FireTable {
    by_range: Vec<Vec<FireOption>>,
    /// What each mount adds to the mech's power.
    pub strength: Vec<f32>,
}

/// What a hit is worth on average, with the heat that it causes.
#[inline]
pub fn hit_worth(mode: &Mode, bracket: usize, heat_worth: f32) -> f32 {
    let (points, dice) = mode.heats_target();
    mode.mean_damage[bracket] + heat_worth * (f32::from(points) + 3.5 * f32::from(dice))
}

/// The modes that reach a range, weapon by weapon: the thriftiest weapon and its best mode first.
fn options(design: &Design, set: RuleSet, range: u8) -> Vec<FireOption> {
    let mode = |option: &FireOption| &design.modes[usize::from(option.mode)];
    let option = |(place, mode): (usize, &Mode)| {
        let bracket = mode.shot.ranges.bracket(range)?;
        let too_close = mode.shot.ranges.too_close_by(range) * i8::from(set.minimum_range);
        Some(FireOption {
            mode: place as u8,
            modifier: set.to_hit(2 * bracket as i8 + too_close + mode.to_hit),
            damage: hit_worth(mode, bracket, HEAT_WORTH),
        })
    };
    let mut options: Vec<FireOption> = design.modes.iter().enumerate().filter_map(option).collect();
    let usual = |option: &FireOption| option.damage * chance(USUAL_NUMBER - 2 + option.modifier);
    let mut thrifts = [0.0; MAX_MOUNTS];
    for weapon in options.chunk_by_mut(|a, b| mode(a).mount == mode(b).mount) {
        weapon.sort_by(|a, b| usual(b).total_cmp(&usual(a)));
        let best = mode(&weapon[0]);
        thrifts[usize::from(best.mount)] = usual(&weapon[0]) / (f32::from(best.heat) + 0.1);
    }
    let thrift = |option: &FireOption| thrifts[usize::from(mode(option).mount)];
    options.sort_by(|a, b| thrift(b).total_cmp(&thrift(a)));
    options
}

impl FireTable {
    pub fn new(design: &Design, set: RuleSet) -> FireTable {
        let mode = |option: &FireOption| &design.modes[usize::from(option.mode)];
        let mut fire_table = FireTable {
            by_range: Vec::with_capacity(RANGES),
            strength: vec![0.0; design.mounts.len()],
        };
        let mut peaks = [0.0_f32; MAX_MOUNTS];
        for range in 0..RANGES as u8 {
            let options = options(design, set, range);
            for weapon in options
                .chunk_by(|a, b| mode(a).mount == mode(b).mount)
                .filter(|_| range > 0)
            {
                let (best, mount) = (weapon[0], usize::from(mode(&weapon[0]).mount));
                let damage = best.damage * chance(USUAL_NUMBER + best.modifier);
                peaks[mount] = peaks[mount].max(damage);
                fire_table.strength[mount] += damage / USUAL_REACH;
            }
            fire_table.by_range.push(options);
        }
        for ((strength, peak), mount) in fire_table
            .strength
            .iter_mut()
            .zip(peaks)
            .zip(&design.mounts)
        {
            let is_seldom_fired = mount.rear || mount.weapon.family == Family::Rocket;
            *strength = (*strength + 0.5 * peak) * if is_seldom_fired { 0.3 } else { 1.0 };
        }
        fire_table
    }

    pub fn tabulate(&self, mech: &Mech, budget: u8) -> Firepower {
        let (design, usable) = (mech.design, mech.usable());
        let forward = usable & !design.groups.rear;
        // With nothing else left, the rear weapons are the main ones.
        let main = if forward == 0 { usable } else { forward };
        let mut table = Firepower {
            damage: [[0.0; NUMBERS]; RANGES],
            usual: [0.0; RANGES],
            share: self.share_out(mech, main),
            reach: 0,
        };
        for (range, options) in self.by_range.iter().enumerate() {
            let mut row = [0.0; NUMBERS];
            if range > 0 && *options == self.by_range[range - 1] {
                row = table.damage[range - 1];
            } else {
                let (mut unfired, mut heat_left) = (main, f32::from(budget));
                for option in options {
                    let mode = &design.modes[usize::from(option.mode)];
                    let is_fed = !mode.needs_ammunition || mode.bins & mech.loaded != 0;
                    if unfired >> mode.mount & 1 == 0 || !is_fed {
                        continue;
                    }
                    unfired &= !(1 << mode.mount);
                    // A weapon that only partly fits can be fired in that share of turns.
                    let heat = f32::from(mode.heat);
                    let damage = if heat > heat_left {
                        option.damage * heat_left / heat
                    } else {
                        option.damage
                    };
                    heat_left = (heat_left - heat).max(0.0);
                    let modifier = option.modifier + arm_penalty(mech, mode)
                        - i8::from(is_computed(mech, mode));
                    for (sum, chance) in row.iter_mut().zip(chances::<NUMBERS>(modifier)) {
                        *sum += damage * chance;
                    }
                }
                row[NUMBERS - 1] = 0.0;
            }
            (table.damage[range], table.usual[range]) = (row, row[USUAL_NUMBER as usize - 1]);
            if row[0] > 0.0 {
                table.reach = range as u8;
            }
        }
        table
    }

    fn share_out(&self, mech: &Mech, main: u32) -> ByBearing {
        let usable = mech.usable();
        let strength = |mounts: u32| {
            members(mounts & usable)
                .map(|mount| self.strength[mount])
                .sum::<f32>()
        };
        let whole = strength(main).max(0.01);
        let mut share = 0.0;
        ByBearing::new(&std::array::from_fn(|bearing| {
            // Arcs change only at whole hexsides.
            if bearing % 4 <= 1 {
                let in_arc = |stance| strength(mech.bearing_on(Bearing(bearing as u8), stance));
                share = (mech.stances().map(in_arc).fold(0.0, f32::max) / whole).min(1.0);
            }
            share
        }))
    }
}
