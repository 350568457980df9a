//! Where units start.

use super::Battle;
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};
use crate::mech::board::{Facing, Hex, MapTables};
use crate::mech::unit::Mech;

impl Battle {
    pub(super) fn check_starts(&self, ground: &MapTables) -> Result<(), Problem> {
        let map = &ground.map;
        let fixed = self
            .units()
            .filter_map(|unit| Some((unit.design.name(), unit.at?)));
        for (place, (name, hex)) in fixed.clone().enumerate() {
            let fault = if !map.contains(hex) {
                format!("the map is {} by {}", map.width(), map.height())
            } else if map.tile(hex).impassable {
                "it is impassable".to_owned()
            } else if fixed.clone().take(place).any(|(_, other)| other == hex) {
                "another unit starts there".to_owned()
            } else {
                continue;
            };
            return Err(Problem::new(format!(
                "{name} cannot start at {hex}: {fault}"
            )));
        }
        let (count, room) = (self.units().count(), ground.starts.len());
        match count > room && fixed.count() < count {
            true => Err(Problem::new(format!(
                "the map has room for {room} units to start, not {count}"
            ))),
            false => Ok(()),
        }
    }

    pub(super) fn deploy(&self, ground: &MapTables, seed: Seed, mechs: &mut [Mech]) {
        const NOWHERE: Hex = Hex::new(u8::MAX, u8::MAX);
        for (mech, unit) in mechs.iter_mut().zip(self.units()) {
            mech.hex = unit.at.unwrap_or(NOWHERE);
        }
        let (south, starts) = (seed.first_side(), &ground.starts);
        for side in [south, south.other()] {
            let inward = |steps: usize| {
                starts[if side == south {
                    starts.len() - 1 - steps
                } else {
                    steps
                }]
            };
            let mut random = seed.stream(Stream::Placement(side));
            for id in 0..mechs.len() {
                if mechs[id].side == side && mechs[id].hex == NOWHERE {
                    // The free hexes of the row nearest to its edge that has any.
                    let free = (0..starts.len()).map(inward);
                    let mut free = free
                        .filter(|&hex| mechs.iter().all(|mech| mech.hex != hex))
                        .peekable();
                    let row = free.peek().map(|hex| hex.y);
                    let mut free = free.take_while(|hex| Some(hex.y) == row);
                    let pick = random.below(free.clone().count() as u32);
                    mechs[id].hex = free.nth(pick as usize).expect("there is room for all");
                }
            }
        }
        for (id, unit) in self.units().enumerate() {
            let Mech { side, hex, .. } = mechs[id];
            let enemies = mechs.iter().filter(|mech| mech.side != side);
            let nearest = enemies
                .map(|enemy| enemy.hex)
                .min_by_key(|&other| hex.distance(other));
            mechs[id].facing = unit.facing.unwrap_or(match unit.at.and(nearest) {
                Some(enemy) => hex.bearing_to(enemy).nearest_facing(),
                None if side == south => Facing::North,
                None => Facing::South,
            });
        }
    }
}
