//! The SVG of a hex map, and of lines on it.

use maud::{Markup, html};

use crate::mech::{Ground, Hex, Map, Tile};

/// Flat-topped hexes, near enough to regular with whole-number corners.
const HALF_WIDTH: u32 = 20;
const HALF_HEIGHT: u32 = 17;
const OUTLINE: &str = "M-20 0l10-17h20l10 17l-10 17h-20z";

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

pub fn moved_to(hex: Hex) -> String {
    let (x, y) = centre(hex);
    format!("translate({x} {y})")
}

pub fn turned(hexsides: i32) -> String {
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

pub fn points(hexes: impl IntoIterator<Item = Hex>) -> String {
    hexes
        .into_iter()
        .map(centre)
        .map(|(x, y)| format!("{x},{y} "))
        .collect()
}

/// With an arrowhead that ends at the target's token.
pub fn line_of_fire(ends: [Hex; 2], has_hit: bool) -> Markup {
    let [from, to] = ends.map(centre);
    let angle = libm::atan2(
        f64::from(to.1) - f64::from(from.1),
        f64::from(to.0) - f64::from(from.0),
    );
    html! {
        polyline.casing points=(points(ends)) {}
        polyline.fire.missed[!has_hit] points=(points(ends)) {}
        path.arrow transform={ (moved_to(ends[1])) " rotate(" (angle.to_degrees().round() as i32) ")" } d="M-11 0l-13-7v14z" {}
    }
}
