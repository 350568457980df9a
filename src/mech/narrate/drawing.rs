//! The map as text, with the mechs on it.

use super::Narrator;
use crate::mech::board::{Hex, Tile};

/// A tile in a few letters.
fn symbol(tile: Tile) -> String {
    let whole = tile.to_string();
    let basic = whole
        .split('+')
        .next()
        .and_then(|it| it.split_inclusive('=').next())
        .unwrap_or("");
    match tile.structure {
        Some(it) if it.is_bridge() => format!("H{}", tile.level + it.height as i8),
        Some(it) => format!(
            "{}{}",
            if it.is_building() { 'B' } else { 'F' },
            tile.skyline()
        ),
        None if tile.is_basic() => basic.to_owned(),
        None => format!("{}*", basic.trim_end_matches('.')),
    }
}

impl Narrator {
    /// The map as text: all of it, or only the part where the mechs are.
    pub fn draw(&self, whole: bool) -> String {
        const MARGIN: u8 = 1;
        let Some((_, map)) = &self.setting else {
            return String::new();
        };
        let span = |size: u8, of: fn(Hex) -> u8| {
            let places = self
                .units
                .iter()
                .filter_map(|narrated| Some(of(narrated.place?.0)));
            match places.clone().min().zip(places.max()) {
                Some((low, high)) if !whole => {
                    low.saturating_sub(MARGIN)..size.min(high + MARGIN + 1)
                }
                _ => 0..size,
            }
        };
        let (columns, rows) = (
            span(map.width(), |hex| hex.x),
            span(map.height(), |hex| hex.y),
        );
        let cell = |hex: Hex| {
            let standing = self.units.iter().find_map(|narrated| {
                Some((narrated, narrated.place.filter(|place| place.0 == hex)?.1))
            });
            let tile = map.tile(hex);
            match standing {
                Some((narrated, facing)) => format!(
                    "{}{}",
                    narrated.tag,
                    ['↑', '↗', '↘', '↓', '↙', '↖'][facing as usize]
                ),
                None => symbol(tile),
            }
        };
        let line = |label: String, cells: &mut dyn Iterator<Item = String>| {
            let cells = cells.fold(format!("    {label:3}"), |line, cell| {
                format!("{line}{cell:^4}")
            });
            format!("{}\n", cells.trim_end())
        };
        let mut text = line(
            String::new(),
            &mut columns.clone().map(|x| format!("{:02}", x + 1)),
        );
        for (y, low) in rows.flat_map(|y| [(y, 0), (y, 1)]) {
            let mut cells = columns.clone().map(|x| {
                if x % 2 == low {
                    cell(Hex::new(x, y))
                } else {
                    String::new()
                }
            });
            text += &line(
                if low == 0 {
                    format!("{:02}", y + 1)
                } else {
                    String::new()
                },
                &mut cells,
            );
        }
        if whole {
            text += "    A number is the level; w light and W heavy woods, r rough, b rubble, ~ water and its depth,\n";
            text += "    p pavement, = road, # impassable.\n";
            if !map.is_basic() {
                text += "    B building, H bridge and F fuel tank, with the level of its top; U ultra-heavy woods, * other ground.\n";
            }
        }
        text
    }
}
