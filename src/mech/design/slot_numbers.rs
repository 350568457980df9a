//! Critical slots by the numbers that MegaMek gives them, which its forces and scenarios use.
//!
//! A design keeps its slots sorted by name, so a number stands for a part and for which of that
//! part's slots in the location it is.

use std::sync::Arc;

use super::Design;
use super::construction::is_frame;
use crate::base::problem::Problem;
use crate::mech::equipment::{Part, Role};
use crate::mech::rules::{ByLocation, Location};

impl Design {
    /// Notes the order in which its file lists the slots.
    pub(in crate::mech) fn written_as(mut self, slots: ByLocation<Vec<Part>>) -> Design {
        self.written_slots = Some(Arc::new(slots));
        self
    }

    /// What slot `number`, from 1, holds, and how many earlier slots hold the same.
    pub(crate) fn numbered_slot(
        &self,
        location: Location,
        number: usize,
    ) -> Result<(Part, usize), Problem> {
        let (order, known) = self.slot_order(location);
        let (name, label) = (self.name(), location.label(self.is_quad()));
        let found = number
            .checked_sub(1)
            .and_then(|place| Some((place, (*order.get(place)?)?)));
        match found {
            None => Err(Problem::new(format!(
                "{name} has nothing in slot {number} of its {label}"
            ))),
            Some((place, _)) if place >= known => Err(Problem::new(format!(
                "only the .mtf file of {name} says what is in slot {number} of its {label}: give it with `--units`, or name the item"
            ))),
            Some((place, part)) => Ok((
                part,
                order[..place]
                    .iter()
                    .filter(|&&it| it == Some(part))
                    .count(),
            )),
        }
    }

    /// The slots in MegaMek's order, and how many of them are sure to be in their places.
    fn slot_order(&self, location: Location) -> (Vec<Option<Part>>, usize) {
        let (order, known) = match &self.written_slots {
            Some(written) => (written[location].clone(), usize::MAX),
            None => self.usual_order(location),
        };
        let mut order: Vec<Option<Part>> = order.into_iter().map(Some).collect();
        // The free slot of a head is its fourth, and keeps its number while it is empty.
        if location == Location::Head
            && order.len() == 5
            && order.iter().flatten().all(|&it| is_frame(it))
        {
            order.insert(3, None);
        }
        (order, known)
    }

    /// For a design file: the chassis comes first, and nothing says how the rest follows.
    fn usual_order(&self, location: Location) -> (Vec<Part>, usize) {
        let (mut order, rest): (Vec<Part>, Vec<Part>) = self.blueprint.slots.0[location]
            .iter()
            .partition(|&&part| is_frame(part));
        // The second sensor and life support, and the engine beyond its third slot, come later.
        let ranks: Vec<u8> = (0..order.len())
            .map(|place| {
                let earlier = order[..place]
                    .iter()
                    .filter(|&&it| it == order[place])
                    .count();
                match (order[place].role(), location) {
                    (Some(Role::Actuator(joint)), _) => joint as u8,
                    (Some(Role::Engine), Location::CentreTorso) => 2 * u8::from(earlier >= 3),
                    (Some(Role::Engine), _) => 0,
                    (Some(Role::Gyro), _) => 1,
                    (Some(Role::LifeSupport), Location::Head) => 6 * earlier as u8,
                    (Some(Role::Sensors), Location::Head) => 1 + 4 * earlier as u8,
                    (Some(Role::Cockpit), _) => 3,
                    _ => 4,
                }
            })
            .collect();
        let mut ranked: Vec<(u8, Part)> = ranks.into_iter().zip(order).collect();
        ranked.sort_by_key(|it| it.0);
        order = ranked.into_iter().map(|it| it.1).collect();
        if let (Location::Head, 5, &[item]) = (location, order.len(), &rest[..]) {
            order.insert(3, item);
            return (order, usize::MAX);
        }
        let known = if rest.iter().all(|&it| it == rest[0]) {
            usize::MAX
        } else {
            order.len()
        };
        order.extend(rest);
        (order, known)
    }
}
