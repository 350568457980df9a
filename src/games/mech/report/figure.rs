//! The SVG of a unit on the map, and of its armour diagram.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::drawing::{moved_to, turned};
use crate::base::text::counted;
use crate::mech::{ByLocation, Entrant, Facing, Hex, Location, Loss, Motive};

const HEAT_SCALE_TOP: u16 = 30;
/// Of the line of critical hits on a sheet.
const MAX_LETTERS: usize = 26;

/// A unit as it stands at one moment.
pub struct Figure {
    pub entrant: Entrant,
    /// As the log calls it.
    pub tag: String,
    pub hex: Hex,
    pub facing: Facing,
    pub twist: i8,
    pub elevation: u8,
    /// What is the matter with it, beyond what a mech on firm ground can suffer.
    pub troubles: Vec<&'static str>,
    pub armour: ByLocation<u8>,
    pub rear_armour: ByLocation<u8>,
    pub structure: ByLocation<u8>,
    /// The critical hits, in their order.
    pub hits: Vec<(Location, String)>,
    pub flooded: Vec<Location>,
    pub heat: u16,
    pub wounds: u8,
    pub is_prone: bool,
    pub has_arrived: bool,
    pub is_shut_down: bool,
    pub is_unconscious: bool,
    pub loss: Option<Loss>,
}

impl Figure {
    pub fn new(entrant: &Entrant, tag: String) -> Figure {
        Figure {
            entrant: entrant.clone(),
            tag,
            hex: entrant.hex,
            facing: entrant.facing,
            twist: 0,
            elevation: entrant.elevation,
            troubles: Vec::new(),
            armour: entrant.armour.points,
            rear_armour: entrant.rear_armour.points,
            structure: entrant.structure.points,
            hits: entrant
                .hits
                .iter()
                .map(|it| (it.location, it.name.to_string()))
                .collect(),
            flooded: entrant.flooded.clone(),
            heat: entrant.heat,
            wounds: entrant.wounds,
            is_prone: entrant.prone,
            has_arrived: entrant.arrives == 0,
            is_shut_down: false,
            is_unconscious: false,
            loss: None,
        }
    }

    /// It points where the legs face; a twisted torso or a turned turret adds a stroke.
    pub fn token(&self) -> Markup {
        if !self.has_arrived || self.loss == Some(Loss::Withdrawn) {
            return html! {};
        }
        let legs = self.facing as i32;
        let shape = match self.entrant.motive {
            Motive::Legs => "M0-18L12-3A12.4 12.4 0 1 1-12-3z",
            Motive::Vtol => "M0-18L14 12L0 7L-14 12z",
            _ => "M0-17L10-10V13H-10V-10z",
        };
        html! { g.prone[self.is_prone].wreck[self.loss.is_some()] transform=(moved_to(self.hex)) {
            path.token transform=(turned(legs)) d=(shape) {}
            @if self.twist != 0 { path.torso transform=(turned(legs + i32::from(self.twist))) d="M0-10V-19" {} }
            text.tag { (self.tag) }
        } }
    }

    /// Seen from behind, so that the mech's left is on the left.
    pub fn sheet(&self) -> Markup {
        let boxes = [
            (Location::Head, [48, 1, 24, 20]),
            (Location::LeftArm, [1, 23, 17, 36]),
            (Location::LeftTorso, [19, 23, 26, 36]),
            (Location::CentreTorso, [46, 23, 28, 36]),
            (Location::RightTorso, [75, 23, 26, 36]),
            (Location::RightArm, [102, 23, 17, 36]),
            (Location::LeftLeg, [30, 61, 24, 32]),
            (Location::RightLeg, [66, 61, 24, 32]),
        ];
        let hull = [
            (Location::Front, [30, 1, 60, 20]),
            (Location::Left, [3, 23, 25, 48]),
            (Location::Right, [92, 23, 25, 48]),
            (Location::Rear, [30, 73, 60, 20]),
            (Location::FrontTurret, [44, 24, 32, 22]),
            (Location::Rotor, [44, 24, 32, 22]),
            (Location::Turret, [44, 48, 32, 22]),
        ];
        if self.entrant.motive.is_vehicle() {
            return html! {
                @for (location, place) in hull {
                    @if self.entrant.armour.locations.contains(&location) { (self.plate(location, place)) }
                }
                text x="60" y="104" { (self.entrant.motive.name()) }
                text.small x="60" y="115" { (self.condition()) }
                (self.latest_hits())
            };
        }
        let heat_width = 118 * self.heat.min(HEAT_SCALE_TOP) / HEAT_SCALE_TOP;
        html! {
            @for (location, place) in boxes { (self.plate(location, place)) }
            rect.plate x="1" y="97" width="118" height="5" {}
            rect.heat x="1" y="97" width=(heat_width) height="5" {}
            text x="60" y="108" { "heat " (self.heat) @if self.wounds > 0 { ", wounds " (self.wounds) } }
            text.small x="60" y="117" { (self.condition()) }
            (self.latest_hits())
        }
    }

    fn plate(&self, location: Location, [x, y, width, height]: [u8; 4]) -> Markup {
        let (armour, rear, structure) = (
            self.armour[location],
            self.rear_armour[location],
            self.structure[location],
        );
        let is_gone = structure == 0;
        let is_open = structure < self.entrant.structure[location];
        let is_worn = (armour, rear)
            != (
                self.entrant.armour[location],
                self.entrant.rear_armour[location],
            );
        let (across, down) = (x + width / 2, y + height / 2);
        html! {
            rect.plate.worn[is_worn].open[is_open].flooded[self.flooded.contains(&location)].gone[is_gone] x=(x) y=(y) width=(width) height=(height) rx="3" {}
            @if !is_gone {
                text x=(across) y=(down - 4) { (armour) @if location.is_torso() { tspan.small { "/" (rear) } } }
                text.small x=(across) y=(down + 5) { (structure) }
                @for ((_, part), place) in self.hits.iter().filter(|it| it.0 == location).zip(0..(height - 2) / 5) {
                    circle.critical cx=(x + width - 1) cy=(y + 4 + 5 * place) r="2.2" { title { (part) } }
                }
            }
        }
    }

    fn latest_hits(&self) -> Markup {
        let all = Vec::from_iter(self.hits.iter().rev().map(|it| it.1.as_str())).join(", ");
        let shown: String = all.chars().take(MAX_LETTERS).collect();
        html! { text.small x="60" y="126" { (shown) @if shown != all { "…" title { (all) } } } }
    }

    /// In sentences, all that is wrong with it beyond lost armour.
    pub fn damage(&self) -> String {
        let label = |at: &Location| at.label(self.entrant.quad).to_string();
        let locations = |is_so: &dyn Fn(Location) -> bool| {
            Vec::from_iter(
                self.entrant
                    .structure
                    .locations
                    .iter()
                    .filter(|&&at| is_so(at))
                    .map(label),
            )
        };
        let mut hits = BTreeMap::<&str, Vec<String>>::new();
        for (at, part) in &self.hits {
            hits.entry(part).or_default().push(label(at));
        }
        let kinds = [
            ("Destroyed", locations(&|at| self.structure[at] == 0)),
            (
                "Structure damaged",
                locations(&|at| (1..self.entrant.structure[at]).contains(&self.structure[at])),
            ),
            ("Flooded", self.flooded.iter().map(label).collect()),
            (
                "Critical hits",
                hits.iter()
                    .map(|(part, at)| format!("{part} ({})", at.join(", ")))
                    .collect(),
            ),
            (
                "Pilot",
                Vec::from_iter((self.wounds > 0).then(|| counted(self.wounds.into(), "wound"))),
            ),
        ];
        let sentences = kinds
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(kind, all)| format!("{kind}: {}.", all.join(", ")));
        Vec::from_iter(sentences).join(" ")
    }

    fn condition(&self) -> String {
        let height = (self.elevation > 0).then(|| format!("elevation {}", self.elevation));
        let states = [
            (self.is_prone, "prone"),
            (self.is_shut_down, "shut down"),
            (self.is_unconscious, "unconscious"),
        ];
        let states: Vec<&str> = states
            .iter()
            .filter(|state| state.0)
            .map(|state| state.1)
            .chain(self.troubles.iter().copied())
            .chain(height.as_deref())
            .collect();
        self.loss.map_or(states.join(", "), |loss| {
            format!("lost: {}", loss.name().replace('_', " "))
        })
    }
}
