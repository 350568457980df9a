//! What each terrain of a `.board` file makes of a hex.

use crate::base::problem::{Problem, excerpt};
use crate::mech::board::{Basement, BuildingClass, Ground, Structure, StructureKind, Tile};

/// A terrain that is not modelled, and what stands in for it.
pub(super) type StandIn = (String, &'static str);

const LEFT_OUT: &str = "if it were not there";

/// One entry of a hex's list.
pub(super) struct Terrain {
    pub name: String,
    pub level: i32,
    pub exits: Option<u8>,
}

impl Terrain {
    pub fn is_a_structure(&self) -> bool {
        ["building", "bridge", "fuel_tank"].contains(&self.name.as_str())
    }

    /// Adds it to a tile as the first revisions of the rules play it.
    pub fn lay_basic(&self, tile: &mut Tile) -> Option<StandIn> {
        let level = self.level;
        let is_detail = self.name.ends_with("fluff")
            || ["bldg_", "bridge_", "fuel_tank_", "incline_"]
                .iter()
                .any(|of| self.name.starts_with(of));
        let mut name = excerpt(&self.name);
        let stand_in = match (name.as_str(), level) {
            _ if is_detail => None,
            ("none" | "cliff_bottom", _) | ("foliage_elev", 2) | ("road", ..=2) => None,
            ("woods", 1..=2) => {
                tile.woods = level as u8;
                None
            }
            ("water", 0..) => {
                tile.depth = level.min(u8::MAX.into()) as u8;
                None
            }
            ("rough", 1) | ("rubble", 1..=5) | ("pavement" | "impassable", _) => {
                tile.rough |= name == "rough";
                tile.rubble |= name == "rubble";
                tile.paved |= name == "pavement";
                tile.impassable |= name == "impassable";
                None
            }
            ("woods" | "jungle", _) => {
                tile.woods = level.clamp(1, 2) as u8;
                Some("woods")
            }
            ("rough" | "rubble" | "swamp" | "mud" | "snow" | "heavy_industrial", _) => {
                tile.rough = true;
                Some("rough ground")
            }
            ("building" | "fuel_tank", _) => {
                (tile.impassable, tile.level) = (true, tile.level.saturating_add(2));
                Some("an impassable block, two levels high")
            }
            ("foliage_elev", _) => Some("trees two levels high"),
            ("road", _) => Some("a paved road"),
            _ => Some(LEFT_OUT),
        }?;
        if ["woods", "rough", "rubble", "foliage_elev", "road", "water"].contains(&name.as_str()) {
            name = format!("{name}:{level}");
        }
        Some((name, stand_in))
    }

    /// Adds it to a tile. `all` are the terrains of its hex, which give a structure's figures.
    pub fn lay(&self, tile: &mut Tile, all: &[Terrain]) -> Result<Option<StandIn>, Problem> {
        let level = self.level;
        let ground = match (self.name.as_str(), level) {
            _ if self.is_a_structure() => return self.build(tile, all),
            // Only infantry digs in, and no unit picks up a limb.
            ("fortified" | "arms" | "legs", _) | ("foliage_elev", 2..=3) => return Ok(None),
            ("woods", 3) => {
                tile.woods = 3;
                return Ok(None);
            }
            ("heavy_industrial", 1..) => {
                tile.industrial = level.min(u8::MAX.into()) as u8;
                return Ok(None);
            }
            ("jungle", 1..=3) => {
                tile.woods = level as u8;
                Ground::Jungle
            }
            ("rough", 2) | ("rubble", 6) => {
                *if level == 2 {
                    &mut tile.rough
                } else {
                    &mut tile.rubble
                } = true;
                Ground::Ultra
            }
            ("foliage_elev", 1) => Ground::LowTrees,
            ("swamp", 1) => Ground::Swamp,
            ("swamp", 2..=3) => Ground::Quicksand,
            ("mud", _) => Ground::Mud,
            ("sand", _) => Ground::Sand,
            ("snow", 1) => Ground::ThinSnow,
            ("snow", 2) => Ground::DeepSnow,
            ("tundra", _) => Ground::Tundra,
            ("ice", _) => Ground::Ice,
            ("rapids", 1) => Ground::Rapids,
            ("rapids", 2) => Ground::Torrent,
            ("planted_fields", _) => Ground::Fields,
            ("magma", 1) => Ground::MagmaCrust,
            ("magma", 2) => Ground::Magma,
            ("fire", 1..=2) => Ground::Fire,
            ("smoke", 1) => Ground::LightSmoke,
            ("smoke", 2) => Ground::HeavySmoke,
            ("swamp" | "snow" | "rapids" | "magma" | "fire" | "smoke", _) => {
                return Ok(Some((format!("{}:{level}", self.name), LEFT_OUT)));
            }
            _ => return Ok(self.lay_basic(tile)),
        };
        tile.ground.add(ground);
        Ok(None)
    }

    fn build(&self, tile: &mut Tile, all: &[Terrain]) -> Result<Option<StandIn>, Problem> {
        let (kind, prefix) = match (self.name.as_str(), self.level) {
            _ if tile.structure.is_some() => {
                return Ok(Some(("a second structure in one hex".to_owned(), LEFT_OUT)));
            }
            ("bridge", _) => (StructureKind::Bridge, "bridge"),
            ("fuel_tank", _) => (StructureKind::FuelTank, "fuel_tank"),
            (_, level @ 1..=4) => (StructureKind::ALL[level as usize - 1], "bldg"),
            (_, level) => return Ok(Some((format!("building:{level}"), LEFT_OUT))),
        };
        let figure = |what: &str, default: u16| {
            let name = format!("{prefix}_{what}");
            let found = all.iter().find(|it| it.name == name);
            found.map_or(Ok(default), |it| {
                u16::try_from(it.level)
                    .map_err(|_| Problem::new(format!("`{name}` cannot be {}", it.level)))
            })
        };
        let usual = Structure::new(kind);
        let class = figure("class", 0)?;
        tile.structure = Some(Structure {
            height: figure("elev", 0)?.clamp(usual.height.into(), u8::MAX.into()) as u8,
            strength: figure("cf", usual.strength)?.max(1),
            exits: self.exits.unwrap_or(0),
            class: *BuildingClass::ALL
                .get(usize::from(class))
                .unwrap_or(&usual.class),
            armour: figure("armor", 0)?,
            basement: match figure("basement_type", 0)? {
                0 => Basement::Unknown,
                3 | 4 | 6 => Basement::OneLevel,
                2 | 7 => Basement::TwoLevels,
                _ => Basement::None,
            },
            blast: figure("magn", 0)?,
            ..usual
        });
        Ok((usize::from(class) >= BuildingClass::ALL.len())
            .then(|| (format!("bldg_class:{class}"), "a standard building")))
    }
}
