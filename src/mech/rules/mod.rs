//! The rule sets, the dice, and the rulebook's tables.

mod cluster;
mod dice;
mod differences;
mod heat;
mod location;
mod rule_set;
mod skill;
mod target_number;
pub(crate) mod vehicle_tables;

pub(crate) use self::cluster::{cluster_hits, mean_cluster_hits};
pub(crate) use self::dice::{Dice, chance, chances};
pub(crate) use self::differences::ExtraMoves;
pub(crate) use self::heat::{explosion_number, heat_penalty, inferno_number, shutdown_number};
pub(crate) use self::location::{ByLocation, Location, Locations, Table, members};
pub(crate) use self::rule_set::{RuleSet, Rules, Victory};
pub(crate) use self::skill::Skill;
pub(crate) use self::target_number::{Modifier, Reason, Roll, TargetNumber};
