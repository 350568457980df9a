//! Random maps for training, with the cliffs, ridges, rivers and towns that real boards have.

use super::{pick, uniform};
use crate::base::rng::{Random, Seed};
use crate::mech::{Hex, Map, RandomMap};

pub fn random_map(random: &mut Random) -> Map {
    let (width, height) = pick(
        &[
            (16, 17),
            (16, 17),
            (16, 17),
            (16, 17),
            (15, 20),
            (26, 17),
            (18, 28),
        ],
        random,
    );
    let mut share = |most: f32, chance: f64| {
        f64::from(most * uniform(random)) * f64::from(random.chance(chance))
    };
    let recipe = RandomMap {
        width,
        height,
        woods: share(0.42, 0.9),
        hills: share(0.45, 0.7),
        water: share(0.2, 0.35),
    };
    let mut map =
        Map::random(&recipe, Seed(random.word().into())).expect("the shares are in range");
    let (row, gap) = (
        5 + random.below(u32::from(height) - 10) as u8,
        random.below(width.into()) as u8,
    );
    let (feature, size) = (random.below(12), 1 + random.below(3) as u8);
    for hex in map.hexes() {
        let (tile, in_band) = (map.tile_mut(hex), (row..row + size).contains(&hex.y));
        match feature {
            0 if hex.y == row && hex.x.abs_diff(gap) > 1 => (tile.level, tile.depth) = (4, 0),
            1 if in_band => {
                (tile.level, tile.woods, tile.depth) =
                    (0, 0, 1 + u8::from(size == 3 && hex.y == row + 1))
            }
            2 | 3 if tile.level > 1 => tile.level += random.below(3) as i8,
            4 if tile.depth + tile.woods == 0 && hex.distance(Hex::new(gap, row)) < 7 => {
                (tile.paved, tile.rubble) = (random.chance(0.7), random.chance(0.1));
            }
            5 | 6 if tile.depth + tile.woods == 0 => tile.rough = random.chance(0.12),
            _ => {}
        }
    }
    map
}

/// The same with buildings, roads, bridges and the other ground.
pub fn mixed_map(random: &mut Random) -> Map {
    let map = random_map(random);
    let (built, soft) = (
        pick(&[0.0, 0.0, 0.05, 0.15, 0.3], random),
        pick(&[0.0, 0.0, 0.0, 0.1, 0.2], random),
    );
    let ground = pick(
        &[
            "swamp",
            "mud",
            "sand",
            "deep_snow",
            "fields",
            "tundra",
            "light_smoke",
        ],
        random,
    );
    let (road, is_paved) = (
        random.below(2 * u32::from(map.width())) as u8,
        built > 0.1 && random.chance(0.6),
    );
    let mut tile = |hex: Hex| {
        let tile = map.tile(hex);
        let (level, is_open) = (tile.level, tile.woods + tile.depth == 0);
        if hex.x == road {
            return if tile.depth > 0 {
                format!("{tile}+bridge:1:100:9")
            } else {
                format!("{level}=9")
            };
        }
        let kind = pick(
            &[
                "light:1:15",
                "medium:1:40",
                "medium:2:40",
                "heavy:2:90",
                "heavy:4:90",
                "hardened:3:120",
            ],
            random,
        );
        match is_open && (1..map.height() - 1).contains(&hex.y) {
            true if random.chance(built) => format!("{level}+{kind}:0:1"),
            true if random.chance(soft) => format!("{level}+{ground}"),
            true if is_paved => format!("{level}p"),
            _ => tile.to_string(),
        }
    };
    let row = |y| Vec::from_iter((0..map.width()).map(|x| tile(Hex::new(x, y)))).join(" ");
    Map::try_from(Vec::from_iter((0..map.height()).map(row))).expect("the tiles are well formed")
}
