//! Where units start.

use std::sync::Arc;

use super::{Battle, Force};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};
use crate::mech::agent::{AgentFactory, Dummy};
use crate::mech::board::{Battlefield, Facing, Hex, Map, MapTables};
use crate::mech::rules::Rules;
use crate::mech::unit::{Mech, Unit};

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
        let (count, room) = (self.mechs.len(), self.starts(ground, Side::A)[0].len());
        match count > room && fixed.count() < count {
            true => Err(Problem::new(format!(
                "the map has room for {room} units to start, not {count}"
            ))),
            false => Ok(()),
        }
    }

    /// Where the north side and the south side may start, row by row from the north.
    fn starts<'a>(&self, ground: &'a MapTables, south: Side) -> [&'a [Hex]; 2] {
        let best_jump = |side: Side| {
            let mechs = self.mechs.iter().filter(|mech| mech.side == side);
            mechs.map(|mech| mech.condition.jets).max().unwrap_or(0)
        };
        match self.rules.set.starts_on_cut_off_edges {
            true => ground.starts([south.other(), south].map(best_jump), self.mechs.len()),
            false => [ground.areas.largest(); 2],
        }
    }

    /// Says where a side starts if, for some two of these forces, that is not on its edge.
    pub fn start_warning(rules: Rules, maps: &[Map], mut forces: Vec<&[Unit]>) -> Option<String> {
        // If the two with the shortest jumps can meet, so can any others.
        forces.sort_by_key(|units| units.iter().map(|unit| unit.design.intact.jets).max());
        let [a, b] = [forces.first()?, forces.get(1).or(forces.first())?].map(|units| Force {
            units: units.to_vec(),
            agent: AgentFactory::of(Dummy),
        });
        let field = Battlefield::new(maps.to_vec()).ok()?;
        Battle::new(rules, Arc::new(field), BySide { a, b })
            .ok()?
            .inland_start()
    }

    fn inland_start(&self) -> Option<String> {
        let is_deployed = |side: Side| self.forces[side].units.iter().any(|unit| unit.at.is_none());
        let mut games =
            (self.battlefield.pool.iter()).flat_map(|it| Side::BOTH.map(|south| (it, south)));
        games.find_map(|(ground, south)| {
            let ([from_north, from_south], rows) =
                (self.starts(ground, south), ground.map.height());
            let edges = [
                ("north", south.other(), from_north.first()?.y + 1, 1),
                ("south", south, from_south.last()?.y + 1, rows),
            ];
            let mut inland = edges.into_iter();
            let (edge, _, row, _) =
                inland.find(|&(_, side, row, end)| is_deployed(side) && row != end)?;
            Some(format!(
                "the {edge} side starts in row {row} of {rows}, since its edge is cut off from the \
                 enemy or under water; give a unit `at` to start it elsewhere"
            ))
        })
    }

    pub(super) fn deploy(&self, ground: &MapTables, seed: Seed, mechs: &mut [Mech]) {
        const NOWHERE: Hex = Hex::new(u8::MAX, u8::MAX);
        for (mech, unit) in mechs.iter_mut().zip(self.units()) {
            mech.hex = unit.at.unwrap_or(NOWHERE);
        }
        let south = seed.first_side();
        let [from_north, from_south] = self.starts(ground, south);
        for (side, starts) in [(south, from_south), (south.other(), from_north)] {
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
