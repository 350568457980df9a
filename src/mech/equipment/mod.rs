//! The tables of weapons, ammunition and gear, and their spellings.

mod part;
pub(crate) mod spelling;
mod weapon;

pub(crate) use self::part::{Ammunition, Ballistics, Gear, Guidance, Joint, Part, Role, Round};
#[cfg(any(test, feature = "training"))]
pub(crate) use self::weapon::WEAPONS;
pub(crate) use self::weapon::{Family, Ranges, Weapon};
