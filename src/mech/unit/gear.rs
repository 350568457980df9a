//! The state of a mech's gear in play, and what that gear does for it.

use super::mech::Mech;
use crate::mech::design::{CAPACITOR_CHARGE, Cockpit, Item, SlotSet, slots_of};
use crate::mech::equipment::{Club, Joint, Network, Part, Role};
use crate::mech::rules::{Location, Locations};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GearState {
    /// The slots whose one use is gone: a component's armour, or a coolant pod.
    pub used: SlotSet,
    /// The PPCs whose capacitors hold a charge.
    pub charged: u32,
    /// The TSEMP cannon that fired in the last turn.
    pub resting: u32,
    /// The hits that the shield of each arm has taken.
    pub shield_hits: [u8; 2],
    pub radical_step: u8,
    pub radical_ruined: bool,
    /// The heat phases that must pass before it can restart.
    pub held_off: u8,
    /// Its combustion engine has stopped, and only a roll restarts it.
    pub stalled: bool,
    /// The ends of turns until its weapons are free of a TSEMP's interference.
    pub interference: u8,
    /// It ended the last turn under water.
    pub was_submerged: bool,
    /// Where iNarc pods are attached.
    pub homing_pods: Locations,
    pub second_pilot: SecondPilot,
}

/// The one at a command console, who shares the other's skills and wounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SecondPilot {
    #[default]
    None,
    Awake,
    Unconscious,
}

impl<'a> Mech<'a> {
    fn works(&self, item: &Item) -> bool {
        item.slots & self.struck == 0 && !self.gone().has(item.location)
    }

    pub(super) fn second_seat(&self) -> SecondPilot {
        let has_two = self.design.blueprint.cockpit == Cockpit::CommandConsole;
        match has_two
            && self
                .design
                .with_role(Role::Cockpit)
                .all(|seat| self.works(seat))
        {
            true => SecondPilot::Awake,
            false => SecondPilot::None,
        }
    }

    /// Whether its damage leaves it out of the game.
    pub(super) fn is_wreck(&self) -> bool {
        if self.design.is_vehicle() {
            return self.gone().any();
        }
        let mut seats = self
            .design
            .with_role(Role::Cockpit)
            .map(|seat| self.works(seat));
        let has_pilot = match self.design.blueprint.cockpit {
            Cockpit::CommandConsole => seats.any(|works| works),
            _ => seats.all(|works| works),
        };
        !has_pilot || self.gone().has(Location::CentreTorso) || self.condition.engine_hits >= 3
    }

    /// Shuts it down, with all that needs power.
    pub(crate) fn switch_off(&mut self) {
        (self.shut_down, self.stealth_on, self.gear.charged) = (true, false, 0);
    }

    /// The slot of a coolant pod that is still full.
    pub(crate) fn coolant_pod(&self) -> Option<SlotSet> {
        let mut pods = self.design.with_role(Role::CoolantPod);
        pods.find(|pod| self.works(pod) && pod.slots & self.gear.used == 0)
            .map(|pod| pod.slots)
    }

    /// The target number of its radical heat sinks, if it can use them.
    pub(crate) fn radical_number(&self) -> Option<i8> {
        let numbers = self.design.set.radical_numbers;
        let number = numbers[usize::from(self.gear.radical_step).min(numbers.len() - 1)];
        (self.condition.radical_heat_sinks && !self.gear.radical_ruined).then_some(number)
    }

    /// The PPCs whose capacitors can take a charge.
    #[inline]
    pub(crate) fn chargeable(&self) -> u32 {
        self.design.groups.capacitors & self.condition.attachments & self.ready
    }

    /// The heat of a Nova CEWS, of ruined radical heat sinks, of vibroblades and of burst infernos.
    #[inline]
    pub(crate) fn gear_heat(&self) -> u16 {
        let nova = 2 * u8::from(self.condition.network == Some(Network::Nova) && !self.shut_down);
        let leak = u8::from(self.gear.radical_ruined) * (1 + u8::from(self.turn.fired_from.any()));
        u16::from(nova + leak + self.turn.blade_heat) + self.turn.inferno_heat
    }

    pub(crate) fn capacitor_heat(&self) -> u16 {
        u16::from(CAPACITOR_CHARGE) * self.gear.charged.count_ones() as u16
    }

    /// The club, or the shield, with which a location can strike.
    pub(crate) fn club(&self, at: Location) -> Option<(&'static str, &'static Club)> {
        let here = self
            .design
            .items
            .iter()
            .filter(|item| item.location == at && self.works(item));
        let clubs = here.filter_map(|item| match (item.part, item.part.role()?) {
            (Part::Gear(gear), Role::Club(club)) => Some((gear.name, club)),
            (Part::Gear(gear), Role::Shield(size)) => {
                let is_held_out = at
                    .inward()
                    .is_some_and(|torso| !self.turn.fired_from.has(torso));
                (is_held_out && !self.design.set.simple_shields && self.shield_strength(at) > 0)
                    .then(|| (gear.name, Club::shield(size)))
            }
            _ => None,
        });
        clubs.max_by_key(|(_, club)| club.damage(self.tons()))
    }

    /// From 0 for a small one.
    pub(crate) fn shield_size(&self, arm: Location) -> Option<u8> {
        let size = |item: &Item| match item.part.role() {
            Some(Role::Shield(size)) if item.location == arm => Some(size),
            _ => None,
        };
        self.design
            .items
            .iter()
            .find_map(size)
            .filter(|_| self.condition.shields.has(arm))
    }

    /// What the shield of an arm takes off a hit.
    pub(crate) fn shield_strength(&self, arm: Location) -> u8 {
        let Some(size) = self.shield_size(arm) else {
            return 0;
        };
        let slots = self
            .design
            .with_role(Role::Shield(size))
            .fold(0, |all, it| all | it.slots);
        let hits = (slots & slots_of(arm) & self.struck).count_ones() as u8;
        let lame = self.condition.joints[arm].count_ones() as u8
            + u8::from(self.condition.is_hit(arm, Joint::Root));
        let taken = self.gear.shield_hits[usize::from(arm == Location::RightArm)];
        let is_worn_out = 11 + 7 * size <= 5 * hits + lame + taken;
        (3 + 2 * size).saturating_sub(hits + lame) * u8::from(!is_worn_out)
    }

    /// Whether the shield of an arm covers a location. It covers as much as the mech's fire allows.
    pub(crate) fn shield_covers(&self, arm: Location, at: Location, rear: bool) -> bool {
        let is_simple = self.design.set.simple_shields;
        let (torso, leg) = match arm {
            Location::LeftArm => (Location::LeftTorso, Location::LeftLeg),
            _ => (Location::RightTorso, Location::RightLeg),
        };
        let side = Locations::from(arm) | torso;
        let front =
            side | leg | Location::CentreTorso | if is_simple { arm } else { Location::Head };
        let is_free =
            |covered: Locations| !self.is_immobile() && !(covered & self.turn.fired_from).any();
        match (is_simple, rear) {
            (true, true) => false,
            _ if is_free(front) => front.has(at) && !(rear && at == Location::CentreTorso),
            (false, false) if is_free(side) => side.has(at),
            _ => at == arm,
        }
    }
}
