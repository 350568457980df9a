//! What the ground costs, and what damage does to it.

use super::super::{Verdict, ensure};
use super::Auditor;
use crate::mech::board::{BuildingClass, Motive, Tile};
use crate::mech::game::Event;

/// The figure of each named kind of ground that a tile has, summed.
fn sum(tile: Tile, figure: impl Fn(&str) -> u8) -> u8 {
    tile.ground.names().map(figure).sum()
}

pub fn has(tile: Tile, names: &[&str]) -> bool {
    tile.ground.names().any(|it| names.contains(&it))
}

pub fn heat(tile: Tile) -> u16 {
    sum(tile, |name| match name {
        "magma" => 10,
        "magma_crust" | "fire" => 5,
        _ => 0,
    })
    .into()
}

/// Beyond the 1 for the hex, and water aside.
pub fn extra_mp(tile: Tile, motive: Motive) -> u8 {
    let ground = sum(tile, |name| match (name, motive) {
        ("jungle" | "ultra" | "magma", _) => 1,
        (_, Motive::Hover) => 0,
        ("swamp" | "quicksand", Motive::Legs) => 1,
        ("swamp" | "quicksand" | "torrent", _) => 2,
        ("mud" | "deep_snow" | "ice" | "rapids", _) | ("sand" | "thin_snow", Motive::Wheeled) => 1,
        _ => 0,
    });
    ground
        + tile.woods
        + u8::from(tile.rough)
        + u8::from(tile.rubble)
        + u8::from(tile.industrial > 0 && motive == Motive::Legs)
}

pub fn piloting_modifier(tile: Tile, motive: Motive) -> i8 {
    let ground = sum(tile, |name| match name {
        "jungle" => tile.woods,
        "ultra" => tile.rubble.into(),
        "swamp" | "quicksand" if motive != Motive::Legs => 2,
        "swamp" | "quicksand" | "mud" | "sand" | "deep_snow" | "tundra" | "magma_crust" => 1,
        "thin_snow" => (motive == Motive::Wheeled).into(),
        "rapids" => 2,
        "torrent" => 3,
        "ice" | "magma" => 4,
        _ => 0,
    });
    ground as i8 + i8::from(tile.industrial > 0)
}

pub fn points(tile: Tile) -> u16 {
    match (tile.structure, tile.woods) {
        (Some(it), _) => it.strength + it.armour,
        (None, 0) => 40 * u16::from(tile.frozen_depth > 0),
        (None, woods) => {
            [50, 90, 120][usize::from(woods) - 1] + 10 * u16::from(has(tile, &["jungle"]))
        }
    }
}

impl Auditor<'_> {
    /// Its construction factor now, and as the phase began.
    pub(super) fn strength(&self, unit: usize) -> [u16; 2] {
        let whole = self.whole_tile(unit).structure.map_or(0, |it| it.strength);
        self.left(self.cards[unit].place.hex)
            .map(|it| it.min(whole))
    }

    pub(super) fn ground(&mut self, event: &Event) -> Verdict {
        match *event {
            Event::HexDamage { hex, damage, left } => {
                let [before, at_first] = self.left(hex);
                ensure!(left == before.saturating_sub(damage) && points(self.map.tile(hex)) > 0);
                self.points.insert(self.map.index(hex), [left, at_first]);
            }
            Event::Ground { hex, tile, .. } => {
                let (old, left) = (self.map.tile(hex), self.left(hex));
                let has_fallen = old.structure.is_some() && tile.structure.is_none();
                if let Some(structure) = old.structure.filter(|_| has_fallen) {
                    self.ruin = (left[1].min(structure.strength), Some(old));
                    ensure!(tile.rubble || old.depth > 0 || !structure.is_building());
                }
                ensure!(tile.woods == old.woods || left[0] <= [0, 50, 90][usize::from(tile.woods)]);
                let is_spent = has_fallen
                    || tile.structure.is_none()
                        && (tile.woods == 0 && old.woods > 0
                            || tile.frozen_depth < old.frozen_depth);
                self.points.insert(
                    self.map.index(hex),
                    if is_spent { [points(tile); 2] } else { left },
                );
                *self.map.tile_mut(hex) = tile;
                self.cards
                    .iter_mut()
                    .for_each(|it| it.is_off_its_height = true);
            }
            Event::Sheltered { unit, damage } => {
                ensure!(self.tile(unit).building().is_some() && damage > 0);
                ensure!(u16::from(damage) <= self.strength(unit)[1].div_ceil(10));
            }
            Event::Struck {
                unit,
                cause: "the collapse",
                damage,
            } => {
                let (strength, tile) = (self.ruin.0, self.ruin.1.ok_or("nothing fell")?);
                let structure = tile.structure.ok_or("nothing stood there")?;
                let floors = (structure.height + tile.depth)
                    .saturating_sub(self.cards[unit].place.elevation)
                    .max(1);
                let whole = (strength * u16::from(floors)).div_ceil(10);
                ensure!(
                    damage
                        == match structure.class {
                            BuildingClass::Standard => whole,
                            BuildingClass::Hangar => whole / 2,
                            _ => 2 * whole,
                        }
                );
            }
            Event::Struck {
                damage,
                cause: "a fuel tank",
                ..
            } => {
                ensure!(damage >= 10);
            }
            _ => {}
        }
        Ok(())
    }
}
