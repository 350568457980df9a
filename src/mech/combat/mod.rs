//! Which attacks a unit can make, and at what target numbers. Nothing here rolls a die.

mod electronics;
mod indirect;
mod melee;
mod ranged;
mod special;

pub(crate) use self::electronics::{Jamming, tag_number};
pub(crate) use self::melee::{Blow, MeleeAttack, MeleePair};
pub(crate) use self::ranged::{
    FiringSolution, IMMOBILE, LineOfFire, STUCK, arm_penalty, gunnery, is_computed, prone_modifier,
};
pub(crate) use self::special::ARTILLERY_RANGES;
