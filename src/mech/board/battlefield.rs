//! The maps of a run, with the lines of sight and the routes that all its games share.
//!
//! Each table is worked out when a game first needs it, and is kept while a memory allowance
//! lasts. What a game reads is the same whether it was kept or not.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use super::areas::Areas;
use super::crossing::Footing;
use super::hex::{Bearing, Facing, Hex};
use super::map::Map;
use super::motive::Motive;
use super::movement::{Gait, MAX_MP};
use super::routes::{Departure, Destination};
use super::sight::{Cover, Silhouette};
use super::surroundings::Surroundings;
use super::tile::Tile;
use super::ways::{Place, Ways};
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};
use crate::mech::board::{routes, sight};

const LINES_BYTES: usize = 256 << 20;
const ROUTES_BYTES: usize = 144 << 20;

/// For the lines, and for the routes, of a map that one game has changed.
const CHANGED_MAP_BYTES: usize = 8 << 20;
/// Lines from higher up than this are not kept.
const KEPT_ELEVATIONS: usize = 15;
/// Distances treat longer jumps as this long.
const MAX_CLIFF: usize = 6;

pub(crate) struct Battlefield {
    pub(crate) pool: Vec<Arc<MapTables>>,
}

impl Battlefield {
    pub const MAX_MAPS: usize = 256;

    pub fn new(pool: Vec<Map>) -> Result<Battlefield, Problem> {
        Battlefield::within(pool, LINES_BYTES, ROUTES_BYTES)
    }

    pub(crate) fn within(
        pool: Vec<Map>,
        lines: usize,
        routes: usize,
    ) -> Result<Battlefield, Problem> {
        if !(1..=Battlefield::MAX_MAPS).contains(&pool.len()) {
            return Err(Problem::new(format!(
                "a pool holds from 1 to {} maps, not {}",
                Battlefield::MAX_MAPS,
                pool.len()
            )));
        }
        let budgets = MemoryBudget::pair([lines, routes]);
        let grounds = pool.into_iter().map(|map| {
            Arc::new_cyclic(|tables| {
                let origin = Origin {
                    tables: Weak::clone(tables),
                    changed: Vec::new(),
                };
                MapTables::new(map, Motive::Legs, origin, Arc::clone(&budgets))
            })
        });
        Ok(Battlefield {
            pool: grounds.collect(),
        })
    }

    pub(crate) fn ground(&self, seed: Seed) -> &Arc<MapTables> {
        &self.pool[seed.stream(Stream::Map).below(self.pool.len() as u32) as usize]
    }
}

/// The bytes that may still be kept.
struct MemoryBudget(AtomicUsize);

type CacheSlot<T> = OnceLock<Box<[T]>>;

impl MemoryBudget {
    fn pair(bytes: [usize; 2]) -> Arc<[MemoryBudget; 2]> {
        Arc::new(bytes.map(|bytes| MemoryBudget(AtomicUsize::new(bytes))))
    }

    fn take(&self, bytes: usize) -> bool {
        let spend = |left: usize| left.checked_sub(bytes);
        self.0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend)
            .is_ok()
    }

    #[inline]
    fn kept<'a, T: Clone>(
        &self,
        slot: &'a CacheSlot<T>,
        make: impl FnOnce() -> Vec<T>,
    ) -> Cow<'a, [T]> {
        match slot.get() {
            Some(table) => Cow::Borrowed(table),
            None => self.keep(slot, make()),
        }
    }

    #[cold]
    fn keep<'a, T: Clone>(&self, slot: &'a CacheSlot<T>, table: Vec<T>) -> Cow<'a, [T]> {
        match self.take(size_of_val(&*table)) {
            true => Cow::Borrowed(slot.get_or_init(|| table.into())),
            false => Cow::Owned(table),
        }
    }
}

/// The line from a unit to one place, and to a unit of the tables' kind that would stand there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub range: u8,
    /// The steps on foot, round cliffs and deep water.
    pub walk_distance: u8,
    pub bearing: Bearing,
    /// Of fire at the hex.
    pub there: Cover,
    /// Of fire from the hex.
    pub back: Cover,
    /// In the hex itself.
    pub woods: u8,
}

/// The battlefield's own tables of a map, and the hexes that a game has changed since.
#[derive(Clone)]
struct Origin {
    tables: Weak<MapTables>,
    changed: Vec<Hex>,
}

impl Origin {
    /// Whether a line between these hexes surely touches none that has changed.
    fn holds_between(&self, from: Hex, to: Hex) -> bool {
        let is_aside = |&hex: &Hex| {
            u16::from(from.distance(hex)) + u16::from(hex.distance(to))
                > u16::from(from.distance(to)) + 1
        };
        self.changed.iter().all(is_aside)
    }
}

/// One map, and its tables for one kind of unit.
pub(crate) struct MapTables {
    pub map: Map,
    pub ways: Ways,
    /// For each place: 0 to 2 for its woods or 3 for water, and 4 more on the map's edge.
    pub classes: Vec<u8>,
    /// Whether the introductory game has all the map's terrain.
    pub is_basic: bool,
    highest: i8,
    areas: OnceLock<Areas>,
    surroundings: OnceLock<Vec<Surroundings>>,
    /// For each hex, from a tall and a low unit on its floor.
    lines: Vec<[CacheSlot<Line>; 2]>,
    /// The same for each hex and each elevation from 1.
    raised_lines: Vec<CacheSlot<[CacheSlot<Line>; 2]>>,
    /// For each hex, and each height of cliff that can be jumped.
    distances: Vec<[CacheSlot<u16>; MAX_CLIFF + 1]>,
    /// For each gait, body, footing and MP, then for each place and facing.
    routes: Vec<CacheSlot<CacheSlot<Destination>>>,
    /// The tables of the same map for each other kind of unit.
    others: [OnceLock<Box<MapTables>>; Motive::COUNT],
    origin: Origin,
    /// For lines and for routes.
    budgets: Arc<[MemoryBudget; 2]>,
}

impl MapTables {
    fn new(map: Map, motive: Motive, origin: Origin, budgets: Arc<[MemoryBudget; 2]>) -> MapTables {
        let ways = Ways::new(&map, motive);
        let class = |(place, tile): (&Place, &Tile)| {
            let footing = if tile.depth > 0 {
                3
            } else {
                tile.concealment(motive.is_vehicle()).min(2)
            };
            footing + 4 * u8::from(map.is_on_edge(place.hex))
        };
        let top = |tile: &Tile| tile.level + tile.structure.map_or(0, |it| it.height as i8);
        MapTables {
            classes: ways.places.iter().zip(&ways.tiles).map(class).collect(),
            is_basic: map.is_basic(),
            areas: OnceLock::new(),
            surroundings: OnceLock::new(),
            highest: map.tiles().iter().map(top).max().unwrap_or(0),
            lines: map.hexes().map(|_| Default::default()).collect(),
            raised_lines: map.hexes().map(|_| Default::default()).collect(),
            distances: map.hexes().map(|_| Default::default()).collect(),
            routes: vec![OnceLock::new(); 8 * Footing::COUNT * (MAX_MP + 1)],
            others: Default::default(),
            map,
            ways,
            origin,
            budgets,
        }
    }

    /// The tables of the map with one hex changed. They last no longer than the game that changed it.
    pub fn with_tile(&self, hex: Hex, tile: Tile) -> MapTables {
        let mut map = self.map.clone();
        *map.tile_mut(hex) = tile;
        let mut origin = self.origin.clone();
        origin.changed.push(hex);
        let tables = MapTables::new(
            map,
            self.ways.motive,
            origin,
            MemoryBudget::pair([CHANGED_MAP_BYTES; 2]),
        );
        MapTables {
            is_basic: self.is_basic,
            ..tables
        }
    }

    /// The tables of the same map for a kind of unit.
    #[inline]
    pub fn of(&self, motive: Motive) -> &MapTables {
        if motive == self.ways.motive {
            return self;
        }
        let new = || {
            Box::new(MapTables::new(
                self.map.clone(),
                motive,
                self.origin.clone(),
                Arc::clone(&self.budgets),
            ))
        };
        self.others[motive as usize].get_or_init(new)
    }

    pub fn areas(&self) -> &Areas {
        self.areas.get_or_init(|| Areas::new(&self.map, &self.ways))
    }

    /// For each place.
    #[inline]
    pub fn surroundings(&self) -> &[Surroundings] {
        let all = || {
            (0..self.classes.len())
                .map(|place| Surroundings::of(self, place))
                .collect()
        };
        self.surroundings.get_or_init(all)
    }

    /// A unit of the tables' kind, on its feet in a place.
    #[inline]
    pub fn silhouette(&self, Place { hex, elevation }: Place) -> Silhouette {
        Silhouette {
            hex,
            elevation,
            is_low: self.ways.motive.is_vehicle(),
        }
    }

    /// The line to each place.
    #[inline(always)]
    pub fn lines(&self, from: Silhouette) -> Cow<'_, [Line]> {
        match self.lines[self.map.index(from.hex)][usize::from(from.is_low)].get() {
            Some(lines) if from.elevation == 0 => Cow::Borrowed(lines),
            _ => self.raised_or_new_lines(from),
        }
    }

    #[inline(never)]
    fn raised_or_new_lines(&self, from: Silhouette) -> Cow<'_, [Line]> {
        match self.slot_of(from) {
            Some(slot) => self.budgets[0].kept(slot, || self.trace_lines(from)),
            None => Cow::Owned(self.trace_lines(from)),
        }
    }

    #[inline(never)]
    fn trace_lines(&self, from: Silhouette) -> Vec<Line> {
        let origin = &self.origin;
        let is_of_use = !origin.changed.is_empty() && origin.holds_between(from.hex, from.hex);
        let original = origin.tables.upgrade().filter(|_| is_of_use);
        let original = original.as_ref().map(|it| it.of(self.ways.motive));
        let original = original.map(|it| (&it.ways, it.lines(from)));
        let line = |(&place, walk_distance): (&Place, u8)| {
            let other = self.silhouette(place);
            if let Some((ways, lines)) = &original
                && origin.holds_between(from.hex, place.hex)
                && ways.places[ways.index(place)] == place
            {
                return Line {
                    walk_distance,
                    ..lines[ways.index(place)]
                };
            }
            Line {
                range: from.hex.distance(place.hex),
                walk_distance,
                bearing: from.hex.bearing_to(place.hex),
                there: sight::cover(&self.map, from, other),
                back: sight::cover(&self.map, other, from),
                woods: other.concealment(&self.map),
            }
        };
        let places = self.ways.places.iter();
        places
            .zip(self.walk_distances(from.hex))
            .map(line)
            .collect()
    }

    /// Works out the lines from a mech if there is room to keep them.
    #[inline]
    pub fn keep_lines(&self, from: Silhouette) {
        let has_room =
            || self.budgets[0].0.load(Ordering::Relaxed) >= size_of::<Line>() * self.classes.len();
        if self.slot_of(from).is_some_and(|it| it.get().is_none()) && has_room() {
            self.lines(from);
        }
    }

    #[inline]
    fn slot_of(&self, from: Silhouette) -> Option<&CacheSlot<Line>> {
        let hex = self.map.index(from.hex);
        let slots = match usize::from(from.elevation).checked_sub(1) {
            None => &self.lines[hex],
            Some(raised) => {
                let by_elevation = &self.raised_lines[hex];
                let bytes = KEPT_ELEVATIONS * size_of::<[CacheSlot<Line>; 2]>();
                if by_elevation.get().is_none() && !self.budgets[0].take(bytes) {
                    return None;
                }
                by_elevation
                    .get_or_init(|| vec![Default::default(); KEPT_ELEVATIONS].into())
                    .get(raised)?
            }
        };
        Some(&slots[usize::from(from.is_low)])
    }

    /// The range, the attacker's bearing from the target, and the target's cover.
    #[inline]
    pub fn line_of_fire(&self, attacker: Silhouette, target: Silhouette) -> (u8, Bearing, Cover) {
        let index = self.ways.index(attacker.place());
        match self.slot_of(target).and_then(OnceLock::get) {
            Some(lines) if attacker == self.silhouette(self.ways.places[index]) => {
                let line = lines[index];
                (line.range, line.bearing, line.back)
            }
            _ => (
                target.hex.distance(attacker.hex),
                target.hex.bearing_to(attacker.hex),
                sight::cover(&self.map, attacker, target),
            ),
        }
    }

    fn walk_distances(&self, from: Hex) -> impl Iterator<Item = u8> {
        /// What cannot be walked still has a price, so that every hex has a way to go.
        const BARRIER: u16 = 12;
        let steps = self.cheapest_ways(from, |place, facing, next| {
            let wading = [0, 1, 3][usize::from(self.ways.tiles[next].depth.min(2))];
            let exit = self.ways.exit(place, facing, self.ways.is_upper(next));
            exit.map_or(BARRIER, |_| 1 + wading)
        });
        steps
            .into_iter()
            .map(|steps| steps.min(u8::MAX.into()) as u8)
    }

    /// About the MP from each place to `goal`, for a unit with this many jump jets. Woods count for
    /// nothing, and a step that cannot be made costs more than any way round it.
    #[inline]
    pub fn distances(&self, goal: Hex, jets: u8) -> Cow<'_, [u16]> {
        const BARRIER: u16 = 250;
        let jets = if jets < 3 {
            0
        } else {
            usize::from(jets).min(MAX_CLIFF)
        };
        self.budgets[0].kept(&self.distances[self.map.index(goal)][jets], || {
            // The search goes backwards, so the unit's step is from `next` to `place`.
            self.cheapest_ways(goal, |place, facing, next| {
                let (ways, from, to) = (&self.ways, self.ways.tiles[next], self.ways.tiles[place]);
                let is_open_above = |it: usize| ways.topmost(ways.places[it].hex) == it;
                let can_jump = jets > 0
                    && from.depth < 2
                    && to.level - from.floor() <= jets as i8
                    && is_open_above(place)
                    && from.building().is_none();
                match ways.exit(next, facing.opposite(), ways.is_upper(place)) {
                    _ if can_jump && to.depth < 2 && !to.impassable => 1,
                    Some(_) if to.is_deadly(ways.motive) => BARRIER / 4,
                    Some(step) => {
                        [1, 2, 4][usize::from(to.depth.min(2))]
                            + u16::from(to.floor().abs_diff(from.floor()) / 2)
                            + 2 * u16::from(step.is_hazard)
                    }
                    None => BARRIER,
                }
            })
        })
    }

    /// The least total of `cost` from one hex to each place, by Dijkstra's method.
    fn cheapest_ways(&self, from: Hex, cost: impl Fn(usize, Facing, usize) -> u16) -> Vec<u16> {
        let mut totals = vec![u16::MAX; self.classes.len()];
        let mut frontier = BinaryHeap::new();
        let start = self.map.index(from);
        for place in std::iter::once(start).chain(self.ways.upper(start)) {
            totals[place] = 0;
            frontier.push(Reverse((0_u16, place as u16)));
        }
        while let Some(Reverse((so_far, place))) = frontier.pop() {
            let place = usize::from(place);
            for facing in Facing::ALL {
                let Some(beyond) = self.map.neighbour(self.ways.places[place].hex, facing) else {
                    continue;
                };
                let lower = self.map.index(beyond);
                for next in [Some(lower), self.ways.upper(lower)] {
                    // No step is free, so most places need no price.
                    let Some(next) = next.filter(|&it| totals[it] > so_far.saturating_add(1))
                    else {
                        continue;
                    };
                    let total = so_far.saturating_add(cost(place, facing, next));
                    if total < totals[next] {
                        totals[next] = total;
                        frontier.push(Reverse((total, next as u16)));
                    }
                }
            }
        }
        totals
    }

    /// Where a mech can go on a map with no other mechs.
    #[inline]
    pub fn destinations(&self, from: Departure) -> Cow<'_, [Destination]> {
        const FACINGS: usize = 7;
        let search = || self.destinations_avoiding(from, &[]);
        let kind = 2 * from.gait as usize + usize::from(from.quad);
        let allowance = Footing::COUNT * usize::from(from.mp) + from.footing as usize;
        let by_start = &self.routes[8 * allowance + kind];
        let count = FACINGS * self.classes.len();
        if by_start.get().is_none()
            && !self.budgets[1].take(count * size_of::<CacheSlot<Destination>>())
        {
            return Cow::Owned(search());
        }
        let by_start = by_start.get_or_init(|| vec![OnceLock::new(); count].into());
        let facing = from.facing.map_or(FACINGS - 1, |facing| facing as usize);
        self.budgets[1].kept(
            &by_start[FACINGS * self.ways.index(from.place()) + facing],
            search,
        )
    }

    /// Where a mech can go without entering the `barred` hexes on the way.
    pub fn destinations_avoiding(&self, from: Departure, barred: &[Hex]) -> Vec<Destination> {
        match from.gait {
            Gait::Jump => routes::by_air(&self.ways, from.hex, |to| {
                self.can_jump(from.place(), to, from.mp)
            }),
            _ => routes::by_ground(&self.map, &self.ways, from, barred),
        }
    }

    pub fn can_jump(&self, from: impl Into<Place>, to: Hex, mp: u8) -> bool {
        let from = from.into();
        let clears_all = self.highest <= self.map.tile_at(from).floor() + mp as i8;
        (1..=mp).contains(&from.hex.distance(to))
            && (clears_all || routes::flight(&self.map, from, to, mp).is_some())
    }
}
