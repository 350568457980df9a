//! What a battlefield keeps, against slow and obvious ways to the same answers.

use super::*;
use crate::base::rng::{Random, Stream};
use crate::mech::board::{Departure, Footing, MapTables, Motive, Silhouette, Tile, routes, sight};

fn grounds() -> Vec<Arc<MapTables>> {
    let mut maps: Vec<Map> = BASIC_MAPS
        .iter()
        .filter_map(|(name, _)| Map::built_in(name))
        .collect();
    maps.push(pit());
    Battlefield::new(maps).unwrap().pool
}

fn any_hex(map: &Map, random: &mut Random) -> Hex {
    map.hex_at(random.below(map.tiles().len() as u32) as usize)
}

/// The least cost of each hex index and facing, by trying every sequence of steps.
fn wander(
    (ground, from, barred): (&MapTables, Departure, Hex),
    (hex, facing, cost): (Hex, Facing, u8),
    costs: &mut BTreeMap<(usize, u8), u8>,
) {
    let known = costs.get(&(ground.map.index(hex), facing as u8));
    if cost > from.mp || hex == barred || known.is_some_and(|&known| known <= cost) {
        return;
    }
    costs.insert((ground.map.index(hex), facing as u8), cost);
    for step in Step::ALL
        .into_iter()
        .filter(|step| from.quad || !step.is_diagonal())
    {
        if let Some((hex, facing, price)) = take(ground, hex, facing, step, from) {
            wander((ground, from, barred), (hex, facing, cost + price), costs);
        }
    }
}

fn take(
    ground: &MapTables,
    hex: Hex,
    facing: Facing,
    step: Step,
    from: Departure,
) -> Option<(Hex, Facing, u8)> {
    let Some(heading) = step.heading() else {
        return Some((hex, facing.turned(step.turn()), 1));
    };
    let crossing = ground
        .ways
        .exit(ground.map.index(hex), facing.turned(heading), false)?;
    Some((
        crossing.to,
        facing,
        crossing.step_cost(step, from.gait, from.footing)?,
    ))
}

#[test]
fn routes_are_the_cheapest_of_all_sequences_of_steps() {
    let random = &mut Seed(1).stream(Stream::Map);
    for ground in &grounds() {
        let map = &ground.map;
        for _ in 0..60 {
            let (hex, facing) = (any_hex(map, random), Facing::ALL[random.below(6) as usize]);
            let from = Departure {
                hex,
                elevation: 0,
                facing: Some(facing),
                gait: [Gait::Walk, Gait::Run][random.below(2) as usize],
                mp: 1 + random.below(9) as u8,
                quad: random.chance(0.3),
                footing: [Footing::Strict, Footing::Eased, Footing::Lame][random.below(3) as usize],
            };
            let beside = map.neighbour(hex, Facing::ALL[random.below(6) as usize]);
            let (barred, mut costs) = (beside.unwrap_or(Hex::new(99, 99)), BTreeMap::new());
            wander((ground, from, barred), (hex, facing, 0), &mut costs);
            let ahead = ground
                .ways
                .exit(map.index(hex), facing, false)
                .filter(|it| {
                    from.gait == Gait::Run && it.to != barred && !it.is_out_of_bounds(from.footing)
                });
            let minimum = ahead.map(|ahead| (map.index(ahead.to), facing as u8));
            let destinations = ground.destinations_avoiding(from, &[barred]);
            for (destination, end) in destinations
                .iter()
                .flat_map(|it| it.facings().map(move |end| (it, end)))
            {
                let (key, to) = (
                    (destination.index(), end as u8),
                    map.hex_at(destination.index()),
                );
                let (least, (_, path, _)) = (
                    costs.remove(&key),
                    routes::path(map, &ground.ways, &destinations, from, to.into(), end),
                );
                if Some(key) == minimum && *path == [Step::Forward] {
                    continue;
                }
                let walk = |(hex, facing, cost): (Hex, Facing, u8), &step| {
                    take(ground, hex, facing, step, from).map(|it| (it.0, it.1, cost + it.2))
                };
                assert_eq!(
                    path.iter().try_fold((hex, facing, 0), walk),
                    Some((to, end, least.unwrap()))
                );
                let (hexes, _) = path
                    .iter()
                    .fold((0, false), |count, step| step.count(count));
                assert_eq!(
                    destination.arrivals[end as usize].evasion() as i8,
                    from.gait.evasion(hexes)
                );
            }
            assert_eq!(costs, BTreeMap::new());
            assert_eq!(
                *ground.destinations(from),
                *ground.destinations_avoiding(from, &[])
            );
        }
    }
}

#[test]
fn a_jump_reaches_what_some_shortest_path_does() {
    fn clears(map: &Map, hex: Hex, to: Hex, ceiling: i8) -> bool {
        let mut onward = Facing::ALL
            .iter()
            .filter_map(|&way| map.neighbour(hex, way));
        hex == to
            || onward.any(|next| {
                next.distance(to) < hex.distance(to)
                    && map.tile(next).level <= ceiling
                    && clears(map, next, to, ceiling)
            })
    }
    let ground = grounds().pop().unwrap();
    let map = &ground.map;
    for (hex, mp) in map.hexes().flat_map(|hex| (1..=6).map(move |mp| (hex, mp))) {
        let lands = |&to: &Hex| {
            (1..=mp).contains(&hex.distance(to))
                && !map.tile(to).impassable
                && clears(map, hex, to, map.tile(hex).floor() + mp as i8)
        };
        let (facing, gait, quad) = (None, Gait::Jump, false);
        let destinations = ground.destinations(Departure {
            hex,
            elevation: 0,
            facing,
            gait,
            mp,
            quad,
            footing: Footing::Strict,
        });
        assert!(
            destinations
                .iter()
                .map(|destination| map.hex_at(destination.index()))
                .eq(map.hexes().filter(lands))
        );
    }
}

#[test]
fn kept_lines_are_those_of_a_fresh_survey() {
    let random = &mut Seed(2).stream(Stream::Map);
    for ground in grounds() {
        for _ in 0..150 {
            let [from, to] = [0; 2].map(|_| Silhouette {
                hex: any_hex(&ground.map, random),
                elevation: 0,
                is_low: random.chance(0.3),
            });
            let cover = sight::cover(&ground.map, from, to);
            let fresh = (
                from.hex.distance(to.hex),
                to.hex.bearing_to(from.hex),
                cover,
            );
            ground.lines(to);
            assert_eq!(ground.line_of_fire(from, to), fresh);
            assert!(to.is_low || ground.lines(from)[ground.map.index(to.hex)].there == cover);
        }
    }
}

#[test]
fn a_game_is_the_same_whatever_was_kept_from_earlier_ones() {
    let river = || vec![Map::built_in("river").unwrap()];
    let forgetful = Arc::new(Battlefield::within(river(), 0, 0).unwrap());
    let thrifty = Arc::new(Battlefield::within(river(), 20_000, 200_000).unwrap());
    let [lances, forgetful, thrifty] = [field("river"), forgetful, thrifty].map(|field| {
        let a = force(&gadgets()[..2], agent("veteran"));
        let b = force(&built_in_designs()[7..9], agent("ace:breadth=2"));
        battle(
            Rules {
                max_turns: 12,
                ..STANDARD
            },
            &field,
            a,
            b,
        )
    });
    let (seeds, mut batch) = (seeds(3, 60), Vec::new());
    lances
        .play_each(&seeds, |record| batch.push(record.clone()))
        .unwrap();
    for (game, (seed, record)) in seeds.into_iter().zip(batch).enumerate() {
        let other = [&forgetful, &thrifty, &lances][game.min(2)];
        assert_eq!(other.play(seed, &mut Vec::new()), Ok(record));
    }
}

#[test]
fn a_changed_map_has_the_lines_of_one_that_was_always_so() {
    let (town, random) = (
        Map::built_in("town").unwrap(),
        &mut Seed(2).stream(Stream::Map),
    );
    let original = Battlefield::new(vec![town.clone()]).unwrap();
    let raised = |hex| Tile {
        level: 3,
        structure: None,
        ..town.tile(hex)
    };
    for _ in 0..3 {
        let [first, second] = [(); 2].map(|()| any_hex(&town, random));
        let changed = original.pool[0]
            .with_tile(first, raised(first))
            .with_tile(second, raised(second));
        let fresh = Battlefield::new(vec![changed.map.clone()]).unwrap();
        for motive in [Motive::Legs, Motive::Vtol] {
            let (changed, fresh) = (changed.of(motive), fresh.pool[0].of(motive));
            for &place in changed.ways.places.iter().step_by(5) {
                let from = changed.silhouette(place);
                assert!(changed.lines(from) == fresh.lines(from), "{place:?}");
            }
        }
    }
}
