//! Every hex and facing that a mech can reach with its MP, and the cheapest way there.

use std::hint::select_unpredictable;

use super::crossing::Footing;
use super::hex::{Facing, Hex};
use super::map::Map;
use super::motive::Motive;
use super::movement::{Gait, Path, Step, movement_modifier};
use super::ways::{Place, Ways};

/// All that the reachable hexes depend on, other mechs aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Departure {
    pub hex: Hex,
    pub elevation: u8,
    /// `None` if any facing is free: for a jump, and after standing up.
    pub facing: Option<Facing>,
    pub gait: Gait,
    pub mp: u8,
    pub quad: bool,
    pub footing: Footing,
}

impl Departure {
    #[inline]
    pub fn place(self) -> Place {
        Place {
            hex: self.hex,
            elevation: self.elevation,
        }
    }
}

/// One reachable place, in eight bytes: tactics read hundreds of them for every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Destination {
    /// The place's number, above three bits for the best evasion of any facing.
    place: u16,
    pub arrivals: [Arrival; 6],
}

/// How the best route to one facing of a place ends: a bit for its risk, four for its last step,
/// which are 0 if there is no route, and three for its evasion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival(u8);

impl Arrival {
    pub const NONE: Arrival = Arrival(0);
    const RISKY: u8 = 1 << 7;
    const STEP: u8 = 15 << 3;
    /// What a step out of an upper place adds to those four bits.
    const FROM_ABOVE: u8 = 8 << 3;

    /// `last` is any step but dropping prone.
    #[inline]
    pub fn new(last: Step, evasion: i8, is_risky: bool) -> Arrival {
        let risky = Arrival::RISKY * u8::from(is_risky);
        Arrival(risky | (last as u8 + 1) << 3 | evasion as u8)
    }

    #[inline]
    pub fn is_reached(self) -> bool {
        self.0 != 0
    }

    /// Whether the route calls for a piloting roll.
    #[inline]
    pub fn is_risky(self) -> bool {
        self.0 & Arrival::RISKY != 0
    }

    /// The target movement modifier.
    #[inline]
    pub fn evasion(self) -> u8 {
        self.0 & 7
    }

    #[inline]
    pub fn last(self) -> Step {
        Step::ALL[usize::from((self.0 >> 3).wrapping_sub(1) & 7)]
    }

    #[inline]
    fn comes_from_above(self) -> bool {
        self.0 & Arrival::STEP > Arrival::FROM_ABOVE
    }
}

impl Destination {
    #[inline]
    pub fn new(index: usize, arrivals: [Arrival; 6]) -> Destination {
        let evasion = arrivals.iter().fold(0, |best, end| end.evasion().max(best));
        let place = (index as u16) << 3 | u16::from(evasion);
        Destination { place, arrivals }
    }

    /// The number of the place. A list of stops is sorted by it.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.place >> 3)
    }

    /// The best of any facing.
    #[inline]
    pub fn evasion(self) -> u8 {
        self.place as u8 & 7
    }

    /// The same as `arrivals[facing]`, but read from a register.
    #[inline(always)]
    pub fn arrival(self, facing: usize) -> Arrival {
        Arrival((self.packed() >> (8 * facing)) as u8)
    }

    #[inline(always)]
    fn packed(self) -> u64 {
        let [a, b, c, d, e, f] = self.arrivals.map(|arrival| arrival.0);
        u64::from_le_bytes([a, b, c, d, e, f, 0, 0])
    }

    /// A bit for each facing that is reached.
    #[inline(always)]
    pub fn facing_set(self) -> u8 {
        // The sum carries into the top bit of each byte that has a step.
        let reached =
            ((self.packed() & 0x7878_7878_7878) + 0x7878_7878_7878) >> 7 & 0x0101_0101_0101;
        // The product gathers one bit of each byte in the top byte.
        (reached.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }

    /// Those that are reached.
    #[inline]
    pub fn facings(self) -> impl Iterator<Item = Facing> {
        let all = Facing::ALL.into_iter();
        all.filter(move |&facing| self.arrivals[facing as usize].is_reached())
    }

    #[inline]
    pub fn find(destinations: &[Destination], index: usize) -> Option<Destination> {
        let destination = destinations
            .get(destinations.partition_point(|destination| destination.index() < index));
        destination
            .copied()
            .filter(|destination| destination.index() == index)
    }
}

/// The best known way to one hex and facing, packed so that the better way is the lower number:
/// the cheapest, then the safest, then the one that is hardest to hit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way(u32);

impl Way {
    const NONE: Way = Way(u32::MAX << 8);

    /// `count` is that of [`Step::count`].
    #[inline(always)]
    fn new(cost: u8, rolls: u8, (hexes, backward): (u8, bool), last: Step) -> Way {
        let arrival = Arrival::new(last, movement_modifier(hexes), rolls > 0);
        Way(u32::from_be_bytes([
            cost,
            rolls,
            !hexes << 1 | u8::from(backward),
            arrival.0,
        ]))
    }

    /// The same way with a turn at its end.
    fn turned(self, turn: Step) -> Way {
        Way((self.0 & !u32::from(Arrival::STEP) | (turn as u32 + 1) << 3) + (1 << 24))
    }

    fn out_of(self, is_upper: bool) -> Way {
        Way(self.0 + u32::from(Arrival::FROM_ABOVE * u8::from(is_upper)))
    }

    fn cost(self) -> u8 {
        (self.0 >> 24) as u8
    }

    fn rolls(self) -> u8 {
        (self.0 >> 16) as u8
    }

    fn count(self) -> (u8, bool) {
        (!(self.0 >> 8) as u8 >> 1, self.0 >> 8 & 1 == 1)
    }

    fn arrival(self) -> Arrival {
        Arrival(self.0 as u8)
    }
}

/// The ways found so far, and for each cost those that have yet to be followed further.
struct Frontier {
    mp: u8,
    /// The index of the first hex of the rows that are in reach.
    first: usize,
    ways: Vec<[Way; 6]>,
    /// A chain for each cost: a place in `ways`, a facing, and the next link.
    links: Vec<(u16, Facing, u32)>,
    heads: [u32; 256],
}

impl Frontier {
    const END: u32 = u32::MAX;

    #[inline(always)]
    fn offer(&mut self, place: usize, facing: Facing, way: Way) {
        let known = &mut self.ways[place][facing as usize];
        let cost = way.cost();
        // Whether the way is new cannot be foreseen, so it is linked in without a branch.
        let is_new = cost < known.cost().min(self.mp);
        let (head, link) = (&mut self.heads[usize::from(cost)], self.links.len());
        self.links.push((place as u16, facing, *head));
        self.links.truncate(link + usize::from(is_new));
        *head = select_unpredictable(is_new, link as u32, *head);
        *known = way.min(*known);
    }

    /// A unit that `flies` is one harder to hit once it has spent any MP.
    fn destinations(&self, flies: bool) -> Vec<Destination> {
        let mut destinations = Vec::with_capacity(self.ways.len() / 2);
        for (place, ways) in self.ways.iter().enumerate() {
            if *ways != [Way::NONE; 6] {
                let lift = |way: Way| u8::from(flies && way != Way::NONE && way.cost() > 0);
                let arrivals = ways.map(|way| Arrival(way.arrival().0 + lift(way)));
                destinations.push(Destination::new(self.first + place, arrivals));
            }
        }
        destinations
    }
}

/// The stops of a walk or a run that keeps out of the `barred` hexes.
pub(crate) fn by_ground(
    map: &Map,
    ways: &Ways,
    from: Departure,
    barred: &[Hex],
) -> Vec<Destination> {
    let (width, reach) = (usize::from(map.width()), from.mp.max(1));
    let (first, end) = match ways.climbs.is_empty() {
        true => (
            width * usize::from(from.hex.y.saturating_sub(reach)),
            width * usize::from(map.height().min(from.hex.y + reach + 1)),
        ),
        false => (0, ways.places.len()),
    };
    let mut frontier = Frontier {
        mp: from.mp,
        first,
        ways: vec![[Way::NONE; 6]; end - first],
        links: Vec::with_capacity(512),
        heads: [Frontier::END; 256],
    };
    let start = ways.index(from.place());
    for facing in Facing::ALL {
        if from.facing.is_none_or(|only| only == facing) {
            frontier.offer(
                start - first,
                facing,
                Way::new(0, 0, (0, false), Step::Forward),
            );
        }
    }
    let layers: &[bool] = if ways.climbs.is_empty() {
        &[false]
    } else {
        &[false, true]
    };
    let exit = |index: usize, way: Facing, climbs: bool| {
        ways.exit(index, way, climbs)
            .filter(|crossing| barred.iter().all(|&hex| hex != crossing.to))
    };
    let steps: &[Step] = match (from.quad, from.gait) {
        (true, _) => &Step::ALL[..6],
        (false, Gait::Walk) => &Step::ALL[..2],
        (false, _) => &Step::ALL[..1],
    };

    for cost in 0..from.mp {
        let mut link = frontier.heads[usize::from(cost)];
        while let Some(&(place, facing, next)) = frontier.links.get(link as usize) {
            link = next;
            let (place, index) = (usize::from(place), usize::from(place) + first);
            let way = frontier.ways[place][facing as usize];
            if way.cost() != cost {
                continue;
            }
            let last_turn = way.arrival().last().turn();
            for turn in [Step::TurnLeft, Step::TurnRight] {
                frontier.offer(place, facing.turned(turn.turn()), way.turned(turn));
            }
            let skids = last_turn != 0
                && (ways.motive).swerves_on(
                    &ways.tiles[index],
                    from.gait,
                    from.footing,
                    way.count().0,
                );
            for (&climbs, &step) in layers
                .iter()
                .flat_map(|it| steps.iter().map(move |step| (it, step)))
            {
                if let Some(crossing) =
                    exit(index, facing.turned(step.heading().unwrap_or(0)), climbs)
                    && let Some(price) = crossing.step_cost(step, from.gait, from.footing)
                    && cost + price <= from.mp
                {
                    let is_risky = crossing.is_risky(step, from.gait, from.footing);
                    let rolls = way.rolls() + u8::from(skids) + u8::from(is_risky);
                    let onward = Way::new(cost + price, rolls, step.count(way.count()), step);
                    frontier.offer(
                        usize::from(crossing.place) - first,
                        facing,
                        onward.out_of(ways.is_upper(index)),
                    );
                }
            }
        }
    }
    // The minimum move: one hex straight ahead, whatever it costs.
    for &climbs in layers {
        if let (Gait::Run, Some(facing)) = (from.gait, from.facing)
            && let Some(ahead) = exit(start, facing, climbs)
            && !ahead.is_out_of_bounds(from.footing)
            && ways.motive != Motive::Vtol
            && from.footing != Footing::Resumed
        {
            let is_risky = ahead.is_risky(Step::Forward, Gait::Run, from.footing);
            let way = Way::new(from.mp, is_risky.into(), (1, false), Step::Forward);
            frontier.offer(
                usize::from(ahead.place) - first,
                facing,
                way.out_of(ways.is_upper(start)),
            );
        }
    }
    frontier.destinations(ways.motive == Motive::Vtol)
}

/// The facing to set out with, the steps that lead to one of `destinations`, and a bit for each of
/// those steps that ends in an upper place.
pub(crate) fn path(
    map: &Map,
    ways: &Ways,
    destinations: &[Destination],
    from: Departure,
    to: Place,
    mut facing: Facing,
) -> (Facing, Path, u64) {
    const ON_ROUTE: &str = "a route goes by stops";
    let destination_at = |index| Destination::find(destinations, index).expect(ON_ROUTE);
    let (start, mut hex) = (ways.index(from.place()), to.hex);
    let (mut path, mut climbs, mut destination) = (Path::new(), 0, destination_at(ways.index(to)));
    while destination.index() != start || from.facing.is_some_and(|start| start != facing) {
        let arrival = destination.arrivals[facing as usize];
        let step = arrival.last();
        path.push(step);
        climbs = climbs << 1 | u64::from(ways.is_upper(destination.index()));
        facing = facing.turned(-step.turn());
        if let Some(heading) = step.heading() {
            hex = map
                .neighbour(hex, facing.turned(heading).opposite())
                .expect(ON_ROUTE);
            destination = destination_at(if arrival.comes_from_above() {
                ways.topmost(hex)
            } else {
                map.index(hex)
            });
        }
    }
    path.reverse();
    (facing, path, climbs)
}

/// `lands` says whether a jump can reach a hex.
pub(crate) fn by_air(ways: &Ways, from: Hex, lands: impl Fn(Hex) -> bool) -> Vec<Destination> {
    let landings = (0..ways.places.len()).filter(|&index| {
        let hex = ways.places[index].hex;
        ways.topmost(hex) == index && !ways.tiles[index].impassable && lands(hex)
    });
    let destination = |index: usize| {
        let tile = ways.tiles[index];
        let evasion = Gait::Jump.evasion(from.distance(ways.places[index].hex));
        let is_risky =
            tile.depth > 0 || tile.is_treacherous() || tile.bog_modifier(ways.motive).is_some();
        Destination::new(index, [Arrival::new(Step::Forward, evasion, is_risky); 6])
    };
    landings.map(destination).collect()
}

/// The hexes of a shortest path for a jump, if one is low enough.
pub(crate) fn flight(map: &Map, from: Place, to: Hex, mp: u8) -> Option<Vec<Hex>> {
    fn fly(
        map: &Map,
        hex: Hex,
        to: Hex,
        ceiling: i8,
        dead_ends: &mut Vec<Hex>,
    ) -> Option<Vec<Hex>> {
        if hex == to {
            return Some(Vec::new());
        }
        let mut onward = Facing::ALL
            .iter()
            .filter_map(|&facing| map.neighbour(hex, facing));
        let found = onward.find_map(|next| {
            let is_open = next.distance(to) < hex.distance(to)
                && map.tile(next).skyline() <= ceiling
                && !dead_ends.contains(&next);
            let mut rest = is_open.then(|| fly(map, next, to, ceiling, dead_ends))??;
            rest.insert(0, next);
            Some(rest)
        });
        dead_ends.push(hex);
        found
    }
    let (ceiling, landing) = (map.tile_at(from).floor() + mp as i8, map.tile(to));
    if landing
        .top()
        .is_some_and(|top| landing.at(top).level > ceiling)
    {
        return None;
    }
    fly(map, from.hex, to, ceiling, &mut Vec::new())
}
