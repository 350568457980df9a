//! What `training` needs to see of the game and of the tactics that it trains.

pub(crate) use super::agent::Dummy;
pub(crate) use super::agent::v2::{
    Seat, choice, fire, melee, move_features, move_order, network, params, shortlist, situation,
    value, weights,
};
pub(crate) use super::combat::{Blow, MeleePair};
pub(crate) use super::equipment::{Family, WEAPONS, Weapon};
pub(crate) use super::game::{DecisionKind, Log, Order};
pub(crate) use super::rules::{chance, explosion_number};
