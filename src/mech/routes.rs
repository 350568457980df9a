//! Every hex and facing that a mech can reach with its MP, and the cheapest way there.

use super::hex::{Facing, Hex};
use super::map::{Crossing, Map};
use super::order::{Gait, Path, Step};

/// All that the reachable hexes depend on, other mechs aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Departure {
    pub hex: Hex,
    /// `None` if any facing is free: for a jump, and after standing up.
    pub facing: Option<Facing>,
    pub gait: Gait,
    pub mp: u8,
    pub quad: bool,
}

/// One reachable hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    /// The hex's index on the map. A list of stops is sorted by it.
    pub index: u16,
    /// The best target movement modifier of any facing.
    pub evasion: u8,
    /// A bit for each facing whose route calls for a piloting roll.
    pub risky: u8,
    /// For each facing, the hexes that count as moved, or `UNREACHED`.
    pub hexes: [u8; 6],
    last: [Step; 6],
}

impl Stop {
    pub const UNREACHED: u8 = u8::MAX;

    pub fn new(index: usize, gait: Gait, hexes: [u8; 6]) -> Stop {
        let reached = hexes.into_iter().filter(|&hexes| hexes != Stop::UNREACHED);
        Stop {
            index: index as u16,
            evasion: gait.evasion(reached.max().unwrap_or(0)) as u8,
            risky: 0,
            hexes,
            last: [Step::Forward; 6],
        }
    }

    /// Each facing that is reached, with the hexes moved.
    #[inline]
    pub fn facings(&self) -> impl Iterator<Item = (Facing, u8)> {
        let all = Facing::ALL.into_iter().zip(self.hexes);
        all.filter(|&(_, hexes)| hexes != Stop::UNREACHED)
    }

    /// Whether the route to this facing ends with a step straight ahead, as a charge must.
    pub fn is_entered_head_on(&self, facing: Facing) -> bool {
        self.last[facing as usize] == Step::Forward
    }
}

/// The MP for a step over `crossing`, if the gait allows it.
#[inline]
pub(super) fn step_cost(crossing: Crossing, step: Step, gait: Gait) -> Option<u8> {
    let is_barred = match gait {
        Gait::Walk => step.is_backward() && crossing.changes_level,
        _ => step.is_backward() || crossing.into_water,
    };
    (!is_barred).then_some(crossing.cost + u8::from(step.is_diagonal()))
}

/// The best known way to one hex and facing.
#[derive(Clone, Copy)]
struct Node {
    cost: u8,
    rolls: u8,
    hexes: u8,
    last: Step,
    backward: bool,
}

impl Node {
    /// The cheapest route wins, then the safest, then the one that is hardest to hit.
    fn rank(self) -> u32 {
        u32::from_be_bytes([0, self.cost, self.rolls, !self.hexes])
    }
}

/// The stops of a walk or a run that keeps out of the `barred` hexes.
pub(super) fn by_ground(
    map: &Map,
    crossings: &[[Option<Crossing>; 6]],
    from: Departure,
    barred: &[Hex],
) -> Vec<Stop> {
    use Step::*;
    const START: Node = Node {
        cost: 0,
        rolls: 0,
        hexes: 0,
        last: Forward,
        backward: false,
    };
    const UNSEEN: Node = Node {
        cost: u8::MAX,
        ..START
    };
    const STRIDES: [Step; 6] = [
        Forward,
        Backward,
        ForwardLeft,
        ForwardRight,
        BackwardLeft,
        BackwardRight,
    ];
    let strides = &STRIDES[..if from.quad { 6 } else { 2 }];
    let start = map.index(from.hex);
    let mut nodes = vec![[UNSEEN; 6]; crossings.len()];
    // For each cost, a chain through `queue` of what was reached at that cost.
    let mut heads = [u32::MAX; 256];
    let mut queue: Vec<(u16, Facing, u32)> = Vec::with_capacity(512);
    let reach = |nodes: &mut [[Node; 6]],
                 queue: &mut Vec<_>,
                 heads: &mut [u32; 256],
                 index: usize,
                 facing: Facing,
                 node: Node| {
        let known = &mut nodes[index][facing as usize];
        if node.cost <= from.mp && node.rank() < known.rank() {
            if node.cost < known.cost {
                let head = &mut heads[usize::from(node.cost)];
                queue.push((index as u16, facing, *head));
                *head = queue.len() as u32 - 1;
            }
            *known = node;
        }
    };
    for facing in Facing::ALL
        .into_iter()
        .filter(|&facing| from.facing.is_none_or(|only| only == facing))
    {
        reach(&mut nodes, &mut queue, &mut heads, start, facing, START);
    }
    for cost in 0..from.mp {
        let mut link = heads[usize::from(cost)];
        while let Some(&(index, facing, next)) = queue.get(link as usize) {
            link = next;
            let index = usize::from(index);
            let node = nodes[index][facing as usize];
            if node.cost != cost {
                continue;
            }
            for last in [TurnLeft, TurnRight] {
                let turned = Node {
                    cost: cost + 1,
                    last,
                    ..node
                };
                reach(
                    &mut nodes,
                    &mut queue,
                    &mut heads,
                    index,
                    facing.turned(last.turn()),
                    turned,
                );
            }
            let skids =
                from.gait == Gait::Run && node.last.turn() != 0 && map.tiles()[index].is_slippery();
            for &last in strides {
                let heading = facing.turned(last.heading().unwrap_or(0));
                let Some(crossing) = crossings[index][heading as usize] else {
                    continue;
                };
                let Some(price) = step_cost(crossing, last, from.gait) else {
                    continue;
                };
                if !barred.contains(&crossing.to) {
                    let backward = last.is_backward();
                    let hazards =
                        u8::from(skids) + u8::from(crossing.into_water || crossing.into_rubble);
                    let hexes = 1 + node.hexes * u8::from(backward == node.backward);
                    let moved = Node {
                        cost: cost + price,
                        rolls: node.rolls + hazards,
                        hexes,
                        last,
                        backward,
                    };
                    reach(
                        &mut nodes,
                        &mut queue,
                        &mut heads,
                        map.index(crossing.to),
                        facing,
                        moved,
                    );
                }
            }
        }
    }
    // The minimum move: one hex straight ahead, whatever it costs.
    if let (Gait::Run, Some(facing)) = (from.gait, from.facing)
        && let Some(ahead) =
            crossings[start][facing as usize].filter(|ahead| !barred.contains(&ahead.to))
    {
        let rolls = u8::from(ahead.into_water || ahead.into_rubble);
        let node = Node {
            cost: from.mp,
            rolls,
            hexes: 1,
            ..START
        };
        reach(
            &mut nodes,
            &mut queue,
            &mut heads,
            map.index(ahead.to),
            facing,
            node,
        );
    }
    let reached = nodes.iter().enumerate();
    let reached = reached.filter(|(_, nodes)| nodes.iter().any(|node| node.cost != UNSEEN.cost));
    reached
        .map(|(index, nodes)| {
            let hexes = nodes.map(|node| {
                if node.cost == UNSEEN.cost {
                    Stop::UNREACHED
                } else {
                    node.hexes
                }
            });
            let risky = nodes
                .iter()
                .rev()
                .fold(0, |bits, node| bits << 1 | u8::from(node.rolls > 0));
            Stop {
                risky,
                last: nodes.map(|node| node.last),
                ..Stop::new(index, from.gait, hexes)
            }
        })
        .collect()
}

/// The facing to set out with and the steps that lead to one of `stops`.
pub(super) fn path(
    map: &Map,
    stops: &[Stop],
    from: Departure,
    mut hex: Hex,
    mut facing: Facing,
) -> (Facing, Path) {
    let mut path = Path::new();
    while hex != from.hex || from.facing.is_some_and(|start| start != facing) {
        let index = map.index(hex) as u16;
        let step = stops[stops.partition_point(|stop| stop.index < index)].last[facing as usize];
        path.push(step);
        facing = facing.turned(-step.turn());
        if let Some(heading) = step.heading() {
            let back = map.neighbour(hex, facing.turned(heading).opposite());
            hex = back.expect("a route keeps to the map");
        }
    }
    path.reverse();
    (facing, path)
}

pub(super) fn by_air(map: &Map, from: Departure) -> Vec<Stop> {
    let in_reach =
        |&hex: &Hex| (1..=from.mp).contains(&from.hex.distance(hex)) && !map.tile(hex).impassable;
    let landings = map.hexes().filter(in_reach);
    let landings = landings.filter(|&hex| flight(map, from.hex, hex, from.mp).is_some());
    landings
        .map(|hex| Stop {
            risky: if map.tile(hex).depth > 0 { 0x3f } else { 0 },
            ..Stop::new(map.index(hex), Gait::Jump, [from.hex.distance(hex); 6])
        })
        .collect()
}

/// The hexes of a shortest path for a jump, if one is low enough.
pub(super) fn flight(map: &Map, from: Hex, to: Hex, mp: u8) -> Option<Vec<Hex>> {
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
                && map.tile(next).level <= ceiling
                && !dead_ends.contains(&next);
            let mut rest = is_open.then(|| fly(map, next, to, ceiling, dead_ends))??;
            rest.insert(0, next);
            Some(rest)
        });
        dead_ends.push(hex);
        found
    }
    fly(
        map,
        from,
        to,
        map.tile(from).floor() + mp as i8,
        &mut Vec::new(),
    )
}
