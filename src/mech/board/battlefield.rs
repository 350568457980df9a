//! The maps of a run, with the lines of sight and the routes that all its games share.
//!
//! Each table is worked out when a game first needs it, and is kept while a memory allowance
//! lasts. What a game reads is the same whether it was kept or not.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::areas::Areas;
use super::crossing::{Crossing, Footing};
use super::hex::{Bearing, Facing, Hex};
use super::map::Map;
use super::movement::{Gait, MAX_MP};
use super::routes::{Departure, Destination};
use super::sight::{Cover, Silhouette};
use super::surroundings::Surroundings;
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};
use crate::mech::board::{routes, sight};

const LINES_BYTES: usize = 256 << 20;
const ROUTES_BYTES: usize = 144 << 20;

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
        let budgets = Arc::new([lines, routes].map(|bytes| MemoryBudget(AtomicUsize::new(bytes))));
        let grounds = pool
            .into_iter()
            .map(|map| Arc::new(MapTables::new(map, Arc::clone(&budgets))));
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

/// The line from a mech to one hex, and to a mech that would stand there.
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

/// One map and its tables.
pub(crate) struct MapTables {
    pub map: Map,
    pub crossings: Vec<[Option<Crossing>; 6]>,
    pub areas: Areas,
    /// For each hex: 0 to 2 for its woods or 3 for water, and 4 more on the map's edge.
    pub classes: Vec<u8>,
    highest: i8,
    surroundings: OnceLock<Vec<Surroundings>>,
    /// For each hex, from a standing and a prone mech.
    lines: Vec<[CacheSlot<Line>; 2]>,
    /// For each hex, and each height of cliff that can be jumped.
    distances: Vec<[CacheSlot<u16>; MAX_CLIFF + 1]>,
    /// For each gait, body, footing and MP, then for each hex and facing.
    routes: Vec<CacheSlot<CacheSlot<Destination>>>,
    /// For lines and for routes.
    budgets: Arc<[MemoryBudget; 2]>,
}

impl MapTables {
    fn new(map: Map, budgets: Arc<[MemoryBudget; 2]>) -> MapTables {
        let around = |hex| Facing::ALL.map(|facing| map.crossing(hex, facing));
        let crossings: Vec<_> = map.hexes().map(around).collect();
        let class = |hex| {
            let tile = map.tile(hex);
            let footing = if tile.depth > 0 { 3 } else { tile.woods.min(2) };
            footing + 4 * u8::from(map.is_on_edge(hex))
        };
        MapTables {
            classes: map.hexes().map(class).collect(),
            areas: Areas::new(&map, &crossings),
            surroundings: OnceLock::new(),
            highest: map.tiles().iter().map(|tile| tile.level).max().unwrap_or(0),
            lines: map.hexes().map(|_| Default::default()).collect(),
            distances: map.hexes().map(|_| Default::default()).collect(),
            routes: vec![OnceLock::new(); 8 * Footing::COUNT * (MAX_MP + 1)],
            map,
            crossings,
            budgets,
        }
    }

    /// For each hex of the map.
    #[inline]
    pub fn surroundings(&self) -> &[Surroundings] {
        let all = || {
            self.map
                .hexes()
                .map(|hex| Surroundings::of(self, hex))
                .collect()
        };
        self.surroundings.get_or_init(all)
    }

    /// The line to each hex of the map.
    #[inline]
    pub fn lines(&self, from: Silhouette) -> Cow<'_, [Line]> {
        self.budgets[0].kept(self.slot_of(from), || {
            let line = |(hex, walk_distance)| Line {
                range: from.hex.distance(hex),
                walk_distance,
                bearing: from.hex.bearing_to(hex),
                there: sight::cover(&self.map, from, Silhouette::standing(hex)),
                back: sight::cover(&self.map, Silhouette::standing(hex), from),
                woods: self.map.tile(hex).woods,
            };
            self.map
                .hexes()
                .zip(self.walk_distances(from.hex))
                .map(line)
                .collect()
        })
    }

    /// Works out the lines from a mech if there is room to keep them.
    #[inline]
    pub fn keep_lines(&self, from: Silhouette) {
        let has_room =
            || self.budgets[0].0.load(Ordering::Relaxed) >= size_of::<Line>() * self.lines.len();
        if self.slot_of(from).get().is_none() && has_room() {
            self.lines(from);
        }
    }

    #[inline]
    fn slot_of(&self, from: Silhouette) -> &CacheSlot<Line> {
        &self.lines[self.map.index(from.hex)][usize::from(from.prone)]
    }

    /// The range, the attacker's bearing from the target, and the target's cover.
    #[inline]
    pub fn line_of_fire(&self, attacker: Silhouette, target: Silhouette) -> (u8, Bearing, Cover) {
        match self.slot_of(target).get() {
            Some(lines) if !attacker.prone => {
                let line = lines[self.map.index(attacker.hex)];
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
        let steps = self.cheapest_ways(from, |hex, facing, next| {
            let wading = [0, 1, 3][usize::from(self.map.tile(next).depth.min(2))];
            self.crossings[self.map.index(hex)][facing as usize].map_or(BARRIER, |_| 1 + wading)
        });
        steps
            .into_iter()
            .map(|steps| steps.min(u8::MAX.into()) as u8)
    }

    /// About the MP from each hex to `goal`, for a unit with this many jump jets. Woods count for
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
            // The search goes backwards, so the unit's step is from `next` to `hex`.
            self.cheapest_ways(goal, |hex, facing, next| {
                let (from, to) = (self.map.tile(next), self.map.tile(hex));
                let can_jump = jets > 0 && from.depth < 2 && to.level - from.floor() <= jets as i8;
                match self.crossings[self.map.index(next)][facing.opposite() as usize] {
                    _ if can_jump && to.depth < 2 && !to.impassable => 1,
                    Some(_) => {
                        [1, 2, 4][usize::from(to.depth.min(2))]
                            + u16::from(to.floor().abs_diff(from.floor()) / 2)
                    }
                    None => BARRIER,
                }
            })
        })
    }

    /// The least total of `cost` from one hex to each, by Dijkstra's method.
    fn cheapest_ways(&self, from: Hex, cost: impl Fn(Hex, Facing, Hex) -> u16) -> Vec<u16> {
        let mut totals = vec![u16::MAX; self.crossings.len()];
        let mut frontier = BinaryHeap::from([Reverse((0_u16, self.map.index(from)))]);
        totals[self.map.index(from)] = 0;
        while let Some(Reverse((total, index))) = frontier.pop() {
            let hex = self.map.hex_at(index);
            for facing in Facing::ALL {
                let Some(next) = self.map.neighbour(hex, facing) else {
                    continue;
                };
                let (total, next) = (
                    total.saturating_add(cost(hex, facing, next)),
                    self.map.index(next),
                );
                if total < totals[next] {
                    totals[next] = total;
                    frontier.push(Reverse((total, next)));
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
        let count = FACINGS * self.crossings.len();
        if by_start.get().is_none()
            && !self.budgets[1].take(count * size_of::<CacheSlot<Destination>>())
        {
            return Cow::Owned(search());
        }
        let by_start = by_start.get_or_init(|| vec![OnceLock::new(); count].into());
        let facing = from.facing.map_or(FACINGS - 1, |facing| facing as usize);
        self.budgets[1].kept(
            &by_start[FACINGS * self.map.index(from.hex) + facing],
            search,
        )
    }

    /// Where a mech can go without entering the `barred` hexes on the way.
    pub fn destinations_avoiding(&self, from: Departure, barred: &[Hex]) -> Vec<Destination> {
        match from.gait {
            Gait::Jump => routes::by_air(&self.map, from.hex, |to| {
                self.can_jump(from.hex, to, from.mp)
            }),
            _ => routes::by_ground(&self.map, &self.crossings, from, barred),
        }
    }

    pub fn can_jump(&self, from: Hex, to: Hex, mp: u8) -> bool {
        let clears_all = self.highest <= self.map.tile(from).floor() + mp as i8;
        (1..=mp).contains(&from.distance(to))
            && (clears_all || routes::flight(&self.map, from, to, mp).is_some())
    }
}
