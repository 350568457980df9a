//! Damage to the ground: buildings and bridges that come down, fuel tanks, woods and ice.

use super::damage::HitDirection;
use crate::base::game::Observer;
use crate::mech::board::{Basement, Flank, Ground, Hex, Place, Structure, Tile};
use crate::mech::equipment::Harm;
use crate::mech::game::event::{Event, Phase};
use crate::mech::game::ground::whole_points;
use crate::mech::game::referee::Referee;
use crate::mech::rules::Table;
use crate::mech::unit::Loss;

/// What a fuel tank's blast loses with each hex.
const BLAST_FALL_OFF: u16 = 10;

impl<O: Observer<Event>> Referee<'_, O> {
    /// `cause` completes "the hex changes as".
    pub(super) fn change_tile(&mut self, hex: Hex, tile: Tile, cause: &'static str) {
        self.ground_damage.entry(&self.ground.map, hex);
        (self.ground, self.successor) = self.successor.append(self.ground.with_tile(hex, tile));
        self.emit(|| Event::Ground { hex, tile, cause });
    }

    /// The same, once what could be destroyed there is gone. Something else may then be exposed.
    fn replace_tile(&mut self, hex: Hex, tile: Tile, cause: &'static str) {
        self.change_tile(hex, tile, cause);
        let it = self.ground_damage.entry(&self.ground.map, hex);
        (it.left, it.at_phase_start) = (whole_points(tile), whole_points(tile));
    }

    /// What follows comes at once during movement, and otherwise at the end of the phase.
    pub fn damage_hex(&mut self, hex: Hex, damage: u16) {
        let tile = self.ground.map.tile(hex);
        let damage = tile.structure.map_or(damage, |it| it.loss_to(damage));
        if damage == 0 || whole_points(tile) == 0 {
            return;
        }
        let it = self.ground_damage.entry(&self.ground.map, hex);
        it.left = it.left.saturating_sub(damage);
        let left = it.left;
        self.emit(|| Event::HexDamage { hex, damage, left });
        if self.clock.phase == Phase::Movement {
            self.settle_hex(hex);
        }
    }

    /// Carries out what the phase's damage does to the ground. One change may bring on others. Says
    /// whether there was any.
    #[inline]
    pub fn settle_ground(&mut self) -> bool {
        let first = self.ground;
        while !self.ground_damage.hexes().is_empty() {
            let before = self.ground;
            for place in 0..self.ground_damage.hexes().len() {
                self.settle_hex(self.ground_damage.hexes()[place].hex);
            }
            if std::ptr::eq(before, self.ground) {
                break;
            }
        }
        !std::ptr::eq(first, self.ground)
    }

    /// Brings down what has no strength left, or too little for its load.
    pub(super) fn settle_hex(&mut self, hex: Hex) {
        let (map, tile) = (&self.ground.map, self.ground.map.tile(hex));
        let left = self.ground_damage.of(map, hex).left;
        let Some(structure) = tile.structure else {
            return match left {
                _ if tile.woods > 0 => self.thin_woods(hex, left),
                0 if tile.frozen_depth > 0 => self.break_ice(hex),
                _ => {}
            };
        };
        let [strength, _] = self.ground_damage.strength(map, hex);
        let load = self.units_in(hex).find(|&it| {
            u16::from(self.mechs[it].tons()) > strength
                && tile.top().is_some_and(|top| {
                    self.mechs[it].elevation == top
                        || self.mechs[it].elevation == 0 && structure.is_building()
                })
        });
        match load {
            _ if left == 0 => self.collapse(hex, structure, true),
            Some(unit) if Some(self.mechs[unit].elevation) == tile.top() => {
                self.collapse(hex, structure, true)
            }
            Some(unit) => self.test_floor(unit, structure),
            None => {}
        }
    }

    /// Those that are not in the air.
    pub(super) fn units_in(&self, hex: Hex) -> impl Iterator<Item = usize> + use<O> {
        let is_there = |&unit: &usize| {
            let mech = &self.mechs[unit];
            mech.hex == hex && mech.is_alive() && !mech.vehicle.is_flying
        };
        Vec::from_iter((0..self.mechs.len()).filter(is_there)).into_iter()
    }

    fn thin_woods(&mut self, hex: Hex, left: u16) {
        let mut tile = self.ground.map.tile(hex);
        let woods = [0, 50, 90].into_iter().filter(|&most| left > most).count() as u8;
        // Whole jungle has more points than woods of its kind, and is still of that kind.
        if woods >= tile.woods {
            return;
        }
        tile.woods = woods;
        if woods > 0 {
            return self.change_tile(hex, tile, "its trees are thinned");
        }
        tile.rough = true;
        tile.ground.remove(Ground::Jungle);
        tile.ground.remove(Ground::LowTrees);
        self.replace_tile(hex, tile, "its trees are cleared");
    }

    pub(super) fn break_ice(&mut self, hex: Hex) {
        let mut tile = self.ground.map.tile(hex);
        tile.depth = std::mem::take(&mut tile.frozen_depth);
        tile.ground.remove(Ground::Ice);
        match tile.structure {
            Some(_) => self.change_tile(hex, tile, "its ice breaks"),
            None => self.replace_tile(hex, tile, "its ice breaks"),
        }
        for unit in 0..self.mechs.len() {
            let mech = &mut self.mechs[unit];
            if mech.hex != hex || !mech.is_alive() {
                continue;
            }
            // The floor is now the bottom, and all that does not fall keeps its height.
            let elevation = mech.elevation + tile.depth;
            match mech.elevation == 0 && !mech.motive().slips() {
                true => self.fall_from(unit, tile.depth),
                false => self.put(unit, Place { hex, elevation }),
            }
        }
    }

    /// A floor that bears too much gives way, if there is a basement under it.
    fn test_floor(&mut self, unit: usize, structure: Structure) {
        let (hex, tons) = (self.mechs[unit].hex, u16::from(self.mechs[unit].tons()));
        let levels = match structure.basement {
            _ if self.ground_damage.of(&self.ground.map, hex).has_no_basement => return,
            Basement::None | Basement::Open => return,
            Basement::OneLevel => 1,
            Basement::TwoLevels => 2,
            Basement::Unknown => {
                let roll = self.dice.two();
                let levels = match roll {
                    5..=9 => 0,
                    2 | 12 => 2,
                    _ => 1,
                };
                self.emit(|| Event::Basement { hex, roll, levels });
                levels
            }
        };
        if levels == 0 {
            return self
                .ground_damage
                .entry(&self.ground.map, hex)
                .has_no_basement = true;
        }
        let mut tile = self.ground.map.tile(hex);
        tile.level -= levels as i8;
        tile.structure = Some(Structure {
            height: structure.height + levels,
            basement: Basement::Open,
            ..structure
        });
        self.change_tile(hex, tile, "its floor gives way");
        // A friend on the roof, or in the air above it, keeps its height.
        for other in 0..self.mechs.len() {
            let mech = &self.mechs[other];
            if mech.hex == hex && mech.elevation > 0 && mech.is_alive() {
                self.put(
                    other,
                    Place {
                        hex,
                        elevation: mech.elevation + levels,
                    },
                );
            }
        }
        self.fall_from(unit, levels);
        self.damage_hex(hex, (tons + 5) / 10 * u16::from(levels));
    }

    /// Once more than half of a building is down the rest follows, if this one `may_spread`.
    fn collapse(&mut self, hex: Hex, structure: Structure, may_spread: bool) {
        let before = self.ground.map.tile(hex);
        let [_, strength] = self.ground_damage.strength(&self.ground.map, hex);
        let mut tile = Tile {
            structure: None,
            ..before
        };
        if structure.is_bridge() && before.top() == Some(0) {
            tile.roads = 0;
        }
        tile.rubble |= tile.depth == 0 && before.top().is_some();
        self.replace_tile(
            hex,
            tile,
            if before.top().is_some() {
                "it collapses"
            } else {
                "it explodes"
            },
        );
        self.ground_damage.entry(&self.ground.map, hex).collapsed = Some(structure.building);
        let Some(top) = before.top() else {
            return self.blow_up(hex, structure.blast);
        };
        for unit in self.units_in(hex) {
            let elevation = self.mechs[unit].elevation;
            if structure.basement == Basement::Open && elevation == 0 {
                self.lose(unit, Loss::Crushed);
                continue;
            }
            let floors = u16::from(top.saturating_sub(elevation).max(1));
            let damage = structure.harm_of((strength * floors).div_ceil(10));
            let table = if elevation < top {
                Table::Punch
            } else {
                Table::Full
            };
            self.strike(
                unit,
                "the collapse",
                damage,
                HitDirection::open(table, Flank::Front, Harm::Fall),
            );
            if elevation == top && top > 0 {
                self.fall_from(unit, top);
            }
        }
        let is_of_it =
            |it: Option<Structure>| it.is_some_and(|it| it.building == structure.building);
        let map = &self.ground.map;
        let standing: Vec<Hex> = map
            .hexes()
            .filter(|&it| is_of_it(map.tile(it).structure))
            .collect();
        let down = self
            .ground_damage
            .hexes()
            .iter()
            .filter(|it| it.collapsed == Some(structure.building));
        if may_spread && down.count() > standing.len() {
            for next in standing {
                let part = self.ground.map.tile(next).structure;
                part.into_iter()
                    .for_each(|part| self.collapse(next, part, false));
            }
        }
    }

    fn blow_up(&mut self, centre: Hex, blast: u16) {
        let Some(reach) = (blast / BLAST_FALL_OFF).checked_sub(1) else {
            return;
        };
        let damage_at = |hex: Hex| blast - BLAST_FALL_OFF * u16::from(hex.distance(centre));
        for unit in 0..self.mechs.len() {
            let mech = &self.mechs[unit];
            if u16::from(mech.hex.distance(centre)) <= reach
                && mech.is_alive()
                && !mech.silhouette().is_submerged(&self.ground.map)
            {
                let direction =
                    HitDirection::open(Table::Full, self.flank_from(unit, centre), Harm::Artillery);
                self.strike(unit, "a fuel tank", damage_at(mech.hex), direction);
            }
        }
        for hex in self
            .ground
            .map
            .hexes_within(centre, reach as u8)
            .filter(|&it| it != centre)
        {
            self.damage_hex(hex, damage_at(hex));
        }
    }

    /// Damage that no attack deals, in groups of five.
    pub(super) fn strike(
        &mut self,
        unit: usize,
        cause: &'static str,
        damage: u16,
        direction: HitDirection,
    ) {
        if damage > 0 && self.mechs[unit].is_alive() {
            self.emit(|| Event::Struck {
                unit,
                cause,
                damage,
            });
            self.damage_in_groups(unit, damage, 5, direction);
        }
    }
}
