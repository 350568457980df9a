//! The maps of a run, with the lines of sight and the routes that all its games share.
//!
//! Each table is worked out when a game first needs it, and is kept while a memory allowance
//! lasts. What a game reads is the same whether it was kept or not.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::hex::{Bearing, Facing, Hex};
use super::map::{Crossing, Map};
use super::order::{Gait, MOST_MP};
use super::routes::{self, Departure, Stop};
use super::sight::{self, Cover, Figure};
use crate::base::problem::Problem;
use crate::base::rng::{Seed, Stream};

const LINES_ALLOWANCE: usize = 256 << 20;
const ROUTES_ALLOWANCE: usize = 144 << 20;

pub(crate) struct Battlefield {
    pub(super) pool: Vec<Ground>,
}

impl Battlefield {
    pub const MOST_MAPS: usize = 256;

    pub fn new(pool: Vec<Map>) -> Result<Battlefield, Problem> {
        Battlefield::within(pool, LINES_ALLOWANCE, ROUTES_ALLOWANCE)
    }

    pub(super) fn within(
        pool: Vec<Map>,
        lines: usize,
        routes: usize,
    ) -> Result<Battlefield, Problem> {
        if !(1..=Battlefield::MOST_MAPS).contains(&pool.len()) {
            return Err(Problem::new(format!(
                "a pool holds from 1 to {} maps, not {}",
                Battlefield::MOST_MAPS,
                pool.len()
            )));
        }
        let allowances = Arc::new([lines, routes].map(|bytes| Allowance(AtomicUsize::new(bytes))));
        let grounds = pool
            .into_iter()
            .map(|map| Ground::new(map, Arc::clone(&allowances)));
        Ok(Battlefield {
            pool: grounds.collect(),
        })
    }

    pub(super) fn ground(&self, seed: Seed) -> &Ground {
        &self.pool[seed.stream(Stream::Map).below(self.pool.len() as u32) as usize]
    }
}

/// The bytes that may still be kept.
struct Allowance(AtomicUsize);

type Shelf<T> = OnceLock<Box<[T]>>;

impl Allowance {
    fn take(&self, bytes: usize) -> bool {
        let spend = |left: usize| left.checked_sub(bytes);
        self.0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend)
            .is_ok()
    }

    #[inline]
    fn kept<'a, T: Clone>(
        &self,
        shelf: &'a Shelf<T>,
        make: impl FnOnce() -> Vec<T>,
    ) -> Cow<'a, [T]> {
        match shelf.get() {
            Some(table) => Cow::Borrowed(table),
            None => self.keep(shelf, make()),
        }
    }

    #[cold]
    fn keep<'a, T: Clone>(&self, shelf: &'a Shelf<T>, table: Vec<T>) -> Cow<'a, [T]> {
        match self.take(size_of_val(&*table)) {
            true => Cow::Borrowed(shelf.get_or_init(|| table.into())),
            false => Cow::Owned(table),
        }
    }
}

/// The line from a mech to one hex, and to a mech that would stand there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub range: u8,
    /// The steps on foot, round cliffs and deep water.
    pub trek: u8,
    pub bearing: Bearing,
    /// Of fire at the hex.
    pub there: Cover,
    /// Of fire from the hex.
    pub back: Cover,
    /// In the hex itself.
    pub woods: u8,
}

/// One map and its tables.
pub(super) struct Ground {
    pub map: Map,
    pub crossings: Vec<[Option<Crossing>; 6]>,
    /// The hexes where a mech may start, row by row from the north.
    pub starts: Vec<Hex>,
    highest: i8,
    /// For each hex, from a standing and a prone mech.
    lines: Vec<[Shelf<Line>; 2]>,
    /// For each gait, body and MP, then for each hex and facing.
    routes: Vec<Shelf<Shelf<Stop>>>,
    /// For lines and for routes.
    allowances: Arc<[Allowance; 2]>,
}

impl Ground {
    fn new(map: Map, allowances: Arc<[Allowance; 2]>) -> Ground {
        let around = |hex| Facing::ALL.map(|facing| map.crossing(hex, facing));
        let crossings: Vec<_> = map.hexes().map(around).collect();
        Ground {
            starts: mainland(&map, &crossings),
            highest: map.tiles().iter().map(|tile| tile.level).max().unwrap_or(0),
            lines: map.hexes().map(|_| Default::default()).collect(),
            routes: vec![OnceLock::new(); 8 * (MOST_MP + 1)],
            map,
            crossings,
            allowances,
        }
    }

    /// The line to each hex of the map.
    #[inline]
    pub fn lines(&self, from: Figure) -> Cow<'_, [Line]> {
        self.allowances[0].kept(self.shelf_of(from), || {
            let line = |(hex, trek)| Line {
                range: from.hex.distance(hex),
                trek,
                bearing: from.hex.bearing_to(hex),
                there: sight::cover(&self.map, from, Figure::standing(hex)),
                back: sight::cover(&self.map, Figure::standing(hex), from),
                woods: self.map.tile(hex).woods,
            };
            self.map
                .hexes()
                .zip(self.treks(from.hex))
                .map(line)
                .collect()
        })
    }

    /// Works out the lines from a mech if there is room to keep them.
    #[inline]
    pub fn keep_lines(&self, from: Figure) {
        let has_room =
            || self.allowances[0].0.load(Ordering::Relaxed) >= size_of::<Line>() * self.lines.len();
        if self.shelf_of(from).get().is_none() && has_room() {
            self.lines(from);
        }
    }

    #[inline]
    fn shelf_of(&self, from: Figure) -> &Shelf<Line> {
        &self.lines[self.map.index(from.hex)][usize::from(from.prone)]
    }

    /// The range, the attacker's bearing from the target, and the target's cover.
    #[inline]
    pub fn line_of_fire(&self, attacker: Figure, target: Figure) -> (u8, Bearing, Cover) {
        match self.shelf_of(target).get() {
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

    fn treks(&self, from: Hex) -> Vec<u8> {
        /// What cannot be walked still has a price, so that every hex has a way to go.
        const BARRIER: u16 = 12;
        let mut treks = vec![u16::MAX; self.crossings.len()];
        let mut frontier = BinaryHeap::from([Reverse((0, self.map.index(from)))]);
        treks[self.map.index(from)] = 0;
        while let Some(Reverse((trek, index))) = frontier.pop() {
            let hex = self.map.hex_at(index);
            for (facing, crossing) in Facing::ALL.into_iter().zip(self.crossings[index]) {
                let Some(next) = self.map.neighbour(hex, facing) else {
                    continue;
                };
                let wading = [0, 1, 3][usize::from(self.map.tile(next).depth.min(2))];
                let trek = trek + crossing.map_or(BARRIER, |_| 1 + wading);
                let next = self.map.index(next);
                if trek < treks[next] {
                    treks[next] = trek;
                    frontier.push(Reverse((trek, next)));
                }
            }
        }
        treks
            .into_iter()
            .map(|trek| trek.min(u8::MAX.into()) as u8)
            .collect()
    }

    /// Where a mech can go on a map with no other mechs.
    #[inline]
    pub fn stops(&self, from: Departure) -> Cow<'_, [Stop]> {
        const FACINGS: usize = 7;
        let search = || self.stops_avoiding(from, &[]);
        let kind = 2 * from.gait as usize + usize::from(from.quad);
        let rack = &self.routes[8 * usize::from(from.mp) + kind];
        let count = FACINGS * self.crossings.len();
        if rack.get().is_none() && !self.allowances[1].take(count * size_of::<Shelf<Stop>>()) {
            return Cow::Owned(search());
        }
        let rack = rack.get_or_init(|| vec![OnceLock::new(); count].into());
        let facing = from.facing.map_or(FACINGS - 1, |facing| facing as usize);
        self.allowances[1].kept(&rack[FACINGS * self.map.index(from.hex) + facing], search)
    }

    /// Where a mech can go without entering the `barred` hexes on the way.
    pub fn stops_avoiding(&self, from: Departure, barred: &[Hex]) -> Vec<Stop> {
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

/// The dry hexes of the largest area that a mech can walk about in, so that none starts trapped.
fn mainland(map: &Map, crossings: &[[Option<Crossing>; 6]]) -> Vec<Hex> {
    let mut seen: Vec<bool> = map.tiles().iter().map(|tile| tile.impassable).collect();
    let mut largest: Vec<usize> = Vec::new();
    for first in 0..seen.len() {
        let (mut area, mut pending) = (Vec::new(), vec![first]);
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut seen[index], true) {
                area.push(index);
                pending.extend(
                    crossings[index]
                        .iter()
                        .flatten()
                        .map(|step| map.index(step.to)),
                );
            }
        }
        if area.len() > largest.len() {
            largest = area;
        }
    }
    largest.sort_unstable();
    let is_dry = |index: &usize| map.tiles()[*index].depth == 0;
    if largest.iter().any(is_dry) {
        largest.retain(is_dry);
    }
    largest.into_iter().map(|index| map.hex_at(index)).collect()
}
