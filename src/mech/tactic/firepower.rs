//! The damage that tactics expect of a mech, at each range and target number.

use super::compass::Compass;
use crate::mech::attack::{arm_penalty, is_computed};
use crate::mech::design::{Design, Family, Mode, Ranges};
use crate::mech::hex::Bearing;
use crate::mech::location::members;
use crate::mech::order::Stance;
use crate::mech::roll::{chance, chances};
use crate::mech::rules::RuleSet;
use crate::mech::state::Mech;

/// Rows of a damage table. The last is beyond every weapon.
pub const RANGES: usize = Ranges::LONGEST as usize + 2;
/// Columns of a damage table. The last is hopeless.
pub const NUMBERS: usize = 16;
/// The target number, before range, of a usual shot between moving mechs.
const USUAL_NUMBER: i8 = 7;
/// The damage that a point of heat on the target is as good as.
pub const HEAT_WORTH: f32 = 0.7;

#[derive(Debug, PartialEq)]
pub struct Firepower {
    /// The mean damage by range, and by the target number before range and weapon modifiers.
    pub damage: [[f32; NUMBERS]; RANGES],
    /// The column of `damage` for a usual shot.
    pub usual: [f32; RANGES],
    /// The share of it that the best twist brings to bear, by bearing from the legs.
    pub share: Compass,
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
struct Course {
    mode: u8,
    modifier: i8,
    damage: f32,
}

/// A design's modes at each range, those with the most damage for their heat first.
pub struct Menu {
    by_range: Vec<Vec<Course>>,
    /// What each mount adds to the mech's power.
    pub strength: Vec<f32>,
}

/// What a hit is worth on average, with the heat that it causes.
#[inline]
pub fn hit_worth(mode: &Mode, bracket: usize, heat_worth: f32) -> f32 {
    let (points, dice) = mode.heats_target();
    mode.mean_damage[bracket] + heat_worth * (f32::from(points) + 3.5 * f32::from(dice))
}

impl Menu {
    pub fn new(design: &Design, set: RuleSet) -> Menu {
        let at_range = |range: u8| {
            let course = |(place, mode): (usize, &Mode)| {
                let bracket = mode.shot.ranges.bracket(range)?;
                let too_close =
                    mode.shot.ranges.too_close_by(range) * i8::from(set == RuleSet::Standard);
                let modifier = set.to_hit(2 * bracket as i8 + too_close + mode.to_hit);
                Some(Course {
                    mode: place as u8,
                    modifier,
                    damage: hit_worth(mode, bracket, HEAT_WORTH),
                })
            };
            let mut courses: Vec<Course> =
                design.modes.iter().enumerate().filter_map(course).collect();
            let mode = |course: &Course| &design.modes[usize::from(course.mode)];
            let usual =
                |course: &Course| course.damage * chance(USUAL_NUMBER - 2 + course.modifier);
            // A weapon's best mode comes first, and speaks for it in the order of thrift.
            courses.sort_by(|a, b| usual(b).total_cmp(&usual(a)));
            let mut thrift = vec![None; design.mounts.len()];
            for course in &courses {
                let heat = f32::from(mode(course).heat) + 0.1;
                thrift[usize::from(mode(course).mount)].get_or_insert(usual(course) / heat);
            }
            let thrift = |course: &Course| thrift[usize::from(mode(course).mount)].unwrap_or(0.0);
            courses.sort_by(|a, b| thrift(b).total_cmp(&thrift(a)));
            courses
        };
        let by_range: Vec<Vec<Course>> = (0..RANGES as u8).map(at_range).collect();
        let strength = |mount: usize| {
            let best = |courses: &Vec<Course>| {
                let mut own = courses.iter().filter(|course| {
                    usize::from(design.modes[usize::from(course.mode)].mount) == mount
                });
                own.next().map_or(0.0, |course| {
                    course.damage * chance(USUAL_NUMBER + course.modifier)
                })
            };
            let share = match design.mounts[mount].weapon.family {
                Family::Rocket => 0.3,
                _ if design.mounts[mount].rear => 0.3,
                _ => 1.0,
            };
            let (peak, sum) = by_range[1..]
                .iter()
                .map(best)
                .fold((0.0, 0.0), |(peak, sum), damage| {
                    (damage.max(peak), sum + damage)
                });
            share * (0.5 * peak + sum / 12.0)
        };
        Menu {
            strength: (0..design.mounts.len()).map(strength).collect(),
            by_range,
        }
    }

    pub fn tabulate(&self, mech: &Mech, budget: u8, set: RuleSet) -> Firepower {
        let (design, usable) = (mech.design, mech.usable());
        let forward = usable & !design.groups.rear;
        // With nothing else left, the rear weapons are the main ones.
        let main = if forward == 0 { usable } else { forward };
        let mut table = Firepower {
            damage: [[0.0; NUMBERS]; RANGES],
            usual: [0.0; RANGES],
            share: self.share_out(mech, main, set),
            reach: 0,
        };
        for (range, courses) in self.by_range.iter().enumerate() {
            let mut row = [0.0; NUMBERS];
            if range > 0 && *courses == self.by_range[range - 1] {
                row = table.damage[range - 1];
            } else {
                let (mut unfired, mut heat_left) = (main, f32::from(budget));
                for course in courses {
                    let mode = &design.modes[usize::from(course.mode)];
                    let is_fed = !mode.needs_ammunition || mode.bins & mech.loaded != 0;
                    if unfired >> mode.mount & 1 == 0 || !is_fed {
                        continue;
                    }
                    unfired &= !(1 << mode.mount);
                    // A weapon that only partly fits can be fired in that share of turns.
                    let heat = f32::from(mode.heat);
                    let damage = if heat > heat_left {
                        course.damage * heat_left / heat
                    } else {
                        course.damage
                    };
                    heat_left = (heat_left - heat).max(0.0);
                    let modifier = course.modifier + arm_penalty(mech, mode)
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

    fn share_out(&self, mech: &Mech, main: u32, set: RuleSet) -> Compass {
        let usable = mech.usable();
        let strength = |mounts: u32| {
            members(mounts & usable)
                .map(|mount| self.strength[mount])
                .sum::<f32>()
        };
        let whole = strength(main).max(0.01);
        let mut share = 0.0;
        Compass::new(&std::array::from_fn(|bearing| {
            // Arcs change only at whole hexsides.
            if bearing % 4 <= 1 {
                let in_arc = |stance| strength(mech.bearing_on(Bearing(bearing as u8), stance));
                share = (stances(mech, set).map(in_arc).fold(0.0, f32::max) / whole).min(1.0);
            }
            share
        }))
    }
}

/// The stances that a mech can take, the plainest first.
pub fn stances(mech: &Mech, set: RuleSet) -> impl Iterator<Item = Stance> {
    let all = [false, true]
        .into_iter()
        .flat_map(|flipped| [0, -1, 1].map(|twist| Stance { twist, flipped }));
    all.filter(move |&stance| mech.can_take(stance, set))
}
