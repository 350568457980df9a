//! The figures that tactics keep between turns and games, under keys that hold all that they
//! depend on.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::appraisal::Appraisal;
use super::firepower::{Firepower, Menu};
use crate::mech::design::Armour;
use crate::mech::location::ByLocation;
use crate::mech::rules::RuleSet;
use crate::mech::state::Mech;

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
        let table = Rc::new(self.menu(mech).tabulate(mech, key.budget, self.set));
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
                let appraisal = Appraisal::new(mech, self.menu(mech));
                kept.set(Some((wear, appraisal)));
                appraisal
            }
        }
    }
}
