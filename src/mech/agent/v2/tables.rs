//! The figures that the tactics keep between decisions and games, each under a key that holds all
//! that it depends on.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::firepower::{FireTable, Firepower};
use super::profile::Profile;
use crate::mech::design::Armour;
use crate::mech::rules::{ByLocation, RuleSet};
use crate::mech::unit::Mech;

/// The heat that a unit is taken to be willing to end a turn on, when its fire is estimated.
const TOLERATED_HEAT: i32 = 7;
const SLOTS_A_UNIT: usize = 1024;

type FirepowerSlot = Option<([u64; 2], Rc<Firepower>)>;
type DamageKey = (Armour, ByLocation<u8>, u64, [u8; 8]);

#[derive(Default)]
struct UnitTables {
    fire_table: OnceCell<FireTable>,
    firepower: RefCell<Vec<FirepowerSlot>>,
    profile: Cell<Option<(DamageKey, Profile)>>,
}

/// Those of one battle.
pub struct Tables {
    set: RuleSet,
    units: Vec<UnitTables>,
    /// Whether it has vehicles, or terrain beyond that of the introductory game.
    pub is_mixed: bool,
}

impl Tables {
    pub fn new(set: RuleSet, units: usize, is_mixed: bool) -> Tables {
        let unit = |_| UnitTables {
            firepower: RefCell::new(vec![None; SLOTS_A_UNIT]),
            ..UnitTables::default()
        };
        Tables {
            set,
            units: (0..units).map(unit).collect(),
            is_mixed,
        }
    }

    /// What a unit can do if it would otherwise end the turn on this heat.
    #[inline]
    pub fn firepower(&self, mech: &Mech, heat: i32) -> Rc<Firepower> {
        let budget = (TOLERATED_HEAT - heat).clamp(0, mech.design.most_heat.into()) as u8;
        let [left, right] = mech.condition.arm_penalty.map(|penalty| penalty as u8);
        let fixed_turret =
            u8::from(!mech.vehicle.turret_turns()) * (mech.turn.stance.turret_turn() + 2) as u8;
        let small = [
            budget,
            left,
            right,
            mech.condition.computer.into(),
            mech.prone.into(),
            fixed_turret,
            0,
            0,
        ];
        let key = [
            u64::from(mech.usable()) << 32 | u64::from(mech.loaded),
            u64::from_le_bytes(small),
        ];
        let hash = (key[0] ^ key[1].rotate_left(20)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = hash >> (u64::BITS - SLOTS_A_UNIT.ilog2());
        let unit = &self.units[usize::from(mech.id)];
        match &mut unit.firepower.borrow_mut()[place as usize] {
            Some((known, firepower)) if *known == key => Rc::clone(firepower),
            slot => {
                let table = unit
                    .fire_table
                    .get_or_init(|| FireTable::new(mech.design, self.set));
                let firepower = Rc::new(table.firepower(mech, budget));
                Rc::clone(&slot.insert((key, firepower)).1)
            }
        }
    }

    /// What a unit can do turn after turn.
    #[inline]
    pub fn sustained(&self, mech: &Mech) -> Rc<Firepower> {
        let it = &mech.condition;
        self.firepower(
            mech,
            5 + 5 * i32::from(it.engine_hits) - i32::from(it.cooling),
        )
    }

    #[inline]
    pub fn profile(&self, mech: &Mech) -> Profile {
        let it = &mech.condition;
        let penalties = (8 * it.arm_penalty[0] + it.arm_penalty[1]) as u8;
        let small = [
            it.cooling,
            it.engine_hits,
            it.gyro_damage,
            it.sensor_hits,
            it.computer.into(),
            penalties,
            mech.wounds,
            mech.prone.into(),
        ];
        let weapons = u64::from(mech.usable()) << 32 | u64::from(mech.loaded);
        let key = (mech.armour, mech.structure, weapons, small);
        let kept = &self.units[usize::from(mech.id)].profile;
        match kept.get() {
            Some((known, profile)) if known == key => profile,
            _ => {
                let profile = Profile::new(mech, &self.sustained(mech));
                kept.set(Some((key, profile)));
                profile
            }
        }
    }
}
