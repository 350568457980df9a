//! One game: its state, its decisions, and the referee that carries orders out.

mod decision;
mod entrant;
mod event;
mod forfeit;
mod ground;
mod moves;
mod order;
mod phase;
mod record;
mod referee;
mod resolve;
mod sequence;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod withdrawal;

pub(crate) use self::decision::{DecisionKind, Order};
pub(crate) use self::entrant::Entrant;
pub(crate) use self::event::{Check, Event, PathStep, Phase, Status};
pub(crate) use self::ground::whole_points;
pub use self::order::{Move, Shot};
pub(crate) use self::order::{Strike, Travel, Volley};
pub(crate) use self::record::{Record, SideRecord, UnitRecord, WeaponRecord};
pub(crate) use self::state::{Log, State};
pub(crate) use self::view::View;

#[cfg(test)]
pub(crate) use self::entrant::Fitting;
