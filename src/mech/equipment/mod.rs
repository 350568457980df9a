//! The tables of weapons, ammunition, gear and armour, and their spellings.

mod ammunition;
mod club;
mod gear;
mod part;
mod protection;
pub(crate) mod spelling;
mod weapon;
mod weapon_table;

pub(crate) use self::ammunition::{Ammunition, Ballistics, Guidance, Round};
pub(crate) use self::club::{Club, ClubRule};
pub(crate) use self::gear::{Gear, Joint, Network, Role, Signature, TAG_RANGES, Turret};
pub(crate) use self::part::Part;
pub(crate) use self::protection::{Frame, Harm, Plating, Protection, Toll};
pub(crate) use self::weapon::{Family, Ranges, Trait, Weapon};
#[cfg(any(test, feature = "training"))]
pub(crate) use self::weapon_table::WEAPONS;
