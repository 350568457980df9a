//! The SVG of a hex map, of a mech on it, and of its armour diagram.

use maud::{Markup, html};

use crate::mech::{ByLocation, Entrant, Facing, Hex, Location, Loss, Map};

/// Flat-topped hexes, near enough to regular with whole-number corners.
const HALF_WIDTH: u32 = 20;
const HALF_HEIGHT: u32 = 17;
const OUTLINE: &str = "M-20 0l10-17h20l10 17l-10 17h-20z";
const HEAT_SCALE_TOP: u16 = 30;

pub fn centre(hex: Hex) -> (u32, u32) {
    let (column, row) = (u32::from(hex.x), u32::from(hex.y));
    (
        HALF_WIDTH + column * HALF_WIDTH * 3 / 2,
        HALF_HEIGHT * (1 + 2 * row + column % 2),
    )
}

/// The width and the height of a map's picture.
pub fn corners(map: &Map) -> (u32, u32) {
    (
        HALF_WIDTH * (3 * u32::from(map.width()) + 1) / 2,
        HALF_HEIGHT * (2 * u32::from(map.height()) + 1),
    )
}

fn moved_to(hex: Hex) -> String {
    let (x, y) = centre(hex);
    format!("translate({x} {y})")
}

fn turned(hexsides: i32) -> String {
    format!("rotate({})", 60 * hexsides)
}

pub fn terrain(map: &Map) -> Markup {
    let lowest = map
        .hexes()
        .map(|hex| map.tile(hex).level)
        .min()
        .unwrap_or(0);
    let trees: [&[(i8, i8)]; 3] = [
        &[],
        &[(-5, 0), (5, 2)],
        &[(-8, 2), (-3, -3), (3, 4), (8, -1), (-2, 5), (3, -3)],
    ];
    html! { @for hex in map.hexes() {
        @let tile = map.tile(hex);
        g transform=(moved_to(hex)) {
            path.hex.water[tile.depth > 0].paved[tile.paved].impassable[tile.impassable]
                style={ "--level:" ((tile.level - lowest).min(4)) } d=(OUTLINE) {}
            @for exit in (0..6).filter(|exit| tile.roads >> exit & 1 == 1) { path.road transform=(turned(exit)) d="M0 0V-17" {} }
            @for (x, y) in trees[usize::from(tile.woods.min(2))] { circle.tree cx=(x) cy=(y) r="4.2" {} }
            @if tile.rough || tile.rubble { path.stone d="M-10 4l3-6l3 6zM-2 1l3-6l3 6zM5 6l3-6l3 6z" {} }
            text.label y="-12" { (hex) }
            text.level y="12" {
                @if tile.level != 0 { "L" (tile.level) " " }
                @if tile.depth > 0 { "D" (tile.depth) }
            }
        }
    } }
}

/// A mech as it stands at one moment.
pub struct Figure {
    pub entrant: Entrant,
    /// As the log calls it.
    pub tag: String,
    pub hex: Hex,
    pub facing: Facing,
    pub twist: i8,
    pub armour: ByLocation<u8>,
    pub rear_armour: ByLocation<u8>,
    pub structure: ByLocation<u8>,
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
            armour: entrant.armour,
            rear_armour: entrant.rear_armour,
            structure: entrant.structure,
            heat: entrant.heat,
            wounds: entrant.wounds,
            is_prone: entrant.prone,
            has_arrived: entrant.arrives == 0,
            is_shut_down: false,
            is_unconscious: false,
            loss: None,
        }
    }

    /// It points where the legs face; a twisted torso adds a stroke.
    pub fn token(&self) -> Markup {
        if !self.has_arrived || self.loss == Some(Loss::Withdrawn) {
            return html! {};
        }
        let legs = self.facing as i32;
        html! { g.prone[self.is_prone].wreck[self.loss.is_some()] transform=(moved_to(self.hex)) {
            path.token transform=(turned(legs)) d="M0-18L12-3A12.4 12.4 0 1 1-12-3z" {}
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
        let heat_width = 118 * self.heat.min(HEAT_SCALE_TOP) / HEAT_SCALE_TOP;
        html! {
            @for (location, place) in boxes { (self.plate(location, place)) }
            rect.plate x="1" y="97" width="118" height="5" {}
            rect.heat x="1" y="97" width=(heat_width) height="5" {}
            text x="60" y="108" { "heat " (self.heat) @if self.wounds > 0 { ", wounds " (self.wounds) } }
            text.small x="60" y="117" { (self.condition()) }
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
            rect.plate.worn[is_worn].open[is_open].gone[is_gone] x=(x) y=(y) width=(width) height=(height) rx="3" {}
            @if !is_gone {
                text x=(across) y=(down - 4) { (armour) @if location.is_torso() { tspan.small { "/" (rear) } } }
                text.small x=(across) y=(down + 5) { (structure) }
            }
        }
    }

    fn condition(&self) -> String {
        let states = [
            (self.is_prone, "prone"),
            (self.is_shut_down, "shut down"),
            (self.is_unconscious, "unconscious"),
        ];
        let states: Vec<&str> = states
            .iter()
            .filter(|state| state.0)
            .map(|state| state.1)
            .collect();
        self.loss.map_or(states.join(", "), |loss| {
            format!("lost: {}", loss.name().replace('_', " "))
        })
    }
}
