//! What tactics expect of a mech: the damage that it deals at each range, and how well it lasts.
//!
//! The figures are kept between turns and games, under keys that hold all that they depend on.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use crate::mech::attack::{arm_penalty, is_computed};
use crate::mech::design::{Armour, Design, Family, Mode, Ranges};
use crate::mech::hex::{Bearing, Flank};
use crate::mech::location::{ByLocation, Location, Locations, Table, members};
use crate::mech::order::Stance;
use crate::mech::roll::chance;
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

pub struct Firepower {
    /// The mean damage by range, and by the target number before range and weapon modifiers.
    pub damage: [[f32; NUMBERS]; RANGES],
    /// The column of `damage` for a usual shot.
    pub usual: [f32; RANGES],
    /// The share of it that the best twist brings to bear, by bearing from the legs.
    pub share: [f32; Bearing::COUNT],
    /// Of the longest weapon.
    pub reach: u8,
}

impl Firepower {
    const NONE: Firepower = Firepower {
        damage: [[0.0; NUMBERS]; RANGES],
        usual: [0.0; RANGES],
        share: [0.0; Bearing::COUNT],
        reach: 0,
    };

    #[inline(always)]
    pub fn expect(&self, range: u8, number: u8) -> f32 {
        self.damage[usize::from(range).min(RANGES - 1)][usize::from(number).min(NUMBERS - 1)]
    }
}

/// A mech's worth as a foe and as a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// About the damage that it deals in a good turn.
    pub power: f32,
    /// About the damage that will finish it.
    pub toughness: f32,
    /// What damage from each [`Flank`] is worth, beside damage from the front.
    pub weakness: [f32; 4],
    /// The share of hits from the front that find no armour.
    pub bare: f32,
}

/// One mode at one range.
#[derive(Clone, Copy, PartialEq)]
struct Course {
    mode: u8,
    modifier: i8,
    damage: f32,
}

/// A design's modes at each range, those with the most damage for their heat first.
struct Menu {
    by_range: Vec<Vec<Course>>,
    /// What each mount adds to the mech's power.
    strength: Vec<f32>,
}

#[derive(Clone, Copy, PartialEq)]
struct Key {
    unit: u8,
    weapons: u32,
    loaded: u32,
    budget: u8,
    arm_penalty: [i8; 2],
    computer: bool,
    twists: bool,
}

type Wear = (Armour, ByLocation<u8>, u32, u32, [u8; 2]);

struct Dossier {
    menu: OnceCell<Menu>,
    appraisal: Cell<Option<(Wear, Appraisal)>>,
}

type Drawer = Option<(Key, Rc<Firepower>)>;

/// The kept figures of one battle.
pub struct Tables {
    set: RuleSet,
    units: Vec<Dossier>,
    drawers: RefCell<Vec<Drawer>>,
}

impl Tables {
    const DRAWER_BITS: u32 = 10;

    pub fn new(set: RuleSet, mechs: &[Mech]) -> Tables {
        let blank = |_| Dossier {
            menu: OnceCell::new(),
            appraisal: Cell::new(None),
        };
        Tables {
            set,
            units: mechs.iter().map(blank).collect(),
            drawers: RefCell::new(vec![None; 1 << Tables::DRAWER_BITS]),
        }
    }

    fn menu(&self, mech: &Mech) -> &Menu {
        self.units[usize::from(mech.id)]
            .menu
            .get_or_init(|| Menu::new(mech.design, self.set))
    }

    /// What a mech can do with the weapons that it has left and `budget` points of heat.
    #[inline]
    pub fn firepower(&self, mech: &Mech, budget: i32) -> Rc<Firepower> {
        let key = Key {
            unit: mech.id,
            weapons: mech.usable(),
            loaded: mech.loaded,
            budget: budget.clamp(0, mech.design.most_heat.into()) as u8,
            arm_penalty: mech.condition.arm_penalty,
            computer: mech.condition.computer,
            twists: mech.can_twist(),
        };
        let small = [
            key.unit,
            key.budget,
            (key.arm_penalty[0] * 8 + key.arm_penalty[1]) as u8,
            key.twists.into(),
        ];
        let word = u64::from(key.weapons ^ key.loaded.rotate_left(16)) << 32
            | u64::from(u32::from_le_bytes(small));
        let place = word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Tables::DRAWER_BITS);
        let drawer = &mut self.drawers.borrow_mut()[place as usize];
        match drawer {
            Some((known, table)) if *known == key => Rc::clone(table),
            _ => self.refill(drawer, key, mech),
        }
    }

    fn refill(&self, drawer: &mut Drawer, key: Key, mech: &Mech) -> Rc<Firepower> {
        let spare = drawer
            .take()
            .map(|(_, table)| table)
            .filter(|table| Rc::strong_count(table) == 1);
        let mut table = spare.unwrap_or_else(|| Rc::new(Firepower::NONE));
        let blank = Rc::get_mut(&mut table).expect("nothing else holds it");
        self.menu(mech).tabulate(mech, key.budget, self.set, blank);
        *drawer = Some((key, Rc::clone(&table)));
        table
    }

    #[inline]
    pub fn appraisal(&self, mech: &Mech) -> Appraisal {
        let it = &mech.condition;
        let wear = (
            mech.armour,
            mech.structure,
            mech.ready,
            mech.loaded,
            [it.cooling, it.engine_hits],
        );
        let kept = &self.units[usize::from(mech.id)].appraisal;
        match kept.get() {
            Some((known, appraisal)) if known == wear => appraisal,
            _ => {
                let appraisal = self.menu(mech).appraise(mech);
                kept.set(Some((wear, appraisal)));
                appraisal
            }
        }
    }
}

/// What a hit is worth on average, with the heat that it causes.
#[inline]
pub fn hit_worth(mode: &Mode, bracket: usize, heat_worth: f32) -> f32 {
    let (points, dice) = mode.heats_target();
    mode.mean_damage[bracket] + heat_worth * (f32::from(points) + 3.5 * f32::from(dice))
}

impl Menu {
    fn new(design: &Design, set: RuleSet) -> Menu {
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

    fn tabulate(&self, mech: &Mech, budget: u8, set: RuleSet, table: &mut Firepower) {
        /// The chance of each least roll, from `LOWEST` on.
        static CHANCES: [f32; 64] = {
            let (mut chances, mut place) = ([0.0; 64], 0);
            while place < 64 {
                chances[place] = chance(place as i8 + LOWEST);
                place += 1;
            }
            chances
        };
        const LOWEST: i8 = -4;
        let (design, usable) = (mech.design, mech.usable());
        let forward = usable & !design.groups.rear;
        // With nothing else left, the rear weapons are the main ones.
        let main = if forward == 0 { usable } else { forward };
        table.reach = 0;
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
                    let chances = &CHANCES[(modifier - LOWEST) as usize..][..NUMBERS];
                    for (sum, chance) in row.iter_mut().zip(chances) {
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
        self.share_out(mech, main, set, &mut table.share);
    }

    fn share_out(&self, mech: &Mech, main: u32, set: RuleSet, shares: &mut [f32; Bearing::COUNT]) {
        let usable = mech.usable();
        let strength = |mounts: u32| {
            members(mounts & usable)
                .map(|mount| self.strength[mount])
                .sum::<f32>()
        };
        let whole = strength(main).max(0.01);
        let mut last = (Bearing(0), 0.0);
        for bearing in Bearing::all() {
            // Arcs change only at whole hexsides.
            if bearing.0 % 4 <= 1 {
                let stances =
                    stances(mech, set).map(|stance| strength(mech.bearing_on(bearing, stance)));
                last = (bearing, (stances.fold(0.0, f32::max) / whole).min(1.0));
            }
            shares[usize::from(bearing.0)] = last.1;
        }
    }

    fn appraise(&self, mech: &Mech) -> Appraisal {
        let design = mech.design;
        let (mut strength, mut heat) = (0.0, 0.0);
        for mount in members(mech.ready & design.groups.weapons) {
            strength += self.strength[mount];
            heat += f32::from(design.mounts[mount].weapon.heat);
        }
        let cooling =
            f32::from(mech.condition.cooling) - 5.0 * f32::from(mech.condition.engine_hits);
        let sustained = ((cooling.max(0.0) + 4.0) / (0.8 * heat + 1.0)).min(1.0);
        let explosive = members(mech.loaded).map(|bin| design.bins[bin]);
        let explosive: Locations = explosive
            .filter(|bin| bin.ammunition.blast() > 0)
            .map(|bin| bin.location)
            .collect();
        let explosive = explosive.without(design.case | design.case_ii);
        // What one point of damage does towards the mech's end, from the front and from the rear.
        let mut harm = ByLocation([[0.0; 2]; 8]);
        for at in Location::ALL {
            let stake = match at {
                Location::Head | Location::CentreTorso => 1.0,
                _ if design.legs.has(at) => 0.6,
                Location::LeftArm | Location::RightArm => 0.2,
                _ => [0.45, 0.0, 0.7, 1.0][design.blueprint.engine.slots().1],
            };
            let inner = if explosive.has(at) { 0.6 } else { 0.15 * stake };
            harm[at] = match at.inward().filter(|_| mech.structure[at] == 0) {
                Some(inward) => harm[inward],
                None => [false, true].map(|rear| {
                    let armour = f32::from(mech.armour.at(at, rear));
                    stake / (armour + f32::from(mech.structure[at]) + 5.0) + inner / (armour + 8.0)
                }),
            };
        }
        let from = |flank: Flank| -> f32 {
            let ways = HIT_ODDS[flank as usize].iter().zip(harm.0);
            ways.map(|(odds, harm)| odds * harm[usize::from(flank == Flank::Rear)])
                .sum()
        };
        let harms = Flank::ALL.map(from);
        let bare = Location::ALL.map(|at| f32::from(u8::from(mech.armour.at(at, false) < 2)));
        Appraisal {
            power: strength * sustained + f32::from(design.tons()) / 25.0,
            toughness: 1.0 / harms[0],
            weakness: harms.map(|harm| (harm / harms[0]).clamp(0.6, 2.5)),
            bare: bare
                .iter()
                .zip(HIT_ODDS[0])
                .map(|(bare, odds)| bare * odds)
                .sum(),
        }
    }
}

/// The chance that a hit from each flank strikes each location.
static HIT_ODDS: [[f32; 8]; 4] = {
    let mut odds = [[0.0; 8]; 4];
    let mut case = 0;
    while case < 4 * 36 {
        let (flank, roll) = (case / 36, (case % 36 / 6 + case % 6 + 2) as u8);
        odds[flank][Table::Full.location(Flank::ALL[flank], roll, false) as usize] += 1.0 / 36.0;
        case += 1;
    }
    odds
};

/// The stances that a mech can take, the plainest first.
pub fn stances(mech: &Mech, set: RuleSet) -> impl Iterator<Item = Stance> {
    let all = [false, true]
        .into_iter()
        .flat_map(|flipped| [0, -1, 1].map(|twist| Stance { twist, flipped }));
    all.filter(move |&stance| mech.can_take(stance, set))
}
