//! The damage that a unit can expect to deal, at each range and target number, within its heat.

use crate::mech::board::{Bearing, MAX_RANGE};
use crate::mech::combat::{ARTILLERY_RANGES, arm_penalty, is_computed};
use crate::mech::design::{Design, Mode};
use crate::mech::equipment::{Family, Round};
use crate::mech::rules::{RuleSet, chance, chances, members};
use crate::mech::unit::Mech;

/// Rows of a damage table. The last is beyond every weapon.
pub const RANGES: usize = MAX_RANGE as usize + 2;
/// Columns of a damage table. The last is hopeless.
const NUMBERS: usize = 16;
/// The target number, before range, of a usual shot between units that move.
pub const USUAL_NUMBER: u8 = 7;

/// The damage that a TSEMP hit is as good as, less what the shot costs its owner.
const TSEMP_WORTH: f32 = 9.0;

#[derive(Debug, PartialEq)]
pub struct Firepower {
    /// By range, and by the target number before range and the weapon's own modifiers.
    damage: [[f32; NUMBERS]; RANGES],
    /// The share of it that the best twist or flip brings to bear, by bearing from the legs. The
    /// table goes twice round, so that a bearing can be turned by a plain sum.
    pub share: [f32; 64],
    /// The share that needs ammunition.
    pub ammunition_share: f32,
    /// One figure for all ranges: about the damage of a good turn.
    pub power: f32,
}

/// A way to fire one weapon at some range.
#[derive(Clone, Copy, PartialEq)]
struct Choice {
    mode: usize,
    modifier: i8,
    damage: f32,
}

/// For each run of ranges at which a design's weapons do the same, its ways to fire: those that do
/// most for their heat come first.
pub struct FireTable(Vec<(std::ops::Range<usize>, Vec<Choice>)>);

/// The mean damage of a hit. A point of heat on the target counts for `heat_worth` of damage.
#[inline]
pub fn mean_hit(mode: &Mode, bracket: usize, heat_worth: f32) -> f32 {
    if mode.family == Family::Tsemp {
        return TSEMP_WORTH;
    }
    let (points, dice) = mode.heats_target();
    mode.mean_damage[bracket] + heat_worth * f32::from(2 * points + 7 * dice) / 2.0
}

/// The share of its damage that a missile does, which may be too near to arm.
#[inline]
pub fn armed_share(mode: &Mode, range: u8) -> f32 {
    if range > mode.arms_beyond { 1.0 } else { 0.5 }
}

impl FireTable {
    pub fn new(design: &Design, set: RuleSet) -> FireTable {
        let mut runs: Vec<(std::ops::Range<usize>, Vec<Choice>)> = Vec::new();
        for range in 1..=MAX_RANGE {
            let (choices, row) = (choices(design, set, range), usize::from(range));
            match runs.last_mut() {
                Some((rows, same)) if *same == choices => rows.end += 1,
                _ => runs.push((row..row + 1, choices)),
            }
        }
        FireTable(runs)
    }

    /// With the weapons that the unit has left, and `budget` points of heat to spend.
    pub fn firepower(&self, mech: &Mech, budget: u8) -> Firepower {
        let design = mech.design;
        // Rear weapons count only once nothing else is left.
        let main = match mech.usable() & !design.groups.rear {
            0 => mech.usable(),
            forward => forward,
        };
        let mut damage = [[0.0; NUMBERS]; RANGES];
        let mut by_mount = [0.0; 32];
        for (rows, choices) in &self.0 {
            let (mut row, mut unfired, mut heat_left) = ([0.0; NUMBERS], main, f32::from(budget));
            for choice in choices {
                let mode = &design.modes[choice.mode];
                let is_dry = mode.needs_ammunition && mode.bins & mech.loaded == 0;
                if is_dry || unfired >> mode.mount & 1 == 0 {
                    continue;
                }
                unfired ^= 1 << mode.mount;
                // A weapon that the heat only partly covers is fired in that share of turns.
                let heat = f32::from(mode.heat);
                let fired = if heat > heat_left {
                    heat_left / heat
                } else {
                    1.0
                };
                heat_left -= fired * heat;
                let own = arm_penalty(mech, mode) - i8::from(is_computed(mech, mode));
                let odds = chances::<NUMBERS>(choice.modifier + own);
                for number in 0..NUMBERS - 1 {
                    row[number] += fired * choice.damage * odds[number];
                }
                by_mount[usize::from(mode.mount)] += rows.len() as f32 * choice.damage * odds[5];
            }
            damage[rows.clone()].fill(row);
        }
        let usual = damage.map(|row| row[usize::from(USUAL_NUMBER) - 1]);
        let peak = usual.iter().copied().fold(0.0, f32::max);
        let whole = by_mount.iter().sum::<f32>() + 0.01;
        let share_of =
            |mounts: u32| members(mounts & main).map(|it| by_mount[it]).sum::<f32>() / whole;
        let fed = members(main).filter(|&mount| design.mounts[mount].bins != 0);
        Firepower {
            damage,
            share: shares(mech, share_of),
            ammunition_share: share_of(fed.fold(0, |mounts, mount| mounts | 1 << mount)),
            power: 0.4 * peak + usual.iter().sum::<f32>() / 18.0,
        }
    }
}

fn choices(design: &Design, set: RuleSet, range: u8) -> Vec<Choice> {
    let usual = |choice: &Choice| choice.damage * chance(USUAL_NUMBER as i8 - 2 + choice.modifier);
    let mut by_weapon: Vec<Vec<Choice>> = Vec::new();
    for mount in design.weapons() {
        let choice = |place: usize| {
            let mode = &design.modes[place];
            let (ranges, is_single_use) = (mode.shot.ranges, mode.weapon.is_single_use());
            let is_artillery = mode.family == Family::Artillery;
            // A charge or a TAG cannot be counted on.
            let is_usual = !mode.is_charged
                && mode.round != Round::Homing
                && (!is_artillery || ARTILLERY_RANGES.contains(&range));
            let bracket = ranges.bracket(range).filter(|_| is_usual)?;
            let too_close = if set.minimum_range {
                ranges.too_close_by(range)
            } else {
                0
            };
            Some(Choice {
                mode: place,
                modifier: set.to_hit(
                    mode.modifier_in(bracket)
                        + 2 * bracket as i8
                        + too_close
                        + 2 * i8::from(is_artillery),
                ),
                damage: mean_hit(mode, bracket, 0.7)
                    * if is_single_use { 0.4 } else { 1.0 }
                    * armed_share(mode, range),
            })
        };
        let mut modes: Vec<Choice> = mount.modes.clone().filter_map(choice).collect();
        modes.sort_by(|a, b| usual(b).total_cmp(&usual(a)));
        by_weapon.extend(Some(modes).filter(|modes| !modes.is_empty()));
    }
    let for_its_heat =
        |it: &[Choice]| usual(&it[0]) / (f32::from(design.modes[it[0].mode].heat) + 0.1);
    by_weapon.sort_by(|a, b| for_its_heat(b).total_cmp(&for_its_heat(a)));
    by_weapon.concat()
}

fn shares(mech: &Mech, share_of: impl Fn(u32) -> f32) -> [f32; 64] {
    let mut shares = [0.0; 64];
    for bearing in Bearing::all() {
        let place = usize::from(bearing.0);
        // Arcs change only at whole hexsides.
        shares[place] = match place % 4 {
            0 | 1 => {
                let by_stance = mech
                    .stances()
                    .map(|it| share_of(mech.bearing_on(bearing, it)));
                by_stance.fold(0.0, f32::max)
            }
            _ => shares[place - 1],
        };
    }
    shares.copy_within(..24, 24);
    shares
}

impl Firepower {
    #[inline(always)]
    pub fn at(&self, range: u8, number: u8) -> f32 {
        self.damage[usize::from(range).min(RANGES - 1)][usize::from(number).min(NUMBERS - 1)]
    }

    /// The last range at which it does this share of its best.
    pub fn last_good_range(&self, share: f32) -> u8 {
        let usual = |range: u8| self.at(range, USUAL_NUMBER - 1);
        let peak = (1..=MAX_RANGE).map(usual).fold(0.0, f32::max);
        let is_good = |&range: &u8| usual(range) > 0.0 && usual(range) >= share * peak;
        (1..=MAX_RANGE).rfind(is_good).unwrap_or(1)
    }
}
