//! The figures that tactics keep between turns and games, under keys that hold all that they
//! depend on.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::appraisal::Appraisal;
use super::firepower::{FireTable, Firepower};
use crate::mech::design::Armour;
use crate::mech::rules::{ByLocation, RuleSet};
use crate::mech::unit::Mech;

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

type DamageKey = (Armour, ByLocation<u8>, u32, u32, [u8; 2]);

struct DesignTables {
    fire_table: OnceCell<FireTable>,
    appraisal: Cell<Option<(DamageKey, Appraisal)>>,
}

type CacheEntry = Option<(Key, Rc<Firepower>)>;

/// The kept figures of one battle.
pub struct Tables {
    set: RuleSet,
    units: Vec<DesignTables>,
    entries: RefCell<Vec<CacheEntry>>,
}

impl Tables {
    const ENTRY_BITS: u32 = 10;

    pub fn new(set: RuleSet, units: usize) -> Tables {
        let blank = |_| DesignTables {
            fire_table: OnceCell::new(),
            appraisal: Cell::new(None),
        };
        Tables {
            set,
            units: (0..units).map(blank).collect(),
            entries: RefCell::new(vec![None; 1 << Tables::ENTRY_BITS]),
        }
    }

    fn fire_table(&self, mech: &Mech) -> &FireTable {
        self.units[usize::from(mech.id)]
            .fire_table
            .get_or_init(|| FireTable::new(mech.design, self.set))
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
        let place = word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - Tables::ENTRY_BITS);
        let entry = &mut self.entries.borrow_mut()[place as usize];
        match entry {
            Some((known, table)) if *known == key => Rc::clone(table),
            _ => self.refill(entry, key, mech),
        }
    }

    fn refill(&self, entry: &mut CacheEntry, key: Key, mech: &Mech) -> Rc<Firepower> {
        let table = Rc::new(self.fire_table(mech).tabulate(mech, key.budget));
        *entry = Some((key, Rc::clone(&table)));
        table
    }

    #[inline]
    pub fn appraisal(&self, mech: &Mech) -> Appraisal {
        let it = &mech.condition;
        let damage = (
            mech.armour,
            mech.structure,
            mech.ready,
            mech.loaded,
            [it.cooling, it.engine_hits],
        );
        let kept = &self.units[usize::from(mech.id)].appraisal;
        match kept.get() {
            Some((known, appraisal)) if known == damage => appraisal,
            _ => {
                let appraisal = Appraisal::new(mech, self.fire_table(mech));
                kept.set(Some((damage, appraisal)));
                appraisal
            }
        }
    }
}
