//! The SVG of a hex map, of a unit on it, and of its armour diagram.

use maud::{Markup, html};

use crate::mech::{ByLocation, Entrant, Facing, Ground, Hex, Location, Loss, Map, Motive, Tile};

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
    let lowest = lowest_level(map);
    html! { @for hex in map.hexes() { (ground(hex, map.tile(hex), lowest)) } }
}

pub fn lowest_level(map: &Map) -> i8 {
    map.hexes()
        .map(|hex| map.tile(hex).level)
        .min()
        .unwrap_or(0)
}

/// The style that tints a hex for the ground that covers it.
fn tint(tile: Tile) -> Option<&'static str> {
    use Ground::*;
    let tints: [(&str, &[Ground]); 6] = [
        ("burning", &[Fire, Magma, MagmaCrust]),
        ("smoky", &[LightSmoke, HeavySmoke]),
        ("frozen", &[Ice, ThinSnow, DeepSnow, Tundra]),
        ("boggy", &[Swamp, Quicksand, Mud]),
        ("sandy", &[Sand, Fields]),
        ("foaming", &[Rapids, Torrent]),
    ];
    let found = tints
        .into_iter()
        .find(|(_, kinds)| kinds.iter().any(|&it| tile.ground.has(it)));
    found
        .map(|it| it.0)
        .or((tile.industrial > 0).then_some("smoky"))
}

/// What a pointer that rests on a hex shows, if the picture does not say it all.
fn tooltip(tile: Tile) -> String {
    let built = tile.structure.map(|it| {
        let kind = if it.is_building() {
            format!("{} ", it.kind.name())
        } else {
            String::new()
        };
        format!(
            "{kind}{}, {} high, CF {}",
            it.noun(),
            it.height,
            it.strength
        )
    });
    let names = tile
        .ground
        .names()
        .chain((tile.industrial > 0).then_some("industrial"));
    Vec::from_iter(
        built
            .into_iter()
            .chain(names.map(|it| it.replace('_', " "))),
    )
    .join("; ")
}

pub fn ground(hex: Hex, tile: Tile, lowest: i8) -> Markup {
    let trees: [&[(i8, i8)]; 3] = [
        &[],
        &[(-5, 0), (5, 2)],
        &[(-8, 2), (-3, -3), (3, 4), (8, -1), (-2, 5), (3, -3)],
    ];
    let sides = |exits: u8| (0..6).filter(move |exit| exits >> exit & 1 == 1);
    html! {
        g transform=(moved_to(hex)) {
            @if !tile.is_basic() { title { (tooltip(tile)) } }
            path.hex.water[tile.depth > 0].paved[tile.paved].impassable[tile.impassable]
                style={ "--level:" ((tile.level - lowest).clamp(0, 4)) } d=(OUTLINE) {}
            @if let Some(tint) = tint(tile) { path class=(tint) d=(OUTLINE) {} }
            @for exit in sides(tile.roads) { path.road transform=(turned(exit)) d="M0 0V-17" {} }
            @for (x, y) in trees[usize::from(tile.woods.min(2))] { circle.tree cx=(x) cy=(y) r="4.2" {} }
            @if tile.rough || tile.rubble { path.stone d="M-10 4l3-6l3 6zM-2 1l3-6l3 6zM5 6l3-6l3 6z" {} }
            @match tile.structure {
                Some(it) if it.is_bridge() => @for exit in sides(it.exits) { path.deck transform=(turned(exit)) d="M0 0V-17" {} },
                Some(it) => {
                    @for exit in sides(it.exits) { path.wing transform=(turned(exit)) d="M0 0V-17" {} }
                    rect.building x="-10" y="-8" width="20" height="15" rx=(if it.is_building() { 1 } else { 8 }) {}
                    text.storeys y="0" { (it.height) }
                },
                None => {},
            }
            text.label y="-12" { (hex) }
            text.level y="12" {
                @if tile.level != 0 { "L" (tile.level) " " }
                @if tile.depth > 0 { "D" (tile.depth) }
            }
        }
    }
}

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
            };
        }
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
