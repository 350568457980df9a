//! BattleTech: mechs on a hex map, under the `primer` or the `standard` rules.
//!
//! To enter a tactic of your own, implement [`Tactic`] and enter it with [`Cli::tactic`](crate::Cli::tactic).

/// Has serde store these types as the text that they display and parse.
macro_rules! stored_as_text {
    ($($type:ty),*) => {$(
        impl From<$type> for String {
            fn from(value: $type) -> String {
                value.to_string()
            }
        }

        impl TryFrom<String> for $type {
            type Error = crate::base::problem::Problem;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }
    )*};
}

mod attack;
mod battle;
mod battlefield;
mod condition;
mod design;
mod event;
mod hex;
mod location;
mod map;
mod megamek;
mod melee;
mod mobility;
mod moves;
mod narrate;
mod order;
mod play;
mod record;
mod roll;
mod routes;
mod rules;
mod sight;
mod state;
mod tactic;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::battle::{Battle, Force, Unit};
pub(crate) use self::battlefield::Battlefield;
pub(crate) use self::design::{Design, TechBase, built_in_designs};
pub(crate) use self::event::{Entrant, Event, Status};
pub use self::hex::{Facing, Hex};
pub(crate) use self::location::{ByLocation, Location};
pub(crate) use self::map::{MAPS, Map, RandomMap};
pub(crate) use self::megamek::{mtf_names, mul_warnings, read_mul};
pub(crate) use self::narrate::{Narrator, narrate};
pub(crate) use self::order::Step;
pub use self::order::{Gait, Move, Shot};
pub(crate) use self::record::{Loss, Record, SideRecord, UnitRecord, WeaponRecord};
pub(crate) use self::rules::{RuleSet, Rules, Skill, Victory};
pub use self::state::Mech;
pub use self::tactic::Tactic;
pub(crate) use self::tactic::{Commander, TACTICS};
pub use self::view::View;
