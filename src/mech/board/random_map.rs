//! Seeded maps, with chosen shares of woods, hills and water that grow in patches.

use serde::{Deserialize, Serialize};

use super::hex::{Facing, Hex};
use super::map::Map;
use super::tile::Tile;
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};

/// The size of a map, and the share of its hexes that each terrain covers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RandomMap {
    pub width: u8,
    pub height: u8,
    pub woods: f64,
    pub hills: f64,
    pub water: f64,
}

impl Map {
    /// Every hex of the result can be walked to: no step is more than two levels.
    pub(crate) fn random(recipe: &RandomMap, seed: Seed) -> Result<Map, Problem> {
        let RandomMap {
            width,
            height,
            woods,
            hills,
            water,
        } = *recipe;
        for (name, share) in [("woods", woods), ("hills", hills), ("water", water)] {
            if !(0.0..=1.0).contains(&share) {
                let message = format!("the share of {name} must be from 0 to 1, not {share}");
                return Err(Problem::new(message));
            }
        }
        if water + woods.max(hills) > 1.0 {
            return Err(Problem::new(
                "woods and hills lie on dry ground: with the water, neither share can pass 1",
            ));
        }
        let (width, height) = (usize::from(width), usize::from(height));
        let mut map = Map::new(width, height, vec![Tile::default(); width * height])?;
        let random = &mut seed.stream(Stream::Map);
        // The inside of a patch is deeper or higher than its rim.
        let lakes = map.patches(water, 14, random);
        for &hex in &lakes {
            map.tile_mut(hex).depth = 1 + u8::from(map.is_inside(hex, &lakes));
        }
        let heights = map.patches(hills, 18, random);
        for &hex in &heights {
            map.tile_mut(hex).level = 1 + i8::from(map.is_inside(hex, &heights));
        }
        for hex in map.patches(woods, 5, random) {
            map.tile_mut(hex).woods = 1 + u8::from(random.below(4) == 0);
        }
        Ok(map)
    }

    fn is_inside(&self, hex: Hex, patches: &[Hex]) -> bool {
        let mut around = Facing::ALL.iter().filter_map(|&to| self.neighbour(hex, to));
        around.all(|next| patches.contains(&next))
    }

    /// A share of all hexes, taken from the dry ones in patches of about `size`.
    fn patches(&self, share: f64, size: u32, random: &mut Random) -> Vec<Hex> {
        let mut free: Vec<Hex> = self
            .hexes()
            .filter(|&hex| self.tile(hex).depth == 0)
            .collect();
        let wanted = ((share * self.tiles().len() as f64).round() as usize).min(free.len());
        let (mut taken, mut rim, mut left) = (Vec::new(), Vec::new(), 0);
        while taken.len() < wanted {
            if left == 0 || rim.is_empty() {
                rim = vec![free[random.below(free.len() as u32) as usize]];
                left = 1 + size / 2 + random.below(size);
            }
            let hex = rim.swap_remove(random.below(rim.len() as u32) as usize);
            if let Some(place) = free.iter().position(|&other| other == hex) {
                taken.push(free.swap_remove(place));
                rim.extend(Facing::ALL.iter().filter_map(|&to| self.neighbour(hex, to)));
                left -= 1;
            }
        }
        taken
    }
}
