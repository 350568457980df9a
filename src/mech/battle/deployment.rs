//! Where units start.

use std::sync::Arc;

use super::{Battle, Force};
use crate::base::game::{BySide, Side};
use crate::base::problem::Problem;
use crate::base::rng::{Random, Seed, Stream};
use crate::mech::agent::{AgentFactory, Dummy};
use crate::mech::board::{Battlefield, Edge, Facing, Hex, MapTables, Zone};
use crate::mech::rules::Rules;
use crate::mech::unit::{Mech, Unit};

/// The place of a unit that has yet to be given one.
const NOWHERE: Hex = Hex::new(u8::MAX, u8::MAX);
/// A unit that starts with its side draws among this many of the nearest hexes.
const NEIGHBOURS: usize = 4;

impl Battle {
    pub(super) fn check_starts(&self, ground: &MapTables) -> Result<(), Problem> {
        let map = &ground.map;
        let fixed = self
            .units()
            .filter_map(|unit| Some((&unit.design, unit.at?)));
        for (place, (design, hex)) in fixed.clone().enumerate() {
            let (name, ways) = (design.name(), &ground.of(design.motive()).ways);
            let fault = if !map.contains(hex) {
                format!("the map is {} by {}", map.width(), map.height())
            } else if map.tile(hex).impassable {
                "it is impassable".to_owned()
            } else if ways.tiles[ways.start_in(hex)].impassable {
                "it cannot enter that terrain".to_owned()
            } else if fixed.clone().take(place).any(|(_, other)| other == hex) {
                "another unit starts there".to_owned()
            } else {
                continue;
            };
            return Err(Problem::new(format!(
                "{name} cannot start at {hex}: {fault}"
            )));
        }
        for (mech, unit) in self
            .mechs
            .iter()
            .zip(self.units())
            .filter(|(_, unit)| unit.at.is_none())
        {
            let Some(zone) = self.zone_of(mech.side, unit) else {
                continue;
            };
            let shares_it =
                |it: &&Unit| it.at.is_none() && self.zone_of(mech.side, it).as_ref() == Some(&zone);
            let (count, room) = (
                self.forces[mech.side]
                    .units
                    .iter()
                    .filter(shares_it)
                    .count(),
                zone.starts(map, &ground.of(mech.motive()).ways).len(),
            );
            if count > room {
                return Err(Problem::new(format!(
                    "the zone in which {} starts has room for {room} units, not {count}: make it deeper, or choose another",
                    mech.name()
                )));
            }
        }
        let room = |mech: &Mech| {
            self.starts(ground.of(mech.motive()), Side::A)
                .map(<[Hex]>::len)
                .into_iter()
                .min()
        };
        let (count, room) = (
            self.mechs.len(),
            self.mechs.iter().filter_map(room).min().unwrap_or(0),
        );
        match count > room && fixed.count() < count {
            true => Err(Problem::new(format!(
                "the map has room for {room} units to start, not {count}"
            ))),
            false => Ok(()),
        }
    }

    /// Its own zone, or else the edge across from its enemy's.
    fn zone_of(&self, side: Side, unit: &Unit) -> Option<Zone> {
        let theirs = || {
            self.forces[side.other()]
                .units
                .iter()
                .find_map(|it| it.posting.zone.as_ref()?.edge())
        };
        unit.posting
            .zone
            .clone()
            .or_else(|| Some(Zone::along(theirs()?.opposite())))
    }

    /// Where the north side and the south side may start, row by row from the north.
    fn starts<'a>(&self, ground: &'a MapTables, south: Side) -> [&'a [Hex]; 2] {
        let best_jump = |side: Side| {
            let mechs = self.mechs.iter().filter(|mech| mech.side == side);
            mechs.map(|mech| mech.condition.jets).max().unwrap_or(0)
        };
        match self.rules.set.starts_on_cut_off_edges {
            _ if ground.ways.motive.is_vehicle() => ground.starts([0; 2], self.mechs.len()),
            true => ground.starts([south.other(), south].map(best_jump), self.mechs.len()),
            false => [ground.areas().largest(); 2],
        }
    }

    /// Says where a side starts if, for some two of these forces, that is not on its edge.
    pub fn start_warning(
        rules: Rules,
        field: Arc<Battlefield>,
        mut forces: Vec<&[Unit]>,
    ) -> Option<String> {
        // If the two with the shortest jumps can meet, so can any others.
        forces.sort_by_key(|units| units.iter().map(|unit| unit.design.intact.jets).max());
        let [a, b] = [forces.first()?, forces.get(1).or(forces.first())?].map(|units| Force {
            units: units.to_vec(),
            agent: AgentFactory::of(Dummy),
        });
        Battle::new(rules, field, BySide { a, b })
            .ok()?
            .inland_start()
    }

    fn inland_start(&self) -> Option<String> {
        let is_deployed = |side: Side| {
            self.forces[side]
                .units
                .iter()
                .any(|unit| unit.at.is_none() && self.zone_of(side, unit).is_none())
        };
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
        for (mech, unit) in mechs.iter_mut().zip(self.units()) {
            mech.hex = unit.at.unwrap_or(NOWHERE);
        }
        let south = seed.first_side();
        for side in [south, south.other()] {
            let mut random = seed.stream(Stream::Placement(side));
            // The first unit of each zone, round which the others start.
            let mut leaders: Vec<(Option<Zone>, Hex)> = Vec::new();
            for (id, unit) in self.units().enumerate() {
                if mechs[id].side != side || unit.at.is_some() {
                    continue;
                }
                let tables = ground.of(mechs[id].motive());
                let starts = self.starts(tables, south)[usize::from(side == south)];
                let inward = |steps: usize| {
                    starts[if side == south {
                        starts.len() - 1 - steps
                    } else {
                        steps
                    }]
                };
                let (zone, is_free) = (self.zone_of(side, unit), |&hex: &Hex| {
                    mechs.iter().all(|mech| mech.hex != hex)
                });
                let mut free: Vec<Hex> = zone
                    .iter()
                    .flat_map(|zone| zone.starts(&ground.map, &tables.ways))
                    .filter(is_free)
                    .collect();
                if free.is_empty() {
                    // The free hexes of the row nearest to its edge that has any.
                    let mut hexes = (0..starts.len()).map(inward).filter(is_free).peekable();
                    let row = hexes.peek().map(|hex| hex.y);
                    free.extend(hexes.take_while(|hex| Some(hex.y) == row));
                }
                let is_together = zone.is_some() || self.deploys_together;
                let leader = leaders
                    .iter()
                    .find(|it| is_together && it.0 == zone)
                    .map(|it| it.1);
                mechs[id].hex = draw_start(free, leader, &mut random);
                leaders.extend(leader.is_none().then_some((zone, mechs[id].hex)));
            }
        }
        for (id, unit) in self.units().enumerate() {
            let Mech { side, hex, .. } = mechs[id];
            let ways = &ground.of(mechs[id].motive()).ways;
            mechs[id].elevation = ways.places[ways.start_in(hex)].elevation;
            let enemies = mechs.iter().filter(|mech| mech.side != side);
            let nearest = enemies
                .map(|enemy| enemy.hex)
                .min_by_key(|&other| hex.distance(other));
            let zone = self.zone_of(side, unit);
            let is_on_its_edge = unit.at.is_none() && zone.is_none();
            let own_edge = || match zone.as_ref().and_then(Zone::edge) {
                Some(edge) => edge,
                None if is_on_its_edge => {
                    if side == south {
                        Edge::SOUTH
                    } else {
                        Edge::NORTH
                    }
                }
                None => Edge::nearest(&ground.map, hex),
            };
            mechs[id].home = unit
                .posting
                .withdraws
                .then(|| unit.posting.home.unwrap_or_else(own_edge));
            mechs[id].facing = unit
                .facing
                .unwrap_or(match nearest.filter(|_| !is_on_its_edge) {
                    Some(enemy) => hex.bearing_to(enemy).nearest_facing(),
                    None if side == south => Facing::North,
                    None => Facing::South,
                });
        }
    }
}

/// One of the `free` hexes, near the `leader` if there is one.
fn draw_start(mut free: Vec<Hex>, leader: Option<Hex>, random: &mut Random) -> Hex {
    if let Some(leader) = leader {
        free.sort_by_key(|hex| hex.distance(leader));
        free.truncate(NEIGHBOURS);
    }
    free[random.below(free.len() as u32) as usize]
}
