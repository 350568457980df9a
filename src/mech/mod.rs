//! BattleTech: mechs and vehicles on a hex map, under the `primer` or the `standard` rules.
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

mod agent;
mod battle;
#[doc(hidden)]
pub mod benchmarks;
mod board;
mod combat;
mod design;
#[cfg(feature = "embedding")]
pub(crate) mod environment;
mod equipment;
mod formats;
mod game;
#[cfg(any(test, feature = "training"))]
pub(crate) mod learning;
mod narrate;
mod rules;
#[cfg(test)]
mod tests;
mod unit;

pub(crate) use self::agent::{AgentFactory, Answer, Picker, Question, TACTICS};
pub use self::agent::{Tactic, View};
pub(crate) use self::battle::{Battle, Force};
pub(crate) use self::board::Battlefield;
pub use self::board::Facing;
pub use self::board::Gait;
pub use self::board::Hex;
pub(crate) use self::board::Map;
pub(crate) use self::board::RandomMap;
pub(crate) use self::board::Step;
pub(crate) use self::board::{BASIC_MAPS, Ground, MAPS, Motive, Tile};
pub(crate) use self::board::{Edge, Zone};
pub(crate) use self::design::Design;
pub(crate) use self::design::TechBase;
pub(crate) use self::design::{built_in_designs, built_in_units};
pub(crate) use self::equipment::{Part, spelling};
pub(crate) use self::formats::{Origin, write_mul};
pub(crate) use self::formats::{
    foreign_by_content, foreign_by_name, numbered_location, read_mul, unit_names, unit_warnings,
};
pub(crate) use self::game::DecisionKind;
pub(crate) use self::game::Entrant;
pub(crate) use self::game::Event;
pub use self::game::Move;
pub(crate) use self::game::Record;
pub use self::game::Shot;
pub(crate) use self::game::SideRecord;
pub(crate) use self::game::Status;
pub(crate) use self::game::UnitRecord;
pub(crate) use self::game::WeaponRecord;
pub(crate) use self::narrate::{Narrator, critical_text, loss_text, narrate};
pub(crate) use self::rules::ByLocation;
pub(crate) use self::rules::Location;
pub(crate) use self::rules::RuleSet;
pub(crate) use self::rules::Rules;
pub(crate) use self::rules::Skill;
pub(crate) use self::rules::Victory;
pub(crate) use self::unit::Loss;
pub use self::unit::Mech;
pub(crate) use self::unit::{Load, Mark, Posting, Slot, Unit, Wear, battle_values, link_network};
