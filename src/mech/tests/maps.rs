//! Boards, joined maps and random ones.

use super::*;

#[test]
fn boards_load_or_are_refused_by_terrain() {
    let Some(boards) = samples("boards") else {
        return;
    };
    assert_eq!(boards.len(), 13);
    for (path, text) in &boards {
        let unmodelled = ["bridge", "building"]
            .into_iter()
            .find(|name| text.contains(&format!("{name}:")));
        let (map, warnings) = Map::from_board(text, RuleSet::STANDARD_1, true).unwrap();
        assert_eq!(
            (map.width(), map.height(), warnings.len()),
            (16, 17, unmodelled.iter().len()),
            "{path:?}"
        );
        match (
            Map::from_board(&text.to_uppercase(), RuleSet::STANDARD_1, false),
            unmodelled,
        ) {
            (Ok(exact), None) => assert_eq!(exact.0, map),
            (Err(problem), Some(name)) => {
                assert!(problem.is_unsupported() && problem.message.contains(name))
            }
            _ => panic!("{path:?}"),
        }
    }
}

#[test]
fn a_board_is_read_hex_by_hex() {
    let board = "# note\nsize 2 2\nhex 0101 1 \"woods:2;foliage_elev:2\" \"\"\nhex 0201 0 \"road:1\" \"\"\n\
        hex 0102 -1 \"water:2\" \"\"\nhex 0202 0 \"rough:1;road:1:1;fluff:3\" \"\"\nend";
    let (map, _) = Map::from_board(board, RuleSet::STANDARD_1, false).unwrap();
    assert_eq!(Vec::<String>::from(map), ["1W =15", "-1~2 r=1"]);
    for (good, bad, expected) in [
        ("size 2 2", "size 2 1", "line 5: more hexes"),
        ("size 2 2", "size 2 3", "needs 6 hexes"),
        (
            "size 2 2",
            "size 9999 9999",
            "line 2: a map has from 1 to 99",
        ),
        ("size 2 2", "", "line 3: a hex comes before"),
        ("0101 1", "0101 high", "line 3: `high` cannot be"),
        ("water:2", "water:200", "line 5: a hex's level and depth"),
        (
            "water:2",
            "swamp:1;woods:3",
            "line 5: not supported: swamp, woods:3",
        ),
    ] {
        let message = message(Map::from_board(
            &board.replace(good, bad),
            RuleSet::STANDARD_1,
            false,
        ));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn maps_turn_and_join() {
    let [hills, ruins] = ["hills", "ruins"].map(|name| Map::built_in(name).unwrap());
    let turned = ruins.rotated();
    let (steps, turned_steps) = (crossings(&ruins), crossings(&turned));
    let opposite = |hex: Hex| Hex::new(15 - hex.x, 16 - hex.y);
    for (hex, facing) in ruins
        .hexes()
        .flat_map(|hex| Facing::ALL.map(|facing| (hex, facing)))
    {
        let there = turned_steps[turned.index(opposite(hex))][facing.opposite() as usize];
        assert_eq!(
            steps[ruins.index(hex)][facing as usize].map(|it| (opposite(it.to), it.cost)),
            there.map(|it| (it.to, it.cost))
        );
    }
    let joined = Map::join(&[
        vec![hills.clone(), ruins.clone()],
        vec![turned, hills.clone()],
    ])
    .unwrap();
    assert_eq!((joined.width(), joined.height()), (32, 34));
    assert_eq!(joined.tile(hex("2104")), ruins.tile(hex("0504")));
    assert_eq!(joined.tile(hex("1922")), hills.tile(hex("0305")));
    assert!(message(Map::join(&[vec![hills.clone(), joined]])).contains("of one size"));
    assert!(message(Map::join(&[vec![hills; 7]])).contains("99 hexes a side"));
}

#[test]
fn random_maps_have_the_shares_asked_for_and_no_cliffs() {
    let recipe = RandomMap {
        width: 20,
        height: 20,
        woods: 0.25,
        hills: 0.3,
        water: 0.1,
    };
    let maps: Vec<Map> = seeds(1, 20)
        .into_iter()
        .map(|seed| Map::random(&recipe, seed).unwrap())
        .collect();
    for map in &maps {
        let steps = crossings(map);
        let count =
            |has: fn(&board::Tile) -> bool| map.tiles().iter().filter(|tile| has(tile)).count();
        assert_eq!(
            [
                count(|it| it.woods > 0),
                count(|it| it.level > 0),
                count(|it| it.depth > 0)
            ],
            [100, 120, 40]
        );
        for (hex, facing) in map
            .hexes()
            .flat_map(|hex| Facing::ALL.map(|facing| (hex, facing)))
        {
            assert_eq!(
                map.neighbour(hex, facing).is_some(),
                steps[map.index(hex)][facing as usize].is_some()
            );
        }
    }
    assert_ne!(maps[0], maps[1]);
    for woods in [0.95, -0.1, f64::NAN] {
        assert!(Map::random(&RandomMap { woods, ..recipe }, Seed(1)).is_err());
    }
}
