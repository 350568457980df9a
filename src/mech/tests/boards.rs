//! Boards with buildings, bridges and the other ground.

use super::*;
use crate::mech::board::{Silhouette, sight};

fn board(hexes: &[&str]) -> Result<(Map, Vec<String>), crate::Problem> {
    let lines: String = hexes
        .iter()
        .map(|it| format!("hex 0101 0 \"{it}\" \"\"\n"))
        .collect();
    Map::from_board(
        &format!("size 1 {}\n{lines}end", hexes.len()),
        RuleSet::STANDARD,
        false,
    )
}

#[test]
fn terrain_is_read_and_stored_by_name() {
    let (map, _) = board(&[
        "building:2;bldg_elev:3;bldg_cf:35;bldg_basement_type:2",
        "bldg_elev:1;building:2",
        "road:1",
        "water:2;bridge:1;bridge_elev:1;bridge_cf:50",
        "fuel_tank:1;fuel_tank_elev:2;fuel_tank_cf:10;fuel_tank_magn:40",
        "jungle:2;foliage_elev:1;swamp:1;fortified:1",
        "water:1;ice:1",
    ])
    .unwrap();
    let rows = Vec::<String>::from(map.clone());
    let expected = [
        ".+medium:3:35:8:3",
        ".+medium:1:40:1",
        "=62",
        "~2+bridge:1:50:1",
        ".+fuel_tank:2:10:0:0:0:0:40",
        "W+jungle+low_trees+swamp",
        ".+ice+frozen:1",
    ];
    assert_eq!(rows, expected);
    assert_eq!(
        (Map::try_from(rows).unwrap(), map.rotated().rotated()),
        (map.clone(), map)
    );
    for (hex, fault) in [
        ("geyser:1;smoke:3", "line 2: not supported: geyser, smoke:3"),
        ("building:5", "not supported: building:5"),
        ("building:1;bldg_cf:-4", "line 2: `bldg_cf` cannot be -4"),
        (
            "building:1;bldg_elev:900",
            "line 2: nothing can be built higher",
        ),
    ] {
        let message = message(board(&[hex]));
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn most_sample_boards_play_exactly() {
    let Some(boards) = zipped("boards.zip", ".board") else {
        return;
    };
    let plays = |(name, text): &&(String, String)| {
        Map::from_board(text, RuleSet::STANDARD, false)
            .inspect_err(|it| println!("{name}: {it}"))
            .is_ok()
    };
    let count = boards.iter().filter(plays).count();
    println!("{count} of {}", boards.len());
    assert!(100 * count >= 93 * boards.len());
}

#[test]
fn lines_of_sight_among_buildings_are_megameks() {
    let Some(rows) = table("samples/sight.csv") else {
        return;
    };
    let (mut maps, mut wrong) = (BTreeMap::new(), Vec::new());
    for row in &rows {
        let map = maps.entry(&row["board"]).or_insert_with(|| {
            Map::from_board(
                &sample(&format!("boards/{}", row["board"])).unwrap(),
                RuleSet::STANDARD,
                false,
            )
            .unwrap()
            .0
        });
        let [from, to] = ["from", "to"].map(|it| Silhouette::standing(hex(&row[it])));
        let cover = sight::cover(map, from, to);
        let found = (!cover.is_blocked())
            .then(|| [cover.modifier(), cover.is_partial().into()].map(|it| it.to_string()));
        let expected = (row["los"] == "1")
            .then(|| ["terrain_modifier", "partial_cover"].map(|it| row[it].clone()));
        wrong.extend((found != expected).then(|| (format!("{} {}", from.hex, to.hex), found)));
    }
    // MegaMek lets a unit see through the rest of its own building whenever its target is inside any
    // building, even another. In the rules those hexes block, as they do on the way back.
    let through_its_own_walls = ["0610 0704", "0511 0301"].map(|it| (it.to_owned(), None));
    assert_eq!((rows.len(), &wrong[..]), (912, &through_its_own_walls[..]));
}
