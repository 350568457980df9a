//! What the units of one side have together: C3 networks, and the Battle Value of working as a team.

use super::setup::Unit;
use crate::base::problem::Problem;
use crate::mech::equipment::{Network, Role, Round};
use crate::mech::rules::{RuleSet, Skill};

const SLAVES_A_MASTER: usize = 3;

impl Unit {
    pub fn computer(&self) -> Option<Network> {
        self.design.intact.network
    }

    fn masters(&self) -> usize {
        self.design
            .gear()
            .filter(|gear| matches!(gear.role, Role::Network(it) if it.is_master()))
            .count()
    }

    fn tags(&self) -> usize {
        self.masters()
            + self
                .design
                .gear()
                .filter(|gear| matches!(gear.role, Role::Tag(_)))
                .count()
    }

    fn bins_of(&self, round: Round) -> impl Iterator<Item = u32> {
        let bins = self
            .design
            .bins
            .iter()
            .filter(move |bin| bin.ammunition.round == round);
        bins.map(|bin| bin.ammunition.weapon.ammunition_value.into())
    }
}

/// Makes one network of the units at these places. Those that already have a master keep it. The first
/// master leads any others, and slaves go to the last master with room.
pub(crate) fn link_network(units: &mut [Unit], members: &[usize]) -> Result<(), Problem> {
    let fault =
        |unit: &Unit, what: &str| Err(Problem::new(format!("{} {what}", unit.design.name())));
    let Some(&first) = members.first() else {
        return Ok(());
    };
    let peers = units[first].computer().and_then(Network::peers);
    for &member in members {
        match units[member].computer() {
            None => {
                return fault(
                    &units[member],
                    "has no C3 computer, so it cannot be in a network",
                );
            }
            Some(kind) if kind.peers() != peers => {
                return fault(
                    &units[member],
                    "has another kind of C3 than the rest of its network",
                );
            }
            Some(_) => units[member].posting.network = Some(first as u8),
        }
    }
    if let Some(most) = peers {
        return match members.get(most) {
            Some(&extra) => fault(
                &units[extra],
                &format!("is one too many: its kind of network links {most} units"),
            ),
            None => Ok(()),
        };
    }
    let (masters, slaves): (Vec<usize>, Vec<usize>) =
        members.iter().partition(|&&it| units[it].masters() > 0);
    let is_led = |&it: &usize| units[it].posting.master.is_some();
    let Some(&leader) = masters.iter().find(|it| !is_led(it)) else {
        return fault(
            &units[first],
            "is in a network that has no C3 master to lead it",
        );
    };
    for &member in masters.iter().chain(&slaves).filter(|&&it| it != leader) {
        let has_room = |&master: &usize| {
            let linked = units
                .iter()
                .filter(|it| it.posting.master == Some(master as u8))
                .count();
            linked < SLAVES_A_MASTER * units[master].masters()
        };
        let choices = if units[member].masters() > 0 {
            &[leader][..]
        } else {
            &masters
        };
        match (
            units[member].posting.master,
            choices.iter().copied().rfind(has_room),
        ) {
            (Some(master), _) if masters.contains(&master.into()) => {}
            (Some(_), _) => {
                return fault(&units[member], "is linked to a unit that has no C3 master");
            }
            (None, Some(master)) => units[member].posting.master = Some(master as u8),
            (None, None) => {
                return fault(
                    &units[member],
                    "is one too many: a C3 master links three units",
                );
            }
        }
    }
    Ok(())
}

/// The Battle Value of each unit of a side, with its pilot, its network and its side's TAG.
pub(crate) fn battle_values(units: &[Unit], set: RuleSet) -> Vec<u32> {
    let own = |unit: &Unit| unit.design.battle_value(Skill::default());
    let has_tag = units.iter().any(|unit| unit.tags() > 0);
    let value = |unit: &Unit| {
        let network = units.iter().filter(|other| {
            other.posting.network.is_some() && other.posting.network == unit.posting.network
        });
        let (size, is_boosted) = (
            network.clone().count() as u32,
            unit.computer().is_some_and(Network::is_boosted),
        );
        // In hundredths, so that only the rules' own rounding happens.
        let teamed = match set.prices_networks_by_size {
            _ if !set.shares_targets => 100 * own(unit),
            true => {
                let homing = units
                    .iter()
                    .filter(|it| it.bins_of(Round::Homing).next().is_some());
                let launchers = homing
                    .flat_map(|it| it.design.weapons())
                    .filter(|it| Round::Homing.fits(it.weapon))
                    .count();
                let percent = if size > 1 {
                    (5 * size).min(40) + 5 * u32::from(is_boosted)
                } else {
                    0
                };
                (own(unit) + 50 * (unit.tags() * launchers) as u32) * (100 + percent)
            }
            false => {
                let guided: u32 = unit
                    .bins_of(Round::SemiGuided)
                    .chain(unit.bins_of(Round::Homing))
                    .sum();
                let linked = if size > 1 {
                    network.map(own).sum::<u32>()
                } else {
                    0
                };
                100 * (own(unit)
                    + guided * u32::from(has_tag)
                    + (linked * if is_boosted { 7 } else { 5 } + 50) / 100)
            }
        };
        ((u64::from(teamed) * u64::from(unit.skill.value_factor()) + 5000) / 10000) as u32
    };
    units.iter().map(value).collect()
}
