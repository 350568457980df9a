//! Which attacks a unit can make, and at what target numbers. Nothing here rolls a die.

mod melee;
mod ranged;

pub(crate) use self::melee::{Blow, MeleeAttack, MeleePair};
pub(crate) use self::ranged::{
    FiringSolution, IMMOBILE, LineOfFire, arm_penalty, gunnery, is_computed, prone_modifier,
};
