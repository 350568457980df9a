//! Which weapon each Artemis, Apollo and capacitor serves, and which guns each array links.

use super::{Design, Groups, Mount};
use crate::base::problem::Problem;
use crate::mech::equipment::{Family, Role, Weapon};
use crate::mech::rules::{Location, members};

const MAX_LINKED_GUNS: usize = 4;

type WeaponTest = fn(&Weapon) -> bool;

/// The weapons that a piece of gear can serve, in words and as a test.
fn serves(role: Role) -> Option<(&'static str, WeaponTest)> {
    Some(match role {
        Role::Artemis | Role::ArtemisV => ("LRM, SRM or MML launcher to guide", |it| {
            it.family.is_guidable()
        }),
        Role::Apollo => ("MRM launcher to guide", |it| it.family == Family::Mrm),
        Role::Capacitor => ("PPC to charge", |it| it.capacitor_value().is_some()),
        _ => return None,
    })
}

impl Groups {
    fn served_by(&mut self, role: Role) -> &mut u32 {
        match role {
            Role::Artemis => &mut self.artemis,
            Role::ArtemisV => &mut self.artemis_v,
            Role::Apollo => &mut self.apollo,
            _ => &mut self.capacitors,
        }
    }
}

impl Design {
    /// Gives each attachment a weapon: one in its own location, or else one next to it.
    pub(super) fn link_attachments(&mut self) -> Result<(), Problem> {
        let attachment = |place: usize| {
            let role = self.items[place].part.role()?;
            Some((place, role, serves(role)?))
        };
        let mut unlinked: Vec<_> = (0..self.items.len()).filter_map(attachment).collect();
        for beside in [false, true] {
            unlinked.retain(|&(place, role, (_, suits))| {
                let at = self.items[place].location;
                // Many files list a vehicle's attachments in its body.
                let is_anywhere = beside && at.is_of_a_vehicle();
                let wanted = if beside {
                    at.inward().unwrap_or(Location::CentreTorso)
                } else {
                    at
                };
                let served = self.groups.served_by(role);
                let is_free = |(index, mount): (usize, &Mount)| {
                    suits(mount.weapon)
                        && *served >> index & 1 == 0
                        && (mount.location == wanted || is_anywhere)
                };
                let weapon = self.mounts.iter().enumerate().position(is_free);
                if let Some(index) = weapon {
                    *served |= 1 << index;
                    self.items[place].index = index;
                }
                weapon.is_none()
            });
        }
        match unlinked.first() {
            None => Ok(()),
            Some(&(place, _, (wanted, _))) => {
                let item = &self.items[place];
                Err(Problem::new(format!(
                    "the {} in {} has no {wanted}",
                    item.part, item.location
                )))
            }
        }
    }

    /// The arrays of a location share out its guns of their size evenly.
    pub(super) fn link_arrays(&mut self) {
        for place in 0..self.items.len() {
            let item = self.items[place];
            let Some(Role::Array(damage)) = item.part.role() else {
                continue;
            };
            let linked = self.arrays.iter().fold(0, |all, guns| all | guns);
            let guns: Vec<usize> = members(self.groups.weapons & !linked)
                .filter(|&index| {
                    let Mount {
                        weapon, location, ..
                    } = self.mounts[index];
                    weapon.family == Family::MachineGun
                        && weapon.damage[0] == damage
                        && location == item.location
                })
                .collect();
            let arrays = self.items[place..]
                .iter()
                .filter(|it| (it.part, it.location) == (item.part, item.location))
                .count();
            let share = guns.len().div_ceil(arrays).min(MAX_LINKED_GUNS);
            self.items[place].index = self.arrays.len();
            self.arrays
                .push(guns[..share].iter().fold(0, |all, gun| all | 1 << gun));
        }
    }
}
